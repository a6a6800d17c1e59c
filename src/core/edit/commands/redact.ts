import { decode } from '../../bytes/bytes';
import { prefilter } from '../../bytes/prefilter';
import { removeExhibits } from '../../redact/gallery';
import { finderFor, type Secret } from '../../redact/secret';
import { describeSweep, sweep } from '../../redact/sweep';
import { refuse } from '../../text/refusal';
import { count } from '../../text/words';
import type { Transcript } from '../../transcript/transcript';
import { REDACTION, type Planner } from '../plan';

/** Puts one placeholder in the place of every copy of each value, and removes the given images. */
export interface Redact {
  kind: 'redact';
  secrets: Secret[];
  /** Ids from the gallery. */
  exhibits?: string[];
  /** Keep the later thinking that holds no copy itself. */
  keepsThinking?: boolean;
}

/** Numbers go on from those already in the files, so that two values never share a placeholder. */
function placeholdersFor(secrets: readonly Secret[], files: readonly Transcript[]): string[] {
  const highest = new Map<string, number>();
  const mayHold = prefilter('REDACTED-');
  for (const file of files) {
    for (const bytes of file.entries.map((entry) => file.bytes(entry)).filter(mayHold))
      for (const [, name, number] of decode(bytes).matchAll(/\[REDACTED-([a-z\d-]{1,60})-(\d{1,9})\]/g))
        highest.set(name!, Math.max(Number(number), highest.get(name!) ?? 0));
  }
  return secrets.map(({ kind, origin }) => {
    const name =
      origin === 'user'
        ? 'text'
        : kind
            .toLowerCase()
            .match(/[a-z\d]+/g)!
            .join('-');
    highest.set(name, (highest.get(name) ?? 0) + 1);
    return `[REDACTED-${name}-${highest.get(name)}]`;
  });
}

export const redact: Planner<Redact> = (transcript, { secrets, exhibits = [], keepsThinking }, sideFiles) => {
  if (secrets.some(({ parts }) => parts.some((part) => part.trim() === '' || !part.isWellFormed())))
    return refuse('Give the text to redact.');
  const placeholders = placeholdersFor(secrets, [transcript, ...sideFiles.values()]);
  const ids = new Set(exhibits);
  const swept = sweep(transcript, sideFiles, {
    finder: finderFor(secrets),
    replacementFor: ({ needle }) => placeholders[needle.owner]!,
    removesLaterThinking: !keepsThinking,
    prepare: ids.size > 0 ? (file) => removeExhibits(file, ids) : undefined,
  });
  if (swept.after === transcript && swept.sideFiles.size === 0)
    return refuse('Nothing that is chosen stands in this session, other than in ids, which are never altered.');
  const media = ids.size > 0 ? [`Removes ${count(ids.size, 'image or document', 'images or documents')}.`] : [];
  return {
    label: REDACTION,
    after: swept.after,
    sideFiles: swept.sideFiles,
    consequences: [...describeSweep(swept), ...media],
    redacted: secrets,
  };
};
