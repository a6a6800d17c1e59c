/** One line of the table: what was measured, the figure, and the most that it may be. */
export interface Figure {
  what: string;
  measured: string;
  target?: string;
  isMet?: boolean;
}

export const milliseconds = (time: number) => `${Math.round(time).toLocaleString('en-US')} ms`;
export const megabytes = (bytes: number) => `${Math.round(bytes / 1e6).toLocaleString('en-US')} MB`;

export function inP(what: string, time: number, p: number, most?: number): Figure {
  const measured = `${(time / p).toFixed(2)} P (${milliseconds(time)})`;
  return most === undefined ? { what, measured } : { what, measured, target: `${most} P`, isMet: time / p <= most };
}

export const longestTask = (what: string, time: number): Figure => ({
  what: `Longest page task, ${what}`,
  measured: time > 0 ? milliseconds(time) : 'under 50 ms',
  target: '50 ms',
  isMet: time <= 50,
});

export const memory = (what: string, bytes: number, most: number): Figure => ({
  what,
  measured: megabytes(bytes),
  target: megabytes(most),
  isMet: bytes <= most,
});

/** Prints a Markdown table. A miss is reported, not failed: the figures depend on the machine. */
export function report(title: string, figures: Figure[]) {
  const rows = figures.map(
    ({ what, measured, target, isMet }) =>
      `| ${what} | ${measured} | ${target ? `${target}: ${isMet ? 'met' : 'MISSED'}` : ''} |`,
  );
  console.log([`\n## ${title}\n`, '| | Measured | Target |', '|---|---|---|', ...rows].join('\n'));
}
