// Rules out the lines and strings that hold no copy, which are nearly all, without decoding them.
import { byteTable, decode, encode, wordsOver } from '../../bytes/bytes';
import { utf16Of } from '../../bytes/utf16';
import { mayHoldDump } from './dumps';
import type { KeySet } from './key-set';
import { LetterReader } from './letter-reader';
import { jsonEscaped } from './spellings';

const SPACES = 0x0f;
const NO_DIGITS = 0xf0;
const AROUND = 32;
/** The lowest bit marks a space, and the fifth a byte that no row of numbers holds. */
const MARKS = byteTable((character) => (character === ' ' ? 1 : /[\da-f\n\\]/i.test(character) ? 0 : 0x10));
let pairTable: Uint8Array | undefined;

/** Wherever a dump stands, two words in a row are digits with single spaces, or one character and three spaces each. */
function hasDumpSign(bytes: Uint8Array): boolean {
  const words = wordsOver(bytes);
  const pairs = (pairTable ??= new Uint8Array(2 ** 16).map(
    (_, pair) => MARKS[pair & 0xff]! | (MARKS[pair >> 8]! << 1),
  ));
  for (let at = 0, before = NO_DIGITS; at + 4 <= bytes.length; at += 4) {
    const word = words.getInt32(at, true);
    const marks = pairs[word & 0xffff]! | (pairs[word >>> 16]! << 2);
    const spaces = (before & SPACES) | ((marks & SPACES) << 4);
    const isNumbers = ((before | marks) & NO_DIGITS) === 0 && spaces !== 0 && (spaces & (spaces >> 1)) === 0;
    const isCharacters = spaces === 0xee || spaces === 0xdd || spaces === 0xbb || spaces === 0x77;
    if ((isNumbers || isCharacters) && mayHoldDump(decode(bytes.subarray(Math.max(0, at - AROUND), at + AROUND))))
      return true;
    before = marks;
  }
  return false;
}

const ESCAPED_COLOUR = /\\u001b\[[\d;]{0,32}[mK]/g;

/** Writers differ in what they escape. This spells JSON as `JSON.stringify` would, which is among the needles. */
const withPlainEscapes = (json: string): string =>
  json.replace(/(?:\\u[\da-fA-F]{4}){1,1000}|\\[/\\]/g, (escapes) => jsonEscaped(JSON.parse(`"${escapes}"`) as string));

/** False only if no string of this JSON, or of this plain text, holds a copy. */
export function mayHoldCopy(bytes: Uint8Array, exact: KeySet, loose: KeySet, readsDumps: boolean): boolean {
  function holdsExactly(written: Uint8Array): boolean {
    exact.load(written);
    return exact.some(written.length);
  }
  if (utf16Of(bytes) || holdsExactly(bytes) || (readsDumps && hasDumpSign(bytes))) return true;
  const letters = new LetterReader(bytes, loose.load(bytes), false);
  if (letters.hasCutString || loose.some(letters.size)) return true;
  if (letters.hasUndrawn && loose.some(new LetterReader(bytes, loose.load(bytes), true).size)) return true;
  if (!letters.hasOddEscape) return false;
  const written = decode(bytes);
  const plain = withPlainEscapes(written);
  const spellings = new Set([plain, plain.replace(ESCAPED_COLOUR, '')]);
  spellings.delete(written);
  return plain.includes('…"') || [...spellings].some((text) => holdsExactly(encode(text)));
}
