import type { Client } from '../../workspace/files/file-store';

/** Takes one of the browser's locks, and gives the function that lets it go. Undefined if it is held already. */
export function takeLock(name: string): Promise<(() => Promise<void>) | undefined> {
  const { promise: released, resolve: release } = Promise.withResolvers<void>();
  return new Promise((answer, fail) => {
    const holding: Promise<void> = navigator.locks.request(name, { ifAvailable: true }, async (lock) => {
      answer(lock ? () => (release(), holding) : undefined);
      if (lock) await released;
    });
    holding.catch(fail);
  });
}

// The clients that the user has said are gone. Each is a lock that the page holds, which every worker can see and
// which lasts as long as the tab. A client that writes its file again is no longer the one that was meant.

export type ClientSeen = Pick<Client, 'pid' | 'notedAt'>;

const nameOf = ({ pid, notedAt }: ClientSeen): string => `suture-client-gone/${pid}/${notedAt}`;

export const markGone = (client: ClientSeen): Promise<unknown> => takeLock(nameOf(client));

export async function withoutGone(clients: Client[]): Promise<Client[]> {
  const { held = [] } = await navigator.locks.query();
  return clients.filter((client) => !held.some(({ name }) => name === nameOf(client)));
}
