import type { Command } from 'commander';
import type { ImportOptions } from '../../workspace/api/api.d';
import { importFile } from '../import-file';
import { examples, reporting } from '../terminal/define';
import { printWritten } from '../terminal/destination';
import { restoreCommand, resumeAt, trashCommand } from '../terminal/next-steps';
import type { Report } from '../terminal/report';

const OUTCOMES = {
  added: 'added to the history',
  replaced: 'replaced by the copy',
  unchanged: 'is the same as the copy already',
};

async function run(report: Report, file: string, flags: ImportOptions): Promise<void> {
  const imported = await importFile(file, flags);
  const { path, cwd, outcome, backup, notes } = imported;
  const undo = backup ? restoreCommand(path) : outcome === 'added' ? trashCommand(path) : undefined;
  const steps = { resume: resumeAt(path, cwd ?? undefined), undo };
  report.add(imported, { ...imported, ...steps });
  report.printAbout(path, OUTCOMES[outcome]);
  report.printNotes(notes);
  printWritten(report, { backup, ...steps });
}

export const define = (command: Command): Command =>
  command
    .argument('<file>', 'a downloaded session, or a zip of one with its side files')
    .option('--to <folder>', 'the folder that you will run claude in (default: the one that the session records)')
    .addHelpText('after', examples('import ~/Downloads/3f2a.jsonl', 'import shared.zip --to .'))
    .action(reporting(run));
