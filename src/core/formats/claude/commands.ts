import { isRefusal, sentences } from '../../common/sentences';
import { revise } from '../../document/draft';
import { deleteRows } from './changes/delete';
import { editValue } from './changes/edit-value';
import { mendLine } from './changes/texts';
import { rename } from './changes/rename';
import { breaksOf } from './doctor/common/breaks';
import { startingAnew } from './doctor/common/fresh-start';
import { applyFix, fixAll, fixError, shrinkImage } from './doctor/planners';
import { removeKeepingBranch } from './edit/safe-removal';
import { pin } from './edit/resume-point';
import { USAGE_RESTATED, withRoomRecorded } from './edit/usage';
import { staleThinking } from './edit/thinking';
import { leftBranchesOf, lostBranchesOf, type Branch } from './resume/left-branches';
import { resumeOf } from './resume/resume';
import { graphOf } from './transcript/graph';
import type { Plan, Planner, Transcript } from './transcript/transcript';
import { activate, rewind } from './changes/rewind';
import { uncompact } from './changes/uncompact';
import { slim } from './slim/slim';
import { addNote } from './changes/note';
import { summarise } from './changes/summarise';
import { count } from '../../text/words';

const say = sentences({
  'removes-stale-thinking': ({ blocks }: { blocks: number }) => `Removes ${count(blocks, 'later thinking block')}.`,
  'adds-notice':
    'Adds a notice to the file, so that the turns which you left earlier still count as left on purpose. The model does not get the notice.',
  'no-longer-sent': ({ messages }: { messages: number }) =>
    `Resume will no longer send ${count(messages, 'message, call or result', 'messages, calls or results')} that it sends now, though the file keeps them.`,
});

/** A change of links can lead resume along another way. This has it say so, if messages are left beside that way. */
const sayingWhatIsLeft =
  <Command>(planner: Planner<Command>): Planner<Command> =>
  (before, ...rest) => {
    const plan = planner(before, ...rest);
    // A repair says it by itself, with the reason.
    if (isRefusal(plan) || plan.consequences.some(({ code }) => code === 'leaves-out')) return plan;
    const { loaded } = resumeOf(plan.after);
    const left = resumeOf(before).blocks.filter((block) => {
      const entry = block.kind !== 'thinking' && graphOf(plan.after).byUuid(block.entry.uuid);
      return entry && !loaded.has(entry);
    });
    if (left.length === 0) return plan;
    return { ...plan, consequences: [...plan.consequences, say('no-longer-sent', { messages: left.length })] };
  };

export const PLANNERS = {
  edit: editValue,
  delete: deleteRows,
  rename,
  rewind,
  activate,
  uncompact: sayingWhatIsLeft(uncompact),
  note: addNote,
  summarise,
  slim,
  'mend-line': mendLine,
  'shrink-image': shrinkImage,
  fix: sayingWhatIsLeft(applyFix),
  'fix-all': sayingWhatIsLeft(fixAll),
  'fix-error': sayingWhatIsLeft(fixError),
};

export type ClaudeCommand = Parameters<(typeof PLANNERS)[keyof typeof PLANNERS]>[1];

function withoutStaleThinking<P extends Plan>(plan: P): P {
  const stale = staleThinking(plan.after);
  if (stale.length === 0) return plan;
  const consequences = [...plan.consequences, say('removes-stale-thinking', { blocks: stale.length })];
  return { ...plan, after: removeKeepingBranch(plan.after, stale).after, consequences };
}

/** An edit can change the sizes that showed a rewind. Resume is then pinned, so that Doctor does not ask about it. */
function withRewindsKept(before: Transcript, after: Transcript): Transcript {
  const lost = lostBranchesOf(after);
  if (lost.length === 0 || lostBranchesOf(before).length > 0) return after;
  const placeOf = ({ top, fork, instead }: Branch): string => [top.line, fork?.line, instead?.line].join();
  const known = new Set(leftBranchesOf(before).map(placeOf));
  const end = resumeOf(after).loaded.chain.at(-1);
  return end && lost.every((branch) => known.has(placeOf(branch))) ? pin(after, end) : after;
}

/** A change can take away the words that showed a fresh start, as an accepted plan's do. A notice then declares it. */
function withStartKept(before: Transcript, after: Transcript): Transcript {
  const [found] = breaksOf(after);
  if (found?.cause !== 'null' || breaksOf(before).length > 0) return after;
  const earlier = before.entry(found.parent.line);
  return earlier && !resumeOf(before).loaded.has(earlier)
    ? revise(after, startingAnew(after, found.entry).edit!)
    : after;
}

export function settle<P extends Plan>(before: Transcript, asked: P, options: { removesStaleThinking?: boolean }): P {
  const plan = options.removesStaleThinking ? withoutStaleThinking(asked) : asked;
  const restated = withRoomRecorded(before, plan.after);
  const after = withRewindsKept(before, withStartKept(before, restated));
  const consequences = [...plan.consequences];
  if (restated !== plan.after) consequences.push(USAGE_RESTATED);
  if (after !== restated) consequences.push(say('adds-notice'));
  return { ...plan, after, consequences };
}
