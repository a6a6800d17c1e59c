// Case, spacing, punctuation, escapes and Markdown marks change how a value is spelt, but not its letters and digits.
import type { Span } from '../../bytes/json-spans';

const NO_LETTER = 1;
const OPENS_UNDRAWN = 2;
const OPENS_ESCAPE = 3;
const folded = new Uint16Array(2 ** 16);
for (const mark of ']`\n') folded[mark.charCodeAt(0)] = OPENS_UNDRAWN;
for (const mark of '\\%&<\x1b') folded[mark.charCodeAt(0)] = OPENS_ESCAPE;

export const isLetter = (letter: number): boolean => letter > OPENS_ESCAPE;

/** A letter or digit in lower case and without its accent. */
export function fold(code: number): number {
  if (folded[code]) return folded[code];
  const character = String.fromCharCode(code);
  const bare = /\p{sc=Latin}/u.test(character) ? character.normalize('NFD') : character;
  const counts = /[\p{L}\p{N}\p{Cs}]/u.test(character);
  return (folded[code] = counts ? bare.toUpperCase().toLowerCase().charCodeAt(0) : NO_LETTER);
}

// A run of backslashes counts as one, so that a line of JSON reads like the strings on it.
const COLOUR = String.raw`(?:\x1b|\\{1,8}(?:u001[bB]|x1[bB]|033|e))\[[\d;]{0,32}[mK]`;
const TAG = String.raw`</?(?:b|i|u|s|em|strong|code|mark|span|wbr|br)/?>`;
const CODED = String.raw`\\{1,8}u([\da-fA-F]{4})|(?:%(?:25)?|\\{1,8}x)([\da-fA-F]{2})|&#[xX]([\da-fA-F]{1,6});|&#(\d{1,7});|\\{1,8}0?([01][0-7]{2})`;
export const ESCAPE = new RegExp(String.raw`${COLOUR}|${TAG}|${CODED}|\\{1,8}[nrt]|&[a-zA-Z]{2,10};`, 'y');
/** Letters and digits that are no part of the text: a link's target, a fence's language, the numbers of a list or of lines. */
export const UNDRAWN =
  /\]\([^\s)]{1,500}\)|`{3}\w{1,20}|(?:\n|\\n) {0,12}(?:\d{1,3}[.)] |\d{1,7}(?:[→\t:]|\\t| [|│]))/y;
const ESCAPE_OR_UNDRAWN = new RegExp(`${UNDRAWN.source}|${ESCAPE.source}`, 'y');
export const HAS_UNDRAWN = new RegExp(UNDRAWN.source);
/** What can stand inside a word without showing. */
export const INVISIBLE = new RegExp(
  String.raw`${COLOUR}|${TAG}|\]\([^\s)]{1,500}\)|\\+u0000|[*\x60~\\[\0\xad\u200b-\u200d\u2060\ufeff]|\p{M}`,
  'gu',
);

export function letterBehind(escape: RegExpExecArray): number {
  const hex = escape[1] ?? escape[2] ?? escape[3];
  const code = hex ? parseInt(hex, 16) : escape[4] ? Number(escape[4]) : parseInt(escape[5] ?? '0', 8);
  return code > 0xffff ? NO_LETTER : fold(code);
}

const wide = new TextDecoder('utf-16le');

/** With `edges`, only notes where each letter starts and ends in `source`. */
export function lettersOf(source: string, isAsDrawn = false, edges?: Int32Array): string {
  const escape = isAsDrawn ? ESCAPE_OR_UNDRAWN : ESCAPE;
  const letters = new Uint16Array(source.length);
  let size = 0;
  for (let at = 0; at < source.length;) {
    const start = at;
    const code = source.charCodeAt(at++);
    let letter = folded[code] || fold(code);
    if (letter === OPENS_ESCAPE || (letter === OPENS_UNDRAWN && isAsDrawn)) {
      escape.lastIndex = start;
      const match = escape.exec(source);
      if (!match) continue;
      at = escape.lastIndex;
      letter = letterBehind(match);
    }
    if (!isLetter(letter)) continue;
    if (edges) {
      edges[2 * size] = start;
      edges[2 * size + 1] = at;
    }
    letters[size++] = letter;
  }
  return edges ? '' : wide.decode(letters.subarray(0, size));
}

/** A text as its letters and digits in lower case, and the way back to the text. */
export class Letters {
  readonly text: string;
  private edges: Int32Array | undefined;

  constructor(
    private readonly source: string,
    private readonly isAsDrawn = false,
  ) {
    this.text = lettersOf(source, isAsDrawn);
  }

  spanInSource({ start, end }: Span): Span {
    const edges = this.edges ?? this.findEdges();
    return { start: edges[2 * start]!, end: edges[2 * end - 1]! };
  }

  /** What stands between a letter and the one before it. */
  gapBefore(index: number): string {
    const edges = this.edges ?? this.findEdges();
    return this.source.slice(edges[2 * index - 1], edges[2 * index]);
  }

  private findEdges(): Int32Array {
    this.edges = new Int32Array(2 * this.text.length);
    lettersOf(this.source, this.isAsDrawn, this.edges);
    return this.edges;
  }
}
