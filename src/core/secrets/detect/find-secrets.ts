import { assignmentFinder, findInField } from './assignments';
import { isAt, moved, Rank, spread, textsOf, type Candidate, type Finder, type Report, type Span } from './candidate';
import { CODE_RULES } from './context-in-code';
import { COMMAND_RULES } from './context-in-commands';
import { PROSE_RULES } from './context-in-prose';
import { URL_RULES } from './context-in-urls';
import { contextFinder } from './context-rule';
import { cookieFinder, findCookies } from './cookies';
import { findInEncodedRun, percentEncodingFinder, withoutEscapes } from './encodings';
import { KeywordScanner } from './keyword-scanner';
import { kubernetesSecretFinder } from './kubernetes-secrets';
import { otherScriptFinder, sentenceFinder } from './languages';
import { findBareValue, findNearCue } from './nearby';
import { walletPhraseFinder } from './phrases';
import { findUnfencedKey, privateKeyFinder } from './private-keys';
import { hasNoise, looksRandom } from './randomness';
import { insertFinder } from './tables';
import { tokenFinders } from './tokens';

/** Keeps one of each set of overlapping candidates, in the order of the text, and none that is doubtful. */
function sureOf(text: string, candidates: Candidate[]): Candidate[] {
  if (candidates.length === 0) return candidates;
  const kept: Candidate[] = [];
  for (const candidate of candidates.filter(({ rank }) => rank > Rank.doubt).sort((a, b) => a.start - b.start)) {
    const before = kept.at(-1);
    if (before && candidate.start < before.end) kept[kept.length - 1] = merge(text, before, candidate);
    else kept.push(candidate);
  }
  return kept;
}

/** A token among a key's lines goes whole, though only a part of it looks like one of them. */
function withPiece({ kind, rank, pieces = [] }: Candidate, token: Span): Candidate {
  const before = pieces.filter(({ end }) => end <= token.start);
  const after = pieces.filter(({ start }) => start >= token.end);
  const joined = [token, ...pieces.slice(before.length, pieces.length - after.length)];
  const start = Math.min(...joined.map((piece) => piece.start));
  const end = Math.max(...joined.map((piece) => piece.end));
  return spread(kind, rank, [...before, { start, end }, ...after]);
}

/** The higher rank wins, but grows over whatever else of the loser looks secret, so that nothing is left behind. */
function merge(text: string, first: Candidate, second: Candidate): Candidate {
  const secondWins =
    second.rank === first.rank ? second.end - second.start > first.end - first.start : second.rank > first.rank;
  const [winner, loser] = secondWins ? [second, first] : [first, second];
  if (loser.rank === Rank.weak) return winner;
  if (winner.pieces && !loser.pieces && loser.rank >= Rank.format) return withPiece(winner, loser);
  if (winner.pieces && winner.pieces.length > 1) return winner;
  if (loser.pieces && loser.pieces.length > 1 && loser.start <= winner.start && loser.end >= winner.end) return loser;
  const isSecret = (from: number, to: number) => to - from >= 6 && looksRandom(text.slice(from, to));
  // A format may know less of a value's end than its name does.
  const goesOn = loser.rank <= Rank.context && /^[\w=.+~-]{1,64}$/.test(text.slice(winner.end, loser.end));
  return {
    kind: winner.kind,
    rank: winner.rank,
    start: isSecret(loser.start, winner.start) ? loser.start : winner.start,
    end: goesOn || isSecret(winner.end, loser.end) ? loser.end : winner.end,
  };
}

export interface Detection extends Span {
  /** A short label for people, such as "GitHub token". */
  kind: string;
  /** The substrings of the text that must all vanish: the whole span, or each line of a key or a wrapped token. */
  parts: string[];
}

const SHORTEST_SECRET = 5;
const SHORTEST_ENCODED = 20;
const DEEPEST_ENCODING = 2;
/** Most long runs are paths and identifiers, which this turns away at little cost. */
const PLAIN_WORDS = /[_/-]{0,2}(?:[A-Z]?[a-z]{2,14}(?![a-z])[_/-]{0,2}|[A-Z]{2,14}(?:[_-]|(?!\w))){2,24}(?![\w+/-])/y;

/** A placeholder says "token" or "key", which must not make a secret of what stands beside it. No offset moves. */
const withoutKindNames = (text: string): string =>
  text.includes('REDACTED-') ? text.replace(/(?<=REDACTED-)[a-z\d-]{1,70}/g, (name) => '-'.repeat(name.length)) : text;

let last = { text: '', field: undefined as string | undefined, candidates: [] as Candidate[] };

/** The sure candidates of a text and its doubtful ones are asked for in turn, so the last text's are kept. */
function candidatesIn(text: string, field: string | undefined): Candidate[] {
  if (text.length < SHORTEST_SECRET) return [];
  if (last.text !== text || last.field !== field)
    last = { text, field, candidates: findCandidates(withoutKindNames(text), field, 0) };
  return last.candidates;
}

/** Finds the secrets in one string of a record. `field` is the JSON key it stood under. */
export const findSecrets = (text: string, field?: string): Detection[] =>
  sureOf(text, candidatesIn(text, field)).map(({ kind, start, end, pieces = [{ start, end }] }) => ({
    kind,
    start,
    end,
    parts: textsOf(text, pieces),
  }));

/** What the same rules found in a secret's place, but could not be sure of. */
export const findUnproved = (text: string, field?: string): Candidate[] =>
  candidatesIn(text, field).filter(({ rank }) => rank === Rank.doubt);

const rescanAt = (depth: number) => (decoded: string) => sureOf(decoded, findCandidates(decoded, undefined, depth + 1));

export const CONTEXT_RULES = [...URL_RULES, ...COMMAND_RULES, ...CODE_RULES, ...PROSE_RULES];

// One list for each depth of decoding. They share their keywords, and so one scanner.
const FINDERS = Array.from({ length: DEEPEST_ENCODING + 1 }, (_, depth): Finder[] => [
  ...tokenFinders,
  ...CONTEXT_RULES.map(contextFinder),
  privateKeyFinder,
  cookieFinder,
  kubernetesSecretFinder,
  assignmentFinder,
  insertFinder,
  sentenceFinder,
  otherScriptFinder,
  walletPhraseFinder,
  percentEncodingFinder(rescanAt(depth)),
]);
let scanner: KeywordScanner | undefined;

function findCandidates(source: string, field: string | undefined, depth: number): Candidate[] {
  if (depth > DEEPEST_ENCODING) return [];
  const { text, back } = withoutEscapes(source);
  const candidates: Candidate[] = [];
  const report: Report = (candidate) => candidates.push(moved(candidate, back));

  const runs = findAtKeywords(text, FINDERS[depth]!, report);
  if (runs.length > 0) findAtLongRuns(text, runs, field, depth, report);
  if (field !== undefined) {
    // The value of a field is already decoded, so a backslash in it is its own.
    findInField(source, field, (candidate) => candidates.push(candidate));
    if (/cookies?$/i.test(field)) findCookies(text, 0, report);
  }
  return candidates;
}

/** Returns where the long runs start that it passed on its way. */
function findAtKeywords(text: string, finders: Finder[], report: Report): number[] {
  scanner ??= new KeywordScanner(finders.map((finder) => finder.keywords));
  const runs: number[] = [];
  let readUpTo: Map<number, number> | undefined;
  function onKeyword(index: number, at: number): void {
    if (at < (readUpTo?.get(index) ?? 0)) return;
    const end = finders[index]!.find(text, at, report);
    if (end > at) (readUpTo ??= new Map()).set(index, end);
  }
  scanner.scan(text, onKeyword, (start) => runs.push(start));
  return runs;
}

function findAtLongRuns(text: string, runs: number[], field: string | undefined, depth: number, report: Report): void {
  let readUpTo = 0;
  let judgedUpTo = 0;
  for (const start of runs) {
    if (start < readUpTo || isAt(PLAIN_WORDS, text, start)) continue;
    const end = scanner!.runEnd(text, start);
    if (!hasNoise(text, start, end)) continue;
    if (start >= judgedUpTo) judgedUpTo = findNearCue(text, { start, end }, field, report);
    if (end - start < SHORTEST_ENCODED) continue;
    findBareValue(text, start, end, field, report);
    readUpTo = findInEncodedRun(text, start, end, rescanAt(depth), report);
    if (readUpTo <= start + 1) readUpTo = findUnfencedKey(text, start, end, report);
  }
}
