import { groupBy } from '../../core/common/collections';
import { folderOf } from '../../core/common/paths';
import { MAIN } from '../../core/conversation/places';
import { doctorOf, wholeOf } from '../../core/formats/format';
import { DEFAULT_PROFILE } from '../../core/secrets/profile';
import { listOf } from '../../core/text/words';
import { twinsOf } from '../backups/namesakes';
import type { Unsearched } from '../bulk/agent-files';
import { scanFiles, scanOtherFiles, sureOf } from '../bulk/scan';
import { SharedValues } from '../bulk/values';
import { orRefusal } from '../files/failure';
import { stampOf } from '../files/session-files';
import { finish, type Work } from '../jobs/jobs';
import { twinsFinding } from '../tools/doctor';
import { listBackups, type ListedBackup } from './folder-changes';
import { healthOf, withUsage } from './health';
import type { Task } from './helpers';
import { Library } from './library';
import { areasOf } from './scrub';
import { demandWhole, filesOf, type TaskOptions } from './tasks';
import { visitSessions, type OnBatch } from './visit';

/** What a scan found in one session, or in one copy of it. It never holds transcript text. */
export interface Flagged {
  path: string;
  count: number;
  kinds: string;
}

/** What a scan found outside the sessions. Backups and the trash hold what the sessions no longer do. */
interface FlaggedFiles {
  files: Flagged[];
  copies: (Flagged & { backup: ListedBackup })[];
  notRead: Unsearched[];
  isHomeOpen: boolean;
}

const flag = (path: string, kinds: readonly string[]): Flagged | undefined =>
  kinds.length > 0 ? { path, count: kinds.length, kinds: listOf([...new Set(kinds)]) } : undefined;

export function scanning(library: Library) {
  /** The sessions' secrets, which are looked for in the other files too. They never leave the worker. */
  const known = new SharedValues();

  const secretsTask: Task<void, Flagged | undefined> = {
    name: 'secrets',
    async run(session, _, { signal }) {
      const { files, unread } = await filesOf(session.source, session.sides);
      const { findings, values } = await scanFiles(files, [], DEFAULT_PROFILE, { signal });
      known.add(sureOf(values));
      // A session that was read only in part is never passed as clean.
      if (findings.length === 0) demandWhole([...unread, ...session.unread]);
      return flag(
        session.path,
        findings.map(({ kind }) => kind),
      );
    },
  };

  const problemsTask: Task<void, Flagged | undefined> = {
    name: 'problems',
    async run({ path, source, sides }, _, { signal }) {
      const { files } = await filesOf(source, withUsage(sides));
      const transcript = files.get(MAIN)!;
      if (transcript.entries.length === 0) return undefined;
      const health = await finish(healthOf(files), { signal });
      library.learn(path, { ...library.sessions.get(path)?.facts, ...health, stamp: stampOf(source) });
      const { problems } = doctorOf(wholeOf(files)).health();
      const twins =
        library.listing.files.filter((other) => other.endsWith(`/${source.name}`)).length > 1 &&
        (await twinsOf([{ store: library.store, path }]))[0];
      return flag(
        path,
        [...(twins ? [twinsFinding(twins)] : []), ...problems].map(({ title }) => title),
      );
    },
  };

  async function scanOthers({ signal }: Work): Promise<FlaggedFiles> {
    await library.listed;
    const { areas, isHomeOpen } = await areasOf(library);
    const top = areas[0]!.prefix + areas[0]!.sessions!.folder;
    const own = new Set([...library.sessions.values()].flatMap(({ main, sides }) => [main, ...sides.values()]));
    const inLibrary = (path: string): string => (path.startsWith(top) ? path.slice(top.length) : path);
    const isInSession = (path: string): boolean => own.has(inLibrary(path));
    const { found, notRead } = await scanOtherFiles(areas, isInSession, DEFAULT_PROFILE, known.all(), signal);
    const backups = new Map((await listBackups(library)).map((backup) => [`${backup.path}/`, backup]));
    const result: FlaggedFiles = { files: [], copies: [], notRead, isHomeOpen };
    // The files of one backup count as one.
    for (const [backup, files] of groupBy(found, ({ path }) => backups.get(folderOf(inLibrary(path))))) {
      const kindsIn = (some: typeof files): string[] => [
        ...new Map(some.flatMap(({ values }) => values.map(({ value, kind }) => [value, kind]))).values(),
      ];
      if (backup) result.copies.push({ ...flag(backup.path, kindsIn(files))!, backup });
      else for (const file of files) result.files.push(flag(file.path, kindsIn([file]))!);
    }
    result.copies.sort((a, b) => b.backup.at - a.backup.at);
    return result;
  }

  return {
    /** Call it after `scanForSecrets`. */
    scanOtherFilesForSecrets: (work: Work = {}) => orRefusal(scanOthers(work)),

    scanForProblems: (onBatch: OnBatch<Flagged>, options?: TaskOptions) =>
      visitSessions(library, problemsTask, undefined, onBatch, options),

    scanForSecrets: (onBatch: OnBatch<Flagged>, options?: TaskOptions) =>
      visitSessions(library, secretsTask, undefined, onBatch, options),
  };
}
