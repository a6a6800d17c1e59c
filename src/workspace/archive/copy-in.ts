// Copies sessions into an archive. Nothing that is there is ever lost.
import { sameBytes } from '../../core/bytes/bytes';
import { nameOf } from '../../core/common/paths';
import { sentences, type Sentence } from '../../core/common/sentences';
import { idOfFile, USUAL_HOME, type FileGroup } from '../../core/library/layout';
import { Failure, reasonFor, retrying } from '../files/failure';
import { sourceIn, writeWhole, type FileStore } from '../files/file-store';
import { listFolder, stampOf } from '../files/session-files';
import { LARGEST_FILE, readRange, type Source } from '../files/source';
import { seldom, type Work } from '../jobs/jobs';
import { earlierFolder, PROJECTS, startArchive } from './format';

/** The agent's own folder, and the folder of projects in it. */
interface History {
  home: FileStore;
  projects: FileStore;
}

export interface ArchivedSession {
  /** Its path among the projects. */
  path: string;
  /** How many of its files were copied. */
  copied: number;
  /** The archive holds something that the session no longer does. */
  keptEarlier: boolean;
  /** Why some file of it was not copied. */
  failure?: Sentence;
}

const CHUNK = 4 * 1024 * 1024;
const ATTEMPTS = 5;
const WAIT = 100;

const say = sentences({
  'too-large-to-archive': ({ name }: { name: string }) =>
    `${name} is over 2 GB, the most that Suture handles, so it was not archived.`,
  'archive-locked': 'Another run of Suture is archiving this session. Try again when it has finished.',
  'archive-misread': ({ name }: { name: string }) => `The copy of ${name} is not complete.`,
});

/** Whether the shorter of two files is the beginning of the other. */
export async function beginAlike(one: Source, other: Source): Promise<boolean> {
  const size = Math.min(one.size, other.size);
  for (let at = 0; at < size; at += CHUNK) {
    const end = Math.min(size, at + CHUNK);
    if (!sameBytes(await readRange(one, at, end), await readRange(other, at, end))) return false;
  }
  return true;
}

async function put(archive: FileStore, path: string, file: File): Promise<void> {
  await writeWhole(archive, path, file, file.lastModified);
  if ((await sourceIn(archive, path))?.size !== file.size) throw new Failure(say('archive-misread', file));
}

/** A file of the history, and the path of its copy. */
type Original = [store: FileStore, path: string, copy: string];

type Outcome = 'same' | 'copied' | 'cut-short' | 'replaced';

async function copyFile(archive: FileStore, [store, path, copy]: Original, earlier: string): Promise<Outcome> {
  const live = await store.read(path);
  if (!live) return 'same';
  if (live.size > LARGEST_FILE) throw new Failure(say('too-large-to-archive', { name: nameOf(path) }));
  const old = await archive.read(copy);
  const isRewritten = old && !(await beginAlike(old, live));
  if (old && !isRewritten && live.size <= old.size) return live.size < old.size ? 'cut-short' : 'same';
  if (isRewritten) await put(archive, earlier + copy, old);
  await put(archive, copy, live);
  // /rewind gives the user's file the mode of its checkpoint.
  const mode = USUAL_HOME.kindOf(copy) === 'checkpoint' && (await store.modes?.of(path));
  if (mode) await archive.modes?.set(copy, mode).catch(() => undefined);
  return isRewritten ? 'replaced' : 'copied';
}

/** A client may be appending to the file, and another run may be copying it. */
const patiently = retrying(
  ['changed-while-read', 'archive-locked'],
  ATTEMPTS,
  (attempt) => WAIT * attempt * (1 + Math.random()),
);

/** A copy has its original's time, where the store can give it one, so most files need not be read. */
async function looksCopied(archive: FileStore, [store, path, copy]: Original): Promise<boolean> {
  const [live, old] = await Promise.all([sourceIn(store, path), sourceIn(archive, copy)]).catch(() => []);
  return live !== undefined && old !== undefined && stampOf(live) === stampOf(old);
}

async function copySession({ home, projects }: History, archive: FileStore, { main, sides }: FileGroup) {
  const done: ArchivedSession = { path: main, copied: 0, keptEarlier: false };
  const fail = (error: unknown): void => void (done.failure ??= reasonFor(error));
  const checkpoints = await listFolder(home, `${USUAL_HOME.checkpoints!}${idOfFile(main)}/`).catch(fail);
  const originals = [
    ...[main, ...sides.values()].map((path): Original => [projects, path, PROJECTS + path]),
    ...(checkpoints?.files ?? []).map((path): Original => [home, path, path]),
  ];
  const due: Original[] = [];
  for (const original of originals) if (!(await looksCopied(archive, original))) due.push(original);
  if (due.length === 0) return done;

  await patiently(async () => {
    const release = await archive.lock(PROJECTS + main);
    if (!release) throw new Failure(say('archive-locked'));
    try {
      let at = Date.now();
      while (await archive.list(earlierFolder(at))) at++;
      for (const original of due) {
        const outcome = await patiently(() => copyFile(archive, original, earlierFolder(at))).catch(fail);
        if (outcome === 'copied' || outcome === 'replaced') done.copied++;
        done.keptEarlier ||= outcome === 'replaced' || outcome === 'cut-short';
      }
    } finally {
      await release();
    }
  }).catch(fail);
  return done;
}

/** Copies what is new or changed of some sessions, one file at a time. One that fails does not stop the rest. */
export async function archiveSessions(
  history: History,
  archive: FileStore,
  groups: readonly FileGroup[],
  { signal, onProgress }: Work = {},
): Promise<ArchivedSession[]> {
  await startArchive(archive);
  const report = seldom(onProgress);
  const sessions: ArchivedSession[] = [];
  for (const group of groups) {
    signal?.throwIfAborted();
    sessions.push(await copySession(history, archive, group));
    report(sessions.length / groups.length);
  }
  return sessions;
}
