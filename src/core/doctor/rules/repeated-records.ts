import { sameBytes, withoutTerminator } from '../../bytes/bytes';
import { count, formatBytes } from '../../text/words';
import type { Entry } from '../../transcript/entry';
import type { Finding, Fix, Rule } from '../rule';

const dropping = (label: string, entries: readonly Entry[]): Fix => ({
  label,
  edit: (draft) => entries.forEach((entry) => draft.deleteLine(entry)),
});

export const repeatedRecords: Rule = {
  id: 'repeated-records',
  title: 'Records written twice',
  errorTexts: [],
  check({ transcript, graph }) {
    const copies = new Map<Entry, Entry[]>();
    for (const hidden of graph.hidden) {
      const last = graph.byUuid(hidden.uuid)!;
      copies.set(last, [...(copies.get(last) ?? []), hidden]);
    }
    const isSame = (a: Entry, b: Entry): boolean =>
      sameBytes(withoutTerminator(transcript.bytes(a)), withoutTerminator(transcript.bytes(b)));
    const exact: Entry[] = [];
    const differing: Entry[][] = [];
    for (const [last, earlier] of copies) {
      const all = [...earlier, last];
      if (earlier.every((copy) => isSame(copy, last))) exact.push(...all.slice(1));
      else differing.push(all);
    }

    const findings: Finding[] = [];
    if (exact.length > 0) {
      const size = formatBytes(exact.reduce((sum, entry) => sum + entry.size, 0));
      findings.push({
        at: exact[0],
        severity: 'problem',
        message: `${count(exact.length, 'line repeats', 'lines repeat')} an earlier record exactly (${size}). Resume can take an old record for the end of the conversation.`,
        fix: dropping('Drop the repeats', exact),
      });
    }
    if (differing.length > 0) {
      findings.push({
        at: differing[0]!.at(-1),
        severity: 'note',
        message: `${count(differing.length, 'record was', 'records were')} written again with differences. Resume uses the later copy.`,
        choices: [
          {
            ...dropping(
              'Keep the later copies',
              differing.flatMap((all) => all.slice(0, -1)),
            ),
            shows: differing[0]!.at(-1),
          },
          {
            ...dropping(
              'Keep the first copies',
              differing.flatMap((all) => all.slice(1)),
            ),
            shows: differing[0]![0],
          },
        ],
      });
    }
    return findings;
  },
};
