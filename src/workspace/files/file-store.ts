import { nameOf, sessionIdOf } from '../../core/common/paths';
import { sentences } from '../../core/common/sentences';
import type { ClientNote } from '../../core/formats/home';
import { USUAL_FORMAT } from '../../core/formats/index';
import { Failure } from './failure';
import { hashOf, type Source } from './source';

export interface FolderItem {
  name: string;
  isFolder: boolean;
  /** For a symbolic link: where it leads. That is a path in the store if `isInside`, and absolute otherwise. */
  link?: { target: string; isInside: boolean };
}

/** Content that is written, and not yet in its place. */
export interface Staged {
  /** Swaps it in, all at once. */
  commit(): Promise<void>;
  abort(): Promise<void>;
}

export interface Overwritten {
  at: number;
  before: Uint8Array;
  after: Uint8Array;
}

/** What has happened in a watched folder. `other` is anything but a change to a file's content. */
export type FolderEvent = { kind: 'modified' | 'other'; path: string } | { kind: 'stopped' };

/** A client that has a session open, or had until it was killed. */
export interface Client extends ClientNote {
  /** The file that says so, and when that was written. */
  notePath: string;
  notedAt: number;
  /** Its process was found to be running. A page cannot look, and nor can a command outside the client's container. */
  isSure: boolean;
}

/** A folder of files. Paths are relative to it, with "/" between their parts. A folder's path is empty or ends in "/". */
export interface FileStore {
  /** The folder's own name. */
  name: string;
  canWrite: boolean;
  /** Undefined if the folder is not there. */
  list(folder: string): Promise<FolderItem[] | undefined>;
  /** The file with its present size and time; undefined if it is not there. Once it has changed, reading it may fail. */
  read(path: string): Promise<File | undefined>;
  /** The same for work that only reads, where a store can give that more cheaply. */
  source?(path: string): Promise<Source | undefined>;
  /**
   * Makes any missing folders. An existing file keeps its content until the commit. A store that can set times gives
   * the file the time `modified`, or else an existing one a time just after its old one, so that it keeps its place among
   * the others and still shows that it has changed.
   */
  stage(path: string, content: Blob, modified?: number): Promise<Staged>;
  append(path: string, text: string): Promise<void>;
  /** Gives a file a second name. False if the file is missing, or the disk cannot. */
  link?(path: string, newPath: string): Promise<boolean>;
  /**
   * Writes over parts of a file with as many bytes, so that another program can go on appending to it. False, with
   * nothing written, if a part is not as expected or the file has other names.
   */
  overwrite?(path: string, parts: readonly Overwritten[]): Promise<boolean>;
  /** A missing one is no fault. A folder goes only if it is empty, or with `recursive`. */
  remove(path: string, options?: { recursive: boolean }): Promise<void>;
  /** Shuts out other writers to a file until the function that it gives is called. Undefined if another holds it. */
  lock(path: string): Promise<(() => Promise<void>) | undefined>;
  /** The clients that have a session open, less those known to be gone. Undefined if there is no telling. */
  clientsWith?(path: string): Promise<Client[] | undefined>;
  /** The agent's own folder, for a session of this store. It holds the checkpoints, among other things. */
  homeOf?(path: string): FileStore | undefined;
  /** For a store that may begin inside the folder of all projects: a session as it lies in the folder two above it. */
  projectsOf?(path: string): Located;
  /** A file's permissions, which a page can neither read nor set. The path can be absolute. */
  modes?: { of(path: string): Promise<number | undefined>; set(path: string, mode: number): Promise<void> };
  /** Settles once changes are being reported. */
  watch?(onEvent: (event: FolderEvent) => void): Promise<void>;
}

type ReadStore = Pick<FileStore, 'read' | 'source'>;

/** A file or a folder in a store. */
export interface Located {
  store: FileStore;
  path: string;
}

export const sourceIn = (store: ReadStore, path: string): Promise<Source | undefined> =>
  store.source?.(path) ?? store.read(path);

/** The end of the name of a file by which the command line holds a session, and which the page respects too. */
export const LOCK_ENDING = '.suture-lock';
export const isLockOf = (path: string, name: string): boolean =>
  name.startsWith(`.${nameOf(path)}.`) && name.endsWith(LOCK_ENDING);

/** A folder of a store, as a store of its own. The folder need not exist yet. */
export function within(store: FileStore, name: string): FileStore {
  const top = `${name}/`;
  return {
    name: nameOf(name),
    canWrite: store.canWrite,
    list: (folder) => store.list(top + folder),
    read: (path) => store.read(top + path),
    source: (path) => sourceIn(store, top + path),
    stage: (path, content, modified) => store.stage(top + path, content, modified),
    append: (path, text) => store.append(top + path, text),
    remove: (path, options) => store.remove(top + path, options),
    lock: (path) => store.lock(top + path),
  };
}

/**
 * The clients that say they have a session open, by their files in the agent's folder `home`. Some may have been killed
 * since. Undefined if those files cannot be read. `isSameFile` tells whether a path in `home` is that session's file.
 */
export async function clientsNoted(
  home: Pick<FileStore, 'list' | 'read'>,
  path: string,
  isSameFile: (inHome: string) => boolean | Promise<boolean>,
): Promise<Client[] | undefined> {
  const { folder, isNote, readNote } = USUAL_FORMAT.clients!;
  const items = await home.list(folder).catch(() => undefined);
  if (!items) return undefined;
  const clients: Client[] = [];
  for (const { name } of items.filter((item) => isNote(item.name))) {
    const notePath = folder + name;
    const file = await home.read(notePath).catch(() => undefined);
    const note = file && readNote(await file.text().catch(() => ''));
    if (note?.sessionId !== sessionIdOf(nameOf(path))) continue;
    // Of several files with one id, a client takes the one in its own project.
    if ((await home.read(note.sessionPath)) && !(await isSameFile(note.sessionPath))) continue;
    clients.push({ ...note, notePath, notedAt: file!.lastModified, isSure: false });
  }
  return clients;
}

/** Swaps a file's content in, all at once. It keeps no backup. */
export const writeWhole = async (store: FileStore, path: string, content: Blob, modified?: number): Promise<void> =>
  (await store.stage(path, content, modified)).commit();

export interface NewFile {
  path: string;
  content: Blob;
  /** The content's hash, where it is known already. */
  sha256?: string;
  /** The modification time that it should have, if not the present. */
  modified?: number;
}

export type HashedFile = NewFile & { sha256: string };

const say = sentences({
  'already-there': ({ name }: { name: string }) => `${name} is already there, and is never overwritten.`,
  misread: ({ name }: { name: string }) => `${name} did not read back as it was written.`,
});

/** The file as it is now. Throws unless it has the hash that it was written with. */
export async function readBack(store: FileStore, path: string, sha256: string): Promise<File> {
  const file = await store.read(path);
  if (!file || (await hashOf(file)) !== sha256) throw new Failure(say('misread', { name: nameOf(path) }));
  return file;
}

/** Writes files that must not exist yet, in order, and reads each back. If one fails, none is left behind. */
export async function writeNew(store: FileStore, files: readonly NewFile[]): Promise<void> {
  const made: string[] = [];
  try {
    for (const { path, content, sha256, modified } of files) {
      if (await store.read(path)) throw new Failure(say('already-there', { name: nameOf(path) }));
      made.push(path);
      await writeWhole(store, path, content, modified);
      await readBack(store, path, sha256 ?? (await hashOf(content)));
    }
  } catch (error) {
    await Promise.allSettled(made.map((path) => store.remove(path)));
    throw error;
  }
}
