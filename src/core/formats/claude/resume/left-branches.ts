// The records that resume does not load, as whole branches, each with the reason why the conversation left it.
import { REASONS, type Reason } from '../../../conversation/account';
import { decode } from '../../../bytes/bytes';
import { blocksOf, textOf } from '../transcript/content';
import { EntryMap, graphOf, nearest, predecessor, subtree } from '../transcript/graph';
import { isReport } from '../transcript/queue';
import { endsTurn, repliesOf, stepOf } from '../transcript/replies';
import {
  derived,
  holdsResult,
  isBoundary,
  isChained,
  isQueuedPrompt,
  isSpoken,
  isSynthetic,
  named,
  startsTurn,
  type Entry,
  type Transcript,
} from '../transcript/transcript';
import { activePath, compactionInForce } from './active-path';
import { linksOf } from './links';
import { courseAfter, wentOn } from './request-evidence';
import { resumeOf } from './resume';
import { isOfSubagent } from './skipped-records';

/** What the file shows of a branch that nobody left on purpose. It words the finding, and picks the repair. */
export type Sign =
  'bypassed' | 'past-the-end' | 'newer' | 'two-writers' | 'merge-conflict' | 'other-session' | 'unlinked';

export interface Branch {
  /** The record that the others hang from. */
  top: Entry;
  /** In file order. */
  records: Entry[];
  /** Those of them that a user would miss. */
  talk: Entry[];
  /** The record of the conversation that the branch leaves from. */
  fork: Entry | undefined;
  /** The record with which the conversation goes on from there instead. */
  instead: Entry | undefined;
}

type LeftBranch = Branch & ({ reason: Exclude<Reason, 'unexplained'> } | { reason: 'unexplained'; sign: Sign });

const isReply = (entry: Entry): boolean => entry.type === 'assistant' && !isSynthetic(entry);
/** A record with a prompt, an answer, a call or a summary that a user would miss. */
export const isTalk = (transcript: Transcript, entry: Entry): boolean =>
  isReply(entry) || entry.voice === 'prompt' || entry.voice === 'note' || entry.voice === 'summary'
    ? entry.blocks.some(({ kind, isBlank }) => kind !== 'thinking' && !isBlank)
    : isQueuedPrompt(entry) && entry.noteCharacters > 0 && !isReport(transcript, entry);
const isTyped = (entry: Entry): boolean => startsTurn(entry) || entry.voice === 'note';

/** The lines that git leaves around and between the two sides of a conflict. */
export const conflictMarkersOf = derived((transcript) =>
  transcript.entries.filter(
    (entry) =>
      entry.form === 'unreadable' && /^([<=>|])\1{6}(\s|$)/.test(decode(transcript.bytes(entry).subarray(0, 8))),
  ),
);

/** Timestamps run backwards by less than this in healthy files. */
export const CLOCK_SLACK = 10 * 60_000;

/** Groups the records that resume does not load by the highest such record above them. */
function branchesOf(transcript: Transcript, isOnPath: (entry: Entry) => boolean): Omit<Branch, 'instead'>[] {
  const graph = graphOf(transcript);
  const branchOf = new EntryMap<Omit<Branch, 'instead'>>(transcript);
  const branches: Omit<Branch, 'instead'>[] = [];
  const passed = new EntryMap<true>(transcript);
  // Where a link names a lost record, the line before is the best guess at what it followed.
  const lineBefore = new EntryMap<Entry>(transcript);
  let previous: Entry | undefined;
  for (const entry of graph.nodes) {
    if (entry.isSidechain) continue;
    if (previous && (entry.parentUuid !== null || isBoundary(entry))) lineBefore.set(entry, previous);
    previous = entry;
  }
  for (const entry of graph.nodes) {
    if (isOnPath(entry)) continue;
    const climbed: Entry[] = [];
    let above: Entry | undefined = entry;
    for (
      ;
      above && !isOnPath(above) && !passed.has(above);
      above = predecessor(transcript, above) ?? lineBefore.get(above)
    ) {
      passed.set(above, true);
      climbed.push(above);
    }
    let branch = above && branchOf.get(above);
    if (!branch) {
      branch = { top: climbed.at(-1)!, records: [], talk: [], fork: above && isOnPath(above) ? above : undefined };
      branches.push(branch);
    }
    for (const member of climbed) branchOf.set(member, branch);
    branch.records.push(entry);
    if (isTalk(transcript, entry) && !isOfSubagent(transcript, entry)) branch.talk.push(entry);
  }
  for (const entry of transcript.entries)
    if (entry.uuid === undefined && isTalk(transcript, entry) && !entry.isSidechain)
      branches.push({ top: entry, records: [entry], talk: [entry], fork: undefined });
  return branches;
}

/** How the conversation that resumes goes on after a fork. */
interface Onward {
  /** The first record of the chain, past the rest of the fork's own reply. */
  link?: Entry;
  /** The first prompt, command, command output or reply. What the client puts in before those says nothing of who made the fork. */
  first?: Entry;
  /** The first reply by the model. */
  reply?: Entry;
  /** Where that reply is among the loaded records. */
  replyAt?: number;
}

const RESTARTING = /^Implement the following plan:|<command-name>\/clear</;

const sessionOf = (transcript: Transcript, entry: Entry): unknown => transcript.record(entry).sessionId;

/** Whether the user ended the conversation at `last` for a new one: by `/clear`, an accepted plan or a choice in Doctor. */
export function isRestart(transcript: Transcript, last: Entry, onward: readonly Entry[]): boolean {
  const opening = onward.slice(0, onward.findIndex(isReply) + 1 || undefined);
  if (opening[0]?.subtype === 'informational') return true;
  const declares = (entry: Entry): boolean =>
    transcript.record(entry).planContent !== undefined || RESTARTING.test(textOf(blocksOf(transcript.record(entry))));
  return (
    opening.some(declares) && opening.some((entry) => sessionOf(transcript, entry) === sessionOf(transcript, last))
  );
}

export const leftBranchesOf = derived((transcript): LeftBranch[] => {
  const graph = graphOf(transcript);
  const replies = repliesOf(transcript);
  const { entries, chain, has, position } = resumeOf(transcript).loaded;
  if (transcript.entries.every((entry) => has(entry) || (!isSpoken(entry) && entry.noteCharacters === 0))) return [];
  const [start] = chain;
  const compaction = compactionInForce(transcript);
  const isCompacted = start?.voice === 'summary' || compaction !== undefined;
  const lastOrder = entries.findLast(isSpoken)?.order ?? -1;
  const spared = new Set(compaction?.summary && subtree(graph, compaction.summary));
  for (const entry of compaction?.preserved ?? []) spared.add(entry);
  /** Whether the compaction can have replaced a record. It replaced nothing that it kept, or that was written after it. */
  const isEarlier = (entry: Entry, slack = 0): boolean =>
    !spared.has(entry) && (entry.order < start!.order ? !(entry.time > start!.time + slack) : entry.time < start!.time);
  // The links that lead to the compaction outweigh a clock that is a little off.
  const isOnPath = (entry: Entry): boolean =>
    has(entry) || (isCompacted && activePath(transcript).has(entry) && isEarlier(entry, CLOCK_SLACK));

  const onward = new EntryMap<Onward & { from: number }>(transcript);
  // The records that the loaded ones go on from. A branch that was really left has none of them.
  const followed = new EntryMap<true>(transcript);
  let ahead: Onward = {};
  for (let at = entries.length - 1; at >= 0; at--) {
    const entry = entries[at]!;
    onward.set(entry, { ...ahead, from: at + 1 });
    followed.set(graph.parentOf(entry) ?? entry, true);
    if (holdsResult(entry)) followed.set(stepOf(transcript, entry), true);
    const opensReply = entry.type === 'assistant' && replies.get(entry)?.records.find(has) === entry;
    const firstOnChain = replies.get(entry)?.records.find((record) => position(record) >= 0) ?? entry;
    if (position(entry) >= 0 && firstOnChain === entry) ahead = { ...ahead, link: entry };
    if (opensReply || isTyped(entry) || entry.voice === 'output') ahead = { ...ahead, first: entry };
    if (opensReply && isReply(entry)) ahead = { ...ahead, reply: entry, replyAt: at };
  }

  const onwardOf = (fork: Entry | undefined) => (fork && onward.get(fork)) ?? { ...ahead, from: 0 };

  // An explicit pointer is the user's word on every branch that was written before it. After any rewind the client
  // writes one that names no record, which chooses nothing.
  const chosenAt =
    transcript.entries.findLast((entry) => {
      if (entry.type !== 'last-prompt' || !entry.isExplicit) return false;
      const [uuid] = named(entry, 'leafUuid');
      const leaf = graph.byUuid(uuid);
      return leaf ? isOnPath(leaf) : uuid === undefined;
    })?.order ?? -1;

  let sessions: Set<unknown> | undefined;
  function isSameSession(entry: Entry): boolean {
    sessions ??= new Set(
      graph.nodes
        .filter((one) => isOnPath(one) && (one === start || isTyped(one)))
        .map((one) => sessionOf(transcript, one)),
    );
    return sessions.has(sessionOf(transcript, entry));
  }

  const isGuessed = (records: Entry[]): boolean => records.some((entry) => !predecessor(transcript, entry));

  /** Why the conversation left the branch, or else what the file shows instead of a reason. */
  function judge({ top, records, talk, fork }: Omit<Branch, 'instead'>): LeftBranch['reason'] | Sign {
    if (talk.length === 0) return isCompacted && top.order < start!.order ? 'compacted' : 'rewound';
    if (!isChained(top)) return 'unlinked';
    const last = talk.at(-1)!;
    const isChosen = last.order < chosenAt;
    if (!start) return linksOf(transcript).isCleared ? 'rewound' : 'unlinked';
    if (isCompacted && !(fork && has(fork)) && talk.every((entry) => isEarlier(entry)) && (fork || isSameSession(last)))
      return 'compacted';

    const { link, first, reply, from, replyAt } = onwardOf(fork);
    if (fork === start && talk[0]!.voice === 'summary' && isBoundary(start)) return 'bypassed';
    if (!first) return isChosen ? 'rewound' : fork ? 'past-the-end' : 'unlinked';
    const opener = records.find((entry) => isSpoken(entry) && entry.voice !== 'injected') ?? top;
    const before = nearest(graph, fork, (entry) => isSpoken(entry) && entry.voice !== 'injected');
    const isAtTurnEnd = !before || (endsTurn(transcript, before) && replies.get(before) !== replies.get(opener));
    const opensTurn = isTyped(opener) || isAtTurnEnd;
    const isLater =
      talk.some(({ order, time }) => order > first.order && !(time < first.time)) || last.time > (reply ?? first).time;
    // A choice of branch says nothing of a reply that went missing along the branch.
    if (fork && !opensTurn && !isReply(first) && !isLater && !isGuessed(records)) return 'bypassed';
    if (isChosen) return 'chosen';

    const span = [talk[0]!.order, last.order, first.order];
    if (conflictMarkersOf(transcript).some(({ order }) => order > Math.min(...span) && order < Math.max(...span)))
      return 'merge-conflict';
    const own = records.filter((entry) => !isOfSubagent(transcript, entry));
    const sequel = entries.slice(from, (replyAt ?? entries.length) + 1);
    const course = isLater ? undefined : courseAfter(transcript, own, sequel);
    if (!fork) {
      if (last.voice === 'summary') return 'unlinked';
      if (!isLater && last.order < first.order && isRestart(transcript, last, sequel)) return 'restarted';
      if (sessionOf(transcript, last) !== sessionOf(transcript, first)) return 'other-session';
      const root = nearest(graph, start, (entry) => graph.parentOf(entry)?.type !== 'progress');
      if (root?.parentUuid !== null || !isTyped(first) || (!isLater && course !== 'went-back')) return 'unlinked';
    }
    if (isLater && talk[0]!.order < lastOrder) return 'two-writers';
    // The same faults as below, seen from the side of the earlier branch, where a resume pointer holds the client.
    if (isLater)
      return fork && (isSynthetic(opener) || (isTyped(opener) && isReply(first) && !isAtTurnEnd))
        ? 'bypassed'
        : 'newer';
    if (wentOn(course) || (fork && !opensTurn && !isReply(first))) return 'bypassed';
    if (records.some((entry) => followed.has(entry)) || (opensTurn && course === 'doubtful')) return 'unlinked';
    // Doctor leaves a notice in the place of a cut-off prompt.
    if (first.type === 'user' || (opensTurn && link?.subtype === 'informational')) return 'rewound';
    if (!isReply(first)) return 'bypassed';
    // After a finished turn, the reply answers a prompt that is lost, or a task's notification.
    if (isAtTurnEnd && last.type === 'assistant') return 'rewound';
    // Another try asks the same, so its request is no larger.
    const isRetry =
      talk.every(isReply) && !(talk[0]!.contextTokens > 0 && first.contextTokens > talk[0]!.contextTokens);
    return isRetry ? 'retried' : 'bypassed';
  }

  return branchesOf(transcript, isOnPath).map((branch): LeftBranch => {
    let verdict = judge(branch);
    const { link: instead, first } = onwardOf(branch.fork);
    const isForeign = (): boolean => !!first && sessionOf(transcript, first) !== sessionOf(transcript, branch.top);
    // A guessed link is no ground for a repair, nor is a link from one session to another.
    if (verdict === 'bypassed' && (isGuessed(branch.records) || isForeign())) verdict = 'unlinked';
    return verdict in REASONS
      ? { ...branch, instead, reason: verdict as Exclude<Reason, 'unexplained'> }
      : { ...branch, instead, reason: 'unexplained', sign: verdict as Sign };
  });
});

/** The branches that resume loses for no reason that the file shows. */
export const lostBranchesOf = (transcript: Transcript) =>
  leftBranchesOf(transcript).filter((branch) => branch.reason === 'unexplained');
