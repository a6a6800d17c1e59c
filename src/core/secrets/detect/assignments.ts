import { ASSIGNMENT_FORMS, END_OF_LINE, type AssignmentForm } from './assignment-forms';
import {
  doubtAt,
  isAt,
  lineStart,
  matchAt,
  Rank,
  readValue,
  valueAt,
  type Finder,
  type Report,
  type Value,
} from './candidate';
import { weakPassword } from './passwords';
import { isPhrase, mayBeChosen } from './phrases';
import { isCompoundPassword, isPlainPassword, isPlausible } from './plausibility';
import { isMadeOfWords, isUuid, oddness } from './randomness';
import { classifyName, NAME_KEYWORDS, type SecretName } from './secret-names';
import { findInColumn } from './tables';

const LONGEST_NAME = 64;
const IN_NAME = Array.from({ length: 128 }, (_, code) => /[\w.-]/.test(String.fromCharCode(code)));
const NAME_TAIL = /\w{0,64}(?:[.-]\w{1,32}){0,4}/y;
const REST_OF_LINE = /[^\s"'`#;](?:[^\n\r"'`;]{0,200}?)(?= #|<\/| *(?:\r?\n|$))/y;
const AUTH_SCHEME = /^(?:Bearer|Basic|Token|Bot|ApiKey|Key) +/i;
const SURELY_A_PASSWORD = /(?:passw(?:or)?d|_pass|[_.-]pwd)$/i;

const HOLDS_CHOSEN_WORD =
  /^(?!(?:forgot|reset|change|show|hide|enter|confirm|label|error|invalid|wrong|use|has|is|no|require)[_.-]?(?:pass|pwd)).*(?:passw(?:or)?d|passphrase|[a-z]_pass|[a-z]_pwd|(?:jwt|client|app|api|session|auth|webhook|shared)[_.-]?secret|secret[_.-]?key)$/i;
const USER_ABOVE =
  /(?:user(?:_?name)?|login) ?[:=] ?["']?(?!user|self|str)[\w.@-]{2,64}["']?(?:,? |[ \t]*\r?\n[\s\d→+-]*)$/i;

export const assignmentFinder: Finder = {
  keywords: NAME_KEYWORDS,
  find(text, at, report) {
    isAt(NAME_TAIL, text, at);
    const end = NAME_TAIL.lastIndex;
    const start = nameStart(text, at);
    const name = text.slice(start, end);
    const secretName = classifyName(name);
    // Test runners print "PASS: name".
    if (!secretName || (name === 'PASS' && text[end] !== '=')) return end;

    let readUpTo = end;
    for (const form of ASSIGNMENT_FORMS) {
      const link = matchAt(form.link, text, end)?.[0];
      if (link === undefined) continue;
      if (form.before && !form.before.test(text.slice(lineStart(text, start, 40), start))) continue;
      const value = readValue(text, end + link.length, stopAfter(text[start - 1]));
      if (!value) continue;
      const runsOn = !value.isQuoted && (link === '>' ? text[start - 1] === '<' : standsAlone(text, start, link));
      const rest = runsOn ? valueAt(REST_OF_LINE, text, value.start) : undefined;
      const phrase = rest?.text.includes(' ') ? rest : undefined;
      if (!fits(form, text, phrase ?? value) && !fits(form, text, value)) continue;
      const isEnvironment = link === '=' && name === name.toUpperCase();
      const isSetting = link === '=' && (start === 0 || text[start - 1] === '\n') && isAt(END_OF_LINE, text, value.end);
      const isLiteral = value.isQuoted || form.value === 'literal' || isEnvironment || isSetting;
      const isChosen = isEnvironment && secretName.mayBeChosen;
      const expected: SecretName = isChosen ? { ...secretName, expectation: 'password' } : secretName;
      if (phrase && reportNamedValue(name, expected, phrase, true, report)) return phrase.end;
      if (reportNamedValue(name, expected, value, isLiteral, report))
        return reportChange(text, value, expected, report);
      const isGiven = isLiteral || followsUser(text, start, link, value);
      if (isGiven) reportWeakValue(name, value, report);
      const isPlace = isEnvironment || (secretName.expectation === 'password' && (isGiven || /[|│]/.test(link)));
      if (isPlace && mayBeChosen((phrase ?? value).text)) report(doubtAt(phrase ?? value));
      // Reading a huge word again from every keyword in it would be slow.
      if (!value.isQuoted && value.text.length > 512) readUpTo = value.end;
    }
    findInColumn(text, { start, end }, secretName, report);
    if (secretName.expectation !== 'random') findShortValue(text, end, secretName, report);
    return readUpTo;
  },
};

/** A whole JSON string that stood under a secret-named key. */
export function findInField(text: string, field: string, report: Report): void {
  const secretName = classifyName(field);
  if (!secretName || text.length > 8192) return;
  const trimmed = text.trim();
  const start = text.indexOf(trimmed);
  const value = { start, end: start + trimmed.length, text: trimmed, isQuoted: true };
  reportNamedValue(field, secretName, value, true, report);
  if (secretName.expectation === 'password' && mayBeChosen(trimmed)) report(doubtAt(value));
}

function reportNamedValue(
  name: string,
  { kind, expectation }: SecretName,
  value: Value,
  isLiteral: boolean,
  report: Report,
): boolean {
  const scheme = AUTH_SCHEME.exec(value.text)?.[0].length ?? 0;
  const secret = value.text.slice(scheme);
  // A plain `key` is most often a map's or a list's, and those are ids.
  if (/^keys?$/i.test(name) && (isUuid(secret) || secret.length < 20 || /^\d+$/.test(secret) || secret.includes(':')))
    return false;
  if (/session$/i.test(name) && isUuid(secret)) return false;
  if (!isLiteral && isVariable(secret)) return false;
  const isSecret =
    isPlausible(secret, expectation, isLiteral) ||
    isPassphrase(name, secret, expectation) ||
    (isLiteral && SURELY_A_PASSWORD.test(name) && (isPlainPassword(secret) || isCompoundPassword(secret)));
  if (isSecret) report({ kind, rank: Rank.name, start: value.start + scheme, end: value.end });
  return isSecret;
}

/** Under a plain "password", two words are too often a label in some language. */
function isPassphrase(name: string, value: string, expectation: SecretName['expectation']): boolean {
  const isSetting = /phrase|mnemonic|psk/i.test(name) || /^[A-Z\d_]{5,}$/.test(name);
  if (expectation === 'random' || (expectation === 'token' && !/secret/i.test(name)) || !isPhrase(value)) return false;
  return isSetting || /\d/.test(value) || (value.split(' ').length >= 3 && value === value.toLowerCase());
}

/** The name starts its line, as in a file of settings, where a value runs to the line's end. */
const standsAlone = (text: string, start: number, link: string): boolean =>
  /^ ?[:=] *$/.test(link) &&
  /^(?:[\w./-]+:(?:\d+:)?)?[\s\d→+#-]*(?:export |ENV )?$/.test(text.slice(lineStart(text, start, 80), start));

/** A variable such as `shopJwt`. */
const isVariable = (value: string): boolean =>
  /^[a-z]{2,}(?:[A-Z][a-z]+|[A-Z]{2,4}$|_[a-z]+){1,5}$/.test(value) && isMadeOfWords(value);

const CHANGED_TO = /["']? (?:->|=>|→) /y;

/** A plan or a log shows the new value after the old one. Gives how far it read. */
function reportChange(text: string, old: Value, { kind, expectation }: SecretName, report: Report): number {
  const arrow = matchAt(CHANGED_TO, text, old.end)?.[0];
  const value = arrow === undefined ? undefined : readValue(text, old.end + arrow.length);
  if (!value) return old.end;
  const isSure = isPlausible(value.text, expectation, value.isQuoted);
  if (isSure) report({ kind, rank: Rank.name, start: value.start, end: value.end });
  else if (mayBeChosen(value.text)) report(doubtAt(value));
  return isSure ? value.end : old.end;
}

/** In a file of settings a bare word is no variable, and such a file names the user just before. */
function followsUser(text: string, start: number, link: string, value: Value): boolean {
  if (!/^ ?[:=] ?$/.test(link) || !/^[\w!@#$-]+$/.test(value.text) || /^pass(?:word|wd)?$/i.test(value.text))
    return false;
  return isAt(END_OF_LINE, text, value.end) && USER_ABOVE.test(text.slice(Math.max(0, start - 120), start));
}

function reportWeakValue(name: string, value: Value, report: Report): void {
  // `PASSWORD = "password"` in code names a field.
  const namesItself = value.isQuoted && name !== value.text && name.toLowerCase() === value.text;
  const weak = HOLDS_CHOSEN_WORD.test(name) && !namesItself && weakPassword(value.text, value);
  if (weak) report(weak);
}

function nameStart(text: string, at: number): number {
  let start = at;
  while (start > 0 && at - start < LONGEST_NAME && IN_NAME[text.charCodeAt(start - 1)]) start--;
  while (text[start] === '-' || text[start] === '.') start++;
  return start;
}

/** In a query string or a connection string, the separator before the name also ends the value. */
function stopAfter(separator: string | undefined): RegExp | undefined {
  if (separator === '?' || separator === '&') return /[&#)<>]/;
  return separator === ';' ? /;/ : undefined;
}

function fits(form: AssignmentForm, text: string, value: Value): boolean {
  if (value.isQuoted) return true;
  return form.value !== 'quoted' && (!form.after || matchAt(form.after, text, value.end) !== null);
}

/** The next word on the line that has a digit between letters, and is no part of a path, a call or a longer name. */
const MIXED_WORD =
  /[^\n]{0,48}?(?<=[\s:=,/>()"'`])(?=[A-Za-z!@#$%^&*]{0,14}\d{1,4}[A-Za-z])([A-Za-z\d!@#$%^&*]{8,15})(?=[\s,;)<"'`]|\.?$|\.\s)/dy;
const NAMES_AN_ID = /\b(?:id|commit|sha|hash|ref|version)\b[^a-z]*$/i;

/** A value too short to stand out by itself, a few words after a secret's name, in any syntax. */
function findShortValue(text: string, nameEnd: number, { expectation }: SecretName, report: Report): void {
  const word = valueAt(MIXED_WORD, text, nameEnd);
  if (!word) return;
  const { start, end, text: value } = word;
  const isInBothCases = /[a-z]/.test(value) && /[A-Z]/.test(value);
  if (!(isInBothCases && expectation === 'password') && value.length < 12) return;
  if (oddness(value) < 0.45 || !/[g-z]/i.test(value) || NAMES_AN_ID.test(text.slice(nameEnd, start))) return;
  if (isPlausible(value, expectation, true)) report({ kind: 'Possible secret', rank: Rank.guess, start, end });
}
