import { breaksOf, findingFor } from '../breaks';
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
  check: (patient) =>
    breaksOf(patient.transcript).flatMap((found) =>
      found.cause === 'cycle' ? [] : findingFor(patient, found, CAUSES[found.cause]),
    ),
};
