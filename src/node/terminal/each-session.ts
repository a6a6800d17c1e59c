// The sessions that a command works on, one after another.
import { isRefusal, refuse, sentences, type Refusal } from '../../core/common/sentences';
import { limitsOf, type Limits } from '../../core/conversation/about';
import type { IndexedFile } from '../../core/document/indexed-file';
import { doctorOf, formatOf, tallyOf, type Format } from '../../core/formats/format';
import { formatAt } from '../../core/library/layout';
import { whereaboutsOf } from '../../core/library/whereabouts';
import { count } from '../../core/text/words';
import { Failure, reasonFor } from '../../workspace/files/failure';
import { sourceIn } from '../../workspace/files/file-store';
import { readSession } from '../../workspace/files/read-session';
import type { Task } from '../../workspace/library/helpers';
import { startTask } from '../../workspace/library/tasks';
import type { Session } from '../../workspace/session/session';
import { historyFolders } from '../homes';
import { libraryOf, pathIn } from '../library';
import {
  findTarget,
  findTargets,
  FOLDER_UNREAD,
  noSessionHere,
  noSessionsIn,
  openTarget,
  whyUnopened,
  type FindOptions,
  type Target,
} from '../targets';
import { EXIT, Report, shownPath } from './report';
import { progressOf, showProgress, styled, tell } from './screen';

const say = sentences({
  'not-in-history': ({ id, where, canReturn }: { id: string; where: string; canReturn: boolean }) =>
    `The session ${id} cannot be changed. ${where}${canReturn ? ` To bring it back: session-suture restore ${id}` : ''}`,
});

/** Where `last` found no session in this project, or an id found only a copy, a command that writes stops, and one that reads says what it took. */
export function checkFallback(report: Report, { isFallback, path, id, copy }: Target): void {
  if (copy) {
    const where = whereaboutsOf({ copy: copy.kind }).explanation!;
    if (!report.onlyReads) throw new Failure(say('not-in-history', { id, where, canReturn: copy.kind !== 'prompts' }));
    tell(`${id}: ${where}`);
  }
  if (!isFallback) return;
  if (!report.onlyReads) throw new Failure(noSessionHere());
  tell(`This folder’s project has no session, so “last” is the newest of another project: ${shownPath(path)}`);
}

export async function oneTargetFor(report: Report, word: string): Promise<Target> {
  const target = await findTarget(word);
  checkFallback(report, target);
  return target;
}

/** The sessions that some words name. A folder among them that cannot be read is reported. */
export async function targetsFor(report: Report, words: readonly string[], options?: FindOptions): Promise<Target[]> {
  const { targets, unread, warnings = [] } = await findTargets(words, options);
  for (const warning of warnings) tell(warning);
  for (const target of targets) if (target.isNamed) checkFallback(report, target);
  for (const path of unread) report.fail({ path, id: '' }, FOLDER_UNREAD);
  return targets;
}

/** The same, where having looked at nothing must not pass for success. */
export async function someTargetsFor(
  report: Report,
  words: readonly string[],
  options?: FindOptions,
): Promise<Target[]> {
  const targets = await targetsFor(report, words, options);
  if (targets.length === 0) throw new Failure(noSessionsIn(words.length > 0 ? [...words] : historyFolders()));
  return targets;
}

/** The same, for a command that needs something of an agent. A session that lacks it, and was only found, is passed over. */
export async function targetsThat(
  report: Report,
  words: readonly string[],
  offers: (format: Format) => unknown,
  limit: keyof Limits,
  options?: FindOptions,
): Promise<Target[]> {
  const all = await someTargetsFor(report, words, options);
  const passed = new Set(all.filter(({ isNamed, group }) => !isNamed && !offers(formatAt(group.main))));
  const [first] = passed;
  if (!first) return all;
  const why = limitsOf(formatAt(first.group.main))[limit];
  if (passed.size === all.length) throw new Failure(why);
  tell(`Skipped ${count(passed.size, 'session')}. ${why.text}`);
  return all.filter((target) => !passed.has(target));
}

/** Works through sessions in order. One that fails is named, and the rest go on. */
export async function eachSession(
  report: Report,
  targets: readonly Target[],
  work: (target: Target, open: () => Promise<Session>) => Promise<void>,
): Promise<void> {
  for (const [index, target] of targets.entries()) {
    const what = targets.length > 1 ? `Session ${index + 1} of ${targets.length}` : 'Reading';
    const onProgress = (fraction: number): void => showProgress(what, (index + fraction) / targets.length);
    onProgress(0);
    await work(target, () => openTarget(target, onProgress)).catch((error: unknown) =>
      report.fail(target, reasonFor(error), whyUnopened(error) ? undefined : EXIT.refused),
    );
  }
}

/** The same, for a command whose result misses what unreadable lines hold, and says so. */
export const eachOpened = (
  report: Report,
  targets: readonly Target[],
  work: (session: Session, target: Target) => Promise<void>,
): Promise<void> =>
  eachSession(report, targets, async (target, open) => {
    const session = await open();
    tellOfUnreadableLines(report, target, session.transcript);
    await work(session, target);
  });

/** Has the library do a task that only reads, and shows each session's result in order. One that fails is named. */
export async function eachResult<Argument, Result>(
  report: Report,
  targets: readonly Target[],
  task: Task<Argument, Result>,
  argument: Argument,
  show: (target: Target, result: Result) => void,
): Promise<void> {
  const outcomes = startTask(await libraryOf(targets, { isCached: true }), task, () => argument, {
    only: targets.map(pathIn),
    ...progressOf('Reading'),
  });
  for (const target of targets) {
    const { result } = await outcomes.get(pathIn(target))!;
    if (isRefusal(result)) report.fail(target, result);
    else show(target, result);
  }
}

/** Doctor's name for what spoilt the lines. */
function causeIn(transcript: IndexedFile): string {
  const { verdict, problems } = doctorOf(transcript).health();
  const cause = problems.find(({ hidesRecords }) => hidesRecords);
  return cause ? ` ${cause.title}: “fix” repairs that.` : verdict === 'not-checked' ? '' : ' “check” says more.';
}

/** Says that a result misses what unreadable lines hold. If that is the whole conversation, the run does not pass. */
export function tellOfUnreadableLines(report: Report, target: Target, transcript: IndexedFile): void {
  const lines = transcript.entries.filter(({ form }) => form === 'unreadable');
  if (lines.length === 0) return;
  const what = `${count(lines.length, 'line')} could not be read, from line ${transcript.position(lines[0]!.line) + 1}`;
  const cause = causeIn(transcript);
  tell(styled('yellow', shownPath(target.path)), `: ${what}, so the result may be incomplete.${cause}`);
  if (formatOf(transcript).resume && tallyOf(transcript).messages === 0) report.raise(EXIT.found);
}

/** The same for a session that is not open. Gives the reason if it does not open. */
export async function lookForUnreadableLines(report: Report, target: Target): Promise<Refusal | undefined> {
  const transcript = await sourceIn(target.store, target.group.main)
    .then((source) => source && readSession(source))
    .catch((error: unknown) => refuse(reasonFor(error)));
  if (isRefusal(transcript)) return transcript;
  if (transcript) tellOfUnreadableLines(report, target, transcript);
  return undefined;
}
