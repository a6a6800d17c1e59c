import { isAt, matchAt, Rank, spread, textsOf, type Finder, type Span } from './candidate';
import { isPlaceholder } from './plausibility';
import { looksLikeWords, looksRandom } from './randomness';
import { INFIX_FORMATS, TOKEN_FORMATS, type InfixFormat, type TokenFormat } from './token-formats';

// Patterns see only this much, so that no run is long enough to exhaust the regex engine's stack.
const LONGEST_TOKEN = 16_384;
const LONG_TOKEN = 100;
const WORD = /[\w.-]{0,4096}/y;
const REST_OF_WORD = /[A-Za-z]{0,8}(?:[,;()"']| [^\s│|\\])/y;
const FIRST_PIECE = /[\w.+/=-]{1,4096}/y;
const NEXT_PIECE =
  /([ \t│|\\]{0,80}\r?\n(?: {0,8}\d{1,7}(?:[→\t:]| [|│]))?[ \t│|>]{0,40})([\w.+/-]{0,4096}[\w+/-]={0,2})(?![\w=:(+/-])/y;

function prefixFinder([kind, prefixList, body, example]: TokenFormat): Finder {
  const prefixes = prefixList.split(' ');
  const pattern = new RegExp(`^(?:${body.source})[A-Za-z\\d]*`);
  const usualLength = example.replace(/\{\w(\d+)\}/g, (_, length: string) => '.'.repeat(Number(length))).length;
  return {
    keywords: prefixes,
    find(text, at, report) {
      const prefix = prefixes.find((candidate) => text.startsWith(candidate, at));
      if (prefix === undefined || !startsWord(text, at, prefix)) return at;
      // Of two formats that fit, the one with the longer prefix says more.
      const rank = Rank.format + prefix.length / 100;
      const start = at + prefix.length;
      // Most short prefixes start an ordinary word, such as "path".
      if (isAt(REST_OF_WORD, text, start)) return at;
      const onOneLine = pattern.exec(text.slice(start, start + LONGEST_TOKEN))?.[0] ?? '';

      const pieces = wrappedPieces(text, at, prefix.length + usualLength, onOneLine !== '');
      if (pieces.length > 1) {
        const joined = textsOf(text, pieces).join('').slice(prefix.length);
        if (pattern.exec(joined)?.[0] === joined && isGenerated(joined)) {
          report(spread(kind, rank, pieces));
          return pieces.at(-1)!.end;
        }
      }
      if (onOneLine === '') return skipHugeWord(text, at);
      const isExact = onOneLine.length === usualLength;
      if (isGenerated(onOneLine, isExact)) report({ kind, rank, start: at, end: start + onOneLine.length });
      return start + onOneLine.length;
    },
  };
}

function infixFinder([kind, marker, head, tail]: InfixFormat): Finder {
  const before = new RegExp(`(?<=(${head.source}))`, 'y');
  const after = new RegExp(`^(?:${tail.source})`);
  return {
    keywords: [marker],
    find(text, at, report) {
      const opening = text.startsWith(marker, at) ? matchAt(before, text, at)?.[1] : undefined;
      if (opening === undefined) return at;
      const rest = at + marker.length;
      const closing = after.exec(text.slice(rest, rest + LONGEST_TOKEN))?.[0];
      if (closing === undefined) return at;
      const end = rest + closing.length;
      if (isGenerated(opening + closing)) report({ kind, rank: Rank.format, start: at - opening.length, end });
      return end;
    },
  };
}

export const tokenFinders: Finder[] = [...TOKEN_FORMATS.map(prefixFinder), ...INFIX_FORMATS.map(infixFinder)];

/** A body of a format's exact length is taken though it spells a word, unless it is blanked out. */
function isGenerated(body: string, isExact = false): boolean {
  if (isExact && /^[A-Z\d]+$/.test(body) && !/X{5}|0{8}|YOUR|REDACTED/.test(body)) return true;
  return !isPlaceholder(body) && (!looksLikeWords(body) || /^[\d-]+$/.test(body));
}

/** Prefixes of letters alone turn up by chance inside base64, so they need a clearer edge. */
function startsWord(text: string, at: number, prefix: string): boolean {
  if (/[A-Za-z\d]/.test(text.charAt(at - 1)))
    return prefix.length >= 6 && /[_-]$/.test(prefix) && !/^[a-z]+.$/.test(prefix);
  return (
    !/[+/_-]/.test(text.charAt(at - 1)) ||
    !/[A-Z][\w+/-]{0,7}$/.test(text.slice(Math.max(0, at - 8), at)) ||
    !looksRandom(text.slice(Math.max(0, at - 16), at))
  );
}

function skipHugeWord(text: string, at: number): number {
  const { length } = matchAt(WORD, text, at)![0];
  return length > 256 ? at + length : at;
}

/** The token's start and the following lines that continue it, as when a terminal wrapped it. */
function wrappedPieces(text: string, at: number, usualLength: number, isValidAlone: boolean): Span[] {
  const first = matchAt(FIRST_PIECE, text, at)?.[0] ?? '';
  const pieces = [{ start: at, end: at + first.length }];
  let length = first.length;
  while (pieces.length < 64 && length < LONGEST_TOKEN) {
    const last = pieces.at(-1)!;
    const [, gap, piece] = matchAt(NEXT_PIECE, text, last.end) ?? [];
    if (gap === undefined || piece === undefined || piece.startsWith(first.slice(0, 3))) break;
    const isShort = length < usualLength || (!isValidAlone && pieces.length === 1);
    // Long tokens vary in length, so a full line of one may go on even when it is long enough.
    const mayGoOn =
      usualLength >= LONG_TOKEN && length !== usualLength && fillsLine(pieces) && !/^[a-z]{2,8}[_-]/.test(piece);
    const completes = length + piece.length === usualLength && !/^[A-Z]?[a-z]{3,}$/.test(piece);
    if (!completes && !((isShort || mayGoOn) && piece.length >= 6 && looksRandom(piece))) break;
    const start = last.end + gap.length;
    pieces.push({ start, end: start + piece.length });
    length += piece.length;
  }
  return pieces;
}

function fillsLine(pieces: Span[]): boolean {
  const widths = pieces.slice(-2).map(({ start, end }) => end - start);
  return widths.at(-1)! >= Math.max(60, widths[0]!);
}
