import { readFileSync } from 'node:fs';
import { expect, test } from '../support/browser/fixtures';
import { publicFiles } from './shared';

test('a public session shows its known cost and tokens', async ({ app }) => {
  const { path } = publicFiles.find(({ file }) => file.includes('sample-project/fe5e1c67-'));
  await app.open(readFileSync(path));
  const panel = await app.tab('Usage');
  await expect(panel).toContainText('$2.39 for');
  for (const name of ['Input 818', 'Output 51,933', 'Cache write 137,976', 'Cache read 3,647,854'])
    await expect(panel.getByRole('row', { name, exact: true })).toBeVisible();
});
