import { workStoreOn } from '../workspace/unsaved/work-store';
import { takeLock } from './locks/locks';
import { newId } from './new-id';
import { canStore, inTab, lastingValues } from './storage';

const IN_USE = 'suture-work/';

/** Sealing needs Web Crypto, which a page on plain HTTP does not have. */
export const canKeepWork = isSecureContext;

let hasAskedToPersist = false;

export const workStore = workStoreOn({
  ...lastingValues,
  set(records) {
    // A browser that is short of space may otherwise clear the storage. Firefox asks the user, so ask only once.
    if (canStore && !hasAskedToPersist) navigator.storage.persist().catch(() => undefined);
    hasAskedToPersist = true;
    return lastingValues.set(records);
  },
  // A browser that blocks storage keeps no work for a reload to find.
  tab: inTab((storage) => (canStore ? ((storage['tab/v1'] ??= newId()) as string) : '')) ?? '',
  idsInUse: async () =>
    canStore ? ((await navigator.locks.query()).held ?? []).map(({ name = '' }) => name.replace(IN_USE, '')) : [],
});

/** Tells other tabs that some work is open here, until `ended`. */
export async function holdWork(id: string, ended: Promise<unknown>): Promise<void> {
  const release = canStore ? await takeLock(IN_USE + id) : undefined;
  await ended;
  await release?.();
}
