// Prompts, answers, calls and outputs that the model does not get.
import { withoutTerminator } from '../../../../bytes/bytes';
import { groupBy } from '../../../../common/collections';
import { arrayOf, objectOf, valueAt, type JsonObject } from '../../../../common/json';
import { sentences } from '../../../../common/sentences';
import type { Draft } from '../../../../document/draft';
import { textOn } from '../../reading/calls';
import { linesOf, type Line } from '../../reading/lines';
import { itemOn, type Entry, type Rollout } from '../../reading/rollout';
import { OUTPUT_TYPES, resumeOf, type Sent } from '../../reading/sent';
import { recordBeside, type Finding, type Fix, type Rule } from './rule';

const say = sentences({
  'message-lost': ({ what }: { what: string }) =>
    `Codex’s screen shows this ${what}, but the model’s own copy of it is gone. On resume the model does not get the ${what}.`,
  'output-lost':
    'The output of this call is gone. Codex tells the model that the call was aborted, though the turn went on.',
  'call-unfinished':
    'This call has no output, because its turn stopped here. Codex tells the model that the call was aborted.',
  'call-lost': 'The call for this output is gone, so Codex drops the output without a warning.',
  'output-early': 'This output stands before its call. Codex sends the two in that order, which the API can refuse.',
  'output-mistyped': 'This output is of another type than its call, so Codex drops it without a warning.',
});

const itemBeside = ({ entry }: Line, item: JsonObject): JsonObject => recordBeside(entry, 'response_item', item);

export const lostMessage: Rule = {
  id: 'lost-message',
  title: 'A message does not reach the model',
  check: (rollout) =>
    linesOf(rollout)
      .filter((line) => line.isLost && resumeOf(rollout).reasons.get(line) === 'unexplained')
      .map((line) => {
        const [role, type] = line.voice === 'answer' ? ['assistant', 'output_text'] : ['user', 'input_text'];
        const item = { type: 'message', role, content: [{ type, text: textOn(rollout, line) }] };
        return {
          at: line.entry,
          ...say('message-lost', { what: line.voice! }),
          fix: {
            label: 'Restore it from the screen’s copy',
            edit: (draft) => draft.insertRecord(line.entry, itemBeside(line, item)),
          },
        };
      }),
};

/** Adds an item before or after one that is sent, which may stand inside a compaction. */
function insertBeside(
  draft: Draft<Entry>,
  { line, item, path }: Sent,
  added: JsonObject,
  side: 'before' | 'after',
): void {
  const rollout = draft.transcript;
  if (!item) {
    const previous = rollout.entries[rollout.position(line.entry.line) - 1];
    return draft.insertRecord((side === 'before' && previous) || line.entry, itemBeside(line, added));
  }
  const items = [...arrayOf(valueAt(draft.record(line.entry), path!.slice(0, -1)))];
  const index = items.findIndex((one) => objectOf(one).call_id === item.call_id);
  items.splice(index + Number(side === 'after'), 0, added);
  draft.set(line.entry, path!.slice(0, -1), items);
}

/** What the screen recorded of a call's end, or of its script's steps. */
const endsOf = (rollout: Rollout, lines: readonly (Line | undefined)[]) =>
  lines.flatMap((line) => (line ? itemOn(rollout, line) : [])).flatMap((item) => (item.kind === 'end' ? item.end : []));

function outputFor(rollout: Rollout, { line, facts }: Sent): JsonObject {
  const type = OUTPUT_TYPES.get(facts.label);
  if (type === 'tool_search_output')
    return { type, call_id: facts.callId, status: 'completed', execution: 'client', tools: [] };
  const printed = endsOf(rollout, [line.end, ...(line.steps ?? [])]).map(({ output, exitCode }) =>
    exitCode === undefined ? output : `Exit code: ${exitCode}\nOutput:\n${output}`,
  );
  return { type, call_id: facts.callId, output: printed.join('\n') || '[Suture: the output of this call was lost.]' };
}

/** Whether a call's turn went on after it. The model replies again only when it has every output. */
function wentOn(rollout: Rollout, call: Line): boolean {
  let isNextReply = false;
  for (let at = rollout.position(call.entry.line) + 1; at < rollout.entries.length; at++) {
    const { label, kind, voice } = rollout.entries[at]!.facts;
    if (label === 'task_started' || voice === 'prompt' || voice === 'interruption') return false;
    if (label === 'task_complete') return kind !== 'error';
    if (voice === 'answer' || (isNextReply && kind === 'call')) return true;
    isNextReply ||= label === 'token_usage_record' || kind === 'result';
  }
  return false;
}

export const callWithoutResult: Rule = {
  id: 'call-without-result',
  title: 'A call has no output',
  errorTexts: ['No tool output found for', 'tool call output is missing for call', 'must be followed by tool messages'],
  check(rollout) {
    return [...resumeOf(rollout).unanswered].map((one): Finding => {
      const isLost = !one.item && wentOn(rollout, one.line);
      return {
        at: one.line.entry,
        severity: isLost ? 'problem' : 'note',
        ...say(isLost ? 'output-lost' : 'call-unfinished'),
        fix: {
          label:
            one.line.end || one.line.steps
              ? 'Restore the output from the screen’s copy'
              : 'Add an output saying that it was lost',
          edit: (draft) => insertBeside(draft, one, outputFor(rollout, one), 'after'),
        },
      };
    });
  },
};

function callFor(rollout: Rollout, { facts: { label, callId } }: Sent): JsonObject {
  const [end] = endsOf(rollout, [linesOf(rollout).find((line) => line.kind === 'end' && line.callId === callId)]);
  const common = { call_id: callId, name: end?.use.name ?? 'unknown_tool' };
  if (label === 'custom_tool_call_output') return { type: 'custom_tool_call', ...common, input: '' };
  if (label === 'tool_search_output')
    return { type: 'tool_search_call', call_id: callId, execution: 'client', arguments: {} };
  return { type: 'function_call', ...common, arguments: JSON.stringify(end?.use.input ?? {}) };
}

export const resultWithoutCall: Rule = {
  id: 'result-without-call',
  title: 'An output has no call',
  errorTexts: ['No tool call found for', 'Orphan…output for call id'],
  check(rollout) {
    const { sent, uncalled } = resumeOf(rollout);
    const calls = groupBy(
      sent.filter(({ facts }) => OUTPUT_TYPES.has(facts.label)),
      ({ facts }) => facts.callId,
    );
    const callOf = ({ facts }: Sent): Sent | undefined => calls.get(facts.callId)?.[0];
    const early = sent.filter(
      (one) => one.facts.kind === 'result' && !one.item && one.line.entry.order < (callOf(one)?.line.entry.order ?? -1),
    );
    function dropped(one: Sent): Finding {
      const { entry } = one.line;
      const type = OUTPUT_TYPES.get(callOf(one)?.facts.label);
      const fix: Fix = type
        ? {
            label: 'Give the output the type of its call',
            edit: (draft) => draft.set(entry, [...one.path!, 'type'], type),
          }
        : {
            label: 'Add a call for the output',
            edit: (draft) => insertBeside(draft, one, callFor(rollout, one), 'before'),
          };
      return { at: entry, ...say(type ? 'output-mistyped' : 'call-lost'), fix };
    }
    function misplaced(one: Sent): Finding {
      const { entry } = one.line;
      function edit(draft: Draft<Entry>): void {
        draft.deleteLine(entry);
        draft.insertLine(callOf(one)!.line.entry, withoutTerminator(rollout.bytes(entry)));
      }
      return { at: entry, ...say('output-early'), fix: { label: 'Move the output after its call', edit } };
    }
    return [...uncalled.map(dropped), ...early.map(misplaced)];
  },
};
