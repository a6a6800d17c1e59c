import type { Command } from 'commander';
import { groupBy } from '../../core/common/collections';
import { isWithin } from '../../core/library/filters';
import { ago, count, formatBytes, oneLine } from '../../core/text/words';
import type { FilterOptions } from '../../workspace/api/api.d';
import { filtersOf, inProject, withFilterFlags } from '../terminal/filters';
import { historyFolders } from '../homes';
import { libraryOf, pathIn } from '../library';
import { noSessionsIn } from '../targets';
import { examples, reporting, TARGETS_OR_ALL } from '../terminal/define';
import { targetsFor } from '../terminal/each-session';
import type { Report } from '../terminal/report';
import { progressOf, tell } from '../terminal/screen';
import { listOfSessions, onlySessions, printWayBack } from '../terminal/whereabouts';

/** Enough of an id to name the session among these, and at least its first eight characters. */
function shortener(ids: readonly string[]): (id: string) => string {
  const starts = groupBy(ids, (id) => id.slice(0, 8));
  return (id) => (/^[\da-f]{8}-/.test(id) && starts.get(id.slice(0, 8))!.length === 1 ? id.slice(0, 8) : id);
}

async function run(report: Report, words: string[], flags: FilterOptions): Promise<void> {
  const filters = filtersOf(flags);
  const targets = await targetsFor(report, words, { reach: 'absent', takesTwins: true });
  const library = await libraryOf(targets, { isCached: true });
  await library.readTitles();
  const wanted = inProject(library.summaries(), filters).filter(({ modified }) => isWithin(modified, filters));
  const all = await onlySessions(report, library, wanted);
  const sessions = await listOfSessions(library, all, progressOf('Hiding secrets'));
  const missing = sessions.filter(({ status }) => status !== 'listed').length;
  const short = shortener(targets.map(({ id }) => id));
  const rows = [['Id', 'Changed', 'Size', 'Project', ...(missing > 0 ? ['Status'] : []), 'Title']];
  for (const session of sessions) {
    const { id, title, size, modified, project, status, reason } = session;
    const exception = missing === 0 ? [] : [status === 'listed' ? '' : reason ? `${status} (${reason})` : status];
    const age = ago(Date.now() - Date.parse(modified));
    report.add(session, session);
    rows.push([short(id), age, formatBytes(size), project ?? '', ...exception, oneLine(title, 60)]);
  }
  if (rows.length > 1) report.printTable(rows, [2]);
  if (sessions.every((session) => library.targetAt(pathIn(session)).isNamed))
    for (const way of sessions) printWayBack(report, way);
  else if (missing > 0) {
    report.print();
    report.print(
      `Claude Code’s picker does not show ${count(missing, 'session')}. To see why, and how to bring one back: session-suture list ID`,
    );
  }
  if (rows.length > 1) return;
  if (wanted.length < targets.length) tell('No session fits these filters.');
  else if (words.length === 0) tell(noSessionsIn(historyFolders()).text);
}

export const define = (command: Command): Command =>
  withFilterFlags(command, 'the sessions last changed')
    .argument('[target...]', TARGETS_OR_ALL)
    .addHelpText('after', examples('list --project . --since yesterday', 'list transcripts/ --json'))
    .action(reporting(run));
