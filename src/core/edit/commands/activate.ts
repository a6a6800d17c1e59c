import type { LineId } from '../../bytes/document';
import { endAfter, landings, resumeAt } from '../../reshape/course';
import { refuse } from '../../text/refusal';
import { gistOf } from '../../transcript/gist';
import { nodeOn } from '../../transcript/graph';
import { GONE, type Planner } from '../plan';

/** Makes the branch that a record is on the one that resumes, followed to its end. */
export interface Activate {
  kind: 'activate';
  line: LineId;
}

export const activate: Planner<Activate> = (transcript, { line }) => {
  const start = nodeOn(transcript, line);
  if (!start || start.isSidechain) return refuse(GONE);
  const end = endAfter(transcript, start);
  const after = resumeAt(transcript, end);
  if (after === transcript) return refuse('This branch is already the one that resumes.');
  return {
    label: 'change of branch',
    after,
    consequences: [
      `Resume will end with “${gistOf(transcript, end, 80)}”. The other branches stay in the file.`,
      landings(after, end),
    ],
  };
};
