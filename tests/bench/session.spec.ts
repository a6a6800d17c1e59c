import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser } from '@playwright/test';
import { test } from '../support/browser/fixtures';
import { measureP } from './baseline';
import { withFreshApp } from './fresh-app';
import { peaksOverIdle } from './memory';
import { inP, longestTask, megabytes, memory, milliseconds, report, type Figure } from './report';
import { measureRival, RIVAL } from './rival';
import * as jobs from './session-jobs';
import { median, repeat } from './stopwatch';

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5);
const SIZES = (process.env.BENCH_MEGABYTES ?? '10,100,1000').split(',').map((size) => Number(size) * 1e6);
/** The size at which the targets are set. */
const JUDGED = 100e6;

const round = (url: string, path: string) =>
  withFreshApp(url, async (app, browser) => ({
    p: await measureP(browser, path),
    open: await jobs.open(app, path),
    scroll: await jobs.scroll(app),
    search: await jobs.search(app),
    scan: await jobs.scan(app),
    edit: await jobs.edit(app),
    remove: await jobs.remove(app),
    export: await jobs.exportChanged(app, path),
  }));

type Round = Awaited<ReturnType<typeof round>>;

const JOBS: [what: string, time: (round: Round) => number, target?: number][] = [
  ['First rows readable', ({ open }) => open.times[0], 0.25],
  ['Fully open, with Doctor’s verdict', ({ open }) => open.times[1], 1.5],
  ['An edit, from Apply', ({ edit }) => Math.max(...edit.applied.times), 0.05],
  ['A deletion, from Apply', ({ remove }) => Math.max(...remove.applied.times), 0.05],
  ['An edit’s preview, with its 200 ms typing pause', ({ edit }) => edit.preview.times[0]],
  ['A deletion’s preview', ({ remove }) => remove.preview.times[0]],
  ['Search in the session', ({ search }) => search.times[0], 0.4],
  ['Secret scan', ({ scan }) => scan.times[0], 2.5],
  ['Export with 1,000 changed lines', (times) => times.export, 1],
];

const peakMemory = (url: string, path: string) =>
  withFreshApp(url, (app, browser) =>
    peaksOverIdle(
      browser,
      () => jobs.open(app, path),
      async () => {
        for (const job of [jobs.scroll, jobs.search, jobs.scan, jobs.edit]) await job(app);
      },
    ),
  );

async function againstRival(browser: Browser, path: string, open: number): Promise<Figure> {
  const time = median(await repeat(Math.min(ROUNDS, 3), () => measureRival(browser, path)));
  return {
    what: `${RIVAL.name} ${RIVAL.version}, to its first message`,
    measured: `${(time / open).toFixed(1)} times our full open (${milliseconds(time)})`,
    target: 'at least 4',
    isMet: time / open >= 4,
  };
}

test('one session', async ({ browser, url, folder }) => {
  const medians = new Map<number, number[]>();
  for (const size of SIZES) {
    const path = jobs.writeBenchSession(join(folder, 'session.jsonl'), size);
    const rounds = await repeat(size > JUDGED ? Math.min(ROUNDS, 3) : ROUNDS, () => round(url, path));
    const p = median(rounds.map((each) => each.p));
    const times = JOBS.map(([, time]) => median(rounds.map(time)));
    medians.set(size, times);
    const [opening, working] = await peakMemory(url, path);
    const allowed = 1.3 * statSync(path).size + 150e6;
    report(`A session of ${megabytes(size)}`, [
      { what: 'P', measured: milliseconds(p) },
      ...JOBS.map(([what, , target], at) => inP(what, times[at], p, size === JUDGED ? target : undefined)),
      ...(size === JUDGED ? [await againstRival(browser, path, times[1])] : []),
      ...(['open', 'scroll', 'search', 'scan'] as const).map((job) =>
        longestTask(job, median(rounds.map((each) => each[job].longestTask))),
      ),
      memory('Peak memory over an idle tab, opening', opening, allowed),
      memory('The same, through scroll, search, scan and edit', working, allowed),
    ]);
  }

  const [judged, large] = [medians.get(JUDGED), medians.get(10 * JUDGED)];
  if (!judged || !large) return;
  report(
    '1 GB against 100 MB, cost per byte',
    JOBS.map(([what], at) => {
      // The first rows are to be no slower at any size, so theirs is not taken per byte.
      const ratio = large[at] / judged[at] / (at === 0 ? 1 : 10);
      return {
        what: at === 0 ? `${what} (time)` : what,
        measured: ratio.toFixed(2),
        target: '1.3',
        isMet: ratio <= 1.3,
      };
    }),
  );
});
