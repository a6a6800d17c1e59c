// Numbers, sizes, times and short lines, as people read them.

// The first use of Intl takes longer than checking a small session, so it waits until it is needed.
let shortNumbers: Intl.NumberFormat | undefined;

export const formatNumber = (value: number): string =>
  Number.isSafeInteger(value) ? String(value).replace(/\B(?=(\d{3})+$)/g, ',') : value.toLocaleString('en-US');

export const shortNumber = (value: number): string =>
  (shortNumbers ??= new Intl.NumberFormat('en-US', { notation: 'compact', maximumFractionDigits: 1 })).format(value);

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const listOf = (items: readonly string[]): string =>
  items.length < 3 ? items.join(' and ') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;

export const count = (amount: number, one: string, many = `${one}s`): string =>
  `${formatNumber(amount)} ${amount === 1 ? one : many}`;

export function formatBytes(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  const value = bytes / 1000 ** power;
  return `${value.toFixed(power > 0 && value < 10 ? 1 : 0)} ${['B', 'KB', 'MB', 'GB'][power]}`;
}

export const withoutColours = (text: string): string => text.replace(/\x1b\[[\d;?]*[A-Za-z]/g, '');

/** The first `length` units of `text`, never ending inside a surrogate pair. */
export const head = (text: string, length: number): string => text.slice(0, length).replace(/[\ud800-\udbff]$/, '');

/** The same text in a string of its own, because a slice keeps the whole text alive. Joining makes the copy. */
export const detached = (slice: string): string => ` ${slice}`.slice(1);

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** One short line, detached. */
export function oneLine(text: string, length = 120): string {
  const flat = withoutColours(text.trimStart().slice(0, length * 4))
    .replace(/\s+/g, ' ')
    .trim();
  return detached(flat.length > length ? `${head(flat, length - 1)}…` : flat);
}

/** One short line that ends with a whole word: half of a token would no longer be known for one. */
export function shortLine(text: string, length: number): string {
  const line = oneLine(text, length);
  const words = line.replace(/ ?[!-~]*…$/, '…');
  return words === '…' ? line.replace(/[\w+=-]*…$/, '…') : words;
}

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export const ageGroup = (age: number): string =>
  age < DAY ? 'Today' : age < 2 * DAY ? 'Yesterday' : age < 7 * DAY ? 'This week' : 'Older';

const UNITS = [
  ['year', 365 * DAY],
  ['month', 30 * DAY],
  ['day', DAY],
  ['hour', HOUR],
  ['minute', MINUTE],
] as const;

export function ago(age: number): string {
  const [unit, length] = UNITS.find(([, span]) => age >= span) ?? [];
  return unit ? `${count(Math.floor(age / length), unit)} ago` : 'just now';
}

/** Such as "2026-03-14 09:30", in local time. */
export const formatTime = (time: number): string =>
  new Date(time - new Date(time).getTimezoneOffset() * MINUTE).toISOString().slice(0, 16).replace('T', ' ');

/** Such as "45 s", "12 min" or "2h 5m". */
export function formatDuration(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  const minutes = Math.round(milliseconds / MINUTE);
  if (seconds < 60) return `${seconds} s`;
  if (minutes < 60) return `${minutes} min`;
  return `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}
