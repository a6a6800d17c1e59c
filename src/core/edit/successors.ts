import { compactionsOf } from '../transcript/compactions';
import { holdsResult, isSpoken, type Entry } from '../transcript/entry';
import { graphOf, lineage, type Graph } from '../transcript/graph';
import { repliesOf, type Reply } from '../transcript/replies';
import type { EntryMap } from '../transcript/entry-map';
import type { Transcript } from '../transcript/transcript';

/** What lies above a removed record. */
interface Gap {
  /** The nearest ancestor that stays. */
  ancestor: Entry | undefined;
  /** The highest removed record on the way there. */
  top: Entry;
  /** The nearest reply on the way that is only partly removed. */
  reply: Reply | undefined;
}

/** Decides which record takes the place of a removed one. */
export class Successors {
  private readonly graph: Graph;
  private readonly replies: EntryMap<Reply>;
  private readonly gaps = new Map<Entry, Gap>();

  constructor(
    private readonly transcript: Transcript,
    private readonly removed: ReadonlySet<Entry>,
  ) {
    this.graph = graphOf(transcript);
    this.replies = repliesOf(transcript);
  }

  /** The record that `dependant` should name instead of `gone`. */
  of(gone: Entry, dependant: Entry): Entry | undefined {
    const { ancestor, reply } = this.gapAt(gone);
    const successor = (reply && this.endOf(reply, ancestor, dependant)) ?? ancestor;
    // What hung from a preserved record must stay on this side of the compaction, or the whole history comes back.
    const compaction = compactionsOf(this.transcript).findLast(({ boundary }) => boundary.line < dependant.line);
    if (!compaction?.preserved.includes(gone) || (successor && compaction.preserved.includes(successor)))
      return successor;
    const { anchor, boundary } = compaction;
    return anchor && !this.removed.has(anchor) ? anchor : boundary;
  }

  /** The `parentUuid` for a child of `gone`. A link that was broken above stays visibly broken. */
  parentUuid(gone: Entry, child: Entry): string | null {
    const successor = this.of(gone, child);
    if (successor) return successor.uuid!;
    const { top } = this.gapAt(gone);
    return this.graph.parentOf(top) ? null : (top.parentUuid ?? null);
  }

  /**
   * With parallel calls, only one result is on the chain. If that one goes, the conversation must continue from
   * another result: continuing from the call above would leave the reply unanswered.
   */
  private endOf(reply: Reply, ancestor: Entry | undefined, dependant: Entry): Entry | undefined {
    if (this.replies.get(dependant) === reply) return undefined;
    for (const above of lineage(this.graph, ancestor)) {
      if (holdsResult(above) && this.replies.get(above) === reply) return undefined;
      if (isSpoken(above)) break;
    }
    const end = [...reply.records, ...reply.results].findLast((entry) => !this.removed.has(entry));
    for (const above of lineage(this.graph, end)) {
      if (above === dependant) return undefined;
      if (above === reply.records[0]) break;
    }
    return end;
  }

  private gapAt(gone: Entry): Gap {
    const run: Entry[] = [];
    let gap: Gap | undefined;
    let ancestor: Entry | undefined;
    for (const entry of lineage(this.graph, gone)) {
      gap = this.gaps.get(entry);
      if (!this.removed.has(entry)) ancestor = entry;
      if (gap || ancestor) break;
      run.push(entry);
    }
    gap ??= { ancestor, top: run.at(-1)!, reply: undefined };
    for (const entry of run.reverse()) {
      const reply = this.replies.get(entry);
      if (reply?.records.some((record) => !this.removed.has(record))) gap = { ...gap, reply };
      this.gaps.set(entry, gap);
    }
    return gap;
  }
}
