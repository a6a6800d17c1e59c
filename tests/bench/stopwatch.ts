import type { Page } from '@playwright/test';

/** Reached once an element that matches `selector` has text that matches `text`, or with `isGone`, once none has. */
export interface Milestone {
  selector: string;
  text?: RegExp;
  isGone?: boolean;
}

export interface Timing {
  /** Milliseconds from the input event to the frame that shows each milestone. */
  times: number[];
  /** The page thread's longest task in milliseconds; 0 if none passed 50, the least that a browser reports. */
  longestTask: number;
}

function watch([event, milestones]: [string, Milestone[]]) {
  let start = 0;
  addEventListener(event, ({ timeStamp }) => (start = timeStamp), { capture: true, once: true });
  const isReached = ({ selector, text, isGone = false }: Milestone) =>
    [...document.querySelectorAll(selector)].some(({ textContent }) => text?.test(textContent) ?? true) !== isGone;
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const reached = (milestone: Milestone) =>
    new Promise<void>((done) => {
      const observer = new MutationObserver(() => start > 0 && isReached(milestone) && done(observer.disconnect()));
      observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
    });

  const tasks: PerformanceEntry[] = [];
  const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries()));
  observer.observe({ type: 'longtask' });
  const timing = Promise.all(
    milestones.map(async (milestone) => {
      await reached(milestone);
      await painted();
      return performance.now() - start;
    }),
  ).then((times) => {
    const during = [...tasks, ...observer.takeRecords()].filter((task) => task.startTime + task.duration > start);
    observer.disconnect();
    return { times, longestTask: Math.max(0, ...during.map(({ duration }) => duration)) };
  });
  return { timing };
}

/** Times an action inside the page, from the first `event` that it causes, so that the driver's own delays stay out. */
export async function timed(page: Page, event: string, act: () => Promise<unknown>, ...milestones: Milestone[]) {
  const watcher = await page.evaluateHandle(watch, [event, milestones] as [string, Milestone[]]);
  await act();
  return watcher.evaluate(({ timing }): Promise<Timing> => timing);
}

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function repeat<T>(times: number, run: () => Promise<T>) {
  const results: T[] = [];
  while (results.length < times) results.push(await run());
  return results;
}
