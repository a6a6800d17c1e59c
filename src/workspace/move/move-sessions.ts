// Takes sessions to another project. The new files are written and read back before the old ones go to the trash.
import { groupBy } from '../../core/common/collections';
import { folderOf, nameOf, sessionIdOf } from '../../core/common/paths';
import { isRefusal, refuse, sentences, type Refusal, type Sentence } from '../../core/common/sentences';
import { limitsOf } from '../../core/conversation/about';
import { MAIN } from '../../core/conversation/places';
import { IndexedFile } from '../../core/document/indexed-file';
import type { Changes, PathsToChange } from '../../core/formats/edits';
import { USUAL_FORMAT } from '../../core/formats/index';
import { formatAt, PROJECTS, type FileGroup } from '../../core/library/layout';
import { count } from '../../core/text/words';
import { snapshotOf, type Hashed, type Snapshot } from '../backups/backups';
import {
  addFiles,
  demandNoRecentWrite,
  demandQuiet,
  demandUnchanged,
  removeSideFile,
  replaceFiles,
  trashSnapshot,
  writing,
} from '../backups/write-files';
import { sessionsByName } from '../backups/namesakes';
import { Failure, orRefusal, reasonFor, unlessRefused } from '../files/failure';
import type { FileStore, HashedFile, Located } from '../files/file-store';
import { findSession, readable, stampOf } from '../files/session-files';
import { hashOf } from '../files/source';
import type { Work } from '../jobs/jobs';
import { bringCheckpoints, bringMemory, readForProject, relocatedFiles, withInheritance } from './belongings';

export interface Movable {
  store: FileStore;
  group: FileGroup;
  title: string;
}

export interface MoveOptions {
  /** The new working directory, as `readFolder` gives it. */
  to: string;
  paths: PathsToChange;
  isCopy?: boolean;
  /** Only for a copy. */
  hasNewId?: boolean;
  /** Works out the result, with every guard, and writes nothing. */
  isDryRun?: boolean;
}

export interface Moved {
  path: string;
  /** In the store of the projects. */
  newPath: string;
  /** The backup or the place in the trash that restores it. A copy has none. */
  kept: string | undefined;
  changes: Changes;
}

const say = sentences({
  'already-in-project': 'The session is in that project already.',
  'name-taken': ({ name }: { name: string }) => `That project has another ${name} already, which is never overwritten.`,
  'side-file-unread': ({ name }: { name: string }) => `The side file ${name} cannot be read, and would be left behind.`,
  'left-in-both': ({ reason }: { reason: Sentence }) =>
    `${reason.text} The session is whole in the new project, and may still be in the old one. Moving it again finishes the move.`,
  'subagent-alone': 'This is a subagent’s file, which moves only with its session.',
  'move-stopped': 'The move was stopped before it came to this session.',
  'id-in-two-projects': ({ sessions }: { sessions: number }) =>
    `${count(sessions, 'session has its', 'sessions have their')} id in more than one project. Claude Code resumes the session that belongs to the folder where you run it.`,
});

/** Many disks take two names that differ only in case for one. */
async function isSameFile(store: FileStore, { path, file }: Hashed, other: string): Promise<boolean> {
  const there = path.toLowerCase() === other.toLowerCase() && (await store.read(other));
  return path === other || (there ? stampOf(there) === stampOf(file) : false);
}

/** The files that are not there yet. A move that was cut short has left the others, or an empty file in their place. */
async function missingOf(store: FileStore, files: readonly HashedFile[]) {
  const missing: (HashedFile & { isEmpty: boolean })[] = [];
  for (const file of files) {
    const there = await store.read(file.path);
    if (there && (await hashOf(there)) === file.sha256) continue;
    if (there?.size) throw new Failure(say('name-taken', { name: nameOf(file.path) }));
    missing.push({ ...file, isEmpty: there !== undefined });
  }
  return missing;
}

/** Adds the new files and then runs `finish`. If that fails while the old session is whole, they go again. */
async function arrive<T>(
  from: { store: FileStore; snapshot: Snapshot },
  store: FileStore,
  files: readonly HashedFile[],
  finish: () => Promise<T>,
): Promise<T> {
  const main = files[0]!.path;
  const missing = await missingOf(store, files);
  for (const { path, isEmpty } of missing) if (isEmpty) await store.remove(path);
  await addFiles(store, main, missing);
  try {
    return await finish();
  } catch (error) {
    try {
      if (!(await from.store.read(from.snapshot.main))) throw error;
      for (const { path } of missing) await removeSideFile(store, main, path);
    } catch {
      throw new Failure(say('left-in-both', { reason: reasonFor(error) }));
    }
    throw error;
  }
}

async function move({ store, group, title }: Movable, projects: Located, options: MoveOptions): Promise<Moved> {
  const { to, paths, isCopy, isDryRun } = options;
  const session = unlessRefused(readable(await findSession(store, group)));
  if (session.unread[0]) throw new Failure(say('side-file-unread', { name: nameOf(session.unread[0]) }));
  const snapshot = await snapshotOf(session, title);
  // A copy harms no client that has the session open.
  await (isCopy ? demandNoRecentWrite : demandQuiet)(store, snapshot);

  const home = folderOf(group.main);
  const id = sessionIdOf(nameOf(group.main));
  const newId = isCopy && options.hasNewId ? crypto.randomUUID() : id;
  const newHome = `${projects.path}${PROJECTS.nameFor(to)}/`;
  const main = session.file.size > 0 ? unlessRefused(await readForProject(session.file)) : IndexedFile.of(USUAL_FORMAT);
  const relocation = { home: nameOf(home.slice(0, -1)) || store.name, to, id, newId, paths };
  const { contents, changes } = await relocatedFiles(main, session.sideSources, relocation);
  const newPlace = { store: projects.store, path: `${newHome}${newId}.jsonl` };
  if (newId !== id)
    contents.set(
      MAIN,
      await withInheritance(contents.get(MAIN) ?? session.file, newPlace, { store, path: group.main }),
    );
  const names = [MAIN, ...session.sideSources.map(({ path }) => path)];
  const files: HashedFile[] = [];
  for (const [at, { path, file, sha256 }] of snapshot.files.entries()) {
    const inHome = path.slice(home.length);
    const content = contents.get(names[at]!);
    files.push({
      path: newHome + (inHome.startsWith(id) ? newId + inHome.slice(id.length) : inHome),
      content: content ?? file,
      sha256: content ? await hashOf(content) : sha256,
      modified: file.lastModified,
    });
  }
  const newPath = files[0]!.path;
  const moved = (kept?: string): Moved => ({ path: group.main, newPath, kept, changes });

  // Two paths can have one folder's name, as my_app and my-app do. Then only the content changes.
  if (store === projects.store && (await isSameFile(store, snapshot.files[0]!, newPath))) {
    const changed = snapshot.files.flatMap(({ path, file }, at) =>
      files[at]!.content === file ? [] : { path, content: files[at]!.content },
    );
    if (isCopy || changed.length === 0) throw new Failure(say('already-in-project'));
    const kept = isDryRun ? undefined : (await replaceFiles(store, 'move', snapshot, changed)).backup;
    return { ...moved(kept), newPath: group.main };
  }
  if (isDryRun) return missingOf(projects.store, files).then(() => moved());

  const movedTo = { project: to, folder: PROJECTS.nameFor(to), sha256: files[0]!.sha256 };
  async function finish(): Promise<string | void> {
    await bringCheckpoints(main, { store: projects.store, path: newPath }, { store, path: group.main });
    return isCopy ? demandUnchanged(store, snapshot.files) : trashSnapshot(store, { ...snapshot, movedTo });
  }
  // A browser's locks go by the name alone, and the session's is held already. So this one is on its folder.
  const kept = await writing(projects.store, sessionIdOf(newPath), () =>
    arrive({ store, snapshot }, projects.store, files, finish),
  );
  return moved(unlessRefused(kept) ?? undefined);
}

async function moveSession(session: Movable, projects: Located, options: MoveOptions): Promise<Moved | Refusal> {
  const { main } = session.group;
  if (!formatAt(main).moves) return refuse(limitsOf(formatAt(main)).saveInPlace);
  if (nameOf(main).startsWith('agent-')) return refuse(say('subagent-alone'));
  const work = (): Promise<Moved> => move(session, projects, options);
  // What only reads the session takes no lock on it, so it may lie where nothing can be written.
  return options.isCopy || options.isDryRun ? orRefusal(work()) : writing(session.store, main, work);
}

export interface MoveResult {
  /** One for each session, in the order given. */
  outcomes: (Moved | Refusal)[];
  notes: Sentence[];
}

async function bringMemories(
  sessions: readonly Movable[],
  outcomes: MoveResult['outcomes'],
  projects: Located,
  { to, isDryRun }: MoveOptions,
): Promise<Sentence[]> {
  const left = sessions.filter((_, at) => {
    const outcome = outcomes[at]!;
    return !isRefusal(outcome) && outcome.newPath !== outcome.path;
  });
  const target = { store: projects.store, path: `${projects.path}${PROJECTS.nameFor(to)}/` };
  const notes: Sentence[] = [];
  for (const [store, own] of groupBy(left, (session) => session.store)) {
    const gone = new Set(own.map(({ group }) => group.main));
    for (const path of new Set([...gone].map(folderOf)))
      notes.push(...(await bringMemory({ store, path }, target, { gone, isDryRun })));
  }
  return notes;
}

/** Moves or copies sessions into a folder under `projects`. One that is refused stays as it is, and the rest go on. */
export async function moveSessions(
  sessions: readonly Movable[],
  projects: Located,
  options: MoveOptions,
  { onProgress, signal }: Work = {},
): Promise<MoveResult> {
  const before = await sessionsByName(projects.store, projects.path);
  const timed: { session: Movable; at: number; time: number }[] = [];
  for (const [at, session] of sessions.entries()) {
    const file = await session.store.read(session.group.main).catch(() => undefined);
    timed.push({ session, at, time: file?.lastModified ?? 0 });
  }
  const outcomes: MoveResult['outcomes'] = [];
  let inTwoProjects = 0;
  // The newest goes last, since --continue takes the file that was written last.
  for (const [done, { session, at }] of timed.sort((a, b) => a.time - b.time).entries()) {
    onProgress?.(done / sessions.length);
    const outcome = signal?.aborted ? refuse(say('move-stopped')) : await moveSession(session, projects, options);
    outcomes[at] = outcome;
    if (isRefusal(outcome)) continue;
    const gone = !options.isCopy && session.store === projects.store && outcome.path;
    if (before.get(nameOf(outcome.newPath))?.some((path) => path !== outcome.newPath && path !== gone)) inTwoProjects++;
  }
  const moved = outcomes.filter((outcome): outcome is Moved => !isRefusal(outcome));
  if (moved.length === 0) return { outcomes, notes: [] };
  const changes = moved.map((one) => one.changes);
  const notes = [
    ...USUAL_FORMAT.moves!.describe(changes, options.to),
    ...(inTwoProjects > 0 ? [say('id-in-two-projects', { sessions: inTwoProjects })] : []),
    ...(options.isCopy ? [] : await bringMemories(sessions, outcomes, projects, options)),
  ];
  return { outcomes, notes };
}
