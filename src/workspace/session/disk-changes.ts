import { isRefusal, refuse, sentences, type Refusal } from '../../core/common/sentences';
import { isGrowthOf, patchFiles } from '../../core/document/carry';
import { CARRY_CONFLICT } from '../../core/document/conflict';
import type { Files } from '../../core/document/files';
import { unsavedPatches } from '../../core/document/patch';
import type { FileGroup } from '../../core/library/layout';
import { twinsOf } from '../backups/namesakes';
import { orRefusal, reasonFor } from '../files/failure';
import { findSession, readAll, type SessionOnDisk } from '../files/session-files';
import { Session, STALE, type SessionState } from './session';

const say = sentences({
  'not-in-a-store': 'This session was not opened from a folder.',
});

export const NOT_IN_A_STORE = say('not-in-a-store');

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
      if (!origin) return refuse(NOT_IN_A_STORE);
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
