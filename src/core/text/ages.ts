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
const relative = new Intl.RelativeTimeFormat('en');

export function ago(age: number): string {
  const [unit, length] = UNITS.find(([, span]) => age >= span) ?? [];
  return unit ? relative.format(-Math.floor(age / length), unit) : 'just now';
}
