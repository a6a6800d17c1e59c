import { describe, expect, test } from 'vitest';
import { slimStream } from '../../../src/workspace/tools/slim';
import { imageBlock, png } from '../../support/builders/images';
import { addLifelikeTurn } from '../../support/builders/lifelike';
import { session } from '../../support/builders/session';
import { openEngine } from '../../support/engine';

const DEFAULT = { kind: 'slim', ballast: ['progress', 'requestLog', 'displayCopies'], cuts: [], sparedTurns: 1 };
const lines = (word, amount) => Array.from({ length: amount }, (_, at) => `${at + 1}\t${word} 🛒`).join('\n');
const read = (result, input = {}) => ({ name: 'Read', input: { file_path: '/a', ...input }, result });

function bloated(progressRows = 3, size = 1) {
  const built = session().progress().prompt('U1').beside({ type: 'api-request', params: {} });
  for (let row = 0; row < progressRows; row++) built.progress('"}\\'.repeat(row < 5 ? 900 * size : 1));
  return built
    .bash('seq', lines('out', 300).repeat(size))
    .call({ name: 'Agent', display: { agentId: 'a', usage: { output_tokens: 5 }, prompt: lines('task', 300) } })
    .answer('A1')
    .progress()
    .pointer()
    .beside({ type: 'custom-title', customTitle: 'T' })
    .beside({ type: 'mode', mode: 'plan' });
}

describe('the default preset', () => {
  test('saves bytes, sends the same, and keeps usage, titles, modes and the pointer', async () => {
    const built = bloated();
    const opened = await openEngine(built.text());
    const before = await opened.request();
    opened.change(DEFAULT);
    const after = await opened.text();
    expect(await opened.request()).toEqual(before);
    expect(after).not.toMatch(/"progress"|api-request|stdout/);
    for (const kept of ['"output_tokens":5', '"output_tokens":40', 'custom-title', '"plan"'])
      expect(after).toContain(kept);
    expect(after).toContain(`"leafUuid":"${built.find('"A1"').uuid}"`);
    expect(opened.apply(DEFAULT).refused).toMatch(/nothing to remove/);
  });

  test.each([
    ['held whole', 3, 1],
    ['too long to hold', 3, 800],
    ['across chunks and pages', 70_000, 1],
  ])('streamed gives the same bytes, with lines %s', async (_, rows, size) => {
    const source = `${bloated(rows, size).text()}not json\n`.replaceAll('}\n', '}\r\n');
    const opened = await openEngine(source);
    opened.change(DEFAULT);
    const { content, droppedLines } = await slimStream(new File([source], 'a'), () => undefined);
    expect(await content.text()).toBe(await opened.text());
    expect(droppedLines).toBe(rows + 3);
  });
});

describe('saving context', () => {
  async function slimmed(built, cuts) {
    const opened = await openEngine(
      built.answer('A1').prompt('U2').bash('x', lines('latest', 2000)).answer('A2').text(),
    );
    const { before, after } = opened.change({ ...DEFAULT, ballast: [], cuts });
    expect(after.tokens).toBeLessThan(before.tokens);
    expect(opened.problems()).toEqual([]);
    const sent = JSON.stringify(await opened.request());
    expect(sent.match(/latest/g)).toHaveLength(2000);
    return sent;
  }
  const start = () => session().prompt('U1');

  test('a shortened output keeps its ends and says that it was shortened', async () => {
    const built = () =>
      start()
        .bash('a', lines('large', 2000))
        .call({ result: [{ type: 'text', text: lines('small', 200) }] });
    const large = await slimmed(built(), ['largeOutputs']);
    expect(large).toMatch(/"1\\tlarge.*Suture shortened this output.*2000\\tlarge/);
    expect(large.match(/small/g)).toHaveLength(200);
    expect((await slimmed(built(), ['oldOutputs'])).match(/Suture shortened/g)).toHaveLength(2);
  });

  test('a read goes only if a later one has the whole file', async () => {
    const built = start()
      .call(read(lines('first', 50)))
      .call(read(lines('second', 50)))
      .call(read(lines('part', 20), { limit: 20 }))
      .call(read('Unchanged since the last read.'));
    const sent = await slimmed(built, ['supersededReads']);
    expect([/first/, /second/, /part/].map((word) => word.test(sent))).toEqual([false, true, true]);
  });

  test('images, thinking and failed calls each go alone', async () => {
    const built = () =>
      session()
        .prompt([imageBlock(png(600, 600))])
        .thinking('musing')
        .call({ result: 'boom', isError: true })
        .call({ result: 'fine' });
    const left = async (cut) => (await slimmed(built(), [cut])).match(/base64|musing|boom|fine/g).join();
    expect(await left('images')).toBe('musing,boom,fine');
    expect(await left('thinking')).toBe('base64,boom,fine');
    expect(await left('failedCalls')).toMatch(/^base64,(musing,)?fine$/);
  });

  test.each([90_000, 45_000, 25_000, 18_000])(
    'fitting to %i tokens is healthy, within it, keeps all usage, and cuts no more than it must',
    async (fitsTokens) => {
      const built = session({ seed: 4 });
      for (let turn = 0; turn < 25; turn++) addLifelikeTurn(built);
      const opened = await openEngine(built.prompt('last').bash('x', lines('latest', 2000)).answer('end').text());
      const totals = await opened.usageTotals({});
      const { after } = opened.change({ ...DEFAULT, fitsTokens });
      expect(totals.requests).toBeGreaterThan(100);
      expect(await opened.usageTotals({})).toMatchObject({ requests: totals.requests, tokens: totals.tokens });
      expect(after.tokens).toBeLessThanOrEqual(fitsTokens);
      expect(after.tokens).toBeGreaterThan(fitsTokens * 0.85);
      expect(after.problems).toBe(0);
      expect(JSON.stringify(await opened.request()).match(/latest/g)).toHaveLength(2000);
      opened.undo();
      expect(opened.apply({ ...DEFAULT, fitsTokens: 100 }).refused).toMatch(
        /cannot go below .* sparing the last 1 turn/,
      );
    },
  );
});

test('the weights add up to the file and to the context', async () => {
  const built = bloated()
    .prompt([imageBlock(png(300, 300))])
    .answer('ok')
    .pointer();
  const opened = await openEngine(built.text());
  const { kinds, heaviest } = await opened.weights();
  const total = (measure) => kinds.reduce((sum, kind) => sum + kind[measure], 0);
  expect(total('bytes')).toBe(built.bytes().length);
  expect(total('tokens')).toBe(opened.resumeOverview().tally.tokens);
  expect(kinds.find(({ name }) => name === 'Progress rows').tokens).toBe(0);
  expect(heaviest.tokens[0].gist).toBe('Bash: seq');
});
