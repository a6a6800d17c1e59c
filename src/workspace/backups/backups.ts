// Backups and the trash: copies of a session's files in its project's `.suture-backups`.
import { folderOf, nameOf, sessionIdOf } from '../../core/common/paths';
import { sentences } from '../../core/common/sentences';
import type { FileGroup } from '../../core/library/layout';
import { BACKUPS_FOLDER } from '../../core/library/listed-paths';
import { Failure, unlessRefused } from '../files/failure';
import { writeNew, type FileStore, type HashedFile } from '../files/file-store';
import { findSession, pathsOf, readable, type SessionOnDisk, type SideSource } from '../files/session-files';
import { hashOf } from '../files/source';
import {
  audit,
  backupName,
  beyondBounds,
  homeOf,
  MANIFEST,
  readBackupName,
  readManifest,
  type BackupKind,
  type BackupName,
  type Manifest,
  type MovedTo,
} from './format';

export interface Backup extends BackupName {
  /** Its folder's path in the store. */
  path: string;
  /** The path in the store of the session that it is a copy of. */
  session: string;
  size: number;
  /** Undefined if the copy was never finished, or if a later release made it. */
  manifest: Manifest | undefined;
}

/** A file as it was when it was looked at. */
export interface Hashed {
  path: string;
  file: File;
  sha256: string;
}

/** Every file of a session, its own first. */
export interface Snapshot {
  main: string;
  title: string;
  files: Hashed[];
  /** False if some side file could not be read. */
  isWhole: boolean;
  movedTo?: MovedTo;
  restoring?: string;
}

export const hashed = async (path: string, file: File): Promise<Hashed> => ({ path, file, sha256: await hashOf(file) });

export const fileIn = ({ files }: Snapshot, path: string): Hashed | undefined =>
  files.find((file) => file.path === path);

const say = sentences({
  'backup-unusable': 'This copy was never finished, or a later release of Suture made it.',
  'backup-of-side-files': 'This backup holds only side files.',
  'backup-damaged': ({ name }: { name: string }) => `The copy of ${name} is damaged.`,
});

export async function snapshotOf(session: SessionOnDisk, title: string): Promise<Snapshot> {
  const sources = [unlessRefused(readable(session)).file, ...session.sideSources.map(({ source }) => source as File)];
  const files: Hashed[] = [];
  for (const [at, path] of pathsOf(session).entries()) files.push(await hashed(path, sources[at]!));
  return { main: session.main, title, files, isWhole: session.unread.length === 0 };
}

/** A session's files as they are now, if any. Side files can outlive their session, so `paths` are looked for too. */
export async function snapshotNow(
  store: FileStore,
  group: FileGroup,
  title: string,
  paths: Iterable<string> = [],
): Promise<Snapshot> {
  const session = await findSession(store, group);
  const snapshot: Snapshot = session
    ? await snapshotOf(session, title)
    : { main: group.main, title, files: [], isWhole: false };
  for (const path of paths) {
    const file = !fileIn(snapshot, path) && (await store.read(path));
    if (file) snapshot.files.push(await hashed(path, file));
  }
  return snapshot;
}

/** Copies a session's files, and reads each copy back. Gives the path of the folder that holds them. */
export async function backUp(
  store: FileStore,
  kind: BackupKind,
  { main, title, files, isWhole, movedTo, restoring }: Snapshot,
): Promise<string> {
  const home = folderOf(main);
  const pathAt = (at: number): string =>
    `${home}${BACKUPS_FOLDER}/${backupName({ at, kind, sessionId: sessionIdOf(nameOf(main)) })}`;
  let at = Date.now();
  while (await store.list(`${pathAt(at)}/`)) at++;
  const path = pathAt(at);
  const listed = files.map(({ path: from, file, sha256 }, index) => ({
    path: from.slice(home.length),
    stored: `${index}.bak`,
    size: file.size,
    sha256,
    modified: file.lastModified,
  }));
  const manifest: Manifest = { version: 1, title, isWhole, movedTo, restoring, files: listed };
  try {
    await writeNew(store, [
      ...files.map(({ file, sha256 }, index) => ({ path: `${path}/${listed[index]!.stored}`, content: file, sha256 })),
      { path: `${path}/${MANIFEST}`, content: new Blob([JSON.stringify(manifest, null, 2)]) },
    ]);
  } catch (error) {
    await store.remove(path).catch(() => undefined);
    throw error;
  }
  return path;
}

/** The files in a backup's folder, by name. One that cannot be read is undefined. */
export async function storedFiles(store: FileStore, path: string): Promise<Map<string, File | undefined>> {
  const files = new Map<string, File | undefined>();
  for (const { name } of (await store.list(`${path}/`)) ?? [])
    files.set(name, await store.read(`${path}/${name}`).catch(() => undefined));
  return files;
}

async function backupAt(store: FileStore, path: string): Promise<Backup[]> {
  const name = readBackupName(nameOf(path));
  if (!name) return [];
  const files = await storedFiles(store, path).catch(() => new Map<string, undefined>());
  const size = [...files.values()].reduce((sum, file) => sum + (file?.size ?? 0), 0);
  const manifest = readManifest((await files.get(MANIFEST)?.text()) ?? '');
  // A file that the command line saved can have any ending.
  const own = manifest?.isWhole ? manifest.files[0]!.path : `${name.sessionId}.jsonl`;
  return [{ ...name, path, session: homeOf(path) + own, size, manifest }];
}

/** The backups and the trash of some projects, newest first. */
export async function backupsIn(store: FileStore, homes: readonly string[]): Promise<Backup[]> {
  const found: Promise<Backup[]>[] = [];
  for (const folder of homes.map((home) => `${home}${BACKUPS_FOLDER}/`))
    for (const { name, isFolder } of (await store.list(folder)) ?? [])
      if (isFolder) found.push(backupAt(store, folder + name));
  return (await Promise.all(found)).flat().sort((a, b) => b.at - a.at);
}

/** One session's backups and its copies in the trash, newest first. */
export const copiesOf = async (store: FileStore, path: string): Promise<Backup[]> =>
  (await backupsIn(store, [folderOf(path)])).filter(({ session }) => session === path);

/** The newest of them that was finished. */
export const newestCopyOf = async (store: FileStore, path: string): Promise<Backup | undefined> =>
  (await copiesOf(store, path)).find(({ manifest }) => manifest);

/** The session's own file in a copy, unchecked. */
export async function ownFileIn(store: FileStore, { path, session, manifest }: Backup): Promise<File | undefined> {
  const stored = manifest?.files.find((file) => file.path === nameOf(session))?.stored;
  return stored ? store.read(`${path}/${stored}`) : undefined;
}

/** The files of a copy that are wanted, each checked against its hash, with the paths that they came from. */
export async function contentsOf(
  store: FileStore,
  { path, manifest }: Backup,
  isWanted: (path: string) => boolean = () => true,
): Promise<HashedFile[]> {
  if (!manifest) throw new Failure(say('backup-unusable'));
  const contents: HashedFile[] = [];
  for (const { path: from, stored, sha256, modified } of manifest.files) {
    if (!isWanted(homeOf(path) + from)) continue;
    const content = await store.read(`${path}/${stored}`);
    if (!content || (await hashOf(content)) !== sha256)
      throw new Failure(say('backup-damaged', { name: nameOf(from) }));
    contents.push({ path: homeOf(path) + from, content, sha256, modified });
  }
  return contents;
}

/** Removes a copy for good. The log comes second, so that a full disk can be given room. */
export async function purge(store: FileStore, path: string): Promise<void> {
  await store.remove(path, { recursive: true });
  await audit(store, path, 'purge', 'done').catch(() => undefined);
}

/** Purges a project's backups that are beyond its bounds. It only saves room, so it never fails. */
export async function pruneBackups(store: FileStore, home: string): Promise<void> {
  const backups = (await backupsIn(store, [home]).catch(() => [])).filter(
    ({ kind, manifest }) => kind === 'backup' && manifest,
  );
  for (const { path } of beyondBounds(backups)) await purge(store, path).catch(() => undefined);
}

/** A copy as a session that can be read. */
export async function sessionInBackup(
  store: FileStore,
  backup: Backup,
): Promise<{ file: File; sideSources: SideSource[] }> {
  const files = (await contentsOf(store, backup)).map(({ path, content }) => ({
    path,
    source: new File([content], nameOf(path)),
  }));
  const own = files.find(({ path }) => path === backup.session);
  if (!own) throw new Failure(say('backup-of-side-files'));
  const folder = `${sessionIdOf(backup.session)}/`;
  const inside = (path: string): string =>
    path.startsWith(folder) ? path.slice(folder.length) : `subagents/${nameOf(path)}`;
  const sideSources = files.filter((file) => file !== own).map(({ path, source }) => ({ path: inside(path), source }));
  return { file: own.source, sideSources };
}
