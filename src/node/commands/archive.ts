import type { Command } from 'commander';
import { count } from '../../core/text/words';
import { archiveHistory } from '../archive';
import { examples, reporting } from '../terminal/define';
import { EXIT, shownPath, type Report } from '../terminal/report';
import { progressOf, styled } from '../terminal/screen';

async function run(report: Report, targets: string[], { to }: { to?: string }): Promise<void> {
  const { folder, sessions } = await archiveHistory({ to, targets }, progressOf('Archiving'));
  report.fields.folder = folder;
  for (const session of sessions) {
    const { id, error, errorCode, keptEarlier } = session;
    if (error) report.fail(session, { code: errorCode!, data: undefined, text: error }, EXIT.found);
    else report.add(session, session);
    if (keptEarlier)
      report.print(
        styled('bold', id),
        `: it was cut short or rewritten. The archive keeps what it had. To see its copies: session-suture restore ${id} --list`,
      );
  }
  const whole = sessions.filter(({ error }) => !error);
  const copied = whole.filter((session) => session.copied > 0).length;
  report.print(
    `Archived ${count(copied, 'new or changed session')} in ${shownPath(folder) || folder}.`,
    whole.length > copied ? ` ${count(whole.length - copied, 'session was', 'sessions were')} there already.` : '',
  );
}

export const define = (command: Command): Command =>
  command
    .argument('[target...]', 'sessions or project folders of the history (default: all of them)')
    .option('--to <folder>', 'keep the archive here from now on (default: ~/.claude/suture-archive)')
    .addHelpText('after', examples('archive', 'archive --to ~/Documents/claude-archive'))
    .action(reporting(run));
