// The sessions that a command names, as the Library that the page uses too, with its cache on this computer.
import { readFile, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, sep } from 'node:path';
import { writeWhole } from '../workspace/files/file-store';
import { readOnly } from '../workspace/files/memory-store';
import type { CacheStore } from '../workspace/library/cache';
import { Library } from '../workspace/library/library';
import { diskStore, fileAt, sourceAt } from './disk-store';
import type { Target } from './targets';
import { threads } from './threads';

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
