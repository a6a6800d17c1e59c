// What goes with a session into a project: its files as they are there, its checkpoints, and its project's memory.
import { nameOf, sessionIdOf } from '../../core/common/paths';
import { isRefusal, refuse, sentences, type Refusal, type Sentence } from '../../core/common/sentences';
import { MAIN } from '../../core/conversation/places';
import type { IndexedFile } from '../../core/document/indexed-file';
import type { Changes, NamedCheckpoints, Relocation } from '../../core/formats/edits';
import { formatOf } from '../../core/formats/format';
import { idOfFile, projectFolderOf, PROJECTS, USUAL_HOME } from '../../core/library/layout';
import { listOf } from '../../core/text/words';
import { addFiles, writing } from '../backups/write-files';
import { reasonFor } from '../files/failure';
import { writeNew, type FileStore, type Located, type NewFile } from '../files/file-store';
import { readSession } from '../files/read-session';
import { listFolder, readSideFiles, type SideSource } from '../files/session-files';
import { hashOf, type Source } from '../files/source';

const say = sentences({
  'no-project': ({ name, agent }: { name: string; agent: string }) =>
    `${name} was written by ${agent} and is not a Claude Code session, so it belongs in no project’s folder.`,
  'memory-taken': 'The project’s memory is now in the new project too.',
  'memory-to-take': 'The project’s memory goes to the new project too.',
  'memory-differs': ({ names, folder }: { names: string[]; folder: string }) =>
    `The new project already has its own ${listOf(names)} in its memory, and Suture did not overwrite that. The old project’s memory is in ${folder}.`,
  'memory-stays': ({ folder }: { folder: string }) =>
    `The old project still has sessions, so its memory stays in ${folder}.`,
  'memory-not-taken': ({ folder, reason }: { folder: string; reason: Sentence }) =>
    `The project’s memory could not be copied from ${folder}. ${reason.text}`,
});

/** Reads a session that is to go into one of Claude Code's projects. */
export async function readForProject(file: Source): Promise<IndexedFile | Refusal> {
  const transcript = await readSession(file);
  if (isRefusal(transcript)) return transcript;
  const { agent, moves } = formatOf(transcript);
  return moves ? transcript : refuse(say('no-project', { name: file.name, agent }));
}

/** The new content of each file of a session that changes, by its path inside the session's folder. */
export async function relocatedFiles(
  main: IndexedFile,
  sides: readonly SideSource[],
  move: Relocation,
): Promise<{ contents: Map<string, Blob>; changes: Changes }> {
  const format = formatOf(main);
  const moves = format.moves!;
  const read = await readSideFiles(
    format,
    sides.filter(({ path }) => moves.mayHoldPaths(path)),
  );
  const { files, changes } = moves.relocate(new Map([[MAIN, main], ...read.files]), move);
  return { contents: new Map([...files].map(([path, { document }]) => [path, new Blob(document.pieces())])), changes };
}

const checkpointsOf = (id: string): string => `${USUAL_HOME.checkpoints!}${id}/`;

/** /rewind gives the user's file the mode of its checkpoint, and goes by the checkpoint's time, so a copy keeps both. */
export async function copyCheckpoint(from: Located, home: FileStore, path: string, mode?: number): Promise<boolean> {
  const content = await from.store.read(from.path);
  if (!content) return false;
  await writeNew(home, [{ path, content, modified: content.lastModified }]);
  const wanted = mode ?? (await from.store.modes?.of(from.path));
  if (wanted) await home.modes?.set(path, wanted);
  return true;
}

/** The checkpoints that a session names, and the ids under which they can lie other than its own. */
function checkpointsFor(file: IndexedFile, path: string, source?: Located): NamedCheckpoints {
  const { names, owners } = formatOf(file).moves!.checkpointsNamedIn(file);
  return { names, owners: source ? [idOfFile(source.path), ...owners] : owners.filter((id) => id !== idOfFile(path)) };
}

/**
 * Links the checkpoints that a session names into the folder of its id, where the client's /rewind looks for them. They
 * come from `source`, or else from a session that the file records. Those that cleanup has deleted are passed over.
 */
export async function bringCheckpoints(file: IndexedFile, { store, path }: Located, source?: Located): Promise<void> {
  const home = store.homeOf?.(path);
  if (!home?.modes) return;
  const from = source?.store.homeOf?.(source.path) ?? home;
  const { names, owners } = checkpointsFor(file, path, source);
  for (const name of names) {
    const wanted = checkpointsOf(idOfFile(path)) + name;
    if (await home.read(wanted)) continue;
    for (const old of owners.map((owner) => checkpointsOf(owner) + name))
      if ((await home.link?.(old, wanted)) || (await copyCheckpoint({ store: from, path: old }, home, wanted))) break;
  }
}

/** A page cannot copy a checkpoint with its mode. So it writes a session under a new id such that the client links them. */
export async function withInheritance(content: Blob, { store, path }: Located, source?: Located): Promise<Blob> {
  const file = store.modes ? undefined : await readForProject(new File([content], nameOf(path)));
  if (!file || isRefusal(file)) return content;
  const { names, owners } = checkpointsFor(file, path, source);
  const home = store.homeOf?.(path);
  for (const owner of names.size > 0 ? owners : [])
    if (!home || (await home.list(checkpointsOf(owner))))
      return new Blob(formatOf(file).moves!.inheritCheckpoints(file, owner).document.pieces());
  return content;
}

/** Copies a project's memory once all its sessions have gone. The old copy stays, so that undoing the move loses nothing. */
export async function bringMemory(
  from: Located,
  to: Located,
  { gone, isDryRun }: { gone: ReadonlySet<string>; isDryRun?: boolean },
): Promise<Sentence[]> {
  const top = from.path + PROJECTS.memory;
  const folder = `${from.path || `${from.store.name}/`}${PROJECTS.memory.slice(0, -1)}`;
  try {
    const { files } = await listFolder(from.store, top);
    if (files.length === 0) return [];
    const stays = ({ name }: { name: string }): boolean =>
      USUAL_HOME.isSessionFile(name) &&
      !USUAL_HOME.needsOpening(name) &&
      !USUAL_HOME.picker?.setAsideFrom(name) &&
      !gone.has(from.path + name);
    if ((await from.store.list(from.path))?.some(stays)) return [say('memory-stays', { folder })];
    const names: string[] = [];
    for (const old of files) {
      const path = to.path + old.slice(from.path.length);
      const content = (await from.store.read(old))!;
      const there = await to.store.read(path);
      if (there && (await hashOf(there)) !== (await hashOf(content))) names.push(old.slice(top.length));
      if (!there && !isDryRun) await writeNew(to.store, [{ path, content, modified: content.lastModified }]);
    }
    if (names.length > 0) return [say('memory-differs', { names, folder })];
    return [isDryRun ? say('memory-to-take') : say('memory-taken')];
  } catch (error) {
    return [say('memory-not-taken', { folder, reason: reasonFor(error) })];
  }
}

/** Writes a new session with its side files, by their paths inside its folder. It overwrites nothing. */
export async function addSession(
  { store, path }: Located,
  content: Blob,
  sides: readonly NewFile[],
): Promise<{ path: string } | Refusal> {
  const inOwnFolder = sides.map((side) => ({ ...side, path: `${sessionIdOf(path)}/${side.path}` }));
  return writing(store, path, async () => {
    const made = await readForProject(new File([content], nameOf(path)));
    if (!isRefusal(made)) await bringCheckpoints(made, { store, path });
    await addFiles(store, path, [...inOwnFolder, { path, content }]);
    return { path };
  });
}

/** The same for a branch, in the project of the session at `neighbour`. */
export async function addBranch(neighbour: Located, name: string, content: Blob, sides: readonly NewFile[]) {
  const place = { store: neighbour.store, path: projectFolderOf(neighbour.path) + name };
  return addSession(place, await withInheritance(content, place), sides);
}
