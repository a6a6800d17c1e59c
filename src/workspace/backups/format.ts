// The stored formats of backups, the trash and the audit log. docs/stored-formats.md describes them, and every later
// release must read them.
import { arrayOf, numberOf, objectOf, parseRecord, stringOf } from '../../core/common/json';
import { nameOf } from '../../core/common/paths';
import { BACKUPS_FOLDER } from '../../core/library/listed-paths';
import type { FileStore } from '../files/file-store';

export const MANIFEST = 'manifest.json';
const AUDIT_LOG = 'audit.log';

export type BackupKind = 'backup' | 'trash';

interface BackedUpFile {
  /** Where it came from, relative to the project's folder. */
  path: string;
  /** Its name beside the manifest. It ends in `.bak`, since Claude Code takes any `.jsonl` for a session. */
  stored: string;
  size: number;
  sha256: string;
  /** The modification time that it had, in milliseconds. */
  modified?: number;
}

/** Where a session in the trash went, if it was moved and not deleted. */
export interface MovedTo {
  /** The working directory, and the name of its folder under `projects`. */
  project: string;
  folder: string;
  /** Of the session's own file, as it arrived there. */
  sha256: string;
}

/** Written last, so a folder without one is a copy that was never finished. */
export interface Manifest {
  version: 1;
  title: string;
  /** It holds every file that the session had. The first release kept only the files that a save changed. */
  isWhole?: boolean;
  movedTo?: MovedTo;
  /** For a backup that a restore made: the name of the copy that was being restored. */
  restoring?: string;
  files: BackedUpFile[];
}

/** One-based line numbers in the file as it was. */
export interface ChangedLines {
  changed: number[];
  deleted: number[];
  insertedAfter: number[];
}

export interface AuditRecord {
  version: 1;
  at: string;
  action: 'save' | 'restore' | 'delete' | 'purge' | 'add' | 'move' | 'redact';
  /**
   * A `begun` with no later record of the same `kept` was cut short. `finished` follows the last step of a restore.
   * `unchanged` is a later save that had nothing to change, and so made no backup of its own. For a
   * restore, it marks the copy that an undo made. `redact` says that a copy holds text which the user has taken out.
   */
  outcome: 'begun' | 'done' | 'failed' | 'finished' | 'unchanged';
  /** The name of the backup's folder; empty where there is none. */
  kept: string;
  files?: { path: string; before: string | null; after: string | null; lines?: ChangedLines }[];
}

export interface BackupName {
  at: number;
  kind: BackupKind;
  sessionId: string;
}

/** A time as part of a name, which sorts as the time does. */
export const timeInName = (at: number): string => new Date(at).toISOString().replace(/[-:.]/g, '');

export const backupName = ({ at, kind, sessionId }: BackupName): string =>
  `${timeInName(at)}-v1-${kind}-${sessionId}.bak`;

/** Takes a name of any version, so that a later release's copies are listed. Their manifests keep them from use. */
export function readBackupName(name: string): BackupName | undefined {
  const [, stamp, kind, sessionId] = /^(\d{8}T\d{9}Z)-v\d+-(backup|trash)-(.+)\.bak$/.exec(name) ?? [];
  const at = Date.parse(stamp?.replace(/(....)(..)(..T..)(..)(..)/, '$1-$2-$3:$4:$5.') ?? '');
  return Number.isNaN(at) ? undefined : { at, kind: kind as BackupKind, sessionId: sessionId! };
}

function readMovedTo(value: unknown): MovedTo | undefined {
  const project = stringOf(objectOf(value).project);
  const folder = stringOf(objectOf(value).folder);
  const sha256 = stringOf(objectOf(value).sha256);
  return project && folder && sha256 && /^[\w-]+$/.test(folder) ? { project, folder, sha256 } : undefined;
}

/** Undefined if it is damaged, or of a later version. */
export function readManifest(text: string): Manifest | undefined {
  const { version, title, isWhole, movedTo, restoring, files } = objectOf(parseRecord(text));
  const listed = arrayOf(files).map(objectOf);
  const isSound = listed.every(
    ({ path, stored, size, sha256 }) =>
      [path, stored, sha256].every(stringOf) && numberOf(size) !== undefined && !/(^|\/)\.|\\/.test(path as string),
  );
  if (version !== 1 || listed.length === 0 || !isSound) return undefined;
  return {
    version,
    title: stringOf(title) ?? '',
    isWhole: isWhole === true,
    movedTo: readMovedTo(movedTo),
    restoring: stringOf(restoring),
    files: listed as unknown as BackedUpFile[],
  };
}

const BACKUPS_PER_SESSION = 10;
const BACKUP_BYTES_PER_PROJECT = 2e9;

/** Of one project's backups, those beyond its bounds. The newest stays, and so does each session's first: its original. */
export function beyondBounds<T extends BackupName & { size: number }>(backups: readonly T[]): T[] {
  const newestFirst = backups.toSorted((a, b) => b.at - a.at);
  const firsts = new Map(newestFirst.map((backup) => [backup.sessionId, backup]));
  const counts = new Map<string, number>();
  let bytes = 0;
  return newestFirst.filter((backup, index) => {
    const { sessionId, size } = backup;
    if (firsts.get(sessionId) === backup) return false;
    counts.set(sessionId, (counts.get(sessionId) ?? 0) + 1);
    return counts.get(sessionId)! > BACKUPS_PER_SESSION || ((bytes += size) > BACKUP_BYTES_PER_PROJECT && index > 0);
  });
}

/** The project's folder, for the path of a backup in it. */
export const homeOf = (backupPath: string): string => backupPath.slice(0, backupPath.lastIndexOf(`${BACKUPS_FOLDER}/`));

const logIn = (home: string): string => `${home}${BACKUPS_FOLDER}/${AUDIT_LOG}`;

/** Appends to a project's log. `about` is a backup's path, or the folder of backups itself. Paths are the store's. */
export function audit(
  store: FileStore,
  about: string,
  action: AuditRecord['action'],
  outcome: AuditRecord['outcome'],
  files?: AuditRecord['files'],
): Promise<void> {
  const home = homeOf(about);
  const record: AuditRecord = {
    version: 1,
    at: new Date().toISOString(),
    action,
    outcome,
    kept: nameOf(about),
    files: files?.map((file) => ({ ...file, path: file.path.slice(home.length) })),
  };
  return store.append(logIn(home), `${JSON.stringify(record)}\n`);
}

/** Gives a test of whether Suture wrote content with some hash in a project, from any tab or terminal. */
export async function writtenIn(store: FileStore, home: string): Promise<(sha256: string) => boolean> {
  const log = (await (await store.read(logIn(home)))?.text()) ?? '';
  return (sha256) => log.includes(`"after":"${sha256}"`);
}

/** Records that a copy holds text which the user has taken out. The text itself is not stored. */
export const noteRedaction = (store: FileStore, backupPath: string): Promise<void> =>
  audit(store, backupPath, 'redact', 'done').catch(() => undefined);

/** What the log says of one backup, in order. */
export async function recordsAbout(store: FileStore, backupPath: string): Promise<Partial<AuditRecord>[]> {
  const log = (await (await store.read(logIn(homeOf(backupPath))))?.text()) ?? '';
  const about = `"kept":${JSON.stringify(nameOf(backupPath))}`;
  return log.split('\n').flatMap((line) => (line.includes(about) ? [objectOf(parseRecord(line))] : []));
}
