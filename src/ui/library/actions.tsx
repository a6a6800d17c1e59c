import type { Action } from '../palette/Palette';

export const libraryActions = (): Action[] => [];
