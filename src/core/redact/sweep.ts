import { decode } from '../bytes/bytes';
import { Draft } from '../edit/draft';
import { removeOnCourse } from '../edit/keep-course';
import type { SideFiles } from '../edit/plan';
import { rewriteStrings } from '../edit/rewrite-strings';
import { thinkingFrom } from '../edit/thinking';
import { count } from '../text/words';
import type { Block } from '../transcript/block';
import { isSpoken } from '../transcript/entry';
import { isLineBased } from '../transcript/side-files';
import type { Transcript } from '../transcript/transcript';
import type { Copy, CopyFinder } from './copy-finder';

export interface SweepOptions {
  finder: CopyFinder;
  replacementFor: (copy: Copy) => string;
  /** Remove all thinking from the first changed record on, not only the thinking that holds a copy. */
  removesLaterThinking: boolean;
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
  { finder, replacementFor, removesLaterThinking }: SweepOptions,
): Swept {
  const totals = { copies: 0, cutCopies: 0, thinking: 0, leftInStructure: 0 };

  function sweepFile(file: Transcript, hasLines: boolean): Transcript {
    const draft = new Draft(file);
    const thinking = new Set<Block>();
    let firstChanged = Infinity;
    for (const entry of file.entries) {
      if (!finder.mayHold(decode(file.bytes(entry)))) continue;
      rewriteStrings(draft, entry, (text, path, standing) => {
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
      });
    }
    const rewritten = file.apply(draft.steps({ isLineBased: hasLines }));
    if (removesLaterThinking) for (const block of thinkingFrom(file, firstChanged)) thinking.add(block);
    totals.thinking += thinking.size;
    const again = [...thinking].map(({ entry, index }) => rewritten.entry(entry.line)!.blocks[index]!);
    return again.length > 0 ? removeOnCourse(rewritten, again).after : rewritten;
  }

  const after = sweepFile(transcript, true);
  const swept = [...sideFiles].map(([path, file]) => [path, sweepFile(file, isLineBased(path))] as const);
  return { after, sideFiles: new Map(swept.filter(([path, file]) => file !== sideFiles.get(path))), ...totals };
}

export function describeSweep({ copies, cutCopies, thinking, leftInStructure, sideFiles }: Swept): string[] {
  const lines = [
    `Replaces ${count(copies, 'copy', 'copies')}${cutCopies > 0 ? `, ${cutCopies} of them cut short` : ''}.`,
  ];
  if (sideFiles.size > 0) lines.push(`Changes ${count(sideFiles.size, 'side file')} too.`);
  if (thinking > 0) lines.push(`Removes ${count(thinking, 'thinking block')}: signed thinking cannot be rewritten.`);
  if (leftInStructure > 0)
    lines.push(
      `Leaves ${count(leftInStructure, 'match', 'matches')} in ids, signatures, image data or the format’s own keywords, which are never altered.`,
    );
  return lines;
}
