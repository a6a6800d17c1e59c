import type { Bytes } from '../core/bytes/bytes';

/** A file on disk or in memory. It is only ever read. */
export type Source = Pick<File, 'name' | 'size' | 'lastModified' | 'slice'>;

export const readRange = async (source: Pick<Source, 'slice'>, start: number, end: number): Promise<Bytes> =>
  new Uint8Array(await source.slice(start, end).arrayBuffer());

const FIRST_CHUNK = 256 * 1024;

const unreadable = (): DOMException => new DOMException('The file changed while it was read.', 'NotReadableError');

/** The source's bytes, a small chunk first. A stream reads ahead while the caller works, which slices do not. */
export async function* chunksOf(source: Source): AsyncGenerator<Bytes> {
  yield await readRange(source, 0, FIRST_CHUNK);
  if (source.size <= FIRST_CHUNK) return;
  const reader = source.slice(FIRST_CHUNK).stream().getReader();
  try {
    for (let read = FIRST_CHUNK; read < source.size;) {
      // A stream reports a changed file as a network error.
      const chunk = (await reader.read().catch(() => undefined))?.value;
      if (!chunk) throw unreadable();
      read += chunk.length;
      yield chunk;
    }
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}
