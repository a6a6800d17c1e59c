// Which sessions the library's list shows, in which order, and under which headings.
import { groupBy } from '../../core/common/collections';
import type { Cost } from '../../core/conversation/requests';
import type { Period } from '../../core/library/filters';
import { whereaboutsOf } from '../../core/library/whereabouts';
import { ageGroup, DAY } from '../../core/text/words';
import type { Summary } from '../../workspace/library/library';

export interface Project {
  /** Its real path, or else its folder's name. No two have the same. */
  label: string;
  /** As much of the label's end as tells it from the others. */
  name: string;
  /** Newest first. */
  sessions: Summary[];
}

/** "c", "b/c", "a/b/c" and then the whole, for "/a/b/c". */
const endsOf = (path: string): string[] => [
  ...[...path.matchAll(/[\\/](?=[^\\/])/g)].map(({ index }) => path.slice(index + 1)).reverse(),
  path,
];

/** Gives each of these paths the shortest end that no other has. */
function shortener(paths: Iterable<string>): (path: string) => string {
  const owners = groupBy([...paths].flatMap(endsOf), (end) => end);
  return (path) => endsOf(path).find((end) => owners.get(end)!.length === 1) ?? path;
}

/** The projects, the one with the newest session first. */
export function projectsOf(sessions: Iterable<Summary>, libraryName: string): Project[] {
  const newestFirst = [...sessions].sort((a, b) => b.modified - a.modified || (a.path < b.path ? -1 : 1));
  // Two folders can record one working directory, and are still two places to write to or delete from.
  // A rollout lies in a folder for its day, so it goes with whichever folder has its project.
  const filed = newestFirst.filter(({ hasNoProjectFolder }) => !hasNoProjectFolder);
  const homes = new Map(filed.map(({ project, folder }) => [project, folder]));
  const homeOf = ({ agent, hasNoProjectFolder, folder, project }: Summary): string =>
    hasNoProjectFolder ? ((project && homes.get(project)) ?? agent ?? folder) : folder;
  const groups = [...groupBy(newestFirst, (summary) => `${homeOf(summary)}\n${summary.project}`).values()];
  const folderName = (summary: Summary): string => homeOf(summary).replace(/\/$/, '') || libraryName;
  const namesakes = groupBy(groups, ([first]) => first!.project ?? folderName(first!));
  const shorten = shortener(namesakes.keys());
  return groups.map((own) => {
    const path = own[0]!.project ?? folderName(own[0]!);
    const where = namesakes.get(path)!.length > 1 ? ` (in ${folderName(own[0]!)})` : '';
    return { label: path + where, name: shorten(path) + where, sessions: own };
  });
}

export interface Listed {
  summary: Summary;
  project: Project;
  cost?: Cost;
}

export const BETWEEN_DATES = -1;
export const PERIODS: [days: number, words: string][] = [
  [0, 'Any time'],
  [1, 'Last 24 hours'],
  [7, 'Last 7 days'],
  [30, 'Last 30 days'],
  [BETWEEN_DATES, 'Between dates'],
];

/** A subagent's transcript whose session is gone is no session, and neither is an older copy. Only a search finds them. */
export const isListable = ({ hidden, copy }: Summary): boolean => hidden !== 'subagent' && copy !== 'older';

/** Of the deleted sessions, the list has the archived ones, and the rest only when they are asked for. */
const isListedUnasked = (summary: Summary): boolean =>
  isListable(summary) && !['trashed', 'prompts-only'].includes(whereaboutsOf(summary).status);

/** The kinds of session that the list counts, and can show alone. The most pressing is first. */
export const CONCERNS = {
  'with problems': { tone: 'bad', holds: ({ problems }: Summary) => !!problems },
  'that cannot be opened': { tone: 'bad', holds: ({ unreadable, isEmpty }: Summary) => !!unreadable && !isEmpty },
  'stopped in mid-reply': { tone: '', holds: ({ isInterrupted }: Summary) => !!isInterrupted },
  'hidden from the picker': {
    tone: '',
    holds: (summary: Summary) => isListable(summary) && whereaboutsOf(summary).status === 'hidden',
  },
  deleted: { tone: '', holds: ({ copy }: Summary) => !!copy && copy !== 'older' && copy !== 'set-aside' },
};
export type Concern = keyof typeof CONCERNS;

export interface Filters {
  /** A project's label, or empty for all. */
  project: string;
  /** Since the last use, 0 for any time, or `BETWEEN_DATES`. */
  days: number;
  /** The first and the last day, as a date input gives them. */
  since: string;
  until: string;
  concern: Concern | undefined;
}

/** Where the day of a date input begins, or a day after that, in local time. */
function startOf(date: string, daysLater = 0): number | undefined {
  const day = new Date(`${date}T00:00`);
  return day.setDate(day.getDate() + daysLater) || undefined;
}

export const datesOf = ({ days, since, until }: Filters): Period =>
  days === BETWEEN_DATES ? { since: startOf(since), until: startOf(until, 1) } : {};

/** A search compares the dates with each match, so it leaves them out here. */
export function filtered(projects: readonly Project[], filters: Filters, now: number, isSearching: boolean): Listed[] {
  const { project: label, days, concern } = filters;
  const { since = -Infinity, until = Infinity }: Period =
    days > 0 ? { since: now - days * DAY } : isSearching ? {} : datesOf(filters);
  const isWanted = (summary: Summary): boolean =>
    summary.modified >= since &&
    summary.modified < until &&
    (concern ? CONCERNS[concern].holds(summary) : isSearching || isListedUnasked(summary));
  // The last session of the chosen project may have gone since.
  const only = projects.find((project) => project.label === label);
  return (only ? [only] : projects).flatMap((project) =>
    project.sessions.filter(isWanted).map((summary) => ({ summary, project })),
  );
}

/** What each order sorts by, lowest first. A figure that is not known yet counts as the last. */
const SORT_KEYS = {
  'By project': () => 0,
  'Newest first': ({ summary }) => -summary.modified,
  'Oldest first': ({ summary }) => summary.modified,
  'By title': ({ summary }) => summary.title || summary.id,
  'Most turns': ({ summary }) => -(summary.figures?.turns ?? -1),
  'Highest cost': ({ cost }) => -(cost?.dollars ?? -1),
} satisfies Record<string, (row: Listed) => number | string>;
export type Order = keyof typeof SORT_KEYS;
export const ORDERS = Object.keys(SORT_KEYS).map((order) => [order, order] as const);

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: 'base' });

export const sorted = (rows: readonly Listed[], order: Order): Listed[] =>
  rows
    .map((row) => ({ row, key: SORT_KEYS[order](row) }))
    .sort(({ key: a }, { key: b }) => (typeof a === 'string' ? collator.compare(a, b as string) : a - (b as number)))
    .map(({ row }) => row);

/** The heading that a row stands under in an order by time. */
export const ageHeading = (row: Listed | undefined, order: Order, now: number): string | undefined =>
  row && (order === 'Newest first' || order === 'Oldest first') ? ageGroup(now - row.summary.modified) : undefined;
