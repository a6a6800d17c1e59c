import { expect, test } from 'vitest';
import { memoryStore } from '../../../src/workspace/files/memory-store';
import { createLibraryApi } from '../../../src/workspace/library/api';
import { checkInBackground } from '../../../src/workspace/library/health';
import { Library } from '../../../src/workspace/library/library';
import { fakeToken } from '../../support/builders/random';
import { session } from '../../support/builders/session';

/** A folder as a page sees it, with no more than each file's size and time, and a cache that outlasts a visit. */
function setUp(text) {
  const files = new Map();
  const tables = new Map();
  const write = (content) => files.set('a.jsonl', new File([content], 'a.jsonl', { lastModified: 1 }));
  const cache = {
    get: async (task) => structuredClone(tables.get(task)),
    set: async (task, table) => void tables.set(task, structuredClone(table)),
    clear: async () => tables.clear(),
  };
  async function visit(rulesVersion = 'old') {
    const library = new Library(memoryStore('p', files), { cache, rulesVersion });
    checkInBackground(library);
    await library.refresh();
    await expect.poll(() => !library.isChecking && tables.get('health')?.get('a.jsonl').isScanned).toBe(true);
    return { ...library.sessions.get('a.jsonl').facts, library };
  }
  write(text);
  return { write, visit, tables, files, cache };
}

test('a cached verdict is believed only under the rules that gave it, and only for that very content', async () => {
  const text = session().turn('Plan the garden', 'Beds first').turn('And then', 'Paths').text();
  const { write, visit, tables } = setUp(text);
  const plant = () => (tables.get('health').get('a.jsonl').problems = 7);
  expect(await visit()).toMatchObject({ problems: 0, title: 'Plan the garden' });
  plant();
  expect(await visit()).toMatchObject({ problems: 7, title: 'Plan the garden' });
  expect(await visit('new')).toMatchObject({ problems: 0 });
  plant();
  write(text.replace('garden', 'meadow'));
  const { library, ...facts } = await visit('new');
  expect(facts).toMatchObject({ problems: 0, title: 'Plan the meadow' });
  await library.cache.clear();
  expect(tables.size).toBe(0);
});

test('no part of a secret in a title is stored, wherever the title is cut, and the title still shows', async () => {
  const secret = fakeToken();
  for (const length of [0, 60, 100, 112, 116]) {
    const { visit, tables } = setUp(
      session()
        .turn(`${'字'.repeat(length)} ${secret}`, 'Done')
        .text(),
    );
    const { title } = await visit();
    expect(tables.get('health').get('a.jsonl').title).toBe('');
    expect((await visit()).title).toBe(title);
  }
});

test('nor is a password that only the rest of the session gives away', async () => {
  const built = session().turn('Try marmalade there', 'What is the database password?').turn('marmalade', 'Done');
  const { visit, tables } = setUp(built.text());
  await visit();
  expect(tables.get('health').get('a.jsonl').title).toBe('');
});

test.each([
  ['marmalade', ''],
  ['gooseberry', 'Try marmalade there'],
])('the title of a session is stored only after a scan, which finds %s', async (password, stored) => {
  const built = session().turn('Try marmalade there', 'la '.repeat(50_000));
  const { visit, tables, files, cache } = setUp(
    built.turn('Go on', 'What is the password?').turn(password, 'Done').text(),
  );
  const entry = () => tables.get('health').get('a.jsonl');
  const api = createLibraryApi(memoryStore('p', files), { cache, rulesVersion: 'old' });
  await api.refresh();
  await api.checked('a.jsonl');
  await expect.poll(entry).toMatchObject({ title: '', isScanned: false });
  await visit();
  expect(entry()).toMatchObject({ title: stored, isScanned: true });
});
