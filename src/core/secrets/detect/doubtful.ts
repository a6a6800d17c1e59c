// What may be a secret, though nothing proves it. A shared copy loses these values too.
import { matchAt, matchesIn, type Span } from './candidate';
import { cueIn } from './cues';
import { withoutEscapes } from './encodings';
import { findSecrets, findUnproved, type Detection } from './find-secrets';
import { PASSWORD_WORD } from './languages';
import { ID_PREFIX, isAlphabet } from './nearby';
import { couldBePassword, looksLikePassword, saysSomethingElse } from './passwords';
import { couldBePhrase, isPhrase, mayBeChosen, walletPhrasesIn } from './phrases';
import { isLiteralText, isPlaceholder, isPlainPassword } from './plausibility';
import { isClearlyRandom, isHex, oddness, UUID } from './randomness';

type Doubt = (kind: string, span: Span) => void;

const PASSWORD = 'Possible password';
const RANDOM = 'Random string';

const IN_WORD = /[^\s"'`\u0080-\u00bf\u0250-\uffff]/.source;
/** A long word, but not the plain ones of a sentence, which are most. */
const WORD = new RegExp(`(?<!${IN_WORD})(?![A-Za-z][a-z]{0,14}[.,:;]?(?!${IN_WORD}))${IN_WORD}{8,2048}`, 'g');
const PIECE = /[\p{L}\d!@#$%^&*_+?.~-]{8,64}/gu;
const RUN = /[\w+/-]{16,}={0,2}/g;
/** Content addresses, public keys and the ids of services that many projects use. */
const KNOWN_ID =
  /^(?:Qm\w{44}|ba[fg][a-z2-7]{50,}|k51\w{50,}|12D3Koo\w+|AAAA[BCE][\w+/=]+|(?:[A-Z]{1,5}_k|MD[\w])\w+=*|[0-7][\dA-HJKMNP-TV-Z]{25}|c[a-z\d]{24}|(?:i|ami|vol|sg|subnet|vpc|snap|eni)-[\da-f]+)$/;
const BEFORE_ID = /(?:sha\d{1,3}[-:=]|h1:|base64,|[@#]|\w\.|\\)$/i;
const AFTER_ID = /\.[a-z][a-z\d]{0,4}(?![\w-])|\(| [ *][\w./-]|\/\w/y;

function isUnknownRandom(text: string, { start, end }: Span, field: string): boolean {
  const value = text.slice(start, end);
  if (!isClearlyRandom(value) || UUID.test(value) || isPlaceholder(value) || isAlphabet(value)) return false;
  if (ID_PREFIX.test(value) || KNOWN_ID.test(value)) return false;
  // Commits, and the ids of objects and agents.
  if (/(?:^|[_-])(?:[\da-f]{40}|[\da-f]{16,24})$/.test(value)) return false;
  const before = start === 0 ? `${field} ` : text.slice(Math.max(0, start - 80), start);
  if (BEFORE_ID.test(before) || matchAt(AFTER_ID, text, end)) return false;
  const cue = cueIn(before.slice(before.trimEnd().lastIndexOf('\n') + 1));
  return cue?.says !== 'id' || !cue.isAttached;
}

/** A generated password holds brackets and commas by chance, so it is judged before it is cut at them. */
function isNoise(word: string): boolean {
  if (!/^(?=.*[a-z])(?=.*[A-Z])(?=.*[^\w/+.:,()[\]{}<>;=-])[!-~]{12,64}$/.test(word)) return false;
  const changes = word.match(/\d(?=[A-Za-z])|[A-Za-z](?=\d)|[a-z](?=[A-Z])/g)?.length ?? 0;
  return (
    changes >= 3 &&
    oddness(word) >= 0.5 &&
    !/\\|[a-z]{5}|[A-Z_]{6}|a-z|A-Z|0-9|%[\dA-F]{2}|%[a-zA-Z].?%|\^\[|GHSA-|\$\{|:\/\//.test(word)
  );
}

/** A word with no symbol can be a step of a path, a function or an id. With `#` it can be an issue of a repository. */
function isNameOfThing(text: string, { start, end }: Span, field: string): boolean {
  const before = start === 0 ? `${field} ` : text.slice(Math.max(0, start - 32), start);
  const word = text.slice(start, end);
  if (/[!@#$%^&*]/.test(word)) return before.endsWith('/') && /^[\w-]+#\d+$/.test(word);
  if (/[\s'"]s\/(?:[^/\s]*\/)?$/.test(before)) return false;
  const cue = cueIn(before);
  return /[\w/\\]$/.test(before) || /[(/\w]/.test(text.charAt(end)) || (cue?.says === 'id' && cue.distance === 0);
}

function findByLooks(text: string, field: string, doubt: Doubt): void {
  const isPublic = /BEGIN (?:CERTIFICATE|[A-Z ]*PUBLIC KEY|PGP SIGNATURE)/.test(text);
  for (const { 0: word, index } of matchesIn(WORD, text)) {
    if (word.length === 2048 || (!/[\d!@#$%^&*]/.test(word) && oddness(word) < 0.4)) continue;
    const name = /^[A-Za-z_-]{3,}\d?[=:]/.exec(word)?.[0].length ?? 0;
    if (isNoise(word.slice(name))) {
      doubt(PASSWORD, { start: index + name, end: index + word.replace(/[.,;]$/, '').length });
      continue;
    }
    for (const { 0: run, index: at } of isPublic && word.length >= 40 ? [] : matchesIn(RUN, word)) {
      const isPath = /^\/|\/[a-z_-]{3,}(?:\/|$)|^[a-z_-]{3,}\//.test(run) && !/^[\w+/]{40,}=$/.test(run);
      const sign = /^[+-]+/.exec(run)?.[0].length ?? 0;
      // In a path or a URL, only a long step in both cases can be a key to something.
      const steps = isPath
        ? [...run.matchAll(/[\w-]{20,}/g)].filter(([step]) => !isHex(step))
        : [{ 0: run.slice(sign), index: sign }];
      for (const step of steps) {
        const start = index + at + step.index;
        const span = { start, end: start + step[0].length };
        if (isUnknownRandom(text, span, field)) doubt(RANDOM, span);
      }
    }
    for (const { 0: piece, index: at } of matchesIn(PIECE, word)) {
      // Diffs, Markdown and sentences put marks around a word.
      const [, marks = '', value = ''] = /^([-+*_~]*)(.*?)(?:[-+_.?~]|\*\*)*$/.exec(piece)!;
      const start = index + at + marks.length;
      const end = start + value.length;
      if (looksLikePassword(value) && !isNameOfThing(text, { start, end }, field)) doubt(PASSWORD, { start, end });
    }
  }
}

const LABEL = new RegExp(
  String.raw`(?:${PASSWORD_WORD}|(?<![a-z])(?:(?:require)?pass|phrase|pwd?|psk|creds|credentials|log ?in|sign ?in|secret|wi-?fi|generated(?=:)))[a-z]{0,2}(?![a-z])`,
  'gi',
);
const NEXT_WORDS = /[^\n]{0,80}(?:(?<=:)\s{1,8}[^\n]{0,80})?/y;
const IS = String.raw`(?:is|was|to|ist|lautet|es|est|é|è|är|er|je|jest|là|adalah|—|это)`;
const GIVEN = new RegExp(
  String.raw`^(?:(?: [\p{L}\d'’.@-]{1,24}){0,4}? ${IS}(?: now| still| just)?:? |["'*]{0,2} ?[:=：] ?\*{0,2} ?| (?=["'“]))(?:["'\x60“«„]([^\n"\x60“”»]{3,120}?)["'\x60”“»]|([^\n"'\x60,;(]{3,120}?)(?=[,;]| [(#]|\.?\s*$|\. | and | but | if ))`,
  'du',
);
const SAYS_PASSWORD = new RegExp(`^(?:${PASSWORD_WORD}|pw$|phrase$)`, 'i');

/** Plain words are taken only where the label gives them outright, as in "the password is marzipan". */
function isGivenOutright(value: string, isQuoted: boolean, isSentence: boolean, endsLine: boolean): boolean {
  if (saysSomethingElse(value) || !isLiteralText(value)) return false;
  if (!value.includes(' '))
    return (isQuoted || isSentence || endsLine) && isPlainPassword(value.toLowerCase().replace(/!$/, ''), 6);
  const words = value.split(' ');
  if (isPhrase(value))
    return words.length >= 3 || isQuoted || (endsLine && value === value.toLowerCase()) || words.some(couldBePassword);
  return isQuoted && isSentence && couldBePhrase(value) && !new RegExp(PASSWORD_WORD, 'i').test(value);
}

/** From a label to the word after it: "password ", "the secret is ", "log in with admin:". */
const LEADS_TO_PASSWORD = new RegExp(
  String.raw`^(?:(?:${PASSWORD_WORD}|requirepass)[ :=]|\w+ is |(?:cred|log|sign)[\w ]{0,12}:? [\w.@-]+(?: / |:))$`,
  'i',
);

/** Long, and with none of the endings that long English words have: `marzipanfox`, but not `requirements`. */
const isMadeUpWord = (word: string): boolean =>
  isPlainPassword(word, 10) &&
  !/(?:s|[^aeo]y|er|[ts]or|ate|i[sz]e|[ae]nce|[ae]nt|ure|ful|ic|ism|ist|ship|ish|age)$|_/.test(word);

function findAfterLabels(text: string, doubt: Doubt): void {
  let readUpTo = 0;
  for (const { 0: label, index } of matchesIn(LABEL, text)) {
    const from = index + label.length;
    if (from < readUpTo || label === 'PASS') continue;
    readUpTo = from + 8;
    const rest = matchAt(NEXT_WORDS, text, from)![0];
    for (const { 0: word, index: at } of rest.matchAll(/(?<=[\s:=/"'`(*])[^\s"'`,;:=/()*]{6,}(?=[\s"'`,;)*]|$)/g)) {
      const value = word.replace(/[.?]$/, '');
      const isCut =
        from + at + word.length < text.length &&
        at + word.length === rest.length &&
        /\S/.test(text[from + rest.length]!);
      if (
        !isCut &&
        (couldBePassword(value) || (isMadeUpWord(value) && LEADS_TO_PASSWORD.test(label + rest.slice(0, at)))) &&
        !/^[\da-f]{7,40}$|[a-z][A-Z].*\d\p{L}|^[A-Z\d_-]+$|_.*_|^\d+-|-\d-/u.test(value)
      )
        doubt(PASSWORD, { start: from + at, end: from + at + value.length });
    }
    const given = SAYS_PASSWORD.test(label) && GIVEN.exec(rest);
    if (!given) continue;
    const [start, end] = given.indices![1] ?? given.indices![2]!;
    const isSentence = rest.startsWith(' ') && !/^ [:=]/.test(rest);
    if (isGivenOutright(rest.slice(start, end), given[1] !== undefined, isSentence, end === rest.trimEnd().length))
      doubt(PASSWORD, { start: from + start, end: from + end });
  }
}

/** Shapes that need no label. The first group is the value. A pattern that begins with a rare character is far quicker. */
const SHAPES: [kind: string, pattern: RegExp, accepts?: (value: string) => boolean][] = [
  // A login as a pair: an address or a usual account, then one word.
  [
    PASSWORD,
    /(?:@[a-z\d-]{1,63}\.[a-z.]{2,24}|\b(?:admin|administrator|root|demo|guest)\b)[`"'*]{0,2}(?: ?[/:|,] ?| and | - |[ \t]*\r?\n|\t)[`"'*]{0,2}([^\s"'`*,;|)]{6,64}?)(?=\.?(?:[\s"'`*,;|)]|$))/dg,
    couldBePassword,
  ],
  [
    'Possible PIN',
    /\b(?:PIN|[Pp]in (?:code|number|for)|[Pp]asscode|(?:door|unlock|access|security) code|CVV|CVC|OTP|2FA code)\b[^\n\d=_]{0,24}?(?:is|ist|es|est|:) ["'`]?((?!19|20)\d{4}|\d{5,8})\b/dg,
  ],
  ['Possible private key', /(\[ ?(?:\d{1,3}, ?){63}\d{1,3} ?\])/dg, (value) => new Set(value.match(/\d+/g)).size > 40],
  [
    'Possible recovery code',
    /-[a-z\d]{5}(?!\S)(?<=(?<![^\s→])([a-z\d]{5}-.{5}))/dg,
    (value) => oddness(value) >= 0.4 && /[a-z]/.test(value) && !/[a-z]{5}/.test(value),
  ],
  ['Possible recovery code', /(?<![\d-])((?:\d{6}-){7}\d{6})(?![\d-])/dg],
  [
    PASSWORD,
    /["“`]([^"“”`\n]{6,80})["”`],? (?:that )?(?:is|as|was) (?:the|my|our) (?:\w{1,12} )?pass(?:word|phrase)/dg,
    couldBePhrase,
  ],
  [PASSWORD, /password from ["'`]?([^\s"'`]{6,64})["'`]? to /dg, mayBeChosen],
  [PASSWORD, /password from \S{3,64} to ["'`]?([^\s"'`]{6,64}?)(?=[.,]?(?:[\s"'`]|$))/dg, mayBeChosen],
  [
    PASSWORD,
    / is (?:the|my|our) (?:\w{2,12} )?password(?<=(?:^|[\n.,] ?)([a-z]{7,64}) is [\w ]{11,25})/dg,
    mayBeChosen,
  ],
  // The key of an authenticator app, as sites show it.
  [
    'Possible secret',
    /([A-Z2-7][A-Z2-7]{3} (?:[A-Z2-7]{4} ){2,11}[A-Z2-7]{4})(?!\w)/dg,
    (value) => /[G-Z]\d|\d[G-Z]/.test(value) && oddness(value) >= 0.4,
  ],
  // An app password, as Google shows it.
  [
    PASSWORD,
    / [a-z]{2}[a-z]{2} [a-z]{4} [a-z]{4}(?<=([a-z]{4}.{15}))(?<!(?:[a-z](?<!password) |[a-z]).{19})(?! ?[a-z])/dg,
    (value) => oddness(value) >= 0.25,
  ],
];

/** The doubtful values in one string of a record. Those that `findSecrets` finds whole are left out. */
export function findDoubtful(source: string, field?: string): Detection[] {
  if (source.length < 8) return [];
  const { text, back } = withoutEscapes(source);
  const doubts: (Span & { kind: string })[] = findUnproved(source, field);
  const doubt: Doubt = (kind, span) => doubts.push({ kind, ...back(span) });
  for (const span of walletPhrasesIn(text)) doubt('Possible recovery phrase', span);
  for (const [kind, pattern, accepts] of SHAPES)
    for (const { 1: value, indices } of matchesIn(pattern, text))
      if (accepts?.(value!) !== false) doubt(kind, { start: indices![1]![0], end: indices![1]![1] });
  findAfterLabels(text, doubt);
  findByLooks(text, field ?? '', doubt);
  if (doubts.length === 0) return [];

  const isTaken = new Uint8Array(source.length);
  for (const { start, end } of findSecrets(source, field)) isTaken.fill(1, start, end);
  return doubts
    .sort((a, b) => b.end - b.start - (a.end - a.start))
    .flatMap(({ kind, start, end }) => {
      const value = source.slice(start, end);
      // What a sure rule left of a word is its name or its punctuation. What it left of a phrase is more of the phrase.
      const marks = isTaken.subarray(start, end);
      if (value.includes('REDACTED') || (/\s/.test(value) ? !marks.includes(0) : marks.includes(1))) return [];
      marks.fill(1);
      return [{ kind, start, end, parts: [value] }];
    })
    .sort((a, b) => a.start - b.start);
}
