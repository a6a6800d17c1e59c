// Searching a whole library for problems and for secrets, and taking those secrets out.
import { groupBy } from '../../core/common/collections';
import { folderOf } from '../../core/common/paths';
import type { Refusal } from '../../core/common/sentences';
import { MAIN } from '../../core/conversation/places';
import { doctorOf, wholeOf } from '../../core/formats/format';
import { formatAt, USUAL_HOME } from '../../core/library/layout';
import { BACKUPS_FOLDER } from '../../core/library/listed-paths';
import { DEFAULT_PROFILE } from '../../core/secrets/profile';
import { listOf } from '../../core/text/words';
import type { ScrubOptions } from '../api/api.d';
import { storedFiles } from '../backups/backups';
import { twinsOf } from '../backups/namesakes';
import { homeArea, type Area, type Unsearched } from '../bulk/agent-files';
import { scanFiles, scanOtherFiles, sureOf } from '../bulk/scan';
import { scrubAreas, type ScrubResult } from '../bulk/scrub';
import { SharedValues } from '../bulk/values';
import { orRefusal } from '../files/failure';
import { stampOf } from '../files/session-files';
import { finish, type Work } from '../jobs/jobs';
import { twinsFinding } from '../tools/doctor';
import { listBackups, type ListedBackup } from './folder-changes';
import { healthOf, withUsage } from './health';
import type { Task } from './helpers';
import { Library } from './library';
import { demandWhole, filesOf, visitSessions, type OnBatch, type TaskOptions } from './tasks';

export type LibraryScrubbed = ScrubResult & { isHomeOpen: boolean };

/** The agent's own folder, if it is open. Many a folder of the user's has a `projects` in it too. */
async function openHome({ store }: Library): Promise<Area | undefined> {
  const home = store.homeOf?.('project/session');
  const isAgents = home && (home.name === USUAL_HOME.name || (await home.read(USUAL_HOME.promptHistory!.file)));
  return isAgents ? homeArea(home, store, `${home.name}/`) : undefined;
}

/** Where the agent's own folder is not open, only sessions and their backups are searched. */
async function areasOf(library: Library): Promise<{ areas: Area[]; isHomeOpen: boolean }> {
  const { store } = library;
  const home = await openHome(library);
  const isOthers = (path: string): boolean => !formatAt(path).canSaveInPlace;
  async function* paths(): AsyncGenerator<string> {
    const files = new Set([...library.sessions.values()].flatMap(({ main, sides }) => [main, ...sides.values()]));
    yield* [...files].filter((path) => !home || isOthers(path));
    for (const { path } of home ? [] : await listBackups(library))
      for (const name of (await storedFiles(store, path)).keys()) yield `${path}/${name}`;
  }
  const listed: Area = {
    store,
    prefix: '',
    paths,
    kindOf: (path) => (path.includes(`${BACKUPS_FOLDER}/`) ? 'backup' : isOthers(path) ? 'other-agent' : 'file'),
    sessions: { store, folder: '' },
  };
  return { areas: home ? [home, listed] : [listed], isHomeOpen: home !== undefined };
}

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
    /** If it is aborted once it has begun to change files, it stops after the present one and says what is left. */
    async scrub(request: ScrubOptions, work?: Work): Promise<LibraryScrubbed | Refusal> {
      await library.refresh();
      const { areas, isHomeOpen } = await areasOf(library);
      const result = await library.whileBusy(() => orRefusal(scrubAreas(areas, request, work)));
      // The cache knows sessions by their titles, which can hold a value.
      if (!request.dryRun) await library.cache.clear().then(() => library.refresh());
      return { ...result, isHomeOpen };
    },

    /** Call it after `scanForSecrets`. */
    scanOtherFilesForSecrets: (work: Work = {}) => orRefusal(scanOthers(work)),

    scanForProblems: (onBatch: OnBatch<Flagged>, options?: TaskOptions) =>
      visitSessions(library, problemsTask, undefined, onBatch, options),

    scanForSecrets: (onBatch: OnBatch<Flagged>, options?: TaskOptions) =>
      visitSessions(library, secretsTask, undefined, onBatch, options),
  };
}
