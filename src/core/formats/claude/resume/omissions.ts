import { balance, noCounts, REASONS, type Accounted, type Counts, type Reason } from '../../../conversation/account';
import { isCall, type Block } from '../transcript/block';
import { EntryMap, graphOf } from '../transcript/graph';
import { isQueueRecord, isReport, onlyQueuedOf } from '../transcript/queue';
import { derived, isChained, isQueuedPrompt, isSpoken, type Entry, type Transcript } from '../transcript/transcript';
import { isSummaryLost } from './active-path';
import type { Drop } from './assemble';
import { isTalk, leftBranchesOf } from './left-branches';
import { isProse, resumeOf } from './resume';
import { isOfSubagent, misshapenOf, overwrittenOf } from './skipped-records';

/** The account's reasons, and those for what it does not count: thinking, results and the client's own rows. */
export type Omission = Reason | Drop | 'unreadable' | 'bookkeeping';

export const OMISSION_WORDS: Record<Omission, string> = {
  ...REASONS,
  unreadable: 'the line cannot be read',
  bookkeeping: 'the client’s own bookkeeping',
  'no-call': 'a result with no call before it',
  'only-thinking': 'thinking with no answer after it',
  'other-model': 'thinking by another model than the one that resumes',
};

const branchReasonsOf = derived((transcript) => {
  const reasons = new EntryMap<Omission>(transcript);
  for (const { records, reason } of leftBranchesOf(transcript)) for (const entry of records) reasons.set(entry, reason);
  return reasons;
});

/** Why the client does not send a block or a record; undefined if it does. */
export function omissionOf(transcript: Transcript, item: Block | Entry): Omission | undefined {
  const { loaded, dropped, sends } = resumeOf(transcript);
  if (sends(item)) return undefined;
  const entry = 'entry' in item ? item.entry : item;
  if (entry.form === 'unreadable') return 'unreadable';
  if (isQueueRecord(entry) && onlyQueuedOf(transcript).has(entry)) return 'queued';
  if (!isSpoken(entry) && entry.noteCharacters === 0) return 'bookkeeping';
  if (loaded.has(entry)) return dropped.get('entry' in item ? item : entry.blocks[0]!) ?? 'empty';
  if (isOfSubagent(transcript, entry)) return 'subagent';
  if (isChained(entry) && graphOf(transcript).byUuid(entry.uuid) !== entry)
    return overwrittenOf(transcript).has(entry) ? 'unexplained' : 'rewritten';
  const reason = branchReasonsOf(transcript).get(entry) ?? 'compacted';
  return reason === 'compacted' && isSummaryLost(transcript) ? 'unexplained' : reason;
}

/** What a record counts as in the account. A prompt typed in mid-turn is a whole record, and the rest are blocks. */
export function countedIn(transcript: Transcript, entry: Entry): [keyof Counts, Block | Entry][] {
  const isQueued = isQueueRecord(entry)
    ? onlyQueuedOf(transcript).has(entry) && !isReport(transcript, entry)
    : isQueuedPrompt(entry) && isTalk(transcript, entry);
  if (isQueued) return [['prompts', entry]];
  return entry.blocks
    .filter((block) => isCall(block) || isProse(block))
    .map((block) => [isCall(block) ? 'calls' : entry.type === 'user' ? 'prompts' : 'answers', block]);
}

export function countsOf(transcript: Transcript, entries: Iterable<Entry>): Counts {
  const counts = noCounts();
  for (const entry of entries) for (const [kind] of countedIn(transcript, entry)) counts[kind]++;
  return counts;
}

export const accountOf = derived((transcript) => {
  function* items(): Generator<Accounted> {
    for (const entry of transcript.entries)
      for (const [kind, item] of countedIn(transcript, entry))
        yield { kind, line: entry.line, reason: omissionOf(transcript, item) as Reason | undefined };
    for (const { entry, isMessage, value } of misshapenOf(transcript)) {
      const kind = entry.type === 'user' || value === 'user' ? 'prompts' : 'answers';
      if (isMessage) yield { kind, line: entry.line, reason: 'unexplained' };
    }
  }
  return balance(items());
});
