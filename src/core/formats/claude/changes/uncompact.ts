import type { LineId } from '../../../bytes/line-order';
import { refuse, sentences } from '../../../common/sentences';
import { revise } from '../../../document/draft';
import { GONE } from '../../../document/plan';
import { formatNumber } from '../../../text/words';
import { reparent } from '../edit/records';
import { removeKeepingBranch } from '../edit/safe-removal';
import { contextOf, overheadOf } from '../resume/context';
import { resumeOf } from '../resume/resume';
import { compactionsOf, joinPoint } from '../transcript/compactions';
import type { Entry, Planner } from '../transcript/transcript';

const say = sentences({
  'history-elsewhere':
    'The history before this compaction is not in this file. Open the earlier session, which this session continues, to find that history.',
  'history-not-sent-yet':
    'Resume will not send this history yet: a later compaction or another branch stands in the way.',
  'removes-summary': 'Removes the summary. Later turns stay, and follow the restored history.',
  'restored-size': ({ tokens, whole, windowTokens }: Record<'tokens' | 'whole' | 'windowTokens', number>) =>
    [
      `Resume would send about ${formatNumber(tokens)} tokens of conversation.`,
      whole > tokens && `By recorded usage, with the system prompt and tools, that is about ${formatNumber(whole)}.`,
      `The window is ${formatNumber(windowTokens)}.`,
      whole > windowTokens * 0.8 && 'The client may compact again at once, unless you slim the session first.',
    ]
      .filter(Boolean)
      .join(' '),
});

/** Brings back the history that a compaction replaced. */
interface Uncompact {
  kind: 'uncompact';
  /** Its boundary or its summary. */
  line: LineId;
}

/** The context by recorded usage: what it was before the boundary, and what it grew by since. */
function recordedSize(sent: readonly Entry[], boundary: Entry): number {
  const replies = sent.filter(({ contextTokens }) => contextTokens > 0);
  const before = replies.findLast(({ order }) => order < boundary.order);
  const since = replies.filter(({ order }) => order > boundary.order).map(({ contextTokens }) => contextTokens);
  return before ? before.contextTokens + Math.max(0, (since.at(-1) ?? 0) - (since[0] ?? 0)) : 0;
}

export const uncompact: Planner<Uncompact> = (transcript, { line }) => {
  const compaction = compactionsOf(transcript).find(
    ({ boundary, summary }) => boundary.line === line || summary?.line === line,
  );
  if (!compaction) return refuse(GONE);
  const { boundary, summary } = compaction;
  const join = joinPoint(transcript, compaction);
  if (!join) return refuse(say('history-elsewhere'));

  const linked = revise(transcript, (draft) => reparent(draft, boundary, join));
  const gone = [boundary, ...(summary ? [summary] : [])].map((entry) => linked.entry(entry.line)!);
  const { after } = removeKeepingBranch(linked, gone);
  const { tally, loaded } = resumeOf(after);
  const { windowTokens } = contextOf(transcript);
  const whole = Math.max(recordedSize(loaded.entries, boundary), tally.tokens + overheadOf(after));
  return {
    label: 'uncompaction',
    after,
    consequences: [
      loaded.has(after.entry(join.line)!) || join.type === 'progress'
        ? say('restored-size', { tokens: tally.tokens, whole, windowTokens })
        : say('history-not-sent-yet'),
      say('removes-summary'),
    ],
  };
};
