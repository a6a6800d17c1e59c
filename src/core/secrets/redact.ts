import { refuse, sentences } from '../common/sentences';
import { DATA_URL } from '../conversation/media';
import { MAIN } from '../conversation/places';
import type { Files } from '../document/files';
import type { Entry } from '../document/indexed-file';
import type { Plan, Planner } from '../document/plan';
import { eachString } from '../formats/format';
import type { LineString } from '../formats/strings';
import { layersOf, textsBehind } from '../leak-check/unescape';
import { blocksIn } from '../leak-check/unreadable';
import { count } from '../text/words';
import { mediaIdOf, removeMedia } from './gallery';
import { isPlaceholder, secretOf, type Secret } from './match/secret';
import { finderFor, isCommon } from './needles';
import { withPlaceholders } from './placeholders';
import { describeReplaced, replaceCopies } from './replace-copies';
import { ENCRYPTED_BLOCK } from './verdict';

/** Puts one placeholder in the place of every copy of each value, and removes the given images. */
export interface Redact {
  kind: 'redact';
  secrets: readonly Secret[];
  /** Ids from the gallery. */
  mediaItems?: string[];
  /** What a check found: the `text` of each copy, and the `block` of each thing that it could not read. */
  copies?: string[];
  blocks?: string[];
  /** Keep the later thinking that holds no copy itself. */
  keepsThinking?: boolean;
  /** Count the copies that no document shows, but leave them. A long session's export then takes a third less memory. */
  sparesUnshown?: boolean;
}

export interface Redaction {
  /** The values that were taken out, so that an export can be searched for them. */
  redacted: readonly Secret[];
}

const say = sentences({
  'no-text-to-redact': 'Give the text to redact.',
  'bad-placeholder': ({ placeholder }: { placeholder: string }) =>
    `${placeholder} is not a placeholder. A placeholder looks like [REDACTED-text-1].`,
  'nothing-to-redact': 'None of the chosen values appears in this session, except in ids, which are never altered.',
  'media-removed': ({ items }: { items: number }) =>
    `Removes ${count(items, 'image or document', 'images or documents')}.`,
  'names-redacted-on-export': ({ files }: { files: number }) =>
    `A redacted value is in the name of ${count(files, 'side file')}. Exports get a redacted name; a file on disk keeps its own.`,
});

export const NOTHING_TO_REDACT = say('nothing-to-redact');

const MEDIA_FIELDS = new Set<unknown>(['data', 'base64']);

/** Turns what a check reported in outgoing bytes into what the redactor can take out: exact texts, and gallery items. */
function locateReported(
  files: Files,
  copies: readonly string[],
  blocks: readonly string[],
): { texts: string[]; mediaItems: string[] } {
  const copyTexts = [...new Set(copies.flatMap(textsBehind))].filter((text) => text.trim() !== '');
  const texts = new Set(copyTexts);
  const mediaItems = new Set<string>();
  const ids = new Set(blocks);
  function visit({ text, path, role }: LineString): void {
    const isMedia = role === 'structure' && (MEDIA_FIELDS.has(path.at(-1)) || DATA_URL.test(text));
    if (isMedia && copyTexts.some((copy) => text.includes(copy))) mediaItems.add(mediaIdOf(text));
    if (ids.size === 0) return;
    const plain = layersOf(text).at(-1)!;
    for (const block of blocksIn(plain.text).filter(({ id }) => ids.has(id))) {
      const { start, end } = plain.back(block);
      if (isMedia) mediaItems.add(mediaIdOf(text));
      texts.add(text.slice(start, end) + /^=*/.exec(text.slice(end, end + 2))![0]);
    }
  }
  if (copies.length + blocks.length > 0)
    for (const transcript of files.values())
      for (const entry of transcript.entries) eachString(transcript, entry, visit);
  return { texts: [...texts], mediaItems: [...mediaItems] };
}

const isNoText = (part: string): boolean => part.trim() === '' || !part.isWellFormed();

export const redact: Planner<Redact, Entry, Plan & Redaction> = (
  transcript,
  { secrets, mediaItems = [], copies = [], blocks = [], keepsThinking, sparesUnshown },
  sideFiles,
) => {
  if (copies.some(isNoText) || secrets.some(({ parts }) => parts.some(isNoText)))
    return refuse(say('no-text-to-redact'));
  for (const { placeholder } of secrets)
    if (placeholder !== undefined && !isPlaceholder(placeholder))
      return refuse(say('bad-placeholder', { placeholder }));

  const files = new Map([[MAIN, transcript], ...sideFiles]);
  const placed = withPlaceholders(secrets, files.values());
  const reported = locateReported(files, copies, blocks);
  const ids = new Set([...mediaItems, ...reported.mediaItems]);
  const finder = finderFor(secrets, reported.texts);
  const replaced = replaceCopies(transcript, sideFiles, {
    finder,
    replacementFor: ({ needle }) => placed[needle.owner]?.placeholder ?? '[REDACTED]',
    removesLaterThinking: !keepsThinking,
    removesEncrypted: blocks.includes(ENCRYPTED_BLOCK),
    sparesUnshown,
    reach: 'everything',
    prepare: ids.size > 0 ? (file) => removeMedia(file, ids) : undefined,
  });
  const isSpared = sparesUnshown && replaced.copies > 0;
  if (replaced.after === transcript && replaced.sideFiles.size === 0 && !isSpared) return refuse(NOTHING_TO_REDACT);
  const named = [...sideFiles.keys()].map((path) => finder.find(path)).filter((copies) => copies.length > 0);
  const inNames = new Set(named.flat().map(({ needle }) => needle.owner));
  // A list for a whole history holds many values that this session never had.
  const redacted = placed
    .filter((_, owner) => replaced.byOwner.has(owner) || inNames.has(owner))
    .map((secret) => secretOf({ ...secret, isCommonWord: isCommon(secret) }));
  return {
    label: 'redaction',
    takesTextOut: true,
    after: replaced.after,
    sideFiles: replaced.sideFiles,
    consequences: [
      ...describeReplaced(replaced),
      ...(ids.size > 0 ? [say('media-removed', { items: ids.size })] : []),
      ...(named.length > 0 ? [say('names-redacted-on-export', { files: named.length })] : []),
    ],
    redacted,
  };
};
