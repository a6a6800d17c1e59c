import { decode, type Bytes } from '../../bytes/bytes';
import { readString, visitStrings, type Path, type StringToken } from '../../bytes/json-spans';
import { mediaAt } from '../../conversation/media';
import { revise } from '../../document/draft';
import {
  numberAt,
  type Embedded,
  type Reach,
  type Rewrite,
  type StringRole,
  type Strings,
  type VisitString,
} from '../strings';
import { removedMediaBlock } from './edit/media';
import { removeKeepingBranch } from './edit/safe-removal';
import { thinkingFrom } from './edit/thinking';
import { isCall } from './transcript/block';
import {
  isDataKey,
  isDataNumber,
  isFieldName,
  isOutput,
  isRecordId,
  isStructural,
  isThinking,
  isToolName,
} from './transcript/fields';
import { isQueuedPrompt, isRequestLog, isSpoken, type Entry, type Transcript } from './transcript/transcript';

const OPENING = 512;

/** An image or a signature is known by its opening, which spares decoding it. Most fields hold not even a PNG's. */
const isLongStructure = (bytes: Bytes, { start, end, path }: StringToken): boolean =>
  end - start > OPENING &&
  isStructural(path, 'iVBORw0K') &&
  isStructural(path, decode(bytes.subarray(start + 1, start + OPENING)));

function each(entry: Entry, bytes: Bytes, visit: VisitString, reach: Reach): void {
  const isEverything = reach === 'everything';
  function visitString(span: StringToken): void {
    const { isKey, path } = span;
    if (reach === 'said' && (isRecordId(path) || isLongStructure(bytes, span))) return;
    const text = isKey ? (path[path.length - 1] as string) : readString(bytes, span);
    if (isKey && isFieldName(text)) {
      if (isEverything && isDataKey(path)) visit({ text, path, role: 'text', span, form: 'key' });
      return;
    }
    if (isEverything && !isKey && isToolName(path, text))
      return visit({ text, path, role: 'text', span, form: 'tool-name' });
    let role: StringRole = 'text';
    if (!isKey && isStructural(path, text)) role = 'structure';
    else if (entry.type === 'assistant' && isThinking(path)) role = 'thinking';
    visit({ text, path, role, span });
  }
  function visitNumber(span: StringToken): void {
    if (isDataNumber(span.path)) visit(numberAt(bytes, span));
  }
  visitStrings(bytes, visitString, isEverything ? visitNumber : undefined);
}

function hidingPlace(entry: Entry, path: Path): string | undefined {
  if (isSpoken(entry) && path[0] === 'message') return undefined;
  if (isQueuedPrompt(entry) && path[1] === 'prompt') return undefined;
  if (path.includes('originalFile')) return 'whole files kept from before an edit';
  if (path[0] === 'toolUseResult') return 'the terminal’s copy of a result';
  if (isRequestLog(entry)) return 'the request log';
  if (/prompt|queue|title|summary/.test(entry.type)) return 'titles and prompt history';
  return entry.type === 'progress' || entry.type === 'attachment' ? `${entry.type} records` : 'bookkeeping';
}

const mayBeSent = (entry: Entry): boolean => entry.uuid !== undefined && entry.type !== 'progress';

function removeThinking({ before, after, holding, from }: Rewrite<Entry>) {
  const held = holding.flatMap(({ entry, path }) => entry.blocks[path[2] as number] ?? []);
  const thinking = new Set([...held, ...thinkingFrom(before, from)]);
  const blocks = [...thinking].map(({ entry, index }) => after.entry(entry.line)!.blocks[index]!);
  return {
    after: blocks.length > 0 ? removeKeepingBranch(after, blocks).after : after,
    thinking: blocks.length,
    encrypted: 0,
  };
}

function removeMedia(transcript: Transcript, mediaOn: (entry: Entry) => Embedded[]) {
  const attachments: number[] = [];
  let from = Infinity;
  const blanked = revise(transcript, (draft) => {
    for (const entry of transcript.entries) {
      for (const { path, holder } of mediaOn(entry)) {
        if (mayBeSent(entry)) from = Math.min(from, entry.order);
        if (holder === 'url') draft.set(entry, path, '');
        else if (holder === 'block')
          draft.set(entry, path, removedMediaBlock(mediaAt(draft.record(entry), path)?.media.kind));
        // The client would send an attached file with no data, which the API refuses.
        else if (entry.type === 'attachment') attachments.push(entry.line);
        else draft.set(entry, [...path, 'file', 'base64'], '');
      }
    }
  });
  const gone = attachments.map((line) => blanked.entry(line)!);
  return { after: gone.length > 0 ? removeKeepingBranch(blanked, gone).after : blanked, from };
}

export const strings: Strings<Entry> = {
  each,
  isOutput,
  isSent: (entry, path) => (isSpoken(entry) ? path[0] === 'message' : mayBeSent(entry)),
  hidingPlace,
  // A call's paths are shown from its working folder on.
  isUnshown: (entry, path) => path[0] === 'cwd' && !entry.blocks.some(isCall),
  blockAt: (path) => (path[0] === 'message' && typeof path[2] === 'number' ? path[2] : undefined),
  removeThinking,
  removeMedia,
};
