import { existsSync, rmSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test, textOf } from '../support/browser/library';
import { DAY, writeAged } from '../support/builders/library';
import { session } from '../support/builders/session';

test(
  'the cleanup warning archives, and a deleted session is listed, costed and restored',
  { tag: '@long' },
  async ({ library, history }) => {
    const old = session().turn('Old pears', 'An old reply');
    const path = history.add(old, 28 * DAY);
    const desktop = session({ seed: 2 }).turn('Desktop', 'Reply');
    desktop.records[0].entrypoint = 'claude-desktop';
    history.add(desktop, 40 * DAY);
    const checkpoint = writeAged(join(history.path, 'file-history', old.id, 'abc@v1'), 'before');
    await library.openFolder(history.path);
    await library.button('Claude Code will soon delete 1 session').click();
    await library.button('Archive all sessions').click();
    await expect(library.dialog).toContainText(/Archived 2 new or changed sessions.*No session will be lost/);
    expect(textOf(join(history.path, 'suture-archive', relative(history.path, path)))).toBe(old.text());
    await library.page.keyboard.press('Escape');

    for (const file of [path, checkpoint]) rmSync(file);
    await expect(library.items).toHaveText([/Old pears\s*Archived.*1 turn.*\$/, /Desktop/]);
    await library.libraryMenu('Usage of all sessions');
    await library.dialog.getByText('Session', { exact: true }).first().click();
    await expect(library.dialog).toContainText('Old pears');
    await library.page.keyboard.press('Escape');

    await library.item('Old pears').getByText('Old pears').click();
    await expect(library.row('An old reply')).toBeVisible();
    await library.button('Restore', library.notices).click();
    await expect(library.notices).toContainText('Restored “Old pears”');
    await expect(library.notices).toContainText(`session-suture restore ${old.id} archive`);
    expect([textOf(path), existsSync(checkpoint)]).toEqual([old.text(), false]);
    expect(statSync(path).mtimeMs).toBeGreaterThan(Date.now() - DAY);
    await expect(library.item('Old pears')).toHaveCount(1);
    await expect(library.item('Old pears')).not.toContainText('Archived');
  },
);

test(
  'a search says where each missing session is, and brings it back',
  { tag: '@long' },
  async ({ library, history }) => {
    const scripted = session().turn('Scripted pears', 'Reply');
    scripted.records[0].entrypoint = 'sdk-cli';
    const hidden = history.add(scripted);
    const binned = session({ seed: 2 }).turn('Binned pears', 'Reply');
    const trashed = history.add(binned);
    const { id } = session({ seed: 3 });
    const typed = { display: 'Typed pears', timestamp: Date.now() - 50 * DAY, project: '/srv/shop', sessionId: id };
    writeAged(join(history.path, 'history.jsonl'), `${JSON.stringify(typed)}\n`);
    await library.openFolder(history.path);
    await library.menuOf('Binned pears', 'Delete');
    await library.button('Move to trash').click();
    await expect(library.button('2 deleted')).toBeVisible();
    await expect(library.items).toHaveText([/Scripted pears\s*Hidden/]);

    const search = library.page.getByLabel('Search all sessions');
    await search.fill(id);
    await expect(library.items).toHaveText([/Typed pears.*the answers are gone/]);
    await search.fill('pears');
    await expect(library.items).toHaveCount(3);
    await expect(library.item('Scripted')).toContainText(`claude --resume ${scripted.id}`);
    await library.button('Restore', library.item('Binned')).click();
    await expect(library.notices).toContainText('Restored “Binned pears”');
    expect(textOf(trashed)).toBe(binned.text());
    // The rows move when the restored session is found again.
    await expect(library.item('Binned').getByRole('checkbox', { disabled: false })).toBeVisible();
    await expect(library.searchStatus).toHaveText('Found in 3 sessions');

    await library.button('Show it in the picker').click();
    await library.dialog.locator('.primary').click();
    await expect.poll(() => textOf(hidden)).toBe(scripted.text().replace('sdk-cli', 'cli'));
  },
);
