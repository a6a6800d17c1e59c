import { NEWLINE, sameBytes, withoutTerminator, type Bytes } from '../bytes/bytes';
import { invert, type Step } from '../bytes/document';
import { Draft } from '../edit/draft';
import { remove } from '../edit/remove';
import type { Entry } from '../transcript/entry';
import type { Transcript } from '../transcript/transcript';

const sameText = (a: Bytes | null, b: Bytes | null): boolean =>
  a !== null && b !== null && sameBytes(withoutTerminator(a), withoutTerminator(b));

export const asOpened = (edited: Transcript): Transcript => edited.apply(edited.document.changes().map(invert));

/** How many lines at the start of a file as it was opened are still there in a new version. */
function sharedLines({ document: old }: Transcript, { document: fresh }: Transcript): number {
  let shared = 0;
  while (sameText(old.original(shared), fresh.original(shared))) shared++;
  return shared;
}

/** Whether every whole line of a file as it was opened is still where it was. */
export function isGrowthOf(old: Transcript, fresh: Transcript): boolean {
  const { base } = old.document;
  const isLastWhole = base.read(base.size - 1, base.size)[0] === NEWLINE;
  return sharedLines(old, fresh) >= base.lineCount - Number(!isLastWhole);
}

/**
 * Makes the changes of `edited` again on a new version of its file. New records that hang from a deleted one are
 * relinked. Gives undefined if a changed line was changed on disk too.
 */
export function carry(edited: Transcript, fresh: Transcript): Transcript | undefined {
  const shared = sharedLines(edited, fresh);
  // The lines after the shared ones, by length.
  const later = new Map<number, Entry[]>();
  for (const entry of fresh.entries.slice(shared)) {
    const { length } = withoutTerminator(fresh.bytes(entry));
    (later.get(length) ?? later.set(length, []).get(length)!).push(entry);
  }
  const holding = (bytes: Bytes | null): number[] =>
    (later.get(bytes ? withoutTerminator(bytes).length : -1) ?? [])
      .filter((entry) => sameText(fresh.bytes(entry), bytes))
      .map(({ line }) => line);

  const steps = new Map<number, Step>();
  for (const { line, before, after } of edited.document.changes()) {
    const anchor = Math.floor(line);
    const places = anchor < shared ? [anchor] : holding(edited.document.original(anchor));
    const moved = places[0]! + (line - anchor);
    if (places.length === 1) steps.set(moved, { line: moved, before: fresh.document.line(moved), after });
    // A half-written last line that was only given its newline, or a change that the disk has already.
    else if (!sameText(before, after) && holding(after).length === 0) return undefined;
  }

  const deleted = [...steps.values()].flatMap(({ line, after }) => (after ? [] : fresh.entry(line)!));
  const draft = new Draft(fresh);
  remove(draft, deleted, { keepsOtherHalf: true });
  for (const step of draft.steps()) if (step.line >= shared && !steps.has(step.line)) steps.set(step.line, step);
  return fresh.apply([...steps.values()].sort((a, b) => a.line - b.line));
}
