import { doctoring } from './features/doctoring';
import { editing } from './features/editing';
import { exporting } from './features/exporting';
import { keeping } from './features/keeping';
import { opening } from './features/opening';
import { reading } from './features/reading';
import { resuming } from './features/resuming';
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
    ...keeping(session),
    ...exporting(session),
    cancel: (job: string): void => session.jobs.cancel(job),
  };
}

export type Engine = ReturnType<typeof createEngine>;

/** Takes a lock that the browser lets go only when this worker is gone, which is how the page learns of that. */
const holdLock = (name: string): Promise<void> =>
  new Promise((held, failed) => {
    navigator.locks.request(name, () => new Promise(() => held())).catch(failed);
  });

export const createWorkerApi = () => ({ session: createEngine(), holdLock });

export type WorkerApi = ReturnType<typeof createWorkerApi>;
