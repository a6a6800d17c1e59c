// @vitest-environment happy-dom
import { describe, expect, test } from 'vitest';
import { imageBlock } from '../../support/builders/images';
import { session } from '../../support/builders/session';
import { openEngine, recordsOf } from '../../support/engine';

const pageOf = async (built, options = {}) => {
  const text = await (await openEngine(built.text())).text({ format: 'html', depth: 'tools', ...options });
  return Object.assign(document.createElement('template'), { innerHTML: text.slice(text.indexOf('<header>')) }).content;
};
const textsOf = (page, selector) => [...page.querySelectorAll(selector)].map(({ textContent }) => textContent);

describe('the HTML page', () => {
  test('has a header with the title, date, model and cost', async () => {
    const built = session().turn('Hello', 'Hi');
    const records = recordsOf(built.text());
    Object.assign(records[1].message, {
      model: 'claude-haiku-4-5',
      usage: { input_tokens: 150_000, output_tokens: 20_000 },
    });
    const page = await pageOf({ text: () => records.map((record) => `${JSON.stringify(record)}\n`).join('') });
    expect(textsOf(page, 'h1, header li')).toEqual(['Hello', '2026-09-01', 'claude-haiku-4-5', '$0.25 at API prices']);
  });

  test('takes a title of one’s own', async () => {
    expect(textsOf(await pageOf(session().turn('a', 'b'), { title: 'Mine <b>' }), 'h1')).toEqual(['Mine <b>']);
  });

  test('has an outline that leads to each turn, whose prompt is as typed', async () => {
    const page = await pageOf(session().turn('**one**\n  __two__', 'a').turn('three', 'b'));
    const targets = [...page.querySelectorAll('nav a')].map((link) => `${link.getAttribute('href')} .prompt p`);
    expect(targets.flatMap((target) => textsOf(page, target))).toEqual(['**one**\n  __two__', 'three']);
  });

  test('folds calls and runs of them, colours code, and shows an edit as a diff', async () => {
    const input = { file_path: '/a.ts', old_string: 'same\nold', new_string: 'same\nnew', replace_all: true };
    const built = session().prompt('go').call({ name: 'Edit', input }, {}, {}, { isError: true });
    const page = await pageOf(built.answer('```js\nreturn 1\n```'));
    expect(page.querySelector('details[open]')).toBeNull();
    expect(textsOf(page, 'section > details > summary')).toEqual(['4 tool calls Edit, Bash 1 failed']);
    expect(textsOf(page, 'del, ins, .code-keyword')).toEqual(['-old\n', '+new', 'return']);
    expect(textsOf(page, 'pre')).toContain('replace_all: true');
  });
});

describe.each(['md', 'html', 'github'])('%s', (format) => {
  const stored = '<persisted-output>\nSaved to: /s/tool-results/big.txt\n</persisted-output>';
  const story = () =>
    session()
      .prompt([{ type: 'text', text: 'go' }, imageBlock()])
      .thinking('pondering')
      .call({ name: 'Agent', display: { agentId: 'a1' } }, { result: stored })
      .answer('fork')
      .turn('abandoned', 'gone')
      .from('fork')
      .turn('Größe?', 'kept')
      .pointer();
  const subagent = (answer) =>
    session({ seed: answer.length }).prompt('task', { isSidechain: true }).answer(answer, { isSidechain: true }).text();
  const sides = {
    'subagents/agent-a1.jsonl': subagent('named agent'),
    'subagents/agent-a2.jsonl': subagent('interrupted agent'),
    'tool-results/big.txt': 'whole text',
  };
  const leftOut = async (opened, options) =>
    Object.fromEntries(
      (await opened.checkExport({ format, ...options })).leftOut.map(({ code, data }) => [code, data.amount]),
    );

  test('holds subagents and stored outputs when asked, and else names them', async () => {
    const opened = await openEngine(story().text(), sides);
    const asked = (isOn) => ({ format, depth: 'tools', includesSubagents: isOn, includesStoredOutputs: isOn });
    expect(await opened.text(asked(true))).toMatch(/named agent[^]*whole text[^]*kept[^]*interrupted agent/);
    const without = await opened.text(asked(false));
    expect(without).not.toMatch(/named agent|interrupted agent|whole text/);
    expect(without).toMatch(/Left out: 1 thinking block, 2 subagents’ conversations, 1 stored output/);
  });

  test('counts all that it leaves out', async () => {
    const opened = await openEngine(story().text());
    const always = { thinking: 1, images: 1, branches: 1, bookkeeping: 1 };
    expect(await leftOut(opened, { depth: 'answers', includesImages: false })).toEqual({ ...always, calls: 2 });
    expect(await leftOut(opened, { depth: 'tools', includesImages: false })).toEqual({
      ...always,
      'unopened-files': 2,
    });
  });

  test('names an unreadable line, and marks its place', async () => {
    const lines = session().turn('one', 'two').turn('three', 'four').text().split('\n');
    const text = await (await openEngine(lines.toSpliced(2, 0, '{"type":"user","mess').join('\n'))).text({ format });
    expect(text).toMatch(/Left out: 1 unreadable line \(line 3\)[^]*two[^]*unreadable is left out here[^]*three/);
  });

  const clean = story().text();
  const records = recordsOf(clean);
  test.each([
    ['CR line endings', clean.replaceAll('\n', '\r')],
    ['CRLF, a BOM and blank lines', `\ufeff${clean.replaceAll('\n', '\r\n\r\n')}`],
    ['a JSON array', JSON.stringify(records)],
    ['an indented JSON array', JSON.stringify(records, null, 2)],
    ['an array with a record a line', `[\n${clean.trim().replaceAll('\n', ',\n')}\n]\n`],
    ['pretty-printed records', records.map((record) => `${JSON.stringify(record, null, 2)}\n`).join('')],
    ['UTF-16', Buffer.from(`\ufeff${clean}`, 'utf16le')],
    [
      'big-endian UTF-16 of an indented array',
      Buffer.from(`\ufeff${JSON.stringify(records, null, 2)}`, 'utf16le').swap16(),
    ],
  ])('of a file with %s is that of the clean one', async (_, content) => {
    const options = { format, depth: 'thinking' };
    const opened = await openEngine(content, sides);
    expect(await opened.text(options)).toBe(await (await openEngine(clean, sides)).text(options));
    expect(await opened.exported()).toEqual(Buffer.from(content));
  });
});
