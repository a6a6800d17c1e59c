import { breaksOf, findingFor } from '../breaks';
import { doubtfulStart } from '../fresh-start';
import type { Rule } from '../rule';

const CAUSES = {
  missing: 'This record follows one that is not in the file.',
  absent: 'This record does not say which one it follows.',
  null: 'This record is marked as the start of a conversation, but it carries one on.',
};

export const missingParent: Rule = {
  id: 'missing-parent',
  title: 'Broken link',
  errorTexts: [],
  check(patient) {
    const breaks = breaksOf(patient.transcript);
    if (breaks.length === 0) return doubtfulStart(patient);
    return breaks.flatMap((found) => (found.cause === 'cycle' ? [] : findingFor(patient, found, CAUSES[found.cause])));
  },
};
