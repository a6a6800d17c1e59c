import { InvalidArgumentError, Option, type Command } from 'commander';
import { groupBy } from '../../core/common/collections';
import { isRefusal } from '../../core/common/sentences';
import { canBeRespelled } from '../../core/conversation/near-query';
import { PASSAGE_KINDS, type PassageKind } from '../../core/conversation/search';
import { isNamedBy, withoutOlder } from '../../core/library/whereabouts';
import { quote } from '../../core/text/shell-commands';
import { ago, count, formatTime, oneLine } from '../../core/text/words';
import type { FilterOptions } from '../../workspace/api/api.d';
import type { DescribedHits } from '../../workspace/library/describe-hits';
import type { Library } from '../../workspace/library/library';
import { searchTask, type Search, type SessionHits } from '../../workspace/library/search';
import { runTask, startTask } from '../../workspace/library/tasks';
import { filtersOf, inProject, withFilterFlags } from '../terminal/filters';
import { libraryOf } from '../library';
import { onDisk } from '../outputs';
import { examples, reporting, TARGETS_OR_ALL, wholeNumber } from '../terminal/define';
import { targetsFor } from '../terminal/each-session';
import { resumeAt, SHELL, wordFor } from '../terminal/next-steps';
import type { Report } from '../terminal/report';
import { progressOf, styled, tell } from '../terminal/screen';
import { onlySessions, printWayBack, wayBackFinder, type Listed, type WayBack } from '../terminal/whereabouts';

interface Flags extends FilterOptions {
  in?: PassageKind;
  limit?: number;
}

/** For people. The JSON has every session, unless a limit is given. */
const SHOWN = 30;
const FEWEST_ORPHANS = 3;

function someWords(query: string): string {
  if (query.trim() === '') throw new InvalidArgumentError('Give a word to look for.');
  return query;
}

type Found = Listed & { found: SessionHits };

/** Shows the best hit in its turn. A hit in a subagent's transcript is shown from that file. */
function showCommand({ target, found }: Found, { hits }: DescribedHits): string {
  const at = found.hits.findIndex(({ place }) => place);
  const side = target.group.sides.get(found.hits[at]?.place?.file ?? '');
  const { turn, line } = hits[at] ?? {};
  const part = turn ? ` --turns ${turn}` : line ? ` --line ${line}` : '';
  // What is in the trash has no path that can be opened.
  if (target.copy && target.copy.kind !== 'older')
    return `session-suture show ${quote(target.id, SHELL)}${side ? '' : part}`;
  return `session-suture show ${wordFor(side ? onDisk(target, side) : target.path)}${part}`;
}

function print(report: Report, session: Found, described: DescribedHits, way: WayBack): void {
  const { target, project, modified } = session;
  const about = [project, ago(Date.now() - modified)].filter(Boolean).join(', ');
  report.print(styled('bold', target.id), `  ${oneLine(described.title, 60)}  `, styled('dim', about));
  for (const { where, turn, line, file, time, text, spelling } of described.hits) {
    const place = [where, file, time && formatTime(Date.parse(time)), turn && `turn ${turn}`, line && `line ${line}`];
    const near = spelling ? styled('yellow', `Near spelling “${spelling}”. `) : '';
    report.print('  ', near, styled('dim', `${place.filter(Boolean).join(', ')}: `), text);
  }
  if (target.path === '-') return;
  if (way.status !== 'prompts-only') report.print(styled('dim', '  To read it: '), showCommand(session, described));
  if (way.status === 'listed')
    report.print(styled('dim', '  To resume it: '), described.ownResume?.[SHELL] ?? resumeAt(target.path, project));
  printWayBack(report, way);
  report.print();
}

/** The sessions that match, best first, and those that could be read. */
async function find(report: Report, library: Library, sessions: Listed[], search: Search) {
  const outcomes = await runTask(library, searchTask, search, {
    only: sessions.map(({ path }) => path),
    ...progressOf(search.isNear ? 'Nothing matches. Trying near spellings' : 'Searching'),
  });
  const isNamed = ({ target }: Listed): boolean => isNamedBy(search.text, target.id);
  const found: Found[] = [];
  const read: Listed[] = [];
  for (const [at, { result }] of outcomes.entries()) {
    const session = sessions[at]!;
    if (isRefusal(result)) {
      report.fail(session.target, result);
      continue;
    }
    read.push(session);
    if (result || isNamed(session))
      found.push({ ...session, found: result ?? { path: session.path, hits: [], hasMore: false } });
  }
  const scoreOf = (one: Found): number => one.found.hits[0]?.score ?? 0;
  found.sort((a, b) => Number(isNamed(b)) - Number(isNamed(a)) || scoreOf(b) - scoreOf(a));
  return { found: withoutOlder(found, ({ target }) => ({ id: target.id, copy: target.copy?.kind })), read };
}

/** Prints the best sessions, and adds their JSON to `entries`. */
async function show(report: Report, library: Library, all: Found[], limit: number, entries: object[]): Promise<void> {
  const best = new Map(all.slice(0, limit).map((one) => [one.path, one]));
  const { describeHitsTask } = await import('../../workspace/library/describe-hits');
  const hitsAt = (path: string) => ({ title: best.get(path)!.title, hits: best.get(path)!.found.hits });
  const outcomes = startTask(library, describeHitsTask, hitsAt, {
    only: [...best.keys()],
    ...progressOf('Hiding secrets'),
  });
  const wayBackOf = await wayBackFinder([...best.values()]);
  for (const session of best.values()) {
    const way = wayBackOf(session);
    const { target, project = null, modified, found } = session;
    const { result } = await outcomes.get(session.path)!;
    if (isRefusal(result)) {
      report.fail(target, result);
      continue;
    }
    const { title, hits } = result;
    const about = { title, project, modified: new Date(modified).toISOString() };
    entries.push({ path: target.path, id: target.id, ...about, ...way, hits, hasMore: found.hasMore });
    if (!report.isJson) print(report, session, result, way);
  }
  if (all.length > best.size) tell(`${count(all.length, 'session matches', 'sessions match')}. --limit shows more.`);
}

async function run(report: Report, text: string, words: string[], flags: Flags): Promise<void> {
  const filters = filtersOf(flags);
  const search: Search = { text, kind: flags.in, since: filters.since, until: filters.until };
  const limit = flags.limit ?? (report.isJson ? Infinity : SHOWN);
  const targets = await targetsFor(report, words, { reach: 'older', takesTwins: true });
  const library = await libraryOf(targets, { isCached: true });
  await library.readTitles();
  const sessions = await onlySessions(report, library, inProject(library.summaries(), filters));
  const { found, read } = await find(report, library, sessions, search);
  const isOrphan = ({ hidden, target }: Found): boolean => hidden === 'subagent' && !target.isNamed;
  const { true: orphans, false: own } = Object.fromEntries(groupBy(found, isOrphan));
  if (own) await show(report, library, own, limit, report.sessions);
  if (orphans) report.print(styled('yellow', 'Found in transcripts of subagents whose sessions are gone:'));
  // Each session that is shown has to be scanned, so a full page of sessions leaves room for only a few of these.
  const room = Math.max(limit - (own?.length ?? 0), Math.min(limit, FEWEST_ORPHANS));
  if (orphans) await show(report, library, orphans, room, (report.fields.subagents = []));
  if (found.length > 0) return;

  tell(`Nothing matches in ${count(sessions.length, 'session')}.`);
  // They stand apart in the JSON, so that no script takes them for matches.
  const entries: object[] = (report.fields.nearSpellings = []);
  const near = canBeRespelled(text) ? (await find(report, library, read, { ...search, isNear: true })).found : [];
  if (near.length === 0) return;
  report.print(styled('yellow', `No exact match. Near spellings were found in ${count(near.length, 'session')}:`));
  report.print();
  await show(report, library, near, limit, entries);
}

export const define = (command: Command): Command =>
  withFilterFlags(command, 'what was written')
    .argument(
      '<query>',
      'a session’s id, or words that must all be there, in any case; words in double quotes are a phrase',
      someWords,
    )
    .argument('[target...]', TARGETS_OR_ALL)
    .addOption(new Option('--in <kind>', 'look only in this kind of text').choices(PASSAGE_KINDS))
    .option('--limit <sessions>', `show only the best matches (default: ${SHOWN}, and all with --json)`, wholeNumber)
    .addHelpText(
      'after',
      examples(`search '"rate limiter" redis' --since 2w`, 'search rsync --in commands --project .'),
    )
    .action(reporting(run));
