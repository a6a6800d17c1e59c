import { nameOf } from '../../core/common/paths';
import { sentences } from '../../core/common/sentences';
import { Failure } from './failure';
import { writeWhole, type FileStore } from './file-store';
import { hashOf } from './source';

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
