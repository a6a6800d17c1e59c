import { proxy } from 'comlink';
import { download } from '../../browser/download';
import type { GivenFile } from '../../browser/drop';
import { inOwnWorker, startWorker, unlessAborted, type EngineWorker } from '../../browser/engine-worker';
import { newId } from '../../browser/new-id';
import { sortOutByOpenings, type SessionFiles } from '../../browser/session-files';
import { canStore } from '../../browser/storage';
import { workStore } from '../../browser/unsaved-work';
import { isRefusal, refuse, sentences } from '../../core/common/sentences';
import { count, formatBytes, listOf } from '../../core/text/words';
import type { SessionState } from '../../workspace/session/session';
import { dismiss, dismissAll, notify, useApp, type LibraryOrigin, type Opened } from './app';
import { hasHandle, rootsOf } from './library';
import { mayLeave, restoreWork, startKeeping, storeAndStop } from './unsaved-work';

/** Shows a file's progress, with Cancel, until it ends or another file takes its place. */
function showProgress(verb: string, name: string, onDrawn?: () => void) {
  const controller = new AbortController();
  const opening = { verb, name, fraction: 0, controller, onDrawn };
  const isCurrent = (): boolean => useApp.getState().opening?.controller === controller;
  useApp.setState({ opening });
  return {
    signal: controller.signal,
    isCurrent,
    onProgress: (fraction: number): void => {
      if (isCurrent()) useApp.setState({ opening: { ...opening, fraction } });
    },
    end: (): void => {
      if (isCurrent()) useApp.setState({ opening: undefined });
    },
  };
}

async function slimAndOpen({ file, ...rest }: SessionFiles): Promise<void> {
  const { signal, onProgress, end } = showProgress('Slimming', file.name);
  const slim = (worker: EngineWorker) => worker.part('session').slimStream(file, proxy(onProgress));
  const slimmed = await inOwnWorker(signal, slim).finally(end);
  if (!slimmed) return;
  await openSession({ ...rest, file: new File([slimmed.content], file.name) });
  const text = `The slimmed copy is ${formatBytes(slimmed.content.size)} instead of ${formatBytes(file.size)}, without ${count(slimmed.droppedLines, 'progress or log line')}. It is only in this tab until you download it, and the original is untouched.`;
  const save = { label: 'Download slimmed copy', run: () => download(slimmed.content, file.name) };
  notify(text, { topic: 'slimmed', actions: [save] });
}

/** The longest that reading holds off for the first rows, which a hidden tab never draws. */
const HEAD_START = 250;

const say = sentences({ 'out-of-memory': (name: string) => `Suture ran out of memory while reading ${name}.` });

/** Started ahead, so that opening never waits for a worker to load. */
let spare: EngineWorker | undefined = startWorker();
let openings = 0;

function close(): void {
  const { opened } = useApp.getState();
  if (opened) storeAndStop(opened);
  const { tab, pane, opening } = useApp.getState();
  useApp.setState({ tab, pane, opening, query: '' }, true);
}

export async function closeSession(): Promise<void> {
  if (!(await mayLeave())) return;
  useApp.getState().opening?.controller.abort();
  dismissAll();
  close();
}

/** Reads a session in a fresh worker. The open one stays until the new one has rows to show. Gives whether it opened. */
async function read(files: SessionFiles, origin: LibraryOrigin | undefined): Promise<boolean> {
  useApp.getState().opening?.controller.abort();
  const worker = spare ?? startWorker();
  spare = undefined;
  const opened: Opened = { id: ++openings, worker, files, origin, workId: newId() };
  const isShown = (): boolean => useApp.getState().opened === opened;
  const show = (session: SessionState): void => {
    if (!isShown()) {
      close();
      dismissAll();
    }
    useApp.setState({ opened, session });
  };

  const { promise: drawn, resolve: onDrawn } = Promise.withResolvers<void>();
  const progress = showProgress('Reading', files.file.name, onDrawn);
  const onOpening = async (fraction: number, first?: SessionState): Promise<void> => {
    progress.onProgress(fraction);
    if (!first || !progress.isCurrent()) return;
    show(first);
    // With few cores, reading on would slow the drawing down.
    setTimeout(onDrawn, HEAD_START);
    await drawn;
  };
  const died = worker.died.then(() => ({ ...refuse(say('out-of-memory', files.file.name)), canBeSlimmed: true }));
  const answer = Promise.race([
    origin && hasHandle(origin)
      ? worker.part('openInFolder')(rootsOf(origin.library.folder), origin.group, proxy(onOpening))
      : worker.part('session').open(files.file, files.sides, proxy(onOpening)),
    died,
  ]);
  const result = await unlessAborted(progress.signal, answer);
  progress.end();
  setTimeout(() => (spare ??= startWorker()), 1000);

  if (!result || isRefusal(result)) {
    if (isShown()) close();
    worker.stop();
    const actions = result?.canBeSlimmed ? [{ label: 'Slim a copy and open it', run: () => slimAndOpen(files) }] : [];
    if (result) notify(result.refused, { topic: 'open', tone: 'bad', actions });
    return false;
  }
  const homeFiles = origin?.library.folder.homeFiles;
  if (homeFiles?.length) {
    const wanted = new Set(await worker.part('session').checkpointFiles());
    await worker.part('session').takeCheckpoints(homeFiles.filter(({ path }) => wanted.has(path)));
  }
  show(result.state);
  void worker.died.then(() => recover(opened));
  const skipped = [...new Set([...files.others, ...result.unread])];
  const others = skipped.length > 3 ? count(skipped.length, 'other file') : listOf(skipped);
  if (others) notify(`Suture opens one session at a time, and left out ${others}.`, { topic: 'open' });
  await startKeeping(opened);
  return true;
}

/** Opens the session again after its worker died, with the changes as they were last stored. */
async function recover({ files, origin, workId }: Opened): Promise<void> {
  const hasWork = (await workStore.list()).some(({ id }) => id === workId);
  const offer = hasWork && canStore ? ' Your changes are kept, and are offered when you open the same file.' : '';
  if (!(await read(files, origin))) return notify(`Suture’s worker stopped.${offer}`, { tone: 'bad' });
  if (hasWork) await restoreWork(workId);
  const outcome = `the session was opened again${hasWork ? ' with your changes' : ''}`;
  notify(`Suture’s worker stopped, so ${outcome}.`, { tone: 'warn' });
}

export async function openSession(files: SessionFiles, origin?: LibraryOrigin): Promise<boolean> {
  dismiss('open');
  return (await mayLeave()) && read(files, origin);
}

export async function openGiven(given: readonly GivenFile[]): Promise<void> {
  const files = await sortOutByOpenings(given, (all) => (spare ??= startWorker()).part('groupsAmong')(all));
  if (files) await openSession(files);
}
