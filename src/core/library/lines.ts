import { NEWLINE, type Bytes } from '../bytes/bytes';

/** The lines in some bytes, each with its terminator. */
export function* linesIn(bytes: Bytes): Generator<Bytes, void, void> {
  for (let start = 0; start < bytes.length;) {
    const end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
    yield bytes.subarray(start, end);
    start = end;
  }
}
