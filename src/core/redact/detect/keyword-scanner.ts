const ASCII = 128;
const SHORTEST_RUN = 20;

const isRunCharacter = Uint8Array.from({ length: ASCII }, (_, code) =>
  Number(/[\w+/-]/.test(String.fromCharCode(code))),
);

interface Ending {
  group: number;
  length: number;
}

/** Finds all keywords, in any letter case, with one table step a character (Aho-Corasick). */
export class KeywordScanner {
  private readonly transitions: Uint16Array;
  private readonly isEnding: Uint8Array;
  private readonly endings: Ending[][] = [[]];

  constructor(groups: readonly (readonly string[])[]) {
    const children = [new Map<number, number>()];
    groups.forEach((keywords, group) => {
      for (const keyword of new Set(keywords.map((word) => word.toLowerCase()))) {
        let state = 0;
        for (let i = 0; i < keyword.length; i++) {
          const edges = children[state]!;
          const code = keyword.charCodeAt(i);
          if (!edges.has(code)) {
            edges.set(code, children.push(new Map()) - 1);
            this.endings.push([]);
          }
          state = edges.get(code)!;
        }
        this.endings[state]!.push({ group, length: keyword.length });
      }
    });

    const table = new Uint16Array(children.length * ASCII);
    const queue = [{ state: 0, fallback: 0 }];
    for (const { state, fallback } of queue) {
      table.copyWithin(state * ASCII, fallback * ASCII, (fallback + 1) * ASCII);
      this.endings[state]!.push(...this.endings[fallback]!);
      for (const [code, child] of children[state]!) {
        queue.push({ state: child, fallback: table[state * ASCII + code]! });
        table[state * ASCII + code] = child;
        table[state * ASCII + String.fromCharCode(code).toUpperCase().charCodeAt(0)] = child;
      }
    }
    this.transitions = table;
    this.isEnding = Uint8Array.from(this.endings, (list) => Number(list.length > 0));
  }

  scan(text: string, onKeyword: (group: number, at: number) => void): void {
    const { transitions, isEnding, endings } = this;
    let state = 0;
    for (let i = 0; i < text.length; i++) {
      const code = text.charCodeAt(i);
      state = code < ASCII ? transitions[state * ASCII + code]! : 0;
      if (isEnding[state] === 1) for (const { group, length } of endings[state]!) onKeyword(group, i + 1 - length);
    }
  }
}

/** Visits each long run of base64 or base64url characters. Probing ahead leaves most of ordinary text unread. */
export function scanRuns(text: string, onRun: (start: number, end: number) => void): void {
  let start = 0;
  while (start + SHORTEST_RUN <= text.length) {
    let probe = start + SHORTEST_RUN - 1;
    while (probe >= start && isRunAt(text, probe)) probe--;
    if (probe < start) {
      probe = start + SHORTEST_RUN;
      while (probe < text.length && isRunAt(text, probe)) probe++;
      onRun(start, probe);
    }
    start = probe + 1;
  }
}

function isRunAt(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return code < ASCII && isRunCharacter[code] === 1;
}
