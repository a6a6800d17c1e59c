import { sentences, type Sentence } from '../../core/common/sentences';
import { unsavedPatches } from '../../core/document/patch';
import { sessionIdOf } from '../../core/common/paths';
import { listOf } from '../../core/text/words';
import { letMessagesThrough } from '../jobs/jobs';
import { findWaitingWork, offeredFirst, remake, renewed, type WaitingWork } from '../unsaved/waiting-work';
import { sealWork, unsealRedacted } from '../unsaved/work';
import type { Records, WorkStore } from '../unsaved/work-store';
import { Session, type SessionState } from './session';

const say = sentences({
  'side-files-missing': ({ names }: { names: string[] }) =>
    `Your changes to ${listOf(names)} were not restored, but Suture still keeps them. Open the session together with its side files.`,
});

/** Stores an open session's unsaved work after every change, and brings back what earlier openings stored. */
export function keeping(session: Session) {
  let place: { store: WorkStore; id: string } | undefined;
  let writing = Promise.resolve(true);
  let isDue = false;
  let writes = 0;
  let discarded: { works: WaitingWork[]; records: Records } | undefined;

  const identity = (id: string) => ({ id, name: session.name, path: session.origin?.read.main });

  async function write({ store, id }: NonNullable<typeof place>): Promise<boolean> {
    // The rows of a change go to the page first.
    await letMessagesThrough();
    isDue = false;
    const { files, unsaved } = session.history;
    const { changedLines } = session;
    const typed = new Map(session.typed);
    if (changedLines + typed.size === 0) return store.remove(id).then(() => true);
    const folder = session.conversation.about().realCwd;
    const work = { patches: unsavedPatches(files), typed, takesTextOut: unsaved.takesTextOut === true, folder };
    const fileSize = session.transcript.document.base.size;
    const note = {
      ...identity(id),
      fileSize,
      savedAt: Date.now(),
      writes: ++writes,
      changedLines,
      typedTexts: typed.size,
    };
    return store.put(note, await sealWork(work, files, unsaved));
  }

  /** Gives the side files that it could not restore; undefined if it does not fit at all. */
  async function restore(waiting: WaitingWork): Promise<string[] | undefined> {
    const { work, sealed, missing } = waiting;
    const { files } = session.history;
    const absent = [...work.patches.keys()].filter((path) => !files.has(path));
    const remade = remake(work, files, sessionIdOf(session.name));
    const values = remade && (await unsealRedacted(sealed, remade.asMade.after, remade.asMade.before));
    // What is typed now in the same place would be lost.
    const isTypedOver = [...work.typed].some(([key, text]) => (session.typed.get(key) ?? text) !== text);
    if (!remade || isTypedOver) return undefined;
    if (session.history.files !== files) return restore(waiting);
    session.history.commit({ label: 'restore', takesTextOut: work.takesTextOut, ...values }, remade.changed);
    for (const [key, text] of work.typed) session.typed.set(key, text);
    return [...missing, ...absent];
  }

  async function takeOut(gone: readonly WaitingWork[]): Promise<Records> {
    const records: Records = [];
    // Another tab may still have it open, or have added to it since it was read here.
    for (const { id, writes: stored, isInUse } of await place!.store.list())
      if (!isInUse && gone.some(({ note }) => note.id === id && note.writes === stored))
        records.push(...(await place!.store.takeOut(id)));
    return records;
  }

  return {
    /** From now on, keeps unsaved work in `store`, and offers what is there already. `id` is this opening's own. */
    async keepIn(store: WorkStore, id: string): Promise<SessionState> {
      const where = (place = { store, id });
      session.keep = () => {
        if (!isDue) writing = writing.then(() => write(where)).catch(() => false);
        isDue = true;
        return writing;
      };
      if (session.changedLines + session.typed.size > 0) void session.keep();
      session.waiting = await findWaitingWork(store, identity(id), session.history.files);
      return session.state();
    },

    /** Settles once any save is over, and the work is stored as it is then. Gives whether all of it will outlast the tab. */
    keep: (): Promise<boolean> => session.inTurn(() => session.keep()),

    /** Settles once every change so far is stored, without storing anew. */
    whenKept: (): Promise<boolean> => (place ? writing : session.keep()),

    /** Makes the offered work again, on top of any change since. What does not fit goes on waiting. With `id`, only that work. */
    restoreWork: (id?: string): Promise<{ state: SessionState; notes: Sentence[] }> =>
      session.inTurn(async () => {
        const whole: WaitingWork[] = [];
        const names: string[] = [];
        if (place) session.waiting = await renewed(place.store, session.waiting, session.history.files);
        for (const waiting of id === undefined
          ? offeredFirst(session.waiting)
          : session.waiting.filter(({ note }) => note.id === id)) {
          const missing = await restore(waiting);
          waiting.hasConflict = !missing;
          if (!missing) continue;
          session.waiting = session.waiting.filter((other) => other !== waiting);
          if (missing.length === 0) whole.push(waiting);
          names.push(...missing);
        }
        session.changed();
        if (await session.keep()) await takeOut(whole);
        return { state: session.state(), notes: names.length > 0 ? [say('side-files-missing', { names })] : [] };
      }),

    async discardWork(): Promise<SessionState> {
      const offered = offeredFirst(session.waiting);
      session.waiting = session.waiting.filter((waiting) => !offered.includes(waiting));
      discarded = { works: offered, records: await takeOut(offered) };
      return session.state();
    },

    /** Stores and offers again what `discardWork` last took away. */
    async undoDiscard(): Promise<SessionState> {
      const last = discarded;
      discarded = undefined;
      if (last) await place!.store.putBack(last.records);
      session.waiting = [...session.waiting, ...(last?.works ?? [])];
      return session.state();
    },

    /** For when the store has been emptied. */
    forgetWaitingWork(): SessionState {
      session.waiting = [];
      discarded = undefined;
      return session.state();
    },

    /** The lines that the offered work changed or added, and the text that it holds typed. */
    exportWork: (): Blob =>
      new Blob(
        offeredFirst(session.waiting).flatMap(({ work }) => [
          ...[...work.patches.values()].flatMap(({ hunks }) =>
            hunks.flatMap(({ lines }) => lines.flatMap(({ after }) => (after ? [after] : []))),
          ),
          ...[...work.typed.values()].map((text) => `${text}\n`),
        ]),
      ),
  };
}
