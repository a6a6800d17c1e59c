import { insightActions } from '../insight/library-actions';
import type { Action } from '../palette/Palette';
import { closeLibrary } from './open-library';
import { useLibrary } from './store';

export const libraryActions = (): Action[] =>
  useLibrary.getState().opened
    ? [...insightActions(), { label: 'Close the library', isInMenu: true, run: closeLibrary }]
    : [];
