// The sessions that a command names, as the Library that the page uses too, with its cache on this computer.
import { readFile, rm } from 'node:fs/promises';
import { availableParallelism, homedir } from 'node:os';
import { join, sep } from 'node:path';
import { writeWhole } from '../workspace/files/file-store';
import { readOnly } from '../workspace/files/memory-store';
import type { Source } from '../workspace/files/source';
import type { CacheStore } from '../workspace/library/cache';
import { withSources, type Asked, type Helper, type Helpers } from '../workspace/library/helpers';
import { Library } from '../workspace/library/library';
import type { DiskSource } from './disk-file';
import { diskStore, fileAt, sourceAt } from './disk-store';
import type { Target } from './targets';

/** It holds one private JSON file for each task. */
const cacheFolder = (): string => join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'session-suture');

export const clearCache = (): Promise<void> => rm(cacheFolder(), { recursive: true, force: true });

const diskCache: CacheStore = {
  get: async (task) => new Map(JSON.parse(await readFile(join(cacheFolder(), `${task}.json`), 'utf8'))),
  // A file is swapped in whole, so of two commands at once the later wins, and each reads one whole version.
  set: (task, table) => writeWhole(diskStore(cacheFolder()), `${task}.json`, new Blob([JSON.stringify([...table])])),
  clear: clearCache,
};

/** A hash of the code behind every cached answer, put in by the build. */
declare const RULES_VERSION: string;

/** A target's path in its library: absolute, and with "/" between its parts on every system. */
export const pathIn = ({ path }: Pick<Target, 'path'>): string => path.replaceAll(sep, '/');

export type TargetLibrary = Library & { targetAt(this: void, path: string): Target };

/** The library only reads. To change a session, open it with `openTarget`. */
export async function libraryOf(targets: readonly Target[], { isCached = false } = {}): Promise<TargetLibrary> {
  const members = new Map(targets.map((target) => [pathIn(target), target]));
  // Sessions that were named are few, and quicker to read than the cache of a whole history.
  const hasCache = isCached && targets.some(({ isNamed }) => !isNamed);
  const cached = hasCache && { cache: diskCache, rulesVersion: RULES_VERSION };
  const library = new Library({ ...readOnly(fileAt), source: sourceAt }, { members, helpers: threads, ...cached });
  await library.refresh();
  return Object.assign(library, { targetAt: (path: string) => members.get(path)! });
}

/** The paths in their library of the archive's earlier copies among some targets. */
export const earlierAmong = (targets: readonly Target[]): string[] =>
  targets.filter(({ copy }) => copy?.kind === 'older').map(pathIn);

// Lends the library a thread for each further core. main/thread.ts is the other end.

const MOST_THREADS = 3;

/** A batch with each of its files in another form, since one that reads from the disk cannot be sent as it is. */
export const withPlaces = (batch: readonly Asked[], change: (source: Source) => unknown): Asked[] =>
  batch.map(([session, ...rest]) => [withSources(session, (source) => change(source) as Source), ...rest]);

async function lendOne(task: string, work: (helper: Helper) => Promise<void>): Promise<void> {
  const { Worker } = await import('node:worker_threads');
  const thread = new Worker(new URL('thread.js', import.meta.url), { workerData: task, execArgv: [] });
  // It answers in order.
  const waiting: ((answers: Awaited<ReturnType<Helper>>) => void)[] = [];
  thread.on('message', (answers) => waiting.shift()!(answers));
  const died = new Promise((resolve) => thread.on('error', resolve).on('exit', resolve));
  const used = work(async (batch) => {
    // What is held in memory is left to the library.
    const sent = batch.filter(([{ source }]) => 'place' in source);
    thread.postMessage(withPlaces(sent, (source) => (source as DiskSource).place));
    const answers = await new Promise<Awaited<ReturnType<Helper>>>((answer) => waiting.push(answer));
    return batch.map((asked) => answers[sent.indexOf(asked)]);
  });
  await Promise.race([used, died]).finally(() => void thread.terminate());
}

export const threads: Helpers = {
  largest: 100e6,
  async lend(task, work) {
    await Promise.all(
      Array.from({ length: Math.min(MOST_THREADS, availableParallelism() - 1) }, () => lendOne(task, work)),
    );
  },
};
