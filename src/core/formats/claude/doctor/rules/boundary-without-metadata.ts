import { compactionsOf } from '../../transcript/compactions';
import type { Rule } from '../common/rule';

export const boundaryWithoutMetadata: Rule = {
  id: 'boundary-without-metadata',
  title: 'Compaction without its details',
  errorTexts: ["Cannot destructure property 'cumulativeDroppedTokens'"],
  check({ transcript, resume }) {
    const last = compactionsOf(transcript).findLast(({ boundary }) => resume.loaded.has(boundary));
    if (!last || last.hasMetadata) return [];
    const at = last.boundary;
    return {
      at,
      code: 'no-compact-metadata',
      text: 'This compaction has no compactMetadata, which can crash the client.',
      fix: {
        label: 'Add the missing details',
        edit: (draft) => draft.set(at, ['compactMetadata'], { trigger: 'manual', preTokens: 0 }),
      },
    };
  },
};
