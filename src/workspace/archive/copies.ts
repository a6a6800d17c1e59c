// What is left of sessions outside the agent's own list: in archives, in the trash, set aside, or as typed prompts.
import { groupBy } from '../../core/common/collections';
import { folderOf, nameOf } from '../../core/common/paths';
import { sentences } from '../../core/common/sentences';
import type { Request } from '../../core/conversation/requests';
import type { TypedPrompt } from '../../core/formats/home';
import { idOfFile, USUAL_HOME, type FileGroup } from '../../core/library/layout';
import type { CopyKind } from '../../core/library/whereabouts';
import { backupsIn, type Backup } from '../backups/backups';
import { Failure, reasonFor } from '../files/failure';
import { sourceIn, within, type FileStore } from '../files/file-store';
import { LONGEST_LINE, siftLines } from '../files/source';
import { readOnly } from '../files/memory-store';
import { groupsIn } from '../files/read-session';
import { listFolder, type Listing } from '../files/session-files';
import { earlierFolders, foldersIn, isArchive, PROJECTS } from './format';

export interface Copy {
  kind: CopyKind;
  /** Tells it from the session's other copies. */
  name: string;
  id: string;
  /** Its files, under the paths that they would have among the projects. */
  group: FileGroup;
  /** Reads those paths, and writes nothing. */
  store: FileStore;
  /** The archive that holds it, and its folder of projects there. */
  archived?: { archive: FileStore; folder: string };
  backup?: Backup;
}

/** `home` is the agent's own folder, if that is in reach. */
export interface Places {
  projects: FileStore;
  home: FileStore | undefined;
  archives: readonly FileStore[];
}

export const notLookedIn = (place: string, why: string): string => `Suture did not look in ${place}. ${why}`;

const say = sentences({ 'prompts-too-large': 'The file is over 250 MB, the most that Suture reads.' });

/** Reads files under other names than they are stored with. */
const renamed = (store: FileStore, stored: ReadonlyMap<string, string>): FileStore =>
  readOnly(async (path) => {
    const file = stored.has(path) ? await store.read(stored.get(path)!) : undefined;
    return file && new File([file], nameOf(path), { lastModified: file.lastModified });
  });

/** The copies in an archive, the latest of each session before its earlier ones. */
export async function archivedIn(archive: FileStore, number = 0, only?: string): Promise<Copy[]> {
  if (!(await isArchive(archive))) return [];
  const copies: Copy[] = [];
  for (const top of ['', ...(await earlierFolders(archive))]) {
    const folder = top + PROJECTS;
    const store = { ...within(archive, folder.slice(0, -1)), canWrite: false };
    const name = [`archive${number > 0 ? number + 1 : ''}`, nameOf(top.slice(0, -1))].filter(Boolean).join('-');
    for (const project of await foldersIn(store, ''))
      for (const group of await groupsIn(store, (await listFolder(store, project)).files)) {
        // A subagent's file stands alone where only it was rewritten.
        const id = idOfFile(group.main);
        if (id.startsWith('agent-') || (only ?? id) !== id) continue;
        copies.push({ kind: top ? 'older' : 'archive', name, id, group, store, archived: { archive, folder } });
      }
  }
  return copies;
}

export function setAsideIn(projects: FileStore, paths: readonly string[]): Copy[] {
  return paths.flatMap((path): Copy[] => {
    const name = nameOf(path);
    const id = USUAL_HOME.picker?.setAsideFrom(name);
    if (!id) return [];
    const main = `${folderOf(path)}${id}.jsonl`;
    const store = renamed(projects, new Map([[main, path]]));
    return [{ kind: 'set-aside', name, id, group: { main, sides: new Map() }, store }];
  });
}

/** Newest first. What a move left behind is no lost session. */
async function backedUpIn(projects: FileStore, homes: readonly string[]): Promise<Copy[]> {
  return (await backupsIn(projects, homes)).flatMap((backup): Copy[] => {
    const { kind, path, session: main, sessionId: id, manifest } = backup;
    const stored = new Map(manifest?.files.map((file) => [folderOf(main) + file.path, `${path}/${file.stored}`]));
    if (!stored.has(main) || manifest!.movedTo) return [];
    const group = USUAL_HOME.group([...stored.keys()], () => ({ sessionId: id })).find((one) => one.main === main);
    return group ? [{ kind, name: nameOf(path), id, group, store: renamed(projects, stored), backup }] : [];
  });
}

/** Only the prompts of sessions that are not `known` are held. */
async function typedIn(home: FileStore, known: ReadonlySet<string>): Promise<Copy[]> {
  const history = USUAL_HOME.promptHistory!;
  const source = await sourceIn(home, history.file);
  if (!source) return [];
  if (source.size > LONGEST_LINE) throw new Failure(say('prompts-too-large'));
  const prompts: TypedPrompt[] = [];
  await siftLines(source, {
    mayHold: () => true,
    take(_, line) {
      const prompt = history.readPrompt(line);
      if (prompt && !prompt.isCommand && !known.has(prompt.id)) prompts.push(prompt);
    },
    isDone: () => false,
  });
  return [...groupBy(prompts, ({ id }) => id)].map(([id, own]): Copy => {
    const main = `${USUAL_HOME.projects!.nameFor(own[0]!.cwd || '-')}/${id}.jsonl`;
    const file = new File(history.transcriptOf(own), nameOf(main), { lastModified: own.at(-1)!.time });
    const store = readOnly(async (path) => (path === main ? file : undefined));
    return { kind: 'prompts', name: history.file, id, group: { main, sides: new Map() }, store };
  });
}

const sourceOf = ({ store, group }: Copy) => sourceIn(store, group.main).catch(() => undefined);

/** Of one session's copies, the one that shows it as it last was. A backup is from before a change. */
export async function latestOf(copies: readonly Copy[]): Promise<Copy | undefined> {
  const last = copies.filter(({ kind }) => kind === 'archive' || kind === 'trash');
  if (last.length <= 1) return last[0] ?? copies.find(({ kind }) => kind === 'older') ?? copies[0];
  const times = await Promise.all(last.map(async (copy) => (await sourceOf(copy))?.lastModified ?? 0));
  return last[times.indexOf(Math.max(...times))];
}

/** Bills the requests of each `earlier` copy to the one of `sessions` that has its name. They are counted once by their ids. */
export const billedToSessions = (
  all: Request[][],
  earlier: readonly string[],
  sessions: readonly string[],
): Request[][] =>
  all.map((requests) => {
    const owner = requests[0]?.owner;
    const path = owner && earlier.includes(owner.path) && sessions.find((own) => nameOf(own) === nameOf(owner.path));
    return path
      ? requests.flatMap((request) => (request.id ? { ...request, owner: { ...owner, path } } : []))
      : requests;
  });

/** How far to look: for what is costed, what is listed, or what is searched. */
export type Reach = 'archived' | 'absent' | 'older';

/**
 * One copy for each session that the projects no longer have, and each transcript that was set aside and is not listed
 * as a session. Except for a list, also the archive's copies that may hold turns which their sessions have lost. A place
 * that cannot be read adds to `warnings`.
 */
export async function copiesBeside(
  { projects, home, archives }: Places,
  { files, homes }: Listing,
  reach: Reach,
  warnings: string[],
): Promise<Copy[]> {
  const orNone = (name: string, finding: Promise<Copy[]>): Promise<Copy[]> =>
    finding.catch((error: unknown) => (warnings.push(notLookedIn(name, reasonFor(error).text)), []));
  const live = new Map(files.filter((path) => USUAL_HOME.isSessionFile(path)).map((path) => [idOfFile(path), path]));
  const kept: Copy[][] = [];
  for (const [at, archive] of archives.entries()) kept.push(await orNone(archive.name, archivedIn(archive, at)));
  if (reach !== 'archived') kept.push(await orNone('the trash', backedUpIn(projects, homes)));

  const found: Copy[] = [];
  const byId = groupBy(kept.flat(), ({ id }) => id);
  for (const [id, copies] of byId) {
    const latest = live.has(id) ? undefined : (await latestOf(copies))!;
    if (latest) found.push(latest.kind === 'older' ? { ...latest, kind: 'archive' } : latest);
    const others = reach !== 'absent' ? copies.filter((copy) => copy !== latest && copy.archived) : [];
    if (others.length === 0) continue;
    const now = latest ? await sourceOf(latest) : await sourceIn(projects, live.get(id)!).catch(() => undefined);
    for (const copy of others)
      if (copy.kind === 'older' || ((await sourceOf(copy))?.size ?? 0) > (now?.size ?? 0))
        found.push({ ...copy, kind: 'older' });
  }
  if (reach === 'archived') return found;

  const setAside = setAsideIn(projects, files);
  const known = new Set([...live.keys(), ...byId.keys(), ...setAside.map(({ id }) => id)]);
  // Every running client appends to that file, and so can spoil a read.
  const typed = home && typedIn(home, known).catch(() => typedIn(home, known));
  return [
    ...found,
    ...setAside.filter(({ name }) => !USUAL_HOME.isSessionFile(name)),
    ...(typed ? await orNone(USUAL_HOME.promptHistory!.file, typed) : []),
  ];
}
