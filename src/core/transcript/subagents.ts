import { isSpoken } from './entry';
import { derived } from './transcript';

/** Whether every message is a subagent's. */
export const isSubagentFile = derived(({ entries }) => entries.some(isSpoken) && entries.every((entry) => entry.isSidechain || !isSpoken(entry)));
