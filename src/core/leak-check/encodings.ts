// Text that stands encoded: as base64, as hex, or as the rows of a dump.
import { decode, encode } from '../bytes/bytes';
import { ViewBuilder, type Span, type View } from './view';

/** Parts what was decoded from places that have nothing to do with each other. */
const APART = '\n'.repeat(9);
const NEAR = 130;

/** Lines of 60 characters or more go on in the next. */
const BASE64_RUN = /(?<![\w+/-])[\w+/-]{10,}(?:(?<=[\w+/-]{60})\r?\n[\w+/-]+)*/g;

export const base64RunsIn = (text: string): RegExpExecArray[] => [...text.matchAll(BASE64_RUN)];

const SEXTETS = new Int8Array(128).fill(-1);
for (const alphabet of ['+/', '-_'].map(
  (last) => `ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789${last}`,
))
  for (let value = 0; value < 64; value++) SEXTETS[alphabet.charCodeAt(value)] = value;

/** Decodes as much as there is, whatever the alphabet, padding and line breaks. */
export function fromBase64(text: string, from = 0, bytes = new Uint8Array(text.length)): Uint8Array {
  let size = 0;
  let bits = 0;
  let held = 0;
  for (let at = from; at < text.length; at++) {
    const sextet = SEXTETS[text.charCodeAt(at)] ?? -1;
    if (sextet < 0) continue;
    bits = (bits << 6) | sextet;
    held += 6;
    if (held >= 8) bytes[size++] = bits >> (held -= 8);
  }
  return bytes.subarray(0, size);
}

const SHORTEST_TEXT = 6;

/** Whether some bytes in a row are printable, which by chance they seldom are. The zeros of UTF-16 do not part them. */
function holdsText(bytes: Uint8Array): boolean {
  const enough = Math.max(SHORTEST_TEXT, Math.min(8, bytes.length - 1));
  for (let at = 0, run = 0; at < bytes.length; at++) {
    const byte = bytes[at]!;
    const isUtf8 = byte >= 0xc2 && byte < 0xf0 && (bytes[at + 1]! & 0xc0) === 0x80;
    if (isUtf8) at += byte < 0xe0 ? 1 : 2;
    if (isUtf8 || (byte >= 0x20 && byte < 0x7f)) run++;
    else if (byte !== 0) run = 0;
    if (run >= enough) return true;
  }
  return false;
}

/** A run can begin with other text, so each is decoded from its first four characters. */
function base64In(view: View, runs: readonly RegExpExecArray[]): View {
  const builder = new ViewBuilder(view);
  const room = new Uint8Array(1024);
  for (const { 0: run, index } of runs) {
    if (!/.[A-Z]/.test(run)) continue;
    for (let lead = 0; lead < 4; lead++) {
      const bytes = fromBase64(run, lead, run.length <= room.length ? room : undefined);
      if (!holdsText(bytes)) continue;
      const text = decode(bytes);
      const isAligned = text.length === bytes.length && !run.includes('\n');
      builder.add(text + APART, index + lead, index + run.length, isAligned ? 4 / 3 : 0);
    }
  }
  return builder.finish();
}

interface Row extends Span {
  bytes: number[];
}

function joinRows(view: View, rows: readonly Row[]): View {
  const builder = new ViewBuilder(view);
  const decoder = new TextDecoder();
  rows.forEach(({ start, end, bytes }, index) => {
    const isLast = (rows[index + 1]?.start ?? Infinity) - end > NEAR;
    builder.add(decoder.decode(Uint8Array.from(bytes), { stream: !isLast }) + (isLast ? APART : ''), start, end);
  });
  return builder.finish();
}

const pairsOf = (hex: string): number[] => (hex.match(/../g) ?? []).map((pair) => parseInt(pair, 16));

/** Hex with no spaces, then groups of one width, such as `6768 705f` or `0x67, 0x68`, then the octal words of `od`. */
const NUMBER_ROW =
  /(?=[\da-f][\da-fx])(?:(?<![\da-f])[\da-f]{12,}|(?<=[ [{(])(?:(?:[\da-f]{8} )+(?:[\da-f]{8}| {2,6}[\da-f]{2,6})(?: {3,7}[\da-f]{2,6}(?= {2}))?|(?<=: )[\da-f]{8}|(?:[\da-f]{4} )*[\da-f]{4}(?: [\da-f]{2})?|(?:(?:0x)?[\da-f]{2}[,:]? {0,2}(?<![\da-f]))*(?:0x)?[\da-f]{2}|(?:[01][0-7]{5} )*[01][0-7]{5})(?![\w:]))/gi;
const OFFSET_BEFORE = /[\da-f]{6}:? {1,2}$/i;

function numbersIn(view: View): View[] {
  const orders: [Row[], Row[]] = [[], []];
  for (const { 0: row, index: start } of view.text.matchAll(NUMBER_ROW)) {
    // A short number alone is a row only after an offset, or at the end of a dump.
    const follows = start - (orders[0].at(-1)?.end ?? -Infinity) < 4;
    if (row.length < 8 && !follows && !OFFSET_BEFORE.test(view.text.slice(Math.max(0, start - 9), start))) continue;
    const groups = row
      .replace(/0x/gi, '')
      .split(/[ ,:]+/)
      .map((group) => pairsOf(/^\d{6}\b/.test(row) ? parseInt(group, 8).toString(16).padStart(4, '0') : group));
    const end = start + row.length;
    orders[0].push({ start, end, bytes: groups.flat() });
    // A long run has no byte order, but can begin with a stray digit.
    const other = groups[0]!.length > 4 ? pairsOf(row.slice(1)) : groups.flatMap((group) => group.toReversed());
    orders[1].push({ start, end, bytes: other });
  }
  return orders.map((rows) => joinRows(view, rows));
}

/** `od -c` gives each byte four columns. Its own escapes may have been undone by now. */
const COLUMN = String.raw`(?: {3}[^\n]|  \\[\da-z]|  [\n\r\t]|  \*\*| [0-3][0-7][0-7])`;
const CHARACTER_ROW = new RegExp(
  String.raw`${COLUMN}(?<=\d{6}[^]{4})${COLUMN}*| {3}\S(?<! [^]{4})(?= {2})${COLUMN}+`,
  'g',
);
const EACH_COLUMN = new RegExp(COLUMN, 'g');

function charactersIn(view: View): View {
  const bytesOf = (column: string): number[] => {
    if (column.startsWith('   ')) return [...encode(column[3]!)];
    return column === '  **' ? [] : [column[1] === ' ' ? 0x0a : parseInt(column, 8)];
  };
  const rows = [...view.text.matchAll(CHARACTER_ROW)].map(({ 0: row, index: start }) => ({
    start,
    end: start + row.length,
    bytes: row.match(EACH_COLUMN)!.flatMap(bytesOf),
  }));
  return joinRows(view, rows);
}

/** Everything in a view that decodes to other text. `runs` are its runs of base64. */
export const decodingsOf = (view: View, runs: readonly RegExpExecArray[]): View[] =>
  [base64In(view, runs), ...numbersIn(view), charactersIn(view)].filter(({ text }) => text !== '');
