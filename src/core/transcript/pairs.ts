import { isCall, isResult, type Block } from './block';
import { graphOf } from './graph';
import { derived } from './transcript';

/** A tool call with the results that answer it. Either side can be missing in a damaged file. */
export interface Pair {
  call: Block | undefined;
  results: Block[];
  /** The previous pair with the same id, which a healthy conversation does not have. */
  earlier: Pair | undefined;
}

export interface Pairs {
  all: readonly Pair[];
  of(block: Block): Pair | undefined;
}

export const halvesOf = ({ call, results }: Pair): Block[] => (call ? [call, ...results] : results);

/** Among calls that share an id, a result answers the first open one of the latest reply. */
function firstOpen(latest: Pair): Pair {
  const reply = latest.call?.entry.messageId;
  let open = latest;
  while (reply !== undefined && open.earlier?.call?.entry.messageId === reply && open.earlier.results.length === 0)
    open = open.earlier;
  return open;
}

export const pairsOf = derived((transcript): Pairs => {
  const all: Pair[] = [];
  const latest = new Map<string, Pair>();
  for (const entry of graphOf(transcript).nodes) {
    for (const block of entry.blocks) {
      if (!isCall(block) && !isResult(block)) continue;
      let pair = latest.get(block.toolId);
      if (!pair || (pair.call && isCall(block))) {
        pair = { call: undefined, results: [], earlier: pair };
        latest.set(block.toolId, pair);
        all.push(pair);
      }
      if (isCall(block)) pair.call = block;
      else firstOpen(pair).results.push(block);
    }
  }
  const superseded = new Map<Block, Pair>();
  for (const { earlier } of all) if (earlier) for (const half of halvesOf(earlier)) superseded.set(half, earlier);
  return {
    all,
    of: (block) => (isCall(block) || isResult(block) ? (superseded.get(block) ?? latest.get(block.toolId)) : undefined),
  };
});
