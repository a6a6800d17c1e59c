import type { ReactNode } from 'react';
import { create } from 'zustand';
import type { Client, EngineWorker } from '../../browser/engine-worker';
import type { HistoryFolder } from '../../browser/history-folder';
import type { SessionFiles } from '../../browser/session-files';
import type { FileGroup } from '../../core/library/layout';
import type { SessionState } from '../../workspace/session/session';

export type TabName =
  'Overview' | 'Doctor' | 'Resume' | 'Secrets' | 'Slim' | 'Files' | 'Commands' | 'Usage' | 'Changes';

export interface OpenedLibrary {
  name: string;
  worker: EngineWorker;
  /** The folder that the user gave, and the one in it that holds the sessions. Undefined if it is read-only. */
  handle: FileSystemDirectoryHandle | undefined;
  root: FileSystemDirectoryHandle | undefined;
  /** As it was given, for another agent's folder to join. */
  folder: HistoryFolder;
}

export interface LibraryOrigin {
  library: OpenedLibrary;
  path: string;
  group: FileGroup;
}

export interface Opened {
  /** Tells one opening from the next, so that each starts with a fresh screen. */
  id: number;
  worker: EngineWorker;
  files: SessionFiles;
  /** Where it lies, if it is a library's. */
  origin: LibraryOrigin | undefined;
  /** Under which its unsaved work is stored. */
  workId: string;
}

interface AppState {
  opened?: Opened;
  session?: SessionState;
  /** Set while a file is being read. */
  opening?: { verb: string; name: string; fraction: number; controller: AbortController; onDrawn?: () => void };
  /** The revision that was last downloaded or saved. */
  savedRevision?: number;
  tab: TabName;
  dialog?: ReactNode;
  query: string;
  /** The size that a finding proposed for Slim, in the revision that it was for. A pasted error gives one too. */
  proposedFit?: { revision: number; tokens: number | undefined };
  /** The row that the conversation should scroll to. */
  jump?: { index: number };
  /** The side pane that was last asked for. A narrow window shows no other. */
  pane: 'left' | 'right' | 'none';
}

export const useApp = create<AppState>(() => ({ tab: 'Overview', query: '', pane: 'right' }));

/** For components that are only drawn while a session is open. */
export const useSession = (): SessionState => useApp(({ session }) => session)!;

export const engine = (): Client<'session'> => useApp.getState().opened!.worker.part('session');

/** Takes on a state that the worker sent, unless a later one has overtaken it. */
export function adopt(session: SessionState): void {
  if (session.layout >= (useApp.getState().session?.layout ?? 0)) useApp.setState({ session });
}

export const showDialog = (dialog: ReactNode): void => useApp.setState({ dialog });
export const closeDialog = (): void => showDialog(undefined);
export const showTab = (tab: TabName): void => useApp.setState({ tab, pane: 'right' });

export function hasUnsavedWork(): boolean {
  const { session, savedRevision } = useApp.getState();
  return (
    session !== undefined &&
    (session.typedTexts > 0 || (session.changedLines > 0 && session.revision !== savedRevision))
  );
}

/** Something that the user can do. It is drawn as a button, or as an item of a menu. */
export interface Action {
  label: string;
  run: () => unknown;
  /** One line on what it does. */
  hint?: string;
  isDisabled?: boolean;
  look?: 'primary' | 'quiet';
}

export interface Notice {
  text: string;
  /** A new notice replaces the one on the same topic. */
  topic: string;
  tone: 'plain' | 'warn' | 'bad';
  actions: Action[];
  /** It stays when another session is opened. */
  isLasting?: boolean;
  /** One of its actions is the only way to some unsaved work. */
  holdsWork?: boolean;
}

export const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }));

export const dismiss = (topic: string): void =>
  useNotices.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.topic !== topic) }));
export const dismissAll = (): void =>
  useNotices.setState(({ notices }) => ({ notices: notices.filter(({ isLasting }) => isLasting) }));

/** Shows a line under the header until it is dismissed. */
export function notify(
  text: string,
  { topic = 'general', tone = 'plain', actions = [], ...rest }: Partial<Notice> = {},
): void {
  dismiss(topic);
  useNotices.setState(({ notices }) => ({ notices: [...notices, { text, topic, tone, actions, ...rest }] }));
}
