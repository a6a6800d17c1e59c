import { isRefusal, type Refusal } from '../text/refusal';
import { count } from '../text/words';
import type { Transcript } from '../transcript/transcript';
import { activate } from './commands/activate';
import { deleteRows } from './commands/delete';
import { editValue } from './commands/edit-value';
import { applyFix } from './commands/fix';
import { fixAll } from './commands/fix-all';
import { mendLine } from './commands/mend-line';
import { redact } from './commands/redact';
import { rename } from './commands/rename';
import { replace } from './commands/replace';
import { rewind } from './commands/rewind';
import { shrinkImage } from './commands/shrink-image';
import { slim } from './commands/slim';
import { uncompact } from './commands/uncompact';
import { removeOnCourse } from './keep-course';
import type { Plan, Planner, SideFiles } from './plan';
import { staleThinking } from './thinking';

const PLANNERS = {
  edit: editValue,
  delete: deleteRows,
  replace,
  redact,
  rename,
  rewind,
  activate,
  uncompact,
  slim,
  'mend-line': mendLine,
  'shrink-image': shrinkImage,
  fix: applyFix,
  'fix-all': fixAll,
};

/** Every change is one of these. They are plain data, so they can be previewed, sent to the worker and applied. */
export type Command = Parameters<(typeof PLANNERS)[keyof typeof PLANNERS]>[1] & {
  /** Also remove the signed thinking that the change makes stale. */
  removesStaleThinking?: boolean;
};

export function plan(transcript: Transcript, command: Command, sideFiles: SideFiles = new Map()): Plan | Refusal {
  const planned = (PLANNERS[command.kind] as Planner<Command>)(transcript, command, sideFiles);
  const stale = isRefusal(planned) || !command.removesStaleThinking ? [] : staleThinking(planned.after);
  if (isRefusal(planned) || stale.length === 0) return planned;
  const consequences = [...planned.consequences, `Removes ${count(stale.length, 'later thinking block')}.`];
  return { ...planned, after: removeOnCourse(planned.after, stale).after, consequences };
}
