import { Option, type Command } from 'commander';
import { count } from '../../core/text/words';
import { addBeside, bringCheckpointsTo, makeBranch } from '../outputs';
import { examples, ONE_TARGET, reporting, wholeNumber } from '../terminal/define';
import { destinationOf, printWritten, type WriteFlags, type Written } from '../terminal/destination';
import { eachOpened, oneTargetFor } from '../terminal/each-session';
import { stepsAfterCopy } from '../terminal/next-steps';
import { EXIT, type Report } from '../terminal/report';

async function run(report: Report, word: string, { turn, ...flags }: WriteFlags & { turn: number }): Promise<void> {
  const target = await oneTargetFor(report, word);
  const elsewhere = (flags.output !== undefined || flags.dryRun) && destinationOf(report, flags, [target]);
  await eachOpened(report, [target], async (session) => {
    const { copy, ...made } = makeBranch(session, turn, flags.output);
    const where: Written = elsewhere ? await elsewhere.writeCopy(copy) : { output: await addBeside(target, copy) };
    if (elsewhere && where.output) await bringCheckpointsTo(where.output, copy);
    const written = { ...where, ...stepsAfterCopy(where.output, session.conversation.about()) };
    report.add(target, { ...made, ...written });
    report.printAbout(target.path, `a new session that ends with turn ${turn}. This one is not changed.`);
    report.printNotes(made.notes);
    if (made.problems > 0) {
      report.print(
        `  The new session has ${count(made.problems, 'problem')}. Run “session-suture check” on the new session for details.`,
      );
      report.raise(EXIT.found);
    }
    printWritten(report, written);
  });
}

export const define = (command: Command): Command =>
  command
    .argument('<target>', ONE_TARGET)
    .requiredOption('--turn <number>', 'the last turn of the new session', wholeNumber)
    .option('-o, --output <path>', 'a new file, or a folder to put it in (default: beside the session)')
    .addOption(new Option('--dry-run', 'say what would happen, and write nothing').conflicts('output'))
    .addHelpText('after', examples('branch last --turn 3'))
    .action(reporting(run));
