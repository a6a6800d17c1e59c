// A task as the page runs it: its results come in batches while it goes on.
import { isRefusal, refuse, type Refusal } from '../../core/common/sentences';
import { reasonFor } from '../files/failure';
import { batched } from '../jobs/jobs';
import type { Task } from './helpers';
import type { Library } from './library';
import { startTask, type TaskOptions } from './tasks';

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
