// A Claude Code session’s file, with one entry for each line.
import type { LineId } from '../../../bytes/line-order';
import { numberOf, objectOf, stringOf, type JsonObject } from '../../../common/json';
import type { Media } from '../../../conversation/media';
import type { Draft as AnyDraft } from '../../../document/draft';
import type { Files as AnyFiles } from '../../../document/files';
import {
  formOf,
  oncePerFile,
  recordOn,
  type Entry as AnyEntry,
  type IndexedFile,
} from '../../../document/indexed-file';
import type { Plan as AnyPlan, Planner as AnyPlanner } from '../../../document/plan';
import { readBlock, type Block } from './block';
import { blocksOf, isMessage, voiceOf, type Voice } from './content';
import { mediaOfNote, noteText } from './notes';
import { mentionsIn, type Mention } from './references';
import { readShortened } from './shortened-record';
import { sideFileNamedBy } from './side-file-name';

/** What the index keeps of one line: enough to link, pair and judge it without parsing it again. */
export interface Entry extends AnyEntry {
  type: string;
  /** A system record's subtype, or an attachment's type. */
  subtype: string;
  uuid: string | undefined;
  /** Undefined where the field is absent. */
  parentUuid: string | null | undefined;
  isSidechain: boolean;
  /** Milliseconds since 1970; NaN where there is no timestamp. */
  time: number;
  version: string | undefined;
  /** Set on a user record that is no tool result. */
  voice: Voice | undefined;
  messageId: string | undefined;
  model: string | undefined;
  isApiError: boolean;
  /** Drawn in the terminal but kept from the model. */
  isVirtual: boolean;
  /** A resume pointer that was set on purpose, which later lines do not move on. */
  isExplicit: boolean;
  /** The input tokens that the API reported for this reply, cached ones included. */
  contextTokens: number;
  /** False for a user or assistant record whose message or content is missing. */
  hasContent: boolean;
  /** A linked record that holds a message, although its type is not a message's. */
  isMistyped: boolean;
  blocks: readonly Block[];
  /** Characters of an attachment or system record that the client puts before the model. */
  noteCharacters: number;
  /** The images and documents that go with them. */
  noteMedia: readonly Media[];
  mentions: readonly Mention[];
  /** The subagent's file or the stored output that a tool result refers to. */
  sideFile: string | undefined;
}

const plainLength = (text: string): number => text.length;
const NONE: readonly never[] = [];

function contextTokensOf(usage: JsonObject): number {
  // Where a reply took several passes, as with an advisor, the totals count the prompt once for each.
  const passes =
    Array.isArray(usage.iterations) && usage.iterations.length > 1
      ? usage.iterations.map((pass) => objectOf(pass))
      : [];
  const last = passes.findLast(({ type }) => type === 'message' || type === 'fallback_message') ?? usage;
  const { input_tokens, cache_creation_input_tokens, cache_read_input_tokens } = last;
  return (
    (numberOf(input_tokens) ?? 0) +
    (numberOf(cache_creation_input_tokens) ?? 0) +
    (numberOf(cache_read_input_tokens) ?? 0)
  );
}

/** Without `shortens` it parses the whole line, which is slower and gives the same entry. */
export function readEntry(line: LineId, bytes: Uint8Array, shortens = true): Entry {
  const shortened = shortens ? readShortened(bytes) : undefined;
  const parsed = shortened?.record ?? recordOn(line, bytes);
  const read = shortened ?? { record: objectOf(parsed), lengthOf: plainLength };
  const { record, lengthOf } = read;
  const message = objectOf(isMessage(record) && record.message);
  const mentions = mentionsIn(record);
  const isNote = record.type === 'attachment' || record.type === 'system';
  const noteMedia = isNote ? mediaOfNote(record) : NONE;
  const entry: Entry = {
    line,
    order: line,
    size: bytes.length,
    form: formOf(line, bytes, parsed),
    type: stringOf(record.type) ?? '',
    subtype: stringOf(record.subtype ?? objectOf(record.attachment).type) ?? '',
    uuid: stringOf(record.uuid) || undefined,
    parentUuid: record.parentUuid === null ? null : stringOf(record.parentUuid),
    isSidechain: Boolean(record.isSidechain),
    time: typeof record.timestamp === 'string' ? Date.parse(record.timestamp) : NaN,
    version: stringOf(record.version),
    voice: undefined,
    messageId: stringOf(message.id),
    model: stringOf(message.model),
    isApiError: record.isApiErrorMessage === true,
    isVirtual: record.isVirtual === true,
    isExplicit: record.explicit === true,
    contextTokens: contextTokensOf(objectOf(message.usage)),
    hasContent: typeof message.content === 'string' || Array.isArray(message.content),
    isMistyped: !isMessage(record) && record.parentUuid !== undefined && objectOf(record.message).content !== undefined,
    blocks: NONE,
    // An image with no words is sent too.
    noteCharacters: isNote ? lengthOf(noteText(record)) || noteMedia.length : 0,
    noteMedia: noteMedia.length > 0 ? noteMedia : NONE,
    mentions: mentions.length > 0 ? mentions : NONE,
    sideFile: undefined,
  };
  if (entry.hasContent) entry.blocks = blocksOf(record).map((block, index) => readBlock(block, index, entry, read));
  if (holdsResult(entry)) entry.sideFile = sideFileNamedBy(record);
  else if (entry.type === 'user') entry.voice = voiceOf(record);
  return entry;
}

export const holdsResult = (entry: Entry): boolean => entry.blocks.some((block) => block.kind === 'result');
export const isSpoken = (entry: Entry): boolean => entry.type === 'user' || entry.type === 'assistant';
export const isBoundary = (entry: Entry): boolean => entry.subtype === 'compact_boundary';
export const isSynthetic = (entry: Entry): boolean => entry.model === '<synthetic>';

const CHAIN_TYPES = new Set(['user', 'assistant', 'system', 'attachment', 'progress']);
/** Whether the record is of a kind that stands in the chain, with or without the uuid that it needs there. */
export const isLinkable = (entry: Entry): boolean => CHAIN_TYPES.has(entry.type);
export const isChained = (entry: Entry): boolean => entry.uuid !== undefined && isLinkable(entry);
/** The type of the record in which Slim leaves a removed reply's usage. */
export const KEPT_USAGE = 'suture-usage';
export const isRequestLog = (entry: Entry): boolean => entry.type.startsWith('api-request');

/** The names in the field whose path ends in `key`. */
export const named = (entry: Entry, key: string): string[] =>
  entry.mentions.flatMap(({ reference, name }) => (reference.path.at(-1) === key ? name : []));

export const startsTurn = (entry: Entry): boolean => entry.voice === 'prompt' || entry.voice === 'command';
/** A prompt typed while the model was working. It can be the only copy. */
export const isQueuedPrompt = (entry: Entry): boolean => entry.subtype === 'queued_command';

/** All images and documents of a record that can reach the model. */
export const mediaOf = (entry: Entry): Media[] => [...entry.noteMedia, ...entry.blocks.flatMap(({ media }) => media)];

// The document's types, with these entries in them.
export type Transcript = IndexedFile<Entry>;
export type Files = AnyFiles<Entry>;
/** A session's subagent transcripts and stored outputs, by their path inside its folder. */
export type SideFiles = AnyFiles<Entry>;
export type Draft = AnyDraft<Entry>;
export type Plan = AnyPlan<Entry>;
export type Planner<Command> = AnyPlanner<Command, Entry>;

/** Computes something once for each transcript, when it is first asked for. */
export const derived: <T>(compute: (transcript: Transcript) => T) => (transcript: Transcript) => T = oncePerFile;
