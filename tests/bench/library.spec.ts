import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from '../support/browser/fixtures';
import { markerOf, writeLibrary } from '../support/builders/library';
import { measureP } from './baseline';
import { withFreshApp } from './fresh-app';
import { inP, longestTask, milliseconds, report } from './report';
import { median, repeat, timed } from './stopwatch';

const ROUNDS = Math.min(3, Number(process.env.BENCH_ROUNDS ?? 3));
const STATUS = '[aria-label="Library status"]';

test('a library', async ({ url, folder }) => {
  const claude = join(folder, '.claude');
  const joined = join(folder, 'joined.jsonl');
  for (const path of writeLibrary(claude, { sessions: 2000, bytes: 1e9 })) appendFileSync(joined, readFileSync(path));
  const rounds = await repeat(ROUNDS, () =>
    withFreshApp(url, async (app, browser) => {
      const { page } = app;
      const box = page.getByRole('searchbox', { name: 'Search all sessions' });
      async function search(query: string, text: RegExp) {
        const timing = await timed(page, 'input', () => box.fill(query), {
          selector: '[aria-label="Search status"]',
          text,
        });
        await box.clear();
        return timing;
      }
      return {
        p: await measureP(browser, joined),
        list: await timed(
          page,
          'drop',
          () => app.drop(claude),
          { selector: STATUS, text: /^2,000 sessions/ },
          { selector: '[aria-label="Sessions"] [role="listitem"]:has(h2)', text: /Look into|Generated title/ },
          { selector: STATUS, text: /^2,000 sessions(?!.*titles)/ },
          { selector: STATUS, text: /^2,000 sessions, [\d.]+ \w+$/ },
        ),
        rare: await search(markerOf(1234), /^Found in 1 session/),
        common: await search('handler returns', /^Found in/),
      };
    }),
  );
  type Round = (typeof rounds)[number];
  const of = (figure: (round: Round) => number) => median(rounds.map(figure));
  const p = of((round) => round.p);
  const timings: [what: string, time: (round: Round) => number, target?: number][] = [
    ['All listed, with size and time', ({ list }) => list.times[0], 0.15],
    ['The first titles', ({ list }) => list.times[1]],
    ['All titles', ({ list }) => list.times[2], 0.15],
    ['All checked by Doctor, in the background', ({ list }) => list.times[3]],
    ['Searched for a rare word', ({ rare }) => rare.times[0], 0.6],
    ['Searched for a common phrase', ({ common }) => common.times[0], 0.6],
  ];
  report('A library of 2,000 sessions and 1 GB', [
    { what: 'P, for the same bytes in one file', measured: milliseconds(p) },
    ...timings.map(([what, time, target]) => inP(what, of(time), p, target)),
    longestTask(
      'listing and checking',
      of(({ list }) => list.longestTask),
    ),
    longestTask(
      'searching',
      of(({ rare, common }) => Math.max(rare.longestTask, common.longestTask)),
    ),
  ]);
});
