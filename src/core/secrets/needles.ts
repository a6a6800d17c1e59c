import type { Span } from '../bytes/json-spans';
import { kept } from '../common/collections';
import { capitalised } from '../text/words';
import { isCommonName, isEverydayWord, standsAsName, standsAsPassword } from './common-words';
import { decodeBase64Text, withoutPercentEncoding } from './detect/encodings';
import { findSecrets } from './detect/find-secrets';
import { IDENTITY_LABELS } from './detect/identity-rules';
import { WEAK_PASSWORD } from './detect/passwords';
import { isPlausible } from './detect/plausibility';
import { looksRandom } from './detect/randomness';
import { CopyFinder, type LooseNeedle, type Needle } from './match/copy-finder';
import { INVISIBLE, Letters, lettersOf } from './match/letters';
import type { Secret } from './match/secret';
import { base64Cores, hexOf, RESPELLINGS, spellingsOf } from './match/spellings';

const REPOSITORY = /[:/]([\w.-]+\/[\w.-]+?)(?:\.git)?$/;

/** The secrets inside a decoded value: all of it, the password of `user:password`, and what the rules find in it. */
function secretsInside(decoded: string): string[] {
  const word = decoded.trim();
  const candidates = [word, /^[^:\s]+:(\S+)$/.exec(word)?.[1] ?? ''];
  return [
    ...candidates.filter((text) => text.length >= 6 && isPlausible(text, 'password', true)),
    ...findSecrets(decoded)
      .filter(({ kind }) => kind !== WEAK_PASSWORD)
      .flatMap(({ parts }) => parts.filter(({ length }) => length >= 6)),
  ];
}

const isNamePart = (word: string): boolean => /^\p{L}+$/u.test(word) && !isEverydayWord(word);

/** The name that an account's name spells: `maria.silva` and `MariaSilva` are Maria Silva. */
function speltBy(account: string, isPerson: boolean): string[] {
  const pieces = account.split(/[._-]|(?<=\p{Ll})(?=\p{Lu})/u);
  const words = pieces.filter(Boolean).map(capitalised);
  if (words.length < 2 || !words.some(isNamePart)) return [];
  const areNames = isPerson && words.every((word) => word.length <= 3 || isNamePart(word));
  return [words.join(' '), ...(areNames ? words.filter(isNamePart) : [])];
}

function otherNames(kind: string, name: string): string[] {
  if (kind === IDENTITY_LABELS['git-remote']) return REPOSITORY.exec(name)?.slice(1) ?? [];
  if (kind === IDENTITY_LABELS['ip-address']) return name.includes('.') ? [name.replaceAll('.', '-')] : [];
  if (kind === IDENTITY_LABELS.handle) return speltBy(name, /^(?:\p{Lu}\p{Ll}+){3}$/u.test(name));
  if (kind === IDENTITY_LABELS['user-name']) return speltBy(name, true);
  if (kind === IDENTITY_LABELS.email) {
    const handle = /^\d+\+(.+)@users\.noreply\./.exec(name)?.[1];
    return handle ? [handle] : speltBy(name.split('@')[0]!, /^\p{L}+(?:\.\p{L}+)+@/u.test(name));
  }
  if (kind !== IDENTITY_LABELS['real-name']) return [];
  return name.split(/[ ,]+/).filter((word) => word !== name && /^\p{Lu}/u.test(word) && !isEverydayWord(word));
}

/** Whether a value names someone or somewhere, be it found or typed. */
const isName = ({ kind }: Secret): boolean => Object.values(IDENTITY_LABELS).includes(kind);

/** Other texts that give a value away: what it decodes to, a remote's owner and repository, or a person's surname. */
function aliasesOf(secret: Secret): string[] {
  const whole = secret.parts.join('');
  if (isName(secret)) return otherNames(secret.kind, whole);
  const decodings = [withoutPercentEncoding(whole).text, decodeBase64Text(whole)];
  return decodings.flatMap((decoded) => (decoded && decoded !== whole ? secretsInside(decoded) : []));
}

const DISTINCTIVE_PART = 8;
/** So many letters are the value whatever lies between them: fewer for a random one than for words. */
const UNMISTAKABLE = { random: 10, words: 24 };
const SHORTEST_LOOSE = { letters: 4, digits: 9 };
const LONGEST_BREAK = 12;
const NEARBY = 40;

/** Escapes such as `\n`, `%2F` and colour codes end in a letter or digit, and are still the edge of a word. */
const WORD_GOES_ON_BEFORE = /(?<!\\(?=[nrt])|%[\dA-F]|\[[\d;]*(?=m))[\p{L}\p{N}]$/u;
const startsWord = (text: string, at: number): boolean =>
  !WORD_GOES_ON_BEFORE.test(text.slice(Math.max(0, at - 16), at));
const isWholeWord = (text: string, { start, end }: Span): boolean =>
  startsWord(text, start) && !/^([\p{L}\p{N}]|\.\d)/u.test(text.slice(end, end + 2));

const isJoint = (text: string, at: number): boolean =>
  /^(?:\p{Ll}\p{Lu}|\p{Lu}\p{Lu}\p{Ll}|\p{L}\d|\d\p{L})/u.test(text.slice(Math.max(0, at - 1), at + 2));
/** Also a word within `acmeCorpClient`. */
const isWordOfName = (text: string, { start, end }: Span): boolean =>
  (startsWord(text, start) || isJoint(text, start)) && (!/[\p{L}\p{N}]/u.test(text[end] ?? '') || isJoint(text, end));

/** In `/home/ann/shop`, the repository or branch `ann/shop` is not meant, and the path must keep its steps. */
function isNameHere(text: string, span: Span): boolean {
  const isInHome = /\/(?:home|Users)\/$/.test(text.slice(Math.max(0, span.start - 7), span.start));
  return isWholeWord(text, span) && !(isInHome && text.slice(span.start, span.end).includes('/'));
}

export const isCommon = ({ origin, kind, value, isCommonWord }: Secret): boolean =>
  isCommonWord ?? (origin === 'identity' ? isCommonName(kind, value) : kind === WEAK_PASSWORD);

function acceptanceFor(secret: Secret, index: number): Needle['accepts'] {
  const { origin, parts, kind } = secret;
  const part = parts[index]!;
  if (kind === WEAK_PASSWORD) return standsAsPassword;
  if (isCommon(secret))
    return (text, span, setting) => isWholeWord(text, span) && standsAsName(kind, text, span, setting);
  if (origin === 'identity') return isNameHere;
  // A PIN, or a word of a few letters, is a piece of many longer ones.
  if (origin === 'scan' && parts.length === 1 && /^(?:\d{1,6}|\p{L}{1,5})$/u.test(part)) return isWholeWord;
  if (parts.length === 1 || part.length >= DISTINCTIVE_PART) return undefined;
  // The last few characters of a key say nothing away from the line before them.
  const neighbour = index > 0 ? parts[index - 1]!.slice(-DISTINCTIVE_PART) : parts[1]!.slice(0, DISTINCTIVE_PART);
  return (text, { start, end }) =>
    text.length <= part.length + 1 || text.slice(Math.max(0, start - NEARBY), end + NEARBY).includes(neighbour);
}

/** Words may be parted only where the value parts them. The branch `fix/login` is not the prose "fix login". */
function gapRuleFor(part: string, staysOneWord: boolean): LooseNeedle['allowsGap'] {
  let own: Letters | undefined;
  return (gap, index) => {
    const shown = gap && gap.replace(INVISIBLE, '');
    const ownGap = (own ??= new Letters(part)).gapBefore(index);
    if (ownGap === '') return shown === '';
    return staysOneWord ? /^\S+$/.test(shown) : shown.trim().length <= ownGap.length + LONGEST_BREAK;
  };
}

function looseNeedlesFor({ origin, kind }: Secret, needle: Needle): LooseNeedle[] {
  const { text: part, isRandom } = needle;
  const text = lettersOf(part);
  const isNumber = /^\d+$/.test(text);
  if (text.length < SHORTEST_LOOSE[isNumber ? 'digits' : 'letters'] || text.length < part.trim().length / 3) return [];
  const encoded =
    origin === 'identity' || part.length < DISTINCTIVE_PART
      ? []
      : [{ ...needle, text: hexOf(part), isRandom: false, isWholeOnly: true }];
  if (origin !== 'identity' && text.length >= UNMISTAKABLE[isRandom ? 'random' : 'words'])
    return [{ ...needle, text, isWholeOnly: !isRandom }, ...encoded];
  // A password that is one plain word is another word in another case.
  if (origin === 'scan' && /^\p{L}{1,11}$/u.test(part)) return encoded;
  const staysOneWord = origin === 'identity' && !part.includes(' ') && kind !== IDENTITY_LABELS['user-name'];
  const allowsGap = gapRuleFor(part, staysOneWord);
  return [{ ...needle, text, isWholeOnly: true, allowsGap, accepts: needle.accepts ?? isWordOfName }, ...encoded];
}

/**
 * Finds the copies of these values in any spelling, and `texts` just as they are.
 * A copy's `needle.owner` is an index into `secrets`, or -1 for one of the texts.
 */
export const finderFor = (secrets: readonly Secret[], texts: readonly string[] = []): CopyFinder =>
  texts.length > 0 ? newFinder(secrets, texts) : kept(finders, secrets, () => newFinder(secrets, []));

/** Many sessions are searched for one list of values, and building its finder for each would take quadratic time. */
const finders = new WeakMap<readonly Secret[], CopyFinder>();

function newFinder(secrets: readonly Secret[], texts: readonly string[]): CopyFinder {
  const exact = [...new Set(texts.flatMap((text) => RESPELLINGS.map((respell) => respell(text))))].map(
    (text): Needle => ({ text, owner: -1, isRandom: false, isWholeOnly: true }),
  );
  const loose: LooseNeedle[] = [];
  const parts = new Set(secrets.flatMap((secret) => secret.parts));
  secrets.forEach((secret, owner) => {
    const isIdentity = secret.origin === 'identity';
    function add(text: string, part: number, accepts: Needle['accepts'], isLoose: boolean): void {
      const isRandom = !isIdentity && !/\s/.test(text) && looksRandom(text);
      const needle = { text, owner, part, isRandom, isWholeOnly: accepts !== undefined, accepts };
      for (const spelling of spellingsOf(text)) exact.push({ ...needle, text: spelling });
      // Encoded, a name has no edges to judge it by.
      if (text.length >= DISTINCTIVE_PART && !isCommon(secret))
        for (const code of [...base64Cores(text), hexOf(text)])
          exact.push({ ...needle, text: code, accepts: undefined });
      if (isLoose) loose.push(...looseNeedlesFor(secret, needle));
    }
    secret.parts.forEach((part, index) => add(part, index, acceptanceFor(secret, index), !isCommon(secret)));
    for (const alias of aliasesOf(secret).filter((text) => !parts.has(text))) {
      if (isName(secret)) add(alias, 0, /^\p{L}{6,}$/u.test(alias) ? isWordOfName : isNameHere, alias.includes(' '));
      else add(alias, 0, undefined, true);
    }
  });
  return new CopyFinder(exact, loose);
}
