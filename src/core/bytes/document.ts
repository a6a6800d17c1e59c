import type { Base } from './base';
import { sameBytes, type Bytes } from './bytes';

/**
 * A line's identity: its ordinal in the opened file. An inserted line takes a fraction between its neighbours, so
 * ids never shift and their order is the file's order.
 */
export type LineId = number;

/** The only kind of change. `null` stands for no line; a line includes its terminator. */
export interface Step {
  line: LineId;
  before: Bytes | null;
  after: Bytes | null;
}

export const invert = ({ line, before, after }: Step): Step => ({ line, before: after, after: before });

/** The opened bytes under an overlay of replaced, deleted and inserted lines. Immutable. */
export class Document {
  constructor(
    readonly base: Base,
    private readonly overlay: ReadonlyMap<LineId, Bytes | null> = new Map(),
  ) {}

  get isChanged(): boolean {
    return this.overlay.size > 0;
  }

  get size(): number {
    return this.pieces().reduce((size, piece) => size + piece.length, 0);
  }

  line(line: LineId): Bytes | null {
    const changed = this.overlay.get(line);
    return changed === undefined ? this.original(line) : changed;
  }

  touches(line: LineId): boolean {
    return this.overlay.has(line);
  }

  original(line: LineId): Bytes | null {
    return Number.isInteger(line) && line < this.base.lineCount ? this.base.line(line) : null;
  }

  apply(steps: readonly Step[]): Document {
    const overlay = new Map(this.overlay);
    for (const { line, after } of steps) {
      if (sameBytes(after, this.original(line))) overlay.delete(line);
      else overlay.set(line, after);
    }
    return new Document(this.base, overlay);
  }

  /** The lines that differ from the opened file, in file order. */
  changedLines(): LineId[] {
    return [...this.overlay.keys()].sort((a, b) => a - b);
  }

  /** The steps that lead here from another state of the same file; by default, from the file as opened. */
  changes(from: Document = new Document(this.base)): Step[] {
    return [...new Set([...from.overlay.keys(), ...this.overlay.keys()])]
      .sort((a, b) => a - b)
      .map((line) => ({ line, before: from.line(line), after: this.line(line) }))
      .filter(({ before, after }) => !sameBytes(before, after));
  }

  /** The file's bytes in order. Untouched runs are views of the opened chunks. */
  pieces(): Bytes[] {
    const { base } = this;
    const pieces: Bytes[] = [];
    let next = 0;
    for (const line of this.changedLines()) {
      pieces.push(...base.views(base.startOf(next), base.startOf(Math.ceil(line))));
      const bytes = this.overlay.get(line);
      if (bytes) pieces.push(bytes);
      next = Math.floor(line) + 1;
    }
    return pieces.concat(base.views(base.startOf(next), base.size));
  }
}
