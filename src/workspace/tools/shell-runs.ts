import { decode } from '../../core/bytes/bytes';
import type { Call } from '../../core/conversation/calls';
import { clip, type Clip } from '../../core/conversation/row-view';
import { findSideFile, type Files } from '../../core/document/files';
import { matcher, runOf, type CommandFilter, type ShellRun } from '../../core/reports/commands';
import { head, withoutColours } from '../../core/text/words';
import { latestOnly, type Worked } from '../jobs/jobs';

const IN_A_ROW = 300;
const LONGEST_SHOWN = 100_000;

export interface CommandDetail {
  command: Clip;
  output: Clip;
  /** The side file with the whole output, if it was not opened. */
  missingFile: string | undefined;
}

export function detailOf(files: Files, calls: readonly Call[], id: string): CommandDetail | undefined {
  const call = calls.find((candidate) => candidate.id === id);
  if (!call) return undefined;
  const { command, output } = runOf(call);
  const { sideFile } = call.ending();
  const path = sideFile && findSideFile(files.keys(), sideFile);
  const stored = path && files.get(path)!.document.line(0);
  return {
    command: clip(command, LONGEST_SHOWN),
    output: clip(stored ? withoutColours(decode(stored)) : output, LONGEST_SHOWN),
    missingFile: stored ? undefined : sideFile,
  };
}

/** The list of commands, of one session or of the library. */
export function commandCalls(runs: Worked<ShellRun[]>) {
  const matching = latestOnly((all: ShellRun[], filter: CommandFilter) => all.filter(matcher(filter)));
  return {
    async commandCount(filter: CommandFilter): Promise<{ all: number; shown: number }> {
      const all = await runs();
      return { all: all.length, shown: matching(all, filter).length };
    },
    commands: async (filter: CommandFilter, from: number, to: number): Promise<ShellRun[]> =>
      matching(await runs(), filter)
        .slice(from, to)
        .map((run) => ({ ...run, command: head(run.command, IN_A_ROW), description: head(run.description, IN_A_ROW) })),
    wholeCommand: async (id: string): Promise<string> => (await runs()).find((run) => run.id === id)?.command ?? '',
  };
}
