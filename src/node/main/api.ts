// What src/workspace/api/api.d.ts declares.
import { resolve } from 'node:path';
import { isRefusal, sentences } from '../../core/common/sentences';
import { MAIN } from '../../core/conversation/places';
import type { IndexedFile } from '../../core/document/indexed-file';
import { formatOf } from '../../core/formats/format';
import { listOf } from '../../core/text/words';
import { redactSessions, type RedactedSession } from '../../workspace/bulk/redact-sessions';
import { scanFiles } from '../../workspace/bulk/scan';
import { makeExport } from '../../workspace/export/make-export';
import { Failure, reasonFor, unlessRefused } from '../../workspace/files/failure';
import { finish } from '../../workspace/jobs/jobs';
import { fixSession, noSuchChoice, slimSession } from '../../workspace/operations/changes';
import { checkSession } from '../../workspace/operations/check';
import { deleteFromSession, editSession, noteInSession, rewindSession } from '../../workspace/operations/corrections';
import { exportDocument, FORMATS } from '../../workspace/operations/export';
import { filesOfExport, redactedIn } from '../../workspace/operations/redact';
import { showSession } from '../../workspace/operations/show';
import { usageOf } from '../../workspace/operations/usage';
import type { Session } from '../../workspace/session/session';
import { archiveHistory } from '../archive';
import {
  addBeside,
  bringCheckpointsTo,
  filesNow,
  hardLinkNote,
  hardLinksOf,
  makeBranch,
  resumeCopyAt,
  saveInPlace,
  trashSession,
  writeCopy,
  type SessionFiles,
} from '../outputs';
import { filtersOf } from '../terminal/filters';
import { importFile } from '../import-file';
import { earlierAmong, libraryOf } from '../library';
import { profileOf } from '../profile';
import { copyToBringBack, findRestorable, restoreFrom } from '../restore';
import { scrubHistory } from '../scrub';
import { findTarget, findTargets, FOLDER_UNREAD, openTarget, streamTarget, type Target } from '../targets';
import { listOfSessions } from '../terminal/whereabouts';
import type * as Api from '../../workspace/api/api';

const say = sentences({
  'no-copy': ({ id }: { id: string }) => `Neither the archive nor the trash has a copy of ${id} to bring back.`,
});

export class SutureError extends Error implements Api.SutureError {
  override readonly name = 'SutureError';

  constructor(
    message: string,
    readonly code: string,
  ) {
    super(message);
  }
}

/** Makes a function reject with a SutureError, whatever stopped it. */
const refusing =
  <Given extends unknown[], Result>(work: (...given: Given) => Promise<Result>) =>
  (...given: Given): Promise<Result> =>
    work(...given).catch((error: unknown) => {
      if (error instanceof SutureError) throw error;
      const { text, code } = reasonFor(error);
      throw new SutureError(text, code);
    });

interface Held {
  target: Target;
  session: Session;
  isForSharing: boolean;
  /** The side files that a shared copy leaves out, because no check can read them. */
  withoutFiles?: string[];
}

const held = new WeakMap<Api.OpenSession, Held>();

function heldFor(handle: Api.OpenSession): Held {
  const found = held.get(handle);
  if (!found) throw new SutureError('This function takes a session that open() returned.', 'wrong-call');
  return found;
}

function ownFile({ session: { transcript, history }, isForSharing }: Held): IndexedFile {
  return isForSharing ? formatOf(transcript).sharing.copyOf(history.files).get(MAIN)! : transcript;
}

/** A redacted session's copy has its names redacted too. */
async function filesToCopy({ session, isForSharing, withoutFiles }: Held): Promise<SessionFiles> {
  const { files, redacted } = session.history;
  if (redacted.length === 0 && !isForSharing) return filesNow(session);
  return filesOfExport(
    await finish(makeExport({ name: session.name, files, redacted }, { format: 'zip', isForSharing, withoutFiles })),
  );
}

export const open: typeof Api.open = refusing(async (given) => {
  const target = await (typeof given === 'string' ? findTarget(given) : streamTarget([given]));
  const state: Held = { target, session: await openTarget(target), isForSharing: false };
  const handle: Api.OpenSession = {
    path: target.path,
    id: target.id,
    bytes: () => Buffer.concat(ownFile(state).document.pieces()),
    saveAs: refusing(async (path) => writeCopy(resolve(path), await filesToCopy(state))),
    resumeCommand: (path) => resumeCopyAt(state.session, resolve(path)) ?? null,
    saveInPlace: refusing(async () => {
      if (!state.isForSharing) return saveInPlace(target, state.session);
      throw new SutureError(
        'A copy for sharing leaves out the session’s other branches. Use saveAs().',
        'sharing-in-place',
      );
    }),
  };
  held.set(handle, state);
  return handle;
});

const heldOf = async (input: Api.Input): Promise<Held> =>
  heldFor(typeof input === 'string' || input instanceof Uint8Array ? await open(input) : input);

type Operation<Options, Result> = (session: Session, options: Options) => Result | Promise<Result>;

/** An operation that only reads takes any input, and one that changes a session takes only an open one. */
const reads = <Options, Result>(operation: Operation<Options, Result>) =>
  refusing(async (input: Api.Input, options: Options = {} as Options) =>
    operation((await heldOf(input)).session, options),
  );
const changes = <Options, Result>(operation: Operation<Options, Result>) =>
  refusing(async (handle: Api.OpenSession, options: Options = {} as Options) =>
    operation(heldFor(handle).session, options),
  );

export const show: typeof Api.show = reads(showSession);
export const check: typeof Api.check = reads(checkSession);
export const edit: typeof Api.edit = changes(editSession);
export const deleteRows: typeof Api.deleteRows = changes(deleteFromSession);
export const note: typeof Api.note = changes(noteInSession);
export const rewind: typeof Api.rewind = changes(rewindSession);
export const slim: typeof Api.slim = changes(slimSession);

export const branch: typeof Api.branch = refusing(async (input, { turn, output }) => {
  const { target, session } = await heldOf(input);
  const { copy, ...made } = makeBranch(session, turn, output);
  if (output === undefined) return { ...made, output: await addBeside(target, copy) };
  await writeCopy(resolve(output), copy.files);
  await bringCheckpointsTo(output, copy);
  return { ...made, output: resolve(output) };
});

export const trash: typeof Api.trash = refusing(async (given) =>
  trashSession(typeof given === 'string' ? await findTarget(given) : heldFor(given).target),
);

export const fix: typeof Api.fix = changes(async (session, options: Api.FixOptions) => {
  const before = session.history.files;
  const { unused, ...fixed } = await fixSession(session, options);
  if (unused[0] === undefined) return fixed;
  session.history.commit({ label: 'undo' }, before);
  throw new Failure(noSuchChoice(unused[0]));
});

export const scan: typeof Api.scan = reads(async ({ history, unread }, options: Api.ScanOptions) => {
  const { ok, findings, notes } = await scanFiles(history.files, unread, await profileOf(options));
  return { ok, findings, notes };
});

export const scrub: typeof Api.scrub = refusing((options) => scrubHistory(options));

export const redact: typeof Api.redact = refusing(async (handle, options = {}) => {
  const state = heldFor(handle);
  const source = { path: state.session.name, open: async () => state.session };
  const results = redactSessions([source], await profileOf(options), {
    format: 'zip',
    isForSharing: options.forSharing,
  });
  const result = unlessRefused<RedactedSession>((await results.next()).value);
  const redacted = redactedIn(result, options);
  state.withoutFiles = [...(state.withoutFiles ?? []), ...result.removed.files];
  state.isForSharing ||= options.forSharing === true;
  const linked = await hardLinksOf(state.target, state.session);
  return linked.length > 0 ? { ...redacted, notes: [...redacted.notes, hardLinkNote(linked)] } : redacted;
});

export const exportSession: typeof Api.exportSession = reads(async (session, options: Api.ExportOptions) => {
  if (!FORMATS.includes(options.format)) throw new SutureError(`The formats are ${listOf(FORMATS)}.`, 'wrong-call');
  return (await exportDocument(session, options)).content.text();
});

export const importSession: typeof Api.importSession = refusing((path, options = {}) => importFile(path, options));

export { deleteRows as delete, exportSession as export, importSession as import };

export const list: typeof Api.list = refusing(async (words = []) => {
  const { targets } = await findTargets([words].flat(), { reach: 'absent', takesTwins: true });
  const library = await libraryOf(targets);
  await library.readTitles();
  return listOfSessions(
    library,
    library.summaries().map((summary) => ({ ...summary, target: library.targetAt(summary.path) })),
  );
});

export const archive: typeof Api.archive = refusing((options = {}) => archiveHistory(options));

export const restore: typeof Api.restore = refusing(async (word) => {
  const session = await findRestorable(word);
  // Undoing a save is the command's alone.
  const copy = await copyToBringBack({ ...session, backups: [] });
  if (!copy || copy.kind === 'prompts') throw new Failure(say('no-copy', session.found));
  const { path, id, notes } = await restoreFrom({ ...session, found: { ...session.found, copy } });
  return { path, id, notes };
});

export const usage: typeof Api.usage = refusing(async (words = [], options = {}) => {
  const { targets, unread } = await findTargets([words].flat(), { reach: 'archived', takesTwins: true });
  const library = await libraryOf(targets);
  const counted = await usageOf(library, { by: options.by, ...filtersOf(options) }, {}, earlierAmong(targets));
  const sessions = counted.sessions.map(({ path: inLibrary, totals }) => {
    const { path, id } = library.targetAt(inLibrary);
    return { path, id, ...(isRefusal(totals) ? { error: totals.refused } : { totals }) };
  });
  const failed = unread.map((path) => ({ path, id: '', error: FOLDER_UNREAD.text }));
  return { ...counted, sessions: [...sessions, ...failed] };
});
