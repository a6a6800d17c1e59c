import { groupBy } from '../../core/common/collections';
import { nameOf, SESSION_NAME } from '../../core/common/paths';
import type { Opening } from '../../core/formats/format';
import { FORMATS, USUAL_FORMAT } from '../../core/formats/index';
import {
  formatAt,
  hiddenIn,
  idOfFile,
  projectFinder,
  projectFolderOf,
  PROJECTS,
  workingFolderOf,
  type FileGroup,
} from '../../core/library/layout';
import { canBeShown, twinsExplained, type CopyKind } from '../../core/library/whereabouts';
import { reasonFor } from '../files/failure';
import { sourceIn, type FileStore } from '../files/file-store';
import { groupsIn } from '../files/read-session';
import {
  listFolder,
  readGroup,
  sizeOnDisk,
  stampOf,
  type Listing,
  type SessionOnDisk,
  type SideSource,
} from '../files/session-files';
import type { Source } from '../files/source';
import { atOnce, batched, pause } from '../jobs/jobs';
import { Cache, type CacheStore } from './cache';
import { factsFromEnds, HEALTH, provisionalFacts, TITLE, type Facts } from './facts';
import { identityUnread, type Helpers } from './helpers';

/** A session as the drawer shows it. */
export interface Summary extends Facts {
  /** Its file's path in the library, which is its identity there. */
  path: string;
  id: string;
  /** The folder of its project in the library. */
  folder: string;
  /** The project's real path, if any session in its folder records it. */
  project: string | undefined;
  /** With its side files. */
  size: number;
  modified: number;
  /** Changes whenever the file or one of its side files does. */
  version: string;
  /** What holds it, if it is not among the agent's own sessions. */
  copy?: CopyKind;
  /** Suture never renames, moves or deletes it. */
  isReadOnly?: boolean;
  /** Its agent does not keep a folder for each project. */
  hasNoProjectFolder?: boolean;
  /** The picker hides it, and Doctor can mend that. */
  canBeShown?: boolean;
  /** In an update: which file resume takes, if another project has a session with this id. */
  twins?: string;
}

export interface Update {
  changed: Summary[];
  removed: string[];
  /** Every session has been found, with its size and time. */
  isCounted: boolean;
  /** Every session has its title too, from its head and tail. */
  isListed: boolean;
  /** Doctor is going through sessions in the background. */
  isChecking: boolean;
  /** The folders in it that cannot be read. */
  unread: string[];
  /** Why the folder can no longer be read. */
  trouble: string | undefined;
}

export interface ListedSession extends SessionOnDisk<Source> {
  facts: Facts;
}

export interface LibraryOptions {
  /** Only these sessions, each from a store of its own. Nothing is listed, and no title is read before `readTitles`. */
  members?: ReadonlyMap<string, { store: FileStore; group: FileGroup }>;
  helpers?: Helpers;
  /** Where what is found out is kept for the next time. */
  cache?: CacheStore;
  /** Changes whenever Doctor's rules do, so that no verdict of other rules is believed. */
  rulesVersion?: string;
  onUpdate?: (update: Update) => void;
}

const UNREAD: Facts = { stamp: 'unread', title: '', isChecked: false };
const troubleWith = (error: unknown): string =>
  (error as Error).name === 'NotAllowedError'
    ? 'The browser no longer lets Suture read the folder.'
    : reasonFor(error).text;

const READS_AT_ONCE = 32;
const WAIT = 100;
const PUBLISH_DELAY = 120;
/** The page sorts all sessions for each update, on a core that the checks could use. */
const DELAY_PER_SESSION = 0.4;

function summaryOf(listed: ListedSession, project: string | undefined, rootName: string): Summary {
  const { main: path, facts, file, version } = listed;
  const format = FORMATS.find(({ agent }) => agent === facts.agent) ?? formatAt(path);
  const hidden = hiddenIn({ ...facts, path }, rootName);
  return {
    ...facts,
    path,
    id: idOfFile(path),
    hidden,
    canBeShown: canBeShown(hidden),
    agent: format === USUAL_FORMAT ? undefined : format.agent,
    isReadOnly: !format.canSaveInPlace,
    hasNoProjectFolder: !format.home?.projects,
    isSpared: facts.isSpared || !format.home?.cleanup,
    folder: projectFolderOf(path),
    project,
    size: sizeOnDisk(listed),
    modified: file?.lastModified ?? 0,
    version,
  };
}

function twinsAmong(namesakes: readonly string[], path: string, project: string | undefined): string | undefined {
  if (namesakes.length < 2 || !SESSION_NAME.test(nameOf(path))) return undefined;
  // A file that was copied by hand still records the folder of the other.
  const isOwn = project && PROJECTS.isNameFor(nameOf(projectFolderOf(path).slice(0, -1)), project);
  const others = namesakes.filter((other) => other !== path);
  return twinsExplained(others, isOwn ? project : undefined);
}

type Sent = { listed: ListedSession } & Pick<Summary, 'project' | 'twins'>;

/** The sessions in a folder, kept up to date. */
export class Library {
  listing: Listing = { files: [], homes: [], unread: [] };
  trouble: string | undefined;
  isChecking = false;
  readonly sessions = new Map<string, ListedSession>();

  readonly cache: Cache;

  onRefreshed: () => void = () => undefined;
  readonly publish = batched(
    () => this.sendChanges(),
    () => PUBLISH_DELAY + this.sessions.size * DELAY_PER_SESSION,
  );

  /** How many pieces of work the user is waiting for. */
  private busy = 0;
  private isCounted = false;
  private isListed = false;
  private markListed: () => void = () => undefined;
  /** Settles after the first listing. Jobs wait for no later one, since polling a large folder takes seconds. */
  readonly listed = new Promise<void>((resolve) => (this.markListed = resolve));

  private readonly openings = new Map<string, Opening>();
  private sent = new Map<string, Sent>();
  private readonly looks = new Map<string, Promise<void>>();
  private refreshing: Promise<void> = Promise.resolve();

  constructor(
    readonly store: FileStore,
    readonly options: LibraryOptions = {},
  ) {
    const exists = async (path: string): Promise<boolean> =>
      this.sessions.has(path) || (await sourceIn(store, path).catch(() => undefined)) !== undefined;
    this.cache = new Cache(options.cache, exists);
  }

  /** Runs work that the user is waiting for. */
  whileBusy<T>(work: () => Promise<T>): Promise<T> {
    this.busy++;
    return work().finally(() => this.busy--);
  }

  /** Settles once the user is waiting for nothing. */
  async idle(): Promise<void> {
    while (this.busy > 0) await pause(WAIT);
  }

  /** Looks at the folder again; with `paths`, only at the sessions that those known files belong to. */
  refresh(paths?: ReadonlySet<string>): Promise<void> {
    return (this.refreshing = this.refreshing.then(async () => {
      try {
        await (paths && !this.trouble ? this.lookAtOwners(paths) : this.relist());
        this.trouble = undefined;
      } catch (error) {
        this.trouble = troubleWith(error);
      }
      this.isCounted = this.isListed = true;
      this.markListed();
      this.onRefreshed();
      this.publish.now();
    }));
  }

  /** Settles once the refreshes that were asked for are done. */
  settled(): Promise<void> {
    return this.refreshing;
  }

  /** Runs work that changes the folder, which is looked at before and after it. */
  async changing<T>(work: () => Promise<T>): Promise<T> {
    await this.refresh();
    return work().finally(() => this.refresh());
  }

  /** A session as it is on disk now. */
  async current(path: string): Promise<ListedSession | undefined> {
    const known = this.sessions.get(path);
    await this.look(path);
    if (this.sessions.get(path) !== known) this.onRefreshed();
    return this.sessions.get(path);
  }

  newestFirst(): ListedSession[] {
    return [...this.sessions.values()].sort((a, b) => (b.file?.lastModified ?? 0) - (a.file?.lastModified ?? 0));
  }

  /** Gives the project of any session. */
  projects(): (path: string) => string | undefined {
    const placed = new Map(
      [...this.sessions].map(([path, { facts }]) => [
        path,
        { path, cwd: workingFolderOf({ ...facts, path }, this.store.name) },
      ]),
    );
    const projectOf = projectFinder([...placed.values()], this.store.name);
    return (path) => projectOf(placed.get(path) ?? { path });
  }

  /** Reads the title and the project of each session that has none yet, from the top of the drawer down. */
  readTitles(): Promise<void> {
    const untitled = this.newestFirst().filter(({ facts }) => facts === UNREAD);
    return this.readAll([...groupBy(untitled, ({ main }) => projectFolderOf(main)).values()].flat(), true);
  }

  /** Every session as a list shows it, newest first. */
  summaries(): Summary[] {
    const projectOf = this.projects();
    return this.newestFirst().map((listed) => summaryOf(listed, projectOf(listed.main), this.store.name));
  }

  /** Records what was found out about a file, unless it has changed meanwhile. */
  learn(path: string, facts: Facts): void {
    const listed = this.sessions.get(path);
    if (listed?.facts.stamp !== facts.stamp) return;
    this.sessions.set(path, { ...listed, facts });
    this.publish.soon();
  }

  private async relist(): Promise<void> {
    const { members } = this.options;
    if (!members) this.listing = await listFolder(this.store);
    const groups = members
      ? [...members].map(([main, { group }]) => ({ ...group, main }))
      : await groupsIn(this.store, this.listing.files, this.openings);
    const found = new Set(groups.map(({ main }) => main));
    const gone = [...this.sessions.keys()].filter((path) => !found.has(path));
    await Promise.all(gone.map((path) => this.inOrder(path, () => void this.sessions.delete(path))));
    await this.readAll(groups, this.isCounted && !members);
    if (this.isCounted || members) return;
    // Reading a file takes far longer than finding it, so the titles follow.
    this.isCounted = true;
    this.publish.now();
    await this.readTitles();
  }

  private readAll(groups: readonly FileGroup[], readsEnds: boolean): Promise<void> {
    return atOnce(groups, READS_AT_ONCE, (group) => this.inOrder(group.main, () => this.readListed(group, readsEnds)));
  }

  private lookAtOwners(paths: ReadonlySet<string>): Promise<void> {
    const groups = [...this.sessions.values()].filter(({ main, sides }) =>
      [main, ...sides.values()].some((path) => paths.has(path)),
    );
    return atOnce(groups, READS_AT_ONCE, ({ main }) => this.look(main));
  }

  private look(path: string): Promise<void> {
    return this.inOrder(path, () => (this.sessions.has(path) ? this.readListed(this.sessions.get(path)!) : undefined));
  }

  /** One look at a session at a time, or a slow one could put an older state over a newer. */
  private inOrder(path: string, work: () => Promise<void> | undefined): Promise<void> {
    const next = (this.looks.get(path) ?? Promise.resolve()).then(work, work);
    this.looks.set(path, next);
    return next;
  }

  private async readListed(given: FileGroup, readsEnds = true): Promise<void> {
    const { main } = given;
    const { store, group } = this.options.members?.get(main) ?? { store: this.store, group: given };
    const read = await readGroup({ read: (path) => sourceIn(store, path) }, group);
    const found = read && { ...read, main };
    if (!found) {
      // A folder that was moved or unplugged has not lost its sessions. The next listing reports it.
      if (this.options.members || (await this.store.list('').catch(() => undefined))) this.sessions.delete(main);
      return this.publish.soon();
    }
    const before = this.sessions.get(main);
    if (before?.version === found.version && before.facts !== UNREAD) return;
    this.sessions.set(main, { ...found, facts: await this.factsOf(found, readsEnds) });
    if (this.options.onUpdate) this.publish.soon();
  }

  private async storedFacts(path: string, file: Source, sides: SideSource[]): Promise<Facts | undefined> {
    const entry = (await this.cache.table(this.options.members ? TITLE : HEALTH, true)).get(path);
    if (!this.options.members) return entry && provisionalFacts(entry, stampOf(file));
    const isSame =
      entry?.checkedBy === this.options.rulesVersion && entry?.identity === (identityUnread(file, sides) ?? '');
    return isSame && typeof (entry.facts as Facts | undefined)?.title === 'string' ? (entry.facts as Facts) : undefined;
  }

  private async factsOf({ main: path, file, sideSources }: SessionOnDisk<Source>, readsEnds: boolean): Promise<Facts> {
    const before = this.sessions.get(path);
    const stamp = file ? stampOf(file) : '';
    if (before?.facts.stamp === stamp) return before.facts;
    const stored = file && (readsEnds || !this.options.members) && (await this.storedFacts(path, file, sideSources));
    if (stored) return stored;
    if (file && !readsEnds) return UNREAD;
    const beforeGrowing = file && before?.file && file.size > before.file.size ? before.facts : undefined;
    const facts = file && (await factsFromEnds(file, beforeGrowing, sideSources).catch(() => undefined));
    const unreadable = `${nameOf(path)} cannot be read.`;
    return facts ?? { title: '', unreadable, ...beforeGrowing, problems: undefined, stamp, isChecked: true };
  }

  private sendChanges(): void {
    if (!this.options.onUpdate) return;
    const projectOf = this.projects();
    const byName = groupBy(this.sessions.keys(), nameOf);
    function stateOf(path: string, listed: ListedSession): Sent {
      const project = projectOf(path);
      return { listed, project, twins: twinsAmong(byName.get(nameOf(path))!, path, project) };
    }
    const now = new Map([...this.sessions].map(([path, listed]) => [path, stateOf(path, listed)]));
    const changed = [...now].flatMap(([path, { listed, project, twins }]): Summary[] => {
      const sent = this.sent.get(path);
      const isSame = sent?.listed === listed && sent.project === project && sent.twins === twins;
      return isSame ? [] : [{ ...summaryOf(listed, project, this.store.name), twins }];
    });
    const removed = [...this.sent.keys()].filter((path) => !now.has(path));
    this.sent = now;
    const { isCounted, isListed, isChecking, trouble } = this;
    this.options.onUpdate({
      changed,
      removed,
      isCounted,
      isListed,
      isChecking,
      unread: this.listing.unread,
      trouble,
    });
  }
}
