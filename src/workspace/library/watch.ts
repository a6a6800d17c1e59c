import { isLookedAt } from '../../core/library/listed-paths';
import type { FolderEvent } from '../files/file-store';
import { batched, pause } from '../jobs/jobs';
import { Library } from './library';

const SETTLING_TIME = 150;
const POLL = 2000;
/** Polling a large folder takes at most about this share of the time. */
const POLLING_SHARE = 0.25;
/** Some drives accept an observer and then report nothing. */
const POLL_WHILE_OBSERVING = 30_000;

/** Keeps a library up to date for as long as its worker lives. */
export async function watch(library: Library): Promise<void> {
  let modified: Set<string> | undefined = new Set();
  const refresh = batched(() => {
    void library.refresh(modified);
    modified = new Set();
  }, SETTLING_TIME);

  let observer: 'starting' | 'running' | 'stopped' = 'starting';
  function onEvent(event: FolderEvent): void {
    if (event.kind === 'stopped') observer = 'stopped';
    else if (!isLookedAt(event.path)) return;
    if (event.kind === 'modified' && library.listing.files.includes(event.path)) modified?.add(event.path);
    else modified = undefined;
    refresh.soon();
  }

  // Chromium can take seconds to start observing, and reports nothing of that time. Polling covers it.
  library.store.watch?.(onEvent).then(
    () => {
      if (observer === 'starting') observer = 'running';
      return library.refresh();
    },
    () => undefined,
  );
  const isObserved = (): boolean => observer === 'running';
  await library.listed;
  for (let waited = 0, took = 0; ;) {
    await pause(Math.max(POLL, took / POLLING_SHARE));
    took = 0;
    if (isObserved() && (waited += POLL) < POLL_WHILE_OBSERVING) continue;
    waited = 0;
    const started = Date.now();
    await library.refresh();
    took = Date.now() - started;
  }
}
