import { graphOf, lineage, predecessor, subtree, type Graph } from './graph';
import { blocksOf, textOf } from './content';
import { objectOf } from '../../../common/json';
import { derived, isBoundary, isSpoken, named, type Entry, type Transcript } from './transcript';

export interface Compaction {
  boundary: Entry;
  summary: Entry | undefined;
  /** The record after which the preserved ones are put. */
  anchor: Entry | undefined;
  /** The earlier records that the model keeps, in order. */
  preserved: Entry[];
  /** Whether the boundary names preserved records at all, and whether those names hold. */
  preservation: 'none' | 'intact' | 'dangling';
  hasMetadata: boolean;
}

function preservedBy(boundary: Entry, hasList: boolean, graph: Graph): Entry[] | undefined {
  if (hasList) {
    const listed = named(boundary, 'uuids').map(graph.byUuid);
    return listed.every((entry) => entry !== undefined) ? listed : undefined;
  }
  const [head] = named(boundary, 'headUuid');
  const segment: Entry[] = [];
  for (const entry of lineage(graph, graph.byUuid(named(boundary, 'tailUuid')[0]))) {
    if (entry.type !== 'progress') segment.push(entry);
    if (entry.uuid === head) return segment.reverse();
  }
  return undefined;
}

export const compactionsOf = derived((transcript): Compaction[] => {
  const graph = graphOf(transcript);
  return graph.nodes.filter(isBoundary).map((boundary) => {
    const { compactMetadata } = transcript.record(boundary);
    const { preservedMessages, preservedSegment } = objectOf(compactMetadata);
    const preserves = Boolean(preservedMessages ?? preservedSegment);
    const preserved = preserves ? preservedBy(boundary, Boolean(preservedMessages), graph) : [];
    const position = transcript.position(boundary.line);
    const isSummary = (entry: Entry): boolean => entry.voice === 'summary';
    // Another tool can drop the mark of a summary and keep its words.
    const isUnmarked = (entry: Entry): boolean =>
      entry.voice === 'prompt' &&
      textOf(blocksOf(transcript.record(entry))).startsWith('This session is being continued');
    const anchor = graph.byUuid(named(boundary, 'anchorUuid').at(-1));
    const near = transcript.entries.slice(position, position + 30);
    return {
      boundary,
      summary:
        [...graph.childrenOf(boundary), ...(anchor ? [anchor] : []), ...near].find(isSummary) ??
        graph.childrenOf(boundary).find(isUnmarked),
      anchor,
      preserved: preserved ?? [],
      preservation: !preserves ? 'none' : preserved ? 'intact' : 'dangling',
      hasMetadata: Boolean(compactMetadata),
    };
  });
});

/** Where the conversation stood when it was compacted. */
export function joinPoint(transcript: Transcript, { boundary, preserved }: Compaction): Entry | undefined {
  const graph = graphOf(transcript);
  const below = subtree(graph, boundary);
  const recorded = [predecessor(transcript, boundary), preserved.at(-1)].filter(
    (entry): entry is Entry => entry !== undefined && !below.has(entry),
  );
  return (
    recorded.sort((a, b) => b.order - a.order)[0] ??
    graph.nodes.findLast(
      (entry) => entry.order < boundary.order && isSpoken(entry) && !entry.isSidechain && !below.has(entry),
    )
  );
}
