import { Option, type Command } from 'commander';
import { DEFAULT_BUDGET } from '../../core/reports/brief/wording';
import { count, listOf } from '../../core/text/words';
import type { ExportOptions } from '../../workspace/api/api.d';
import { exportDocument, FORMATS } from '../../workspace/operations/export';
import { examples, repeated, reporting, TARGETS } from '../terminal/define';
import { outputPaths, writeOutput } from '../terminal/destination';
import { eachOpened, someTargetsFor } from '../terminal/each-session';
import { EXIT, Report, shownPath } from '../terminal/report';
import { styled, tell } from '../terminal/screen';

async function run(report: Report, words: string[], flags: ExportOptions & { output?: string }): Promise<void> {
  const targets = await someTargetsFor(report, words);
  const pathFor = outputPaths(report, flags.output ?? '-', targets);
  await eachOpened(report, targets, async (session, target) => {
    const exported = await exportDocument(session, flags);
    const output = pathFor(exported.name);
    const { secrets, notes } = await exported.verdict();
    await writeOutput(output, exported.content);
    report.add(target, { output, secrets: secrets.length, notes });
    if (output !== '-') report.print(`Written to ${shownPath(output)}`);
    report.printNotes(notes);
    if (secrets.length === 0) return;
    report.raise(EXIT.found);
    const what = `${count(secrets.length, 'secret')} (${listOf([...new Set(secrets)])})`;
    tell(styled('yellow', shownPath(target.path)), `: the export holds ${what}. Do not share it as it is.`);
  });
}

export const define = (command: Command): Command =>
  command
    .argument('<target...>', TARGETS)
    .addOption(
      new Option(
        '--format <format>',
        'documents are redacted for sharing; messages is exactly the JSON that the model would get; brief is a first prompt for a new session',
      )
        .choices(FORMATS)
        .makeOptionMandatory(),
    )
    .option('-o, --output <path>', 'a file for one session, a folder for several (default: standard output)')
    .option('--budget <tokens>', `the most tokens of a brief (default: ${DEFAULT_BUDGET})`, Number)
    .option('--keep-secrets', 'keep secrets and doubtful values in a document')
    .option('--keep-identity', 'keep names, paths and hosts in a document')
    .option('--keep-images', 'embed images in HTML, though no check can read them')
    .option('--text <string>', 'also remove this text of your own from a document (can be repeated)', repeated)
    .addHelpText('after', examples('export last --format html --output session.html', 'export last --format brief'))
    .action(reporting(run));
