import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { nameOf, sessionIdOf } from '../../core/common/paths';
import { isRefusal, sentences } from '../../core/common/sentences';
import { Failure } from '../../workspace/files/failure';
import { moveSessions, type Movable } from '../../workspace/move/move-sessions';
import { diskStore } from '../disk-store';
import { projectsFolder } from '../homes';
import { workingFolder } from '../import-file';
import { titleOf } from '../outputs';
import { inHistory } from '../targets';
import { examples, reporting, TARGETS } from '../terminal/define';
import { printWritten } from '../terminal/destination';
import { lookForUnreadableLines, someTargetsFor } from '../terminal/each-session';
import { restoreCommand, resumeAt, trashCommand } from '../terminal/next-steps';
import { EXIT, shownPath, type Report } from '../terminal/report';
import { progressOf, tell } from '../terminal/screen';

interface Flags {
  to: string;
  copy?: boolean;
  newId?: boolean;
  rewritePaths?: boolean;
  dryRun?: boolean;
}

const say = sentences({
  'new-id-needs-copy': '--new-id goes with --copy. A session that moves keeps its id.',
  'stream-needs-copy': 'A stream cannot be moved. Add --copy.',
  'folder-missing': ({ to }: { to: string }) => `${to} does not exist yet. The sessions will be found once it does.`,
});

async function run(
  report: Report,
  words: string[],
  { copy, newId, rewritePaths, dryRun, ...flags }: Flags,
): Promise<void> {
  if (newId && !copy) throw new Failure(say('new-id-needs-copy'));
  const to = await workingFolder(flags.to);
  if (!existsSync(to)) tell(say('folder-missing', { to }).text);
  const history = diskStore(projectsFolder());
  // A folder can hold subagents' files whose sessions are gone.
  const targets = (await someTargetsFor(report, words)).filter(
    ({ id, isNamed }) => isNamed || !id.startsWith('agent-'),
  );
  if (!copy && targets.some(({ path }) => path === '-')) throw new Failure(say('stream-needs-copy'));
  const sessions: Movable[] = [];
  for (const target of targets) {
    sessions.push({ ...inHistory(target, history), title: await titleOf(target) });
    await lookForUnreadableLines(report, target);
  }
  const { outcomes, notes } = await moveSessions(
    sessions,
    { store: history, path: '' },
    { to, paths: rewritePaths ? 'all' : 'recorded', isCopy: copy, hasNewId: newId, isDryRun: dryRun },
    progressOf(copy ? 'Copying' : 'Moving'),
  );
  for (const [at, target] of targets.entries()) {
    const outcome = outcomes[at]!;
    if (isRefusal(outcome)) {
      report.fail(target, outcome, EXIT.refused);
      continue;
    }
    const newPath = join(projectsFolder(), outcome.newPath);
    const steps = dryRun
      ? {}
      : { resume: resumeAt(newPath, to), undo: (copy ? trashCommand : restoreCommand)(newPath) };
    report.add(target, { newPath, newId: sessionIdOf(nameOf(outcome.newPath)), ...outcome.changes, ...steps });
    report.printAbout(target.path, `${dryRun ? 'would be ' : ''}${copy ? 'copied' : 'moved'} to ${shownPath(newPath)}`);
    printWritten(report, steps);
  }
  Object.assign(report.fields, { to, notes: notes.map(({ text }) => text) });
  for (const { text } of notes) report.print(text);
}

export const define = (command: Command): Command =>
  command
    .argument('<target...>', TARGETS)
    .requiredOption('--to <folder>', 'the folder that you will run claude in')
    .option('--copy', 'leave the sessions where they are too')
    .option('--new-id', 'give each copy a new id')
    .option('--rewrite-paths', 'rewrite the old folder in the conversation too; removes the signed thinking after it')
    .option('--dry-run', 'say what would happen, and write nothing')
    .addHelpText(
      'after',
      examples('move last --to ../shop-worktree --copy', 'move ~/.claude/projects/-home-you-shop --to ~/store'),
    )
    .action(reporting(run));
