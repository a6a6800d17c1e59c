import { appendFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support/browser/fixtures';
import { addLifelikeTurn } from '../support/builders/lifelike';
import { session, toLines } from '../support/builders/session';
import { withFreshApp } from './fresh-app';
import { peaksOverIdle } from './memory';
import { megabytes, memory, milliseconds, report } from './report';

/** Turns with progress rows between them: most of 50 KB, some of 5 MB and two of 144 MB. */
function writeBloated(path: string, size: number) {
  const builder = session();
  const output = (bytes: number) => 'compiling "part"\n'.repeat(bytes / 20);
  const flush = () => appendFileSync(path, toLines(builder.records.splice(0)));
  let turn = 0;
  do {
    if (++turn % 12 === 0) builder.compact('The work so far');
    addLifelikeTurn(builder);
    for (let row = 0; row < 500; row++) builder.progress(output(50e3));
    builder.progress(output(turn === 5 || turn === 50 ? 144e6 : 5e6));
    flush();
  } while (statSync(path).size < size);
  builder.turn('After the bloat', 'The last answer');
  flush();
  return path;
}

test('a file of progress rows', async ({ url, folder }) => {
  const path = writeBloated(join(folder, 'bloated.jsonl'), 3e9);
  await withFreshApp(url, async (app, browser) => {
    let time = 0;
    const [peak] = await peaksOverIdle(browser, async () => {
      await app.drop(path);
      await app.button('Slim a copy and open it').click();
      const start = performance.now();
      await expect(app.health).toHaveText('Healthy', { timeout: 600_000 });
      time = performance.now() - start;
    });
    const { bytes } = await app.downloadFrom(app.button('Download slimmed copy'));
    expect(String(bytes)).toContain('The last answer');
    report(`Slimming ${megabytes(statSync(path).size)} of progress rows`, [
      { what: `Slimmed to ${megabytes(bytes.length)} and opened`, measured: milliseconds(time) },
      memory('Peak memory over an idle tab', peak, 500e6),
    ]);
  });
});
