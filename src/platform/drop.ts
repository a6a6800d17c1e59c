/** A file with its path inside whatever was dropped or chosen. */
export interface GivenFile {
  path: string;
  file: File;
}

export interface Dropped {
  files: File[];
  folders: FileSystemDirectoryEntry[];
  /** For the folders, in order; Chromium only. Some places, such as the home folder, never give one. */
  folderHandles: Promise<FileSystemHandle | null>[];
}

/** Call this in the drop handler itself: a tick later the items are gone. */
export function readDrop({ items }: DataTransfer): Dropped {
  const dropped: Dropped = { files: [], folders: [], folderHandles: [] };
  for (const item of items) {
    const entry = item.kind === 'file' ? item.webkitGetAsEntry() : null;
    const file = entry?.isDirectory ? null : item.getAsFile();
    if (file) dropped.files.push(file);
    else if (entry) {
      dropped.folders.push(entry as FileSystemDirectoryEntry);
      if ('getAsFileSystemHandle' in item) dropped.folderHandles.push(item.getAsFileSystemHandle());
    }
  }
  return dropped;
}

/** The files under a dropped folder, leaving out what `isWanted` refuses without reading it. */
export async function filesUnder(
  folder: FileSystemDirectoryEntry,
  isWanted: (path: string) => boolean = () => true,
): Promise<GivenFile[]> {
  const reader = folder.createReader();
  const found: GivenFile[] = [];
  const nextBatch = (): Promise<FileSystemEntry[]> =>
    new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
    for (const entry of batch) {
      const path = entry.fullPath.slice(1);
      if (!isWanted(path)) continue;
      if (entry.isDirectory) found.push(...(await filesUnder(entry as FileSystemDirectoryEntry, isWanted)));
      else
        found.push({
          path,
          file: await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
        });
    }
  }
  return found;
}
