import type { Command } from 'commander';
import { groupBy } from '../../core/common/collections';
import { idOfFile } from '../../core/library/layout';
import { count, listOf } from '../../core/text/words';
import type { Holder, ScrubOptions } from '../../workspace/api/api.d';
import { scrubHistory } from '../scrub';
import { examples, repeated, reporting } from '../terminal/define';
import { EXIT, reportNotRead, shownPath, type Report } from '../terminal/report';
import { progressOf, styled, tell } from '../terminal/screen';

const isCopy = ({ kind }: Holder): boolean => kind === 'backup' || kind === 'trash';

function printChange(report: Report, { path, action, copies, kinds, error }: Holder, dryRun = false): void {
  if (error) {
    tell(styled('red', shownPath(path)), `: ${error}`);
    return report.raise(EXIT.refused);
  }
  const held = `${count(copies, 'copy', 'copies')} (${listOf(kinds)})`;
  const replaced = `${dryRun ? 'would replace' : 'replaced'} ${held}`;
  const removed = `${dryRun ? 'would be removed' : 'removed'}, with ${held}`;
  if (action !== 'leave') report.printAbout(path, action === 'remove' ? removed : replaced);
}

async function run(report: Report, options: ScrubOptions): Promise<void> {
  const { dryRun, purge } = options;
  const { sessions, notRead, ...result } = await scrubHistory(options, progressOf('Searching'));
  const { otherFiles, left, lostRewinds, notes, searched } = result;
  const holders = [...sessions, ...otherFiles];
  Object.assign(report.fields, result);
  for (const session of sessions) report.add({ path: session.path, id: idOfFile(session.path) }, session);
  reportNotRead(report, notRead);
  for (const holder of holders) printChange(report, holder, dryRun);
  for (const { text } of lostRewinds) report.print(text);
  if (holders.length === 0)
    return report.print(`Nothing found in ${count(searched, 'session or file', 'sessions and files')}.`);

  report.print();
  const verdict =
    left.length > 0 ? `Still in ${count(left.length, 'place')}:` : 'No copy is left in the files that were searched.';
  if (dryRun) report.print('This was a dry run, and nothing was changed.', left.length > 0 ? ' These would stay:' : '');
  else report.print('Searched again. ', styled(left.length > 0 ? 'yellow' : 'green', verdict));
  for (const [reason, alike] of groupBy(left, (holder) => holder.reason!)) {
    for (const { path } of alike) report.print('  ', styled('bold', shownPath(path)));
    report.print(`    ${reason}`);
  }
  if (left.some((holder) => purge || !isCopy(holder))) report.raise(EXIT.found);
  if (!purge && !dryRun && left.some(isCopy))
    report.print('When you no longer need to undo the scrub, run the same command with --purge.');
  for (const note of notes) report.print(styled('bold', note));
}

export const define = (command: Command): Command =>
  command
    .option(
      '--text <string>',
      'a value to take out (can be repeated; default: every secret that scan is sure of)',
      repeated,
    )
    .option('--dry-run', 'say what would happen, and write nothing')
    .option('--purge', 'then remove the backups and the trash that hold a value')
    .addHelpText('after', examples('scrub --dry-run', 'scrub --text "$LEAKED_KEY" --purge'))
    .action(reporting(run));
