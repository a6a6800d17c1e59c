import { expectAccessible } from '../support/browser/axe';
import { expect, test } from '../support/browser/fixtures';
import { session } from '../support/builders/session';
import { workingDay } from '../support/builders/working-day';

async function openWorkingDay({ app, page }) {
  const { main, subagent } = workingDay();
  const file = (name, text) => ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(text) });
  await page
    .getByLabel('Open session', { exact: true })
    .setInputFiles([file('day.jsonl', main), file('agent-a1.jsonl', subagent)]);
  await expect(app.health).toHaveText('Healthy');
  await expect(page.getByRole('tabpanel', { name: 'Overview' })).toContainText('3 files');
}

test('a healthy session opens on Overview, whose items lead to their rows and back', async ({ app, page }) => {
  await openWorkingDay({ app, page });
  const press = (part, name) => page.getByRole('region', { name: part }).getByRole('button', { name }).click();
  const target = page.locator('article.target');
  await press('Failed', /npm test/);
  await expect(target).toContainText('expected 59.96');
  await press('Branches', /Just round/);
  await expect(app.row('small carts only')).toBeVisible();
  await press('Subagents', /Find the price sums/);
  await expect(target).toContainText('Find every place');
  await app.button('Back to the session').click();
  await expect(target).toContainText('Find the price sums');

  await app.open(session().turn('Ask', 'Reply').text().trimEnd());
  await expect(page.getByRole('tabpanel', { name: 'Doctor' })).toBeVisible();
  await page.keyboard.press('5');
  await expect(page.getByRole('tabpanel', { name: 'Resume' })).toBeVisible();
  await page.keyboard.press('0');
  await expect(page.getByRole('tabpanel', { name: 'Overview' })).toContainText('Ask');
});

test('side panes resize and close, and an empty one takes no room', { tag: '@long' }, async ({ app, page }) => {
  await app.open(session().answer('No prompt').text());
  const [tools, left] = [page.getByRole('complementary', { name: 'Tools' }), page.getByRole('navigation')];
  await expect(left).toBeHidden();
  const width = async () => Math.round((await tools.boundingBox())!.width);
  const before = await width();
  const edge = page.getByRole('separator', { name: 'Width of the tools' });
  await edge.press('ArrowLeft');
  await expect.poll(width).toBe(before + 24);
  await edge.hover();
  await page.mouse.down();
  await page.mouse.move(780, 400);
  await page.mouse.up();
  await expect.poll(width).toBe(500);
  await expect.poll(() => app.stored()).toContain('500');
  await page.reload();
  await app.open(session().answer('No prompt').text());
  await expect.poll(width).toBe(500);
  await app.button('Show the tools').click();
  await expect(tools).toBeHidden();
  await page.keyboard.press('4');
  await expect(tools).toBeVisible();
  await page.keyboard.type('/prompt');
  await expect(left).toBeVisible();
});

test('Overview and Changes pass axe, and fit a phone', { tag: '@long' }, async ({ app, page }) => {
  test.slow();
  await openWorkingDay({ app, page });
  await app.replace('cent short', 'cent over');
  for (const [tab, colorScheme, width] of [
    ['Overview', 'light', 1280],
    ['Overview', 'dark', 390],
    ['Changes', 'dark', 1280],
    ['Changes', 'light', 390],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 1600 });
    const panel = await app.tab(tab);
    await expect(panel).toContainText('over');
    if (tab === 'Changes' && width === 1280) {
      await expect(panel).not.toContainText('parentUuid');
      await app.button('Raw bytes').click();
      await expect(panel).toContainText('parentUuid');
    }
    await expectAccessible(page, { screen: `${tab} ${colorScheme}` });
    const sideways = () =>
      [...document.querySelectorAll('html, .header, .overview, .paged')]
        .filter(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth)
        .map(({ className }) => className);
    expect(await page.evaluate(sideways)).toEqual([]);
  }
});
