import type { Command } from 'commander';
import { examples, reporting } from '../terminal/define';
import { printWritten, type Written } from '../terminal/destination';
import { eachSession, targetsThat } from '../terminal/each-session';
import { restoreCommand } from '../terminal/next-steps';
import type { Report } from '../terminal/report';
import { trashSession } from '../outputs';

async function run(report: Report, words: string[], { dryRun }: { dryRun?: true }): Promise<void> {
  const targets = await targetsThat(report, words, ({ canSaveInPlace }) => canSaveInPlace, 'saveInPlace');
  await eachSession(report, targets, async (target) => {
    if (!dryRun) await trashSession(target);
    const written: Written = dryRun ? { dryRun } : { undo: restoreCommand(target.path) };
    report.add(target, { trashed: !dryRun, ...written });
    const outcome = dryRun ? 'would be moved to the trash.' : 'moved to the trash. To resume it, restore it first.';
    report.printAbout(target.path, outcome);
    printWritten(report, written);
  });
}

export const define = (command: Command): Command =>
  command
    .argument('<target...>', 'files, folders, session ids (the first characters are enough), or "last"')
    .option('--dry-run', 'say which sessions would go, and move nothing')
    .addHelpText('after', examples('trash 3f2a 9c41'))
    .action(reporting(run));
