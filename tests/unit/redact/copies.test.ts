import { expect, test } from 'vitest';
import { seeded } from '../../support/builders/random';
import { session } from '../../support/builders/session';
import { openEngine } from '../../support/engine';

const random = seeded(4);
const [head, tail, key] = [`K${random.token(7)}3`, `${random.token(6)}7z`, `7${random.token(31)}`];
const password = `${head}!&@${tail}`;
const encoded = (text, encoding) => Buffer.from(text).toString(encoding);
const started = () => session().prompt('go');

async function redacted(built, options?) {
  const opened = await openEngine(built.answer('done').text());
  await opened.redactAll(options);
  return opened;
}

test.each([
  ['escaped for a shell', `DB_PASSWORD='${password}'`, password.replace('!', '\\!'), tail],
  ['in a URL', `DB_PASSWORD='${password}'`, `${head}%21%26%40${tail}`, tail],
  ['in a page', `DB_PASSWORD='${password}'`, password.replace('&', '&amp;'), tail],
  [
    'split by colours',
    `DB_PASSWORD=${head}${tail}`,
    `${head.slice(0, 6)}\x1b[1m${head.slice(6)}${tail.slice(0, 3)}\x1b[m${tail.slice(3)}`,
    tail.slice(3),
  ],
  ['in hex', `API_KEY=${key}`, encoded(key, 'hex'), encoded(key.slice(8, 16), 'hex')],
  ['in lower case', `API_KEY=${key}`, key.toLowerCase(), key.toLowerCase().slice(8)],
  ['by its opening', `API_KEY=${key}`, key.slice(0, 14), key.slice(0, 14)],
  ['in base64, though short', `DB_PASSWORD=${head}`, encoded(head, 'base64'), encoded(head, 'base64')],
  ['decoded from a URL', `postgres://app:${encodeURIComponent(password)}@db/app`, password, tail],
  ['decoded from a header', `Authorization: Basic ${encoded(`bob:${password}`, 'base64')}`, password, tail],
])('a copy %s goes too', async (_, found, copy, trace) => {
  const opened = await redacted(started().bash('ls', found).bash('ls', `before ${copy} after`));
  expect(await opened.text()).not.toContain(trace);
  expect(await opened.text()).toMatch(/before (bob:)?\[REDACTED[\w-]+\] after/);
});

const word = head + tail;
const typing = (input) => started().call({ name: 'mcp__browser__type', input });

test.each([
  ['typed into a field', typing({ text: word, element: 'Password textbox' })],
  ['filled into a form', typing({ fields: [{ name: 'Password', type: 'textbox', value: word }] })],
  ['printed by its name', started().bash('printenv DB_PASSWORD', `${word}\n`)],
  ['read from a key file', started().bash('cat config/master.key', word)],
  ['given as a reply', started().answer('What is the database password?').prompt(word)],
])('a lone secret that was %s is found', async (_, built) => {
  expect(await (await redacted(built)).text()).not.toContain(word);
});

test('a lone word with no such context is not', async () => {
  const built = typing({ text: word, element: 'Search box' })
    .bash('cat VERSION', word)
    .bash('cat a.key | md5sum', word);
  const opened = await openEngine(built.answer('Which build?').prompt(word).text());
  expect((await opened.scan()).findings).toEqual([]);
});

test('a short user name goes as an owner too, and a remote as owner/repository', async () => {
  const built = session({ cwd: '/home/ana/shop' })
    .prompt('banana and ana')
    .bash('ls -l', 'drwxr-x---@ 4 ana ana 128 src')
    .bash('git remote -v', 'git@github.com:acme-inc/shop.git')
    .bash('gh pr list --repo acme-inc/shop', 'none');
  const opened = await redacted(built, { includesIdentity: true });
  expect((await opened.text()).match(/\bana\b|acme/g)).toEqual(['ana']);
  expect(opened.setView({}).about.realCwd).toBe('/home/ana/shop');
});
