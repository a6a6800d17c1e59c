import { freshUuid } from '../../edit/records';
import { isTalk } from '../../resume/left-branches';
import { misshapenOf, type Misshapen } from '../../resume/skipped-records';
import { lostIdsOf } from '../../transcript/lost-ids';
import { isLinkable, isSpoken, type Transcript } from '../../transcript/transcript';
import type { Rule } from '../common/rule';

/** The records with no uuid that a user would miss, or that stand in the chain. */
const withoutId = (transcript: Transcript): Misshapen[] =>
  transcript.entries
    .filter((entry) => entry.uuid === undefined && isLinkable(entry) && !entry.isSidechain)
    .filter((entry) => entry.parentUuid !== undefined || isTalk(transcript, entry) || lostIdsOf(transcript).has(entry))
    .map((entry) => ({
      entry,
      isMessage: isSpoken(entry),
      path: ['uuid'],
      value: lostIdsOf(transcript).get(entry) ?? freshUuid(transcript, `line ${entry.order}`),
    }));

export const misshapenMessage: Rule = {
  id: 'misshapen-message',
  title: 'Message in the wrong form',
  hidesRecords: true,
  check: ({ transcript }) =>
    [...misshapenOf(transcript), ...withoutId(transcript)].map(({ entry, isMessage, path, value }) => ({
      at: entry,
      losesConversation: true,
      text: `Resume would lose this ${isMessage ? 'message' : 'record'}, because its ${path.at(-1)} is missing or is not in a form that Claude Code reads.`,
      fix: { label: `Correct the ${path.at(-1)}`, edit: (draft) => draft.set(entry, path, value) },
    })),
};
