import { expect, test } from 'vitest';
import { wordsOver } from '../../../src/core/bytes/bytes';
import { lettersOf } from '../../../src/core/secrets/match/letters';
import { finderFor } from '../../../src/core/secrets/needles';
import { byteOf } from '../../../src/core/secrets/match/key-set';
import { LetterReader } from '../../../src/core/secrets/match/letter-reader';
import { fakeToken, seeded } from '../../support/builders/random';
import { own } from '../../support/leaks';

const PIECES = [
  ...'a Z 7 n u x e 41 É ß 密 😀 → … " / . ) \\ \\\\ \\n \\t \\u0041 \\u00e9 \\x41 % %41 %2541 & &amp; &#65; &#x41; < <b> </code> ] ](http://é.io) ` ```ts'.split(
    ' ',
  ),
  ' ',
  '\n',
  '\n 12. ',
  '\x1b[1m',
  '\\u001b[0;31m',
];

test('bytes give the same letters as the text that they decode to', () => {
  const random = seeded(1);
  for (let round = 0; round < 5000; round++) {
    const text = Array.from({ length: random.below(12) }, () => random.pick(PIECES)).join('');
    // In bytes a list's number is undrawn after any run of backslashes, which only lets more through.
    for (const isAsDrawn of /\\\\n *\d/.test(text) ? [false] : [false, true]) {
      const copy = new Uint8Array(Buffer.from(text));
      const { size } = new LetterReader(Buffer.from(text), wordsOver(copy), isAsDrawn);
      const letters = lettersOf(text, isAsDrawn).split('');
      expect([...copy.subarray(0, size)], text).toEqual(letters.map((letter) => byteOf(letter.charCodeAt(0))));
    }
  }
});

test.each(['ab', 'bob', 'p@$$', 'hunter', 'Zürich-7', '密码是这个', fakeToken(1)])(
  'a line that holds %s passes wherever the value stands, and one without it does not',
  (value) => {
    const finder = finderFor([own(value)]);
    const passes = (text: string) => finder.mayHold(Buffer.from(JSON.stringify(text)));
    for (let lead = 0; lead < 12; lead++) expect(passes('-'.repeat(lead) + value)).toBe(true);
    expect(passes('none of those words is here')).toBe(false);
  },
);

test('a dump passes wherever its row begins', () => {
  const finder = finderFor([own(fakeToken(1))]);
  for (const row of [' 6768 705f\n', ' 67 68 70 5f', ' 5f706867 61626364 ', '   g   h   p   _'])
    for (let lead = 0; lead < 8; lead++) expect(finder.mayHold(Buffer.from(':'.repeat(lead) + row)), row).toBe(true);
});
