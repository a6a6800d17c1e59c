import { concat, NEWLINE, type Bytes } from '../../core/bytes/bytes';
import { Outline } from '../../core/bytes/outline';
import type { Weights } from '../../core/formats/edits';
import { formatOf } from '../../core/formats/format';
import { USUAL_FORMAT } from '../../core/formats/index';
import { chunksOf, LONGEST_LINE, readRange, type Source } from '../files/source';
import type { OnProgress } from '../jobs/jobs';
import type { Session } from '../session/session';

interface Slimmed {
  content: Blob;
  droppedLines: number;
}

/** A longer line is only outlined, and is read again if it turns out to stay. */
const LONGEST_HELD = 2e6;

/** Streams a file of any size through Slim's default preset. */
export async function slimStream(source: Source, onProgress: OnProgress): Promise<Slimmed> {
  const filter = USUAL_FORMAT.edits!.lineFilter();
  const written: Blob[] = [];
  let kept: (Bytes | Blob)[] = [];
  let pieces: Bytes[] = [];
  let outline: Outline | undefined;
  let start = 0;
  let end = 0;

  function take(piece: Bytes): void {
    end += piece.length;
    pieces.push(piece);
    if (end - start <= LONGEST_HELD) return;
    outline ??= new Outline();
    for (const held of pieces.splice(0)) outline.push(held);
  }

  async function longLine(top: Bytes): Promise<Bytes | Blob | undefined> {
    if (filter.dropsOutlined(top, start === 0)) return undefined;
    if (end - start > LONGEST_LINE) return source.slice(start, end);
    return filter.filter(await readRange(source, start, end), start === 0);
  }

  function endLine(line: Bytes | Blob | undefined): void {
    if (line) kept.push(line);
    start = end;
    pieces = [];
    outline = undefined;
  }
  const heldLine = (): Bytes | undefined =>
    filter.filter(pieces.length === 1 ? pieces[0]! : concat(pieces), start === 0);

  for await (const chunk of chunksOf(source)) {
    for (let at = 0; at < chunk.length;) {
      const next = chunk.indexOf(NEWLINE, at) + 1;
      take(chunk.subarray(at, next || chunk.length));
      at = next || chunk.length;
      if (next > 0 || end === source.size) endLine(outline ? await longLine(outline.bytes) : heldLine());
    }
    // A blob copies its parts, which lets go of the chunk that they are views of.
    if (kept.length > 0) written.push(new Blob(kept));
    kept = [];
    onProgress(end / source.size);
  }
  return { content: new Blob(written), droppedLines: filter.dropped };
}

export function slimming(session: Session) {
  return {
    async weights(): Promise<Weights | undefined> {
      const { transcript } = session;
      const { edits } = formatOf(transcript);
      return edits && session.ask('weighing', edits.weigh(transcript));
    },
    slimStream,
  };
}
