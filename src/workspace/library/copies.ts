// The sessions that a library no longer has, as a second library that is only read. It also makes the archive.
import { folderOf } from '../../core/common/paths';
import { isRefusal, refuse, sentences, type Refusal, type Sentence } from '../../core/common/sentences';
import { canBeRespelled } from '../../core/conversation/near-query';
import type { Request } from '../../core/conversation/requests';
import { USUAL_FORMAT } from '../../core/formats/index';
import { formatAt, idOfFile } from '../../core/library/layout';
import { ARCHIVE_FOLDER } from '../../core/library/listed-paths';
import { daysLeft, isNamedBy, withoutOlder, type Cleanup } from '../../core/library/whereabouts';
import { bringBack } from '../archive/bring-back';
import { billedToSessions, copiesBeside, setAsideIn, type Copy, type Places } from '../archive/copies';
import { archiveSessions, type ArchivedSession } from '../archive/copy-in';
import { chosenFolders, PROJECTS } from '../archive/format';
import { restore } from '../backups/restore';
import { orRefusal } from '../files/failure';
import { within } from '../files/file-store';
import { listedStore } from '../files/memory-store';
import { readable, SESSION_GONE, readGroup } from '../files/session-files';
import type { Work } from '../jobs/jobs';
import { gather, requestsTask, type Gathered } from './gather';
import { checkNow } from './health';
import { Library, type Summary } from './library';
import { searchTask, type Search, type SessionHits } from './search';
import { runTask } from './tasks';

/** The whole days that a session has left, unless it is used after `modified`. */
export interface Expiry {
  days: number;
  modified: number;
}

const say = sentences({
  'archive-out-of-reach': ({ folder }: { folder: string }) =>
    `A page cannot open the archive in ${folder}. To find the sessions that only that archive has, run “session-suture list” or “session-suture search”.`,
  'home-out-of-reach': 'The archive is in ~/.claude. Open that folder itself, and try again.',
});

export function copying(live: Library) {
  /** By path in `library`. No session's path begins with a dot, and these do. */
  const byPath = new Map<string, Copy>();
  const library = new Library(listedStore([]), { members: byPath });
  const placesIn = (home: Places['home']): Places => ({
    projects: live.store,
    home,
    archives: home ? [within(home, ARCHIVE_FOLDER)] : [],
  });
  let places = placesIn(live.store.homeOf?.(''));
  let listing: Promise<unknown> = library.refresh();

  async function relist(): Promise<{ sessions: Summary[]; warnings: string[] }> {
    await live.listed;
    const chosen = places.home ? await chosenFolders(places.home).catch(() => []) : [];
    const warnings = chosen
      .filter((folder) => !folder.endsWith(ARCHIVE_FOLDER))
      .map((folder) => say('archive-out-of-reach', { folder }).text);
    const copies = await copiesBeside(places, live.listing, 'older', warnings);
    byPath.clear();
    for (const copy of copies) byPath.set(`.${copy.name}/${copy.group.main}`, copy);
    await library.refresh();
    await library.readTitles();
    const sessions = library.summaries().map((summary): Summary => {
      const { kind, group } = byPath.get(summary.path)!;
      return { ...summary, folder: folderOf(group.main), hidden: undefined, canBeShown: false, copy: kind };
    });
    return { sessions, warnings };
  }

  /** The requests of the library, with those that only the archive still has. */
  async function requests(work?: Work): Promise<Gathered<Request>> {
    const own = await gather(live, requestsTask, work);
    await listing;
    const pathsOf = (isWanted: (copy: Copy) => boolean): string[] =>
      [...byPath].flatMap(([path, copy]) => (isWanted(copy) ? path : []));
    const gone = pathsOf(({ kind, group }) => kind === 'archive' && !live.sessions.has(group.main));
    const earlier = pathsOf(({ kind }) => kind === 'older');
    const more = await gather(library, requestsTask, { signal: work?.signal, only: [...gone, ...earlier] });
    return {
      sessions: billedToSessions([...more.sessions, ...own.sessions], earlier, [...live.sessions.keys(), ...gone]),
      unread: new Map([...own.unread, ...more.unread]),
    };
  }

  const calls = {
    /** Looks again. `homeFiles` are those of an agent's folder that came as a list of files. */
    listCopies(homeFiles: readonly { path: string; file: File }[] = []) {
      if (homeFiles.length > 0) places = placesIn(listedStore(homeFiles));
      const listed = listing.then(relist);
      listing = listed.catch(() => undefined);
      return listed;
    },

    async searchCopies(search: Search, work?: Work): Promise<SessionHits[]> {
      await listing;
      const outcomes = await runTask(library, searchTask, search, work).catch(() => []);
      return outcomes.flatMap(({ result }) => (result && !isRefusal(result) ? result : []));
    },

    /** The paths of the sessions and copies that have a match's score or whose id is the text, the best first. */
    ranked(text: string, scores: Record<string, number>): { paths: string[]; canBeRespelled: boolean } {
      const found = [...live.sessions.values(), ...library.sessions.values()].flatMap(({ main: path, file }) => {
        const id = idOfFile(path);
        const isNamed = Number(isNamedBy(text, id));
        const about = { path, id, copy: byPath.get(path)?.kind, modified: file?.lastModified ?? 0 };
        return isNamed || Object.hasOwn(scores, path) ? { ...about, isNamed, score: scores[path] ?? 0 } : [];
      });
      found.sort((a, b) => b.isNamed - a.isNamed || b.score - a.score || b.modified - a.modified);
      return { paths: withoutOlder(found, (one) => one).map(({ path }) => path), canBeRespelled: canBeRespelled(text) };
    },

    /** An archive can be far larger than the history, so a copy is read only when its row is shown. */
    figuresOfCopy: async (path: string) => (await listing.then(() => checkNow(library, path)))?.figures,

    async filesOfCopy(path: string) {
      const copy = await listing.then(() => byPath.get(path));
      return readable(copy && (await readGroup(copy.store, copy.group)));
    },

    /** `path` is a copy's, or that of a listed transcript which the agent set aside. */
    bringBack: async (path: string, mayReplace = false): Promise<{ notes: Sentence[] } | Refusal> => {
      const copy = byPath.get(path) ?? setAsideIn(live.store, [path])[0];
      if (!copy) return refuse(SESSION_GONE);
      const result = await (copy.backup
        ? restore(live.store, copy.backup, undefined, { overLaterWork: mayReplace })
        : bringBack(places, copy, mayReplace));
      await live.refresh();
      return result;
    },

    archive: async (work?: Work): Promise<ArchivedSession[] | Refusal> => {
      const { home, archives } = places;
      if (!home) return refuse(say('home-out-of-reach'));
      await live.refresh();
      const own = live.newestFirst().filter(({ main }) => formatAt(main) === USUAL_FORMAT);
      // The oldest are the first that cleanup takes.
      return orRefusal(archiveSessions({ home, projects: live.store }, archives[0]!, own.reverse(), work));
    },

    /** The sessions that cleanup deletes within a week, and that the archive does not have as they are now. By path. */
    expiring: async (cleanup: Cleanup, now: number): Promise<Map<string, Expiry>> => {
      await listing;
      const due = new Map<string, Expiry>();
      for (const { path, modified, isSpared } of live.summaries()) {
        const days = isSpared || modified <= 0 ? undefined : daysLeft(now - modified, cleanup);
        if (days === undefined) continue;
        const copy = await places.archives[0]?.read(PROJECTS + path).catch(() => undefined);
        const isArchived = copy && copy.size === live.sessions.get(path)?.file?.size && copy.lastModified >= modified;
        if (!isArchived) due.set(path, { days, modified });
      }
      return due;
    },
  };
  return { calls, requests };
}
