import type { Facts } from '../engine/library/facts';
import { shelf } from './storage';

export interface RememberedFolder {
  handle: FileSystemDirectoryHandle;
  /** The sessions that were opened from it, latest first. */
  recent: { path: string; title: string }[];
}

const folders = shelf<RememberedFolder>('folder/v1/');
const summaries = shelf<Map<string, Facts>>('summaries/v1/');
const LAST = 'last';

// All of this only saves time, so a browser that refuses storage is no fault.
const quietly = <T>(storing: Promise<T>): Promise<T | undefined> => storing.catch(() => undefined);

export const rememberedFolder = (): Promise<RememberedFolder | undefined> => quietly(folders.get(LAST));
export const rememberFolder = (folder: RememberedFolder): Promise<void> => quietly(folders.set(LAST, folder));
export const forgetFolder = (): Promise<void> => quietly(folders.delete(LAST));

export const cachedFacts = async (): Promise<Map<string, Facts>> => (await quietly(summaries.get(LAST))) ?? new Map();
export const cacheFacts = (facts: Map<string, Facts>): Promise<void> => quietly(summaries.set(LAST, facts));
