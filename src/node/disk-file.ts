import { closeSync, fstatSync, openAsBlob, openSync, readSync, type Stats } from 'node:fs';
import { basename } from 'node:path';
import type { Bytes } from '../core/bytes/bytes';
import type { Source } from '../workspace/files/source';

const CHUNK = 8 * 1024 * 1024;

type Stamp = Pick<Stats, 'size' | 'mtimeMs' | 'ctimeMs' | 'ino'>;

/** A file as it was at one moment. It is plain data, so it can be sent to another thread. */
export type DiskPlace = [path: string, stamp: Stamp];

export type DiskSource = Source & { place: DiskPlace };

const changed = (): DOMException => new DOMException('The file changed while it was read.', 'NotReadableError');

function readPart(path: string, { size, mtimeMs }: Stamp, start: number, end: number, into?: Bytes): Bytes {
  const length = Math.max(0, Math.min(end, size) - start);
  // Every byte of it is written, so it need not be cleared first.
  const bytes =
    into && into.length >= length ? into.subarray(0, length) : new Uint8Array(Buffer.allocUnsafeSlow(length).buffer);
  const descriptor = openSync(path, 'r');
  try {
    for (let at = 0; at < bytes.length;) {
      const read = readSync(descriptor, bytes, at, Math.min(bytes.length - at, 2 ** 30), start + at);
      if (read === 0) throw changed();
      at += read;
    }
    const now = fstatSync(descriptor);
    if (now.size !== size || now.mtimeMs !== mtimeMs) throw changed();
    return bytes;
  } finally {
    closeSync(descriptor);
  }
}

/** The clock that dates files moves in steps of up to so many milliseconds. */
const CLOCK_STEP = 50;

/**
 * No program can set a file's change time back. It says nothing on a disk that rounds it, or while a second write could
 * still get the same one.
 */
function identityOf({ size, mtimeMs, ctimeMs, ino }: Stamp): string | undefined {
  const isTelling = ctimeMs % 10 !== 0 && Math.abs(Date.now() - ctimeMs) > CLOCK_STEP;
  return isTelling ? `${ino}/${size}/${mtimeMs}/${ctimeMs}` : undefined;
}

/** A file as it was at `stats`, to be read. */
export function diskSource(path: string, stats: Stamp): DiskSource {
  const range = (start: number, end: number, into?: Bytes): Bytes => readPart(path, stats, start, end, into);
  const offset = (given: number): number => (given < 0 ? Math.max(0, stats.size + given) : given);
  return {
    name: basename(path),
    place: [path, { size: stats.size, mtimeMs: stats.mtimeMs, ctimeMs: stats.ctimeMs, ino: stats.ino }],
    identity: identityOf(stats),
    size: stats.size,
    lastModified: Math.floor(stats.mtimeMs),
    range,
    arrayBuffer: async () => range(0, stats.size).buffer,
    slice: (start = 0, end = stats.size) => new Blob([range(offset(start), offset(end))]),
    stream() {
      let at = 0;
      return new ReadableStream<Bytes>({
        pull: (stream) => (at < stats.size ? stream.enqueue(range(at, (at += CHUNK))) : stream.close()),
      });
    },
  };
}

/**
 * The same as a `File`, which can be part of a blob, and takes ten times as long to make. It still reads by itself,
 * because Node's own file blobs keep the descriptor of a cancelled stream, and give the size of a file of over 4 GB as
 * what is left over.
 */
export async function diskFile(path: string, stats: Stats): Promise<File> {
  const { name, lastModified, size, ...reading } = diskSource(path, stats);
  const file = new File([await openAsBlob(path)], name, { lastModified });
  return Object.assign(Object.defineProperty(file, 'size', { value: size }), reading);
}
