// The ways to bring a lost branch back into the conversation without giving up any of what resumes now.
import { withoutTerminator } from '../../../../bytes/bytes';
import { kept } from '../../../../common/collections';
import { revise } from '../../../../document/draft';
import { envelopeOf, reparent } from '../../edit/records';
import { activePath } from '../../resume/active-path';
import { isTalk, lostBranchesOf, type Branch } from '../../resume/left-branches';
import { resumeOf } from '../../resume/resume';
import { graphOf, predecessor, subtree } from '../../transcript/graph';
import { isChained, isSpoken, type Draft, type Entry, type Transcript } from '../../transcript/transcript';

type Edit = (draft: Draft) => void;

/** The branch's last message, or the last of the notes that trail it. */
export function endOf(transcript: Transcript, { records, top }: Branch): Entry {
  const last = records.findLast(isSpoken) ?? top;
  return [...subtree(graphOf(transcript), last)].reduce((end, entry) => (entry.order > end.order ? entry : end));
}

/** Puts the branch and the conversation one after the other, in the order in which they were begun. */
export function joining(transcript: Transcript, branch: Branch): Edit {
  const { top, instead } = branch;
  if (instead && top.order < instead.order) return (draft) => reparent(draft, instead, endOf(transcript, branch));
  return (draft) => reparent(draft, top, resumeOf(transcript).loaded.chain.at(-1));
}

/** Points resume at the end of the branch, as the client does after a turn. It is no choice between branches. */
export function pointingAt(transcript: Transcript, branch: Branch): Edit {
  // After a compaction that kept records, the client heeds only a pointer to a message.
  const end = branch.records.findLast(isSpoken) ?? branch.top;
  const { sessionId } = envelopeOf(transcript, end);
  return (draft) => draft.append({ type: 'last-prompt', leafUuid: end.uuid, sessionId });
}

/** Moves each record that stands before its parent to just after it, with the bookkeeping lines that follow it. */
export const puttingInOrder: Edit = (draft) => {
  const { transcript } = draft;
  const waitingFor = new Map<Entry, Entry[][]>();
  const waiting = new Set<Entry>();
  const runs: Entry[][] = [];
  for (const entry of transcript.entries) {
    if (isChained(entry) || runs.length === 0) runs.push([]);
    runs.at(-1)!.push(entry);
  }
  for (const run of runs) {
    const record = run[0]!;
    const parent = predecessor(transcript, record);
    if (parent && (parent.order > record.order || waiting.has(parent))) {
      waiting.add(record);
      kept(waitingFor, parent, () => []).push(run);
      continue;
    }
    // Depth first, the earliest child first, so that branches keep their order.
    const freed = waitingFor.get(record)?.toReversed() ?? [];
    for (let next = freed.pop(); next; next = freed.pop()) {
      waiting.delete(next[0]!);
      for (const entry of next) {
        draft.deleteLine(entry);
        draft.insertLine(run.at(-1)!, withoutTerminator(transcript.bytes(entry)));
      }
      for (const child of waitingFor.get(next[0]!)?.toReversed() ?? []) freed.push(child);
    }
  }
};

const lostTalk = (transcript: Transcript): number =>
  lostBranchesOf(transcript).reduce((sum, { talk }) => sum + talk.length, 0);

/** Tries an edit out: it must bring lost messages back, and resume must still load all that it loads now. */
export function onlyBringsBack(transcript: Transcript, edit: Edit): boolean {
  const after = revise(transcript, edit);
  if (after === transcript || lostTalk(after) >= lostTalk(transcript)) return false;
  const loaded = new Set(resumeOf(after).loaded.entries.map(({ uuid }) => uuid));
  const { has } = resumeOf(transcript).loaded;
  const isKept = (entry: Entry): boolean =>
    loaded.has(entry.uuid) || activePath(after).has(graphOf(after).byUuid(entry.uuid)!);
  return (
    transcript.entries.every((entry) => !has(entry) || !isTalk(transcript, entry) || isKept(entry)) &&
    lostBranchesOf(transcript).some(({ records }) => records.some(({ uuid }) => loaded.has(uuid)))
  );
}
