import type { Span } from '../../bytes/json-spans';

export type { Span };

/** How much a rule knows about what it found. The higher rank names the finding where two overlap. */
export const Rank = {
  doubt: -2,
  weak: -1,
  guess: 0,
  name: 1,
  context: 2,
  encoded: 3,
  format: 4,
  privateKey: 5,
} as const;

export interface Candidate extends Span {
  kind: string;
  rank: number;
  /** Set when the secret is spread over several lines. */
  pieces?: Span[];
}

/** Plain words in a password's place. Only a shared copy loses them. */
export const doubtAt = ({ start, end }: Span): Candidate => ({
  kind: 'Possible password',
  rank: Rank.doubt,
  start,
  end,
});

export interface Value extends Span {
  text: string;
  isQuoted: boolean;
}

export type Report = (candidate: Candidate) => void;

/** Looks at one keyword hit, and returns the offset before which its further hits would tell nothing new. */
export interface Finder {
  keywords: readonly string[];
  find(text: string, at: number, report: Report): number;
}

export function spread(kind: string, rank: number, pieces: Span[]): Candidate {
  return { kind, rank, start: pieces[0]!.start, end: pieces.at(-1)!.end, pieces };
}

export const textsOf = (text: string, spans: Span[]): string[] => spans.map(({ start, end }) => text.slice(start, end));

/** The same candidate, with each of its spans moved. */
export const moved = (candidate: Candidate, move: (span: Span) => Span): Candidate => ({
  ...candidate,
  ...move(candidate),
  pieces: candidate.pieces?.map(move),
});

/** As `matchAll`, which would copy its pattern for each text. No match may be empty. */
export function matchesIn(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let match; (match = pattern.exec(text));) matches.push(match);
  return matches;
}

export function matchAt(stickyPattern: RegExp, text: string, at: number): RegExpExecArray | null {
  stickyPattern.lastIndex = at;
  return stickyPattern.exec(text);
}

/** The first group of a pattern with the `d` flag, or else all that it matches. */
export function valueAt(stickyPattern: RegExp, text: string, at: number): Value | undefined {
  const match = matchAt(stickyPattern, text, at);
  if (!match) return undefined;
  const [start, end] = match.indices?.[1] ?? [at, at + match[0].length];
  return { start, end, text: text.slice(start, end), isQuoted: false };
}

export function isAt(stickyPattern: RegExp, text: string, at: number): boolean {
  stickyPattern.lastIndex = at;
  return stickyPattern.test(text);
}

/** Like `lastIndexOf`, but never walks far back along a huge line. */
export function lineStart(text: string, at: number, reach: number): number {
  let start = at;
  while (start > 0 && at - start < reach && text.charCodeAt(start - 1) !== 10) start--;
  return start;
}

const LONGEST_VALUE = 4096;
const OPENING_QUOTE = /(?:[bru@N]|\$(?='))?(\\{0,7}(?:"""|["'`])|&quot;|[“‘])|(\*\*)(?=\w)/y;
const CLOSING_QUOTES: Record<string, string> = { '“': '”', '‘': '’' };
const BARE = /[^\s"'`\x00-\x1f\u0080-\u00bf\u2000-\uffff]{1,4096}/y;
const NEXT_FIELD = /[&;,][a-zA-Z_][\w.-]{0,40}=(?!=|$)|;[A-Z][a-z]+$|&amp;|&quot;|&&|<\/|<br|\]\]>/;
/** What `git diff --word-diff` shows as taken out or put in, up to its closing mark. */
const WORD_DIFF = /\[-[^\n]{1,256}?(?=-\])|\{\+[^\n]{1,256}?(?=\+\})/y;
const BRACKETS: Record<string, string> = { ')': '(', ']': '[', '}': '{', '>': '<' };

/** Reads a quoted string or a bare word. A bare word also ends where `stop` first matches. */
export function readValue(text: string, at: number, stop?: RegExp): Value | undefined {
  const changed = matchAt(WORD_DIFF, text, at);
  if (changed) return readValue(text.slice(0, at + changed[0].length), at + 2, stop);
  const opening = matchAt(OPENING_QUOTE, text, at);
  if (!opening) return readBare(text, at, stop);
  const quote = opening[1] ?? opening[2]!;
  const start = at + opening[0].length;
  const rest = text.slice(start, start + LONGEST_VALUE);
  const closing = CLOSING_QUOTES[quote] ?? quote;
  let length = rest.indexOf(closing);
  while (length > 0 && rest[length - 1] === '\\' && rest[length - 2] !== '\\')
    length = rest.indexOf(closing, length + 1);
  const content = rest.slice(0, Math.max(length, 0)).trimEnd();
  if (length < 0 || content.includes('\n')) return readBare(text, start, stop);
  return { start, end: start + content.length, text: content, isQuoted: true };
}

function readBare(text: string, start: number, stop?: RegExp): Value | undefined {
  let word = matchAt(BARE, text, start)?.[0];
  if (word === undefined) return undefined;
  for (const ending of stop ? [stop, NEXT_FIELD] : [NEXT_FIELD]) {
    const cut: number = word.search(ending);
    if (cut >= 0) word = word.slice(0, cut);
  }
  word = withoutTrailingPunctuation(word);
  return { start, end: start + word.length, text: word, isQuoted: false };
}

function withoutTrailingPunctuation(word: string): string {
  let end = word.length;
  for (; end > 0; end--) {
    const last = word[end - 1]!;
    const opener = BRACKETS[last];
    if (opener ? word.includes(opener) : !'.,;:?\\|'.includes(last)) break;
  }
  return word.slice(0, end);
}
