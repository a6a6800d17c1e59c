// The one search for the values' short keys, in a line's bytes and in a decoded text alike.
import { wordsOver } from '../../bytes/bytes';

/** A key is cut to one of these, since each length takes a pass of its own. */
const LENGTHS = [8, 6, 4, 3, 2, 1, 0];
const LONGEST = 8;
const MIX = 0x9e3779b1;
const OTHER_MIX = 0x85ebca6b;
/** The first bytes of a word, by their number. */
const MASKS = Int32Array.of(0, 0xff, 0xffff, 0xffffff, -1, -1, -1, -1, -1);

export const keyLengthFor = (length: number): number => LENGTHS.find((one) => one <= length)!;

/** One byte for a character, which is enough to rule a text out. */
export const byteOf = (code: number): number => (code < 0x80 ? code : (code + (code >> 7)) | 0x80) & 0xff;

/** A set of numbers that now and then says yes for one that it lacks. */
class Bits {
  private readonly words: Int32Array;
  private readonly shift: number;

  constructor(least: number) {
    const bits = Math.min(25, Math.max(17, Math.ceil(Math.log2(least + 1))));
    this.words = new Int32Array(2 ** (bits - 5));
    this.shift = 32 - bits;
  }

  add(value: number): void {
    const bit = Math.imul(value, MIX) >>> this.shift;
    this.words[bit >> 5]! |= 1 << bit;
  }

  has(value: number): boolean {
    const bit = Math.imul(value, MIX) >>> this.shift;
    return (this.words[bit >> 5]! & (1 << bit)) !== 0;
  }
}

function hashAt(words: DataView, at: number, length: number): number {
  const rest = length > 4 ? words.getInt32(at + 4, true) & MASKS[length - 4]! : 0;
  const first = Math.imul(words.getInt32(at, true) & MASKS[length]!, OTHER_MIX);
  return ((first ^ (first >>> 15)) + Math.imul(rest + length, MIX)) | 0;
}

const rehashed = (hash: number): number => Math.imul(hash ^ (hash >>> 16), OTHER_MIX);

const strideFor = (length: number): number => Math.max(1, length - 3);

/** Finds many short keys in what was last loaded. It looks at one word in each stride, not at every byte. */
export class KeySet {
  private readonly pieces: Bits;
  private readonly hashes: Bits;
  private readonly lengths = new Set<number>();
  private room = new Uint8Array();
  private words = wordsOver(this.room);

  /** `most` is about how many keys will be added. */
  constructor(most: number) {
    this.pieces = new Bits(256 * most);
    this.hashes = new Bits(1024 * most);
  }

  /** Gives a copy, which may be changed before it is searched. */
  load(given: Uint8Array | string): DataView {
    if (this.room.length < given.length + LONGEST) {
      this.room = new Uint8Array(Math.ceil(1.25 * given.length) + LONGEST);
      this.words = wordsOver(this.room);
    }
    const { room } = this;
    if (typeof given !== 'string') room.set(given);
    else for (let at = 0; at < given.length; at++) room[at] = byteOf(given.charCodeAt(at));
    return this.words;
  }

  /** Gives the key's hash. */
  add(key: Uint8Array | string): number {
    const words = this.load(key);
    const length = keyLengthFor(key.length);
    const hash = hashAt(words, 0, length);
    this.lengths.add(length);
    this.hashes.add(hash);
    this.hashes.add(rehashed(hash));
    for (let at = 0; at < strideFor(length); at++)
      this.pieces.add((words.getInt32(at, true) & MASKS[length]!) ^ length);
    return hash;
  }

  /** Whether the first `size` bytes may hold a key that `passes`. The keys of one length come in order. */
  some(size: number, passes: (start: number, end: number, hash: number) => boolean = () => true): boolean {
    const { words, pieces, hashes } = this;
    for (const length of this.lengths) {
      const stride = strideFor(length);
      const mask = MASKS[length]!;
      for (let place = 0; place < size; place += stride) {
        if (!pieces.has((words.getInt32(place, true) & mask) ^ length)) continue;
        for (let at = Math.max(0, place - stride + 1); at <= place && at + length <= size; at++) {
          const hash = hashAt(words, at, length);
          if (hashes.has(hash) && hashes.has(rehashed(hash)) && passes(at, at + length, hash)) return true;
        }
      }
    }
    return false;
  }
}
