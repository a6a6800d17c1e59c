import type { Span } from '../../bytes/json-spans';
import { groupBy } from '../../common/collections';

/** A stretch of text that is shared with a needle. */
export interface Stretch<Needle> extends Span {
  needle: Needle;
  /** Where the needle would begin in the text. */
  origin: number;
}

/** The fewest characters by which a part of a needle is recognised. */
export const GRAM = 8;
// Values of one kind share their openings. A needle that is crowded out of one gram is found through its others.
const PARTS_PER_GRAM = 8;
export const MIX = 0x9e3779b1;
const WHOLE = -1;
/** An entry is a hash, the next entry of its slot, a needle or WHOLE, and an offset in that needle or a whole length. */
const ENTRY = 4;

/** A set of numbers that now and then says yes for one that it lacks. */
export class Bits {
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

/** Each step shifts the hash, so that it forgets a character after `width` steps. */
const shiftFor = (width: number): number => (2 ** Math.ceil(32 / width)) | 0;
const step = (hash: number, shift: number, code: number): number => (Math.imul(hash, shift) + Math.imul(code, MIX)) | 0;

function hashAt(text: string, at: number, width: number): number {
  const shift = shiftFor(width);
  let hash = 0;
  for (let index = at; index < at + width; index++) hash = step(hash, shift, text.charCodeAt(index));
  return hash;
}

/** Finds many needles in one pass, whole or in part, at a cost that does not grow with how alike they are. */
export class NeedleIndex<Needle extends { text: string; isRandom: boolean; isWholeOnly?: boolean }> {
  private readonly byText: Map<string, Needle[]>;
  private readonly widths = new Set<number>();
  private readonly hashes: Bits;
  private readonly slots: Int32Array;
  private readonly unusedBits: number;
  private readonly entries: Int32Array;
  private size = ENTRY;

  /** A part is sure to be found once it is `GRAM + stride - 1` long, or `GRAM` at either end of its needle. */
  constructor(
    readonly needles: readonly Needle[],
    private readonly stride: number,
  ) {
    const most = needles.reduce((sum, one) => sum + (one.isWholeOnly ? 1 : 2 + Math.ceil(one.text.length / stride)), 1);
    const bits = Math.ceil(Math.log2(most)) + 1;
    this.hashes = new Bits(256 * most);
    this.unusedBits = 32 - bits;
    this.slots = new Int32Array(2 ** bits);
    this.entries = new Int32Array(most * ENTRY);
    this.byText = groupBy(needles, ({ text }) => text);
    needles.forEach((needle, index) => {
      const { text } = needle;
      const width = text.length >= GRAM ? GRAM : Math.min(4, text.length);
      this.widths.add(width);
      this.add(hashAt(text, 0, width), WHOLE, text.length);
      // Of words, only the opening counts as a copy, so the first gram that has room is enough.
      this.partsOf(needle).some((offset) => this.add(hashAt(text, offset, GRAM), index, offset) && !needle.isRandom);
    });
  }

  /** Short texts, of which one stands wherever something is found. */
  eachGram(visit: (gram: string) => void): void {
    for (const needle of this.needles) {
      const offsets = this.partsOf(needle).slice(0, needle.isRandom ? undefined : 1);
      for (const offset of offsets.length > 0 ? offsets : [Math.max(0, needle.text.length - GRAM)])
        visit(needle.text.slice(offset, offset + GRAM));
    }
  }

  /** Visits whole needles and parts of them. */
  each(text: string, visit: (stretch: Stretch<Needle>) => void): void {
    const { hashes } = this;
    let reached: Map<Needle, number> | undefined;
    for (const width of this.widths) {
      const shift = shiftFor(width);
      for (let at = 0, hash = 0; at < text.length; at++) {
        hash = step(hash, shift, text.charCodeAt(at));
        if (!hashes.has(hash) || at + 1 < width) continue;
        this.eachAt(text, at + 1 - width, hash, (reached ??= new Map()), visit);
      }
    }
  }

  /** Where the grams begin by which a part of a needle is found. */
  private partsOf({ text, isWholeOnly }: Needle): number[] {
    if (isWholeOnly || text.length <= GRAM) return [];
    const offsets: number[] = [];
    for (let offset = 0; offset < text.length - GRAM; offset += this.stride) offsets.push(offset);
    offsets.push(text.length - GRAM);
    return offsets;
  }

  private slotOf(hash: number): number {
    return Math.imul(hash, MIX) >>> this.unusedBits;
  }

  /** Gives whether there was room. */
  private add(hash: number, needle: number, place: number): boolean {
    const { entries } = this;
    const slot = this.slotOf(hash);
    let parts = 0;
    for (let entry = this.slots[slot]!; entry > 0; entry = entries[entry + 1]!) {
      if (entries[entry] !== hash) continue;
      if (entries[entry + 2] !== WHOLE) parts++;
      else if (needle === WHOLE && entries[entry + 3] === place) return true;
    }
    if (needle !== WHOLE && parts >= PARTS_PER_GRAM) return false;
    entries.set([hash, this.slots[slot]!, needle, place], this.size);
    this.slots[slot] = this.size;
    this.size += ENTRY;
    this.hashes.add(hash);
    return true;
  }

  private eachAt(
    text: string,
    at: number,
    hash: number,
    reached: Map<Needle, number>,
    visit: (stretch: Stretch<Needle>) => void,
  ): void {
    const { entries } = this;
    for (let entry = this.slots[this.slotOf(hash)]!; entry > 0; entry = entries[entry + 1]!) {
      if (entries[entry] !== hash) continue;
      const place = entries[entry + 3]!;
      if (entries[entry + 2] === WHOLE) {
        const alike = at + place <= text.length && this.byText.get(text.slice(at, at + place));
        for (const needle of alike || []) visit({ start: at, end: at + place, needle, origin: at });
        continue;
      }
      const needle = this.needles[entries[entry + 2]!]!;
      const floor = reached.get(needle) ?? 0;
      if (at < floor) continue;
      const origin = at - place;
      const agrees = (index: number): boolean => text.charCodeAt(index) === needle.text.charCodeAt(index - origin);
      let start = at;
      let end = at;
      while (agrees(end)) end++;
      if (end - at < GRAM) continue;
      while (start > floor && agrees(start - 1)) start--;
      reached.set(needle, end - GRAM + 1);
      if (end - start < needle.text.length) visit({ start, end, needle, origin });
    }
  }
}
