import type { Span } from '../../bytes/json-spans';
import { groupBy, kept, Recent } from '../../common/collections';
import { replaced, viewOf } from '../../leak-check/view';
import { looksRandom } from '../detect/randomness';
import { dumpsIn } from './dumps';
import { HAS_UNDRAWN, Letters } from './letters';
import { GRAM, NeedleIndex, type Stretch } from './needle-index';
import { isInPlaceholder } from './secret';
import { mayHoldCopy } from './sieve';
import { keyOf } from './text-key';

/** What is known of the place where a text stands. */
export interface Setting {
  field: string;
  /** A tool printed it. */
  isOutput: boolean;
}

/** One spelling of something to find. */
export interface Needle {
  text: string;
  /** Which value it spells. */
  owner: number;
  /** Which line of that value, if it has several. */
  part?: number;
  /** Random enough that any long stretch of it gives the value away, wherever that stretch stands. */
  isRandom: boolean;
  isWholeOnly?: boolean;
  /** Narrows which matches count. */
  accepts?: (text: string, span: Span, setting: Setting | undefined) => boolean;
}

/** A needle whose text is a value's letters and digits, to be found whatever their case and whatever lies between. */
export interface LooseNeedle extends Needle {
  /** Whether `gap`, which can be empty, may stand before the letter at `index`. Any may, if undefined. */
  allowsGap?: (gap: string, index: number) => boolean;
}

export interface Copy extends Span {
  needle: Needle;
  isCut: boolean;
}

const SHORTEST_FRAGMENT = 20;
const SHORTEST_RANDOM_FRAGMENT = 12;
const SHORTEST_STUB = 4;
const STUBS_PER_OPENING = 64;
const LAST_PROMPT_LENGTH = 200;
const LONGEST_GAP = 600;

const COLOUR = /\x1b\[[\d;]{0,32}[mK]/g;
/** Enough of a random value's opening to matter, after any prefix that all its kind share. */
const TELLING_OPENING = /(?=[A-Za-z]*\d|[a-z]*[A-Z]+[a-z]+[A-Z])[A-Za-z\d]{12}$/;
const CUT_AFTER = /^\s?(…|\.\.\.|\[[^\]\n]{0,30}truncated|\*{3})/i;
const CUT_BEFORE = /(…|\.\.\.|truncated\W{0,5}|\*{3})\s{0,2}$/i;

function isCutCopy(text: string, { start, end, needle, origin }: Stretch<Needle>): boolean {
  if (needle.isRandom && end - start >= SHORTEST_FRAGMENT) return true;
  if (start === origin) {
    const endsText = end === text.length && (needle.isRandom || text.length === LAST_PROMPT_LENGTH);
    if (needle.isRandom && TELLING_OPENING.test(text.slice(start, end))) return true;
    return endsText || CUT_AFTER.test(text.slice(end, end + 48));
  }
  if (!needle.isRandom || end - origin !== needle.text.length) return false;
  const isAfterCut = start === 0 || CUT_BEFORE.test(text.slice(Math.max(0, start - 20), start));
  return isAfterCut || end - start >= SHORTEST_RANDOM_FRAGMENT;
}

/** Long encoded data spells any short word by chance. */
function isByChance(text: string, { start, end }: Span): boolean {
  if (end - start >= GRAM) return false;
  const around = text.slice(Math.max(0, start - 50), end + 50);
  return around.length > 100 && /^[A-Za-z\d+/]+$/.test(around) && looksRandom(around);
}

/** Takes in the other half of a Markdown mark that opens or closes inside a copy. */
function withPairedMarks(text: string, { start, end }: Span): Span {
  const inside = text.slice(start, end);
  const isUnpaired = (mark: string | undefined): mark is string => !!mark && inside.split(mark).length % 2 === 0;
  const before = /(?:\*{1,3}|~~|`)$/.exec(text.slice(Math.max(0, start - 3), start))?.[0];
  const after = /^(?:\*{1,3}|~~|`)/.exec(text.slice(end, end + 3))?.[0];
  return {
    start: start - (isUnpaired(before) ? before.length : 0),
    end: end + (isUnpaired(after) ? after.length : 0),
  };
}

/** Overlapping copies as one, under the longest. */
function joined(copies: Copy[]): Copy[] {
  const apart: Copy[] = [];
  for (const copy of copies.sort((a, b) => a.start - b.start || b.end - a.end || Number(a.isCut) - Number(b.isCut))) {
    const last = apart.at(-1);
    if (!last || copy.start >= last.end) apart.push(copy);
    else if (copy.end > last.end) {
      if (copy.end - copy.start > last.end - last.start) last.needle = copy.needle;
      last.end = copy.end;
    }
  }
  return apart;
}

/** Finds whole and cut-short copies of many values. With loose needles, also respelt ones and those in dumps. */
export class CopyFinder {
  private readonly exact: NeedleIndex<Needle>;
  private readonly loose: NeedleIndex<LooseNeedle>;
  private readonly isForRedaction: boolean;
  private readonly recent = new Recent<number, Copy[]>();
  private readonly byOpening: Map<string, Needle[]>;

  constructor(needles: readonly Needle[], looseNeedles?: readonly LooseNeedle[]) {
    this.isForRedaction = looseNeedles !== undefined;
    this.exact = new NeedleIndex(needles, 8, true);
    this.loose = new NeedleIndex(looseNeedles ?? [], 4);
    const cuttable = needles.filter(({ isWholeOnly }) => !isWholeOnly);
    this.byOpening = groupBy(cuttable, ({ text }) => text.slice(0, SHORTEST_STUB));
  }

  /** Whether a line, or a string of one, is worth decoding. */
  mayHold(bytes: Uint8Array): boolean {
    return mayHoldCopy(bytes, this.exact.keys, this.loose.keys, this.isForRedaction);
  }

  /** The copies in `text`, in order. `written` is the same text as its file has it, which is sooner ruled out. */
  find(text: string, setting?: Setting, written?: Uint8Array): readonly Copy[] {
    const key = keyOf(text, setting ? `${setting.isOutput} ${setting.field}` : '', written);
    return kept(this.recent, key, () => (written && !this.mayHold(written) ? [] : this.search(text, setting)));
  }

  private search(text: string, setting: Setting | undefined): Copy[] {
    const copies = this.copiesIn(text, setting);
    // A search that colours its match splits a value in two.
    const view = text.includes('\x1b[') && replaced(viewOf(text), COLOUR, () => '');
    if (view) for (const copy of this.exactIn(view.text, setting)) copies.push({ ...copy, ...view.back(copy) });
    if (!this.isForRedaction) return joined(copies);
    for (const dump of dumpsIn(text))
      for (const copy of this.copiesIn(dump.text, undefined))
        if (copy.end - copy.start >= SHORTEST_STUB) copies.push({ ...copy, ...dump.back(copy) });
    return joined(copies.filter((copy) => !isInPlaceholder(text, copy) && !isByChance(text, copy)));
  }

  private copiesIn(text: string, setting: Setting | undefined): Copy[] {
    const copies = this.exactIn(text, setting);
    if (this.loose.needles.length === 0) return copies;
    const readings = HAS_UNDRAWN.test(text) ? [false, true] : [false];
    return copies.concat(...readings.map((isAsDrawn) => this.looseIn(text, isAsDrawn, setting)));
  }

  private exactIn(text: string, setting: Setting | undefined): Copy[] {
    const copies = text.endsWith('…') ? this.stubBefore(text, text.length - 1) : [];
    const reached = new Map<Needle, number>();
    this.exact.each(text, (stretch) => {
      const { start, end, needle } = stretch;
      const isCut = end - start < needle.text.length;
      if (isCut ? !isCutCopy(text, stretch) : start < (reached.get(needle) ?? 0)) return;
      if (needle.accepts && !needle.accepts(text, stretch, setting)) return;
      if (!isCut) reached.set(needle, end);
      copies.push({ start, end, needle, isCut });
    });
    return copies;
  }

  private looseIn(text: string, isAsDrawn: boolean, setting: Setting | undefined): Copy[] {
    const letters = new Letters(text, isAsDrawn);
    const copies: Copy[] = [];
    this.loose.each(letters.text, (stretch) => {
      const { start, end, needle } = stretch;
      const isCut = end - start < needle.text.length;
      if (isCut && end - start < SHORTEST_RANDOM_FRAGMENT) return;
      const span = letters.spanInSource(stretch);
      if (isCut && end - start < SHORTEST_FRAGMENT && !looksRandom(text.slice(span.start, span.end))) return;
      for (let at = start + 1; at < end; at++) {
        const gap = letters.gapBefore(at);
        if (gap.length > LONGEST_GAP || needle.allowsGap?.(gap, at - start) === false) return;
      }
      if (!needle.accepts || needle.accepts(text, span, setting))
        copies.push({ ...withPairedMarks(text, span), needle, isCut });
    });
    return copies;
  }

  /** The few characters of a value that are left where the client cut a prompt short. */
  private stubBefore(text: string, end: number): Copy[] {
    for (let start = Math.max(0, end - GRAM); start <= end - SHORTEST_STUB; start++) {
      const stub = text.slice(start, end);
      const alike = this.byOpening.get(stub.slice(0, SHORTEST_STUB))?.slice(0, STUBS_PER_OPENING);
      const needle = alike?.find((one) => one.text.length > stub.length && one.text.startsWith(stub));
      if (needle) return [{ start, end, needle, isCut: true }];
    }
    return [];
  }
}
