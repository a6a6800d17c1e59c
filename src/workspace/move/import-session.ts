// Puts a copy of a session into the history: over the session if that is there, and otherwise as a new one.
import { decode, type Bytes } from '../../core/bytes/bytes';
import { folderOf } from '../../core/common/paths';
import { isRefusal, sentences, type Sentence } from '../../core/common/sentences';
import { MAIN } from '../../core/conversation/places';
import type { IndexedFile } from '../../core/document/indexed-file';
import { conversationOf, doctorOf, formatOf } from '../../core/formats/format';
import { PROJECTS, type FileGroup } from '../../core/library/layout';
import { count, listOf } from '../../core/text/words';
import type { Imported } from '../api/api.d';
import { fileIn, pruneBackups, snapshotNow } from '../backups/backups';
import { demandNoClient, putFiles, writing } from '../backups/write-files';
import { missingFrom, noteUnchanged, turnsAmong } from '../backups/later-work';
import { sessionsByName } from '../backups/namesakes';
import { Failure, unlessRefused } from '../files/failure';
import type { FileStore } from '../files/file-store';
import { readOpening, readSession } from '../files/read-session';
import { bringCheckpoints, readForProject, relocatedFiles } from './belongings';

export interface SessionCopy {
  /** Where its own lines do not tell, its modification time counts as the time when the copy was made. */
  file: File;
  /** By their paths inside the session's own folder. */
  sides: { path: string; source: File }[];
}

/** The folder of all projects, and what only its host knows of it. */
interface History {
  store: FileStore;
  groupOf(path: string): Promise<FileGroup>;
  /** When a file was last written. Its modification time does not tell, since a save keeps that. */
  writtenAt(path: string): Promise<number>;
}

const say = sentences({
  'no-working-folder':
    'This session records no working folder. Give the folder that you will run claude in, with --to.',
  'in-other-project': ({ folders }: { folders: string[] }) =>
    `The history has this session in ${listOf(folders)}, and importing it elsewhere would put one id in two projects. Import it without --to, and then move it.`,
  'in-several-projects': ({ folders }: { folders: string[] }) =>
    `The history has this session in ${listOf(folders)}. Say which one to replace: give its working folder with --to.`,
  'other-conversation': 'The history has another conversation under this id, which is never overwritten.',
  'has-later-turns': ({ what }: { what: string }) =>
    `The session has ${what} that this copy lacks, and has been written to since the copy was made. Nothing was imported. Make your changes again in the session as it is now.`,
  'redacted-since':
    'The session has been redacted since this copy was made, and the copy would bring back what was taken out. Nothing was imported. Redact the copy first, or make your changes again in the session as it is now.',
  'would-harm-resume': ({ problem }: { problem: string }) =>
    `The copy was not imported, because importing it would harm resume. ${problem}`,
  'copy-lacks': ({ what }: { what: string }) => `The copy leaves out ${what}. The backup has the session as it was.`,
});

const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i;

/** Clients go by a file's name. A copy that was given another name still records its id. */
function idOf(name: string, recorded = ''): string {
  const named = UUID.exec(name)?.[0];
  return (named && name.startsWith(named) ? named : UUID.exec(recorded)?.[0]) ?? named ?? crypto.randomUUID();
}

/** The folder of the project that a session goes into. */
async function projectFor(store: FileStore, name: string, cwd?: string, to?: string): Promise<string> {
  const folders = ((await sessionsByName(store, '')).get(name) ?? []).map((path) => folderOf(path).slice(0, -1));
  const wanted = to ?? cwd;
  const fitting = folders.find((folder) => wanted !== undefined && PROJECTS.isNameFor(folder, wanted));
  if (folders.length > 1 && to === undefined) throw new Failure(say('in-several-projects', { folders }));
  if (folders.length > 0 && to !== undefined && !fitting) throw new Failure(say('in-other-project', { folders }));
  const folder = fitting ?? folders[0] ?? (wanted && PROJECTS.nameFor(wanted));
  if (!folder) throw new Failure(say('no-working-folder'));
  return folder;
}

const holdsPlaceholder = (bytes: Bytes): boolean => decode(bytes).includes('[REDACTED-');

/** Whether a record that is redacted in the session is not redacted in the copy. */
function undoesRedaction(copy: IndexedFile, present: IndexedFile): boolean {
  const redacted = new Set(
    present.entries.filter((entry) => entry.uuid && holdsPlaceholder(present.bytes(entry))).map(({ uuid }) => uuid),
  );
  return copy.entries.some((entry) => redacted.has(entry.uuid) && !holdsPlaceholder(copy.bytes(entry)));
}

/** Throws if the copy would take later turns away, undo a later redaction or harm resume. Otherwise says what it leaves out. */
function compare(copy: IndexedFile, present: IndexedFile, madeAt: number, writtenAt: number): Sentence[] {
  const { all, atEnd, shared } = missingFrom(copy, present);
  const describe = (said: typeof all): string =>
    turnsAmong(said) > 0 ? count(turnsAmong(said), 'turn') : count(said.length, 'message');
  if (shared === 0 && all.length > 0) throw new Failure(say('other-conversation'));
  // The last turns of a session that has not changed since the copy was made can only have been deleted in the copy.
  const last = atEnd.findLast(({ startsTurn }) => startsTurn);
  // Sending or unpacking a file gives it a new time, so its lines are asked as well.
  const isOlder = writtenAt > madeAt || (last && formatOf(copy).moves!.predates(copy, present, last));
  const later = isOlder && atEnd.length > 0 ? atEnd : all.filter(({ time }) => time > madeAt);
  if (later.length > 0) throw new Failure(say('has-later-turns', { what: describe(later) }));
  if (writtenAt > madeAt && undoesRedaction(copy, present)) throw new Failure(say('redacted-since'));
  const [problem] = doctorOf(copy).problemsSince(present);
  if (problem !== undefined) throw new Failure(say('would-harm-resume', { problem }));
  return all.length > 0 ? [say('copy-lacks', { what: describe(all) })] : [];
}

/** The result's paths are the store's. `given` is the working folder to resume from, if not the recorded one. */
export async function importSession(history: History, { file, sides }: SessionCopy, given?: string): Promise<Imported> {
  const { store } = history;
  const transcript = unlessRefused(await readForProject(file));
  const about = conversationOf(new Map([[MAIN, transcript]])).about();
  const id = idOf(file.name, about.sessionId);
  const folder = await projectFor(store, `${id}.jsonl`, about.cwd, given);
  const path = `${folder}/${id}.jsonl`;

  async function write(): Promise<Imported> {
    await demandNoClient(store, path);
    const group = await history.groupOf(path);
    const placeOf = (side: string): string => group.sides.get(side) ?? `${folder}/${id}/${side}`;
    const places = sides.map((side) => placeOf(side.path));
    const snapshot = await snapshotNow(store, group, about.title, places);
    const own = fileIn(snapshot, path)?.file;
    // A session that was moved after the copy was made keeps its new folder.
    const isAtHome = PROJECTS.isNameFor(folder, about.cwd ?? '');
    const to = given ?? (own && !isAtHome ? (await readOpening(own)).cwd : undefined);
    const move = to !== undefined && to !== about.cwd && { home: '', to, id, newId: id, paths: 'recorded' as const };
    const relocated = move ? await relocatedFiles(transcript, sides, move) : undefined;
    const notes = relocated ? formatOf(transcript).moves!.describe([relocated.changes], to!) : [];
    const present = own && (await readSession(own));
    if (present && !isRefusal(present))
      notes.push(...compare(transcript, present, file.lastModified, await history.writtenAt(path)));

    const files = [...sides, { path: MAIN, source: file }].map((one, at) => ({
      path: places[at] ?? path,
      content: relocated?.contents.get(one.path) ?? one.source,
    }));
    await bringCheckpoints(transcript, { store, path });
    const { backup = null, isChanged } = await putFiles(store, 'save', snapshot, files);
    if (backup) await pruneBackups(store, folderOf(path));
    if (!isChanged) await noteUnchanged(store, path);
    const outcome = !own ? 'added' : isChanged ? 'replaced' : 'unchanged';
    return { id, path, cwd: to ?? about.cwd ?? null, outcome, backup, notes: notes.map(({ text }) => text) };
  }
  return unlessRefused(await writing(store, path, write));
}
