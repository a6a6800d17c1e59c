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
  const { rows, parentOf, last, pointed } = linksOf(transcript);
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
  if (pointed && ends.has(pointed)) return pointed;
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
  const leaf = path.findLast(isSpoken) ?? chooseAmongEnds(transcript);
  return leaf?.isSidechain ? undefined : leaf;
}

/** Puts back what calls leave off the chain: the rest of each reply, its results, and their notes. */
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

  function take(candidates: readonly Entry[]): Entry[] {
    const fresh = candidates.filter((entry) => !taken.has(entry) && isRow(entry));
    for (const entry of fresh) taken.set(entry, true);
    return fresh;
  }
  /** The rows just below one that are not taken yet, past any progress rows. */
  function rowsBelow(entry: Entry): Entry[] {
    const found = new Set(childrenOf(entry));
    for (const row of found) if (row.type === 'progress') for (const child of childrenOf(row)) found.add(child);
    return [...found].filter((row) => isRow(row) && !taken.has(row));
  }
  /** The notes from `top` on, unless they fork or lead to a message. */
  function notesFrom(top: Entry): Entry[] {
    const notes = new Set([top]);
    for (const note of notes) {
      const [next, rival] = rowsBelow(note);
      if (rival || (isSpoken(note) && note.voice !== 'injected')) return [];
      if (next) notes.add(next);
    }
    return [...notes];
  }
  const isTaken = (entry: Entry): boolean => taken.has(entry);
  const isWhole = (entry: Entry): boolean => isTaken(entry) && childrenOf(entry).every(isTaken);
  const byOrder = (a: Entry, b: Entry): number => a.order - b.order;

  const entries: Entry[] = [];
  for (let at = 0; at < chain.length; at++) {
    const entry = chain[at]!;
    entries.push(entry);
    const reply = entry.type === 'assistant' && entry.messageId ? replies.get(entry) : undefined;
    if (!reply || lastOnChain.get(reply.records[0]!) !== entry) continue;
    if (reply.records.every(reply.results.length > 0 ? isWhole : isTaken) && reply.results.every(isWhole)) continue;
    const records = take(reply.records);
    const results = take(reply.results);
    const notes = [...reply.records, ...reply.results].filter(isTaken).flatMap(rowsBelow).flatMap(notesFrom);
    const after = [...results, ...take(notes)];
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
  const trailing = chain.slice(-1);
  for (const row of trailing) trailing.push(...take(rowsBelow(row).filter((child) => !isSpoken(child))));
  return entries.concat(trailing.slice(1));
}

export function load(transcript: Transcript): Loaded {
  const { parentOf } = linksOf(transcript);
  const bridge = bridges(transcript);
  let chain = pathTo(transcript, chooseLeaf(transcript), (entry, seen) => {
    const parent = parentOf(entry);
    if (parent && !seen.has(parent)) return parent;
    return entry.parentUuid && !startsAtProgress(transcript, entry) ? bridge(entry, seen) : undefined;
  });
  let entries = withRecovered(transcript, chain);
  // A compaction that hangs beside the chain is recovered like any note, and then hides what is before it.
  const cut = entries.findLastIndex(isBoundary);
  if (cut > 0) {
    entries = entries.slice(cut);
    const linked = new Set(chain);
    chain = entries.filter((entry, at) => at === 0 || linked.has(entry));
  }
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
