import type { Span } from '../../bytes/json-spans';

/** A value to take out of a session. */
export interface Secret {
  /** A short label for people, such as "GitHub token". */
  kind: string;
  value: string;
  /** The pieces that must all vanish: the value itself, or each line of a key. */
  parts: string[];
  origin: 'scan' | 'identity' | 'user';
  /** A name or a password that is also an everyday word. It goes only where it plays that role. */
  isCommonWord?: boolean;
  /** It only may be a secret or a name. A shared copy loses it, and a session that is worked on keeps it. */
  isDoubtful?: boolean;
  /** What stands in its place, once it has been given one. */
  placeholder?: string;
}

/** Only the fields of a secret, from something that has more. */
export const secretOf = ({ kind, value, parts, origin, isCommonWord, isDoubtful, placeholder }: Secret): Secret => ({
  kind,
  value,
  parts,
  origin,
  ...(isCommonWord && { isCommonWord }),
  ...(isDoubtful && { isDoubtful }),
  ...(placeholder && { placeholder }),
});

export const OWN_TEXT = 'Your text';

export function ownText(text: string): Secret {
  const parts = text
    .trim()
    .toWellFormed()
    .split(/\s*\n\s*/);
  return { kind: OWN_TEXT, value: parts.join('\n'), parts, origin: 'user' };
}

/** What is shown in the place of a value. */
export const MASK = '••••••';

/** A text with something else in the place of each span. The spans are in order, and may reach past its ends. */
export function withReplaced<T extends Span>(text: string, spans: readonly T[], put: (span: T) => string): string {
  let shown = '';
  let at = 0;
  for (const span of spans) {
    shown += text.slice(at, Math.max(at, span.start)) + put(span);
    at = span.end;
  }
  return shown + text.slice(at);
}

/** In a tool's name it stands without its brackets. */
export const PLACEHOLDER = /REDACTED-([a-z\d-]{1,60})-(\d{1,9})/g;
const LONGEST = 80;

export const isPlaceholder = (text: string): boolean => /^\[REDACTED-[a-z\d-]{1,60}-\d{1,9}\]$/.test(text);

export function isInPlaceholder(text: string, { start, end }: Span): boolean {
  const from = Math.max(0, start - LONGEST);
  if (end - start > LONGEST || !text.slice(from, end + LONGEST).includes('REDACTED-')) return false;
  return [...text.slice(from, end + LONGEST).matchAll(PLACEHOLDER)].some(
    ({ 0: whole, index }) => from + index <= start && end <= from + index + whole.length,
  );
}
