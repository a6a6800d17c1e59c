import { proxy, wrap } from 'comlink';
import { otherHomes, type FileGroup } from '../../core/library/layout';
import { exportingMany } from '../../workspace/bulk/export-sessions';
import type { FileStore } from '../../workspace/files/file-store';
import { memoryStore } from '../../workspace/files/memory-store';
import { mounted } from '../../workspace/files/mounted-store';
import { groupsIn } from '../../workspace/files/read-session';
import { createLibraryApi } from '../../workspace/library/api';
import type { CacheStore } from '../../workspace/library/cache';
import { healthTask } from '../../workspace/library/health';
import { help, type Asked, type Helper, type Helpers } from '../../workspace/library/helpers';
import type { Update } from '../../workspace/library/library';
import { createEngine } from '../../workspace/session-api';
import type { OnOpening } from '../../workspace/session/open';
import { takeLock } from '../locks/locks';
import { handleStore } from './handle-store';

/** The folders of a library. One with no handle comes as a list of files. */
interface Roots {
  name: string;
  root: FileSystemDirectoryHandle | undefined;
  /** The folder that the user gave, which is `root` or the one around it. */
  handle: FileSystemDirectoryHandle | undefined;
  /** Other agents' folders, by where each stands in the library. */
  others: Record<string, FileSystemDirectoryHandle | undefined>;
}

/** Makes a library's store, and takes the files that it is given. */
function libraryStores() {
  const mounts = [...otherHomes().map(({ mount }) => mount), ''];
  const given = new Map(mounts.map((mount) => [mount, new Map<string, File>()]));
  const { promise: allGiven, resolve: markAllGiven } = Promise.withResolvers<void>();
  function storeOf(name: string, root: Roots['root'], mount: string, home?: Roots['handle']): FileStore {
    if (root) return handleStore(root, home);
    const listed = memoryStore(name, given.get(mount)!, { canWrite: false });
    return { ...listed, list: (folder) => allGiven.then(() => listed.list(folder)) };
  }
  return {
    /** Takes the files of a folder that has no handle, some at a time. None marks the end. */
    addFiles(this: void, files: { path: string; file: File }[]): void {
      for (const { path, file } of files) {
        const mount = mounts.find((start) => path.startsWith(start))!;
        given.get(mount)!.set(path.slice(mount.length), file);
      }
      if (files.length === 0) markAllGiven();
    },
    storeFor(this: void, { name, root, handle, others }: Roots): FileStore {
      let store = storeOf(name, root, '', handle === root ? undefined : handle);
      for (const home of otherHomes())
        if (home.mount in others) store = mounted(store, home, storeOf(name, others[home.mount], home.mount));
      return store;
    },
  };
}

/** A hash of the code that reaches Doctor's verdict, put in by the build. */
declare const RULES_VERSION: string;

export function createWorkerApi() {
  const session = createEngine();
  const { addFiles, storeFor } = libraryStores();
  const api = {
    session,
    bulk: exportingMany(),
    /** There only after `startLibrary`. */
    library: undefined as unknown as ReturnType<typeof createLibraryApi>,
    /** The browser lets this lock go only when the worker is gone, which is how the page learns of that. */
    holdLock: (name: string): Promise<void> => takeLock(name).then(() => undefined),

    openInFolder(roots: Roots, group: FileGroup, onOpening: OnOpening) {
      // A session's worker is given no files.
      addFiles([]);
      return session.openIn(storeFor(roots), group, onOpening);
    },

    /** Sorts files that were given together into sessions, by their names. */
    groupsAmong(files: File[]): Promise<FileGroup[]> {
      const byName = new Map(files.map((file) => [file.name, file]));
      return groupsIn(memoryStore('', byName), [...byName.keys()]);
    },

    addFiles,
    /** Checks sessions for the library's worker. */
    help: (batch: Asked[]) => help(healthTask, batch),

    startLibrary(
      roots: Roots,
      cache: CacheStore,
      onUpdate: (update: Update) => void,
      borrowWorkers: (use: (port: MessagePort) => Promise<void>) => Promise<void>,
    ): void {
      const helpers: Helpers = {
        lend: async (task, use) =>
          task === healthTask.name ? borrowWorkers(proxy((port) => use(wrap<{ help: Helper }>(port).help))) : undefined,
      };
      api.library = createLibraryApi(storeFor(roots), { cache, onUpdate, helpers, rulesVersion: RULES_VERSION });
      api.library.keepUpToDate();
    },
  };
  return api;
}

export type WorkerApi = ReturnType<typeof createWorkerApi>;
