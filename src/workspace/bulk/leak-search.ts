// Searches every session and every other file of some folders for leaked values. One is in memory at a time.
import { nameOf } from '../../core/common/paths';
import { isRefusal, sentences } from '../../core/common/sentences';
import type { Snippet } from '../../core/conversation/search';
import { checkForLeaks } from '../../core/leak-check/check';
import type { FileGroup } from '../../core/library/layout';
import { isLookedAt } from '../../core/library/listed-paths';
import { countCopies } from '../../core/secrets/count-copies';
import type { Secret } from '../../core/secrets/match/secret';
import { secretsIn } from '../../core/secrets/scan';
import { Failure } from '../files/failure';
import { sourceIn, type FileStore } from '../files/file-store';
import { groupsIn, readSession } from '../files/read-session';
import { findSession, readAll, stampOf } from '../files/session-files';
import { LARGEST_FILE, readRange } from '../files/source';
import { finish, letMessagesThrough, seldom, type Work } from '../jobs/jobs';
import {
  contentOf,
  filesIn,
  HOLDS_MEDIA,
  NOT_TEXT,
  patiently,
  unsearched,
  type Area,
  type Content,
  type FileKind,
  type Unsearched,
} from './agent-files';
import { SharedValues } from './values';

/** A session with its side files, or one other file. */
export interface Place {
  area: Area;
  path: string;
  kind: FileKind | 'session';
  /** A session's files, by their paths in the area's store of sessions. */
  group?: FileGroup;
}

export interface Found {
  place: Place;
  kinds: string[];
  copies: number;
  /** Around the first copy, which is masked. */
  context: Snippet | undefined;
}

interface Searched {
  found: Found[];
  notRead: Unsearched[];
  sessions: Place[];
  searched: number;
}

const SIDE_UNREAD = sentences({ 'side-unread': 'This file cannot be read, or is over 250 MB.' })('side-unread');
const HEAD = 16 * 1024;

/** A file that is busy, or cannot be read just now, is left to the guards of a save. */
async function isSession(store: FileStore, path: string): Promise<boolean> {
  try {
    const source = (await sourceIn(store, path))!;
    if (source.size > LARGEST_FILE) return false;
    if (!isRefusal(await readSession(new File([await readRange(source, 0, HEAD)], nameOf(path))))) return true;
    const whole = await readSession(source);
    return !isRefusal(whole) || whole.code === 'changed-while-read';
  } catch {
    return true;
  }
}

/** A save writes through a link, so a session must not see the side files that are links. Each is searched alone. */
const withoutLinks = (store: FileStore): FileStore => ({
  ...store,
  list: async (folder) => (await store.list(folder))?.filter(({ link }) => !link),
});

/** The side files of a session that is empty, or is none, stand alone. */
async function placesIn(given: Area, passOver: (file: Unsearched) => void): Promise<Place[]> {
  const sessions = given.sessions && { ...given.sessions, store: withoutLinks(given.sessions.store) };
  const area = { ...given, sessions };
  const places = new Map<string, Place>();
  for await (const file of filesIn(given, passOver)) places.set(file.path, { area, ...file });
  if (!sessions) return [...places.values()];
  const { store, folder } = sessions;
  const inProjects = [...places.values()]
    .flatMap(({ path, kind }) => (kind === 'file' && path.startsWith(folder) ? path.slice(folder.length) : []))
    .filter(isLookedAt);
  for (const group of await groupsIn(store, inProjects)) {
    if (!(await isSession(store, group.main))) continue;
    for (const side of group.sides.values()) places.delete(folder + side);
    places.set(folder + group.main, { area, path: folder + group.main, kind: 'session', group });
  }
  return [...places.values()];
}

export async function filesOfPlace({ area, path, group }: Place): Promise<Content & { unread: string[] }> {
  if (!group) return { ...(await contentOf(area.store, path)), unread: [] };
  return { ...(await patiently(async () => readAll(await findSession(area.sessions!.store, group)))), form: 'session' };
}

async function versionOf({ area, path, group }: Place): Promise<string | undefined> {
  if (group) return (await findSession(area.sessions!.store, group))?.version;
  const source = await sourceIn(area.store, path);
  return source && stampOf(source);
}

export class LeakSearch {
  private values: Secret[] = [];
  private readonly shared = new SharedValues();
  /** What held no value, by its version, so that a second search reads only what has changed. */
  private readonly cleared = new Map<string, { version: string; notRead: Unsearched[] }>();

  constructor(
    private readonly areas: readonly Area[],
    private work: Work,
  ) {}

  private async eachPlace(passOver: (file: Unsearched) => void, visit: (place: Place) => Promise<void>) {
    const places: Place[][] = [];
    for (const area of this.areas) places.push(await placesIn(area, passOver));
    const all = places.flat();
    const report = seldom(this.work.onProgress);
    for (const [done, place] of all.entries()) {
      report(done / all.length);
      await letMessagesThrough();
      this.work.signal?.throwIfAborted();
      await visit(place).catch((error: unknown) => passOver(unsearched(place.area.prefix + place.path, error)));
    }
    this.work.signal?.throwIfAborted();
    return all;
  }

  /** Every secret that a scan is sure of. What cannot be read is named by the search that follows. */
  async sureSecrets(): Promise<Secret[]> {
    const sure = new SharedValues();
    await this.eachPlace(
      () => undefined,
      async (place) => {
        const { files, form } = await filesOfPlace(place);
        if (form !== 'binary') sure.add(await finish(secretsIn(files), { signal: this.work.signal }));
      },
    );
    return sure.all().map((secret) => ({ ...secret, placeholder: undefined }));
  }

  seek(values: Secret[]): void {
    this.values = values;
    this.shared.add(values);
  }

  /** The values, each with a placeholder that no file which holds one has yet. */
  placedValues(): Secret[] {
    return this.shared.all();
  }

  /** By the redactor's search and by the independent check. */
  private async look(place: Place, notRead: Unsearched[]): Promise<Found | undefined> {
    const { values, work } = this;
    const shown = place.area.prefix + place.path;
    const { files, form, unread } = await filesOfPlace(place);
    const findings = form === 'binary' ? [] : await finish(countCopies(files, values), { signal: work.signal });
    const outgoing = [...files].map(([name, { document }]) => ({
      name: place.group && name ? name : place.path,
      pieces: document.pieces(),
    }));
    const check = await finish(checkForLeaks(outgoing, { values }), { signal: work.signal });
    for (const side of unread)
      notRead.push(unsearched(`${shown.replace(/\.jsonl$/, '')}/${side}`, new Failure(SIDE_UNREAD)));
    if (check.unread.length > 0)
      notRead.push(unsearched(shown, new Failure(form === 'binary' ? NOT_TEXT : HOLDS_MEDIA)));
    const copies = findings.reduce((sum, finding) => sum + finding.copies, 0) || check.copies;
    if (copies === 0) return undefined;
    if (form !== 'binary') this.shared.add([], files);
    const kinds = [...new Set([...findings, ...check.found].map(({ kind }) => kind))];
    return { place, kinds, copies, context: structuredClone(findings[0]?.first.context) };
  }

  async run(): Promise<Searched> {
    const found: Found[] = [];
    const notRead: Unsearched[] = [];
    const places = await this.eachPlace(
      (file) => notRead.push(file),
      async (place) => {
        const key = place.area.prefix + place.path;
        const version = await versionOf(place);
        const known = this.cleared.get(key);
        if (known && known.version === version) return void notRead.push(...known.notRead);
        const own: Unsearched[] = [];
        const holding = await this.look(place, own);
        notRead.push(...own);
        if (holding) found.push(holding);
        else if (version) this.cleared.set(key, { version, notRead: own });
      },
    );
    // Once files may have changed, the user must learn what is left, even of a scrub that was stopped.
    this.work = { onProgress: this.work.onProgress };
    return { found, notRead, sessions: places.filter(({ group }) => group), searched: places.length };
  }
}
