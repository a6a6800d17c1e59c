import type { LineId } from '../../bytes/document';
import { predecessor } from '../../reshape/course';
import { contextOf } from '../../resume/context';
import { resumeOf } from '../../resume/resume';
import { refuse } from '../../text/refusal';
import { formatNumber } from '../../text/words';
import { compactionsOf, type Compaction } from '../../transcript/compactions';
import { isSpoken, type Entry } from '../../transcript/entry';
import { graphOf, subtree } from '../../transcript/graph';
import type { Transcript } from '../../transcript/transcript';
import { revise } from '../draft';
import { removeOnCourse } from '../keep-course';
import { GONE, type Planner } from '../plan';
import { reparent } from '../records';

/** Brings back the history that a compaction replaced. */
export interface Uncompact {
  kind: 'uncompact';
  /** Its boundary or its summary. */
  line: LineId;
}

/** Where the conversation stood when it was compacted. */
function joinPoint(transcript: Transcript, { boundary, preserved }: Compaction): Entry | undefined {
  const graph = graphOf(transcript);
  const below = subtree(graph, boundary);
  const named = [predecessor(transcript, boundary), preserved.at(-1)].filter(
    (entry): entry is Entry => entry !== undefined && !below.has(entry),
  );
  return (
    named.sort((a, b) => b.line - a.line)[0] ??
    graph.nodes.findLast(
      (entry) => entry.line < boundary.line && isSpoken(entry) && !entry.isSidechain && !below.has(entry),
    )
  );
}

/** The context by recorded usage: what it was before the boundary, and what it grew by since. */
function recordedSize(sent: readonly Entry[], boundary: Entry): number {
  const replies = sent.filter(({ contextTokens }) => contextTokens > 0);
  const before = replies.findLast(({ line }) => line < boundary.line);
  const since = replies.filter(({ line }) => line > boundary.line).map(({ contextTokens }) => contextTokens);
  return before ? before.contextTokens + Math.max(0, (since.at(-1) ?? 0) - (since[0] ?? 0)) : 0;
}

export const uncompact: Planner<Uncompact> = (transcript, { line }) => {
  const compaction = compactionsOf(transcript).find(
    ({ boundary, summary }) => boundary.line === line || summary?.line === line,
  );
  if (!compaction) return refuse(GONE);
  const { boundary, summary } = compaction;
  const join = joinPoint(transcript, compaction);
  if (!join)
    return refuse(
      'The history before this compaction is not in this file. It is in the session that this one continues.',
    );

  const linked = revise(transcript, (draft) => reparent(draft, boundary, join));
  const gone = [boundary, ...(summary ? [summary] : [])].map((entry) => linked.entry(entry.line)!);
  const { after } = removeOnCourse(linked, gone);
  const { tally, loaded } = resumeOf(after);
  const { windowTokens } = contextOf(transcript);
  const recorded = recordedSize(loaded.entries, boundary);
  const whole =
    recorded > tally.tokens
      ? ` By recorded usage, with the system prompt and tools, that is about ${formatNumber(recorded)}.`
      : '';
  const size = `Resume would send about ${formatNumber(tally.tokens)} tokens of conversation.${whole} The window is ${formatNumber(windowTokens)}.`;
  return {
    label: 'uncompaction',
    after,
    consequences: [
      loaded.has(after.entry(join.line)!) || join.type === 'progress'
        ? size +
          (Math.max(recorded, tally.tokens) > windowTokens * 0.8
            ? ' The client may compact again at once, unless you slim it first.'
            : '')
        : 'Resume will not send this history yet: a later compaction or another branch stands in the way.',
      'Removes the summary. Later turns stay, and follow the restored history.',
    ],
  };
};
