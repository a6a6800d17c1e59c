import { prefilter } from '../bytes/prefilter';

const [BACKSLASH, U, ZERO, TWO, SEVEN] = [0x5c, 0x75, 0x30, 0x32, 0x37];
/** Horspool's shifts for the six bytes of `\u00[2-7].`. */
const SHIFTS = new Uint8Array(256).fill(6).fill(1, TWO, SEVEN + 1);
Object.assign(SHIFTS, { [BACKSLASH]: 5, [U]: 4, [ZERO]: 2 });

/** Whether printable ASCII is written as a `\u` escape. No client does that, but a tool that rewrote the file may. */
export function escapesAscii(bytes: Uint8Array): boolean {
  for (let at = 5; at < bytes.length; at += SHIFTS[bytes[at]!]!) {
    if (bytes[at - 5] !== BACKSLASH || bytes[at - 4] !== U || bytes[at - 3] !== ZERO || bytes[at - 2] !== ZERO)
      continue;
    if (bytes[at - 1]! >= TWO && bytes[at - 1]! <= SEVEN) return true;
  }
  return false;
}

/** A quick test that is false only if no JSON in some bytes holds all of `texts`, however it is spelt. */
export function sieveFor(...texts: string[]): (bytes: Uint8Array) => boolean {
  const filters = texts.map((text) => prefilter(text));
  return (bytes) => filters.every((mayHold) => mayHold(bytes)) || escapesAscii(bytes);
}
