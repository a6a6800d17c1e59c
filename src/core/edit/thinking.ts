import type { LineId } from '../bytes/document';
import { resumeOf } from '../resume/resume';
import type { Block } from '../transcript/block';
import { isSpoken, recordOn, type Entry } from '../transcript/entry';
import { graphOf } from '../transcript/graph';
import { objectOf } from '../transcript/json';
import type { Transcript } from '../transcript/transcript';

export const isThinkingBlock = (block: Block): boolean => block.kind === 'thinking';

/** All thinking on `line` and after it, sent or not. */
export const thinkingFrom = (transcript: Transcript, line: LineId): Block[] =>
  graphOf(transcript).nodes.flatMap((entry) => (entry.line >= line ? entry.blocks.filter(isThinkingBlock) : []));

const isSame = new WeakMap<Entry, boolean>();

/** Whether a changed line still says to the model what it said when the file was opened. */
function saysTheSame(transcript: Transcript, entry: Entry): boolean {
  const original = transcript.document.original(entry.line);
  const said = (record: unknown): string => JSON.stringify(objectOf(objectOf(record).message).content);
  if (!isSame.has(entry)) {
    const before = original && recordOn(entry.line, original);
    // A record that was only moved to a line of its own was in the conversation all along.
    isSame.set(entry, !before || said(before) === said(transcript.record(entry)));
  }
  return isSame.get(entry)!;
}

/** The first line where the conversation that resume sends differs from the file as it was opened. */
function firstChangeSent(transcript: Transcript): LineId | undefined {
  const { loaded } = resumeOf(transcript);
  const start = loaded.entries[0];
  return transcript.document.changedLines().find((line) => {
    const entry = transcript.entry(line);
    if (entry) return isSpoken(entry) && loaded.has(entry) && !saysTheSame(transcript, entry);
    const gone = objectOf(recordOn(line, transcript.document.original(line)!));
    if (gone.type !== 'user' && gone.type !== 'assistant') return false;
    // A deleted message counts where the conversation ran through it: the record that followed was relinked.
    const next = transcript.entries
      .slice(transcript.position(line), transcript.position(line) + 50)
      .find((later) => later.uuid !== undefined);
    return (
      start !== undefined && next !== undefined && loaded.has(next) && !graphOf(transcript).byUuid(gone.uuid as string)
    );
  });
}

/** The thinking that resume would send after a changed message. Its signature vouches for the old conversation. */
export function staleThinking(transcript: Transcript): Block[] {
  if (!transcript.document.isChanged) return [];
  const thinking = resumeOf(transcript).blocks.filter(isThinkingBlock);
  const line = thinking.length > 0 ? firstChangeSent(transcript) : undefined;
  return line === undefined ? [] : thinking.filter(({ entry }) => entry.line >= line);
}

export const WHY_THINKING_GOES =
  'Signed thinking is bound to everything before it. After a change, recent models refuse it: the current client then retries without any thinking, and older clients stop.';
