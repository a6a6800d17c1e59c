import type { SealedWork1 } from './version-1';
import type { SealedWork } from './work';

/** What is stored of unsaved work in the clear. It holds no transcript text. */
export interface WorkNote {
  /** Each opening of a session stores its work under an id of its own, so that none overwrites another's. */
  id: string;
  name: string | undefined;
  /** Its session's path, if that was opened from a library. */
  path?: string;
  fileSize: number;
  savedAt: number;
  /** How often its opening has stored it. */
  writes: number;
  changedLines: number;
  typedTexts: number;
}

export interface ListedWork extends WorkNote {
  isFromThisTab: boolean;
  /** Another tab has it open, and is the only one that may remove it. */
  isInUse: boolean;
}

/** Keys and values, just as they are stored. */
export type Records = [string, unknown][];

export type WorkStore = ReturnType<typeof workStoreOn>;

/** Where a host keeps values. */
interface WorkHost {
  /** The same after a reload. */
  tab: string;
  idsInUse(): Promise<string[]>;
  keys(): Promise<string[]>;
  get(key: string): Promise<unknown>;
  /** All or none. Gives whether they will outlast the tab. */
  set(records: Records): Promise<boolean>;
  delete(keys: string[]): Promise<void>;
}

const WORK = 'work/v2/';
const NOTE = 'work-note/v2/';
/** Version 1 has no notes. Its keys serve as ids, and a file's name is known only by the size that was kept for it. */
const WORK_1 = 'work/v1/';
const SIZE_1 = 'work-size/v1/';

const keysOf = (id: string): string[] => (id.startsWith(WORK_1) ? [id] : [NOTE + id, WORK + id]);

export function workStoreOn(host: WorkHost) {
  async function valuesUnder<T>(prefix: string, keys: readonly string[]): Promise<[string, T][]> {
    const found = await Promise.all(
      keys.filter((key) => key.startsWith(prefix)).map(async (key) => [key, await host.get(key)]),
    );
    return found.filter(([, value]) => value !== undefined) as [string, T][];
  }

  return {
    /** Oldest first. */
    async list(): Promise<ListedWork[]> {
      const [keys, inUse] = await Promise.all([host.keys(), host.idsInUse()]);
      const sizes = await valuesUnder<number>(SIZE_1, keys);
      const first = (await valuesUnder<SealedWork1>(WORK_1, keys)).map(([id, { fileSize, savedAt, changedLines }]) => {
        const name = sizes.find(([, size]) => size === fileSize)?.[0].slice(SIZE_1.length);
        const note = { id, name, fileSize, savedAt, writes: 1, changedLines, typedTexts: 0 };
        return { ...note, isFromThisTab: false, isInUse: false };
      });
      const notes = (await valuesUnder<WorkNote & { tab: string }>(NOTE, keys)).map(([, { tab, ...note }]) => ({
        ...note,
        isFromThisTab: tab === host.tab,
        isInUse: tab !== host.tab && inUse.includes(note.id),
      }));
      return [...first, ...notes].sort((a, b) => a.savedAt - b.savedAt);
    },
    get: (id: string) =>
      host.get(id.startsWith(WORK_1) ? id : WORK + id) as Promise<SealedWork | SealedWork1 | undefined>,
    /** Gives whether it will outlast the tab. */
    put: (note: WorkNote, sealed: SealedWork) =>
      host.set([
        [NOTE + note.id, { ...note, tab: host.tab }],
        [WORK + note.id, sealed],
      ]),
    remove: (id: string) => host.delete(keysOf(id)),
    /** Removes it, and gives what `putBack` needs to undo that. */
    async takeOut(id: string): Promise<Records> {
      const records = await valuesUnder('', keysOf(id));
      await host.delete(keysOf(id));
      return records;
    },
    putBack: (records: Records) => host.set(records),
  };
}
