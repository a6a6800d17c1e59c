import { branching } from './features/branching';
import { doctoring } from './features/doctoring';
import { editing } from './features/editing';
import { exporting } from './features/exporting';
import { insight } from './features/insight';
import { keeping } from './features/keeping';
import { opening } from './features/opening';
import { reading } from './features/reading';
import { redacting } from './features/redacting';
import { resuming } from './features/resuming';
import { saving } from './features/saving';
import { slimming } from './features/slimming';
import { Session } from './session';

/** All that the page can ask of one session. Each feature adds its own calls. */
export function createEngine() {
  const session = new Session();
  return {
    ...opening(session),
    ...reading(session),
    ...editing(session),
    ...doctoring(session),
    ...resuming(session),
    ...redacting(session),
    ...branching(session),
    ...slimming(session),
    ...keeping(session),
    ...exporting(session),
    ...saving(session),
    ...insight(session),
    cancel: (job: string): void => session.jobs.cancel(job),
  };
}

export type Engine = ReturnType<typeof createEngine>;
