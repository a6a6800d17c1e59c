import { MAIN } from '../../core/conversation/places';
import { asOpened, patchFiles } from '../../core/document/carry';
import type { Files } from '../../core/document/files';
import { patchBetween } from '../../core/document/patch';
import { stepsFor } from '../../core/document/place-patch';
import type { PathsToChange } from '../../core/formats/edits';
import { conversationOf, formatOf } from '../../core/formats/format';
import { PROJECTS } from '../../core/library/layout';
import { unsealVersion1 } from './version-1';
import { sealWork, unsealWork, type SealedWork, type Work } from './work';
import type { ListedWork, WorkNote, WorkStore } from './work-store';

/** Work that an earlier opening stored for the open session. It stays stored until it is restored or discarded. */
export interface WaitingWork {
  note: ListedWork;
  work: Work;
  sealed: SealedWork;
  /** The files that it changed, but that it has no patch for here. */
  missing: string[];
  /** Restoring it was tried, and some of its lines are different now. */
  hasConflict: boolean;
}

/** What the page says of the work that Restore would bring back. */
export interface WorkOffer {
  changedLines: number;
  typedTexts: number;
  savedAt: number;
  isFileChanged: boolean;
  isInUse: boolean;
  hasConflict: boolean;
}

async function open(store: WorkStore, note: ListedWork, files: Files): Promise<WaitingWork | undefined> {
  const stored = await store.get(note.id);
  if (stored?.version === 2) {
    const work = await unsealWork(stored, note.fileSize, files.get(MAIN)!);
    return work && { note, work, sealed: stored, missing: [], hasConflict: false };
  }
  const first = stored?.version === 1 ? await unsealVersion1(stored, files) : undefined;
  if (!first) return undefined;
  const sealed = await sealWork(first.work, files, { hasUnknownValues: first.work.takesTextOut });
  // Version 1 opens only while its file is unchanged or longer, so it moves to the present one at the first chance.
  const moved = { ...note, id: crypto.randomUUID(), fileSize: files.get(MAIN)!.document.base.size };
  const isMoved = first.missing.length === 0 && (await store.put(moved, sealed));
  if (isMoved) await store.remove(note.id);
  return { note: isMoved ? moved : note, ...first, sealed, hasConflict: false };
}

const isOnDisk = ({ work, missing }: WaitingWork, files: Files): boolean =>
  work.typed.size + missing.length === 0 &&
  [...work.patches].every(
    ([path, patch]) => files.has(path) && stepsFor(asOpened(files.get(path)!), patch)?.length === 0,
  );

/** The stored work for a file with this name or this size that its content opens, and that it does not have yet. */
export async function findWaitingWork(
  store: WorkStore,
  own: Pick<WorkNote, 'id' | 'name' | 'path'>,
  files: Files,
): Promise<WaitingWork[]> {
  const { size } = files.get(MAIN)!.document.base;
  const found: WaitingWork[] = [];
  for (const note of await store.list()) {
    const waiting =
      note.id !== own.id && (note.name === own.name || note.fileSize === size) && (await open(store, note, files));
    if (!waiting) continue;
    if (!isOnDisk(waiting, files)) found.push(waiting);
    // Elsewhere this may be only a downloaded copy, and the original may still be opened.
    else if (own.path !== undefined && note.path === own.path && !note.isInUse) await store.remove(note.id);
  }
  return found;
}

/** The same work as it is stored now, where another tab has gone on with it. */
export async function renewed(store: WorkStore, waiting: readonly WaitingWork[], files: Files): Promise<WaitingWork[]> {
  const notes = await store.list();
  const all = waiting.map(async (old) => {
    const note = notes.find(({ id, writes }) => id === old.note.id && writes !== old.note.writes);
    return (note && (await open(store, note, files))) ?? old;
  });
  return Promise.all(all);
}

/** What is offered first: this tab's own work, then that of others, and what did not fit last. */
export function offeredFirst(waiting: readonly WaitingWork[]): WaitingWork[] {
  const rank = ({ hasConflict, note }: WaitingWork): number => (hasConflict ? 2 : Number(!note.isFromThisTab));
  const best = Math.min(...waiting.map(rank));
  return waiting.filter((work) => rank(work) === best);
}

export function offerOf(waiting: readonly WaitingWork[], fileSize: number): WorkOffer | undefined {
  const offered = offeredFirst(waiting);
  const notes = offered.map(({ note }) => note);
  const sum = (field: 'changedLines' | 'typedTexts'): number => notes.reduce((total, note) => total + note[field], 0);
  return (
    offered[0] && {
      changedLines: sum('changedLines'),
      typedTexts: sum('typedTexts'),
      savedAt: notes.at(-1)!.savedAt,
      isFileChanged: offered.some(({ work }) => (work.patches.get(MAIN)?.size ?? fileSize) !== fileSize),
      isInUse: notes.every(({ isInUse }) => isInUse),
      hasConflict: offered[0].hasConflict,
    }
  );
}

// Makes stored work again on a session's files, also if the session has been moved to another project since.

interface Remade {
  /** The files that the work changes. */
  changed: Files;
  /** The same change on the lines that it was first made on, which are the keys to its redacted values. */
  asMade: { before: Files; after: Files };
}

/**
 * A move rewrites nearly every line, so the work knows none of them. It is made on the session as it would be back in
 * its old project, and then moved again with it.
 */
function acrossMove({ patches, folder }: Work, files: Files, id: string, paths: PathsToChange): Remade | undefined {
  const { moves } = formatOf(files.get(MAIN)!);
  const here = conversationOf(files).about().realCwd;
  if (!moves || !here || !folder || here === folder) return undefined;
  function moved(all: Files, from: string, to: string): Files {
    const texts = new Map([...all].filter(([path]) => path === MAIN || moves!.mayHoldPaths(path)));
    return new Map([
      ...all,
      ...moves!.relocate(texts, { home: PROJECTS.nameFor(from), to, id, newId: id, paths }).files,
    ]);
  }
  const before = moved(files, here, folder);
  const after = patchFiles(before, patches);
  if (!after) return undefined;
  const plain = moved(before, folder, here);
  const edited = moved(new Map([...before, ...after]), folder, here);
  const changed = patchFiles(
    files,
    new Map(
      [...after.keys()].map((path) => [path, patchBetween(plain.get(path)!.document, edited.get(path)!.document)]),
    ),
  );
  return changed && { changed, asMade: { before, after } };
}

/** Undefined if one of its lines has changed since. It leaves out the changes to a file that is missing. */
export function remake(whole: Work, files: Files, id: string): Remade | undefined {
  const work = { ...whole, patches: new Map([...whole.patches].filter(([path]) => files.has(path))) };
  const moved = acrossMove(work, files, id, 'recorded') ?? acrossMove(work, files, id, 'all');
  if (moved) return moved;
  const changed = patchFiles(files, work.patches);
  return changed && { changed, asMade: { before: files, after: changed } };
}
