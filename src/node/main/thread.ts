// The other end of ../threads.ts.
import { parentPort, workerData } from 'node:worker_threads';
import { help, type Asked, type Task } from '../../workspace/library/helpers';
import { diskSource, type DiskPlace } from '../disk-file';
import { withPlaces } from '../library';

/** Every task that has a `worth`, by its name. Only the one that is asked for is loaded. */
const TASKS: Record<string, () => Promise<Task<never, unknown>>> = {
  check: async () => (await import('../../workspace/operations/check')).checkTask,
  count: async () => (await import('../../workspace/library/gather')).countTask,
  search: async () => (await import('../../workspace/library/search')).searchTask,
  'describe-hits': async () => (await import('../../workspace/library/describe-hits')).describeHitsTask,
  title: async () => (await import('../../workspace/library/titles')).titleTask,
  scan: async () => (await import('../../workspace/operations/scan')).scanTask,
};

const task = await TASKS[workerData as string]!();
let answered = Promise.resolve();

parentPort!.on('message', (sent: Asked[]) => {
  const batch = withPlaces(sent, (place) => diskSource(...(place as unknown as DiskPlace)));
  answered = answered.then(async () => parentPort!.postMessage(await help(task, batch)));
});
