import { create } from 'zustand';
import type { Client } from '../../browser/engine-worker';
import { handleFor, isAllowed, PROMPT_HISTORY, UNSEEN_CLEANUP, type HistoryFolder } from '../../browser/history-folder';
import { isRefusal, refuse, sentences, type Refusal } from '../../core/common/sentences';
import { ARCHIVE_FOLDER } from '../../core/library/listed-paths';
import type { Cleanup } from '../../core/library/whereabouts';
import type { Expiry } from '../../workspace/library/copies';
import type { Summary } from '../../workspace/library/library';
import { notify, useApp, useSession, type LibraryOrigin, type Notice, type OpenedLibrary } from './app';

interface LibraryState {
  opened: OpenedLibrary | undefined;
  /** By path. */
  sessions: ReadonlyMap<string, Summary>;
  isCounted: boolean;
  isListed: boolean;
  isChecking: boolean;
  /** Sessions are being deleted, so there is no telling yet which stay. */
  isDeleting: boolean;
  /** The folders in it that cannot be read. */
  unread: string[];
  cleanup: Cleanup;
  /** The time that ages are told from. */
  now: number;
  /** What is left of the sessions that it no longer has, and where it could not be looked for. */
  copies: Summary[];
  warnings: string[];
  /** The sessions that cleanup will soon delete. */
  expiring: ReadonlyMap<string, Expiry>;
  selection: ReadonlySet<string>;
  query: string;
  /** What the left pane shows beside an open session. */
  pane: 'Library' | 'Outline';
}

export const NO_LIBRARY: LibraryState = {
  opened: undefined,
  sessions: new Map(),
  isCounted: false,
  isListed: false,
  isChecking: false,
  isDeleting: false,
  unread: [],
  cleanup: UNSEEN_CLEANUP,
  now: 0,
  copies: [],
  warnings: [],
  expiring: new Map(),
  selection: new Set(),
  query: '',
  pane: 'Library',
};

export const useLibrary = create<LibraryState>(() => NO_LIBRARY);

export const useHasLibrary = (): boolean => useLibrary(({ opened }) => opened !== undefined);

/** The library's worker. Only while a library is open. */
export const library = (): Client<'library'> => useLibrary.getState().opened!.worker.part('library');

export const isWritable = (): boolean => useLibrary.getState().opened?.root !== undefined;

export function select(paths: readonly string[], isSelected: boolean): void {
  const selection = new Set(useLibrary.getState().selection);
  for (const path of paths) selection[isSelected ? 'add' : 'delete'](path);
  useLibrary.setState({ selection });
}

/** News of what was just done in the library. It goes with the next thing that the user does. */
export const tell = (text: string, notice?: Partial<Notice>): void =>
  notify(text, { topic: 'library', isLasting: true, ...notice });

/** What a worker needs of a folder. */
export const rootsOf = ({ name, root, handle, others }: HistoryFolder) => ({ name, root, handle, others });

/** Where the open session lies in the open library, if it does. */
export function openOrigin(): LibraryOrigin | undefined {
  const origin = useApp.getState().opened?.origin;
  return origin?.library === useLibrary.getState().opened ? origin : undefined;
}

export function useOpenPath(): string | undefined {
  useLibrary(({ opened }) => opened);
  return useApp(() => openOrigin()?.path);
}

/** The folder that the open session resumes from. An imported one records another than the project it lies in. */
export function useProjectPath(): string | undefined {
  const path = useOpenPath();
  const { about } = useSession();
  return useLibrary(({ sessions }) => sessions.get(path ?? '')?.project) ?? about.realCwd;
}

/** Whether a session of a library can be read again, and so followed. */
export const hasHandle = ({ library: { folder }, path }: LibraryOrigin): boolean =>
  handleFor(folder, path) !== undefined;

/** A subagent's file whose session is gone. It can be read, but not resumed. */
export const isSubagent = ({ id }: Summary): boolean => id.startsWith('agent-');

export const titleOf = ({ title, id }: Summary): string => title || id;

const say = sentences({
  'library-read-only': 'This library is read-only.',
  'not-allowed': 'The browser did not let Suture write to this folder, so nothing was changed.',
});

/** Asks for leave to write, the first time, and then does `work`. Call it straight from a click. */
export async function withPermission<T>(work: () => Promise<T | Refusal>): Promise<T | Refusal> {
  const handle = useLibrary.getState().opened?.handle;
  if (!handle) return refuse(say('library-read-only'));
  return (await isAllowed(handle, 'readwrite')) ? work() : refuse(say('not-allowed'));
}

/** The same, with a refusal shown as a notice. */
export async function write<T>(work: () => Promise<T | Refusal>): Promise<T | undefined> {
  const result = await withPermission(work);
  if (!isRefusal(result)) return result;
  tell(result.refused, { tone: 'bad' });
  return undefined;
}

/** Whether the open session lies in a library that can be written to. */
export const canSaveBeside = (): boolean => openOrigin()?.library.handle !== undefined;

// What is left of sessions that the open library no longer has, and which of its sessions cleanup will soon delete.

/** The whole days until cleanup deletes a session that the archive lacks, if that is within a week. */
export function daysLeftOf({ path, modified }: Summary, expiring: ReadonlyMap<string, Expiry>): number | undefined {
  const expiry = expiring.get(path);
  return expiry?.modified === modified ? expiry.days : undefined;
}

async function refreshExpiring(): Promise<void> {
  const { opened, cleanup } = useLibrary.getState();
  const expiring = await library().expiring(cleanup, Date.now());
  if (useLibrary.getState().opened === opened) useLibrary.setState({ expiring });
}

export async function refreshCopies(): Promise<void> {
  const { opened } = useLibrary.getState();
  if (!opened) return;
  const holdsCopies = ({ path }: { path: string }) => path === PROMPT_HISTORY || path.startsWith(ARCHIVE_FOLDER);
  const { sessions, warnings } = await library().listCopies(opened.folder.homeFiles?.filter(holdsCopies));
  if (useLibrary.getState().opened !== opened) return;
  useLibrary.setState({ copies: sessions, warnings });
  await refreshExpiring();
}

useLibrary.subscribe((now, before) => {
  if (!now.isListed) return;
  if (!before.isListed || now.sessions.size !== before.sessions.size) void refreshCopies();
  // The clock has ticked, and the setting was read again.
  else if (now.now !== before.now && now.sessions === before.sessions) void refreshExpiring();
});

/** Puts a session back where Claude Code finds it. Call it straight from a click. */
export async function bringBack(summary: Summary, mayReplace = false): Promise<void> {
  const result = await withPermission(() => library().bringBack(summary.path, mayReplace));
  if (isRefusal(result)) {
    const anyway = { label: 'Restore anyway', run: () => bringBack(summary, true) };
    const isQuestion = ['differs-from-copy', 'holds-removed-text'].includes(result.code);
    return tell(result.refused, isQuestion ? { tone: 'warn', actions: [anyway] } : { tone: 'bad' });
  }
  tell([`Restored “${titleOf(summary)}”.`, ...result.notes.map(({ text }) => text)].join(' '));
  await refreshCopies();
}
