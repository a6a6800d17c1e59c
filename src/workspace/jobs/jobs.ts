// Long work has one shape: it takes a signal, reports progress, and ends in a result or a refusal.
import type { Job } from '../../core/common/job';

export type OnProgress = (fraction: number) => unknown;

export interface Work {
  /** Once it is aborted, the work throws its reason, which `reasonFor` gives the code `cancelled`. */
  signal?: AbortSignal;
  onProgress?: OnProgress;
}

const SLICE_MILLISECONDS = 10;
const PROGRESS_MILLISECONDS = 150;

/** Each report of progress makes the page draw a frame, which takes time from the work on a machine with few cores. */
export function seldom(onProgress: OnProgress | undefined): (fraction: number) => void {
  let last = performance.now();
  return (fraction) => {
    if (performance.now() - last < PROGRESS_MILLISECONDS) return;
    last = performance.now();
    onProgress?.(fraction);
  };
}

function runSlice<T>(job: Job<T>): IteratorResult<number, T> {
  for (const until = performance.now() + SLICE_MILLISECONDS; ;) {
    const step = job.next();
    if (step.done || performance.now() >= until) return step;
  }
}

/** Lets waiting messages through. A timer would add a delay of its own to every slice. */
export function letMessagesThrough(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** Runs a job in slices, so that its thread keeps answering. */
export async function finish<T>(
  job: Job<T>,
  { signal, onProgress }: Work = {},
  between = letMessagesThrough,
): Promise<T> {
  const report = seldom(onProgress);
  for (;;) {
    signal?.throwIfAborted();
    const step = runSlice(job);
    if (step.done) return step.value;
    report(step.value);
    await between();
  }
}

/** For a question that is asked again and again. Each call gives a new `Work`, and aborts the one before it. */
export function overtaking(): (onProgress?: OnProgress) => Work {
  let controller: AbortController | undefined;
  return (onProgress) => {
    controller?.abort();
    controller = new AbortController();
    return { signal: controller.signal, onProgress };
  };
}

/**
 * Makes a function that runs jobs on one thread. The job that was started last runs first, since the user is waiting
 * for that one.
 */
export function newestFirst(): <T>(job: Job<T>, work?: Work) => Promise<T> {
  const running = new Set<Work & { ended: Promise<void> }>();
  const newest = () => [...running].findLast(({ signal }) => !signal?.aborted);
  return async (job, work = {}) => {
    const { signal } = work;
    let end!: () => void;
    const own = { signal, ended: new Promise<void>((resolve) => (end = resolve)) };
    running.add(own);
    try {
      return await finish(job, work, async () => {
        await letMessagesThrough();
        while (!signal?.aborted && newest() !== own) await newest()!.ended;
      });
    } finally {
      running.delete(own);
      end();
    }
  };
}
