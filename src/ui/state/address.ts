// The page's address names a session of the library, and a row in it. A browser keeps and syncs its history, so the
// address holds only ids and numbers: no title, no search and no project's path. What was searched for goes in the
// history entry's state, which stays with the tab.
import { folderOf, nameOf, sessionIdOf } from '../../core/common/paths';
import { MAIN, type Place } from '../../core/conversation/places';
import { useApp } from './app';
import { useLibrary } from './library';

export interface Address {
  path: string;
  place?: Place;
}

interface Searches {
  inLibrary?: string;
  inSession?: string;
  /** The words that are marked in the row. */
  mark?: string;
}

export const searchesHere = (): Searches => (history.state ?? {}) as Searches;

const searchesNow = (mark: string | undefined): Searches => ({
  inLibrary: useLibrary.getState().query,
  inSession: useLibrary.getState().opened && useApp.getState().query,
  mark,
});

export function noteSearches(): void {
  try {
    history.replaceState(searchesNow(searchesHere().mark), '');
  } catch {
    // Safari refuses this when it comes too often, as it may while a key is held down.
  }
}

/** Tells apart two projects that hold a session of the same id. */
function tagOf(path: string): string {
  let hash = 0;
  for (const character of folderOf(path)) hash = (hash * 31 + character.codePointAt(0)!) % 36 ** 3;
  return hash.toString(36);
}

const idOf = (path: string): string => sessionIdOf(nameOf(path));

/** The number of a line in the file, and perhaps of a block. A line that is not saved yet has no such number. */
const ROW = /^(\d{1,9})(?:\.(\d{1,6}))?$/;

export function hashOf({ path, place }: Address): string {
  const fields = new URLSearchParams({ session: idOf(path), in: tagOf(path) });
  const row = [place?.line, place?.block ?? []].flat().join('.');
  if (!place || !ROW.test(row)) return `#${fields}`;
  if ((place.file ?? MAIN) !== MAIN) fields.set('file', place.file!);
  fields.set('row', row);
  return `#${fields}`;
}

const fieldsNow = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));

export const namesSession = (): boolean => !!fieldsNow().get('session');

/** Which of these sessions the address names. It still finds one that has moved to another project. */
export function addressAmong(paths: Iterable<string>): Address | undefined {
  const fields = fieldsNow();
  const id = fields.get('session');
  const namesakes = [...paths].filter((path) => idOf(path) === id);
  const path = namesakes.find((candidate) => tagOf(candidate) === fields.get('in')) ?? namesakes[0];
  const [, line, block] = ROW.exec(fields.get('row') ?? '') ?? [];
  if (path === undefined || line === undefined) return path === undefined ? undefined : { path };
  const file = fields.get('file') ?? undefined;
  const target = { line: Number(line), block: block === undefined ? undefined : Number(block) };
  return { path, place: { ...target, file, mark: searchesHere().mark } };
}

export function showAddress(address: Address | undefined, how: 'pushState' | 'replaceState'): void {
  const hash = address ? hashOf(address) : '';
  const url = location.href.replace(/#.*/, '') + hash;
  history[hash === location.hash ? 'replaceState' : how](searchesNow(address?.place?.mark), '', url);
}
