import { createEngine } from './engine';
import { createLibraryApi } from './library/api';

/** Takes a lock that the browser lets go only when this worker is gone, which is how the page learns of that. */
const holdLock = (name: string): Promise<void> =>
  new Promise((held, failed) => {
    navigator.locks.request(name, () => new Promise(() => held())).catch(failed);
  });

export const createWorkerApi = () => ({ session: createEngine(), library: createLibraryApi(), holdLock });

export type WorkerApi = ReturnType<typeof createWorkerApi>;
