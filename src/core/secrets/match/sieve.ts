import { byteTable, decode, encode, wordsOver } from '../../bytes/bytes';
import { utf16Of } from '../../bytes/utf16';
import { mayHoldDump } from './dumps';
import { byteOf, LetterReader } from './letter-reader';
import { Bits, MIX, type NeedleIndex } from './needle-index';
import { jsonEscaped } from './spellings';

/** A key counts up to this many bytes, and so many must be readable after the end of what is searched. */
const LONGEST_KEY = 8;
const OTHER_MIX = 0x85ebca6b;
/** The first bytes of a word, by their number. */
const MASKS = Int32Array.of(0, 0xff, 0xffff, 0xffffff, -1, -1, -1, -1, -1);

function hashAt(words: DataView, at: number, length: number): number {
  const rest = length > 4 ? words.getInt32(at + 4, true) & MASKS[length - 4]! : 0;
  const first = Math.imul(words.getInt32(at, true) & MASKS[length]!, OTHER_MIX);
  return ((first ^ (first >>> 15)) + Math.imul(rest + length, MIX)) | 0;
}

const rehashed = (hash: number): number => Math.imul(hash ^ (hash >>> 16), OTHER_MIX);

type EachKey = (take: (key: Uint8Array) => void) => void;

/** Tells quickly that bytes hold none of many short keys. It looks at one word in each stride, not at every byte. */
class KeySet {
  private readonly pieces: Bits;
  private readonly hashes: Bits;
  private readonly lengths: number[];
  private readonly stride: number;
  private readonly mask: number;

  /** `eachKey` is called twice, so that the keys of many thousand values need not be held. */
  constructor(eachKey: EachKey) {
    const lengths = new Set<number>();
    let keys = 0;
    eachKey(({ length }) => (lengths.add(Math.min(length, LONGEST_KEY)), keys++));
    const shortest = Math.min(LONGEST_KEY, ...lengths);
    this.lengths = [...lengths];
    this.stride = Math.max(1, shortest - 3);
    this.mask = MASKS[shortest]!;
    this.pieces = new Bits(256 * keys);
    this.hashes = new Bits(1024 * keys);
    const padded = new Uint8Array(LONGEST_KEY);
    const words = wordsOver(padded);
    eachKey((key) => {
      const length = Math.min(key.length, LONGEST_KEY);
      for (let at = 0; at < length; at++) padded[at] = key[at]!;
      const hash = hashAt(words, 0, length);
      this.hashes.add(hash);
      this.hashes.add(rehashed(hash));
      for (let at = 0; at < this.stride; at++) this.pieces.add(words.getInt32(at, true) & this.mask);
    });
  }

  mayBeIn(words: DataView, size: number): boolean {
    const { pieces, stride, mask } = this;
    if (this.lengths.length === 0) return false;
    for (let at = 0; at < size; at += stride)
      if (pieces.has(words.getInt32(at, true) & mask) && this.coversPlace(words, at, size)) return true;
    return false;
  }

  private coversPlace(words: DataView, place: number, size: number): boolean {
    for (let at = Math.max(0, place - this.stride + 1); at <= place; at++)
      for (const length of this.lengths) {
        const hash = hashAt(words, at, length);
        if (this.hashes.has(hash) && this.hashes.has(rehashed(hash)) && at + length <= size) return true;
      }
    return false;
  }
}

/** One short key would narrow the stride and the words of all others, so the short ones are sought apart. */
function keySearch(needles: Needles, keyOf: (gram: string) => Uint8Array): KeySet['mayBeIn'] {
  const setOf = (isShort: boolean): KeySet =>
    new KeySet((take) =>
      needles.eachGram((gram) => {
        const key = keyOf(gram);
        if (key.length < LONGEST_KEY === isShort) take(key);
      }),
    );
  const long = setOf(false);
  const short = setOf(true);
  return (words, size) => long.mayBeIn(words, size) || short.mayBeIn(words, size);
}

const SPACES = 0x0f;
const NO_DIGITS = 0xf0;
const AROUND = 32;
/** The lowest bit marks a space, and the fifth a byte that no row of numbers holds. */
const MARKS = byteTable((character) => (character === ' ' ? 1 : /[\da-f\n\\]/i.test(character) ? 0 : 0x10));
let pairTable: Uint8Array | undefined;

/** Wherever a dump stands, two words in a row are digits with single spaces, or one character and three spaces each. */
function hasDumpSign(bytes: Uint8Array, words: DataView): boolean {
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

type Needles = Pick<NeedleIndex<{ text: string; isRandom: boolean }>, 'eachGram'>;

const ESCAPED_COLOUR = /\\u001b\[[\d;]{0,32}[mK]/g;
/** Half of a pair, and what bytes that are no UTF-8 are read as. Neither can be sought by its bytes. */
const UNWRITTEN = /[\p{Cs}\ufffd]/u;

/** Writers differ in what they escape. This spells JSON as `JSON.stringify` would, which is among the needles. */
const withPlainEscapes = (json: string): string =>
  json.replace(/(?:\\u[\da-fA-F]{4}){1,1000}|\\[/\\]/g, (escapes) => jsonEscaped(JSON.parse(`"${escapes}"`) as string));

const key = new Uint8Array(LONGEST_KEY);
function bytewise(gram: string): Uint8Array {
  for (let at = 0; at < gram.length; at++) key[at] = byteOf(gram.charCodeAt(at));
  return key.subarray(0, gram.length);
}

const asWritten = (gram: string): Uint8Array =>
  /^[\0-\x7f]*$/.test(gram)
    ? bytewise(gram)
    : encode(gram.split(UNWRITTEN).reduce((a, b) => (b.length > a.length ? b : a)));

/** Rules out the lines and strings that hold no copy, which are nearly all, without decoding them. */
export class Sieve {
  private readonly exact: KeySet['mayBeIn'];
  private readonly loose: KeySet['mayBeIn'];
  private room = new Uint8Array(2 ** 16);
  private words = wordsOver(this.room);

  constructor(
    exact: Needles,
    loose: Needles,
    private readonly readsDumps: boolean,
  ) {
    this.exact = keySearch(exact, asWritten);
    this.loose = keySearch(loose, bytewise);
  }

  /** False only if no string of this JSON, or of this plain text, holds a copy. */
  mayHold(bytes: Uint8Array): boolean {
    if (utf16Of(bytes) || this.holdsExactly(bytes) || (this.readsDumps && hasDumpSign(bytes, this.words))) return true;
    const letters = new LetterReader(bytes, this.words, false);
    if (letters.hasCutString || this.loose(this.words, letters.size)) return true;
    if (letters.hasUndrawn && this.loose(this.words, new LetterReader(bytes, this.copy(bytes), true).size)) return true;
    if (!letters.hasOddEscape) return false;
    const written = decode(bytes);
    const plain = withPlainEscapes(written);
    const spellings = new Set([plain, plain.replace(ESCAPED_COLOUR, '')]);
    spellings.delete(written);
    return plain.includes('…"') || [...spellings].some((text) => this.holdsExactly(encode(text)));
  }

  private holdsExactly(bytes: Uint8Array): boolean {
    return this.exact(this.copy(bytes), bytes.length);
  }

  private copy(bytes: Uint8Array): DataView {
    if (this.room.length < bytes.length + LONGEST_KEY) {
      this.room = new Uint8Array(Math.ceil(1.25 * bytes.length) + LONGEST_KEY);
      this.words = wordsOver(this.room);
    }
    this.room.set(bytes);
    return this.words;
  }
}
