import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, test } from '../support/browser/fixtures';
import { HOSTILE_TEXTS } from '../support/builders/hostile';
import { session } from '../support/builders/session';

test.use({ viewport: { width: 1280, height: 9000 } });

test('hostile Markdown and HTML stay text on every screen', async ({ app, page }) => {
  const built = session();
  for (const text of HOSTILE_TEXTS) built.prompt(text).bash(text, text).answer(text);
  await app.open(built.beside({ type: 'custom-title', customTitle: HOSTILE_TEXTS[0] }).text());
  await expect(page.getByRole('article')).toHaveCount(HOSTILE_TEXTS.length * 3);
  for (const fold of await app.button('Details').all()) await fold.click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(HOSTILE_TEXTS[0]);
  await expect(app.row(HOSTILE_TEXTS[1])).toHaveCount(3);
  for (const tab of await page.getByRole('tablist', { name: 'Tools' }).getByRole('tab').all()) {
    await tab.click();
    await expect(page.getByRole('tabpanel')).not.toBeEmpty();
    const active = 'script, img, iframe, style, meta, b, [onload], [onclick], [onmouseover], a:not([href^="http"])';
    await expect(page.locator('#root').locator(active)).toHaveCount(0);
  }
  expect(await page.evaluate(() => 'hacked' in globalThis)).toBe(false);
});

/** Tries each way to reach `url` that the realm has. */
async function tryToReach(url) {
  const settle = (target) => new Promise((done) => (target.onerror = target.onload = target.onopen = done));
  const ways = [
    () => fetch(url, { mode: 'no-cors' }),
    () => import(url),
    () => settle(new WebSocket(url.replace('http', 'ws'))),
    () => settle(new EventSource(url)),
    () => (globalThis.document ? settle(Object.assign(new Image(), { src: url })) : importScripts(url)),
    () => navigator.sendBeacon(url),
  ];
  await Promise.allSettled(ways.map(async (way) => way()));
}

test('neither the page nor its worker can make a request', async ({ page, context, url }) => {
  let connections = 0;
  const server = createServer((_, response) => response.end()).on('connection', () => connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const target = `http://127.0.0.1:${server.address().port}/`;
  const [worker] = await Promise.all([page.waitForEvent('worker'), page.goto(url)]);
  for (const realm of [page, worker]) await realm.evaluate(tryToReach, target);
  expect(connections).toBe(0);

  // A page without the policy does get through, so the zero above means something.
  const control = await context.newPage();
  await control.goto(new URL('/not-the-app', target).href);
  const before = connections;
  await control.evaluate(tryToReach, target);
  expect(connections).toBeGreaterThan(before);
  server.closeAllConnections();
  server.close();
});
