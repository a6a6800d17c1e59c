import { clear, createStore, del, delMany, get, keys, set, setMany, type UseStore } from 'idb-keyval';
import type { CacheStore, CacheTable } from '../workspace/library/cache';

/** On file://, every other local page could read the same database, so nothing is stored there. */
export const canStore = location.protocol !== 'file:' && isSecureContext;

let database: ReturnType<typeof createStore> | undefined;
const store = () => (database ??= createStore('suture', 'kept'));

/** The values under one key prefix. The prefix carries the version of their format. */
export function storedValues<T>(prefix: `${string}/v${number}/`) {
  return {
    get: async (key: string): Promise<T | undefined> => (canStore ? get<T>(prefix + key, store()) : undefined),
    set: async (key: string, value: T): Promise<void> => (canStore ? set(prefix + key, value, store()) : undefined),
    delete: async (key: string): Promise<void> => (canStore ? del(prefix + key, store()) : undefined),
  };
}

/** What the browser would not store. It still outlasts a worker, and a change of session. */
const inMemory = new Map<string, unknown>();

/** Any stored value by its whole key. A browser that refuses storage has kept nothing. */
export const lastingValues = {
  keys: async (): Promise<string[]> => [
    ...new Set([...inMemory.keys(), ...((await ifStored((kept) => keys<string>(kept))) ?? [])]),
  ],
  get: async (key: string): Promise<unknown> => inMemory.get(key) ?? ifStored((kept) => get(key, kept)),
  /** Gives whether the browser stored them. */
  async set(entries: [string, unknown][]): Promise<boolean> {
    const isStored = (await ifStored((kept) => setMany(entries, kept).then(() => true))) ?? false;
    for (const [key, value] of entries) {
      if (isStored) inMemory.delete(key);
      else inMemory.set(key, value);
    }
    return isStored;
  },
  async delete(gone: string[]): Promise<void> {
    for (const key of gone) inMemory.delete(key);
    await ifStored((kept) => delMany(gone, kept));
  },
};

const ifStored = <T>(use: (kept: UseStore) => Promise<T>): Promise<T | undefined> =>
  Promise.resolve()
    .then(() => (canStore ? use(store()) : undefined))
    .catch(() => undefined);

export const inTab = <T>(work: (storage: Storage) => T): T | undefined => {
  try {
    return work(sessionStorage);
  } catch {
    // The user has blocked this site's storage.
    return undefined;
  }
};

/** Texts that last as long as the tab. */
export const tabTexts = {
  get: (name: string): string => inTab((storage) => storage.getItem(name)) ?? '',
  set: (name: string, text: string): void => inTab((storage) => (canStore ? storage.setItem(name, text) : undefined)),
};

export async function forgetEverything(): Promise<void> {
  inMemory.clear();
  inTab((storage) => storage.clear());
  if (canStore) await clear(store());
}

export interface RememberedFolder {
  handle: FileSystemDirectoryHandle;
  /** Other agents' folders that were open beside it. Earlier releases stored one, and no list. */
  beside?: FileSystemDirectoryHandle | FileSystemDirectoryHandle[];
  /** It was not closed, so a new tab opens it too. */
  isOpen: boolean;
  /** The paths of the sessions that were opened from it, latest first. */
  recent: string[];
}

const folders = storedValues<RememberedFolder>('folder/v1/');
const summaries = storedValues<CacheTable>('summaries/v1/');
const LAST = 'last';

// All of this only saves time, so a browser that refuses storage is no fault.
const quietly = <T>(storing: Promise<T>): Promise<T | undefined> => storing.catch(() => undefined);

export const rememberedFolder = (): Promise<RememberedFolder | undefined> => quietly(folders.get(LAST));
export const rememberFolder = (folder: RememberedFolder): Promise<void> => quietly(folders.set(LAST, folder));

/** The page stores one task's results, the health of the sessions in the last folder. */
export const pageCache: CacheStore = {
  get: () => quietly(summaries.get(LAST)),
  set: (_, table) => quietly(summaries.set(LAST, table)),
  clear: () => quietly(summaries.delete(LAST)),
};

export const cachedTitles = async (): Promise<Map<string, string>> =>
  new Map([...((await pageCache.get(LAST)) ?? [])].map(([path, { title }]) => [path, title as string]));
