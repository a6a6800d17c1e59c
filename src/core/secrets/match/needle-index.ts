import { encode } from '../../bytes/bytes';
import type { Span } from '../../bytes/json-spans';
import { groupBy } from '../../common/collections';
import { keyLengthFor, KeySet } from './key-set';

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
const WHOLE = -1;
/** An entry is a hash, the next entry of its slot, a needle or WHOLE, and an offset in that needle or a whole length. */
const ENTRY = 4;

/** Half of a pair, and what bytes that are no UTF-8 are read as. Neither can be sought by its bytes. */
const UNWRITTEN = /[\p{Cs}\ufffd]/u;
const asWritten = (gram: string): Uint8Array =>
  encode(gram.split(UNWRITTEN).reduce((a, b) => (b.length > a.length ? b : a)));

/** Finds many needles in one pass, whole or in part, at a cost that does not grow with how alike they are. */
export class NeedleIndex<Needle extends { text: string; isRandom: boolean; isWholeOnly?: boolean }> {
  /** One of these stands wherever something is found. */
  readonly keys: KeySet;
  private readonly byText: Map<string, Needle[]>;
  private readonly slots: Int32Array;
  private readonly entries: Int32Array;
  private size = ENTRY;

  /**
   * A part is sure to be found once it is `GRAM + stride - 1` long, or `GRAM` at either end of its needle. With
   * `isWritten`, the keys are also found in UTF-8.
   */
  constructor(
    readonly needles: readonly Needle[],
    private readonly stride: number,
    private readonly isWritten = false,
  ) {
    const most = needles.reduce((sum, one) => sum + (one.isWholeOnly ? 1 : 2 + Math.ceil(one.text.length / stride)), 1);
    this.keys = new KeySet(most);
    this.slots = new Int32Array(2 * most + 1);
    this.entries = new Int32Array(most * ENTRY);
    this.byText = groupBy(needles, ({ text }) => text);
    needles.forEach((needle, index) => {
      const { text } = needle;
      // Values of one kind differ more in their ends than in their openings.
      this.add(text.slice(-keyLengthFor(text.length)), WHOLE, text.length);
      // Of words, only the opening counts as a copy, so the first gram that has room is enough.
      this.partsOf(needle).some((at) => this.add(text.slice(at, at + GRAM), index, at) && !needle.isRandom);
    });
  }

  /** Visits whole needles and parts of them. */
  each(text: string, visit: (stretch: Stretch<Needle>) => void): void {
    let reached: Map<Needle, number> | undefined;
    this.keys.load(text);
    this.keys.some(text.length, (start, end, hash) => {
      this.eachAt(text, { start, end }, hash, (reached ??= new Map()), visit);
      return false;
    });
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
    return (hash >>> 1) % this.slots.length;
  }

  /** Gives whether there was room. */
  private add(gram: string, needle: number, place: number): boolean {
    const { entries } = this;
    const hash = this.keys.add(gram);
    if (this.isWritten && /[^\0-\x7f]/.test(gram)) this.keys.add(asWritten(gram));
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
    return true;
  }

  private eachAt(
    text: string,
    key: Span,
    hash: number,
    reached: Map<Needle, number>,
    visit: (stretch: Stretch<Needle>) => void,
  ): void {
    const { entries } = this;
    const at = key.start;
    for (let entry = this.slots[this.slotOf(hash)]!; entry > 0; entry = entries[entry + 1]!) {
      if (entries[entry] !== hash) continue;
      const place = entries[entry + 3]!;
      if (entries[entry + 2] === WHOLE) {
        const start = key.end - place;
        const alike = start >= 0 && this.byText.get(text.slice(start, key.end));
        for (const needle of alike || []) visit({ start, end: key.end, needle, origin: start });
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
