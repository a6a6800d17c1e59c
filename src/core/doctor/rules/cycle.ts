import { breaksOf, findingFor } from '../breaks';
import type { Rule } from '../rule';

export const cycle: Rule = {
  id: 'cycle',
  title: 'Links run in a circle',
  errorTexts: ['Cycle detected in parentUuid chain'],
  check: (patient) =>
    breaksOf(patient.transcript)
      .filter(({ cause }) => cause === 'cycle')
      .map((found) =>
        findingFor(patient, found, 'This record follows itself or a later one, so the links run in a circle.'),
      ),
};
