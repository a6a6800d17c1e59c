import { createEndpoint, transfer, wrap, type Remote } from 'comlink';
import InlineWorker from '../../workers/engine?worker&inline';
import { passWork } from './work-transfer';
import type { WorkerApi } from './worker/worker-api';

passWork();

/** The calls of one part of the worker's API, as the page makes them. */
export type Client<Part extends keyof WorkerApi> = Remote<WorkerApi[Part]>;

export interface EngineWorker {
  part<Part extends keyof WorkerApi>(name: Part): Client<Part>;
  /** A port through which another worker can call it. */
  port(): Promise<MessagePort>;
  /** Settles if the worker dies of itself. */
  died: Promise<void>;
  /** Settles when it is stopped or dies, after which no call is answered. */
  ended: Promise<undefined>;
  stop(): void;
}

/** Starts a worker. Each session has its own, so that cancelling or closing frees everything at once. */
export function startWorker(): EngineWorker {
  const worker = new InlineWorker();
  const api = wrap<WorkerApi>(worker);
  let isStopped = false;
  const died = new Promise<void>((resolve) => {
    const report = (): void => (isStopped ? undefined : resolve());
    worker.addEventListener('error', report);
    const lock = `suture-worker-${Math.random()}`;
    // Where there are no locks, as on plain HTTP, the error event is the only sign.
    api
      .holdLock(lock)
      .then(() => navigator.locks.request(lock, report))
      .catch(() => undefined);
  });
  const { promise: stopped, resolve: markStopped } = Promise.withResolvers<void>();
  return {
    part: (name) => api[name] as unknown as Client<typeof name>,
    port: () => api[createEndpoint](),
    died,
    ended: Promise.race([died, stopped]).then(() => undefined),
    stop() {
      isStopped = true;
      worker.terminate();
      markStopped();
    },
  };
}

/**
 * The answer of a call that a worker was started for, or undefined as soon as `signal` is aborted. Such a call may never
 * pause to see a signal, so the caller then stops the worker.
 */
export function unlessAborted<T>(signal: AbortSignal, answer: Promise<T>): Promise<T | undefined> {
  const { promise: aborted, resolve } = Promise.withResolvers<undefined>();
  if (signal.aborted) resolve(undefined);
  else signal.addEventListener('abort', () => resolve(undefined));
  return Promise.race([answer, aborted]);
}

/** Makes a call in a worker of its own, which an abort stops. A worker that dies has run out of memory. */
export function inOwnWorker<T>(
  signal: AbortSignal,
  call: (worker: EngineWorker) => Promise<T>,
): Promise<T | undefined> {
  const worker = startWorker();
  const died = worker.died.then(() => Promise.reject(new Error('Suture ran out of memory.')));
  return unlessAborted(signal, Promise.race([call(worker), died])).finally(() => worker.stop());
}

const MOST_HELPERS = 3;

/** Lends `borrower` a worker for each further core, until `use` is done with it or either of the two has ended. */
export async function lendWorkers(borrower: EngineWorker, use: (port: MessagePort) => Promise<void>): Promise<void> {
  async function lend(): Promise<void> {
    const helper = startWorker();
    const used = helper.port().then((port) => use(transfer(port, [port])));
    await Promise.race([used, helper.ended, borrower.ended]).finally(() => helper.stop());
  }
  await Promise.all(Array.from({ length: Math.min(MOST_HELPERS, navigator.hardwareConcurrency - 1) }, lend));
}
