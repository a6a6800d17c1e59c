import { resolve } from 'node:path';
import type { Command } from 'commander';
import { groupBy } from '../../core/common/collections';
import { nameOf } from '../../core/common/paths';
import { sentences } from '../../core/common/sentences';
import { portablePath, resolvePath } from '../../core/reports/recovery/paths';
import { maskerFor } from '../../core/secrets/mask';
import { listOf } from '../../core/text/words';
import { Failure } from '../../workspace/files/failure';
import { finish } from '../../workspace/jobs/jobs';
import { activity } from '../../workspace/tools/activity';
import type { FileNote } from '../../workspace/tools/recovered-files';
import { writeInto } from '../outputs';
import { openTarget } from '../targets';
import { examples, ONE_TARGET, reporting } from '../terminal/define';
import { outputPaths, writeOutput } from '../terminal/destination';
import { oneTargetFor, tellOfUnreadableLines } from '../terminal/each-session';
import { EXIT, shownPath, type Report } from '../terminal/report';

const say = sentences({
  'no-files-written': 'This session changed no file that can be recovered.',
  'no-such-file': ({ file, paths }: { file: string; paths: string[] }) =>
    `This session did not change ${file}. It changed ${listOf(paths.slice(0, 10))}${paths.length > 10 ? ', among others' : ''}.`,
  'ambiguous-file': ({ file, paths }: { file: string; paths: string[] }) =>
    `${file} fits ${listOf(paths.slice(0, 10))}. Give more of its path.`,
});

/** By its path, whole or from the project's folder, or else by the end of it. */
function named(file: string, notes: readonly FileNote[], project: string): FileNote {
  const wanted = file.replaceAll('\\', '/');
  const exact = notes.filter(({ path }) => path === resolvePath(wanted, project));
  const fitting = exact.length > 0 ? exact : notes.filter(({ path }) => path.endsWith(`/${wanted}`));
  if (fitting.length === 1) return fitting[0]!;
  const paths = (fitting.length > 0 ? fitting : notes).map(({ path }) => path);
  throw new Failure(say(fitting.length > 0 ? 'ambiguous-file' : 'no-such-file', { file, paths }));
}

async function run(report: Report, word: string, file: string | undefined, flags: { output: string }): Promise<void> {
  const target = await oneTargetFor(report, word);
  const pathFor = outputPaths(report, flags.output, [target]);
  const session = await openTarget(target);
  tellOfUnreadableLines(report, target, session.transcript);
  const tools = activity(session);
  const all = await tools.fileNotes();
  if (all.length === 0) throw new Failure(say('no-files-written'));
  const one = file === undefined ? undefined : named(file, all, session.conversation.about().cwd ?? '');
  const whole = flags.output === '-' ? '-' : resolve(flags.output);
  const output = one ? pathFor(portablePath('/', `/${nameOf(one.path)}`)) : whole;
  if (one) await writeOutput(output, new Blob([(await tools.latestText(one.path))!]));
  else if (/^-$|\.(patch|diff)$/.test(output)) await writeOutput(output, await tools.exportPatch());
  else if (output.endsWith('.zip')) await writeOutput(output, await tools.exportFiles());
  else await writeInto(output, await tools.recoveredFiles());

  const files = one ? [one] : all;
  // A reason can quote a command.
  const mask = files.every(({ label }) => label === 'exact') ? String : await finish(maskerFor(session.history.files));
  const notes = files.map(({ path, label, versions, asOf, reason }) => {
    return { path, label, versions, asOf: asOf ?? null, reason: mask(reason.text) };
  });
  report.add(target, { output, files: notes });
  report.printTable([['State', 'File'], ...notes.map(({ label, asOf, path }) => [asOf ?? label, path])]);
  for (const [reason, own] of groupBy(
    notes.filter(({ label }) => label !== 'exact'),
    (note) => note.reason,
  ))
    report.print(`\n${listOf(own.map(({ path }) => nameOf(path)))}: ${reason}`);
  if (output !== '-') report.print(`Written to ${shownPath(output)}`);
  if (files.some(({ label }) => label === 'partial')) report.raise(EXIT.found);
}

export const define = (command: Command): Command =>
  command
    .argument('<target>', ONE_TARGET)
    .argument('[file]', 'one file, by its path or the end of it (default: all that the session changed)')
    .requiredOption(
      '-o, --output <path>',
      'the file; for all files a folder, a .zip or a .patch; - for standard output',
    )
    .addHelpText('after', examples('recover last src/cart.ts --output cart.ts', 'recover 3f2a --output recovered'))
    .action(reporting(run));
