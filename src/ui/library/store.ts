import { create } from 'zustand';
import type { Summary } from '../../engine/library/library';
import type { Client, EngineWorker } from '../../platform/engine-worker';
import { useApp } from '../app/store';

export interface OpenedLibrary {
  name: string;
  worker: EngineWorker;
  /** Undefined if it is read-only. */
  handle: FileSystemDirectoryHandle | undefined;
  settings: File | undefined;
}

interface LibraryState {
  opened: OpenedLibrary | undefined;
  /** By path. */
  sessions: ReadonlyMap<string, Summary>;
  isListed: boolean;
  selection: ReadonlySet<string>;
  query: string;
  /** What the left pane shows beside an open session. */
  pane: 'Library' | 'Outline';
}

export const NO_LIBRARY: LibraryState = {
  opened: undefined,
  sessions: new Map(),
  isListed: false,
  selection: new Set(),
  query: '',
  pane: 'Library',
};

export const useLibrary = create<LibraryState>(() => NO_LIBRARY);

/** The library's worker. Only while a library is open. */
export const library = (): Client<'library'> => useLibrary.getState().opened!.worker.part('library');

/** Where a file came from, and which version of its session it is part of. */
export interface Origin {
  library: OpenedLibrary;
  path: string;
  version: string;
}

export const origins = new WeakMap<File, Origin>();

/** Where the open session lies in the open library, if it does. */
export function openOrigin(): Origin | undefined {
  const file = useApp.getState().opened?.files.file;
  const origin = file && origins.get(file);
  return origin?.library === useLibrary.getState().opened ? origin : undefined;
}

export function useOpenPath(): string | undefined {
  useLibrary(({ opened }) => opened);
  return useApp(() => openOrigin()?.path);
}

export const titleOf = ({ title, id }: Summary): string => title || id;
