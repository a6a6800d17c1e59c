// What the words on a command line name: files, folders, ids and standard input.
import { createReadStream, existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, parse, relative, resolve, sep } from 'node:path';
import type { Bytes } from '../core/bytes/bytes';
import { folderOf, safeFileName, sessionIdOf } from '../core/common/paths';
import { refuse, sentences, type Sentence } from '../core/common/sentences';
import type { Format } from '../core/formats/format';
import type { FileGroup, Home } from '../core/formats/home';
import { USUAL_FORMAT } from '../core/formats/index';
import { formatAt, homeAt, idOfFile, otherHomes, USUAL_HOME } from '../core/library/layout';
import { listOf } from '../core/text/words';
import type { Copy, Reach } from '../workspace/archive/copies';
import { twinsOf } from '../workspace/backups/namesakes';
import { Failure, reasonFor, unlessMissing } from '../workspace/files/failure';
import type { FileStore } from '../workspace/files/file-store';
import { memoryStore } from '../workspace/files/memory-store';
import { formatOfSource, groupsIn, readOpening, type OpenRefusal } from '../workspace/files/read-session';
import { listFolder, type Listing } from '../workspace/files/session-files';
import { LARGEST_FILE, type Source } from '../workspace/files/source';
import { allWithId, lastIn, withId } from '../workspace/library/names';
import type { Session } from '../workspace/session/session';
import { diskStore, fileAt } from './disk-store';
import { folderOfHome, historyFolders, projectsFolder } from './homes';
import { libraryOf, pathIn } from './library';

/** One session, where it lies. */
export interface Target {
  /** Absolute, or `-` for what came as a stream. */
  path: string;
  id: string;
  store: FileStore;
  group: FileGroup;
  /** It was named by itself, and not found in a folder. */
  isNamed: boolean;
  /** It was found as `last`, but in another project than the working folder's. It must not be changed. */
  isFallback?: boolean;
  /** The history no longer has it, and this is what is left. It can only be read. */
  copy?: Copy;
}

export interface Found {
  targets: Target[];
  /** The folders that could not be listed. */
  unread: string[];
  /** Where else a session could not be looked for. */
  warnings?: string[];
}

export interface FindOptions {
  /** What the whole history includes beside its own sessions. */
  reach?: Reach;
  /** An id that is in several projects names all of those sessions. */
  takesTwins?: boolean;
}

const say = sentences({
  'no-such-target': ({ word }: { word: string }) =>
    `${word} is not a file or folder, and no session in ${listOf(historyFolders())} has an id that starts with that text.`,
  'no-sessions': ({ folders }: { folders: string[] }) => `There is no session in ${listOf(folders)}.`,
  'not-one-session': ({ word, sessions }: { word: string; sessions: number }) =>
    `${word} holds ${sessions} sessions, and this command takes only one.`,
  'no-session-here': ({ folder }: { folder: string }) =>
    `The project in ${folder} has no session, and a command that writes never takes “last” from another project. Run it in the project’s folder, or give the session’s id. “session-suture list” shows the ids.`,
  'folder-unread': 'This folder cannot be read.',
  'stream-too-large': 'The input is over 2 GB, the most that Suture opens.',
});

export const FOLDER_UNREAD = say('folder-unread');
export const noSessionHere = (): Sentence => say('no-session-here', { folder: process.cwd() });
export const noSessionsIn = (folders: string[]): Sentence => say('no-sessions', { folders });

const NO_FILES: Listing = { files: [], homes: [], unread: [] };

const copiesBeside = async (listing: Listing, reach?: Reach): Promise<Found> =>
  reach ? (await import('./history')).copiesFound(listing, reach) : together([]);

/** `home` is the agent whose own folder it is, where that is known. */
async function inFolder(given: string, home?: Home, reach?: Reach): Promise<Found> {
  // The usual agent's own folder has other .jsonl files beside its projects.
  const projects = join(given, USUAL_HOME.sessionFolders[0]!);
  const isUsualHome = !home && (basename(given) === USUAL_HOME.name || given === folderOfHome());
  const folder = isUsualHome && existsSync(projects) ? projects : given;
  const store = diskStore(folder);
  const listing = await listFolder(store, '', home);
  const targets = (await groupsIn(store, listing.files)).map((group) => {
    const path = join(folder, group.main);
    return { path, id: idOfFile(group.main), store, group, isNamed: false };
  });
  const found = { targets, unread: listing.unread.map((path) => join(folder, path)) };
  return folder === projectsFolder() ? together([found, await copiesBeside(listing, reach)]) : found;
}

/** The file need not be there any more. */
export async function fileTarget(path: string): Promise<Target> {
  const main = basename(path);
  const home = homeAt(main);
  const reach = home.reachOf?.(pathIn({ path }));
  const around = reach === undefined ? undefined : await inFolder(resolve(reach)).catch(() => undefined);
  const found = around?.targets.find((target) => target.path === path);
  if (found) return withBases({ ...found, isNamed: true });
  const store = diskStore(dirname(path));
  const beside = ((await store.list('').catch(() => undefined)) ?? []).map(({ name }) => name);
  const related = beside.filter((name) => name !== main && homeAt(name) === home && home.needsOpening(name));
  const { files: own } = await listFolder(store, `${sessionIdOf(main)}/`).catch(() => ({ files: [] }));
  const group = (await groupsIn(store, [main, ...related, ...own])).find((one) => one.main === main);
  return withBases({ path, id: idOfFile(main), store, group: group ?? { main, sides: new Map() }, isNamed: true });
}

/** The files that a file goes on from, by their names as side files, if they lie near `path` or in their agent's folder. */
async function basesOf(source: Source | undefined, path?: string): Promise<Map<string, string>> {
  const bases = new Map<string, string>();
  let opening = source && (await readOpening(source).catch(() => undefined));
  if (!source || !opening?.continues) return bases;
  const { home = USUAL_HOME, sideFiles } = await formatOfSource(source);
  const near = path === undefined ? [] : [resolve(home.reachOf?.(pathIn({ path })) ?? dirname(path))];
  const paths: string[] = [];
  for (const folder of [...near, folderOfHome(home)]) {
    const { files } = await listFolder(diskStore(folder)).catch(() => ({ files: [] }));
    for (const file of files) paths.push(pathIn({ path: join(folder, file) }));
  }
  for (let base; opening && (base = sideFiles?.baseOf?.(opening, paths)) && !bases.has(base[0]);) {
    bases.set(...base);
    opening = await readableAt(base[1]).then((found) => found && readOpening(found));
  }
  return bases;
}

const readableAt = (path: string): Promise<File | undefined> => fileAt(path).catch(() => undefined);

async function withBases(target: Target): Promise<Target> {
  const bases = target.group.sides.size === 0 && (await basesOf(await readableAt(target.path), target.path));
  if (!bases || bases.size === 0) return target;
  const { root } = parse(target.path);
  const sides = new Map([...bases].map(([name, path]) => [name, path.slice(root.length)]));
  return { ...target, store: diskStore(root), group: { main: pathIn(target).slice(root.length), sides } };
}

export async function streamTarget(stream: AsyncIterable<Uint8Array> | Uint8Array[]): Promise<Target> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    if ((size += chunk.length) > LARGEST_FILE) throw new Failure(say('stream-too-large'));
    chunks.push(chunk);
  }
  const content = new File(chunks as Bytes[], 'input');
  const id = safeFileName((await readOpening(content)).sessionId ?? 'input');
  const main = `${id}.jsonl`;
  const sides = await basesOf(content);
  const files = new Map([[main, new File([content], main)]]);
  for (const path of sides.values()) {
    const file = await readableAt(path);
    if (file) files.set(path, file);
  }
  return { path: '-', id, store: memoryStore('', files, { canWrite: false }), group: { main, sides }, isNamed: true };
}

const together = (all: Found[]): Found => ({
  targets: [...new Map(all.flatMap(({ targets }) => targets).map((target) => [target.path, target])).values()],
  unread: all.flatMap(({ unread }) => unread),
  warnings: all.flatMap(({ warnings = [] }) => warnings),
});

async function wholeHistory(reach?: Reach): Promise<Found> {
  const others = otherHomes().filter((home) => existsSync(folderOfHome(home)));
  const usual = existsSync(projectsFolder())
    ? inFolder(projectsFolder(), undefined, reach)
    : copiesBeside(NO_FILES, reach);
  return together(await Promise.all([usual, ...others.map((home) => inFolder(folderOfHome(home), home))]));
}

/**
 * A folder and those around it that can be its project, nearest first. A repository ends the search. The home folder
 * and those above it hold everything, so they count only from inside themselves.
 */
function* foldersAround(start: string): Generator<string> {
  const holdsHome = (folder: string): boolean => !relative(folder, homedir()).startsWith('..');
  for (let folder = start; ; folder = dirname(folder)) {
    yield folder;
    if (existsSync(join(folder, '.git')) || dirname(folder) === folder || holdsHome(dirname(folder))) return;
  }
}

async function lastOf(all: readonly Target[]): Promise<Target | undefined> {
  const targets = all.filter(({ group }) => formatAt(group.main) === USUAL_FORMAT);
  const library = await libraryOf(targets);
  const last = await lastIn(library, {
    folders: foldersAround(process.cwd()),
    exists: existsSync,
    ownName: process.env[USUAL_HOME.projects!.variable],
  });
  return last && { ...library.targetAt(last.path), isFallback: last.isFallback };
}

/** The newest session of any agent whose format offers something. */
export async function newestThat(offers: (format: Format) => unknown): Promise<Target> {
  const targets = (await wholeHistory()).targets.filter(({ group }) => offers(formatAt(group.main)));
  const library = await libraryOf(targets);
  const [newest] = library.newestFirst();
  if (!newest) throw new Failure(noSessionsIn(historyFolders(otherHomes())));
  return { ...library.targetAt(newest.main), isNamed: true };
}

/** A side file that has an id of its own, as a subagent's rollout does. */
async function sideWithId(word: string, targets: readonly Target[]): Promise<Target | undefined> {
  const paths = targets.flatMap(({ path, group }) =>
    [...group.sides.values()]
      .filter((side) => homeAt(side) !== USUAL_HOME)
      .map((side) => join(path.slice(0, -group.main.length), side)),
  );
  const side = withId(
    word,
    [...new Set(paths)].map((path) => ({ path, id: idOfFile(basename(path)) })),
  );
  return side && fileTarget(side.path);
}

/** What is left of a session that the history no longer has. */
async function copyWithId(word: string): Promise<Target | undefined> {
  const copies = (await wholeHistory('absent')).targets.filter(({ copy }) => copy);
  return withId(word, [...new Map(copies.toReversed().map((target) => [target.id, target])).values()]);
}

/** The sessions that some words name, each once. No words name the whole history. */
export async function findTargets(words: readonly string[], { reach, takesTwins }: FindOptions = {}): Promise<Found> {
  if (words.length === 0) return wholeHistory(reach);
  let history: Promise<Found> | undefined;

  async function named(word: string): Promise<Found> {
    const one = (target: Target): Found => ({ targets: [target], unread: [] });
    if (word === '-') return one(await streamTarget(process.stdin));
    const kind = await unlessMissing(stat(word));
    if (kind?.isFile()) return one(await fileTarget(resolve(word)));
    if (kind?.isFIFO()) return one(await streamTarget(createReadStream(word)));
    if (kind?.isDirectory()) {
      const found = await inFolder(resolve(word), undefined, reach);
      if (found.targets.length + found.unread.length === 0) throw new Failure(noSessionsIn([word]));
      return found;
    }
    const { targets } = await (history ??= wholeHistory());
    const twins = takesTwins ? allWithId(word, targets) : [];
    if (twins.length > 1) return { targets: twins.map((twin) => ({ ...twin, isNamed: true })), unread: [] };
    const target =
      withId(word, targets) ??
      (word === 'last' ? await lastOf(targets) : ((await sideWithId(word, targets)) ?? (await copyWithId(word))));
    if (!target) throw new Failure(word === 'last' ? noSessionsIn(historyFolders()) : say('no-such-target', { word }));
    return one({ ...target, isNamed: true });
  }

  const all: Found[] = [];
  for (const word of new Set(words)) all.push(await named(word));
  return together(all);
}

export async function findTarget(word: string): Promise<Target> {
  const { targets } = await findTargets([word]);
  if (targets.length !== 1) throw new Failure(say('not-one-session', { word, sessions: targets.length }));
  return { ...targets[0]!, isNamed: true };
}

/** A session as a part of `history`, the store of all projects, if it lies there. Other projects are then in reach. */
export function inHistory(target: Target, history: FileStore): Target {
  const inside = relative(projectsFolder(), target.path);
  if (target.path === '-' || target.copy || inside.startsWith(`..${sep}`) || isAbsolute(inside)) return target;
  const main = inside.replaceAll(sep, '/');
  const start = folderOf(target.group.main).length;
  const sides = new Map([...target.group.sides].map(([name, path]) => [name, folderOf(main) + path.slice(start)]));
  return { ...target, store: history, group: { main, sides } };
}

/** Which file resume takes, for each target whose id is in another project too. */
export async function twinsAmong(targets: readonly Target[]): Promise<Map<Target, string | undefined>> {
  const own = targets.filter(({ copy }) => !copy);
  const twins = await twinsOf(own.map(({ store, group }) => ({ store, path: group.main })));
  return new Map(own.map((target, at) => [target, twins[at]]));
}

/** The refusal in an error that `openTarget` threw. Any other error gives undefined. */
export const whyUnopened = (error: unknown): OpenRefusal | undefined =>
  error instanceof Failure && 'isUnopened' in error.refusal ? error.refusal : undefined;

/** Opens a session where it lies, with its side files. A command that opens none does not load the code for it. */
export async function openTarget({ store, group }: Target, onProgress?: (fraction: number) => void): Promise<Session> {
  const [{ Session }, { loadIn }] = await Promise.all([
    import('../workspace/session/session'),
    import('../workspace/session/open'),
  ]);
  const session = new Session();
  const refused = await loadIn(session, store, group, onProgress).catch((error: unknown) => refuse(reasonFor(error)));
  if (!refused) return session;
  const refusal = { ...refused, isUnopened: true };
  throw new Failure(refusal);
}
