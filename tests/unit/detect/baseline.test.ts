import { lintSource } from '@secretlint/core';
import { creator } from '@secretlint/secretlint-rule-preset-recommend';
import { expect, test } from 'vitest';
import { build, contextExamples, partsIn, tokenExamples } from './examples';

async function secretlintCovers(content, secret) {
  const { messages } = await lintSource({
    source: { content, filePath: 'session.txt', contentType: 'text' },
    options: { config: { rules: [{ id: '@secretlint/secretlint-rule-preset-recommend', rule: creator }] } },
  });
  return messages.some(({ range }) => content.slice(...range).includes(secret));
}

// The examples were written for these rules, so this guards against falling behind; it is no fair contest.
test('covers every example, of which secretlint covers a part', async () => {
  const samples = [...tokenExamples.map(({ template }) => template), ...contextExamples].map((template) =>
    build(template),
  );
  let baseline = 0;
  for (const { text, expected } of samples) {
    if (await secretlintCovers(text, expected[0])) baseline++;
    expect(partsIn(text)).toEqual(expected);
  }
  expect(baseline).toBeGreaterThan(0);
  expect(baseline).toBeLessThan(samples.length);
});
