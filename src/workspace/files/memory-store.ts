import { kept } from '../../core/common/collections';
import { nameOf } from '../../core/common/paths';
import type { FileStore } from './file-store';

/** For each folder, the names in it, and whether each is a folder. */
function foldersOf(paths: Iterable<string>): Map<string, Map<string, boolean>> {
  const folders = new Map([['', new Map<string, boolean>()]]);
  for (const path of paths) {
    let folder = '';
    for (const name of path.split('/')) {
      kept(folders, folder, () => new Map()).set(name, folder + name !== path);
      folder += `${name}/`;
    }
  }
  return folders;
}

/** Files held in a map: a folder that the browser gave as a list, or a test's. */
export function memoryStore(name: string, files: Map<string, File>, { canWrite = true } = {}): FileStore {
  const locked = new Set<string>();
  let fixedFolders: ReturnType<typeof foldersOf> | undefined;

  function put(path: string, parts: (Blob | string)[]): void {
    // Like a disk, it never gives two versions of a file one time.
    const lastModified = Math.max(Date.now(), (files.get(path)?.lastModified ?? 0) + 1);
    files.set(path, new File(parts, nameOf(path), { lastModified }));
  }

  return {
    name,
    canWrite,
    async list(folder) {
      const items = (canWrite ? foldersOf(files.keys()) : (fixedFolders ??= foldersOf(files.keys()))).get(folder);
      return items && [...items].map(([item, isFolder]) => ({ name: item, isFolder }));
    },
    read: async (path) => files.get(path),
    async stage(path, content) {
      const copy = new Blob([await content.arrayBuffer()]);
      return { commit: async () => put(path, [copy]), abort: async () => undefined };
    },
    append: async (path, text) => put(path, [files.get(path) ?? '', text]),
    async remove(path, options) {
      const inside = [...files.keys()].filter((other) => other.startsWith(`${path}/`));
      if (inside.length > 0 && !options?.recursive) throw new Error(`${nameOf(path)} is not empty.`);
      for (const gone of [path, ...inside]) files.delete(gone);
    },
    async lock(path) {
      if (locked.has(path)) return undefined;
      locked.add(path);
      return async () => void locked.delete(path);
    },
  };
}

/** A store that can only read files by their paths. */
export const readOnly = (read: FileStore['read']): FileStore => ({ ...listedStore([]), read });

/** A folder that the browser gave as a list of files. */
export const listedStore = (files: readonly { path: string; file: File }[]): FileStore =>
  memoryStore('', new Map(files.map(({ path, file }) => [path, file])), { canWrite: false });
