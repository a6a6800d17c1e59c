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
  const paths = writeLibrary(claude, { sessions: 2000, bytes: 1e9 });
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
        p: await measureP(browser, paths),
        list: await timed(
          page,
          'drop',
          () => app.drop(claude),
          { selector: '[aria-label="Sessions"] [role="listitem"]' },
          { selector: STATUS, text: /^2,000 sessions/ },
          { selector: STATUS, text: /^2,000 sessions, [\d.]+ \w+$/ },
        ),
        rare: await search(markerOf(1234), /^Found in 1 session/),
        common: await search('handler returns', /^Found in/),
      };
    }),
  );
  const of = (figure: (round: (typeof rounds)[number]) => number) => median(rounds.map(figure));
  const p = of((round) => round.p);
  report('A library of 2,000 sessions and 1 GB', [
    { what: 'P', measured: milliseconds(p) },
    inP(
      'First sessions shown',
      of(({ list }) => list.times[0]),
      p,
    ),
    inP(
      'All listed',
      of(({ list }) => list.times[1]),
      p,
      0.15,
    ),
    inP(
      'Health of all checked, in the background',
      of(({ list }) => list.times[2]),
      p,
    ),
    inP(
      'Searched for a rare word',
      of(({ rare }) => rare.times[0]),
      p,
      0.6,
    ),
    inP(
      'Searched for a common phrase',
      of(({ common }) => common.times[0]),
      p,
      0.6,
    ),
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
