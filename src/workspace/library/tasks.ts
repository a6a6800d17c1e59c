// The one way to do something with each session of a library: here, or on other threads where that repays their start.
import { isRefusal, refuse, sentences, type Refusal } from '../../core/common/sentences';
import { MAIN } from '../../core/conversation/places';
import type { Files } from '../../core/document/files';
import { IndexedFile } from '../../core/document/indexed-file';
import { USUAL_FORMAT } from '../../core/formats/index';
import { idOfFile } from '../../core/library/layout';
import { Failure, reasonFor, unlessRefused } from '../files/failure';
import { readable, readFiles, readSideFiles, SESSION_GONE, sizeOnDisk, type SideSource } from '../files/session-files';
import type { Source } from '../files/source';
import { atOnce, batched, letMessagesThrough, seldom, type Work } from '../jobs/jobs';
import type { CacheTable, Packing } from './cache';
import { answer, identityOf, type Answer, type Asked, type Helper, type LibrarySession, type Task } from './helpers';
import type { Library, ListedSession } from './library';

interface Outcome<Result> {
  path: string;
  /** The version of the session that was looked at. */
  version: string;
  result: Result | Refusal;
}

export interface TaskOptions extends Work {
  /** The default is every session, newest first. */
  only?: readonly string[];
  /** It holds off while the user waits for another task. */
  isBackground?: boolean;
}

const say = sentences({
  'partly-unread': 'One of its side files could not be read.',
});

const PARTLY_UNREAD = say('partly-unread');

/** A helper is given this much at once, so that messages are few and none is left alone with much at the end. */
const BATCH_BYTES = 3e6;
/** A helper has its next batch before it answers, because this thread may be too busy to give it one. */
const BATCHES_AT_ONCE = 2;
const LARGEST_SHARED = 30e6;
const HEARD_EVERY = 4;
const RECALLED_AT_ONCE = 16;

/** A session's files for a task. An empty session has nothing to find, but can still have side files. */
export async function filesOf(
  source: Source,
  sides: readonly SideSource[],
): Promise<{ files: Files; unread: string[] }> {
  const read = await readFiles(source, sides);
  if (!isRefusal(read) || read.code !== 'empty') return unlessRefused(read);
  const { files, unread } = await readSideFiles(USUAL_FORMAT, sides);
  return { files: new Map([[MAIN, IndexedFile.of(USUAL_FORMAT)], ...files]), unread };
}

const AS_IT_IS: Packing<never> = { pack: (result) => ({ result }), unpack: ({ result }) => result as never };

function* batchesOf(sessions: Iterator<ListedSession>): Generator<ListedSession[]> {
  for (let next = sessions.next(); !next.done; next = sessions.next()) {
    const batch = [next.value];
    for (let size = sizeOnDisk(next.value); size < BATCH_BYTES && !(next = sessions.next()).done;) {
      batch.push(next.value);
      size += sizeOnDisk(next.value);
    }
    yield batch;
  }
}

/** Starts a task on the sessions of a library that has been listed. Gives each session's outcome by its path. */
export function startTask<Argument, Result>(
  library: Library,
  task: Task<Argument, Result>,
  argumentFor: (path: string) => Argument,
  { only, signal, onProgress, isBackground }: TaskOptions = {},
): Map<string, Promise<Outcome<Result>>> {
  const paths = only ?? library.newestFirst().map(({ main }) => main);
  const open = new Map<string, (outcome: Outcome<Result>) => void>();
  const outcomes = new Map(paths.map((path) => [path, new Promise<Outcome<Result>>((end) => open.set(path, end))]));
  const { cache, helpers, rulesVersion } = library.options;
  const isStored = task.cache !== 'in memory';
  const wanted = isStored && !cache ? undefined : task.cache;
  const packing = typeof wanted === 'string' ? (AS_IT_IS as Packing<Result>) : wanted;
  let table: CacheTable = new Map();
  let hasLearnt = false;
  const reportAll = seldom(onProgress);
  const report = (part = 0): void => reportAll((paths.length - open.size + part) / paths.length);

  function settle({ main: path, version }: Pick<ListedSession, 'main' | 'version'>, result: Result | Refusal): void {
    open.get(path)?.({ path, version, result });
    open.delete(path);
    report();
  }

  function sessionOf(listed: ListedSession): LibrarySession {
    const { main: path, file: source, sideSources: sides, unread } = unlessRefused(readable(listed));
    const id = idOfFile(source.name);
    return { path, id, title: listed.facts.title || id, source, sides, unread };
  }

  const ask = (listed: ListedSession): Asked => [sessionOf(listed), argumentFor(listed.main), packing !== undefined];

  function seemsKnown(listed: ListedSession): boolean {
    const entry = table.get(listed.main);
    return entry?.size === sizeOnDisk(listed) && entry.checkedBy === rulesVersion;
  }

  /** Settles a session from the cache, if its files are still the same. */
  async function recall(listed: ListedSession): Promise<void> {
    const entry = table.get(listed.main)!;
    try {
      if (isBackground) await library.idle();
      const identity = !signal?.aborted && (await identityOf(sessionOf(listed)));
      const result = identity && identity === entry.identity && packing!.unpack(entry);
      if (result) settle(listed, result);
    } catch {
      // The task itself says why a file cannot be read, and replaces an entry that is damaged.
    }
  }

  function learn(listed: ListedSession, { identity, result }: Answer): void {
    const packed = identity && packing?.pack(result as Result);
    if (packed) table.set(listed.main, { ...packed, identity, size: sizeOnDisk(listed), checkedBy: rulesVersion });
    if (packed || table.delete(listed.main)) hasLearnt = true;
    settle(listed, result as Result);
  }

  async function runHere(listed: ListedSession, mayRetry = true): Promise<void> {
    try {
      if (isBackground) await library.idle();
      signal?.throwIfAborted();
      learn(listed, await answer(task, ask(listed), { signal, onProgress: report }));
    } catch (error) {
      const now = mayRetry && !signal?.aborted ? await library.current(listed.main) : listed;
      if (now && now.version !== listed.version) return runHere(now, false);
      settle(listed, refuse(now ? reasonFor(error) : SESSION_GONE));
    }
  }

  async function runOn(helper: Helper, batch: ListedSession[]): Promise<void> {
    if (isBackground) await library.idle();
    const answers = signal?.aborted ? [] : await helper(batch.map(ask)).catch(() => []);
    for (const [at, answered] of answers.entries()) if (answered) learn(batch[at]!, answered);
  }

  let heardAt = 0;
  /** Files on a disk are read without a pause, in which a helper's answer could arrive. */
  async function hearHelpers(): Promise<void> {
    if (performance.now() - heardAt < HEARD_EVERY) return;
    await letMessagesThrough();
    heardAt = performance.now();
  }

  async function runSome(sessions: ListedSession[]): Promise<void> {
    const isShared = (listed: ListedSession): boolean =>
      listed.file !== undefined && sizeOnDisk(listed) <= (helpers?.largest ?? LARGEST_SHARED);
    const shared = sessions.filter(isShared);
    const size = shared.reduce((sum, listed) => sum + sizeOnDisk(listed), 0);
    const isHelped = helpers && shared.length > 1 && size >= (task.worth ?? Infinity);
    const waiting = shared.values();
    await Promise.all([
      isHelped &&
        helpers
          .lend(task.name, (helper) => atOnce(batchesOf(waiting), BATCHES_AT_ONCE, (batch) => runOn(helper, batch)))
          .catch(() => undefined),
      atOnce(waiting, task.width ?? 2, (listed) => runHere(listed).then(isHelped ? hearHelpers : undefined)),
      // One large session at a time bounds the memory.
      atOnce(
        sessions.filter((listed) => !isShared(listed)),
        1,
        (listed) => runHere(listed),
      ),
    ]);
    // These failed on a helper, or the helper died.
    for (const listed of sessions) if (open.has(listed.main)) await runHere(listed);
  }

  async function runAll(): Promise<void> {
    if (packing) table = await library.cache.table(task.name, isStored);
    const sessions = paths.flatMap((path) => library.sessions.get(path) ?? []);
    const known = sessions.filter(seemsKnown);
    const unknown = sessions.filter((listed) => !seemsKnown(listed));
    await Promise.all([atOnce(known, RECALLED_AT_ONCE, recall), runSome(unknown)]);
    await runSome(known.filter(({ main }) => open.has(main)));
    for (const main of open.keys()) settle({ main, version: '' }, refuse(SESSION_GONE));
    if (packing && isStored) await library.cache.save(task.name, hasLearnt);
  }

  void (isBackground ? runAll() : library.whileBusy(runAll));
  return outcomes;
}

/** A task's outcomes, in order. Throws if the work was aborted. */
export async function runTask<Argument, Result>(
  library: Library,
  task: Task<Argument, Result>,
  argument: Argument,
  options: TaskOptions = {},
): Promise<Outcome<Result>[]> {
  await library.listed;
  const outcomes = await Promise.all(startTask(library, task, () => argument, options).values());
  options.signal?.throwIfAborted();
  return outcomes;
}

/** Throws unless every side file of a session could be read. */
export function demandWhole(unread: readonly string[]): void {
  if (unread.length > 0) throw new Failure(PARTLY_UNREAD);
}

// A task as the page runs it: its results come in batches while it goes on.

export interface Batch<T> {
  /** Those since the last batch. */
  results: T[];
  /** The sessions that they are about, and those in which nothing was found, each with the version that was looked at. */
  versions: [path: string, version: string][];
  total: number;
}

/** Called a few times a second, and once at the end. It may be a Comlink proxy of a function in the page. */
export type OnBatch<T> = (batch: Batch<T>) => unknown;

/** The sessions that could not be read. */
export type Visited = { unread: string[] } | Refusal;

const BATCH_DELAY = 120;

/** A task gives undefined for a session in which it found nothing. */
export async function visitSessions<Argument, T>(
  library: Library,
  task: Task<Argument, T | undefined>,
  argument: Argument,
  onBatch: OnBatch<T>,
  options: TaskOptions = {},
): Promise<Visited> {
  const { signal } = options;
  await library.listed;
  const outcomes = startTask(library, task, () => argument, options);
  const results: T[] = [];
  const unread: string[] = [];
  const versions: Batch<T>['versions'] = [];
  let delivered: unknown;
  const send = batched(() => {
    if (signal?.aborted) return;
    delivered = onBatch({ results: results.splice(0), versions: versions.splice(0), total: outcomes.size });
  }, BATCH_DELAY);
  await Promise.all(
    [...outcomes.values()].map(async (outcome) => {
      const { path, version, result } = await outcome;
      if (isRefusal(result)) unread.push(path);
      else if (result !== undefined) results.push(result);
      versions.push([path, version]);
      send.soon();
    }),
  );
  send.now();
  // A proxy's messages travel on a port of their own, and the last batch must arrive before the answer does.
  await delivered;
  return signal?.aborted ? refuse(reasonFor(signal.reason)) : { unread };
}
