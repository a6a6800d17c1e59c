import { groupBy } from '../../../common/collections';
import { compactionsOf } from '../transcript/compactions';
import { graphOf, subtree, type Graph } from '../transcript/graph';
import { derived, isBoundary, isChained, isSpoken, named, type Entry, type Transcript } from '../transcript/transcript';

/** The graph as the client sees it: no progress rows, and the last compaction's preserved records spliced in. */
interface Links {
  rows: readonly Entry[];
  isRow: (entry: Entry) => boolean;
  parentOf: (entry: Entry) => Entry | undefined;
  /** The last row in the file that is not a subagent's. */
  last: Entry | undefined;
  /** That row, or in a file with no pointer the newest row below it. */
  latest: Entry | undefined;
  /** The record that the last `last-prompt` names. */
  pointed: Entry | undefined;
  /** That record if it is a row, or for a compaction's anchor the last record that was kept. */
  pointer: Entry | undefined;
  isExplicit: boolean;
  /** An explicit pointer to nothing: the conversation was rewound to before its first prompt. */
  isCleared: boolean;
  hasKeptRecords: boolean;
}

/** In a larger file the client does not read what stands before the last compaction. */
const READS_WHOLE_FILE_UP_TO = 5 * 2 ** 20;

const isPointer = (entry: Entry): boolean =>
  entry.type === 'last-prompt' && (entry.isExplicit || named(entry, 'leafUuid').length > 0);

function readPointer(transcript: Transcript): { uuid: string | undefined; isExplicit: boolean; isCleared: boolean } {
  let hasLaterRow = false;
  for (let at = transcript.entries.length - 1; at >= 0; at--) {
    const entry = transcript.entries[at]!;
    if (isBoundary(entry)) break;
    if (entry.type !== 'last-prompt') {
      hasLaterRow ||= isChained(entry) && entry.type !== 'progress' && !entry.isSidechain;
      continue;
    }
    const [uuid] = named(entry, 'leafUuid');
    const isExplicit = entry.isExplicit && !hasLaterRow;
    if (uuid !== undefined || isExplicit) return { uuid, isExplicit, isCleared: uuid === undefined };
  }
  return { uuid: undefined, isExplicit: false, isCleared: false };
}

/** The order before which the client forgets every row, preserved ones aside. */
function horizonOf(transcript: Transcript, placeOf: (entry: Entry) => number): number {
  const compactions = compactionsOf(transcript);
  const last = compactions.at(-1);
  if (!last) return -Infinity;
  if (last.preservation !== 'dangling' && compactions.some(({ preservation }) => preservation !== 'none'))
    return placeOf(last.boundary);
  if (transcript.document.size <= READS_WHOLE_FILE_UP_TO) return -Infinity;
  return compactions.findLast(({ preservation }) => preservation === 'none')?.boundary.order ?? -Infinity;
}

/** Where the last row has descendants earlier in the file, the client goes on to the newest row among them all. */
function newestFrom(graph: Graph, last: Entry, { isRow, parentOf }: Pick<Links, 'isRow' | 'parentOf'>): Entry {
  const below = subtree(graph, last);
  if (below.has(graph.parentOf(last)!)) return last;
  const children = groupBy([...below].filter(isRow), parentOf);
  const reached = new Set([last]);
  for (const row of reached) for (const child of children.get(row) ?? []) reached.add(child);
  const rows = [...reached].filter(({ isSidechain }) => !isSidechain).sort((a, b) => a.order - b.order);
  return rows.reduce((newest, row) => (row !== last && !(row.time < newest.time) ? row : newest), last);
}

export const linksOf = derived((transcript): Links => {
  const graph = graphOf(transcript);
  const copies = groupBy(graph.hidden, ({ uuid }): Entry['parentUuid'] => uuid);
  // A record that was written again keeps the place of its first copy.
  const placeOf = (entry: Entry): number => (copies.get(entry.uuid)?.[0] ?? entry).order;
  const horizon = horizonOf(transcript, placeOf);
  const { preserved = [], anchor } = compactionsOf(transcript).at(-1) ?? {};
  const tail = preserved.at(-1);
  const spliced = new Map(preserved.map((entry, index) => [entry, index === 0 ? anchor : preserved[index - 1]]));
  const isRow = (entry: Entry): boolean =>
    entry.type !== 'progress' && (horizon === -Infinity || placeOf(entry) >= horizon || spliced.has(entry));

  // The client steps over progress rows as it reads. So a later record with the same uuid does not take their place.
  const linkOf = (child: Entry): Entry | undefined =>
    graph.hidden.length === 0
      ? graph.parentOf(child)
      : (copies.get(child.parentUuid)?.findLast(({ type, order }) => type === 'progress' && order < child.order) ??
        graph.byUuid(child.parentUuid));

  function parentOf(entry: Entry): Entry | undefined {
    const before = spliced.get(entry);
    if (spliced.has(entry)) return before && isRow(before) ? before : undefined;
    let parent = linkOf(entry);
    // Nor can the client step over one that it has not read yet.
    for (let child = entry; parent?.type === 'progress' && parent.order < child.order; parent = linkOf(child))
      child = parent;
    if (!parent || parent.type === 'progress') return undefined;
    if (isRow(parent)) return tail && parent === anchor ? tail : parent;
    return isSpoken(entry) ? tail : undefined;
  }

  const rows = graph.nodes.filter(isRow);
  const { uuid, isExplicit, isCleared } = readPointer(transcript);
  const pointed = graph.byUuid(uuid);
  const last = rows.findLast((entry) => !entry.isSidechain);
  const latest = last && !transcript.entries.some(isPointer) ? newestFrom(graph, last, { isRow, parentOf }) : last;
  // The preserved records follow their anchor, so a conversation that ends at the anchor ends after them.
  const pastAnchor = (entry: Entry | undefined): Entry | undefined => (tail && entry === anchor ? tail : entry);
  return {
    rows,
    isRow,
    parentOf,
    last,
    pointed,
    latest: pastAnchor(latest),
    pointer: pointed && isRow(pointed) ? pastAnchor(pointed) : undefined,
    isExplicit,
    isCleared,
    hasKeptRecords: tail !== undefined,
  };
});
