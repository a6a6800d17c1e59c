import { MAIN } from '../../edit/history';
import type { Files } from '../../transcript/files';
import { numberOf } from '../../transcript/json';
import { findSideFile, sideFilesNamedIn } from '../../transcript/side-files';

/** What the session itself says beside the requests that can be counted. */
export interface Recorded {
  /** The client's own running total, from its last `cost-state`. */
  clientCost: { dollars: number; hasUnknownModel: boolean } | undefined;
  /** Subagents whose transcripts were not opened with the session. */
  missingSubagents: number;
}

export function recordedIn(files: Files): Recorded {
  const main = files.get(MAIN)!;
  const entry = main.entries.findLast(({ type }) => type === 'cost-state');
  const state = entry && main.record(entry);
  const dollars = numberOf(state?.totalCostUSD);
  const isMissing = (name: string): boolean => name.endsWith('.jsonl') && !findSideFile(files.keys(), name);
  return {
    clientCost: dollars === undefined ? undefined : { dollars, hasUnknownModel: state?.hasUnknownModelCost === true },
    missingSubagents: sideFilesNamedIn(main).filter(isMissing).length,
  };
}
