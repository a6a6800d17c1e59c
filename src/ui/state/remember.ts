// What outlives the tab: the folder and its recent sessions.
import { create } from 'zustand';
import { fromHandle, isAllowed, joined } from '../../browser/history-folder';
import { canStore, rememberedFolder, rememberFolder, type RememberedFolder } from '../../browser/storage';
import { namesSession, showAddress } from './address';
import { notify, useApp } from './app';
import { keepAddress } from './follow-address';
import { openOrigin, useLibrary } from './library';
import { openFromLibrary, openLibrary } from './open-library';

export const useRemembered = create<{ folder: RememberedFolder | undefined }>(() => ({ folder: undefined }));

const RECENT_SESSIONS = 6;

let amending: Promise<unknown> = Promise.resolve();

export async function reopen({ handle, beside }: RememberedFolder, path?: string): Promise<void> {
  if (!(await isAllowed(handle, 'read')))
    return notify(`The browser did not let Suture read ${handle.name}.`, { topic: 'folder', tone: 'warn' });
  if (path) showAddress(undefined, 'replaceState');
  let folder = await fromHandle(handle);
  for (const other of [beside ?? []].flat())
    if (await isAllowed(other, 'read')) folder = joined(await fromHandle(other), folder);
  await openLibrary(folder);
  if (path) await openFromLibrary(path);
}

/** Opens the remembered folder, if that needs no question and the user has opened nothing else. */
async function joinLibrary(): Promise<void> {
  const folder = await rememberedFolder();
  useRemembered.setState({ folder });
  if (!folder || !(folder.isOpen || namesSession())) return;
  if ((await folder.handle.queryPermission({ mode: 'read' })) !== 'granted') return;
  const { opened, opening } = useApp.getState();
  if (!useLibrary.getState().opened && !opened && !opening) await reopen(folder);
}

async function amend(handle: FileSystemDirectoryHandle, isOpen: boolean, opened?: string): Promise<void> {
  const before = await rememberedFolder();
  const known = before && (await before.handle.isSameEntry(handle)) ? before.recent : undefined;
  // Closing one folder says nothing of another, nor of one that was forgotten.
  if (!known && !isOpen) return;
  const recent = [...new Set([opened ?? [], known ?? []].flat())].slice(0, RECENT_SESSIONS);
  const others = Object.values(useLibrary.getState().opened?.folder.others ?? {});
  const beside = isOpen ? others.flatMap((other) => (other && other !== handle ? other : [])) : before?.beside;
  const folder = { handle, beside, isOpen, recent };
  await rememberFolder(folder);
  useRemembered.setState({ folder });
}

/** Lets go of the folder, once nothing more is about to be stored. */
export async function forgetLibrary(): Promise<void> {
  await amending;
  useRemembered.setState({ folder: undefined });
}

function askForFolder(): void {
  if (namesSession() && !useLibrary.getState().opened)
    notify('This page’s address links to a session. Open the folder that holds the session, and Suture will show it.', {
      topic: 'address',
    });
}

export function rememberLibrary(): void {
  keepAddress();
  if (!canStore) return askForFolder();
  const tabs = new BroadcastChannel('suture-library');
  tabs.onmessage = () => void joinLibrary();
  void joinLibrary().then(askForFolder);

  useLibrary.subscribe(({ opened }, before) => {
    const handle = (opened ?? before.opened)?.handle;
    if (opened === before.opened || !handle) return;
    amending = amending
      .then(() => amend(handle, opened !== undefined))
      .then(() => opened && tabs.postMessage('opened'));
  });
  useApp.subscribe(({ opened }, before) => {
    if (opened === before.opened) return;
    const origin = openOrigin();
    const handle = origin?.library.handle;
    if (handle) amending = amending.then(() => amend(handle, true, origin.path));
  });
}
