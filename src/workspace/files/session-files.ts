// Lists a folder of sessions, and finds the files of each.
import { nameOf, sessionIdOf } from '../../core/common/paths';
import { isRefusal, refuse, sentences, type Refusal } from '../../core/common/sentences';
import { MAIN } from '../../core/conversation/places';
import type { Files } from '../../core/document/files';
import type { IndexedFile } from '../../core/document/indexed-file';
import { formatOf, readSideFile, type FileBytes, type Format } from '../../core/formats/format';
import { leadsToSession, type Home } from '../../core/formats/home';
import { otherHomes, type FileGroup } from '../../core/library/layout';
import { BACKUPS_FOLDER, isLookedAt } from '../../core/library/listed-paths';
import { Failure, unlessRefused } from './failure';
import type { FileStore } from './file-store';
import { readSession } from './read-session';
import { LONGEST_LINE, readRange, type Source } from './source';

const MOST_ENTRIES = 200_000;

const say = sentences({
  'folder-gone': 'The folder was moved or removed.',
  'too-many-files': 'The folder holds over 200,000 files, the most that Suture lists.',
  'session-gone': 'That session is no longer in the folder.',
  'session-unreadable': ({ name }: { name: string }) => `${name} cannot be read.`,
});

const FOLDER_GONE = say('folder-gone');

export interface Listing {
  files: string[];
  /** The folders that hold backups or trash. */
  homes: string[];
  /** The folders inside it that cannot be read. */
  unread: string[];
}

/**
 * All that is looked at under a folder, sorted, since each disk lists in an order of its own. `known` is the agent whose
 * own folder the store is. Throws if that folder cannot be read.
 */
export async function listFolder(store: FileStore, top = '', known?: Home): Promise<Listing> {
  const listing: Listing = { files: [], homes: [], unread: [] };
  let entries = 0;
  let home = known;
  async function walk(folder: string): Promise<void> {
    const items = await store.list(folder);
    if (!items && folder === '') throw new Failure(FOLDER_GONE);
    if ((entries += items?.length ?? 0) > MOST_ENTRIES) return;
    if (folder === '' && !known) {
      const names = items!.map(({ name }) => name);
      home = otherHomes().find((other) => !names.includes(other.mount.slice(0, -1)) && other.isHome(store.name, names));
    }
    const inner: Promise<unknown>[] = [];
    for (const { name, isFolder } of items ?? []) {
      const path = folder + name;
      if (name === BACKUPS_FOLDER) listing.homes.push(folder);
      if (!isLookedAt(path) || (home && !leadsToSession(home, path, isFolder))) continue;
      if (isFolder) inner.push(walk(`${path}/`).catch(() => listing.unread.push(path)));
      else listing.files.push(path);
    }
    await Promise.all(inner);
  }
  await walk(top);
  if (entries > MOST_ENTRIES) throw new Failure(say('too-many-files'));
  for (const paths of [listing.files, listing.homes, listing.unread]) paths.sort();
  return listing;
}

/** A file beside the session, with its path inside the session's folder: `subagents/agent-1.jsonl`. */
export interface SideSource {
  path: string;
  source: Source;
}

/** A session's files as they were at one moment. */
export interface SessionOnDisk<Own extends Source = File> extends FileGroup {
  /** Undefined if it cannot be read. */
  file: Own | undefined;
  sideSources: SideSource[];
  /** The side files that cannot be read. */
  unread: string[];
  /** Changes whenever the file or one of its side files does. */
  version: string;
}

export const stampOf = ({ size, lastModified }: Source): string => `${size}/${lastModified}`;

/** Undefined if the session's own file is not there. */
export async function readGroup<Own extends Source>(
  store: { read(path: string): Promise<Own | undefined> },
  { main, sides }: FileGroup,
): Promise<SessionOnDisk<Own> | undefined> {
  const [file, ...sideFiles] = await Promise.all(
    [main, ...sides.values()].map((path) => store.read(path).catch(() => null)),
  );
  if (file === undefined) return undefined;
  const paths = [...sides.keys()];
  const sideSources = sideFiles.flatMap((source, at) => (source ? { path: paths[at]!, source } : []));
  const stamps = sideSources.map(({ path, source }) => `${path}:${stampOf(source)}`).sort();
  const unread = paths.filter((_, at) => sideFiles[at] === null);
  return {
    main,
    sides,
    file: file ?? undefined,
    sideSources,
    unread,
    version: [file && stampOf(file), ...stamps].join(),
  };
}

/**
 * A session as it is now, with whatever its own folder has gained. Undefined if it was deleted. Throws if the whole
 * store is out of reach, which loses no session.
 */
export async function findSession(store: FileStore, { main, sides }: FileGroup): Promise<SessionOnDisk | undefined> {
  const own = `${sessionIdOf(main)}/`;
  const inside = (await listFolder(store, own)).files.map((path): [string, string] => [path.slice(own.length), path]);
  const loose = [...sides].filter(([, path]) => !path.startsWith(own));
  const found = await readGroup(store, { main, sides: new Map([...loose, ...inside]) });
  if (!found && !(await store.list(''))) throw new Failure(FOLDER_GONE);
  return found;
}

/** With its side files. */
export const sizeOnDisk = ({ file, sideSources }: SessionOnDisk<Source>): number =>
  sideSources.reduce((sum, { source }) => sum + source.size, file?.size ?? 0);

/** Where in the store each file that could be read lies, the session's own first. */
export const pathsOf = ({ main, sides, sideSources }: SessionOnDisk): string[] => [
  main,
  ...sideSources.map(({ path }) => sides.get(path)!),
];

/** Their order numbers the placeholders and orders the hits, so it must not be the disk's or the drop's. */
export const byPath = (sides: readonly SideSource[]): SideSource[] =>
  sides.toSorted((a, b) => (a.path < b.path ? -1 : 1));

export const bytesOf = (files: readonly SideSource[]): Promise<FileBytes[]> =>
  Promise.all(files.map(async ({ path, source }) => ({ path, bytes: await readRange(source, 0, source.size) })));

export async function readSideFiles(
  format: Format,
  sides: readonly SideSource[],
): Promise<{ files: [string, IndexedFile][]; unread: string[] }> {
  const files: [string, IndexedFile][] = [];
  const unread: string[] = [];
  for (const { path, source } of byPath(sides)) {
    const bytes =
      source.size > LONGEST_LINE ? undefined : await readRange(source, 0, source.size).catch(() => undefined);
    if (bytes) files.push([path, readSideFile(format, path, bytes)]);
    else unread.push(path);
  }
  return { files, unread };
}

export const SESSION_GONE = say('session-gone');

/** A session whose own file can be read, or why not. */
export function readable<Own extends Source>(
  found: SessionOnDisk<Own> | undefined,
): (SessionOnDisk<Own> & { file: Own }) | Refusal {
  if (!found) return refuse(SESSION_GONE);
  return found.file ? { ...found, file: found.file } : refuse(say('session-unreadable', { name: nameOf(found.main) }));
}

/** A session's files, read and indexed. */
export async function readFiles(
  source: Source,
  sides: readonly SideSource[],
): Promise<{ files: Files; unread: string[] } | Refusal> {
  const main = await readSession(source);
  if (isRefusal(main)) return main;
  const { files, unread } = await readSideFiles(formatOf(main), sides);
  return { files: new Map([[MAIN, main], ...files]), unread };
}

/** The same for a session as it was found. Throws if it does not open. */
export async function readAll(found: SessionOnDisk<Source> | undefined): Promise<{ files: Files; unread: string[] }> {
  const { file, sideSources, unread } = unlessRefused(readable(found));
  const read = unlessRefused(await readFiles(file, sideSources));
  return { files: read.files, unread: [...unread, ...read.unread] };
}
