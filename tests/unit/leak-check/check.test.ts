import { deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { checkForLeaks } from '../../../src/core/leak-check/check';
import { imageBlock, png } from '../../support/builders/images';
import { fakeToken, seeded } from '../../support/builders/random';
import { RESPELLINGS } from '../../support/builders/respellings';
import { session } from '../../support/builders/session';
import { openEngine } from '../../support/engine';
import { filesOf, finish, own, verdictOn } from '../../support/leaks';

const token = fakeToken();
const name = (kind, value, isCommonWord = false) => ({ kind, parts: [value], origin: 'identity', isCommonWord });
const answerOn = (text, value) => verdictOn({ 'a.txt': text }, [value]).answer;
const pdfOf = (stream: Buffer) =>
  Buffer.concat([Buffer.from('%PDF-1.4\n1 0 obj\nstream\n'), stream, Buffer.from('\nendstream\nendobj\n%%EOF\n')]);
const documentOf = (pdf: Buffer) => ({
  type: 'document',
  source: { type: 'base64', media_type: 'application/pdf', data: pdf.toString('base64') },
});

describe('found', () => {
  test('names the file, the line and the text of each copy, and copies in names', () => {
    const files = { 'a.md': `one\ntwo ${token}\n\n${token.toUpperCase()}`, [`${token}.txt`]: 'nothing' };
    expect(verdictOn(files, [own('other'), own(token)])).toMatchObject({
      answer: 'found',
      copies: 3,
      found: [
        { file: 'a.md', line: 2, value: 1, isInName: false, text: token },
        { file: 'a.md', line: 4, text: token.toUpperCase() },
        { file: `${token}.txt`, line: undefined, isInName: true },
      ],
    });
  });

  test.each(Object.entries(RESPELLINGS))('in a plain file: %s', (_, respell) => {
    for (const value of [token, 'Acme Corporation']) expect(answerOn(respell(value), own(value))).toBe('found');
  });

  test.each([
    ['a stretch from the middle', `see ${token.slice(4, 20)} here`],
    ['highlighted code', token.replace(/.{6}/g, '<span class="code-string">$&</span>')],
    ['a wrapped line', token.replace(/.{7}/g, '$&\n   ')],
    ['UTF-16 with no mark', Buffer.from(`key ${token}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeffkey ${token}`, 'utf16le').swap16()],
    ['base64 of UTF-16', Buffer.from(token, 'utf16le').toString('base64')],
    [
      'wrapped base64',
      Buffer.from(' '.repeat(47) + token)
        .toString('base64')
        .replace(/.{76}/g, '$&\n'),
    ],
    ['an array of bytes', `{${[...Buffer.from(token)].map((byte) => `0x${byte.toString(16)}`).join(', ')}}`],
  ])('%s', (_, content) => expect(answerOn(content, own(token))).toBe('found'));

  test('once and on the right line, wherever the pieces and windows of a long file are cut', () => {
    const lines = Array.from({ length: 30_000 }, (_, line) => (line % 50 ? `line ${line}, plain` : 'at Acme Corp now'));
    const bytes = Buffer.from(lines.join('\n'));
    const pieces = Array.from({ length: bytes.length / 7 + 1 }, (_, at) => bytes.subarray(7 * at, 7 * at + 7));
    for (const cut of [[bytes], pieces]) {
      const { found } = finish(checkForLeaks([{ name: 'a', pieces: cut }], { values: [own('Acme Corp')] }));
      expect(found.map(({ line }) => line)).toEqual(Array.from({ length: 600 }, (_, copy) => 50 * copy + 1));
    }
  });

  test.each([
    ['On branch next', name('Git branch', 'next', true)],
    ['{"gitBranch":"next"}', name('Git branch', 'next', true)],
    ['cd /home/dev/shop', name('User name', 'dev', true)],
    ['-home-maria-silva-shop', name('User name', 'maria.silva')],
    ['C:\\Users\\nadia', name('User name', 'nadia')],
    ['q=Acme+Corp', own('Acme Corp')],
    ['{"pin":4839}', own('4839')],
    ['pass !@#$% here', own('!@#$%')],
  ])('%s', (text, value) => expect(answerOn(text, value)).toBe('found'));
});

test.each([
  ['what comes next, and next.js', name('Git branch', 'next', true)],
  ['npm run dev > /dev/null', name('User name', 'dev', true)],
  ['we should fix login', name('Git branch', 'fix/login')],
  ['10.2.3.45 and 10234', name('IP address', '10.2.3.4')],
  ['a blue bird', own('bluebird')],
  ['{"input_tokens":148395}', own('4839')],
  ['[REDACTED-user-name-1]', own('name')],
  [`ghp_${seeded(8).token(36)}`, own(token)],
])('clean: %s', (text, value) => expect(answerOn(text, value)).toBe('clean'));

describe('could not tell', () => {
  test('names each file and block that no search can read', () => {
    const random = seeded(3);
    const files = {
      'a.html': `<p>\n<img src="data:image/png;base64,${png()}">\n<img src="data:image/png;base64,${png()}">`,
      'b.pdf': pdfOf(deflateSync(token)),
      'c.gz': gzipSync(token),
      'd.bin': Uint8Array.from({ length: 500 }, () => random.below(256)),
      'e.txt': `text\n${gzipSync(token).toString('base64')}`,
    };
    expect(verdictOn(files, [own(token)])).toMatchObject({
      answer: 'could-not-tell',
      unread: [
        { file: 'a.html', line: 2, what: 'image', block: expect.any(String) },
        { file: 'b.pdf', what: 'pdf', block: undefined },
        { file: 'c.gz', what: 'archive', block: undefined },
        { file: 'd.bin', what: 'binary', block: undefined },
        { file: 'e.txt', line: 2, what: 'archive', block: expect.any(String) },
      ],
    });
  });

  test('when redacted values are no longer known, unless a copy is found', () => {
    expect(verdictOn({ a: 'text' }, [], true)).toMatchObject({ answer: 'could-not-tell', hasForgottenValues: true });
    expect(verdictOn({ a: token }, [own(token)], true).answer).toBe('found');
  });
});

describe('what a verdict offers', () => {
  const verdictOf = async (opened) => verdictOn(await filesOf(opened), [own(token)]);

  test('leaving out blocks takes PDFs, images and archives from every place', async () => {
    const shot = png(9, 9);
    const built = session()
      .prompt([documentOf(pdfOf(deflateSync(token))), { type: 'text', text: token }])
      .call({ name: 'mcp__a__shot', result: [imageBlock(shot)], display: [{ type: 'image', data: shot }] })
      .bash(
        'gzip -c .env | base64',
        gzipSync(token.repeat(2) + fakeToken(2))
          .toString('base64')
          .replace(/.{76}/g, '$&\n'),
      );
    const opened = await openEngine(built.answer('ok').text(), {
      'tool-results/a.txt': `data:image/png;base64,${shot}`,
    });
    await opened.redactAll();
    const { answer, unread } = await verdictOf(opened);
    expect([answer, ...unread.map(({ what }) => what)]).toEqual(['could-not-tell', 'pdf', 'image', 'archive', 'image']);
    opened.change({ kind: 'redact', secrets: [], blocks: unread.map(({ block }) => block) });
    expect((await verdictOf(opened)).answer).toBe('clean');
    expect(opened.problems()).toEqual([]);
  });

  test('removing copies takes what the redactor does not know, and a PDF that holds one', async () => {
    const bytes = [...Buffer.from(token)].map((byte) => `0x${byte.toString(16)}`);
    const built = session()
      .prompt([documentOf(pdfOf(Buffer.from(`BT (${token}) Tj ET`))), { type: 'text', text: token }])
      .bash('xxd -i key', `key[] = {${bytes.join(', ')}};`)
      .bash('cat page', token.replace(/.{6}/g, '<td class="a">$&</td>\n'));
    const opened = await openEngine(built.answer('ok').text());
    opened.change({ kind: 'redact', secrets: [own(token)] });
    const { found } = await verdictOf(opened);
    expect([...new Set(found.map(({ line }) => line))]).toEqual([1, 3, 5]);
    opened.change({ kind: 'redact', secrets: [], copies: found.map(({ text }) => text) });
    expect((await verdictOf(opened)).answer).toBe('clean');
    expect(await opened.text()).toContain('key[] = {[REDACTED]};');
    expect(opened.problems()).toEqual([]);
  });
});
