const ASCII = 128;
const COLUMN_BITS = 6;
const WIDTH = 1 << COLUMN_BITS;
const SHORTEST_RUN = 16;
/** The keywords' other characters share one column, so a hit with one of them is still to be proved. */
const BEYOND_ASCII = 1;

/** Set in the column of a base64 or base64url character. */
const IN_RUN = 128;

interface Ending {
  group: number;
  length: number;
}

/** Finds all keywords, in any letter case, with one table step a character (Aho-Corasick). */
export class KeywordScanner {
  /** Characters that no keyword tells apart share a column, which keeps the table in the processor's cache. */
  private readonly columns = new Uint8Array(2 ** 16);

  /** The next state, with all bits flipped if a keyword ends there. */
  private readonly transitions: Int16Array;
  private readonly endings: Ending[][] = [[]];

  constructor(groups: readonly (readonly string[])[]) {
    let used = BEYOND_ASCII;
    for (const character of new Set(groups.flat().join('').toLowerCase())) {
      const column = character.charCodeAt(0) < ASCII ? ++used : BEYOND_ASCII;
      this.columns[character.charCodeAt(0)] = this.columns[character.toUpperCase().charCodeAt(0)] = column;
    }
    if (used >= WIDTH) throw new Error('The keywords have more characters than the table has columns.');

    // The table begins as a tree of the keywords, in which 0 means no branch.
    const table = new Int16Array((groups.flat().join('').length + 1) * WIDTH);
    groups.forEach((keywords, group) => {
      for (const keyword of keywords.map((word) => word.toLowerCase())) {
        let state = 0;
        for (let at = 0; at < keyword.length; at++)
          state = table[state * WIDTH + this.columns[keyword.charCodeAt(at)]!] ||= this.endings.push([]) - 1;
        if (!this.endings[state]!.some((ending) => ending.group === group))
          this.endings[state]!.push({ group, length: keyword.length });
      }
    });
    const queue = [{ state: 0, fallback: 0 }];
    for (const { state, fallback } of queue) {
      this.endings[state]!.push(...this.endings[fallback]!);
      for (let column = 0; column <= used; column++) {
        const child = table[state * WIDTH + column]!;
        const otherwise = state && table[fallback * WIDTH + column]!;
        if (child) queue.push({ state: child, fallback: otherwise });
        else table[state * WIDTH + column] = otherwise;
      }
    }
    this.transitions = table
      .slice(0, queue.length * WIDTH)
      .map((state) => (this.endings[state]!.length ? ~state : state));
    for (let code = 0; code < ASCII; code++)
      if (/[\w+/-]/.test(String.fromCharCode(code))) this.columns[code]! |= IN_RUN;
  }

  /** The same pass finds where each long run of base64 or base64url characters starts. */
  scan(text: string, onKeyword: (group: number, at: number) => void, onRun?: (start: number) => void): void {
    const { transitions, columns } = this;
    let state = 0;
    let run = 0;
    for (let at = 0; at < text.length;) {
      const column = columns[text.charCodeAt(at++)]!;
      state = transitions[(state << COLUMN_BITS) | (column & (WIDTH - 1))]!;
      run = (run + 1) & -(column >> 7);
      if (run === SHORTEST_RUN) onRun?.(at - SHORTEST_RUN);
      if (state >= 0) continue;
      state = ~state;
      for (const { group, length } of this.endings[state]!) onKeyword(group, at - length);
    }
  }

  /** Where the run that `scan` found at `start` ends. */
  runEnd(text: string, start: number): number {
    let end = start;
    while (end < text.length && this.columns[text.charCodeAt(end)]! & IN_RUN) end++;
    return end;
  }
}
