// Finds the stretches of a value that give it away. Only letters and digits are compared.
import { wordsOver } from '../bytes/bytes';
import type { RedactedValue } from './verdict';
import type { Span } from './view';

const NONE = 1;
const WORD = 4;
const plainCodes = new Uint16Array(0x10000);

/** A character in lower case and without its accent, or NONE. */
function plainCode(code: number): number {
  const character = String.fromCharCode(code);
  const plain = code < 0x250 ? character.normalize('NFKD')[0]! : character;
  const counts = /[\p{L}\p{N}\p{Cs}]/u.test(character);
  return (plainCodes[code] = counts ? plain.toLowerCase().replace('ς', 'σ').charCodeAt(0) : NONE);
}

export function plainText(text: string): string {
  let plain = '';
  for (let at = 0; at < text.length; at++) {
    const code = plainCodes[text.charCodeAt(at)] || plainCode(text.charCodeAt(at));
    if (code !== NONE) plain += String.fromCharCode(code);
  }
  return plain;
}

/** The letters of the text that was last read. */
class Letters {
  /** Two letters beyond ASCII can share a byte, so a match is still to be proved. */
  bytes = new Uint8Array();
  words = wordsOver(this.bytes);
  /** Where each stands in the text. */
  places = new Int32Array();
  size = 0;

  read(text: string): void {
    if (this.bytes.length < text.length + WORD) {
      this.bytes = new Uint8Array(Math.ceil(1.25 * text.length) + WORD);
      this.words = wordsOver(this.bytes);
      this.places = new Int32Array(this.bytes.length);
    }
    const { bytes, places } = this;
    let size = 0;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      const letter = (bytes[size] = plainCodes[code] || plainCode(code));
      places[size] = at;
      // No branch, which would be guessed wrong at every word's edge.
      size += (NONE - letter) >>> 31;
    }
    this.size = size;
  }

  /** Small enough for a map to hold it unboxed. */
  hashAt(from: number, length: number): number {
    let hash = length;
    for (let at = from; at < from + length; at++) hash = Math.imul(hash ^ this.bytes[at]!, 0x01000193);
    return hash >>> 2;
  }
}

/** One part of a value. */
export interface Sought {
  value: number;
  part: string;
  /** Where the stretch stands among the part's letters, and how many it has. */
  from: number;
  length: number;
  /** A telling stretch needs no more proof. Otherwise this is a whole short value, which can also occur by chance. */
  isTelling: boolean;
}

export const isWholeWordOnly = ({ origin, isCommonWord }: RedactedValue): boolean =>
  origin === 'identity' || !!isCommonWord;

const TELLING = { random: 12, words: 32 };

/** Words change between letter and digit, or into upper case, far less often than noise does. */
function isNoise(characters: string): boolean {
  const changes = characters.match(/\d(?=[A-Za-z])|[A-Za-z](?=\d)|[a-z](?=[A-Z](?![a-z]{2}))/g)?.length ?? 0;
  return changes >= 3 || /^[^aeiouy\d]*(?:[aeiouy][^aeiouy\d]*)?$/i.test(characters);
}

function stretchesOf(part: string, places: Int32Array, value: number, redacted: RedactedValue): Sought[] {
  const stretches: Sought[] = [];
  function addEach(length: number, stride: number, isTelling: (characters: string) => boolean): void {
    for (let next = 0; next < places.length - length + stride && places.length >= length; next += stride) {
      const from = Math.min(next, places.length - length);
      if (isTelling(part.slice(places[from], places[from + length - 1]! + 1)))
        stretches.push({ value, part, from, length, isTelling: true });
    }
  }
  if (!isWholeWordOnly(redacted)) {
    if (!/\s/.test(part)) addEach(TELLING.random, 2, isNoise);
    if (stretches.length === 0) addEach(TELLING.words, 8, () => true);
  }
  const isTelling = stretches.length > 0;
  return [...stretches, { value, part, from: 0, length: places.length, isTelling }];
}

const SHORTEST_LINE_OF_KEY = 8;
const OPENINGS = [12, 6, 4];

/** The openings of one length. Wherever one stands, a word of it falls on a stride, so the letters between need no look. */
class Openings {
  private readonly stride: number;
  private readonly mask: number;
  /** For each word, a bit for each place at which an opening has it. */
  private readonly places: Uint16Array;
  private readonly shift: number;

  constructor(length: number, letters: number) {
    const bits = Math.min(22, Math.max(16, Math.ceil(Math.log2(letters + 1)) + 3));
    this.places = new Uint16Array(2 ** bits);
    this.shift = 32 - bits;
    const word = Math.min(WORD, length - 1);
    this.stride = length - word + 1;
    this.mask = word < WORD ? 0xffffff : -1;
  }

  add({ words }: Letters, from: number): void {
    for (let place = 0; place < this.stride; place++) this.places[this.slotAt(words, from + place)]! |= 1 << place;
  }

  /** Visits each place where an opening may begin, in order. */
  each({ words, size }: Letters, visit: (at: number) => void): void {
    const { places, stride } = this;
    for (let at = 0; at < size; at += stride)
      for (let left = places[this.slotAt(words, at)]!; left !== 0;) {
        const place = 31 - Math.clz32(left);
        left ^= 1 << place;
        if (place <= at) visit(at - place);
      }
  }

  private slotAt(words: DataView, at: number): number {
    return Math.imul(words.getInt32(at, true) & this.mask, 0x2c1b3c6d) >>> this.shift;
  }
}

/** Finds where a text has the letters of a stretch of some value. */
export class StretchSearch {
  /** Values with next to no letters count only as they are. Each has the span of its letters, if it has any. */
  private readonly exact: (Span & { sought: Sought })[] = [];
  private readonly byHash = new Map<number, Sought | Sought[]>();
  /** By the hash of an opening, the greater lengths that are sought with it. */
  private readonly lengths = new Map<number, number[]>();
  private readonly openings = new Map<number, Openings>();
  private readonly letters = new Letters();

  constructor(values: readonly RedactedValue[]) {
    const { letters } = this;
    const total = values.reduce((sum, { parts }) => sum + parts.join('').length, 0);
    values.forEach((value, index) => {
      for (const part of value.parts.map((given) => given.toWellFormed())) {
        if (value.parts.length > 1 && part.length < SHORTEST_LINE_OF_KEY) continue;
        letters.read(part);
        const places = letters.places.subarray(0, letters.size);
        for (const sought of stretchesOf(part, places, index, value))
          if (sought.length >= OPENINGS.at(-1)!) this.add(sought, total);
          else if (part)
            this.exact.push({ sought, start: places[0] ?? 0, end: (places.at(-1) ?? part.length - 1) + 1 });
      }
    });
  }

  each(given: string, visit: (sought: Sought, span: Span) => void): void {
    const { letters } = this;
    const text = given.toWellFormed();
    for (const { sought, start, end } of this.exact)
      for (let at = text.indexOf(sought.part); at >= 0; at = text.indexOf(sought.part, at + sought.part.length))
        visit(sought, { start: at + start, end: at + end });
    letters.read(text);
    const lookAt = (at: number, length: number, hash = letters.hashAt(at, length)): void => {
      const alike = at + length <= letters.size && this.byHash.get(hash);
      if (!alike) return;
      const span = { start: letters.places[at]!, end: letters.places[at + length - 1]! + 1 };
      const found = plainText(text.slice(span.start, span.end));
      for (const sought of Array.isArray(alike) ? alike : [alike])
        if (sought.length === length && plainText(sought.part).startsWith(found, sought.from)) visit(sought, span);
    };
    for (const [opening, openings] of this.openings)
      openings.each(letters, (at) => {
        const hash = letters.hashAt(at, opening);
        lookAt(at, opening, hash);
        this.lengths.get(hash)?.forEach((length) => lookAt(at, length));
      });
  }

  /** Its part has just been read. `total` is how many characters all values have. */
  private add(sought: Sought, total: number): void {
    const { from, length, isTelling } = sought;
    const opening = OPENINGS.find((one) => one <= length)!;
    const first = this.letters.hashAt(from, opening);
    const hash = this.letters.hashAt(from, length);
    if (!this.openings.has(opening)) this.openings.set(opening, new Openings(opening, total));
    this.openings.get(opening)!.add(this.letters, from);
    const lengths = this.lengths.get(first) ?? [];
    if (length > opening && !lengths.includes(length)) this.lengths.set(first, [...lengths, length]);
    const alike = [this.byHash.get(hash) ?? []].flat();
    // Of many values that share a telling stretch, a few are enough to report it.
    if (!isTelling || alike.length < 4) this.byHash.set(hash, alike.length > 0 ? [...alike, sought] : sought);
  }
}
