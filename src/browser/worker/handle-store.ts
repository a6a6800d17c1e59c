import { folderOf, nameOf } from '../../core/common/paths';
import { unlessMissing } from '../../workspace/files/failure';
import { clientsNoted, isLockOf, type FileStore, type FolderItem } from '../../workspace/files/file-store';
import { takeLock, withoutGone } from '../locks/locks';

type Folder = FileSystemDirectoryHandle;

declare const FileSystemObserver: new (
  onChanges: (changes: { type: string; relativePathComponents: string[] }[]) => void,
) => {
  observe(folder: Folder, options: { recursive: boolean }): Promise<void>;
};

/** A page cannot tell whether the process behind a lock file still runs, so an older one counts as left behind. */
const LOCK_FILE_LIFE = 60_000;

/** A folder that the browser gave a handle to. `home` is the agent's own folder, if `root` is the `projects` in it. */
export function handleStore(root: Folder, home?: Folder): FileStore {
  // Finding a handle is a call to the browser's process for each part of its path, so those that were listed are kept.
  const folders = new Map<string, Folder>();
  const files = new Map<string, FileSystemFileHandle>();

  async function folderAt(path: string, create = false): Promise<Folder> {
    if (!create && folders.has(path)) return folders.get(path)!;
    let folder = root;
    for (const name of path.split('/').filter(Boolean)) folder = await folder.getDirectoryHandle(name, { create });
    return folder;
  }

  const fileAt = async (path: string, create = false): Promise<FileSystemFileHandle> =>
    (!create && files.get(path)) || (await folderAt(folderOf(path), create)).getFileHandle(nameOf(path), { create });

  async function itemsIn(path: string): Promise<FolderItem[]> {
    const items: FolderItem[] = [];
    for await (const handle of (await folderAt(path)).values()) {
      const { name, kind } = handle;
      if (kind === 'file') files.set(path + name, handle as FileSystemFileHandle);
      else folders.set(`${path}${name}/`, handle as Folder);
      items.push({ name, isFolder: kind !== 'file' });
    }
    return items;
  }

  async function isHeldByCommandLine(path: string): Promise<boolean> {
    for (const { name } of (await store.list(folderOf(path))) ?? []) {
      const lock = isLockOf(path, name) && (await store.read(folderOf(path) + name));
      if (lock && Date.now() - lock.lastModified < LOCK_FILE_LIFE) return true;
    }
    return false;
  }

  const store: FileStore = {
    name: root.name,
    canWrite: true,
    list: (folder) => unlessMissing(itemsIn(folder)),
    read: (path) => unlessMissing(fileAt(path).then((handle) => handle.getFile())),

    async stage(path, content) {
      // The browser makes a new file at once, empty, and writes to a swap file beside it.
      const isNew = !(await store.read(path));
      let stream: FileSystemWritableFileStream | undefined;
      async function abort(): Promise<void> {
        await stream?.abort().catch(() => undefined);
        if (isNew) await store.remove(path).catch(() => undefined);
      }
      try {
        stream = await (await fileAt(path, isNew)).createWritable();
        await stream.write(content);
      } catch (error) {
        await abort();
        throw error;
      }
      return { commit: () => stream.close(), abort };
    },

    append: (path, text) =>
      navigator.locks.request('suture-audit', async () => {
        const handle = await fileAt(path, true);
        const stream = await handle.createWritable({ keepExistingData: true });
        await stream.write({ type: 'write', position: (await handle.getFile()).size, data: text });
        await stream.close();
      }),

    remove: (path, options) =>
      unlessMissing(folderAt(folderOf(path)).then((folder) => folder.removeEntry(nameOf(path), options))),

    // By name alone, since two tabs can reach one file from different folders.
    lock: async (path) => ((await isHeldByCommandLine(path)) ? undefined : takeLock(`suture-write/${nameOf(path)}`)),

    homeOf: () => home && handleStore(home),

    async clientsWith(path) {
      const noted = home && (await clientsNoted(handleStore(home), path, (other) => other === `${root.name}/${path}`));
      return noted && withoutGone(noted);
    },

    watch: async (onEvent) =>
      new FileSystemObserver((changes) => {
        for (const { type, relativePathComponents } of changes) {
          // A move to a hidden name is news too, though its path says otherwise.
          const path = type === 'moved' ? '' : relativePathComponents.join('/');
          onEvent(type === 'errored' ? { kind: 'stopped' } : { kind: type === 'modified' ? type : 'other', path });
        }
      }).observe(root, { recursive: true }),
  };
  return store;
}
