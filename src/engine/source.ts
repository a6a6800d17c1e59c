import type { Bytes } from '../core/bytes/bytes';

/** A file on disk or in memory. It is only ever read. */
export type Source = Pick<File, 'name' | 'size' | 'lastModified' | 'slice'>;

export const readRange = async (source: Source, start: number, end: number): Promise<Bytes> =>
  new Uint8Array(await source.slice(start, end).arrayBuffer());

const FIRST_CHUNK = 256 * 1024;
const CHUNK = 4 * 1024 * 1024;

/** The source's bytes, a small chunk first. The next chunk is being read while the caller works on one. */
export async function* chunksOf(source: Source): AsyncGenerator<Bytes> {
  let next = readRange(source, 0, FIRST_CHUNK);
  for (let end = FIRST_CHUNK; ; end += CHUNK) {
    const chunk = await next;
    if (end >= source.size) return yield chunk;
    next = readRange(source, end, end + CHUNK);
    // If the caller stops early, nobody awaits this read.
    next.catch(() => undefined);
    yield chunk;
  }
}
