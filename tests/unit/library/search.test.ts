import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { escapesAscii } from '../../../src/core/bytes/escaped-text-filter';
import { sourceAt } from '../../../src/node/disk-store';
import { factsFromEnds } from '../../../src/workspace/library/facts';
import { siftLines } from '../../../src/workspace/files/source';
import { withSideFiles } from '../../support/builders/library';
import { seeded } from '../../support/builders/random';
import { session } from '../../support/builders/session';
import { QUIRKS, spell } from '../../support/builders/spelling';
import { openLibrary } from '../../support/insight';

async function* inChunks(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

function open(files: Record<string, string | Uint8Array>) {
  const library = openLibrary(files);
  async function search(query) {
    const found = [];
    expect(await library.search(query, ({ results }) => found.push(...results))).toEqual({ unread: [] });
    return found.flatMap(({ hits }) => hits);
  }
  return { library, search };
}

test('the whole text ranks above whole words, a part of a word, and scattered words', async () => {
  const texts = ['heron, then blue', 'a blue heronry', 'a blue\nheron flew', 'Blue heron'];
  const built = session().turn('Ask', 'only blue');
  for (let turn = 0; turn < 20; turn++) built.turn('Ask', texts[0]);
  for (const text of texts.slice(1).reverse()) built.turn('Ask', text);
  const all = await Promise.all(
    texts.map((text) => open({ 'a.jsonl': session().turn('Ask', text).text() }).search('blue heron')),
  );
  expect(all.map(([{ closeness }]) => closeness)).toEqual([1, 2, 3, 4]);
  const [closest] = await open({ 'a.jsonl': built.text() }).search('blue heron');
  expect(closest.snippet.match).toBe('Blue heron');
});

test('words in double quotes match only as a phrase, beside other words and phrases', async () => {
  const texts = ['grey, and a blue\nheron', 'a grey heron, then blue', 'a blue heron', 'x["key"] blue'];
  const built = session();
  for (const text of texts) built.turn('Ask', text);
  const { search } = open({ 'a.jsonl': built.text() });
  const lines = async (query) => (await search(query)).map(({ place }) => place.line).sort((a, b) => a - b);
  expect(await lines('blue heron')).toEqual([1, 3, 5]);
  expect(await lines('"blue heron"')).toEqual([1, 5]);
  expect(await lines('“BLUE heron” grey')).toEqual([1]);
  expect(await lines('"then blue" "grey heron"')).toEqual([3]);
  expect(await lines('"heron blue"')).toEqual([]);
  expect(await lines('x["key"]')).toEqual([7]);
  expect(await lines('"blue')).toEqual([]);
});

test.each([
  ['prompts', ['Prompt']],
  ['answers', ['Answer']],
  ['commands', ['Bash']],
  ['files', ['Write']],
])('a search in %s finds only those', async (kind, expected) => {
  const built = session()
    .prompt('Find the teal')
    .call({ name: 'Bash', input: { command: 'grep teal' }, result: 'teal in the output' })
    .call({ name: 'Write', input: { file_path: '/teal.txt', content: 'x' }, result: 'ok' })
    .call({ name: 'WebFetch', input: { url: 'about:teal' }, result: 'ok' })
    .answer('A teal')
    .prompt('The client put this teal here');
  built.records.at(-1).isMeta = true;
  const hits = await open({ 'a.jsonl': built.text() }).search({ text: 'teal', kind });
  expect(hits.map(({ where }) => where)).toEqual(expected);
});

test('a word with any one slip is a near spelling', async () => {
  for (const word of ['tern', 'heron', 'plover', 'kestrel', 'cormorant', 'éphémère']) {
    const { search } = open({ 'a.jsonl': session().turn('Ask', `See (${word}) go`).text() });
    for (let at = 0; at < word.length; at++) {
      const slip = (removed, added) => word.slice(0, at) + added + word.slice(at + removed);
      const slips = [slip(1, 'z'), slip(0, 'z'), slip(1, ''), slip(2, (word[at + 1] ?? '') + word[at])];
      for (const text of slips.filter(({ length }) => length >= 4))
        expect(await search({ text, isNear: true }), text).toMatchObject([{ snippet: { match: expect.any(String) } }]);
    }
  }
});

test.each(['cormérant', 'corm\\u00e9rant', 'corm\\u006frent', 'CORMRANT', 'C:\\\\ucormorant'])(
  'a near spelling is found where it is written as %s',
  async (written) => {
    const { search } = open({ 'a.jsonl': session().turn('Ask', 'See BIRD go').text().replace('BIRD', written) });
    expect(await search({ text: 'cormorant', isNear: true })).toHaveLength(1);
  },
);

test.each([
  ['"rate limmitter"', '"rate limiter"'],
  ['Rtae-limitter v2', undefined],
  ['limter rtae', 'limiter rate'],
  ['"limter rtae"', undefined],
  ['lamitur', undefined],
  ['limiter abc124', undefined],
])('the near spelling of %s is %s', async (text, spelling) => {
  const { search } = open({ 'a.jsonl': session().turn('Ask', 'The rate limiter of abc123').text() });
  expect((await search({ text, isNear: true })).map((hit) => hit.spelling)).toEqual(spelling ? [spelling] : []);
});

test.each(['a.b*(c', 'C:\\Users\\"me"', 'ÉTÉ', '日本語', '</tag>'])(
  '%s is searched for as plain text',
  async (query) => {
    const { search } = open({ 'a.jsonl': session().turn('Ask', `see ${query.toLowerCase()} here`).text() });
    expect((await search(query)).map(({ snippet }) => snippet.match)).toEqual([query.toLowerCase()]);
  },
);

test('a session lists and is searched the same however it is spelt', async () => {
  const { built, sides } = withSideFiles('curlew');
  built.records.unshift({ type: 'custom-title', customTitle: 'Branch é', forkedFrom: { sessionId: 'source' } });
  for (let turn = 0; turn < 14; turn++) built.turn('Ask', 'naïve and then src/résumé');
  built.turn('Ask', 'a naïve src/résumé');
  async function seen(bytes) {
    const { library, search } = open({ 'a.jsonl': bytes, 'a/tool-results/big.txt': sides['tool-results/big.txt'] });
    const hits = [];
    for (const query of ['survey', 'cat big.log', 'curlew', 'naïve src/résumé', 'branch É'])
      hits.push((await search(query)).map(({ place, ...hit }) => ({ ...hit, isPlaced: place !== undefined })));
    const facts = [await factsFromEnds(new File([bytes], 'a.jsonl')), await library.checked('a.jsonl')];
    return { hits, facts: facts.map((known) => ({ ...known, stamp: '' })) };
  }
  const clean = await seen(built.bytes());
  expect(clean.hits.map(({ length }) => length)).toEqual([2, 1, 1, 3, 1]);
  expect(clean.facts).toMatchObject([{ title: 'Branch é', forkedFrom: 'source', cwd: built.cwd }, { problems: 0 }]);
  await fc.assert(
    fc.asyncProperty(fc.subarray([...QUIRKS]), fc.nat(), async (quirks, seed) => {
      expect(await seen(spell(built.records, quirks, seeded(seed)))).toEqual(clean);
    }),
  );
});

test('an escaped ASCII letter is noticed anywhere, and the escapes that clients write are not', () => {
  const pieces = fc.constantFrom('\\', 'u', '0', '1', '4', 'x', '\\u00', '\\u001b');
  fc.assert(
    fc.property(fc.string({ unit: pieces, maxLength: 30 }), (text) => {
      expect(escapesAscii(Buffer.from(text))).toBe(/\\u00(?:20|3\d|[46][1-9a-f]|[57][\da]|5f)/i.test(text));
    }),
    { numRuns: 2000 },
  );
});

const LONG = Buffer.alloc(2.2e6, 'b');
async function* thenLong(chunks) {
  yield* chunks;
  yield LONG;
}

test('lines of a file on disk keep their numbers, also after one that is longer than a read', async () => {
  const lines = ['a1\n', 'b\n', `${'b'.repeat(9e6)}a\n`, `${'b'.repeat(7e6)}\n`, `a${'b'.repeat(2e6)}\n`, 'a2'];
  const folder = mkdtempSync(join(tmpdir(), 'suture-sift-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'a'), lines.join(''));
  const taken = [];
  await siftLines(await sourceAt(join(folder, 'a')), {
    mayHold: (bytes) => bytes.includes(0x61),
    take: (line, bytes) => taken.push([line, String(Buffer.from(bytes)) === lines[line]]),
    isDone: () => false,
  });
  expect(taken).toEqual([0, 2, 4, 5].map((line) => [line, true]));
});

test('lines keep their numbers at any chunk size', () =>
  fc.assert(
    fc.asyncProperty(
      fc.string({ unit: fc.constantFrom('a', 'b', '\n') }).map((text) => `${text}\n`),
      fc.integer({ min: 1, max: 9 }),
      async (text, size) => {
        const taken = [];
        const take = (line, bytes) => taken.push([line, String(Buffer.from(bytes))]);
        await siftLines(
          // Only a large file is read as a stream, so this one ends in a long line.
          {
            size: text.length + LONG.length,
            stream: () => ReadableStream.from(thenLong(inChunks(Buffer.from(text), size))),
          },
          { mayHold: (bytes) => bytes.includes(0x61), take, isDone: () => false },
        );
        expect(taken).toEqual([...text.split(/(?<=\n)/).entries()].filter(([, line]) => line.includes('a')));
      },
    ),
  ));

test('the head and tail of a large file give its title, even after a long first record', async () => {
  const built = session().prompt('x'.repeat(40_000), { isMeta: true }).turn('Late ask', 'y'.repeat(400_000));
  const titleOf = async () => (await factsFromEnds(new File([built.text()], 'a.jsonl'))).title;
  expect(await titleOf()).toBe('Late ask');
  built.beside({ type: 'ai-title', aiTitle: 'Generated' });
  expect(await titleOf()).toBe('Generated');
});

test('a session that begins with a command is named after it, and not after its subagent’s task', async () => {
  const built = session().prompt('<command-name>/init</command-name>').answer('Starting');
  built.prompt('Survey the code', { isSidechain: true }).answer('Surveyed', { isSidechain: true });
  expect((await factsFromEnds(new File([built.text()], 'a.jsonl'))).title).toBe('/init');
});
