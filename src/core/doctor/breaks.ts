import { reparent } from '../edit/records';
import { linksOf } from '../resume/links';
import { isProse, resumeOf } from '../resume/resume';
import { isBoundary, isChained, isSpoken, type Entry } from '../transcript/entry';
import { EntryMap } from '../transcript/entry-map';
import { graphOf, lineage, subtree } from '../transcript/graph';
import { pairsOf } from '../transcript/pairs';
import { repliesOf, type Reply } from '../transcript/replies';
import { derived, type Transcript } from '../transcript/transcript';
import { lossOf, type Counts } from './cost';
import type { Finding, Fix, Patient } from './rule';

/** A place where the conversation's links stop although the file has more before it. */
export interface Break {
  entry: Entry;
  cause: 'missing' | 'absent' | 'null' | 'cycle';
  /** The record that it most likely followed. */
  parent: Entry;
  /** What stands before the break, and what the whole mended conversation holds. */
  before: Counts;
  whole: Counts;
}

/** The record before `entry` in the file that it could follow: never a subagent's, and none that `isBelow` it. */
export function likelyParent(
  transcript: Transcript,
  entry: Entry,
  isBelow: (other: Entry) => boolean,
): Entry | undefined {
  const graph = graphOf(transcript);
  const passed: Entry[] = [];
  for (let at = transcript.position(entry.line) - 1; at >= 0; at--) {
    const other = transcript.entries[at]!;
    if (
      !isChained(other) ||
      other.isSidechain !== entry.isSidechain ||
      graph.byUuid(other.uuid) !== other ||
      isBelow(other)
    )
      continue;
    passed.push(other);
    if (!isSpoken(other) && !isBoundary(other)) continue;
    // Notes that trail the last message are part of the chain; those that hang from elsewhere are not.
    const trailing = passed.find(
      (note) => firstOf(lineage(graph, note), (above) => !passed.includes(above) || above === other) === other,
    )!;
    const result = entry.blocks.find(({ kind }) => kind === 'result');
    const call = result && pairsOf(transcript).of(result)?.call?.entry;
    if (!call || isBelow(call)) return trailing;
    const replies = repliesOf(transcript);
    return firstOf(
      lineage(graph, other),
      (above) => above === call || (isSpoken(above) && replies.get(above) !== replies.get(call)),
    ) === call
      ? trailing
      : call;
  }
  return undefined;
}

function firstOf<T>(items: Iterable<T>, isWanted: (item: T) => boolean): T | undefined {
  for (const item of items) if (isWanted(item)) return item;
  return undefined;
}

/** Whether the reply to a parentless record was written with the earlier conversation in view. */
function continuesConversation(transcript: Transcript, path: readonly Entry[], parent: Entry): boolean {
  const root = path.at(-1)!;
  const first = path.findLast(isSpoken);
  if (first && first.voice === undefined) return true;
  const record = transcript.record(first ?? root);
  if (
    record.planContent !== undefined ||
    first?.voice !== 'prompt' ||
    record.sessionId !== transcript.record(parent).sessionId
  )
    return false;
  const earlier = [...lineage(graphOf(transcript), parent)].filter((entry) => entry.contextTokens > 0);
  const reply = path.findLast((entry) => entry.contextTokens > 0);
  return (
    reply !== undefined &&
    new Set(earlier.map(({ messageId }) => messageId)).size > 1 &&
    reply.contextTokens >= earlier[0]!.contextTokens
  );
}

/** Walks back from `end` as if each break were mended. */
function walk(transcript: Transcript, end: Entry): { path: Entry[]; breaks: Omit<Break, 'before' | 'whole'>[] } {
  const graph = graphOf(transcript);
  const links = linksOf(transcript);
  const path: Entry[] = [];
  const breaks: Omit<Break, 'before' | 'whole'>[] = [];
  const seen = new EntryMap<true>(transcript);
  for (let entry: Entry | undefined = end; entry && !isBoundary(entry);) {
    seen.set(entry, true);
    path.push(entry);
    const direct = graph.parentOf(entry);
    const next: Entry | undefined =
      direct?.type === 'progress' || entry.type === 'progress' ? direct : links.parentOf(entry);
    if (next && !seen.has(next)) {
      entry = next;
      continue;
    }
    if ((direct && !next) || entry.voice === 'summary') break;
    // In a cycle the faulty link is the one that points forward in the file.
    const broken: Entry = next ? path.slice(path.lastIndexOf(next)).reduce((a, b) => (b.line < a.line ? b : a)) : entry;
    const below = subtree(graph, broken);
    const parent = likelyParent(transcript, broken, (other) => below.has(other) || seen.has(other));
    if (!parent) break;
    const cause = next
      ? 'cycle'
      : entry.parentUuid === undefined
        ? 'absent'
        : entry.parentUuid === null
          ? 'null'
          : 'missing';
    if (cause === 'null' && !continuesConversation(transcript, path, parent)) break;
    breaks.push({ entry: broken, cause, parent });
    entry = parent;
  }
  return { path, breaks };
}

export const breaksOf = derived((transcript): Break[] => {
  const { latest, pointer, isExplicit } = linksOf(transcript);
  const leaf = resumeOf(transcript).loaded.chain.at(-1);
  if (!leaf) return [];
  // A break after the resume pointer makes the client stop at the pointer, and forget the later turns.
  let { path, breaks } = walk(transcript, (isExplicit ? pointer : latest) ?? leaf);
  if (!path.includes(leaf)) ({ path, breaks } = walk(transcript, leaf));
  if (breaks.length === 0) return [];

  const replies = repliesOf(transcript);
  const counted = new Set<Reply>();
  const whole = { messages: 0, calls: 0 };
  const before = new Map<Entry, Counts>();
  for (const entry of path.reverse()) {
    const reply = replies.get(entry);
    if (!reply || !counted.has(reply)) {
      for (const block of (reply?.records ?? [entry]).flatMap(({ blocks }) => blocks)) {
        if (block.kind === 'call') whole.calls++;
        else if (isProse(block)) whole.messages++;
      }
    }
    if (reply) counted.add(reply);
    before.set(entry, { ...whole });
  }
  return breaks.map((found) => ({ ...found, before: before.get(found.parent) ?? { messages: 0, calls: 0 }, whole }));
});

const MOST_CANDIDATES = 4;

/** Other records that `entry` could have followed: the loose ends before it, nearest first. */
function otherParents(transcript: Transcript, { entry, parent }: Break): Entry[] {
  const graph = graphOf(transcript);
  const candidates: Entry[] = [];
  const position = transcript.position(entry.line);
  const nearby = transcript.entries.slice(Math.max(0, position - 500), position).reverse();
  for (const other of nearby) {
    if (candidates.length === MOST_CANDIDATES) break;
    const isEnd =
      other.type === 'assistant' &&
      graph.childrenOf(other).every((child) => !isSpoken(child) || child.voice !== undefined);
    if (!isEnd || other === parent || other.isSidechain) continue;
    const isBelow =
      firstOf(lineage(graph, other), (above) => above === entry || above.line < nearby.at(-1)!.line) === entry;
    if (!isBelow) candidates.push(other);
  }
  return candidates;
}

export function findingFor({ transcript, resume, unlessHealed }: Patient, found: Break, cause: string): Finding {
  const { entry, parent, before, whole } = found;
  const linkTo = (shows: Entry, label: string): Fix => ({
    label,
    shows,
    edit: (draft) => reparent(draft, entry, shows),
  });
  const fixes = {
    fix: linkTo(parent, 'Link it to the record before it'),
    choices: otherParents(transcript, found).map((other) => linkTo(other, 'Link it to this one instead')),
  };
  const lastBefore = firstOf(lineage(graphOf(transcript), parent), isSpoken);
  const isReached = entry.type === 'progress' || resume.loaded.has(entry);
  if (isReached && (!lastBefore || resume.loaded.has(lastBefore))) {
    return {
      at: entry,
      severity: unlessHealed,
      message: `${cause} The current client guesses the link from timestamps; older clients would lose ${lossOf(before, whole) || 'all that is before it'}.`,
      ...fixes,
    };
  }
  const isNearest = breaksOf(transcript)[0] === found;
  const lost = isNearest
    ? { calls: whole.calls - resume.tally.calls, messages: whole.messages - resume.tally.messages }
    : before;
  return {
    at: entry,
    severity: 'problem',
    message: `Resume would lose ${lossOf(lost, whole) || 'part of the conversation'}. ${cause}`,
    ...fixes,
  };
}
