import { firstPassing } from '../../../common/collections';
import { EntryMap, graphOf, nearest } from '../transcript/graph';
import { repliesOf } from '../transcript/replies';
import { derived, holdsResult, isBoundary, isSpoken, type Entry, type Transcript } from '../transcript/transcript';
import { linksOf } from './links';

/** The records that the client loads as the conversation. */
export interface Loaded {
  /** The linked records, from the start or the last compaction to the end. */
  chain: readonly Entry[];
  /** The chain with what the client recovers beside it, in the order it is sent. */
  entries: readonly Entry[];
  has: (entry: Entry) => boolean;
  /** A record's index in `chain`, or -1. */
  position: (entry: Entry) => number;
}

/** The path that ends at `end`, oldest first. It stops at a cycle, and at a compaction boundary. */
function pathTo(
  transcript: Transcript,
  end: Entry | undefined,
  parentOf: (entry: Entry, seen: EntryMap<true>) => Entry | undefined,
): Entry[] {
  const path: Entry[] = [];
  const seen = new EntryMap<true>(transcript);
  for (let entry = end; entry && !seen.has(entry); entry = isBoundary(entry) ? undefined : parentOf(entry, seen)) {
    seen.set(entry, true);
    path.push(entry);
  }
  return path.reverse();
}

const BRIDGE_MILLISECONDS = 5000;

/** Newest first; among equal times, first in the file first. */
const rowsByTime = derived((transcript) =>
  linksOf(transcript)
    .rows.filter(({ time }) => !Number.isNaN(time))
    .sort((a, b) => b.time - a.time),
);

/** Across a broken link the client takes whichever row was written just before, on any branch. */
function bridges(transcript: Transcript): (child: Entry, seen: EntryMap<true>) => Entry | undefined {
  // How far the rows of each time are used up, so that many equal timestamps are passed only once.
  const cursors = new Map<number, number>();
  return (child, seen) => {
    const rows = rowsByTime(transcript);
    let at = cursors.get(child.time) ?? firstPassing(rows.length, (index) => !(rows[index]!.time > child.time));
    for (let row = rows[at]; row && child.time - row.time <= BRIDGE_MILLISECONDS; row = rows[++at]) {
      cursors.set(child.time, at);
      if (!seen.has(row) && row.isSidechain === child.isSidechain) return row;
    }
    return undefined;
  };
}

/** The client's way after a compaction that kept records, and where its usual way finds no message. */
function chooseAmongEnds(transcript: Transcript): Entry | undefined {
  const { rows, parentOf, last, pointer } = linksOf(transcript);
  const hasChild = new EntryMap<true>(transcript);
  const hasSpokenChild = new EntryMap<true>(transcript);
  for (const row of rows) {
    const parent = parentOf(row);
    if (parent) hasChild.set(parent, true);
    if (parent && isSpoken(row)) hasSpokenChild.set(parent, true);
  }
  function messageAbove(row: Entry | undefined): Entry | undefined {
    const seen = new Set<Entry>();
    for (; row && !isSpoken(row) && !seen.has(row); row = parentOf(row)) seen.add(row);
    return row && isSpoken(row) && !row.isSidechain ? row : undefined;
  }
  const ends = new Set(rows.flatMap((row) => (hasChild.has(row) ? [] : (messageAbove(row) ?? []))));
  for (const end of ends) if (hasSpokenChild.has(end)) ends.delete(end);
  if (pointer && ends.has(pointer)) return pointer;
  const [first] = ends;
  const newest = (): Entry | undefined => first && [...ends].reduce((a, b) => (b.time > a.time ? b : a));
  return ends.size === 1 ? first : (messageAbove(last) ?? newest());
}

function chooseLeaf(transcript: Transcript): Entry | undefined {
  const { parentOf, latest, pointer, isExplicit, isCleared, hasKeptRecords } = linksOf(transcript);
  if (isCleared) return undefined;
  if (hasKeptRecords && !(pointer && isExplicit)) return chooseAmongEnds(transcript);
  let path = pathTo(transcript, latest, parentOf);
  if (pointer && (isExplicit || !path.includes(pointer))) {
    if (pointer.isSidechain) return undefined;
    const pointed = pathTo(transcript, pointer, parentOf);
    // A pointer at a parallel call or result that the chain merely passes by is on the same branch.
    const last = pointed.findLast(isSpoken);
    const onPath = new Set(path);
    const replies = repliesOf(transcript);
    const meeting = pointed.findLast((entry) => onPath.has(entry) && isSpoken(entry));
    const isBeside =
      last && meeting && last !== meeting && replies.has(last) && replies.get(last) === replies.get(meeting);
    if (isExplicit || !isBeside) path = pointed;
  }
  // A compaction that hangs from the conversation hides it, even with no message after it.
  const hiding = path[0] && isBoundary(path[0]) && parentOf(path[0]) ? path[0] : undefined;
  return path.findLast(isSpoken) ?? hiding ?? chooseAmongEnds(transcript);
}

/** Puts back what parallel calls leave off the chain: the rest of each reply, its results, and their notes. */
export function withRecovered(
  transcript: Transcript,
  chain: readonly Entry[],
  isRow = linksOf(transcript).isRow,
): Entry[] {
  const { childrenOf } = graphOf(transcript);
  const replies = repliesOf(transcript);
  const taken = new EntryMap<true>(transcript);
  // By each reply's first record.
  const lastOnChain = new EntryMap<Entry>(transcript);
  for (const entry of chain) {
    taken.set(entry, true);
    if (entry.type === 'assistant') lastOnChain.set(replies.get(entry)!.records[0]!, entry);
  }

  const take = (candidates: readonly Entry[]): Entry[] => {
    const fresh = candidates.filter((entry) => !taken.has(entry) && (isRow(entry) || entry.type === 'progress'));
    for (const entry of fresh) taken.set(entry, true);
    return fresh;
  };
  const below = (tops: readonly Entry[], isWanted: (entry: Entry) => boolean): Entry[] => {
    const found = [...tops];
    for (const entry of found) for (const child of take(childrenOf(entry).filter(isWanted))) found.push(child);
    return found.slice(tops.length).filter(isRow);
  };
  const isTaken = (entry: Entry): boolean => taken.has(entry);
  const byOrder = (a: Entry, b: Entry): number => a.order - b.order;

  const entries: Entry[] = [];
  for (let at = 0; at < chain.length; at++) {
    const entry = chain[at]!;
    entries.push(entry);
    const reply = entry.type === 'assistant' && entry.messageId ? replies.get(entry) : undefined;
    if (!reply || lastOnChain.get(reply.records[0]!) !== entry) continue;
    if (reply.records.every(isTaken) && reply.results.every(isTaken)) continue;
    const records = take(reply.records);
    const results = take(reply.results);
    const after = [
      ...results,
      ...below([...records, ...results], (child) => !isSpoken(child) || child.voice === 'injected'),
    ];
    // Results go in file order, whether they are on the chain or not.
    const lastOrder = after.reduce((last, { order }) => Math.max(last, order), -1);
    for (
      let next = chain[at + 1];
      next && next.order < lastOrder && (holdsResult(next) || !isSpoken(next));
      next = chain[++at + 1]
    )
      after.push(next);
    for (const recovered of [...records, ...after.sort(byOrder)]) entries.push(recovered);
  }
  return entries.concat(below(chain.slice(-1), (child) => !isSpoken(child)));
}

export function load(transcript: Transcript): Loaded {
  const { parentOf } = linksOf(transcript);
  const bridge = bridges(transcript);
  const chain = pathTo(transcript, chooseLeaf(transcript), (entry, seen) => {
    const parent = parentOf(entry);
    if (parent && !seen.has(parent)) return parent;
    return entry.parentUuid && !startsAtProgress(transcript, entry) ? bridge(entry, seen) : undefined;
  });
  const entries = withRecovered(transcript, chain);
  const positions = new EntryMap<number>(transcript);
  for (const entry of entries) positions.set(entry, -1);
  chain.forEach((entry, index) => positions.set(entry, index));
  return { chain, entries, has: (entry) => positions.has(entry), position: (entry) => positions.get(entry) ?? -1 };
}

/** Whether only progress rows stand above `entry`, the first of them a proper root. */
function startsAtProgress(transcript: Transcript, entry: Entry): boolean {
  const graph = graphOf(transcript);
  const top = nearest(graph, entry, (row) => graph.parentOf(row)?.type !== 'progress');
  return top !== undefined && !top.parentUuid;
}
