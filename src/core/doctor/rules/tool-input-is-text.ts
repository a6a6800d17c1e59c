import { decode, encode } from '../../bytes/bytes';
import { minify } from '../../bytes/json-spans';
import { setValue } from '../../bytes/splice';
import { isCall, pathOf } from '../../transcript/block';
import { parseRecord, valueAt, type Json } from '../../transcript/json';
import type { Rule } from '../rule';

/** The object that the text spells, or else an object that keeps the value whole. */
function asObject(input: Json | undefined): string {
  if (typeof input === 'string' && parseRecord(input)) return decode(minify(encode(input)));
  return JSON.stringify(input === undefined || input === null || input === '' ? {} : { unparsed_input: input });
}

export const toolInputIsText: Rule = {
  id: 'tool-input-is-text',
  title: 'Tool input is not an object',
  errorTexts: ['Input should be a valid dictionary', 'Input should be an object', 'tool_use.input: Field required'],
  check: ({ blocks, unlessHealed }) =>
    blocks
      .filter((block) => block.isMalformed && isCall(block))
      .map((call) => ({
        at: call,
        severity: unlessHealed,
        message:
          'This call’s input is not a JSON object. The current client wraps it; with older clients the API refuses every request.',
        fix: {
          label: 'Turn it into an object',
          edit(draft) {
            const path = [...pathOf(call), 'input'];
            draft.change(call.entry, (bytes) =>
              setValue(bytes, path, asObject(valueAt(draft.record(call.entry), path))),
            );
          },
        },
      })),
};
