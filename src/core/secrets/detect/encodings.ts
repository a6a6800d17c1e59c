import { replaced, viewOf, type View } from '../../leak-check/view';
import {
  matchAt,
  moved,
  Rank,
  spread,
  textsOf,
  type Candidate,
  type Finder,
  type Report,
  type Span,
} from './candidate';

// Escaped quotes stay as they are: their backslashes tell which quote closes a value.
const COLOUR_OR_ESCAPE =
  /\x1b\[[\d;?]{0,32}[A-Za-z]|\\{1,8}(?:(?:u001[bB]|x1[bB]|033|e)\[[\d;?]{0,32}[A-Za-z]|[nrt/]|u00[0-7][\da-fA-F]|x[2-7][\da-fA-F]|0?(?:0[4-7]|1[0-7])[0-7])|&#(?:0{0,4}(?:[3-9]\d|1[0-2]\d)|[xX]0{0,4}[2-7][\da-fA-F]);|&(?:lowbar|UnderBar|hyphen|period|excl|commat|num|dollar|percnt|ast|plus|sol|equals|colon);/g;
const LETTER_ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '/': '/' };
const MARK_NAMES = 'lowbar UnderBar hyphen period excl commat num dollar percnt ast plus sol equals colon'.split(' ');
const MARKS = '__-.!@#$%*+/=:';

/** Drops terminal colours and undoes HTML escapes and backslash escapes of any depth. */
export function withoutEscapes(text: string): View {
  if (!text.includes('\\') && !text.includes('\x1b') && !text.includes('&')) return viewOf(text);
  return replaced(viewOf(text), COLOUR_OR_ESCAPE, (escaped) => {
    if (escaped.includes('[')) return '';
    if (escaped.startsWith('&'))
      return MARKS[MARK_NAMES.indexOf(escaped.slice(1, -1))] ?? String.fromCharCode(Number(`0${escaped.slice(2, -1)}`));
    if (/\\\d+$/.test(escaped)) return String.fromCharCode(parseInt(escaped.slice(-3), 8));
    return LETTER_ESCAPES[escaped.at(-1)!] ?? fromHex(escaped);
  });
}

export const withoutPercentEncoding = (text: string): View => replaced(viewOf(text), /%[0-7][\da-f]/gi, fromHex);

const fromHex = (escaped: string): string => String.fromCharCode(parseInt(escaped.slice(-2), 16));

/** Finds the secrets in a decoded text. */
type Rescan = (decoded: string) => Candidate[];

const LONGEST_PERCENT_RUN = 65_536;
const PERCENT_RUN_TAIL = /[^\s"'<>&]{0,65536}/y;
const NEXT_LINE = /(\r?\n(?: {0,8}\d{1,7}[→\t])?[ \t]{0,40})([A-Za-z\d+/]{1,128}={0,2})(?=[\r\n"']|$)/y;
const WRAP_WIDTHS = new Set([60, 64, 72, 76, 80]);
const UNPRINTABLE = /[^\t\n\r\x1b\x20-\x7e]/;

export function percentEncodingFinder(rescan: Rescan): Finder {
  return {
    keywords: ['%3d', '%3a', '%20', '%22', '%0a', '%2f', '%2b', '%2d', '%5f'],
    find(text, at, report) {
      let start = at;
      while (start > 0 && at - start < 512 && /[^\s"'<>&]/.test(text[start - 1]!)) start--;
      const end = at + matchAt(PERCENT_RUN_TAIL, text, at)![0].length;
      const view = withoutPercentEncoding(text.slice(start, end));
      const shifted = (span: Span): Span => ({ start: start + span.start, end: start + span.end });
      for (const candidate of rescan(view.text)) report(moved(candidate, (span) => shifted(view.back(span))));
      return end - at < LONGEST_PERCENT_RUN ? end : end - 512;
    },
  };
}

/** Reports a run of base64 or hex, with the lines that continue it, if it decodes to text that holds a secret. */
export function findInEncodedRun(text: string, start: number, end: number, rescan: Rescan, report: Report): number {
  const head = text.slice(start, start + 20);
  const isHex = /^(?:[2-7][\da-f]|0a){10}/i.test(head);
  if (!isHex && decodeBase64Text(head.slice(0, 16)) === undefined) {
    // A diff's sign is a base64 digit too.
    return /^[+-]\w/.test(head) ? findInEncodedRun(text, start + 1, end, rescan, report) : start;
  }
  while (text[end] === '=' && text[end - 2] !== '=') end++;
  const pieces = wrappedLines(text, { start, end });
  const run = textsOf(text, pieces).join('');
  const inner = rescan(isHex ? decodeHex(run) : decodeBase64(run)).find(({ rank }) => rank > Rank.weak);
  if (inner) {
    const kind = inner.kind.endsWith(', encoded') ? inner.kind : `${inner.kind}, encoded`;
    report(spread(kind, Rank.encoded, pieces));
  }
  return pieces.at(-1)!.end;
}

export function decodeBase64Text(run: string): string | undefined {
  if (!/^[\w+/-]+={0,2}$/.test(run)) return undefined;
  const decoded = decodeBase64(run);
  return UNPRINTABLE.test(decoded) ? undefined : decoded;
}

function wrappedLines(text: string, first: Span): Span[] {
  const lines = [first];
  const width = first.end - first.start;
  for (let last = first; WRAP_WIDTHS.has(width) && last.end - last.start === width && text[last.end - 1] !== '=';) {
    const [, gap, line] = matchAt(NEXT_LINE, text, last.end) ?? [];
    if (gap === undefined || line === undefined || line.length > width || line.length % 4 !== 0) break;
    if (/^[A-Z]?[a-z]+$/.test(line)) break;
    last = { start: last.end + gap.length, end: last.end + gap.length + line.length };
    lines.push(last);
  }
  return lines;
}

function decodeBase64(run: string): string {
  const padding = run.indexOf('=');
  const digits = padding < 0 ? run : run.slice(0, padding);
  // `atob` refuses one digit left over, as in a run that was cut short.
  const whole = digits.length % 4 === 1 ? digits.slice(0, -1) : digits;
  return atob(whole.replaceAll('-', '+').replaceAll('_', '/'));
}

const decodeHex = (run: string): string => run.replace(/../g, (pair) => String.fromCharCode(parseInt(pair, 16)));
