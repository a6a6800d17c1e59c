// What a task is given, and how it is done on any thread.
import { encode, type Bytes } from '../../core/bytes/bytes';
import { byPath, type SideSource } from '../files/session-files';
import { hashOf, inMemory, readRange, type Source } from '../files/source';
import { atOnce, type Work } from '../jobs/jobs';
import type { Packing } from './cache';

/** One session, as a task sees it. */
export interface LibrarySession {
  /** Its identity in the library. */
  path: string;
  id: string;
  title: string;
  source: Source;
  /** Every side file. Its `path` is what a `Place` calls `file`. */
  sides: SideSource[];
  /** The side files that cannot be read. */
  unread: string[];
}

/** `isKept` says that the result goes into the cache. */
export type Asked = [session: LibrarySession, argument: unknown, isKept: boolean];

export interface Answer {
  result: unknown;
  /** Differs whenever the content of the session's files does. */
  identity: string | undefined;
}

/** Does a task on another thread. It has no answer for a session on which the task failed. */
export type Helper = (batch: Asked[]) => Promise<(Answer | undefined)[]>;

/** A host's way to run tasks in parallel. */
export interface Helpers {
  /** Calls `work` with a helper for each core that can be spared. Settles when they are done, or have died. */
  lend(task: string, work: (helper: Helper) => Promise<void>): Promise<void>;
  /** The size of the largest session that a helper may hold in memory. */
  largest?: number;
}

export interface Task<Argument, Result> {
  /** Helpers and the cache know a task by its name. */
  name: string;
  /** From how many bytes on it repays the start of helpers. Its argument and its result must then be plain data. */
  worth?: number;
  /** How many sessions are looked at together. Keep it low if each is held in memory whole. */
  width?: number;
  /** For a result that depends on the session's files alone: it is kept until they change, in memory or stored. */
  cache?: 'in memory' | 'stored' | Packing<Result>;
  /** It only reads, since it is run again if a file changes under it. What it throws becomes a refusal. */
  run(session: LibrarySession, argument: Argument, work: Work): Promise<Result>;
}

/** A session with each of its files in another form. */
export const withSources = (session: LibrarySession, change: (source: Source) => Source): LibrarySession => ({
  ...session,
  source: change(session.source),
  sides: session.sides.map(({ path, source }) => ({ path, source: change(source) })),
});

const HASHED_AT_ONCE = 8e6;
const FILES_AT_ONCE = 4;

/** What stands for the content of a session's files, where their host can tell that without reading them. */
export function identityUnread(source: Source, sides: readonly SideSource[]): string | undefined {
  const all = [source, ...byPath(sides).map((side) => side.source)].map(({ identity }) => identity);
  return all.every(Boolean) ? all.join() : undefined;
}

/**
 * A page knows only a file's size and time, and a rewrite can keep both, so it goes by the content. `onRead` gets each
 * file that was read in one piece.
 */
export async function identityOf(
  { source, sides, unread }: LibrarySession,
  onRead?: (source: Source, bytes: Bytes) => void,
): Promise<string | undefined> {
  if (unread.length > 0) return undefined;
  const known = identityUnread(source, sides);
  if (known) return known;
  const files = [{ path: '', source }, ...byPath(sides)];
  async function hashesOf(file: SideSource): Promise<string> {
    let hashes = file.path;
    for (let at = 0; at < file.source.size; at += HASHED_AT_ONCE) {
      const bytes = await readRange(file.source, at, at + HASHED_AT_ONCE);
      if (bytes.length === file.source.size) onRead?.(file.source, bytes);
      hashes += await hashOf(bytes);
    }
    return hashes;
  }
  const hashes: string[] = [];
  await atOnce(files.entries(), FILES_AT_ONCE, async ([at, file]) => (hashes[at] = await hashesOf(file)));
  return hashOf(encode(hashes.join()));
}

/** Does a task. Reading costs a page more than hashing does, so the task gets the bytes that were read for the hash. */
export async function answer(
  task: Task<never, unknown>,
  [session, argument, isKept]: Asked,
  work: Work = {},
): Promise<Answer> {
  const read = new Map<Source, Source>();
  const keep = (source: Source, bytes: Bytes) => read.set(source, inMemory(source, bytes));
  // The task itself says why a file cannot be read.
  const identity = isKept ? await identityOf(session, keep).catch(() => undefined) : undefined;
  const given = withSources(session, (source) => read.get(source) ?? source);
  return { identity, result: await task.run(given, argument as never, work) };
}

/** The other end of a `Helper`. What fails here is done again by the library, which then has the reason. */
export async function help(task: Task<never, unknown>, batch: readonly Asked[]): ReturnType<Helper> {
  const answers: (Answer | undefined)[] = [];
  await atOnce(batch.entries(), task.width ?? 1, async ([at, asked]) => {
    answers[at] = await answer(task, asked).catch(() => undefined);
  });
  return answers;
}
