import { refuse, sentences } from '../common/sentences';
import type { Change } from '../document/history';
import type { Entry } from '../document/indexed-file';
import type { Plan, Planner } from '../document/plan';
import { count } from '../text/words';
import { CopyFinder } from './match/copy-finder';
import { RESPELLINGS } from './match/spellings';
import { describeReplaced, replaceCopies } from './replace-copies';

/** Replaces every copy of a string, in every field of every record. */
export interface Replace {
  kind: 'replace';
  find: string;
  replacement: string;
}

const say = sentences({
  'no-text-to-find': 'Give the text to find.',
  'no-replacement':
    'Give the replacement text. An empty replacement could leave a message empty, which the API refuses.',
  'only-in-structure':
    'That text appears only in ids, signatures or the format’s own keywords, which are never altered.',
  'names-replaced-on-export': ({ files }: { files: number }) =>
    `The text is in the name of ${count(files, 'side file')}. A download or a shared copy gets the new name, and a file on disk keeps its own.`,
  'text-not-found': 'That text is nowhere in this session.',
});

export const replace: Planner<Replace, Entry, Plan & Pick<Change, 'replacement'>> = (
  transcript,
  { find, replacement },
  sideFiles,
) => {
  if (find.trim() === '' || !find.isWellFormed()) return refuse(say('no-text-to-find'));
  if (replacement.trim() === '') return refuse(say('no-replacement'));
  // Each spelling of the old text is replaced by the same spelling of the new.
  const spellings = RESPELLINGS.map((respell) => respell(find));
  const needles = spellings
    .map((text, owner) => ({ text, owner, isRandom: false }))
    .filter(({ text, owner }) => spellings.indexOf(text) === owner);
  const replaced = replaceCopies(transcript, sideFiles, {
    finder: new CopyFinder(needles),
    replacementFor: ({ needle }) => RESPELLINGS[needle.owner]!(replacement.toWellFormed()),
    removesLaterThinking: false,
  });
  if (replaced.copies === 0) return refuse(say(replaced.leftInStructure > 0 ? 'only-in-structure' : 'text-not-found'));
  const named = [...sideFiles.keys()].filter((path) => path.includes(find));
  return {
    label: 'replacement',
    takesTextOut: true,
    after: replaced.after,
    sideFiles: replaced.sideFiles,
    consequences: [
      ...describeReplaced(replaced),
      ...(named.length > 0 ? [say('names-replaced-on-export', { files: named.length })] : []),
    ],
    replacement: [find, replacement],
  };
};
