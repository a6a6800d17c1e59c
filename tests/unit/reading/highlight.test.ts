import { expect, test } from 'vitest';
import { highlight } from '../../../src/core/text/highlight';

test.each([
  ['cpp', 'return 0;', 'keyword', 'return'],
  ['css', 'a { /* note */ }', 'comment', '/* note */'],
  ['diff', ' same\n-old\n+new', 'removed', '-old\n'],
  ['go', 'func main() {}', 'keyword', 'func'],
  ['xml', '<shop open="yes"/>', 'entity', 'shop'],
  ['java', 'import a;', 'keyword', 'import'],
  ['jsonl', '{"name": 1}', 'property', '"name"'],
  ['py', 'def a(): pass', 'keyword', 'def'],
  ['rb', 'def a; end', 'keyword', 'def'],
  ['rs', 'fn main() {}', 'keyword', 'fn'],
  ['bash', 'echo "🍐 pears"\r\nls', 'string', '"🍐 pears"'],
  ['sh', 'curl a#b; rm c # note', 'comment', '# note'],
  ['sql', 'SELECT a', 'keyword', 'SELECT'],
  ['ini', 'a = 1 # note', 'comment', '# note'],
  ['tsx', 'const a = <b>{c}</b>;', 'keyword', 'const'],
  ['yml', 'a: "b"', 'string', '"b"'],
])('%s is coloured, and keeps its text', (language, code, kind, text) => {
  const spans = highlight(code, language);
  expect(spans).toContainEqual({ kind, text });
  expect(spans.map((span) => span.text).join('')).toBe(code);
});

test('an unknown language and a very long line stay plain', () => {
  expect(highlight('const a', 'constructor')).toBeUndefined();
  expect(highlight('a'.repeat(1000), 'js')).toBeUndefined();
});
