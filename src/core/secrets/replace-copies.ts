import { sentences, type Sentence } from '../common/sentences';
import { Draft } from '../document/draft';
import type { Files } from '../document/files';
import type { IndexedFile } from '../document/indexed-file';
import { formatOf, rewriteStrings } from '../formats/format';
import type { LineString, Reach, Rewrite, RewriteString } from '../formats/strings';
import { count } from '../text/words';
import { copiesOn } from './count-copies';
import type { Copy, CopyFinder } from './match/copy-finder';
import { inFileName } from './placeholders';

interface ReplaceOptions {
  finder: CopyFinder;
  replacementFor: (copy: Copy) => string;
  /** Remove all thinking from the first changed record on, not only the thinking that holds a copy. */
  removesLaterThinking: boolean;
  /** Remove encrypted reasoning even if nothing else changes. */
  removesEncrypted?: boolean;
  sparesUnshown?: boolean;
  reach?: Reach;
  /** Another change to make first, with the first line where the model would notice it. */
  prepare?: (file: IndexedFile) => { after: IndexedFile; from: number };
}

export interface Replaced {
  after: IndexedFile;
  sideFiles: Files;
  copies: number;
  cutCopies: number;
  /** How often each value stood there, by the owner of its needles. */
  byOwner: ReadonlyMap<number, number>;
  thinking: number;
  /** Records of encrypted reasoning, which may hold a copy. */
  encrypted: number;
  /** Copies in ids, signatures and image data, which are never altered. */
  leftInStructure: number;
}

const IN_TOOL_NAME = /\bmcp__[\w-]*$/;
const IN_SIDE_FILE_NAME = /\b(?:tool-results|subagents)[/\\]+[\w.-]*$/;

/** A replacement as it can stand in a name, which allows few characters. */
function fitted(replacement: string, { text, form }: LineString, start: number, reach?: Reach): string {
  const before = reach === 'everything' ? text.slice(Math.max(0, start - 128), start) : '';
  if (IN_SIDE_FILE_NAME.test(before)) return inFileName(replacement);
  return form === 'tool-name' || IN_TOOL_NAME.test(before) ? replacement.replace(/[^\w-]/g, '') : replacement;
}

/** Replaces every copy in a session and its side files. Thinking that holds one is removed, never rewritten. */
export function replaceCopies(
  transcript: IndexedFile,
  sideFiles: Files,
  { finder, replacementFor, removesLaterThinking, removesEncrypted, sparesUnshown, prepare, reach }: ReplaceOptions,
): Replaced {
  const totals = { copies: 0, cutCopies: 0, thinking: 0, encrypted: 0, leftInStructure: 0 };
  const byOwner = new Map<number, number>();

  function replaceIn(given: IndexedFile): IndexedFile {
    const hasLines = given.shape === 'lines';
    const { after: file, from } = (hasLines && prepare?.(given)) || { after: given, from: Infinity };
    const { strings } = formatOf(file);
    const draft = new Draft(file);
    const holding: Rewrite['holding'] = [];
    let firstChanged = from;
    for (const entry of file.entries) {
      const bytes = file.bytes(entry);
      if (!finder.mayHold(bytes)) continue;
      const copiesIn = copiesOn(bytes, finder, strings);
      const rewrite: RewriteString = (_, path, role, found) => {
        const copies = copiesIn(found);
        if (copies.length === 0) return [];
        if (role === 'structure') totals.leftInStructure += copies.length;
        else {
          totals.copies += copies.length;
          for (const { needle, goesOn } of copies)
            byOwner.set(needle.owner, (byOwner.get(needle.owner) ?? 0) + Number(!goesOn));
          totals.cutCopies += copies.filter(({ isCut }) => isCut).length;
          if (role === 'thinking') holding.push({ entry, path: [...path] });
          if (strings.isSent(entry, path)) firstChanged = Math.min(firstChanged, entry.order);
        }
        if (sparesUnshown && strings.isUnshown?.(entry, path)) return [];
        return copies.map((copy) => {
          const text = fitted(replacementFor(copy), found, copy.start, reach);
          // An unreadable line must stay one line.
          return {
            ...copy,
            text: hasLines && !found.span ? text.replaceAll('\n', '\\n').replaceAll('\r', '\\r') : text,
          };
        });
      };
      rewriteStrings(draft, entry, rewrite, reach);
    }
    const rewritten = draft.result();
    const removed = strings.removeThinking?.({
      before: file,
      after: rewritten,
      holding,
      from: removesLaterThinking ? firstChanged : Infinity,
      removesEncrypted: removesEncrypted === true,
    });
    totals.thinking += removed?.thinking ?? 0;
    totals.encrypted += removed?.encrypted ?? 0;
    return removed?.after ?? rewritten;
  }

  const after = replaceIn(transcript);
  const replaced = [...sideFiles].map(([path, file]) => [path, replaceIn(file)] as const);
  const changed = new Map(replaced.filter(([path, file]) => file !== sideFiles.get(path)));
  return { after, sideFiles: changed, byOwner, ...totals };
}

const say = sentences({
  'copies-replaced': ({ copies, cutCopies }: Pick<Replaced, 'copies' | 'cutCopies' | 'byOwner'>) =>
    `Replaces ${count(copies, 'copy', 'copies')}${cutCopies > 0 ? `, ${cutCopies} of them cut short` : ''}.`,
  'side-files-changed': ({ files }: { files: number }) => `Changes ${count(files, 'side file')} too.`,
  'signed-thinking-removed': ({ blocks }: { blocks: number }) =>
    `Removes ${count(blocks, 'thinking block')}: signed thinking cannot be rewritten.`,
  'encrypted-removed': ({ records }: { records: number }) =>
    `Removes ${count(records, 'record')} of encrypted reasoning, which may hold a copy and cannot be checked.`,
  'left-in-structure': ({ matches }: { matches: number }) =>
    `Leaves ${count(matches, 'match', 'matches')} in ids, signatures, image data or the format’s own keywords, which are never altered.`,
});

export function describeReplaced(replaced: Replaced): Sentence[] {
  const { copies, cutCopies, byOwner, thinking, encrypted, leftInStructure, sideFiles } = replaced;
  return [
    copies > 0 && say('copies-replaced', { copies, cutCopies, byOwner }),
    sideFiles.size > 0 && say('side-files-changed', { files: sideFiles.size }),
    thinking > 0 && say('signed-thinking-removed', { blocks: thinking }),
    encrypted > 0 && say('encrypted-removed', { records: encrypted }),
    leftInStructure > 0 && say('left-in-structure', { matches: leftInStructure }),
  ].filter((sentence) => sentence !== false);
}
