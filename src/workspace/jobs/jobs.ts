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
    port1.addEventListener('message', () => resolve(port1.close()));
    port1.start();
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

/** For questions that are asked again and again. Each call gives a new `Work`, and aborts the last of its kind. */
export function overtaking(): (kind: unknown, onProgress?: OnProgress) => Work {
  const controllers = new Map<unknown, AbortController>();
  return (kind, onProgress) => {
    controllers.get(kind)?.abort();
    return { signal: controllers.set(kind, new AbortController()).get(kind)!.signal, onProgress };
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

/** Works through `items` in order, `width` at a time, so that their reads overlap. Several calls can share one iterator. */
export async function atOnce<T>(
  items: Iterable<T>,
  width: number,
  work: (item: T, lane: number) => Promise<unknown>,
): Promise<void> {
  const waiting = items[Symbol.iterator]();
  await Promise.all(
    Array.from({ length: width }, async (_, lane) => {
      for (let next; !(next = waiting.next()).done;) await work(next.value, lane);
    }),
  );
}

export const pause = (milliseconds: number): Promise<void> => new Promise((wake) => setTimeout(wake, milliseconds));

/** Makes a function that runs `send` soon, once for any number of calls. `now` runs it without waiting. */
export function batched(send: () => void, delay: number | (() => number)): { soon(): void; now(): void } {
  let timer: ReturnType<typeof setTimeout> | undefined;
  function now(): void {
    clearTimeout(timer);
    timer = undefined;
    send();
  }
  return { soon: () => void (timer ??= setTimeout(now, typeof delay === 'number' ? delay : delay())), now };
}

/** A result that is worked out when it is asked for. */
export type Worked<T> = () => Promise<T>;

/** Keeps the answer to the latest question, for the pages of it that follow. */
export function latestOnly<Data, Question, Answer>(
  answer: (data: Data, question: Question) => Answer,
): (data: Data, question: Question) => Answer {
  let last: { data: Data; key: string; answer: Answer } | undefined;
  return (data, question) => {
    const key = JSON.stringify(question);
    if (!last || last.data !== data || last.key !== key) last = { data, key, answer: answer(data, question) };
    return last.answer;
  };
}
