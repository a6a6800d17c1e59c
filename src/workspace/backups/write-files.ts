// The one way that a session's files are added, overwritten, removed or put in the trash.
import { folderOf, nameOf, sessionIdOf } from '../../core/common/paths';
import { refuse, sentences, type Refusal, type Sentence } from '../../core/common/sentences';
import { limitsOf } from '../../core/conversation/about';
import { USUAL_FORMAT } from '../../core/formats/index';
import { formatAt, type FileGroup } from '../../core/library/layout';
import { BACKUPS_FOLDER } from '../../core/library/listed-paths';
import { count, listOf } from '../../core/text/words';
import { Failure, reasonFor } from '../files/failure';
import { readBack, writeNew, type FileStore, type NewFile, type Staged } from '../files/file-store';
import { formatOfSource } from '../files/read-session';
import { findSession, stampOf } from '../files/session-files';
import { hashOf } from '../files/source';
import { backUp, fileIn, snapshotOf, type Hashed, type Snapshot } from './backups';
import { audit, writtenIn, type AuditRecord, type BackupKind, type ChangedLines } from './format';

const QUIET_TIME = 15_000;
const TAIL = 256 * 1024;

const say = sentences({
  'library-read-only': 'This library is read-only.',
  locked: 'Another tab is writing to this session, or a command is. Wait for it to finish, then try again.',
  'changed-on-disk':
    'The session has changed on disk since Suture read it, so it was left alone. If Claude Code is running in it, quit that first. Then load the new version of the session, and try again.',
  'open-in-client': ({ pid }: { pid: number }) =>
    `Claude Code has this session open, in process ${pid}, so the session was left alone. Quit that Claude Code, and try again.`,
  'maybe-open-in-client': ({ pid, notePath }: { pid: number; notePath: string; notedAt: number }) =>
    `Claude Code says that it has this session open, in process ${pid}, so the session was left alone. Quit that Claude Code, and try again. Suture cannot see that process from here. If it is already gone, delete the file that it left, ${notePath}.`,
  'recently-written': ({ seconds }: { seconds: number }) =>
    `This session was written to in the last 15 seconds, so Claude Code may be running in it. Quit Claude Code, wait ${count(seconds, 'second')}, and try again.`,
  'partly-replaced': ({ reason, names }: { reason: Sentence; names: string[] }) =>
    `${reason.text} Already replaced: ${listOf(names)}. The backup holds everything as it was.`,
});

export const CHANGED_ON_DISK = say('changed-on-disk');

/** Runs work that writes to one session, unless another writer is doing so. Any failure becomes a refusal. */
export async function writing<T>(store: FileStore, path: string, work: () => Promise<T>): Promise<T | Refusal> {
  if (!formatAt(path).canSaveInPlace) return refuse(limitsOf(formatAt(path)).saveInPlace);
  if (!store.canWrite) return refuse(say('library-read-only'));
  try {
    const release = await store.lock(path);
    return release ? await work().finally(release) : refuse(say('locked'));
  } catch (error) {
    return refuse(reasonFor(error));
  }
}

/**
 * Throws if a client has a session open. It never reads the file again, so it would send what was taken out, and hang
 * its next turn from a record that is gone.
 */
export async function demandNoClient(store: FileStore, path: string): Promise<void> {
  const clients = await store.clientsWith?.(path);
  const client = clients?.find(({ isSure }) => isSure) ?? clients?.[0];
  if (!client) return;
  const { pid, notePath, notedAt, isSure } = client;
  throw new Failure(isSure ? say('open-in-client', { pid }) : say('maybe-open-in-client', { pid, notePath, notedAt }));
}

/** Throws if a client has a session open, or may have. */
export async function demandQuiet(store: FileStore, snapshot: Snapshot): Promise<void> {
  await demandNoClient(store, snapshot.main);
  await demandNoRecentWrite(store, snapshot);
}

/**
 * Throws if something other than Suture wrote to one of a session's files a moment ago. That is the only sign of a client
 * whose note cannot be read, or that keeps none.
 */
export async function demandNoRecentWrite(store: FileStore, { main, files }: Snapshot): Promise<void> {
  const ageOf = ({ file }: Hashed): number => Date.now() - file.lastModified;
  // A time far in the future comes from another machine's clock.
  const fresh = files.filter((hashed) => Math.abs(ageOf(hashed)) < QUIET_TIME);
  if (fresh.length === 0) return;
  const own = files.find(({ path }) => path === main)?.file;
  const canSeeClients = (await store.clientsWith?.(main)) !== undefined;
  if (canSeeClients && own && USUAL_FORMAT.clients?.wouldLeaveNote(await own.slice(-TAIL).text())) return;
  const isOwn = await writtenIn(store, folderOf(main));
  const ages = fresh.filter(({ sha256 }) => !isOwn(sha256)).map(ageOf);
  if (ages.length > 0)
    throw new Failure(say('recently-written', { seconds: Math.ceil((QUIET_TIME - Math.min(...ages)) / 1000) }));
}

/** The quick check, made last of all: an append changes the size. */
async function demandSameStamp(store: FileStore, { path, file }: Hashed): Promise<void> {
  const now = await store.read(path);
  if (!now || stampOf(now) !== stampOf(file)) throw new Failure(CHANGED_ON_DISK);
}

export async function demandUnchanged(store: FileStore, originals: readonly (Hashed | undefined)[]): Promise<void> {
  for (const { path, sha256 } of originals.filter((original) => original !== undefined)) {
    const now = await store.read(path);
    if (!now || (await hashOf(now)) !== sha256) throw new Failure(CHANGED_ON_DISK);
  }
}

export interface FileChange extends Omit<NewFile, 'content'> {
  /** Null removes the file. */
  content: Blob | null;
  lines?: ChangedLines;
}

type Action = 'save' | 'restore' | 'move';

/** A session's own file is written last, so that it never stands without its side files. */
async function inOrder<T extends FileChange>(main: string, files: readonly T[]): Promise<(T & { sha256?: string })[]> {
  const hashed: T[] = [];
  for (const file of files)
    hashed.push(file.content && !file.sha256 ? { ...file, sha256: await hashOf(file.content) } : file);
  return hashed.sort((a, b) => Number(a.path === main) - Number(b.path === main));
}

/** Writes new files of a session, and logs them. */
export async function addFiles(store: FileStore, main: string, files: readonly NewFile[], restoredFrom?: string) {
  const hashed = await inOrder(main, files);
  await writeNew(store, hashed);
  const logged = hashed.map(({ path, sha256 }) => ({ path, before: null, after: sha256! }));
  const about = restoredFrom ?? `${folderOf(main)}${BACKUPS_FOLDER}/`;
  await audit(store, about, restoredFrom ? 'restore' : 'add', 'done', logged).catch(() => undefined);
}

/** Removes the folders that a side file leaves empty. A file that was not copied stays, and so does its folder. */
export async function removeSideFile(store: FileStore, main: string, side: string): Promise<void> {
  await store.remove(side);
  const own = `${sessionIdOf(main)}/`;
  for (let folder = folderOf(side); folder.startsWith(own); folder = folderOf(folder.slice(0, -1)))
    await store.remove(folder.slice(0, -1)).catch(() => undefined);
}

/**
 * Copies a session as a backup or into the trash, and logs the start and the end of `change`. Gives the copy's path. If
 * `change` fails before it has called `keepCopy`, the copy goes: it guards nothing, and would hold any secret once more.
 */
async function withCopy(
  store: FileStore,
  kind: BackupKind,
  snapshot: Snapshot,
  { action, files }: Pick<AuditRecord, 'action' | 'files'>,
  change: (keepCopy: () => void) => Promise<void>,
): Promise<string> {
  const copy = await backUp(store, kind, snapshot);
  let isKept = false;
  try {
    await audit(store, copy, action, 'begun', files);
    await change(() => (isKept = true));
  } catch (error) {
    if (!isKept) await store.remove(copy, { recursive: true }).catch(() => undefined);
    await audit(store, copy, action, 'failed').catch(() => undefined);
    throw error;
  }
  // The change is made, whatever becomes of the log.
  await audit(store, copy, action, 'done').catch(() => undefined);
  return copy;
}

/**
 * Backs a session up, then changes files of it. Gives the backup's path and the new files. Throws, saying what state
 * they are in, if any step fails.
 */
export async function replaceFiles(
  store: FileStore,
  action: Action,
  snapshot: Snapshot,
  given: readonly FileChange[],
): Promise<{ backup: string; written: Map<string, File> }> {
  const changes = await inOrder(snapshot.main, given);
  const originals = changes.map(({ path }) => fileIn(snapshot, path));
  const files = changes.map(({ path, sha256, lines }, at) => {
    return { path, before: originals[at]?.sha256 ?? null, after: sha256 ?? null, lines };
  });
  const staged: Staged[] = [];
  const replaced: string[] = [];
  const written = new Map<string, File>();
  const backup = await withCopy(store, 'backup', snapshot, { action, files }, async (keepCopy) => {
    // Everything is written before anything is swapped, so that a full disk leaves every file as it was.
    for (const [at, { path, content, modified }] of changes.entries()) {
      if (!originals[at] && (await store.read(path))) throw new Failure(CHANGED_ON_DISK);
      const removal = { commit: () => removeSideFile(store, snapshot.main, path), abort: async () => undefined };
      staged.push(content ? await store.stage(path, content, modified) : removal);
    }
    // A client may have opened it while the backup was made.
    await demandNoClient(store, snapshot.main);
    await demandUnchanged(store, originals);
    for (const [at, { path }] of changes.entries()) {
      if (originals[at]) await demandSameStamp(store, originals[at]);
      keepCopy();
      await staged[at]!.commit();
      replaced.push(nameOf(path));
    }
    for (const { path, after } of files) if (after) written.set(path, await readBack(store, path, after));
  }).catch(async (error: unknown) => {
    await Promise.allSettled(staged.slice(replaced.length).map((file) => file.abort()));
    const reason = reasonFor(error);
    throw replaced.length === 0 ? error : new Failure(say('partly-replaced', { reason, names: replaced }));
  });
  return { backup, written };
}

/** Writes those of some files that differ from a session's. It takes a backup only if something is replaced. */
export async function putFiles(
  store: FileStore,
  action: Action,
  snapshot: Snapshot,
  files: readonly FileChange[],
  restoredFrom?: string,
): Promise<{ backup?: string; isChanged: boolean }> {
  const hashed = await inOrder(snapshot.main, files);
  const due = hashed.filter(({ path, sha256 }) => sha256 !== fileIn(snapshot, path)?.sha256);
  if (due.length === 0) return { isChanged: false };
  if (due.every(({ path }) => !fileIn(snapshot, path))) {
    await addFiles(store, snapshot.main, due as NewFile[], restoredFrom);
    return { isChanged: true };
  }
  await demandQuiet(store, snapshot);
  return { backup: (await replaceFiles(store, action, snapshot, due)).backup, isChanged: true };
}

/** Copies a session's files to the trash and removes them. Gives the copy's path. If it throws, none was removed. */
export async function trashSnapshot(store: FileStore, snapshot: Snapshot): Promise<string> {
  const [own, ...sides] = snapshot.files as [Hashed, ...Hashed[]];
  const action = snapshot.movedTo ? 'move' : 'delete';
  const files = snapshot.files.map(({ path, sha256 }) => ({ path, before: sha256, after: null }));
  return withCopy(store, 'trash', snapshot, { action, files }, async (keepCopy) => {
    await demandNoClient(store, snapshot.main);
    await demandUnchanged(store, snapshot.files);
    await demandSameStamp(store, own);
    await store.remove(own.path);
    keepCopy();
    // The session is gone by now, so a side file that has just changed, or will not go, is simply left.
    for (const side of sides)
      await demandSameStamp(store, side)
        .then(() => removeSideFile(store, own.path, side.path))
        .catch(() => undefined);
  });
}

/** Moves a session and its side files to its project's trash. */
export const moveToTrash = (store: FileStore, group: FileGroup, title: string): Promise<Refusal | undefined> =>
  writing(store, group.main, async () => {
    const session = await findSession(store, group);
    if (!session) return undefined;
    // A rollout is told by its name before this, but it may have been given another.
    const format = session.file && (await formatOfSource(session.file));
    if (format && !format.canSaveInPlace) return refuse(limitsOf(format).saveInPlace);
    const snapshot = await snapshotOf(session, title);
    await demandQuiet(store, snapshot);
    await trashSnapshot(store, snapshot);
    return undefined;
  });
