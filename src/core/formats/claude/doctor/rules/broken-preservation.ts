import { withoutTerminator } from '../../../../bytes/bytes';
import { objectOf, type Json } from '../../../../common/json';
import { sentences } from '../../../../common/sentences';
import { compactionsOf, type Compaction } from '../../transcript/compactions';
import { graphOf, subtree } from '../../transcript/graph';
import { lostIdsOf } from '../../transcript/lost-ids';
import { isSpoken, named, type Draft, type Entry, type Transcript } from '../../transcript/transcript';
import { crossingAfter } from '../common/crossing';
import type { Rule } from '../common/rule';

const say = sentences({
  'goes-around-compaction':
    'Resume would send old history instead of this compaction’s summary, because the client cannot find the messages that the compaction kept.',
  'loses-summary':
    'Resume would lose this compaction’s summary, because the compaction refers to the summary by the wrong id.',
  'summary-comes-first':
    'Resume would lose this compaction’s summary, because the summary’s line stands before the compaction’s own.',
  'loses-kept-records':
    'Resume would lose the messages that this compaction kept word for word, because the client cannot find all of them.',
});

/** The records that a compaction kept and that are still there, in order. */
function keptBy(transcript: Transcript, boundary: Entry): Entry[] {
  const graph = graphOf(transcript);
  // The SDK's fork gives each record a new uuid, but leaves the old ones in the compaction.
  const byOldUuid = new Map(
    graph.nodes.map((entry) => [objectOf(transcript.record(entry).forkedFrom).messageUuid, entry]),
  );
  for (const [entry, uuid] of lostIdsOf(transcript))
    if (graph.childrenOf(entry).length === 0 && !byOldUuid.has(uuid)) byOldUuid.set(uuid, entry);
  const find = (uuid: string | undefined): Entry | undefined =>
    uuid === undefined ? undefined : (graph.byUuid(uuid) ?? byOldUuid.get(uuid));
  const listed = named(boundary, 'uuids');
  if (listed.length > 0) return [...new Set(listed.flatMap((uuid) => find(uuid) ?? []))];
  const head = find(named(boundary, 'headUuid')[0]);
  const tail = find(named(boundary, 'tailUuid')[0]);
  const isKept = (entry: Entry): boolean => entry.order < boundary.order && entry.type !== 'progress';
  // The segment runs on from its head until its links break off, and ends in its tail.
  const kept = head ? [...subtree(graph, head)].filter(isKept).sort((a, b) => a.order - b.order) : [];
  return tail && !kept.includes(tail) ? [...kept, tail] : kept;
}

function mend(draft: Draft, { boundary, summary, anchor }: Compaction, kept: Entry[], next: Entry | undefined): void {
  const anchorUuid = (anchor === boundary ? boundary : (summary ?? boundary)).uuid!;
  const uuids = kept.map(({ uuid }) => uuid!);
  const set = (field: string, value: Json): void => draft.set(boundary, ['compactMetadata', field], value);
  if (kept.length > 0) {
    set('preservedSegment', { headUuid: uuids[0]!, anchorUuid, tailUuid: uuids.at(-1)! });
    set('preservedMessages', { anchorUuid, uuids, allUuids: uuids });
  }
  if (next) draft.set(next, ['parentUuid'], anchorUuid);
}

export const brokenPreservation: Rule = {
  id: 'broken-preservation',
  title: 'Compaction whose kept messages cannot be found',
  check({ transcript, resume: { loaded } }) {
    const compaction = compactionsOf(transcript).at(-1);
    if (!compaction || compaction.preservation === 'none') return [];
    const { boundary, summary, anchor, preservation } = compaction;
    // The client forgets every line before such a compaction, other than the kept ones.
    if (preservation === 'intact' && summary && summary.order < boundary.order) {
      const edit = (draft: Draft): void => {
        draft.insertLine(boundary, withoutTerminator(transcript.bytes(summary)));
        draft.deleteLine(summary);
      };
      const fix = { label: 'Move the summary after the compaction', edit };
      return { at: boundary, losesConversation: true, ...say('summary-comes-first'), fix };
    }
    if (preservation === 'intact' && anchor && (anchor === summary || anchor === boundary)) return [];
    const kept = keptBy(transcript, boundary);
    const next = preservation === 'dangling' ? crossingAfter(transcript, summary ?? boundary) : undefined;
    const losesKept = loaded.has(boundary) && kept.some((entry) => isSpoken(entry) && !loaded.has(entry));
    const losesSummary = preservation === 'intact' && summary && !loaded.has(summary) && kept.some(loaded.has);
    if (!next && !losesKept && !losesSummary) return [];
    return {
      at: boundary,
      losesConversation: true,
      ...say(next ? 'goes-around-compaction' : losesKept ? 'loses-kept-records' : 'loses-summary'),
      fix: { label: 'Correct the list of kept messages', edit: (draft) => mend(draft, compaction, kept, next) },
    };
  },
};
