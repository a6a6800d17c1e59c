import { basename } from 'node:path';
import type { Command } from 'commander';
import { MAIN } from '../../core/conversation/places';
import { DEFAULT_SLIM } from '../../core/default-slim';
import { count, formatBytes, formatNumber } from '../../core/text/words';
import type { SlimOptions } from '../../workspace/api/api.d';
import { Failure, unlessRefused } from '../../workspace/files/failure';
import { findSession, readable } from '../../workspace/files/session-files';
import { slimSession } from '../../workspace/operations/changes';
import { slimStream } from '../../workspace/tools/slim';
import { whyUnopened, type Target } from '../targets';
import { examples, reporting, TARGETS, wholeNumber } from '../terminal/define';
import {
  destinationOf,
  printWritten,
  withWriteFlags,
  type Destination,
  type WriteFlags,
} from '../terminal/destination';
import { eachSession, targetsThat, tellOfUnreadableLines } from '../terminal/each-session';
import { Report } from '../terminal/report';
import { showProgress } from '../terminal/screen';

/** A file past the limits never opens, but can pass through Slim line by line into a copy. */
async function streamed(report: Report, target: Target, destination: Destination): Promise<void> {
  const { file, sideSources } = unlessRefused(readable(await findSession(target.store, target.group)));
  const { content, droppedLines } = await slimStream(file, (fraction) => showProgress('Slimming', fraction));
  const sides = sideSources.map(({ path, source }) => ({ path, content: source as File }));
  const written = await destination.writeCopy({
    name: basename(target.path),
    files: [{ path: MAIN, content }, ...sides],
  });
  const changes = [`Removes ${count(droppedLines, 'line')}.`];
  const sizes = { before: { bytes: file.size }, after: { bytes: content.size } };
  report.add(target, { changed: content.size !== file.size, changes, ...sizes, ...written });
  report.printAbout(target.path, `${formatBytes(file.size)} → ${formatBytes(content.size)}`);
  printWritten(report, written);
}

async function run(report: Report, words: string[], flags: SlimOptions & WriteFlags): Promise<void> {
  const targets = await targetsThat(report, words, ({ edits }) => edits, 'edit');
  const destination = destinationOf(report, flags, targets);
  await eachSession(report, targets, async (target, open) => {
    const session = await open().catch((error: unknown) => {
      const why = whyUnopened(error);
      if (!why?.canBeSlimmed) throw error;
      if (!flags.inPlace && flags.fit === undefined) return undefined;
      throw new Failure({ code: why.code, data: why.data, text: `${why.refused} Slim it with --output alone first.` });
    });
    if (!session) return streamed(report, target, destination);
    tellOfUnreadableLines(report, target, session.transcript);
    const slimmed = slimSession(session, flags);
    const written = await destination.write(target, session);
    report.add(target, { ...slimmed, ...written });
    const { before, after, changed, changes } = slimmed;
    const sizes = `${formatBytes(before.bytes)} → ${formatBytes(after.bytes)}, about ${formatNumber(before.tokens)} → ${formatNumber(after.tokens)} tokens`;
    report.printAbout(target.path, changed ? sizes : 'nothing to remove');
    report.printNotes(changes);
    printWritten(report, written);
  });
}

export const define = (command: Command): Command =>
  withWriteFlags(command)
    .argument('<target...>', TARGETS)
    .option('--fit <tokens>', 'also cut what the model gets, oldest first, down to this many tokens', wholeNumber)
    .option(
      '--spare <turns>',
      `the latest turns that no cut touches (default: ${DEFAULT_SLIM.sparedTurns})`,
      wholeNumber,
    )
    .option('--file-copies', 'also remove the copies of files that were read or edited, which recover needs')
    .addHelpText('after', examples('slim last --fit 100000 --in-place'))
    .action(reporting(run));
