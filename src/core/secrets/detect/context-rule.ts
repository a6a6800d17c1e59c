import { doubtAt, matchAt, Rank, readValue, valueAt, type Finder, type Value } from './candidate';
import { weakPassword } from './passwords';
import { isPhrase, mayBeChosen } from './phrases';
import { isCompoundPassword, isPlainPassword, isPlausible, type Expectation } from './plausibility';

/** A secret known by the text that leads up to it. */
export interface ContextRule {
  kind: string;
  /** Separated by commas. `lead` is tried where one of them starts. */
  keywords: string;
  /** Ends where the value starts. */
  lead: RegExp;
  /** The value's own shape, or its first group under the `d` flag. Without it, a string or a bare word is read. */
  value?: RegExp;
  expectation: Expectation;
  /** In prose a bare word is most likely just a word. */
  isProse?: boolean;
  /** Nothing but a password stands here, so even an unquoted plain word is one. */
  isSure?: boolean;
  /** A flag that takes a password in every use of its command, so that a stock word is one too. */
  isCommand?: boolean;
  example: string;
}

/** Gives the function that writes a row for each rule of one kind. */
export const rulesFor =
  (kind: string, expectation: Expectation, more?: Partial<ContextRule>) =>
  (keywords: string, lead: RegExp, example: string, value = more?.value): ContextRule => ({
    kind,
    expectation,
    ...more,
    keywords,
    lead,
    example,
    value,
  });

export const password = rulesFor('Password', 'password');
export const surePassword = rulesFor('Password', 'password', { isSure: true });

/** How manuals write a user and a password, how code names a field, and the working folder. */
const NO_PASSWORD = /\buser(?:name)?:pass(?:word|wd)?$|P(?:ASSWORD|assword) = .password$|\bpwd = .{1,20}$/;

export const contextFinder = (rule: ContextRule): Finder => ({
  keywords: rule.keywords.split(','),
  find(text, at, report) {
    const lead = matchAt(rule.lead, text, at)?.[0];
    if (lead === undefined) return at;
    const value = rule.value ? valueAt(rule.value, text, at + lead.length) : readValue(text, at + lead.length);
    if (!value) return at;
    const isLiteral = value.isQuoted || !rule.isProse;
    const isWord = rule.isSure
      ? isTellingWord(text, value)
      : rule.expectation === 'password' && value.isQuoted && (isPlainPassword(value.text, 7) || isPhrase(value.text));
    if (isWord || isPlausible(value.text, rule.expectation, isLiteral)) {
      report({ kind: rule.kind, rank: Rank.context, start: value.start, end: value.end });
    } else if (rule.isSure || (rule.expectation === 'password' && (value.isQuoted || rule.isCommand))) {
      const isPattern = NO_PASSWORD.test(text.slice(Math.max(0, value.start - 12), value.end));
      const weak = !isPattern && weakPassword(value.text, value);
      if (weak) report(weak);
    }
    if (isLiteral && rule.expectation !== 'random' && mayBeChosen(value.text)) report(doubtAt(value));
    return value.isQuoted ? at : value.end;
  },
});

/** A word that is also the user's, the host's or the database's name is a stock set-up's, and recurs everywhere. */
function isTellingWord(text: string, { start, end, text: word }: Value): boolean {
  const around = text.slice(Math.max(0, start - 64), start) + ' ' + text.slice(end, end + 64);
  return (
    (isPlainPassword(word, 6) || isCompoundPassword(word) || /^(?:pass|password|secret)123$/.test(word)) &&
    !around.includes(word)
  );
}
