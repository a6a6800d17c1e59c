import { proxy } from 'comlink';
import { lendWorkers, startWorker } from '../../browser/engine-worker';
import { joined, type HistoryFolder } from '../../browser/history-folder';
import { pageCache } from '../../browser/storage';
import { isRefusal, type Refusal } from '../../core/common/sentences';
import type { Place } from '../../core/conversation/places';
import { whereaboutsOf } from '../../core/library/whereabouts';
import type { Summary, Update } from '../../workspace/library/library';
import { showAddress } from './address';
import { dismiss, notify, useApp, type OpenedLibrary } from './app';
import { goTo } from './change';
import { bringBack, isWritable, library, NO_LIBRARY, openOrigin, rootsOf, useLibrary } from './library';
import { openSession } from './open';

function tellRefused({ refused }: Refusal): false {
  notify(refused, { topic: 'open', tone: 'bad' });
  return false;
}

/** A copy opens as a file of its own, so nothing can be saved over it. */
async function openCopy(summary: Summary, place?: Place): Promise<boolean> {
  const found = await library().filesOfCopy(summary.path);
  if (isRefusal(found)) return tellRefused(found);
  if (!(await openSession({ file: found.file, sides: found.sideSources, others: found.unread }))) return false;
  const canReturn = summary.copy !== 'prompts' && isWritable();
  const restore = { label: 'Restore', run: () => bringBack(summary) };
  notify(whereaboutsOf(summary).explanation!, { topic: 'open', isLasting: true, actions: canReturn ? [restore] : [] });
  if (place) await goTo(place);
  return true;
}

async function openListed(path: string): Promise<boolean> {
  const from = useLibrary.getState().opened!;
  const found = await library().filesOf(path);
  if (isRefusal(found)) return tellRefused(found);
  const { main, sides, file, sideSources, unread } = found;
  return openSession({ file, sides: sideSources, others: unread }, { library: from, path, group: { main, sides } });
}

/** Opening a session again while it is being read would close whatever the user has begun in it. */
let underWay: { path: string; isOpened: Promise<boolean> } | undefined;

/** Opens a session of the library, unless it is open already, and scrolls to `place`. Gives whether it is open. */
export async function openFromLibrary(path: string, place?: Place): Promise<boolean> {
  const copy = useLibrary.getState().copies.find((summary) => summary.path === path);
  if (copy) return openCopy(copy, place);
  if (openOrigin()?.path !== path || useApp.getState().opening) {
    const own = underWay?.path === path ? underWay : (underWay = { path, isOpened: openListed(path) });
    if (!(await own.isOpened.finally(() => underWay === own && (underWay = undefined)))) return false;
    // So that opening at a row is one step back, and not two.
    if (place) showAddress({ path, place }, 'replaceState');
  }
  if (place) await goTo(place);
  return true;
}

/** The user has moved on, so news of the last save or deletion goes. */
export function chooseFromLibrary(path: string, place?: Place): Promise<boolean> {
  dismiss('library');
  dismiss('deleted');
  return openFromLibrary(path, place);
}

/** Handing a file to a worker makes the browser ask the disk about it, on the page's thread. */
const FILES_AT_ONCE = 25;
const CLOCK_TICK = 30_000;

export function closeLibrary(): void {
  useLibrary.getState().opened?.worker.stop();
  useLibrary.setState(NO_LIBRARY);
  underWay = undefined;
  dismiss('folder');
  dismiss('library');
}

function takeUpdate({ changed, removed, isCounted, isListed, isChecking, unread, trouble }: Update): void {
  const before = useLibrary.getState();
  if (trouble) notify(`Suture cannot read ${before.opened!.name}. ${trouble}`, { topic: 'folder', tone: 'bad' });
  else dismiss('folder');
  if (changed.length + removed.length === 0 && isListed === before.isListed)
    return useLibrary.setState({ isCounted, isChecking, unread });
  const sessions = new Map(before.sessions);
  for (const summary of changed) sessions.set(summary.path, summary);
  for (const path of removed) sessions.delete(path);
  const selection = new Set([...before.selection].filter((path) => sessions.has(path)));
  useLibrary.setState({ sessions, isCounted, isListed, isChecking, unread, selection, now: Date.now() });
  // With one session there is nothing to choose.
  if (isListed && !before.isListed && sessions.size === 1 && !useApp.getState().opened)
    void openFromLibrary([...sessions.keys()][0]!);
}

export async function openLibrary(given: HistoryFolder): Promise<void> {
  const folder = joined(useLibrary.getState().opened?.folder, given);
  const { name, handle, root, files } = folder;
  const cleanup = await folder.cleanup();
  closeLibrary();
  const worker = startWorker();
  const opened: OpenedLibrary = { name, handle, root, worker, folder };
  const isCurrent = (): boolean => useLibrary.getState().opened === opened;
  void worker.part('startLibrary')(
    rootsOf(folder),
    proxy({ ...pageCache }),
    proxy((update: Update) => isCurrent() && takeUpdate(update)),
    proxy((use) => lendWorkers(worker, use)),
  );
  useLibrary.setState({ opened, cleanup, now: Date.now() });
  useApp.setState({ pane: 'left' });
  // The user may have gone off to change the setting that the warning told them of.
  async function tick(): Promise<void> {
    const cleanup = await folder.cleanup();
    if (isCurrent()) useLibrary.setState({ cleanup, now: Date.now() });
  }
  const clock = setInterval(tick, CLOCK_TICK);
  addEventListener('focus', tick);
  void opened.worker.ended.then(() => (clearInterval(clock), removeEventListener('focus', tick)));
  void opened.worker.died.then(() => {
    closeLibrary();
    notify(`The library’s worker stopped. Open ${name} again.`, { topic: 'folder', tone: 'bad' });
  });

  for (let at = 0; at < files.length; at += FILES_AT_ONCE)
    await worker.part('addFiles')(files.slice(at, at + FILES_AT_ONCE));
  await worker.part('addFiles')([]);
}
