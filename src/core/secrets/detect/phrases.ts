// Secrets that are made of several words: passphrases and the recovery phrases of wallets.
import { matchAt, Rank, type Finder, type Span } from './candidate';
import { PASSWORD_WORD } from './languages';
import { couldBePassword, saysSomethingElse } from './passwords';
import { isPlaceholder, isPlainPassword } from './plausibility';

/** Words that make a sentence or a label of some words. */
const GRAMMAR = new RegExp(
  String.raw`\b(?:the|an?|is|are|was|be|been|must|not|no|to|of|for|or|and|if|in|on|at|as|by|it|with|from|has|have|does|do|can|cannot|will|should|too|this|that|you|your|please|enter|required|optional|invalid|missing|failed|error|expired|string|str|none|null|true|false|new|await|see|same|pass|secrets?|tokens?|keys?|characters|votre|vous|de|du|la|le|el|su|tu|sua|seu|ihre?|deine?|der|die|das|bitte)\b|${PASSWORD_WORD}`,
  'i',
);
/** What follows a variable that is set for one command. */
const COMMAND =
  /^\S+ +(?:sudo|env|exec|npm|npx|pnpm|yarn|bun|node|deno|python\d?|pip|uv|poetry|pytest|go|cargo|make|docker|kubectl|helm|psql|pg_\w+|mysql\w*|mongo\w*|redis-cli|borg|restic|gpg|ssh\w*|curl|git|gh|aws|terraform|ansible\S*|bundle|rails|rake|php|java|mvn|gradle|dotnet|bash|sh|echo|export)\b/;

/** Whether some words could be a passphrase, and are no sentence, label or command. */
export const couldBePhrase = (value: string): boolean =>
  /^[\p{L}\d][\p{L}\d!@#$%^&*'.-]*(?:,?(?: [&+-])? [\p{L}\d#][\p{L}\d!@#$%^&*?'.-]*){1,23}$/u.test(value) &&
  !COMMAND.test(value) &&
  !isPlaceholder(value);

export const isPhrase = (value: string): boolean => couldBePhrase(value) && !GRAMMAR.test(value);

/** A word or a few that someone could have chosen as a password, though nothing in their looks says so. */
export const mayBeChosen = (value: string): boolean =>
  !saysSomethingElse(value) &&
  (isPlainPassword(value, 7) || couldBePassword(value) || (isPhrase(value) && value === value.toLowerCase()));

// The word list of BIP 39 has words of three to eight letters, and none of these.
const WORD = String.raw`(?!(?:the|and|for|are|was|not|with|your|from|has|but|its|were|been|which|would|should|could|these|those|their|than|does)\b)[a-z]{3,8}\b`;
const NUMBER = String.raw`\d{1,2}[.):]? {0,2}`;
const GAP = String.raw`(?:,? {1,8}|\t|\r?\n(?: {0,8}\d{1,7}[→\t])? {0,8})`;
const WALLET_PHRASE = new RegExp(
  String.raw`(?<![\w-])(?:${WORD}(?: ${WORD}){11,23}(?! ${WORD})|(?<=\b1[.):]? {0,2})${WORD}(?:${GAP}${NUMBER}${WORD}){11,23})`,
  'g',
);
const MAY_HOLD_ONE = / [a-z]{3,8}(?: [a-z]{3,8}){10}|\d[.):]? {0,2}[a-z]{3,8}[\s,][\s\d→]*\d[.):]? {0,2}[a-z]{3}/;

/** Runs of 12, 15, 18, 21 or 24 words that could all be on a wallet's list. A few more can be the words that lead up to one. */
export function walletPhrasesIn(text: string): Span[] {
  if (!MAY_HOLD_ONE.test(text)) return [];
  return [...text.matchAll(WALLET_PHRASE)].flatMap(({ 0: phrase, index }) => {
    const words = phrase.match(/[a-z]+/g)!;
    const isInflected = words.filter((word) => /(?:[^s]s|[^e]ed|...ing)$/.test(word)).length > words.length / 5;
    return isInflected || new Set(words).size < words.length - 2 ? [] : [{ start: index, end: index + phrase.length }];
  });
}

const REACH = 600;

export const walletPhraseFinder: Finder = {
  keywords: ['wallet', 'seed', 'mnemonic', 'recovery', 'metamask'],
  find(text, at, report) {
    const from = at + matchAt(/\w{0,32}(?: phrase| words)?/iy, text, at)![0].length;
    for (const { start, end } of walletPhrasesIn(text.slice(from, from + REACH))) {
      const isWhole = text.slice(from + start, from + end).match(/[a-z]+/g)!.length % 3 === 0;
      if (start < 120 && isWhole)
        report({ kind: 'Recovery phrase', rank: Rank.context, start: from + start, end: from + end });
    }
    return from + 120;
  },
};
