import { difference } from '../bytes/splice';

export const isAllCrlf = (text: string): boolean => text.includes('\r\n') && !/(?<!\r)\n/.test(text);

/** A text box turns every line ending into LF. This gives the unchanged parts theirs back, and new lines the usual one. */
export function withLineEndingsOf(original: string, typed: string): string {
  if (!original.includes('\r')) return typed;
  const { start, end, text } = difference(original.replace(/\r\n?/g, '\n'), typed);
  const inOriginal = (offset: number): number => {
    let at = 0;
    for (let seen = 0; seen < offset; seen++) at += original.startsWith('\r\n', at) ? 2 : 1;
    return at;
  };

  return (
    original.slice(0, inOriginal(start)) +
    (isAllCrlf(original) ? text.replaceAll('\n', '\r\n') : text) +
    original.slice(inOriginal(end))
  );
}
