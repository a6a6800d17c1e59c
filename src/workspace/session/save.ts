// An open session and its files on disk: taking what has changed there, and saving over them.
import { concat, encode } from '../../core/bytes/bytes';
import { folderOf, nameOf, SESSION_NAME, sessionIdOf } from '../../core/common/paths';
import { isRefusal, refuse, sentences, type Refusal } from '../../core/common/sentences';
import { limitsOf } from '../../core/conversation/about';
import { MAIN } from '../../core/conversation/places';
import { asOpened, isGrowthOf, patchFiles } from '../../core/document/carry';
import { CARRY_CONFLICT } from '../../core/document/conflict';
import { Document } from '../../core/document/document';
import type { Files } from '../../core/document/files';
import { IndexedFile } from '../../core/document/indexed-file';
import { unsavedPatches } from '../../core/document/patch';
import { conversationOf, doctorOf, formatOf, readSideFile } from '../../core/formats/format';
import type { FileGroup } from '../../core/library/layout';
import { pruneBackups, snapshotOf } from '../backups/backups';
import { noteRedaction, type ChangedLines } from '../backups/format';
import { twinsOf } from '../backups/namesakes';
import { CHANGED_ON_DISK, demandQuiet, replaceFiles, writing, type FileChange } from '../backups/write-files';
import { Failure, orRefusal, reasonFor } from '../files/failure';
import { findSession, readAll, readGroup, type SessionOnDisk } from '../files/session-files';
import { hashOf } from '../files/source';
import { Session, STALE, type SessionState } from './session';

const say = sentences({
  'not-in-a-store': 'This session was not opened from a folder.',
  'would-harm-resume': ({ problem }: { problem: string }) =>
    `The session was not saved, because the changes would harm resume. ${problem}`,
  'nothing-to-save': 'Nothing is changed, so there is nothing to save.',
});

/** Keeps an open session in step with its files. */
export function following(session: Session) {
  /** Reads the files anew, and lets `adopt` put them into the history or refuse to. */
  async function readAgain(found: SessionOnDisk | undefined, adopt: (files: Files) => Refusal | boolean) {
    const fresh = await orRefusal(readAll(found));
    if (isRefusal(fresh)) return fresh;
    const outcome = adopt(fresh.files);
    if (outcome !== true) return outcome;
    session.origin!.read = found!;
    session.unread = fresh.unread;
    session.disk = 'same';
    return true;
  }

  function takeNewVersion(adopt: (files: Files) => Refusal | boolean): Promise<SessionState | Refusal> {
    return session.inTurn(async () => {
      const { origin } = session;
      if (!origin) return refuse(say('not-in-a-store'));
      const outcome = await findSession(origin.store, origin.read).then(
        (found) => readAgain(found, adopt),
        (error: unknown) => refuse(reasonFor(error)),
      );
      return isRefusal(outcome) ? outcome : session.moved();
    });
  }

  return {
    /** Looks at the disk, and takes a new version unless changes stand in the way. `group` adds side files that lie elsewhere. */
    follow: (group?: FileGroup): Promise<SessionState> =>
      session.inTurn(async () => {
        const { origin } = session;
        if (origin && session.twins) [session.twins] = await twinsOf([{ ...origin, path: origin.read.main }]);
        // A folder that is out of reach has not lost its sessions.
        const found = origin && (await findSession(origin.store, group ?? origin.read).catch(() => origin.read));
        if (!origin || found?.version === origin.read.version) return ((session.disk = 'same'), session.state());
        if (!found || session.disk !== 'conflict') session.disk = found ? 'newer' : 'deleted';
        if (!found || session.changedLines > 0) return session.state();
        let isGrowth = false;
        const isTaken = await readAgain(found, (files) => {
          if (session.changedLines > 0) return false;
          const before = session.history.files;
          isGrowth = [...before].every(([path, file]) => files.has(path) && isGrowthOf(file, files.get(path)!));
          session.history.rebase(files);
          return true;
        });
        return isTaken === true && !isGrowth ? session.moved() : session.state();
      }),

    /** Makes the unsaved changes again on the version on disk, as one undo step. */
    carryChanges: (): Promise<SessionState | Refusal> =>
      takeNewVersion((files) => {
        const { history } = session;
        const carried = patchFiles(files, unsavedPatches(history.files));
        const change = history.unsaved;
        if (!carried) return ((session.disk = 'conflict'), refuse(CARRY_CONFLICT));
        history.revertTo(files);
        history.commit(change, carried);
        return true;
      }),

    /** Takes the version on disk without the changes, as they were at `revision`. */
    discardChanges: (revision: number): Promise<SessionState | Refusal> =>
      takeNewVersion((files) => {
        if (revision !== session.revision) return refuse(STALE);
        session.history.revertTo(files);
        return true;
      }),
  };
}

interface Saved {
  state: SessionState;
  /** The path of the backup that was made. */
  backup: string;
  /** The backups hold text that the session no longer does. */
  tookTextOut: boolean;
  /** The side files that were not open, and so not changed. */
  unread: string[];
}

function linesChangedIn(document: Document): ChangedLines {
  const lines: ChangedLines = { changed: [], deleted: [], insertedAfter: [] };
  for (const { line, before, after } of document.changes())
    lines[before ? (after ? 'changed' : 'deleted') : 'insertedAfter'].push(document.openedNumber(line));
  return lines;
}

/** A file as it would be if it were opened again. */
function reopened(path: string, file: IndexedFile): IndexedFile {
  const pieces = file.document.pieces();
  return path === MAIN ? IndexedFile.of(file.indexer, pieces) : readSideFile(formatOf(file), path, concat(pieces));
}

export function saving(session: Session) {
  const introducedProblems = (): string[] => doctorOf(session.transcript).problemsSince(asOpened(session.transcript));

  async function replace({ store, read }: NonNullable<Session['origin']>): Promise<Saved> {
    const { history } = session;
    const now = await findSession(store, read);
    if (now?.version !== read.version) {
      session.disk = now ? 'newer' : 'deleted';
      throw new Failure(CHANGED_ON_DISK);
    }
    const snapshot = await snapshotOf(
      now,
      conversationOf(new Map([[MAIN, asOpened(session.transcript)]])).about().title,
    );
    await demandQuiet(store, snapshot);
    const originals = new Map(snapshot.files.map((original) => [original.path, original]));
    const changed = [...history.files].filter(([, { document }]) => document.isChanged);
    const changes = new Map<string, FileChange>();
    for (const [name, { document }] of changed) {
      const path = name === MAIN ? now.main : now.sides.get(name)!;
      if (originals.get(path)?.sha256 !== (await hashOf(document.base.read(0, document.base.size))))
        throw new Failure(CHANGED_ON_DISK);
      changes.set(name, { path, content: new Blob(document.pieces()), lines: linesChangedIn(document) });
    }
    const files = new Map([...history.files, ...changed.map(([path, file]) => [path, reopened(path, file)] as const)]);
    const sides = new Map(now.sides);
    const format = formatOf(session.transcript);
    const title = format.edits?.titleFileFor(session.transcript, history.sideFiles);
    // Only the client's own files have a folder that it reads.
    if (title !== undefined && SESSION_NAME.test(nameOf(now.main))) {
      const name = format.home!.picker!.titleFile;
      sides.set(name, `${sessionIdOf(now.main)}/${name}`);
      changes.set(name, { path: sides.get(name)!, content: title === null ? null : new Blob([title]) });
      if (title === null) for (const map of [sides, files]) map.delete(name);
      else files.set(name, readSideFile(format, name, encode(title)));
    }
    const { backup, written } = await replaceFiles(store, 'save', snapshot, [...changes.values()].reverse());
    const tookTextOut = history.unsaved.takesTextOut === true;
    if (tookTextOut) await noteRedaction(store, backup);
    await pruneBackups(store, folderOf(now.main));

    // It goes on from what it wrote, not from what is there by now: any later line is then news, like any other.
    const asWritten = async (path: string): Promise<File> => written.get(path) ?? originals.get(path)!.file;
    session.origin!.read = (await readGroup({ read: asWritten }, { main: now.main, sides }))!;
    history.rebase(files);
    const state = session.moved();
    await session.keep();
    return { state, backup, tookTextOut, unread: session.unread };
  }

  return {
    /** What Doctor finds now and did not find in the file as it was read. */
    introducedProblems,

    /** Writes the changes over the session's files, after a backup. They can still be undone afterwards. */
    save: (): Promise<Saved | Refusal> =>
      session.inTurn(async () => {
        const { origin } = session;
        if (!formatOf(session.transcript).canSaveInPlace)
          return refuse(limitsOf(formatOf(session.transcript)).saveInPlace);
        if (!origin) return refuse(say('not-in-a-store'));
        if (session.changedLines === 0) return refuse(say('nothing-to-save'));
        const [problem] = introducedProblems();
        if (problem !== undefined) return refuse(say('would-harm-resume', { problem }));
        session.isSaving = true;
        return writing(origin.store, origin.read.main, () => replace(origin)).finally(() => (session.isSaving = false));
      }),
  };
}
