// What was found in a text is remembered, so texts that are nearly the same must not be taken for one.
import { expect, test } from 'vitest';
import { MAIN } from '../../../src/core/conversation/places';
import { IndexedFile } from '../../../src/core/document/indexed-file';
import { USUAL_FORMAT } from '../../../src/core/formats/index';
import { countCopies } from '../../../src/core/secrets/count-copies';
import { secretsIn } from '../../../src/core/secrets/scan';
import { seeded } from '../../support/builders/random';
import { session } from '../../support/builders/session';
import { finish } from '../../support/leaks';

const FILLER = 'Nothing of note stands in this row of the log.\n'.repeat(8);

function copiesByValue(inputs) {
  const built = session().prompt('Go');
  for (const input of inputs) built.call({ name: 'store', input, result: 'ok' });
  const files = new Map([[MAIN, IndexedFile.of(USUAL_FORMAT, [new TextEncoder().encode(built.text())])]]);
  const findings = finish(countCopies(files, finish(secretsIn(files))));
  return Object.fromEntries(findings.map(({ value, copies }) => [value, copies]));
}

test.each([
  ['short', 'marzipanfox'],
  ['long', seeded(3).token(300)],
])('a %s text that is harmless under one name is a secret under another', (_, value) => {
  expect(copiesByValue([{ checksum: value }])).toEqual({});
  expect(copiesByValue([{ checksum: value }, { password: value }])).toEqual({ [value]: 2 });
});

test.each([0, 1, 2, 3])('long texts that differ in their last character have their own secrets (%i)', (lead) => {
  const values = ['a', 'b'].map((last) => seeded(lead + 1).token(13) + last);
  const inputs = values.map((value) => ({ content: `${' '.repeat(lead)}${FILLER}DB_PASSWORD=${value}` }));
  expect(copiesByValue([...inputs, inputs[0]])).toEqual({ [values[0]]: 2, [values[1]]: 1 });
});
