import { opensTalk } from '../transcript/branches';
import { compactionsOf, joinPoint } from '../transcript/compactions';
import { EntryMap, graphOf, predecessor, subtree } from '../transcript/graph';
import { derived, named, type Entry, type Transcript } from '../transcript/transcript';
import { linksOf } from './links';
import { resumeOf } from './resume';

/** The compaction at which the resumed conversation starts. */
export const compactionInForce = derived((transcript) => {
  const [start] = resumeOf(transcript).loaded.chain;
  return compactionsOf(transcript).find(
    ({ boundary, summary = boundary, preserved }) =>
      start === boundary ||
      start === summary ||
      (start && start === preserved[0] && !linksOf(transcript).parentOf(start)),
  );
});

/** Whether that compaction hides earlier turns of this file, and has no summary to stand for them. */
export const isSummaryLost = derived((transcript) => {
  const compaction = compactionInForce(transcript);
  return compaction !== undefined && !compaction.summary?.hasContent && joinPoint(transcript, compaction) !== undefined;
});

/** The records that lead to where resume lands, through any compactions. */
export const activePath = derived((transcript) => {
  const path = new EntryMap<true>(transcript);
  const { chain } = resumeOf(transcript).loaded;
  for (const entry of chain) path.set(entry, true);
  const seen = new EntryMap<true>(transcript);
  for (let entry = chain[0]; entry && !seen.has(entry); entry = predecessor(transcript, entry)) {
    seen.set(entry, true);
    path.set(entry, true);
  }
  return path;
});

/** The prompts and replies that leave the active path, with all that hangs from them. */
export function abandonedBranches(transcript: Transcript): Entry[] {
  const graph = graphOf(transcript);
  const path = activePath(transcript);
  const { loaded } = resumeOf(transcript);
  const beside = graph.nodes.filter((entry) => !path.has(entry) && path.has(graph.parentOf(entry) ?? entry));
  const abandoned: Entry[] = [];
  for (const entry of beside) {
    if (path.has(entry) || entry.isSidechain) continue;
    const branch = opensTalk(transcript, entry) ? [...subtree(graph, entry)] : [];
    // Only a compaction or a damaged link leads from a branch back to what resumes.
    if (branch.length > 0 && !branch.some((member) => path.has(member) || loaded.has(member)))
      for (const member of branch) abandoned.push(member);
    else if (branch.length === 0) beside.push(...graph.childrenOf(entry));
  }
  // What follows a compaction hangs from its boundary, which has no parent.
  const gone = new Set(abandoned);
  for (const entry of graph.nodes) {
    const before = entry.parentUuid ? undefined : graph.byUuid(named(entry, 'logicalParentUuid')[0]);
    if (before && gone.has(before) && !path.has(entry)) for (const member of subtree(graph, entry)) gone.add(member);
  }
  return [...gone];
}
