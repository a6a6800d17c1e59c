// Reads a session's file: only its opening, or the whole of it.
import { concat, NEWLINE, type Bytes } from '../../core/bytes/bytes';
import { refuse, sentences, type Refusal, type Sentence } from '../../core/common/sentences';
import { FileIndexer, type IndexedFile } from '../../core/document/indexed-file';
import { formatOf, type Format, type Opening } from '../../core/formats/format';
import { compressionOf, formatOfHead, OPENING, recognise, type NoSession } from '../../core/formats/index';
import { groupFiles, homeAt, type FileGroup } from '../../core/library/layout';
import { formatBytes, formatNumber } from '../../core/text/words';
import { atOnce } from '../jobs/jobs';
import { sourceIn, type FileStore } from './file-store';
import { chunksOf, LARGEST_FILE, LONGEST_LINE, MOST_LINES, readRange, type Source } from './source';

/** For a file whose first prompt comes late or is long. */
export const LONG_HEAD = 256 * 1024;
const READS_AT_ONCE = 32;

export const formatOfSource = async (source: Source): Promise<Format> =>
  formatOfHead(await readRange(source, 0, OPENING));

export async function readOpening(source: Source): Promise<Opening> {
  const head = await readRange(source, 0, LONG_HEAD);
  return formatOfHead(head).skim.opening(head);
}

/** The first record nearly always tells which session a file belongs to, and a history has thousands of files. */
async function readFirstRecord(source: Source): Promise<Opening> {
  const head = await readRange(source, 0, LONG_HEAD / 4);
  const first = head.subarray(0, head.indexOf(NEWLINE) + 1);
  const opening = formatOfHead(first).skim.opening(first);
  return opening.sessionId === undefined ? readOpening(source) : opening;
}

/** Sorts a store's files into sessions. `known` keeps what was read for that, from one listing to the next. */
export async function groupsIn(
  store: FileStore,
  paths: readonly string[],
  known = new Map<string, Opening>(),
): Promise<FileGroup[]> {
  const unknown = paths.filter((path) => homeAt(path).needsOpening(path) && !known.get(path)?.sessionId);
  await atOnce(unknown, READS_AT_ONCE, async (path) => {
    const file = await sourceIn(store, path).catch(() => undefined);
    known.set(path, (file && (await readFirstRecord(file).catch(() => undefined))) ?? {});
  });
  return groupFiles(paths, (path) => known.get(path));
}

export interface OpenRefusal extends Refusal {
  /** Streaming it through Slim could bring it under the limits. */
  canBeSlimmed?: boolean;
}

const SAMPLE = 256 * 1024;

type Named = { name: string };

const say = sentences({
  empty: ({ name }: Named) => `${name} is empty, so there is nothing to open.`,
  compressed: ({ advice }: Named & { advice: string }) => advice,
  other: ({ name }: Named) =>
    `${name} is not a Claude Code session or a Codex rollout: it holds no session records. Suture reads the .jsonl files under ~/.claude/projects and ~/.codex/sessions.`,
  'file-too-large': ({ name, size }: Named & { size: number }) =>
    `${name} is ${formatBytes(size)}, and Suture opens files of up to 2 GB.`,
  'line-too-long': ({ name }: Named) =>
    `${name} has a line of over ${formatBytes(LONGEST_LINE)}, the longest that Suture opens.`,
  'too-many-lines': ({ name }: Named) =>
    `${name} has over ${formatNumber(MOST_LINES)} lines, the most that Suture opens.`,
  'out-of-memory': ({ name }: Named) => `There is not enough memory to open ${name}.`,
  'changed-while-read': ({ name }: Named) =>
    `${name} changed or was removed while it was being read. If Claude Code is writing to it, wait a moment and open it again.`,
});

async function kindOf(source: Source, first: Bytes): Promise<Format | NoSession> {
  const head =
    first.length >= Math.min(SAMPLE, source.size) ? first.subarray(0, SAMPLE) : await readRange(source, 0, SAMPLE);
  const kind = recognise(head);
  if ((kind !== 'empty' && kind !== 'other') || source.size <= SAMPLE) return kind;
  return recognise(concat([head, await readRange(source, Math.max(SAMPLE, source.size - SAMPLE), source.size)]));
}

const overLimit = (why: Sentence, canBeSlimmed: boolean): OpenRefusal => ({ ...refuse(why), canBeSlimmed });

type OnChunk = (reader: FileIndexer) => Promise<void> | void;

async function read(source: Source, onChunk: OnChunk): Promise<IndexedFile | OpenRefusal> {
  const { name, size } = source;
  let reader: FileIndexer | undefined;
  let canBeSlimmed = false;
  for await (const chunk of chunksOf(source)) {
    if (!reader) {
      const format = await kindOf(source, chunk);
      canBeSlimmed = typeof format !== 'string' && format.edits !== undefined;
      if (size > LARGEST_FILE) return overLimit(say('file-too-large', { name, size }), canBeSlimmed);
      if (format === 'compressed') return refuse(say(format, { name, advice: compressionOf(chunk)!.advice(name) }));
      if (typeof format === 'string') return refuse(say(format, { name }));
      reader = new FileIndexer(format);
    }
    const { base } = reader;
    // The first rows need only a small piece.
    const cut = base.size === 0 ? SAMPLE : chunk.length;
    for (const piece of [chunk.subarray(0, cut), chunk.subarray(cut)].filter(({ length }) => length > 0)) {
      reader.push(piece);
      if (base.size - base.startOf(base.lineCount) > LONGEST_LINE)
        return overLimit(say('line-too-long', { name }), canBeSlimmed);
      if (base.lineCount > MOST_LINES) return overLimit(say('too-many-lines', { name }), canBeSlimmed);
      await onChunk(reader);
    }
  }
  if (!reader) return refuse(say('empty', { name }));
  const file = reader.finish();
  const unreadable = formatOf(file).whyUnreadable?.(file, name);
  return unreadable ? refuse(unreadable) : file;
}

/** Copies a session's bytes and indexes them, or says why it cannot. */
export async function readSession(
  source: Source,
  onChunk: OnChunk = () => undefined,
): Promise<IndexedFile | OpenRefusal> {
  try {
    return await read(source, onChunk);
  } catch (error) {
    if (error instanceof RangeError) return refuse(say('out-of-memory', { name: source.name }));
    if (!(error instanceof DOMException)) throw error;
    return refuse(say('changed-while-read', { name: source.name }));
  }
}
