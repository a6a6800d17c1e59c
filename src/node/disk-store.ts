import { readdirSync, statSync, type Dirent, type Stats } from 'node:fs';
import {
  appendFile,
  chmod,
  link,
  mkdir,
  open,
  readdir,
  realpath,
  rm,
  rmdir,
  stat,
  writeFile,
  type FileHandle,
} from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { sessionIdOf } from '../core/common/paths';
import { USUAL_HOME } from '../core/library/layout';
import { BACKUPS_FOLDER } from '../core/library/listed-paths';
import { head } from '../core/text/words';
import { unlessMissing } from '../workspace/files/failure';
import {
  clientsNoted,
  isLockOf,
  LOCK_ENDING,
  type Client,
  type FileStore,
  type FolderItem,
  type Overwritten,
  type Staged,
} from '../workspace/files/file-store';
import type { Source } from '../workspace/files/source';
import { diskFile, diskSource } from './disk-file';
import { folderOfHome } from './homes';
import { isOwnDomain, isRunning, statusOf } from './processes';

/** Transcripts are private, and so is every copy of one. */
const PRIVATE = 0o600;

/** A hidden name beside a file that tells which process made it: its id, and its start where that is known. */
function besideFor(path: string, ending: string): string {
  const maker = `${process.pid}-${statusOf(process.pid).start ?? ''}_${crypto.randomUUID().slice(0, 8)}`;
  return join(dirname(path), `.${basename(path)}.${maker}${ending}`);
}

const SWAP_ENDING = '.suture-swap';
/** Where a process's start is not known, a file older than this counts as left behind. No write takes as long. */
const LONGEST_WRITE = 3_600_000;

async function isMakerRunning(path: string): Promise<boolean> {
  const [, pid, start] = /(\d+)-(\d*)_\w+\.[\w-]+$/.exec(path) ?? [];
  // Not its modification time, which a swap file takes from the file that it replaces.
  const wroteAt = (await unlessMissing(stat(path)))?.ctimeMs;
  if (!pid || !wroteAt || (!start && Date.now() - wroteAt > LONGEST_WRITE)) return false;
  return isRunning(Number(pid), start, wroteAt);
}

/** Makes a rename outlast a power cut, so that a backup is there before what it guards is gone. Not every system can. */
async function syncFolder(folder: string): Promise<void> {
  const handle = await open(folder, 'r').catch(() => undefined);
  await handle?.sync().catch(() => undefined);
  await handle?.close();
}

/** On Windows a rename fails for as long as a virus scanner or an indexer holds the file. */
async function rename(from: string, to: string): Promise<void> {
  // It is slow to load, and most commands write nothing.
  const { default: stubborn } = await import('stubborn-fs');
  return stubborn.retry.rename({ timeout: 5000 })(from, to);
}

/** In milliseconds. Without it, a time that is set in seconds can read back a millisecond early. */
const ROUNDING = 0.002;

/** Milliseconds to add to a time. Some disks keep only whole seconds, or even ones. */
const TIME_STEPS = [2, 1000, 2000];

/** Claude Code continues the session with the newest time, and Suture's own caches notice a change by that time. */
async function dateJustAfter(handle: FileHandle, old: Stats): Promise<void> {
  for (const step of TIME_STEPS) {
    await handle.utimes(old.atime, (old.mtimeMs + step) / 1000);
    if ((await handle.stat()).mtimeMs >= old.mtimeMs + 1) return;
  }
}

async function stage(given: string, content: Blob, modified?: number): Promise<Staged> {
  await mkdir(dirname(given), { recursive: true });
  // Through a symbolic link, it is the file behind it that changes.
  const path = await realOf(given);
  // The file's own name may be as long as a name can be.
  const swap = besideFor(join(dirname(path), head(basename(path), 60)), SWAP_ENDING);
  const abort = (): Promise<void> => rm(swap, { force: true });
  const old = await unlessMissing(stat(path));
  const handle = await open(swap, 'wx', PRIVATE);
  try {
    await writeFile(handle, content.stream());
    // Only root may give a file away, and only root needs to.
    if (old) await handle.chown(old.uid, old.gid).catch(() => undefined);
    if (old) await handle.chmod(old.mode);
    // A disk that will not set a time gives the present one, which loses nothing.
    if (modified) await handle.utimes(new Date(), (modified + ROUNDING) / 1000).catch(() => undefined);
    else if (old) await dateJustAfter(handle, old).catch(() => undefined);
    await handle.sync();
  } catch (error) {
    await abort();
    throw error;
  } finally {
    await handle.close();
  }
  return { commit: () => rename(swap, path).then(() => syncFolder(dirname(path))), abort };
}

const realOf = async (path: string): Promise<string> => (await unlessMissing(realpath(path))) ?? path;

async function pathsIn(folder: string, recursive = false): Promise<string[]> {
  return (await readdir(folder, { recursive }).catch(() => [])).map((name) => join(folder, name));
}

/** Removes the swap files that killed writers left of a session, since they can hold what was redacted afterwards. */
async function sweep(path: string): Promise<void> {
  const id = sessionIdOf(basename(path));
  const folder = dirname(path);
  const backups = (await pathsIn(join(folder, BACKUPS_FOLDER))).filter((backup) => backup.endsWith(`-${id}.bak`));
  const shallow = new Set([folder, dirname(await realOf(path)), ...backups]);
  const paths = await Promise.all([pathsIn(join(folder, id), true), ...[...shallow].map((one) => pathsIn(one))]);
  for (const swap of paths.flat().filter((found) => found.endsWith(SWAP_ENDING)))
    if (!(await isMakerRunning(swap))) await rm(swap, { force: true });
}

/**
 * Each writer leaves a file of its own and then looks for others, so two never both go on, and one that was killed
 * holds nothing.
 */
async function lock(path: string): Promise<(() => Promise<void>) | undefined> {
  const own = besideFor(path, LOCK_ENDING);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(own, '');
  const release = (): Promise<void> => rm(own, { force: true });
  for (const name of await readdir(dirname(path))) {
    const other = join(dirname(path), name);
    if (other === own || !isLockOf(basename(path), name)) continue;
    if (await isMakerRunning(other)) return release().then(() => undefined);
    await rm(other, { force: true });
  }
  await sweep(path).catch(() => undefined);
  return release;
}

/** Claude Code's folder, for a session that lies in one. */
function homeAround(path: string): string[] {
  const projects = dirname(dirname(path));
  return USUAL_HOME.sessionFolders.includes(basename(projects)) ? [dirname(projects)] : [];
}

async function clientsWith(given: string): Promise<Client[] | undefined> {
  // A subagent's file is in use while its session is.
  const path = given.replace(/[/\\]subagents[/\\].*/, '.jsonl');
  const real = await realOf(path);
  const around = [...homeAround(path), ...homeAround(real)];
  // The usual folder can link to this place, and a client can resume any file by its path.
  const homes = new Set(
    around.some((home) => basename(home) === USUAL_HOME.name) ? around : [...around, folderOfHome()],
  );
  const clients: Client[] = [];
  let canTell = false;
  for (const home of homes) {
    const noted = await clientsNoted(
      diskStore(home),
      real.replaceAll('\\', '/'),
      async (other) => (await realOf(join(home, other))) === real,
    );
    canTell ||= noted !== undefined && around.includes(home);
    for (const client of noted ?? []) {
      const isSure = isOwnDomain(client.pidDomain);
      if (isSure && !isRunning(client.pid, client.procStart, client.notedAt)) continue;
      clients.push({ ...client, notePath: join(home, client.notePath), isSure });
    }
  }
  return canTell || clients.length > 0 ? clients : undefined;
}

// Over thousands of files, Node's blocking calls take a third of the time of its others.
const entriesIn = async (folder: string): Promise<Dirent[]> => readdirSync(folder, { withFileTypes: true });
const statsOf = async (path: string): Promise<Stats> => statSync(path);

async function readAs<T>(make: (path: string, stats: Stats) => T | Promise<T>, path: string): Promise<T | undefined> {
  const found = await unlessMissing(statsOf(path));
  return found?.isFile() ? make(path, found) : undefined;
}

export const fileAt = (path: string): Promise<File | undefined> => readAs(diskFile, path);
export const sourceAt = (path: string): Promise<Source | undefined> => readAs(diskSource, path);

async function linkIn(root: string, path: string): Promise<FolderItem> {
  const top = (await realOf(root)) + sep;
  const real = await realpath(path).catch(() => join(top, relative(root, path)));
  const isInside = real.startsWith(top);
  return {
    name: basename(path),
    isFolder: (await stat(path).catch(() => undefined))?.isDirectory() ?? false,
    link: { target: (isInside ? real.slice(top.length) : real).replaceAll(sep, '/'), isInside },
  };
}

async function overwrite(path: string, parts: readonly Overwritten[]): Promise<boolean> {
  const handle = await open(path, 'r+');
  try {
    if ((await handle.stat()).nlink > 1) return false;
    for (const { at, before } of parts) {
      const { buffer } = await handle.read(Buffer.alloc(before.length), 0, before.length, at);
      if (!buffer.equals(before)) return false;
    }
    for (const { at, after } of parts) await handle.write(after, 0, after.length, at);
    await handle.sync();
    return true;
  } finally {
    await handle.close();
  }
}

/** A folder on this computer's disk. It follows symbolic links. */
export function diskStore(folder: string): FileStore {
  const root = resolve(folder);
  return {
    name: basename(root),
    canWrite: true,
    async list(path) {
      const entries = await unlessMissing(entriesIn(join(root, path)));
      const items = entries?.map(async (entry) =>
        entry.isSymbolicLink()
          ? linkIn(root, join(root, path, entry.name))
          : { name: entry.name, isFolder: entry.isDirectory() },
      );
      return items && Promise.all(items);
    },
    read: (path) => fileAt(join(root, path)),
    source: (path) => sourceAt(join(root, path)),
    stage: (path, content, modified) => stage(join(root, path), content, modified),
    async append(path, text) {
      await mkdir(dirname(join(root, path)), { recursive: true });
      await appendFile(join(root, path), text, { mode: PRIVATE });
    },
    async link(path, newPath) {
      if (!(await sourceAt(join(root, path)))) return false;
      await mkdir(dirname(join(root, newPath)), { recursive: true });
      return link(join(root, path), join(root, newPath)).then(
        () => true,
        () => false,
      );
    },
    overwrite: (path, parts) => overwrite(join(root, path), parts),
    async remove(path, options) {
      const isFolder = (await unlessMissing(stat(join(root, path))))?.isDirectory();
      await (isFolder && !options?.recursive
        ? rmdir(join(root, path))
        : rm(join(root, path), { recursive: true, force: true }));
    },
    lock: (path) => lock(join(root, path)),
    homeOf: (path) => diskStore(homeAround(join(root, path))[0] ?? folderOfHome()),
    projectsOf(path) {
      const projects = join(root, path, '../..').replaceAll(sep, '/');
      const inside = relative(projects, join(root, path)).replaceAll(sep, '/');
      return { store: { ...diskStore(projects), name: projects }, path: inside };
    },
    modes: {
      of: async (path) => (await stat(resolve(root, path)).catch(() => undefined))?.mode,
      set: (path, mode) => chmod(join(root, path), mode & 0o777),
    },
    clientsWith: (path) => clientsWith(join(root, path)),
  };
}
