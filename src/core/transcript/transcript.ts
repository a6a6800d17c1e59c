import { Base } from '../bytes/base';
import type { Bytes } from '../bytes/bytes';
import { Document, type LineId, type Step } from '../bytes/document';
import { readEntry, recordOn, type Entry } from './entry';
import { objectOf, type JsonObject } from './json';

/** A document with its index: one entry a line, in file order. Immutable, so a preview is just another transcript. */
export class Transcript {
  constructor(
    readonly document: Document,
    readonly entries: readonly Entry[],
    private readonly opened = entries,
  ) {}

  static of(...chunks: Bytes[]): Transcript {
    const reader = new TranscriptReader();
    for (const chunk of chunks) reader.push(chunk);
    return reader.finish();
  }

  /** A side file that is plain text, held as one line so that it can be redacted like the rest. */
  static ofText(bytes: Bytes): Transcript {
    return new Transcript(new Document(Base.unsplit(bytes)), bytes.length > 0 ? [readEntry(0, bytes)] : []);
  }

  bytes(entry: Entry): Bytes {
    return this.document.line(entry.line)!;
  }

  record(entry: Entry): JsonObject {
    return objectOf(recordOn(entry.line, this.bytes(entry)));
  }

  /** How many lines stand before `line`. */
  position(line: LineId): number {
    let low = 0;
    for (let high = this.entries.length; low < high;) {
      const middle = (low + high) >> 1;
      if (this.entries[middle]!.line < line) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  entry(line: LineId): Entry | undefined {
    const entry = this.entries[this.position(line)];
    return entry?.line === line ? entry : undefined;
  }

  /** A line's entry before any change; none for an inserted line. */
  asOpened(line: LineId): Entry | undefined {
    return this.opened[line];
  }

  /** Applies steps that are in file order, indexing only the lines they touch. */
  apply(steps: readonly Step[]): Transcript {
    if (steps.length === 0) return this;
    const entries: Entry[] = [];
    let next = 0;
    for (const { line, after } of steps) {
      while (next < this.entries.length && this.entries[next]!.line < line) entries.push(this.entries[next++]!);
      if (this.entries[next]?.line === line) next++;
      if (after) entries.push(readEntry(line, after));
    }
    return new Transcript(this.document.apply(steps), entries.concat(this.entries.slice(next)), this.opened);
  }
}

/** Indexes a file chunk by chunk. */
export class TranscriptReader {
  readonly base = new Base();
  private readonly entries: Entry[] = [];

  push(chunk: Bytes): void {
    this.base.append(chunk);
    this.index();
  }

  /** The whole lines read so far. */
  sofar(): Transcript {
    return new Transcript(new Document(this.base), [...this.entries]);
  }

  finish(): Transcript {
    this.base.finish();
    this.index();
    return new Transcript(new Document(this.base), this.entries);
  }

  private index(): void {
    for (let line = this.entries.length; line < this.base.lineCount; line++) {
      this.entries.push(readEntry(line, this.base.line(line)));
    }
  }
}

/** Computes something once for each transcript, when it is first asked for. */
export function derived<T>(compute: (transcript: Transcript) => T): (transcript: Transcript) => T {
  const known = new WeakMap<Transcript, T>();
  return (transcript) => {
    if (!known.has(transcript)) known.set(transcript, compute(transcript));
    return known.get(transcript)!;
  };
}
