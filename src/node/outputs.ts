// What the command line and the API write: copies, branches, a save in place, and a move to the trash.
import { randomUUID } from 'node:crypto';
import { lstat, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { SESSION_NAME, sessionIdOf } from '../core/common/paths';
import { sentences } from '../core/common/sentences';
import { MAIN } from '../core/conversation/places';
import { formatOf, withoutSpareBases } from '../core/formats/format';
import { quote } from '../core/text/shell-commands';
import { listOf } from '../core/text/words';
import type { Branched } from '../workspace/api/api.d';
import { noteUnchanged } from '../workspace/backups/later-work';
import { moveToTrash } from '../workspace/backups/write-files';
import { Failure, unlessMissing, unlessRefused } from '../workspace/files/failure';
import { sourceIn, writeNew, type NewFile } from '../workspace/files/file-store';
import { factsFromEnds } from '../workspace/library/facts';
import { addBranch, bringCheckpoints, readForProject } from '../workspace/move/belongings';
import { promptsOf } from '../workspace/operations/corrections';
import { saving } from '../workspace/session/save';
import type { Session } from '../workspace/session/session';
import { branching } from '../workspace/tools/branches';
import { diskStore } from './disk-store';
import { projectsFolder } from './homes';
import { noSessionHere, openTarget, whyUnopened, type Target } from './targets';

const say = sentences({
  'already-there': ({ name }: { name: string }) => `${name} is already there, and is never overwritten.`,
  'hard-link': ({ names }: { names: string[] }) =>
    `${listOf(names)} is a hard link: the same file has another name on this disk. Saving in place changes only this name, so the secrets are still in the other. Redact or delete that one too.`,
  'no-place': ({ outcome }: { outcome: string }) => `This session came as a stream, so ${outcome}`,
});

/** Writes files into a folder, all or none. Anything that is in the way, be it a link or a device, stops it. */
export async function writeInto(folder: string, files: readonly NewFile[]): Promise<void> {
  for (const { path } of files)
    if (await unlessMissing(lstat(join(folder, path))))
      throw new Failure(say('already-there', { name: join(folder, path) }));
  await writeNew(diskStore(folder), files);
}

/** The id for a new session. A client finds a session by its file's name, so a path that is named by an id sets it. */
export const newIdFor = (path = ''): string =>
  SESSION_NAME.test(basename(path)) ? sessionIdOf(basename(path)) : randomUUID();

/** A session's files, its own first, each under its path inside the session's folder. */
export type SessionFiles = { path: string; content: Blob }[];

export interface Copy {
  name: string;
  files: SessionFiles;
}

export const filesNow = ({ history }: Session): SessionFiles =>
  [...withoutSpareBases(history.files)].map(([path, { document }]) => ({ path, content: new Blob(document.pieces()) }));

/** Writes a session's file at `path`, last, and its side files into the folder of the same name beside it. */
export function writeCopy(path: string, [own, ...sides]: SessionFiles): Promise<void> {
  const name = basename(path);
  // A file and a folder cannot share a name.
  const folder = sessionIdOf(name) === name ? `${name}.files` : sessionIdOf(name);
  return writeInto(dirname(resolve(path)), [
    ...sides.map((side) => ({ ...side, path: `${folder}/${side.path}` })),
    { path: name, content: own!.content },
  ]);
}

/** The command that resumes a session's repaired copy at `path`, where its agent needs one. */
export function resumeCopyAt({ whole }: Session, path: string): string | undefined {
  const command = formatOf(whole).resumeCopy?.(whole, {
    posix: quote(path, 'posix'),
    powershell: quote(path, 'powershell'),
  });
  return command?.[process.platform === 'win32' ? 'powershell' : 'posix'];
}

/** The absolute path of something in a target's store. */
export const onDisk = ({ path, group }: Target, inStore: string): string =>
  join(path.slice(0, -group.main.length), inStore);

/** The changed files that are hard links. A save replaces this name only, so the other names keep the old content. */
export async function hardLinksOf(target: Target, { history, origin }: Session): Promise<string[]> {
  const linked: string[] = [];
  for (const [name, { document }] of history.files) {
    if (!document.isChanged || target.path === '-') continue;
    const path = onDisk(target, origin?.read.sides.get(name) ?? target.group.main);
    if (((await unlessMissing(stat(path)))?.nlink ?? 1) > 1) linked.push(path);
  }
  return linked;
}

/** Tells that a redaction will not reach a file's other names. */
export const hardLinkNote = (paths: string[]): string =>
  say('hard-link', { names: paths.map((path) => basename(path)) }).text;

/** Throws unless a session lies where Suture may write. `outcome` says what that means for a stream. */
function demandPlace({ path, isFallback }: Target, outcome: string): void {
  if (path === '-') throw new Failure(say('no-place', { outcome }));
  if (isFallback) throw new Failure(noSessionHere());
}

/** For the list of the trash. A file that cannot be read has none, and the work itself then says why. */
export async function titleOf({ store, group }: Target): Promise<string> {
  const facts = sourceIn(store, group.main).then((file) => file && factsFromEnds(file));
  return (await facts.catch(() => undefined))?.title ?? '';
}

/** The app's Save in place. Gives the backup's path, or null if there was nothing to save. */
export async function saveInPlace(target: Target, session: Session): Promise<string | null> {
  demandPlace(target, 'there is no file to save over. Use --output instead.');
  if (session.changedLines === 0) {
    await noteUnchanged(target.store, target.group.main).catch(() => undefined);
    return null;
  }
  return onDisk(target, unlessRefused(await saving(session).save()).backup);
}

/** Makes the new session in memory. */
export function makeBranch(session: Session, turn: number, output?: string): Omit<Branched, 'output'> & { copy: Copy } {
  const sessionId = newIdFor(output);
  const request = { turn: promptsOf(session, turn)[0]!, regenerates: false, sessionId };
  const { file, notes } = unlessRefused(branching(session).branch(request));
  const { content, sides, problems } = file!;
  return {
    sessionId,
    notes,
    problems,
    copy: { name: `${sessionId}.jsonl`, files: [{ path: MAIN, content }, ...sides] },
  };
}

/** Adds a new session to the project of another, as the page does. Gives its path. */
export async function addBeside(target: Target, { name, files: [own, ...sides] }: Copy): Promise<string> {
  demandPlace(target, 'Suture has no folder to put the branch in. Give --output a path.');
  const added = await addBranch({ store: target.store, path: target.group.main }, name, own!.content, sides);
  return onDisk(target, unlessRefused(added).path);
}

/** A branch that --output put into a project of the history needs its checkpoints, as one beside its source does. */
export async function bringCheckpointsTo(output: string, { files: [own] }: Copy): Promise<void> {
  const path = resolve(output);
  if (dirname(dirname(path)) !== projectsFolder()) return;
  const made = unlessRefused(await readForProject(new File([own!.content], basename(path))));
  await bringCheckpoints(made, { store: diskStore(dirname(path)), path: basename(path) });
}

/** The page's Delete of a whole session, for the command line and the API. */
export async function trashSession(target: Target): Promise<void> {
  demandPlace(target, 'there is no file to move to the trash.');
  const title = await titleOf(target);
  // A file that was named by mistake, and is no session, must stay.
  if (title === '')
    await openTarget(target).catch((error: unknown) => {
      const why = whyUnopened(error);
      if (why?.code !== 'empty' && !why?.canBeSlimmed) throw error;
    });
  unlessRefused(await moveToTrash(target.store, target.group, title));
}
