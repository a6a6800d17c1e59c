// Reads what xxd, hexdump and od print back into text.
import type { Span } from '../../bytes/json-spans';
import { ViewBuilder, viewOf, type View } from '../../leak-check/view';

interface Row extends Span {
  cells: string;
  isCharacters: boolean;
}

const HEX = String.raw`[\da-fA-F]`;
const group = (digits: string): string => String.raw`(?: ${digits}(?![\w:]))`;
const BYTE = group(`${HEX}{2}`);
const WORD = group(`${HEX}{4}`);
const LONG = group(`${HEX}{8}`);
const CHARACTER = String.raw`(?: {3}\\{0,3}[^\n]|  \\{1,2}[0abfnrtv]|  \*\*| [0-3][0-7]{2}(?!\d))`;
/** `xxd -e` pads a short last group, and `od` widens numbers to stand under the characters of another row. */
const PADDED = String.raw`(?:${LONG}{2,16}|(?<=:)${LONG})(?: {3,7}${HEX}{2,6}(?= {2}))?|(?<=\d{6}|\n {7})(?:(?:  ${HEX}{2}){1,32}|(?:    ${HEX}{4}){1,16})(?=\r?\n|\\n|$)`;
const NUMBERS = `${PADDED}|${group('[01][0-7]{5}')}{1,32}|${WORD}{1,32}${BYTE}?|${BYTE}{1,32}(?: ${BYTE}{1,8}(?= +\\|))?`;
const TEXT_COLUMN = String.raw`(?:  [^\n]{1,100}?(?=\r?\n|\\n(?:${HEX}{6}|\\*")|$))?`;
const ROW = new RegExp(`(${NUMBERS})${TEXT_COLUMN}|(?<=\\d{6}|^|\\n(?! {9})|\\n {7})${CHARACTER}{1,32}`, 'g');
const CELL = new RegExp(CHARACTER, 'g');
const SIGN =
  / (?:[\da-f]{4,8} [\da-f]{4,8}[ \n\\]|[\da-f]{2,3} [\da-f]{2,3} [\da-f]{2,3} [\da-f]{2}|\S {3}\S {3}\S {3}\S)/i;
const LONGEST_GAP = 40;

export const mayHoldDump = (text: string): boolean => SIGN.test(text);

function bytesOf({ cells, isCharacters }: Row, isLowByteFirst: boolean): number[] {
  if (isCharacters)
    return cells.match(CELL)!.flatMap((cell) => {
      if (/^ \d/.test(cell)) return parseInt(cell, 8);
      if (cell === '  **') return [];
      return cell.startsWith('   ') ? [...new TextEncoder().encode(cell.at(-1))] : 0x0a;
    });
  return cells
    .trim()
    .split(/ +/)
    .flatMap((number) => {
      const hex = /^ \d{6}\b/.test(cells) ? parseInt(number, 8).toString(16).padStart(4, '0') : number;
      const bytes = hex.match(/../g)!.map((pair) => parseInt(pair, 16));
      return isLowByteFirst ? bytes.reverse() : bytes;
    });
}

/** A copy takes whole rows with it, since a row can show its bytes twice. */
function read(text: string, rows: readonly Row[], isLowByteFirst: boolean): View {
  const decoder = new TextDecoder();
  const builder = new ViewBuilder(viewOf(text));
  for (const row of rows)
    builder.add(decoder.decode(Uint8Array.from(bytesOf(row, isLowByteFirst)), { stream: true }), row.start, row.end);
  return builder.finish();
}

/** Every dump in a text, in both byte orders. */
export function dumpsIn(text: string): View[] {
  if (!mayHoldDump(text)) return [];
  const runs: Row[][] = [];
  for (const { 0: whole, 1: numbers, index } of text.matchAll(ROW)) {
    const row = { start: index + 1, end: index + whole.length, cells: numbers ?? whole, isCharacters: !numbers };
    const last = runs.at(-1)?.at(-1);
    if (last && index - last.end <= LONGEST_GAP) runs.at(-1)!.push(row);
    else runs.push([row]);
  }
  // `od -tx1 -c` prints each row both ways, so numbers and characters are read apart.
  return runs.flatMap((rows) => {
    const characters = rows.filter(({ isCharacters }) => isCharacters);
    const numbers = rows.filter(({ isCharacters }) => !isCharacters);
    return [read(text, characters, false), read(text, numbers, false), read(text, numbers, true)];
  });
}
