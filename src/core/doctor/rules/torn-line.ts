import { reparent } from '../../edit/records';
import { formatBytes } from '../../text/words';
import { isChained } from '../../transcript/entry';
import { breaksOf } from '../breaks';
import { unreadableLines } from '../damaged-lines';
import type { Rule } from '../rule';

export const tornLine: Rule = {
  id: 'torn-line',
  title: 'Unreadable line',
  errorTexts: ['JSON Parse error', 'Unterminated string', 'Unexpected end of JSON input'],
  check: ({ transcript }) =>
    unreadableLines(transcript).map((entry) => ({
      at: entry,
      severity: 'problem',
      message: `This line (${formatBytes(entry.size)}) is cut off or is not a record, so resume skips it. You can also mend it by hand, from its row.`,
      fix: {
        label: 'Remove the line and relink',
        edit(draft) {
          draft.deleteLine(entry);
          const position = transcript.position(entry.line);
          const next = transcript.entries.slice(position, position + 100).find(isChained);
          const orphan = breaksOf(transcript).find((found) => found.entry === next && found.cause === 'missing');
          if (orphan) reparent(draft, orphan.entry, orphan.parent);
        },
      },
    })),
};
