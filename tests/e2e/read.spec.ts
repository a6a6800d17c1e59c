import { expect, test } from '../support/browser/fixtures';
import { session } from '../support/builders/session';
import { showcase } from '../support/builders/showcase';

test.use({ viewport: { width: 1280, height: 1800 } });

test('the header, the prose and each tool read as they should', async ({ app, page }) => {
  await app.open(showcase().text());
  await expect(page.getByRole('banner')).toContainText(
    /The showcase.*Interrupted.*claude-sonnet-4-6 · plan mode · high effort.*3\.2K/,
  );
  await expect(app.row('It was rounding').locator('.code-keyword')).toHaveText('const');
  await expect(app.row('An early answer')).toContainText('replaced by the compaction summary');
  await expect(app.row('Compacted')).toContainText('from 5K tokens');
  const statuses = {
    'cat .env': 'done',
    'npm test': 'failed',
    'rm -r': 'rejected',
    'sleep 99': 'interrupted',
    'make deploy': 'no result',
  };
  for (const [command, status] of Object.entries(statuses)) await expect(app.row(command)).toContainText(status);
  await expect(app.row('npm test')).toContainText('2 tests fail');

  const details = {
    Read: 'const total = 1;',
    Edit: '+ total = 2',
    Write: 'print("new")',
    Grep: 'haystack.txt',
    TodoWrite: '☑ Find the bug',
  };
  for (const [tool, detail] of Object.entries(details)) {
    const row = app.row(new RegExp(`^${tool}`));
    await expect(row).not.toContainText(detail);
    await app.button('Details', row).click();
    await expect(row).toContainText(detail);
  }
  await app.button(/^Image 40 × 30/).click();
  await expect(app.dialog.getByRole('img')).toHaveJSProperty('naturalWidth', 40);
  await page.keyboard.press('Escape');
  await app.menu('Raw JSON', app.row('A better turn').last());
  await expect(app.dialog).toContainText('"parentUuid"');
});

test('branches switch, inline subagents unfold, and filters hide kinds', { tag: '@long' }, async ({ app }) => {
  await app.open(showcase().text());
  await expect(app.row('A better turn').first()).toBeVisible();
  await expect(app.row('Inline reply')).toBeHidden();
  await app.button('Details', app.row('Subagent')).click();
  await expect(app.row('Inline reply')).toBeVisible();
  await expect(app.row('An abandoned answer')).toBeHidden();
  await app.button(/1\. A wrong turn/).click();
  await expect(app.row('An abandoned answer')).toContainText('left behind by a rewind');
  await app.button('Tools').click();
  await expect(app.row('npm test')).toBeHidden();
  await app.button('Bookkeeping').click();
  await expect(app.row('custom-title')).toBeVisible();
});

test('search and the outline reach rows far down a virtual list', { tag: '@long' }, async ({ app, page }) => {
  const built = session().prompt('Opening words');
  for (let turn = 0; turn < 12_000; turn++) built.turn(`Prompt ${turn}`, `Answer ${turn}`);
  await app.open(built.answer('A Zebra in prose').bash('echo zebra in', 'one\nzebra out').text());
  await expect(app.row('Opening words')).toBeVisible();
  expect(await page.getByRole('article').count()).toBeLessThan(100);
  const search = page.getByRole('searchbox', { name: 'Search this session' });
  await search.fill('zebra');
  const hits = page.getByRole('navigation').getByRole('button', { name: /zebra/i });
  await expect(hits).toHaveText([/A Zebra in prose/, /echo zebra in/, /one zebra out/]);
  await hits.last().click();
  await expect(app.row('zebra out')).toBeInViewport();
  await search.fill('');
  await app.button('Prompt 3', page.getByRole('navigation')).click();
  await expect(app.row(/Answer 3$/)).toBeInViewport();
});
