import { describeBlocks } from '../../edit/describe-removal';
import { reparent } from '../../edit/records';
import { isSpoken, startsTurn, type Entry } from '../../transcript/entry';
import { turnOf } from '../../transcript/turns';
import type { Rule } from '../rule';

const isErrorRow = (entry: Entry | undefined): boolean => entry?.type === 'system' && entry.subtype === 'api_error';

export const lateApiError: Rule = {
  id: 'late-api-error',
  title: 'An error row bypasses a reply',
  errorTexts: [],
  check({ transcript, graph, resume: { loaded } }) {
    return loaded.entries.flatMap((error, at) => {
      const parent = isErrorRow(error) ? graph.parentOf(error) : undefined;
      if (!parent || isErrorRow(parent)) return [];
      // A reply after the error rows is the retry that worked, and the other one was abandoned.
      let next = at;
      while (loaded.entries[next] && !isSpoken(loaded.entries[next]!)) next++;
      if (loaded.entries[next]?.type === 'assistant') return [];
      const bypassed = graph
        .childrenOf(parent)
        .filter((child) => !loaded.has(child) || (!isSpoken(child) && child !== error && !loaded.chain.includes(child)))
        .filter((child) => !startsTurn(child) && !isErrorRow(child))
        .flatMap((child) => turnOf(transcript, child))
        .sort((a, b) => a.line - b.line);
      const lost = bypassed.filter((entry) => isSpoken(entry) && !loaded.has(entry));
      if (!lost.some(({ type }) => type === 'assistant')) return [];
      const end = lost.at(-1)!;
      return {
        at: error,
        severity: 'problem',
        message: `Resume would forget a reply (${describeBlocks(lost.flatMap(({ blocks }) => blocks))}). A retry notice was written late, and the conversation went on from the notice.`,
        fix: {
          label: 'Hang the notice from the end of the reply',
          shows: end,
          edit: (draft) => reparent(draft, error, end),
        },
      };
    });
  },
};
