// `lettersOf` for bytes that are not decoded yet. Each letter becomes one byte, which is enough to rule a text out.
import { byteTable, decode, encode, NEWLINE } from '../../bytes/bytes';
import { BACKSLASH, LETTER_U, QUOTE } from '../../bytes/json-spans';
import { byteOf } from './key-set';
import { ESCAPE, fold, isLetter, letterBehind, UNDRAWN } from './letters';

const SPACE = 0x20;
const SLASH = 0x2f;
const LETTER_N = 0x6e;
const ELLIPSIS = 0x2026;
const LONGEST_ESCAPE = 56;
const LONGEST_UNDRAWN = 1504;
const MOST_BACKSLASHES = 8;

const setOf = (pattern: RegExp): Int8Array => byteTable((character) => Number(pattern.test(character)));
const ENDS_LINE_NUMBER = /^(?:\xe2\x86\x92|[\t:]|\\t| \|| \xe2\x94\x82)/;
const OPENS = setOf(/[\\%&<\x1b\]`\n\x80-\xff]/);
const IS_BREAK = setOf(/[nrt]/);
const IS_CODED = setOf(/[ux01e]/);
const IS_DIGIT = setOf(/\d/);
/** Two bytes that every escape with no backslash, and all undrawn text but a list's number, opens with. */
const OPENING = /^(?:%[\da-fA-F]|&[#a-zA-Z]|<[/biusecmw]|\x1b\[|\]\(|``)$/;

const COUNT = 16;
let pairTable: Int32Array | undefined;
/** For each two bytes, their letters and above those how many there are; negative where they need a closer look. */
function makePairTable(): Int32Array {
  const table = new Int32Array(2 ** 16).fill(-1);
  for (let first = 0; first < 0x80; first++)
    for (let second = 0; second < 0x80; second++) {
      if (OPENS[first] || OPENS[second]) continue;
      const [one = 0, other = 0] = [fold(first), fold(second)].filter(isLetter);
      table[first | (second << 8)] = one | (other << 8) | ((Math.sign(one) + Math.sign(other)) << COUNT);
    }
  return table;
}

/** Where the number of a list's item or of a line ends, as `UNDRAWN` knows one; 0 if none stands there. */
function numberEnd(bytes: Uint8Array, from: number): number {
  let start = from;
  while (bytes[start] === SPACE && start < from + 12) start++;
  let end = start;
  while (IS_DIGIT[bytes[end] ?? 0] && end < start + 7) end++;
  if (end === start) return 0;
  const after = String.fromCharCode(bytes[end] ?? 0, bytes[end + 1] ?? 0, bytes[end + 2] ?? 0, bytes[end + 3] ?? 0);
  return ENDS_LINE_NUMBER.test(after) || (end - start <= 3 && /^[.)] /.test(after)) ? end : 0;
}

function matchIn(bytes: Uint8Array, at: number, reach: number, pattern: RegExp): RegExpExecArray | null {
  pattern.lastIndex = 0;
  return pattern.exec(decode(bytes.subarray(at, at + reach)));
}

export class LetterReader {
  /** How many letters were written. */
  size = 0;
  hasUndrawn = false;
  /** A `\u` or `\/`, which not every writer of JSON would have written. */
  hasOddEscape = false;
  /** A JSON string that ends in an ellipsis. */
  hasCutString = false;

  /** `copy` holds the same as `bytes`, and is overwritten with the letters. */
  constructor(
    private readonly bytes: Uint8Array,
    private readonly copy: DataView,
    private readonly isAsDrawn: boolean,
  ) {
    const pairs = (pairTable ??= makePairTable());
    const last = bytes.length - 1;
    for (let at = 0; at <= last;) {
      let { size } = this;
      for (let pair; at < last && (pair = pairs[copy.getUint16(at, true)]!) >= 0; at += 2) {
        copy.setUint16(size, pair, true);
        size += pair >> COUNT;
      }
      this.size = size;
      if (at <= last && !OPENS[bytes[at]!]) this.write(fold(bytes[at++]!));
      if (at <= last) at = this.readMark(at);
    }
  }

  private write(letter: number): void {
    if (isLetter(letter)) this.copy.setUint8(this.size++, byteOf(letter));
  }

  /** Each of these gives where to read on. */
  private readMark(at: number): number {
    const { bytes } = this;
    const byte = bytes[at]!;
    if (byte === BACKSLASH) return this.readBackslashes(at);
    if (byte >= 0x80) return this.readCharacter(at);
    if (byte === NEWLINE) return this.readLineStart(at + 1);
    if (!OPENING.test(String.fromCharCode(byte, bytes[at + 1] ?? 0))) return at + 1;
    if (byte === 0x5d) return this.readUndrawn(at, LONGEST_UNDRAWN);
    return byte === 0x60 ? this.readUndrawn(at, LONGEST_ESCAPE) : this.readEscape(at);
  }

  private readBackslashes(from: number): number {
    const { bytes } = this;
    let at = from + 1;
    while (bytes[at] === BACKSLASH) at++;
    const next = bytes[at] ?? 0;
    if (next === LETTER_N) return this.readLineStart(at + 1);
    if (IS_BREAK[next]) return at + 1;
    if (next === LETTER_U || (next === SLASH && (at - from) % 2 === 1)) this.hasOddEscape = true;
    return IS_CODED[next] ? Math.max(at, this.readEscape(Math.max(from, at - MOST_BACKSLASHES))) : at;
  }

  private readLineStart(at: number): number {
    const end = this.isAsDrawn || !this.hasUndrawn ? numberEnd(this.bytes, at) : 0;
    if (end > 0) this.hasUndrawn = true;
    return (this.isAsDrawn && end) || at;
  }

  private readEscape(at: number): number {
    const match = matchIn(this.bytes, at, LONGEST_ESCAPE, ESCAPE);
    if (match) this.write(letterBehind(match));
    return at + (match?.[0].length ?? 1);
  }

  private readUndrawn(at: number, reach: number): number {
    const match = (this.isAsDrawn || !this.hasUndrawn) && matchIn(this.bytes, at, reach, UNDRAWN);
    if (match) this.hasUndrawn = true;
    return at + (match && this.isAsDrawn ? encode(match[0].replaceAll('\ufffd', '?')).length : 1);
  }

  private readCharacter(from: number): number {
    const { bytes } = this;
    const length = Math.clz32(~(bytes[from]! << 24));
    if (length < 2 || length > 4) return from + 1;
    let code = bytes[from]! & (0x7f >> length);
    for (let at = from + 1; at < from + length; at++) {
      if (bytes[at]! >> 6 !== 2) return at;
      code = (code << 6) | (bytes[at]! & 0x3f);
    }
    if (code === ELLIPSIS && bytes[from + length] === QUOTE) this.hasCutString = true;
    if (code > 0xffff) this.write(0xd7c0 + (code >> 10));
    this.write(code > 0xffff ? 0xdc00 + (code & 0x3ff) : fold(code));
    return from + length;
  }
}
