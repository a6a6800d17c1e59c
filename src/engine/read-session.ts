import { concat } from '../core/bytes/bytes';
import { refuse, type Refusal } from '../core/text/refusal';
import { formatBytes, formatNumber } from '../core/text/words';
import { sniff, type FileKind } from '../core/transcript/sniff';
import { TranscriptReader, type Transcript } from '../core/transcript/transcript';
import { LARGEST_FILE, LONGEST_LINE, MOST_LINES } from './limits';
import { chunksOf, readRange, type Source } from './source';

export interface OpenRefusal extends Refusal {
  /** Streaming it through Slim could bring it under the limits. */
  canBeSlimmed?: boolean;
}

const SAMPLE = 256 * 1024;

const NOT_A_SESSION: Record<Exclude<FileKind, 'session'>, string> = {
  empty: 'is empty, so there is nothing to open.',
  codex:
    'is a Codex rollout, not a Claude Code session, and Suture has left it untouched. Codex has its own commands for this: “codex resume” continues a session and “codex fork” branches one.',
  other:
    'is not a Claude Code session: it holds no session records. Sessions are the .jsonl files under ~/.claude/projects.',
};

async function kindOf(source: Source): Promise<FileKind> {
  const head = await readRange(source, 0, SAMPLE);
  const kind = sniff(head);
  if (kind === 'session' || kind === 'codex' || source.size <= SAMPLE) return kind;
  return sniff(concat([head, await readRange(source, Math.max(SAMPLE, source.size - SAMPLE), source.size)]));
}

async function read(source: Source, onChunk: (reader: TranscriptReader) => void): Promise<Transcript | OpenRefusal> {
  const kind = await kindOf(source);
  const overLimit = (why: string): OpenRefusal => ({
    refused: `${source.name} ${why}.`,
    canBeSlimmed: kind === 'session',
  });
  if (source.size > LARGEST_FILE)
    return overLimit(`is ${formatBytes(source.size)}, and Suture opens files of up to 2 GB`);
  if (kind !== 'session') return refuse(`${source.name} ${NOT_A_SESSION[kind]}`);

  const reader = new TranscriptReader();
  const { base } = reader;
  for await (const chunk of chunksOf(source)) {
    reader.push(chunk);
    if (base.size - base.startOf(base.lineCount) > LONGEST_LINE)
      return overLimit(`has a line of over ${formatBytes(LONGEST_LINE)}, the longest that Suture opens`);
    if (base.lineCount > MOST_LINES)
      return overLimit(`has over ${formatNumber(MOST_LINES)} lines, the most that Suture opens`);
    onChunk(reader);
  }
  return reader.finish();
}

/** Copies a session's bytes and indexes them, or says why it cannot. */
export async function readSession(
  source: Source,
  onChunk: (reader: TranscriptReader) => void = () => undefined,
): Promise<Transcript | OpenRefusal> {
  try {
    return await read(source, onChunk);
  } catch (error) {
    if (error instanceof RangeError) return refuse(`There is not enough memory to open ${source.name}.`);
    if (!(error instanceof DOMException)) throw error;
    return refuse(
      `${source.name} changed or was removed while it was being read. If Claude Code is writing to it, wait a moment and open it again.`,
    );
  }
}
