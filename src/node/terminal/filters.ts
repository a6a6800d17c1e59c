// --since, --until and --project, for the commands and the API.
import type { Command } from 'commander';
import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { sentences } from '../../core/common/sentences';
import { periodNamed, projectsIn, type Filters, type Period } from '../../core/library/filters';
import type { FilterOptions } from '../../workspace/api/api.d';
import { Failure } from '../../workspace/files/failure';
import type { Summary } from '../../workspace/library/library';
import { tell } from './screen';

const say = sentences({
  'not-a-date': ({ text }: { text: string }) =>
    `“${text}” is not a date. Write it like 2026-03-14, 2026-03, 2026-03-14T09:30, today, yesterday, 3d or 2w.`,
  'dates-reversed': 'The date of --since is later than the date of --until, so nothing could match.',
});

function periodOf(text: string | undefined): Period {
  if (text === undefined) return {};
  const period = periodNamed(text, Date.now());
  if (!period) throw new Failure(say('not-a-date', { text }));
  return period;
}

/** Both dates are included. */
export function filtersOf(options: FilterOptions): Filters {
  const { since } = periodOf(options.since);
  const { until } = periodOf(options.until);
  if (since !== undefined && until !== undefined && since >= until) throw new Failure(say('dates-reversed'));
  const name = options.project;
  if (name === undefined) return { since, until };
  // A client records the real path of its working folder.
  return { since, until, project: { name, folder: existsSync(name) ? realpathSync(name) : resolve(name) } };
}

/** `what` says what the dates are compared with. */
export const withFilterFlags = (command: Command, what: string): Command =>
  command
    .option('--since <date>', `only ${what} on or after this date: 2026-03-14, yesterday, 3d, 2w`)
    .option('--until <date>', `only ${what} on or before this date`)
    .option('--project <folder>', 'only the sessions of this folder and the folders in it; its name alone will do');

export const tellOfNoProject = (name: string): void =>
  tell(`No session belongs to the project ${name}. “session-suture list” shows each session’s project.`);

export function inProject(sessions: Summary[], { project: wanted }: Filters): Summary[] {
  if (!wanted) return sessions;
  const projects = projectsIn(
    wanted,
    sessions.map(({ project }) => project),
  );
  if (projects.size === 0) tellOfNoProject(wanted.name);
  return sessions.filter(({ project }) => projects.has(project!));
}
