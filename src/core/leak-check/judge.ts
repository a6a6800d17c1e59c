// The letters of a short value can meet by chance, or be an everyday word. This tells a copy from those.
import { isWholeWordOnly, plainText, type Sought } from './stretch-search';
import type { RedactedValue } from './verdict';
import type { Span } from './view';

const AROUND = 64;
const LONGEST_SPREAD = 8;
const UNMISTAKABLE = 24;
const SHORTEST_DECODED = 6;
const UNSEEN = /[*~`\\[\]\0\xad\u200b-\u200d\u2060\ufeff\p{M}]/gu;
const PLACEHOLDER = /REDACTED(?:(?:\\{0,2}-[a-z\d]+){1,12}\\{0,2}-\d+|(?=\\*\]))/g;

/** `\0` stands for the word. */
const AS_NAME: [kind: RegExp, around: RegExp][] = [
  [
    /branch/i,
    /(?:\b[Oo]n branch |[Bb]ranch(?:": ?"|: | ')|\borigin\/|refs\/heads\/|git (?:checkout|switch) (?:-\w )?)\0(?![/-])/,
  ],
  [/user/i, /(?:^|[\s"'=:(])(?:[/\\]home|[/\\]Users)[/\\]\0|(?:^|[\s"'/])-(?:home|Users)-\0|\bUSER=\0|\0@[\w.-]+:[~/]/],
  [/password/i, /:\/\/\w+:\0@\w|(?:^|\n)[A-Z_]*PASSWORD=\0\r?\n/],
  [/host/i, /\w@\0:[~/]|\bHOSTNAME=\0|"hostname": ?"\0"/],
];

/** After how many letters a text is parted, and by what. */
function breaksIn(text: string): Map<number, string> {
  const breaks = new Map<number, string>();
  let letters = 0;
  for (const [, word, gap] of text.matchAll(/([\p{L}\p{N}\p{M}]+)([^\p{L}\p{N}\p{M}]+(?=[\p{L}\p{N}]))?/gu)) {
    letters += plainText(word!).length;
    if (gap) breaks.set(letters, gap);
  }
  return breaks;
}

const CLASSES = { upper: /\p{Lu}/u, lower: /\p{L}/u, digit: /\p{N}/u };
const classOf = (character = ''): string =>
  Object.entries(CLASSES).find(([, pattern]) => pattern.test(character))?.[0] ?? 'none';

function isEdge(before: string | undefined, after: string | undefined, isStrict: boolean): boolean {
  const one = classOf(before);
  const other = classOf(after);
  return one === 'none' || other === 'none' || (!isStrict && one !== other && !(one === 'upper' && other === 'lower'));
}

function isInPlaceholder(text: string, { start, end }: Span): boolean {
  const from = Math.max(0, start - 2 * AROUND);
  for (const { 0: whole, index } of text.slice(from, end + 2 * AROUND).matchAll(PLACEHOLDER))
    if (from + index < end && start < from + index + whole.length) return true;
  return false;
}

export function isCopy(value: RedactedValue, sought: Sought, text: string, span: Span, isDecoded: boolean): boolean {
  const { start, end } = span;
  const { part, length } = sought;
  if (end - start > part.length + LONGEST_SPREAD * length || isInPlaceholder(text, span)) return false;
  const isName = isWholeWordOnly(value);
  if (sought.isTelling || (length >= UNMISTAKABLE && !isName)) return true;
  if (isDecoded && part.length < SHORTEST_DECODED) return false;

  const copy = text.slice(start, end);
  const before = text.slice(Math.max(0, start - AROUND), start);
  const after = text.slice(end, end + AROUND);
  const lead = Math.max(0, part.search(/[\p{L}\p{N}]/u));
  const isExact = start >= lead && text.startsWith(part, start - lead);
  const isNumber = !/\p{L}/u.test(part);
  if (length < 10 && /^(?=.*\d)[A-Za-z\d+/]{100,}$/.test(before + copy + after)) return false;
  if (isExact && !isName && !isNumber && part.length >= SHORTEST_DECODED) return true;

  const hasEdges = isEdge(before.at(-1), copy[0], isName) && isEdge(copy.at(-1), after[0], isName);
  if (!hasEdges || (isName && /^\.\d/.test(after))) return false;
  if (value.isCommonWord)
    return isExact && AS_NAME.some(([kind, around]) => kind.test(value.kind) && around.test(`${before}\0${after}`));
  if (isExact) return true;
  const isPlainPassword = value.origin === 'scan' && /^\p{L}{1,11}$/u.test(part);
  if (isPlainPassword || length < (isNumber ? 9 : 4) || length < part.length / 3) return false;

  const own = breaksIn(part);
  const found = breaksIn(copy.replace(UNSEEN, ''));
  if ([...found.keys()].some((at) => !own.has(at))) return false;
  // The branch `fix/login` is not the prose "fix login", though the user `maria.silva` is Maria Silva.
  const staysOneWord = isName && !/user|real/i.test(value.kind);
  return !staysOneWord || [...own.keys()].every((at) => /^\S+$/.test(found.get(at) ?? ''));
}
