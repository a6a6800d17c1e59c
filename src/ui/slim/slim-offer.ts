import { proxy } from 'comlink';
import { count, formatBytes } from '../../core/text/words';
import { download } from '../../platform/download';
import { startWorker } from '../../platform/engine-worker';
import { notify, type Notice } from '../app/notices';
import { useApp } from '../app/store';

async function slimAndOpen(file: File, open: (slimmed: File) => unknown): Promise<void> {
  const worker = startWorker();
  const { promise: cancelled, resolve } = Promise.withResolvers<undefined>();
  const opening = { verb: 'Slimming', name: file.name, fraction: 0, cancel: () => resolve(undefined) };
  const isCurrent = (): boolean => useApp.getState().opening?.cancel === opening.cancel;
  useApp.setState({ opening });
  const onProgress = (fraction: number): void => {
    if (isCurrent()) useApp.setState({ opening: { ...opening, fraction } });
  };
  const died = worker.died.then(() => Promise.reject(new Error('Suture ran out of memory.')));
  const slimmed = await Promise.race([
    worker.part('session').slimStream(file, proxy(onProgress)),
    cancelled,
    died,
  ]).finally(() => {
    worker.stop();
    if (isCurrent()) useApp.setState({ opening: undefined });
  });
  if (!slimmed) return;
  await open(new File([slimmed.content], file.name));
  notify(
    `The slimmed copy is ${formatBytes(slimmed.content.size)} instead of ${formatBytes(file.size)}, without ${count(slimmed.droppedLines, 'progress or log line')}. It is only in this tab until you download it, and the original is untouched.`,
    {
      topic: 'slimmed',
      actions: [{ label: 'Download slimmed copy', run: () => download(slimmed.content, file.name) }],
    },
  );
}

/** What to offer for a file that is over the limits. */
export const slimOffer = (file: File, open: (slimmed: File) => unknown): Notice['actions'] => [
  { label: 'Slim a copy and open it', run: () => slimAndOpen(file, open) },
];
