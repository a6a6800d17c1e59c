import type { Action } from '../palette/Palette';

/** What can be done across an open library. The drawer, the library's front page and the palette all show these. */
export const insightActions = (): Action[] => [];
