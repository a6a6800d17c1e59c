import { decode } from '../bytes/bytes';
import { Draft } from '../edit/draft';
import { MAIN } from '../edit/history';
import { removeOnCourse } from '../edit/keep-course';
import type { SideFiles } from '../edit/plan';
import { rewriteStrings } from '../edit/rewrite-strings';
import { thinkingFrom } from '../edit/thinking';
import { count } from '../text/words';
import type { Block } from '../transcript/block';
import { isSpoken } from '../transcript/entry';
import { isPlainFile } from '../transcript/files';
import { isLineBased } from '../transcript/side-files';
import type { Transcript } from '../transcript/transcript';
import type { Copy, CopyFinder } from './copy-finder';

export interface SweepOptions {
  finder: CopyFinder;
  replacementFor: (copy: Copy) => string;
  /** Remove all thinking from the first changed record on, not only the thinking that holds a copy. */
  removesLaterThinking: boolean;
  /** Another change to make first, with the first line where the model would notice it. */
  prepare?: (file: Transcript) => { after: Transcript; from: number };
}

export interface Swept {
  after: Transcript;
  sideFiles: SideFiles;
  copies: number;
  cutCopies: number;
  thinking: number;
  /** Copies in ids, signatures and image data, which are never altered. */
  leftInStructure: number;
}

/** Replaces every copy in a session and its side files. Thinking that holds one is removed, never rewritten. */
export function sweep(
  transcript: Transcript,
  sideFiles: SideFiles,
  { finder, replacementFor, removesLaterThinking, prepare }: SweepOptions,
): Swept {
  const totals = { copies: 0, cutCopies: 0, thinking: 0, leftInStructure: 0 };

  function sweepFile(given: Transcript, name: string): Transcript {
    const hasLines = name === MAIN || isLineBased(name);
    const { after: file, from } = (hasLines && prepare?.(given)) || { after: given, from: Infinity };
    const draft = new Draft(file);
    const thinking = new Set<Block>();
    let firstChanged = from;
    for (const entry of file.entries) {
      if (!finder.mayHold(decode(file.bytes(entry)))) continue;
      rewriteStrings(
        draft,
        entry,
        (text, path, standing) => {
          const copies = finder.find(text);
          if (copies.length === 0) return [];
          if (standing === 'structure') totals.leftInStructure += copies.length;
          else {
            totals.copies += copies.length;
            totals.cutCopies += copies.filter(({ isCut }) => isCut).length;
            const block = standing === 'thinking' && entry.blocks[path[2] as number];
            if (block) thinking.add(block);
            if (isSpoken(entry) ? path[0] === 'message' : entry.uuid !== undefined && entry.type !== 'progress')
              firstChanged = Math.min(firstChanged, entry.line);
          }
          return copies.map((copy) => ({ start: copy.start, end: copy.end, text: replacementFor(copy) }));
        },
        isPlainFile(name),
      );
    }
    const rewritten = file.apply(draft.steps({ isLineBased: hasLines }));
    if (removesLaterThinking) for (const block of thinkingFrom(file, firstChanged)) thinking.add(block);
    totals.thinking += thinking.size;
    const again = [...thinking].map(({ entry, index }) => rewritten.entry(entry.line)!.blocks[index]!);
    return again.length > 0 ? removeOnCourse(rewritten, again).after : rewritten;
  }

  const after = sweepFile(transcript, MAIN);
  const swept = [...sideFiles].map(([path, file]) => [path, sweepFile(file, path)] as const);
  return { after, sideFiles: new Map(swept.filter(([path, file]) => file !== sideFiles.get(path))), ...totals };
}

export function describeSweep({ copies, cutCopies, thinking, leftInStructure, sideFiles }: Swept): string[] {
  const cut = cutCopies > 0 ? `, ${cutCopies} of them cut short` : '';
  const lines = copies > 0 ? [`Replaces ${count(copies, 'copy', 'copies')}${cut}.`] : [];
  if (sideFiles.size > 0) lines.push(`Changes ${count(sideFiles.size, 'side file')} too.`);
  if (thinking > 0) lines.push(`Removes ${count(thinking, 'thinking block')}: signed thinking cannot be rewritten.`);
  if (leftInStructure > 0)
    lines.push(
      `Leaves ${count(leftInStructure, 'match', 'matches')} in ids, signatures, image data or the format’s own keywords, which are never altered.`,
    );
  return lines;
}
