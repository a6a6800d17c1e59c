import { isResult } from '../../transcript/block';
import type { Rule } from '../rule';

export const resultWithoutCall: Rule = {
  id: 'result-without-call',
  title: 'Result without a call',
  errorTexts: ['unexpected `tool_use_id` found in `tool_result` blocks', 'tool use concurrency issues'],
  check: ({ blocks, pairs, resume }) =>
    blocks
      .filter((block) => {
        const call = isResult(block) && pairs.of(block)!.call;
        return call === undefined || (call && !resume.loaded.has(call.entry));
      })
      .map((result) => ({
        at: result,
        severity: 'problem',
        message:
          'This result answers a call that resume does not load. The client drops it, or the API refuses the request.',
        fix: { label: 'Remove the result', removes: [result], keepsOtherHalf: true },
      })),
};
