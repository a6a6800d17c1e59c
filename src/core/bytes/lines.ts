import { NEWLINE, type Bytes } from './bytes';

/** The offset after each newline. Testing eight bytes at once is several times faster than `indexOf`. */
export function lineEndsIn(bytes: Uint8Array): number[] {
  const { length } = bytes;
  const words = new DataView(bytes.buffer, bytes.byteOffset, length);
  const ends: number[] = [];
  for (let at = 0; at < length; at += 8) {
    if (at + 8 <= length) {
      const low = words.getInt32(at, true) ^ 0x0a0a0a0a;
      const high = words.getInt32(at + 4, true) ^ 0x0a0a0a0a;
      if (((((low - 0x01010101) & ~low) | ((high - 0x01010101) & ~high)) & 0x80808080) === 0) continue;
    }
    for (let byte = at; byte < Math.min(at + 8, length); byte++) if (bytes[byte] === NEWLINE) ends.push(byte + 1);
  }
  return ends;
}

/** The lines in some bytes, each with its terminator. */
export function* linesIn(bytes: Bytes): Generator<Bytes, void, void> {
  let start = 0;
  for (const end of lineEndsIn(bytes)) yield bytes.subarray(start, (start = end));
  if (start < bytes.length) yield bytes.subarray(start);
}
