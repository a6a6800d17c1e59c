export interface Span {
  start: number;
  end: number;
}

/** A text that was decoded from another, with the way back to the text that it all began with. */
export interface View {
  text: string;
  back: (span: Span) => Span;
}

export const viewOf = (text: string): View => ({ text, back: (span) => span });

/** The last index whose value is at most `value`, or -1. */
function lastUpTo(sorted: readonly number[], value: number): number {
  let from = 0;
  let to = sorted.length;
  while (from < to) {
    const half = (from + to) >> 1;
    if (sorted[half]! > value) to = half;
    else from = half + 1;
  }
  return from - 1;
}

/** Builds a view from pieces, each of which stands for a span of another view. */
export class ViewBuilder {
  private text = '';
  private readonly starts: number[] = [];
  private readonly sources: number[] = [];

  constructor(private readonly parent: View) {}

  /** `pace` is how many characters of the parent make one of the piece; with 0, each stands for the whole span. */
  add(piece: string, start: number, end: number, pace = 0): void {
    if (piece === '') return;
    this.starts.push(this.text.length);
    this.sources.push(start, end, pace);
    this.text += piece;
  }

  finish(): View {
    const { parent, starts, sources } = this;
    function sourceOf(at: number): Span {
      const piece = lastUpTo(starts, at);
      const [start, end, pace] = sources.slice(3 * piece, 3 * piece + 3) as [number, number, number];
      const into = at - starts[piece]!;
      if (pace === 0) return { start, end };
      return { start: start + Math.floor(into * pace), end: Math.min(end, start + Math.ceil((into + 1) * pace)) };
    }
    return {
      text: this.text,
      back: ({ start, end }) => parent.back({ start: sourceOf(start).start, end: sourceOf(end - 1).end }),
    };
  }
}

/** The view with each match replaced. The way back is worked out only when it is asked for, which is rare. */
export function replaced(view: View, pattern: RegExp, decode: (match: string) => string): View {
  const text = view.text.replace(pattern, decode);
  if (text === view.text) return view;
  let mapped: View | undefined;
  function map(): View {
    const builder = new ViewBuilder(view);
    let at = 0;
    for (const { 0: match, index } of view.text.matchAll(pattern)) {
      builder.add(view.text.slice(at, index), at, index, 1);
      at = index + match.length;
      builder.add(decode(match), index, at);
    }
    builder.add(view.text.slice(at), at, view.text.length, 1);
    return builder.finish();
  }
  return { text, back: (span) => (mapped ??= map()).back(span) };
}
