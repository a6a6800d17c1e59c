import type { Cost, Overrides, Request } from '../../core/conversation/requests';
import { conversationOf } from '../../core/formats/format';
import { runsOf, type ShellRun } from '../../core/reports/commands';
import { resolvePath } from '../../core/reports/recovery/paths';
import { visitsOf, type PathVisit } from '../../core/reports/recovery/touches';
import { costIn } from '../../core/reports/usage/totals';
import { orRefusal } from '../files/failure';
import { finish, latestOnly, type Work } from '../jobs/jobs';
import { commandCalls, detailOf, type CommandDetail } from '../tools/shell-runs';
import { usageCalls } from '../tools/usage';
import { allRequests, digestTask, gather, newestFirst, type Gathered } from './gather';
import type { Library } from './library';
import { filesOf, type Visited } from './tasks';

export type Topic = 'paths' | 'commands' | 'usage';

const pathsTask = digestTask('paths', function* (files) {
  return yield* visitsOf(yield* conversationOf(files).calls());
});

const commandsTask = digestTask('commands', function* (files) {
  return yield* runsOf(yield* conversationOf(files).calls());
});

/** One kind of item from every session, as it was last gathered. */
function topicOf<T>(gatherAll: (work?: Work) => Promise<Gathered<T>>, combine: (sessions: T[][]) => T[]) {
  let all: T[] = [];
  async function run(work?: Work): Promise<Visited> {
    const { sessions, unread } = await gatherAll(work);
    all = combine(sessions);
    return { unread: [...unread.keys()] };
  }
  return { run, items: async (): Promise<T[]> => all };
}

function eachOnce(sessions: ShellRun[][]): ShellRun[] {
  const runs = new Map<string, ShellRun>();
  for (const run of sessions.flat())
    if ((runs.get(run.id)?.outcome ?? 'no result') === 'no result') runs.set(run.id, run);
  return newestFirst([...runs.values()]);
}

export function activity(library: Library, requests: (work?: Work) => Promise<Gathered<Request>>) {
  const paths = topicOf(
    (work) => gather(library, pathsTask, work),
    (sessions) => newestFirst(sessions.flat()),
  );
  const commands = topicOf((work) => gather(library, commandsTask, work), eachOnce);
  const usage = topicOf(requests, allRequests);
  const matching = latestOnly((all: PathVisit[], text: string) => {
    const wanted = resolvePath(text.trim().replaceAll('\\', '/'), '').toLowerCase();
    return all.filter(({ path }) => path.toLowerCase().includes(wanted));
  });

  return {
    /** Brings a topic up to date with the folder. */
    gather: (topic: Topic, work?: Work): Promise<Visited> => orRefusal({ paths, commands, usage }[topic].run(work)),

    async pathCount(text: string): Promise<{ rows: number; sessions: number }> {
      const visits = matching(await paths.items(), text);
      return { rows: visits.length, sessions: new Set(visits.map(({ owner }) => owner)).size };
    },
    pathVisits: async (text: string, from: number, to: number): Promise<PathVisit[]> =>
      matching(await paths.items(), text).slice(from, to),

    ...commandCalls(commands.items),
    /** Outputs are too large to keep, so this reads the command's session again. */
    async commandDetail(id: string): Promise<CommandDetail | undefined> {
      const owner = (await commands.items()).find((run) => run.id === id)?.owner;
      const listed = owner && (await library.current(owner.path));
      const files = listed?.file && (await filesOf(listed.file, listed.sideSources).catch(() => undefined))?.files;
      return files && detailOf(files, await finish(conversationOf(files).calls()), id);
    },

    ...usageCalls(usage.items),
    costIn,
    /** Of each session that has been checked, by path. */
    costs(prices: Overrides): Map<string, Cost> {
      const costs = new Map<string, Cost>();
      for (const [path, { facts }] of library.sessions)
        if (facts.figures) costs.set(path, costIn(facts.figures, prices));
      return costs;
    },
  };
}
