import type { Span } from '../bytes/json-spans';
import { DecodedView } from './detect/decoded-view';
import { jsonEscaped } from './spellings';

/** One spelling of something to find. */
export interface Needle {
  text: string;
  /** Which value it spells. */
  owner: number;
  /** Which line of that value, if it has several. */
  part?: number;
  /** Random enough that any long stretch of it gives the value away, wherever that stretch stands. */
  isRandom: boolean;
  /** Narrows which whole matches count. A needle with one is never matched in part. */
  accepts?: (text: string, span: Span) => boolean;
}

export interface Copy extends Span {
  needle: Needle;
  isCut: boolean;
}

// Text is sampled every STRIDE characters, GRAM at a time, which meets every match of SHORTEST or more.
const GRAM = 6;
const STRIDE = 3;
const SHORTEST = GRAM + STRIDE - 1;
const SHORTEST_FRAGMENT = 20;
const SHORTEST_STUB = 4;
// Bounds the work on repetitive text. A needle that is crowded out of one gram is found through its others.
const NEEDLES_PER_GRAM = 24;
const TABLE_BITS = 22;

const COLOUR = /\x1b\[[\d;]{0,32}[mK]/g;
const ESCAPED_COLOUR = /\\u001b\[[\d;]{0,32}[mK]/g;
/** Enough of a random value's opening to matter, after any prefix that all its kind share. */
const TELLING_OPENING = /(?=[A-Za-z]*\d|[a-z]*[A-Z]+[a-z]+[A-Z])[A-Za-z\d]{12}$/;
const CUT_AFTER = /^\s?(…|\.\.\.|\[[^\]\n]{0,30}truncated|\*{3})/i;
const CUT_BEFORE = /(…|\.\.\.|truncated\W{0,5}|\*{3})\s{0,2}$/i;

function gramAt(text: string, at: number): number {
  let hash = 0;
  for (let offset = 0; offset < GRAM; offset++) hash = Math.imul(hash + text.charCodeAt(at + offset), 0x9e3779b1);
  return hash >>> (32 - TABLE_BITS);
}

/** Writers differ in what they escape. This spells a line as `JSON.stringify` would, which is among the needles. */
function withPlainEscapes(line: string): string {
  if (!line.includes('\\u') && !line.includes('\\/')) return line;
  return line.replace(/(?:\\u[\da-fA-F]{4}){1,1000}|\\[/\\]/g, (escapes) =>
    jsonEscaped(JSON.parse(`"${escapes}"`) as string),
  );
}

/** Finds whole and cut-short copies of many values in one pass. */
export class CopyFinder {
  private readonly short: Needle[] = [];
  private readonly grams = new Map<number, { needle: Needle; offset: number }[]>();
  private readonly isIndexed = new Uint8Array(1 << (TABLE_BITS - 3));

  constructor(private readonly needles: readonly Needle[]) {
    for (const needle of needles) {
      if (needle.text.length < SHORTEST) this.short.push(needle);
      else for (let offset = 0; offset + GRAM <= needle.text.length; offset++) this.index(needle, offset);
    }
  }

  /** Whether a line of JSON is worth reading string by string. */
  mayHold(line: string): boolean {
    const plain = withPlainEscapes(line);
    const holds = (view: string): boolean =>
      this.short.some(({ text }) => view.includes(text)) || this.stretches(view, true).length > 0;
    return (
      plain.includes('…"') || holds(plain) || (plain.includes('\\u001b') && holds(plain.replace(ESCAPED_COLOUR, '')))
    );
  }

  /** The copies in `text`, in order. Overlapping ones are joined under the longest. */
  find(text: string): Copy[] {
    const copies = this.accepted(text);
    // A search that colours its match splits a value in two.
    const view = text.includes('\x1b[') && new DecodedView(text, COLOUR, () => '');
    if (view) for (const copy of this.accepted(view.text)) copies.push({ ...copy, ...view.spanInSource(copy) });
    const joined: Copy[] = [];
    for (const copy of copies.sort((a, b) => a.start - b.start || b.end - a.end || Number(a.isCut) - Number(b.isCut))) {
      const last = joined.at(-1);
      if (!last || copy.start >= last.end) joined.push(copy);
      else if (copy.end > last.end) {
        if (copy.end - copy.start > last.end - last.start) last.needle = copy.needle;
        last.end = copy.end;
      }
    }
    return joined;
  }

  private accepted(text: string): Copy[] {
    const copies = this.stretches(text, false);
    for (const needle of this.short) {
      for (
        let start = text.indexOf(needle.text);
        start >= 0;
        start = text.indexOf(needle.text, start + needle.text.length)
      ) {
        copies.push({ start, end: start + needle.text.length, needle, isCut: false });
      }
    }
    if (text.endsWith('…')) copies.push(...this.stubsBefore(text, text.length - 1));
    return copies.filter((copy) => !copy.needle.accepts || (!copy.isCut && copy.needle.accepts(text, copy)));
  }

  private index(needle: Needle, offset: number): void {
    const gram = gramAt(needle.text, offset);
    const places = this.grams.get(gram) ?? [];
    if (places.length < NEEDLES_PER_GRAM || offset + GRAM + STRIDE > needle.text.length)
      places.push({ needle, offset });
    this.grams.set(gram, places);
    this.isIndexed[gram >> 3]! |= 1 << (gram & 7);
  }

  /** Stretches shared with a needle. With `isAnyEnough`, stops at the first that could be part of a copy. */
  private stretches(text: string, isAnyEnough: boolean): Copy[] {
    const copies: Copy[] = [];
    let covered: Map<Needle, number> | undefined;
    for (let at = 0; at + GRAM <= text.length; at += STRIDE) {
      const gram = gramAt(text, at);
      if (!(this.isIndexed[gram >> 3]! & (1 << (gram & 7)))) continue;
      for (const { needle, offset } of this.grams.get(gram)!) {
        const origin = at - offset;
        const floor = covered?.get(needle) ?? 0;
        if (at < floor) continue;
        let [start, end] = [at, at];
        while (end - origin < needle.text.length && text.charCodeAt(end) === needle.text.charCodeAt(end - origin))
          end++;
        if (end - at < GRAM) continue;
        while (
          start > Math.max(origin, floor) &&
          text.charCodeAt(start - 1) === needle.text.charCodeAt(start - 1 - origin)
        )
          start--;
        if (end - start < SHORTEST) continue;
        const copy = { start, end, needle, isCut: end - start < needle.text.length };
        if (isAnyEnough) return [copy];
        if (copy.isCut && !isCutCopy(text, copy, origin)) continue;
        copies.push(copy);
        if (!copy.isCut || needle.isRandom) (covered ??= new Map()).set(needle, end);
      }
    }
    return copies;
  }

  /** The few characters of a value that are left where the client cut a prompt short. */
  private stubsBefore(text: string, end: number): Copy[] {
    return this.needles.flatMap((needle) => {
      for (let length = Math.min(SHORTEST, needle.text.length) - 1; length >= SHORTEST_STUB; length--) {
        if (text.endsWith(needle.text.slice(0, length), end)) return { start: end - length, end, needle, isCut: true };
      }
      return [];
    });
  }
}

const LAST_PROMPT_LENGTH = 200;

function isCutCopy(text: string, { start, end, needle }: Copy, origin: number): boolean {
  if (needle.isRandom && end - start >= SHORTEST_FRAGMENT) return true;
  if (start === origin) {
    const endsText = end === text.length && (needle.isRandom || text.length === LAST_PROMPT_LENGTH);
    if (needle.isRandom && TELLING_OPENING.test(text.slice(start, end))) return true;
    return endsText || CUT_AFTER.test(text.slice(end, end + 48));
  }
  const reachesEnd = end - origin === needle.text.length;
  return (
    reachesEnd &&
    needle.isRandom &&
    (end - start >= 12 || start === 0 || CUT_BEFORE.test(text.slice(Math.max(0, start - 20), start)))
  );
}
