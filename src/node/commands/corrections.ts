// edit, delete, note and rewind.
import { Option, type Command } from 'commander';
import { count, oneLine } from '../../core/text/words';
import type { Corrected, EditOptions } from '../../workspace/api/api.d';
import { demandNoClient } from '../../workspace/backups/write-files';
import {
  deleteFromSession,
  editSession,
  editsOf,
  noteInSession,
  rewindSession,
  textToEdit,
} from '../../workspace/operations/corrections';
import { Session } from '../../workspace/session/session';
import type { Target } from '../targets';
import { examples, ONE_TARGET, reporting, someTurns, wholeNumber } from '../terminal/define';
import { destinationOf, printWritten, withWriteFlags, type WriteFlags } from '../terminal/destination';
import { eachOpened, oneTargetFor } from '../terminal/each-session';
import { typeInEditor, type Typed } from '../terminal/programs';
import { EXIT, type Report } from '../terminal/report';
import { styled, tell } from '../terminal/screen';

const MOST_CHANGES = 8;
const LONGEST_CHANGE = 400;

function print(report: Report, { changes, notes, newProblems, diff }: Corrected): void {
  for (const { line, label, before, after } of diff.slice(0, MOST_CHANGES)) {
    report.print(styled('dim', `  line ${line}, ${label}`));
    if (before) report.print(styled('red', `  - ${oneLine(before, LONGEST_CHANGE)}`));
    if (after) report.print(styled('green', `  + ${oneLine(after, LONGEST_CHANGE)}`));
  }
  if (diff.length > MOST_CHANGES)
    report.print(styled('dim', `  and ${count(diff.length - MOST_CHANGES, 'more line')}`));
  report.printNotes([...changes, ...notes]);
  for (const problem of newProblems) report.print('  ', styled('red', 'New problem'), `: ${problem}`);
}

/** Opens one session, has `change` correct it, and writes the result. */
const correcting =
  <Flags>(change: (session: Session, flags: Flags, target: Target) => Promise<Corrected>) =>
  async (report: Report, word: string, flags: Flags & WriteFlags): Promise<void> => {
    const target = await oneTargetFor(report, word);
    const destination = destinationOf(report, flags, [target]);
    await eachOpened(report, [target], async (session) => {
      editsOf(session);
      const corrected = await change(session, flags, target);
      const written = await destination.write(target, session);
      report.add(target, { ...corrected, ...written });
      if (corrected.newProblems.length > 0) report.raise(EXIT.found);
      const done = written.dryRun ? 'would be changed' : 'changed';
      report.printAbout(target.path, corrected.changed ? done : 'unchanged, since the text is the same');
      print(report, corrected);
      printWritten(report, written);
    });
  };

async function runEdit(
  report: Report,
  word: string,
  flags: Omit<EditOptions, 'text'> & WriteFlags & { text?: string },
) {
  let typed: Typed | undefined;
  await correcting(async (session, _, { store, group }) => {
    if (flags.text !== undefined) return editSession(session, { ...flags, text: flags.text });
    // A refusal that is certain comes before the user has typed.
    if (flags.inPlace) await demandNoClient(store, group.main);
    typed = typeInEditor(textToEdit(session, flags));
    return editSession(session, { ...flags, text: typed.text });
  })(report, word, flags);
  if (typed && report.isRefused) tell(`What you typed is kept in ${typed.path}`);
  else typed?.discard();
}

const moreLines = (value: string, earlier: number[] = []): number[] => [...earlier, wholeNumber(value)];

const COMMANDS: Record<string, (command: Command) => Command> = {
  edit: (command) =>
    command
      .requiredOption('--line <number>', 'the line of the row, as "show" gives it', wholeNumber)
      .option('--text <text>', 'the new text, or JSON for a call’s input (default: open $EDITOR)')
      .option('--part <number>', 'which text, where a line holds several', wholeNumber)
      .option('--change-copies', 'also change the old text where the file repeats it')
      .addHelpText(
        'after',
        examples("edit last --line 12 --text 'Use port 8080.' --in-place", 'edit 3f2a --line 12 --dry-run'),
      )
      .action(reporting(runEdit)),
  delete: (command) =>
    command
      .option('--line <numbers...>', 'the rows on these lines; a call and its result go together', moreLines)
      .addOption(new Option('--turns <A[-B]>', 'this whole turn or these turns').argParser(someTurns).conflicts('line'))
      .addHelpText('after', examples('delete last --turns 4-5 --dry-run', 'delete 3f2a --line 12 14 --in-place'))
      .action(reporting(correcting(deleteFromSession))),
  note: (command) =>
    command
      .requiredOption('--line <number>', 'the line of the row that the note follows', wholeNumber)
      .requiredOption('--text <text>', 'what the model is told there, as from you')
      .addHelpText('after', examples("note last --line 12 --text 'We moved to Postgres after this.' --in-place"))
      .action(reporting(correcting(noteInSession))),
  rewind: (command) =>
    command
      .requiredOption('--turn <number>', 'the last turn to send; later turns stay in the file', wholeNumber)
      .addHelpText('after', examples('rewind last --turn 3 --in-place'))
      .action(reporting(correcting(rewindSession))),
};

export const define = (command: Command): Command =>
  COMMANDS[command.name()]!(
    withWriteFlags(command)
      .argument('<target>', ONE_TARGET)
      .option('--remove-thinking', 'also remove the signed thinking that comes after the change'),
  );
