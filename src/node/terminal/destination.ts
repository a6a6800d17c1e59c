// Where a command writes: --output, --in-place or --dry-run.
import { statSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { sentences } from '../../core/common/sentences';
import { count, listOf } from '../../core/text/words';
import { Failure } from '../../workspace/files/failure';
import type { Session } from '../../workspace/session/session';
import { filesNow, saveInPlace, writeCopy, writeInto, type Copy } from '../outputs';
import type { Target } from '../targets';
import { stepsAfterCopy, stepsAfterSave, type NextSteps } from './next-steps';
import { EXIT, Report, shownPath } from './report';
import { styled, tell, writeContent } from './screen';

export interface WriteFlags {
  output?: string;
  inPlace?: boolean;
  dryRun?: boolean;
}

const say = sentences({
  'no-destination': 'Say where the result goes: --output PATH, --in-place or --dry-run.',
  'several-to-output': 'Standard output takes one session. For several, give --output a folder.',
  'output-taken': 'Standard output cannot carry both --json and a file. Give --output a path.',
  'output-not-folder': ({ output }: { output: string }) => `${output} is a file, and several sessions need a folder.`,
  'sides-left-out': ({ files }: { files: number }) =>
    `Standard output carries only the session’s own file, without its ${count(files, 'side file')}.`,
  'sides-unread': ({ names }: { names: string[] }) =>
    `${listOf(names)} could not be read, and so ${names.length > 1 ? 'were' : 'was'} neither changed nor copied.`,
});

export const withWriteFlags = (command: Command): Command =>
  command
    .addOption(
      new Option(
        '-o, --output <path>',
        'write a copy: a file for one session, a folder for several, - for standard output',
      ).conflicts(['inPlace', 'dryRun']),
    )
    .addOption(new Option('--in-place', 'save over the session, after a backup').conflicts('dryRun'))
    .option('--dry-run', 'say what would change, and write nothing');

/** Gives the path for a file of some name under --output, or `-`. */
export function outputPaths(report: Report, output: string, targets: readonly Target[]): (name: string) => string {
  if (output === '') throw new Failure(say('no-destination'));
  if (output === '-') {
    if (targets.length > 1) throw new Failure(say('several-to-output'));
    if (report.isJson) throw new Failure(say('output-taken'));
    report.isOutputTaken = true;
    return () => output;
  }
  const there = statSync(output, { throwIfNoEntry: false });
  if (targets.length > 1 && there && !there.isDirectory()) throw new Failure(say('output-not-folder', { output }));
  // A script that names a folder gets a folder, also on the day that it holds one session.
  const isFolder =
    targets.length > 1 || there?.isDirectory() || /[/\\]$/.test(output) || (!targets[0]?.isNamed && !extname(output));
  return (name) => resolve(isFolder ? join(output, name) : output);
}

/** Writes one new file, or for `-` to standard output. */
export const writeOutput = (path: string, content: Blob): Promise<void> =>
  path === '-' ? writeContent(content) : writeInto(dirname(path), [{ path: basename(path), content }]);

/** What became of a result. */
export interface Written extends NextSteps {
  output?: string;
  backup?: string | null;
  dryRun?: true;
}

export type Destination = ReturnType<typeof destinationOf>;

export function destinationOf(report: Report, flags: WriteFlags, targets: readonly Target[]) {
  const { output, inPlace, dryRun } = flags;
  if (output === undefined && !inPlace && !dryRun) throw new Failure(say('no-destination'));
  const pathFor = output === undefined ? undefined : outputPaths(report, output, targets);

  async function writeOut({ name, files }: Copy): Promise<Written> {
    const path = pathFor?.(name);
    if (path === undefined) return { dryRun: true };
    await (path === '-' ? writeContent(files[0]!.content) : writeCopy(path, files));
    if (path === '-' && files.length > 1) tell(say('sides-left-out', { files: files.length - 1 }).text);
    return { output: path };
  }

  return {
    writeCopy: writeOut,
    /** Writes a session, or under --output `copy`, if that differs from its files. */
    async write(target: Target, session: Session, copy?: Copy): Promise<Written> {
      if (session.unread.length > 0) {
        tell(shownPath(target.path), `: ${say('sides-unread', { names: session.unread }).text}`);
        report.raise(EXIT.found);
      }
      if (dryRun) return { dryRun };
      const about = session.conversation.about();
      if (inPlace) {
        const backup = await saveInPlace(target, session);
        return { backup, ...(backup && stepsAfterSave(target.path, about)) };
      }
      const written = await writeOut(copy ?? { name: session.name, files: filesNow(session) });
      return { ...written, ...stepsAfterCopy(written.output, about) };
    },
  };
}

export function printWritten(report: Report, { output, backup, dryRun, resume, undo }: Written): void {
  if (dryRun) report.print(styled('dim', '  Nothing was written, since this is a dry run.'));
  if (output && output !== '-') report.print(`  Written to ${shownPath(output)}`);
  if (backup) report.print('  Saved in place. ', styled('dim', `The backup is ${shownPath(backup)}`));
  if (resume) report.printLast('  To resume it: ', styled('bold', resume));
  if (undo) report.printLast('  To undo this: ', styled('bold', undo));
  else if (output && output !== '-') report.printLast('  To undo this, delete the copy. The original was not changed.');
}
