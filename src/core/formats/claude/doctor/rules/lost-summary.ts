import { envelopeOf, freshUuid, reparent } from '../../edit/records';
import { compactionInForce, isSummaryLost } from '../../resume/active-path';
import { joinPoint, type Compaction } from '../../transcript/compactions';
import { graphOf } from '../../transcript/graph';
import type { Draft } from '../../transcript/transcript';
import type { Rule } from '../common/rule';

function undo(draft: Draft, compaction: Compaction): void {
  const { boundary } = compaction;
  reparent(draft, boundary, joinPoint(draft.transcript, compaction));
  draft.set(boundary, ['subtype'], 'informational');
  draft.unset(boundary, ['compactMetadata']);
}

function standIn(draft: Draft, { boundary }: Compaction): void {
  const { transcript } = draft;
  const uuid = freshUuid(transcript, `summary of ${boundary.uuid}`);
  for (const child of graphOf(transcript).childrenOf(boundary)) draft.set(child, ['parentUuid'], uuid);
  for (const { path } of boundary.mentions) if (path.at(-1) === 'anchorUuid') draft.set(boundary, path, uuid);
  draft.insertRecord(boundary, {
    parentUuid: boundary.uuid,
    ...envelopeOf(transcript, boundary),
    type: 'user',
    message: { role: 'user', content: '[Suture: the summary of the earlier conversation was lost.]' },
    isCompactSummary: true,
    uuid,
  });
}

export const lostSummary: Rule = {
  id: 'lost-summary',
  title: 'Compaction without its summary',
  waitsForLinks: true,
  check({ transcript }) {
    if (!isSummaryLost(transcript)) return [];
    const compaction = compactionInForce(transcript)!;
    return {
      at: compaction.boundary,
      losesConversation: true,
      text: 'The summary of this compaction is lost, so the model would know nothing of the turns before it.',
      choices: [
        { label: 'Send the earlier turns again', edit: (draft) => undo(draft, compaction) },
        { label: 'Go on without the earlier turns', edit: (draft) => standIn(draft, compaction) },
      ],
    };
  },
};
