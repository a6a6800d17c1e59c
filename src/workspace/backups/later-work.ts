// Which copy a restore takes when none is named, and what it would take away.
import { folderOf, nameOf } from '../../core/common/paths';
import { isRefusal, sentences } from '../../core/common/sentences';
import type { IndexedFile } from '../../core/document/indexed-file';
import type { Said } from '../../core/formats/edits';
import { formatOf } from '../../core/formats/format';
import { count, listOf } from '../../core/text/words';
import { Failure } from '../files/failure';
import type { FileStore } from '../files/file-store';
import { readSession } from '../files/read-session';
import { newestCopyOf, ownFileIn, type Backup, type Snapshot } from './backups';
import { audit, recordsAbout, writtenIn } from './format';
import type { Moved } from './namesakes';

const say = sentences({
  'changed-since-backup': ({ losses }: { losses: string[] }) =>
    `The session has changed since then, so nothing was restored. Restoring would take away ${listOf(losses)}, and bring back anything that was redacted after this copy was made.`,
  'already-undone':
    'The last change to this session has been undone already. Restoring the newest backup would make that change again.',
  'holds-removed-text':
    'This copy still holds text that you removed with a redaction or a scrub, so nothing was restored. If you restore the copy, run the scrub again before you resume the session.',
  'nothing-to-undo':
    'The last command changed nothing in this session, so there is nothing to undo. Restoring the newest backup would undo an earlier change, and bring back anything that it redacted.',
});

const hasOutcome = async (store: FileStore, { path }: Backup, wanted: string): Promise<boolean> =>
  (await recordsAbout(store, path)).some(({ outcome }) => outcome === wanted);

/** Records a save that had nothing to change, so that the restore after it does not undo an earlier one. */
export async function noteUnchanged(store: FileStore, path: string): Promise<void> {
  const newest = await newestCopyOf(store, path);
  if (newest?.kind === 'backup') await audit(store, newest.path, 'save', 'unchanged');
}

/** Of a session's copies, newest first, the one that undoes the last change, or finishes a restore that was cut short. */
export async function copyToUndo(store: FileStore, copies: readonly Backup[]): Promise<Backup | undefined> {
  // A copy that was never finished has no manifest.
  const newest = copies.find(({ manifest }) => manifest) ?? copies[0];
  if (!newest?.manifest) return newest;
  const begun = copies.find(({ path }) => nameOf(path) === newest.manifest!.restoring);
  return begun && !(await hasOutcome(store, newest, 'finished')) ? begun : newest;
}

/** Records that the undoing of `undone` made a session's newest copy, so that a second undo does not make the change again. */
export async function noteUndone(store: FileStore, session: string, undone: Backup): Promise<void> {
  const newest = await newestCopyOf(store, session);
  if (newest && newest.at > undone.at) await audit(store, newest.path, 'restore', 'unchanged');
}

export async function demandSomethingToUndo(store: FileStore, { path }: Backup): Promise<void> {
  const noted = (await recordsAbout(store, path)).findLast(({ outcome }) => outcome === 'unchanged');
  if (noted) throw new Failure(say(noted.action === 'restore' ? 'already-undone' : 'nothing-to-undo'));
}

export const HOLDS_REMOVED_TEXT = say('holds-removed-text');

/** If a copy holds text that was taken out afterwards: the first line of its own file that was changed then. */
export async function firstRedactedLine(store: FileStore, { path, session }: Backup): Promise<number | undefined> {
  const records = await recordsAbout(store, path);
  if (!records.some(({ action }) => action === 'redact')) return undefined;
  const lines = records.flatMap(({ files }) => files ?? []).find((file) => file.path === nameOf(session))?.lines;
  return [...(lines?.changed ?? []), ...(lines?.deleted ?? [])].reduce((a, b) => Math.min(a, b), Infinity);
}

/** How many turns a session has after the last message that an older copy of it has too. */
async function turnsAfter(old: File, now: File): Promise<number> {
  const copy = await readSession(old);
  const session = await readSession(now);
  return isRefusal(copy) || isRefusal(session) ? 0 : turnsAmong(missingFrom(copy, session).atEnd);
}

/** What has become of a session's files since they were as `isKnown` says, in words. */
async function lossesIn(
  store: FileStore,
  { main, files }: Snapshot,
  since: Backup,
  isKnown: (inHome: string, sha256: string) => boolean,
): Promise<string[]> {
  const home = folderOf(main);
  const changed = files.filter(({ path, file, sha256 }) => file.size > 0 && !isKnown(path.slice(home.length), sha256));
  const own = changed.find(({ path }) => path === main);
  const sides = changed.length - (own ? 1 : 0);
  const losses = sides > 0 ? [count(sides, 'new or changed side file')] : [];
  if (!own) return losses;
  const old = await ownFileIn(store, since);
  const turns = old ? await turnsAfter(old, own.file) : 0;
  return [turns > 0 ? count(turns, 'later turn') : 'the later changes', ...losses];
}

/** Throws if a session, where it is or where it was moved, holds anything that came after the change that made `backup`. */
export async function demandNoLaterWork(
  store: FileStore,
  backup: Backup,
  later: readonly Backup[],
  here: Snapshot,
  moved?: Moved,
): Promise<void> {
  const known = new Set<string>();
  const learn = async ({ path, manifest }: Backup): Promise<void> => {
    for (const file of manifest!.files) known.add(`${file.path} ${file.sha256}`);
    for (const { files } of await recordsAbout(store, path))
      for (const file of files ?? []) known.add(`${file.path} ${file.after}`);
  };
  await learn(backup);
  // A restore of this copy that was cut short had been allowed already.
  const last = later.at(-1);
  if (last?.manifest?.restoring === nameOf(backup.path) && !(await hasOutcome(store, last, 'finished')))
    await learn(last);
  const isKnown = (inHome: string, sha256: string): boolean => known.has(`${inHome} ${sha256}`);
  const losses = await lossesIn(store, here, backup, isKnown);
  if (moved) {
    // A move rewrites paths in side files too, and logs what it wrote in the new project.
    const isWritten = await writtenIn(store, folderOf(moved.group.main));
    const arrived = moved.move.manifest!;
    const isAsMoved = (inHome: string, sha256: string): boolean =>
      inHome === nameOf(backup.session)
        ? sha256 === arrived.movedTo!.sha256 && isKnown(inHome, arrived.files[0]!.sha256)
        : isWritten(sha256);
    losses.push(...(await lossesIn(store, moved.snapshot, backup, isAsMoved)));
  }
  if (losses.length > 0) throw new Failure(say('changed-since-backup', { losses }));
}

const saidIn = (file: IndexedFile): Said[] => formatOf(file).moves?.saidIn(file) ?? [];

/** The messages of a session that a copy of it lacks. `atEnd` are those after the last one that both have. */
export function missingFrom(copy: IndexedFile, session: IndexedFile): { all: Said[]; atEnd: Said[]; shared: number } {
  const inCopy = new Set(copy.entries.map(({ uuid }) => uuid));
  const said = saidIn(session);
  const all = said.filter(({ uuid }) => !inCopy.has(uuid));
  const atEnd = said.slice(said.findLastIndex(({ uuid }) => inCopy.has(uuid)) + 1);
  return { all, atEnd, shared: said.length - all.length };
}

export const turnsAmong = (said: readonly Said[]): number => said.filter(({ startsTurn }) => startsTurn).length;
