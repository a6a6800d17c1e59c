// A file as something to read, and the limits of that.
import { concat, NEWLINE, toHex, type Bytes } from '../../core/bytes/bytes';
import { lineEndsIn, linesIn } from '../../core/bytes/lines';
import { letMessagesThrough } from '../jobs/jobs';

/** A session is held in memory whole. */
export const LARGEST_FILE = 2e9;
/** A line has to fit in one JavaScript string, with room to copy it. */
export const LONGEST_LINE = 250e6;
export const MOST_LINES = 3_000_000;

/** A file on disk or in memory. It is only ever read. */
export type Source = Pick<File, 'name' | 'size' | 'lastModified' | 'slice' | 'stream' | 'arrayBuffer'> & {
  /** Where a host can tell without reading it: something that differs whenever the content does. */
  identity?: string;
  /** Where a host can read a range without making a blob of it. It may use the memory of `into`, if that has room. */
  range?(start: number, end: number, into?: Bytes): Bytes;
};

/** Making a slice is a blocking call to the browser's process, and costs more than reading a small file. */
export const readRange = async (
  source: Omit<Source, 'name' | 'lastModified'>,
  start: number,
  end: number,
): Promise<Bytes> =>
  source.range?.(start, end) ??
  new Uint8Array(await (start === 0 && end >= source.size ? source : source.slice(start, end)).arrayBuffer());

/** The same file, once its bytes have been read. */
export const inMemory = (source: Source, bytes: Bytes): Source => ({
  name: source.name,
  size: source.size,
  lastModified: source.lastModified,
  range: (start, end) => bytes.subarray(start, end),
  slice: (start, end) => source.slice(start, end),
  stream: () => source.stream(),
  arrayBuffer: async () => bytes.buffer,
});

const READ_WHOLE_UP_TO = 2 * 1024 * 1024;
const RANGE = 8 * 1024 * 1024;

/** For a file that is read more than once. A page then reads a small one only now. */
export const readAhead = async (source: Source): Promise<Source> =>
  source.range || source.size > READ_WHOLE_UP_TO ? source : inMemory(source, await readRange(source, 0, source.size));

/** The source's bytes, in chunks of any size. A stream reads ahead while the caller works. */
export async function* chunksOf(source: Source): AsyncGenerator<Bytes> {
  if (source.size <= (source.range ? RANGE : READ_WHOLE_UP_TO)) return yield await readRange(source, 0, source.size);
  const reader = source.stream().getReader();
  try {
    for (let read = 0; read < source.size;) {
      // A stream reports a changed file as a network error.
      const chunk = (await reader.read().catch(() => undefined))?.value;
      if (!chunk) throw new DOMException('The file changed while it was read.', 'NotReadableError');
      read += chunk.length;
      yield chunk;
      // A read that is ready at once lets no message through.
      await letMessagesThrough();
    }
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}

export const sha256 = async (bytes: Bytes | ArrayBuffer): Promise<Bytes> =>
  new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));

/** SHA-256, as `sha256sum` prints it. */
export const hashOf = async (content: Blob | Bytes): Promise<string> =>
  toHex(await sha256(content instanceof Blob ? await content.arrayBuffer() : content));

const lineTooLong = (): RangeError => new RangeError('A line is too long to read.');

/** The source in runs of whole lines. Only a line that crosses from one chunk to the next is copied. */
async function* runsOf(chunks: AsyncIterable<Bytes>): AsyncGenerator<Bytes> {
  let open: Bytes[] = [];
  for await (const chunk of chunks) {
    const start = open.length > 0 ? chunk.indexOf(NEWLINE) + 1 : 0;
    const end = chunk.lastIndexOf(NEWLINE) + 1;
    if (start > 0) {
      yield concat([...open, chunk.subarray(0, start)]);
      open = [];
    }
    if (end > start) yield chunk.subarray(start, end);
    if (end < chunk.length) open.push(chunk.subarray(end));
    if (open.reduce((size, { length }) => size + length, 0) > LONGEST_LINE) throw lineTooLong();
  }
  if (open.length > 0) yield concat(open);
}

/** Fresh memory costs a command more than reading into it does, so every file is sifted in this. */
let reused: Bytes | undefined;

/** The same for a source that can be read at once. A run is overwritten by the next read of any source. */
function* runsInRanges(source: Source): Generator<Bytes> {
  for (let at = 0, size = RANGE; at < source.size;) {
    const bytes = source.range!(at, at + size, (reused ??= new Uint8Array(RANGE)));
    const end = at + size >= source.size ? bytes.length : bytes.lastIndexOf(NEWLINE) + 1;
    if (end > 0) yield bytes.subarray(0, end);
    else if (size > LONGEST_LINE) throw lineTooLong();
    at += end;
    size = end > 0 ? RANGE : 2 * size;
  }
}

/**
 * Calls `take` with each line that passes `mayHold`, until `isDone`. A run that fails the test is never split. `take`
 * must not keep the bytes.
 */
export async function siftLines(
  source: Source,
  filter: { mayHold(bytes: Bytes): boolean; take(line: number, bytes: Bytes): void; isDone(): boolean },
): Promise<void> {
  let line = 0;
  let unread = source.size;
  /** Gives whether to stop. */
  function sift(run: Bytes): boolean {
    unread -= run.length;
    if (!filter.mayHold(run)) line += unread > 0 ? [...lineEndsIn(run)].length : 0;
    else
      for (const bytes of linesIn(run)) {
        if (filter.isDone()) break;
        if (filter.mayHold(bytes)) filter.take(line, bytes);
        line++;
      }
    return filter.isDone();
  }
  if (source.range) {
    for (const run of runsInRanges(source)) if (sift(run)) return;
  } else for await (const run of runsOf(chunksOf(source))) if (sift(run)) return;
}
