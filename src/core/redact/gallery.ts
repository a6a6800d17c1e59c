import { prefilter } from '../bytes/prefilter';
import type { Path } from '../bytes/json-spans';
import { revise } from '../edit/draft';
import { removeOnCourse } from '../edit/keep-course';
import { removedMediaBlock } from '../edit/media';
import type { Entry } from '../transcript/entry';
import { eachLine, type Files } from '../transcript/files';
import { objectOf, valueAt, type JsonObject } from '../transcript/json';
import { readMedia, type Media } from '../transcript/media';
import { eachString } from '../transcript/strings';
import type { Transcript } from '../transcript/transcript';

/** An image or a document, which no scan can read. */
export interface Exhibit {
  id: string;
  media: Media;
  file: string;
  line: number;
  copies: number;
}

interface Embedded {
  id: string;
  /** The object that holds it: a content block, or the client's own copy of a file that was read. */
  path: Path;
  isBlock: boolean;
}

/** The media at `path` with its base64 data, whether a content block holds it or the client's copy of a file. */
export function mediaAt(record: JsonObject, path: Path): { media: Media; data: string } | undefined {
  const holder = objectOf(valueAt(record, path));
  const data = objectOf(holder.source).data ?? objectOf(holder.file).base64;
  if (typeof data !== 'string') return undefined;
  const type = holder.type === 'image' ? 'image' : 'document';
  return { media: readMedia({ type, source: { type: 'base64', data } }, path)!, data };
}

/** An image as a data URL. Its type comes from its bytes, never from its label. */
export const imageUrl = ({ media, data }: { media: Media; data: string }): string | undefined =>
  media.kind === 'image' && media.actualType ? `data:${media.actualType};base64,${data}` : undefined;

function idOf(data: string): string {
  let hash = 0;
  const stride = Math.ceil(data.length / 4096);
  for (let at = data.length - 1; at >= 0; at -= stride) hash = Math.imul(hash ^ data.charCodeAt(at), 0x01000193);
  return `${data.length}:${hash}`;
}

const mayEmbed = prefilter('base64');
const known = new WeakMap<Entry, Embedded[]>();

function embeddedIn(transcript: Transcript, entry: Entry): Embedded[] {
  if (known.has(entry)) return known.get(entry)!;
  const embedded: Embedded[] = [];
  const bytes = transcript.bytes(entry);
  if (mayEmbed(bytes))
    eachString(entry, bytes, ({ text, path, standing }) => {
      const field = standing === 'structure' && text !== '' && path.slice(-2).join('.');
      if (field === 'source.data' || field === 'file.base64')
        embedded.push({ id: idOf(text), path: path.slice(0, -2), isBlock: field === 'source.data' });
    });
  known.set(entry, embedded);
  return embedded;
}

export function* gallery(files: Files): Generator<number, Exhibit[], void> {
  const exhibits = new Map<string, Exhibit>();
  yield* eachLine(files, (entry, transcript, file) => {
    for (const { id, path } of embeddedIn(transcript, entry)) {
      const media = exhibits.get(id)?.media ?? mediaAt(transcript.record(entry), path)?.media;
      if (media && !exhibits.has(id)) exhibits.set(id, { id, media, file, line: entry.line, copies: 0 });
      if (media) exhibits.get(id)!.copies++;
    }
  });
  return [...exhibits.values()];
}

/** Removes every copy of the given exhibits. Gives the first line whose change the model would notice. */
export function removeExhibits(transcript: Transcript, ids: ReadonlySet<string>): { after: Transcript; from: number } {
  const attachments: number[] = [];
  let from = Infinity;
  const blanked = revise(transcript, (draft) => {
    for (const entry of transcript.entries) {
      for (const { path, isBlock } of embeddedIn(transcript, entry).filter(({ id }) => ids.has(id))) {
        if (entry.uuid !== undefined && entry.type !== 'progress') from = Math.min(from, entry.line);
        if (isBlock) draft.set(entry, path, removedMediaBlock(mediaAt(draft.record(entry), path)?.media.kind));
        // The client would send an attached file with no data, which the API refuses.
        else if (entry.type === 'attachment') attachments.push(entry.line);
        else draft.set(entry, [...path, 'file', 'base64'], '');
      }
    }
  });
  const gone = attachments.map((line) => blanked.entry(line)!);
  return { after: gone.length > 0 ? removeOnCourse(blanked, gone).after : blanked, from };
}
