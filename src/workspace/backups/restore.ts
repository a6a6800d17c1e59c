import { folderOf, nameOf, sessionIdOf } from '../../core/common/paths';
import { isRefusal, refuse, sentences, type Refusal, type Sentence } from '../../core/common/sentences';
import type { FileGroup } from '../../core/library/layout';
import { count, listOf } from '../../core/text/words';
import { Failure, reasonFor, unlessRefused } from '../files/failure';
import type { FileStore } from '../files/file-store';
import { readOpening } from '../files/read-session';
import { listFolder } from '../files/session-files';
import { hashOf } from '../files/source';
import {
  contentsOf,
  copiesOf,
  fileIn,
  newestCopyOf,
  pruneBackups,
  snapshotNow,
  type Backup,
  type Snapshot,
} from './backups';
import { audit } from './format';
import { demandNoClient, demandQuiet, putFiles, removeSideFile, trashSnapshot, writing } from './write-files';
import { demandNoLaterWork, firstRedactedLine, HOLDS_REMOVED_TEXT, noteUndone } from './later-work';
import { namesakeNotes, projectsAround, whereabouts, type Moved } from './namesakes';

/** Claude Code's cleanup removes a session after 30 days, unless it is told otherwise. */
const NEAR_CLEANUP = 23 * 86_400_000;

const say = sentences({
  'backup-gone': 'That copy is no longer there.',
  'id-taken': 'A session with this id exists again, and is never overwritten.',
  'no-session-file':
    'This backup holds only side files, and the session’s own file is neither in its folder, nor in a later backup or the trash. Nothing was restored.',
  'replaced-backed-up': 'The version that it replaced, with any later turns, is now the newest backup.',
  'move-undone': ({ project }: { project: string }) =>
    `The move to ${project} is undone. The moved copy is now in that project’s trash.`,
  'also-moved': ({ project }: { project: string }) =>
    `The session had been moved to ${project}. Suture cannot reach that folder from here, so the session there is left as it is.`,
  'move-half-undone': ({ reason }: { reason: Sentence }) =>
    `The session is back, but it is still in the project that it was moved to as well. ${reason.text} Restore it again to finish.`,
  'kept-in-trash':
    'The session is old enough that Claude Code’s cleanup may remove it soon, so its copy stays in the trash.',
  'later-files-removed': ({ files }: { files: number }) =>
    `That backup also holds ${count(files, 'side file')} that did not exist in the restored version, and that the restore removed.`,
  'taken-from-later': ({ files }: { files: number }) =>
    `This backup held only part of the session, so ${count(files, 'file was', 'files were')} taken from the next copy after it.`,
  'left-as-they-are': ({ names }: { names: string[] }) =>
    `No backup shows how ${names.length > 3 ? count(names.length, 'other file') : listOf(names)} stood at the time, so that is left as it is now.`,
});

/** A backup's files. One that is not whole is filled up with what the later copies show of the others, earliest first. */
async function filesAsTheyWere(store: FileStore, backup: Backup, later: readonly Backup[]) {
  const files = new Map((await contentsOf(store, backup)).map((file) => [file.path, file]));
  const own = files.size;
  const isWhole = backup.kind === 'trash' || backup.manifest!.isWhole === true;
  for (const copy of isWhole ? [] : later) {
    for (const file of await contentsOf(store, copy, (path) => !files.has(path))) files.set(file.path, file);
    if (copy.kind === 'trash' || copy.manifest!.isWhole) break;
  }
  return { files, isWhole, borrowed: files.size - own };
}

async function putBack(
  store: FileStore,
  backup: Backup,
  { files, isWhole, borrowed }: Awaited<ReturnType<typeof filesAsTheyWere>>,
  snapshot: Snapshot,
): Promise<Sentence[]> {
  const others = snapshot.files.filter(({ path }) => !files.has(path));
  const removals = isWhole && backup.kind === 'backup' ? others.map(({ path }) => ({ path, content: null })) : [];
  // A file that is there keeps its place in time.
  const wanted = [...files.values()].map((file) =>
    fileIn(snapshot, file.path) ? { ...file, modified: undefined } : file,
  );
  const restoring = { ...snapshot, restoring: nameOf(backup.path) };
  const done = await putFiles(store, 'restore', restoring, [...wanted, ...removals], backup.path);
  return [
    done.backup !== undefined && say('replaced-backed-up'),
    removals.length > 0 && say('later-files-removed', { files: removals.length }),
    borrowed > 0 && say('taken-from-later', { files: borrowed }),
    !isWhole && others.length > 0 && say('left-as-they-are', { names: others.map(({ path }) => nameOf(path)) }),
  ].filter((note) => note !== false);
}

/** Puts what a move made of a session in the trash, as a move back to `home`, so that its id is in one project again. */
async function undoMove(store: FileStore, { group, move, snapshot }: Moved, home: string): Promise<Sentence[]> {
  if (snapshot.files.length > 0) {
    const file = (await store.read(home))!;
    const folder = nameOf(folderOf(home).slice(0, -1));
    const back = { project: (await readOpening(file)).cwd ?? folder, folder, sha256: await hashOf(file) };
    unlessRefused(await writing(store, group.main, () => trashSnapshot(store, { ...snapshot, movedTo: back })));
    return [say('move-undone', move.manifest!.movedTo!)];
  }
  // A run that was cut short can have left side files, which its copy in the trash holds.
  const copy = (await copiesOf(store, group.main)).find(({ kind, manifest }) => kind === 'trash' && manifest);
  if (!copy) return [];
  const trashed = new Set(copy.manifest!.files.map(({ path, sha256 }) => `${folderOf(group.main)}${path} ${sha256}`));
  const removeLeftovers = async (): Promise<void> => {
    for (const path of [...group.sides.values(), ...(await listFolder(store, `${sessionIdOf(group.main)}/`)).files]) {
      const file = await store.read(path);
      if (file && trashed.has(`${path} ${await hashOf(file)}`)) await removeSideFile(store, group.main, path);
    }
  };
  unlessRefused(await writing(store, group.main, removeLeftovers));
  return [];
}

/** Until this last step, the same restore can be run again, and finishes what is left. */
async function finish(store: FileStore, backup: Backup): Promise<Sentence[]> {
  const newest = await newestCopyOf(store, backup.session);
  if (newest?.manifest!.restoring) await audit(store, newest.path, 'restore', 'finished');
  if (backup.kind !== 'trash') return [];
  const age = Date.now() - ((await store.read(backup.session))?.lastModified ?? 0);
  if (age > NEAR_CLEANUP && !backup.manifest!.movedTo) return [say('kept-in-trash')];
  await store.remove(backup.path, { recursive: true });
  return [];
}

/**
 * Makes a session as it was in a backup or in the trash, and says what it could not. `present` is the session as it is
 * known now, if it is there. With `overLaterWork`, the user has agreed to set aside what came after the change that is
 * undone. That goes into a backup or the trash. With `isUndo`, the user named no copy.
 */
export async function restore(
  store: FileStore,
  { path, session }: Pick<Backup, 'path' | 'session'>,
  present?: { group: FileGroup; title: string },
  { overLaterWork = false, isUndo = false } = {},
): Promise<{ notes: Sentence[] } | Refusal> {
  const result = await writing(store, session, async () => {
    const copies = await copiesOf(store, session);
    const backup = copies.find((copy) => copy.path === path);
    if (!backup) throw new Failure(say('backup-gone'));
    await demandNoClient(store, session);
    const later = copies.filter(({ at, manifest }) => at > backup.at && manifest).reverse();
    const old = await filesAsTheyWere(store, backup, later);
    const group = present?.group ?? { main: session, sides: new Map() };
    const here = await snapshotNow(store, group, present?.title ?? '', old.files.keys());
    const own = fileIn(here, session);
    if (!own && !old.files.has(session)) throw new Failure(say('no-session-file'));
    // An empty file is no session: it is what a restore that was cut short leaves.
    if (backup.kind === 'trash' && own?.file.size && own.sha256 !== old.files.get(session)?.sha256)
      throw new Failure(say('id-taken'));
    const moved = await whereabouts(store, [...later.toReversed(), backup]);
    if (moved) await demandQuiet(store, moved.snapshot);
    if (!overLaterWork) await demandNoLaterWork(store, backup, later, here, moved);
    // Restoring a backup is how a redaction is undone, but nobody takes a session from the trash for that.
    if (!overLaterWork && backup.kind === 'trash' && (await firstRedactedLine(store, backup)) !== undefined)
      throw new Failure(HOLDS_REMOVED_TEXT);
    const notes = await putBack(store, backup, old, here);
    // Only now, since the backup that was being restored may be beyond the bounds.
    await pruneBackups(store, folderOf(session));
    return { backup, moved, notes };
  });
  if (isRefusal(result)) return result;
  const { backup, moved, notes } = result;
  try {
    // Only once the lock is let go: a browser's locks go by the name alone, which a namesake shares.
    if (moved) notes.push(...(await undoMove(store, moved, session)));
  } catch (error) {
    return refuse(say('move-half-undone', { reason: reasonFor(error) }));
  }
  const { movedTo } = backup.manifest!;
  if (movedTo && projectsAround(session) === undefined) notes.push(say('also-moved', movedTo));
  notes.push(...(await namesakeNotes(store, session)));
  for (const changed of isUndo ? [session, moved?.group.main ?? []].flat() : [])
    await noteUndone(store, changed, backup).catch(() => undefined);
  notes.push(...(await finish(store, backup).catch((error: unknown) => [reasonFor(error)])));
  return { notes };
}
