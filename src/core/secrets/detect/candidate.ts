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

export type Report = (candidate: Candidate) => void;

/** Looks at one keyword hit, and returns the offset before which its further hits would tell nothing new. */
export interface Finder {
  keywords: readonly string[];
  find(text: string, at: number, report: Report): number;
}

export function spread(kind: string, rank: number, pieces: Span[]): Candidate {
  return { kind, rank, start: pieces[0]!.start, end: pieces.at(-1)!.end, pieces };
}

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
