// The history as the API gets it, and as the Resume tab shows it.
import { decode, encode } from '../../../bytes/bytes';
import { arrayOf, objectOf, stringOf, type Json, type JsonObject } from '../../../common/json';
import type { Tally } from '../../../conversation/about';
import { balance, type Accounted, type Counts } from '../../../conversation/account';
import { oneLine } from '../../../text/words';
import type { Resume, SentMessage } from '../../doctor';
import { passagesOfItem, responseItem } from '../records/items';
import { linesOf } from './lines';
import { baseIn, derived, metaOf, type Facts, type Rollout } from './rollout';
import {
  CHARACTERS_PER_TOKEN,
  CLIENT_VERSION,
  itemIn,
  MOST_TOKENS_OF_OUTPUT,
  OUTPUT_TYPES,
  resumeOf,
  tokensOf,
  tokensSent,
  type Sent,
} from './sent';

function countedAs({ kind, voice, isEmpty }: Facts): keyof Counts | undefined {
  if (kind === 'call') return 'calls';
  if (isEmpty) return undefined;
  return voice === 'answer' ? 'answers' : voice === 'prompt' || voice === 'command' ? 'prompts' : undefined;
}

export const tallyOf = derived((rollout): Tally => {
  const kinds = resumeOf(rollout).sent.map(({ facts }) => (facts.voice === 'summary' ? 'prompts' : countedAs(facts)));
  const calls = kinds.filter((kind) => kind === 'calls').length;
  return { messages: kinds.filter(Boolean).length - calls, calls, tokens: tokensSent(rollout) };
});

const accountedIn = (rollout: Rollout): Accounted[] =>
  linesOf(rollout).flatMap((line) => {
    const kind = line.isCopy ? undefined : countedAs(line);
    return kind ? { kind, line: line.entry.line, reason: resumeOf(rollout).reasons.get(line) } : [];
  });

const tokensIn = (text: string): number => Math.ceil(encode(text).length / CHARACTERS_PER_TOKEN);

/** Codex cuts the middle out of a text that is over its budget. */
function shortened(text: string, tokens: number): string {
  const bytes = encode(text);
  const half = (tokens * CHARACTERS_PER_TOKEN) / 2;
  if (bytes.length <= half * 2) return text;
  const start = decode(bytes.subarray(0, half)).replace(/\ufffd$/, '');
  const end = decode(bytes.subarray(-half)).replace(/^\ufffd+/, '');
  return `${start}…${tokensIn(text) - tokens} tokens truncated…${end}`;
}

function outputAsSent(output: Json | undefined): Json | undefined {
  if (typeof output === 'string') return shortened(output, MOST_TOKENS_OF_OUTPUT);
  if (!Array.isArray(output)) return output;
  let room = MOST_TOKENS_OF_OUTPUT;
  const parts = output.flatMap((part): Json[] => {
    const text = stringOf(objectOf(part).text);
    if (text === undefined) return [part];
    const left = room;
    room -= tokensIn(text);
    return left > 0 ? [{ ...objectOf(part), text: shortened(text, left) }] : [];
  });
  const omitted = output.length - parts.length;
  return omitted > 0 ? [...parts, { type: 'input_text', text: `[omitted ${omitted} text items ...]` }] : parts;
}

function asSent(rollout: Rollout, one: Sent): JsonObject {
  const { internal_chat_message_metadata_passthrough: _, ...item } = itemIn(rollout, one);
  for (const { path, isBad, length } of one.facts.images ?? []) {
    const [field, index] = path as [string, number];
    const omitted = { type: 'input_text', text: 'image content omitted because it could not be processed' };
    if (isBad && length > 0) item[field] = arrayOf(item[field]).with(index, omitted);
  }
  return one.facts.kind === 'result' && !one.item ? { ...item, output: outputAsSent(item.output) } : item;
}

/** The items of the request. A call stands a second time for the output that Codex makes up. */
const requestOf = derived((rollout) => {
  const { sent, unanswered } = resumeOf(rollout);
  return sent.flatMap((one) => [{ one, isMadeUp: false }, ...(unanswered.has(one) ? [{ one, isMadeUp: true }] : [])]);
});

const madeUpFor = ({ facts }: Sent): JsonObject => ({
  type: OUTPUT_TYPES.get(facts.label),
  call_id: facts.callId,
  output: 'aborted',
});

function describe(rollout: Rollout, one: Sent): Omit<SentMessage, 'index'> {
  const { facts, line } = one;
  const given = itemIn(rollout, one);
  const item = responseItem(given);
  const [passage] = passagesOfItem(item);
  const words =
    passage?.text.slice(item.kind === 'call' ? item.use.name.length : 0) ?? ('text' in item ? item.text : '');
  const label =
    passage?.where ?? (facts.voice === 'injected' ? 'Codex’s context' : facts.images?.length ? 'Image' : facts.label!);
  const role =
    stringOf(given.role) ??
    (facts.kind === 'result' ? 'tool' : facts.label === 'agent_message' ? 'agent' : 'assistant');
  const target = { line: line.entry.line };
  return { role, parts: [{ label: oneLine(label, 30), gist: oneLine(words, 100), tokens: tokensOf(facts), target }] };
}

const MADE_UP = { label: 'Filled in', gist: 'An output that says “aborted”', tokens: 0, target: undefined };

function notesOn(rollout: Rollout): string[] {
  const notes = [
    'Long outputs are shortened as Codex does for its current models. An older model can get less of them. Codex also shrinks large images.',
  ];
  if (baseIn(metaOf(rollout)))
    notes.unshift('The earlier turns are in a rollout that was not found, so they are missing from this list.');
  return notes;
}

export const resume = (rollout: Rollout): Resume => ({
  tally: () => tallyOf(rollout),
  account: () => balance(accountedIn(rollout)),
  overview: () => ({
    client: CLIENT_VERSION,
    tally: tallyOf(rollout),
    messageCount: requestOf(rollout).length,
    notes: notesOn(rollout),
  }),
  sentMessages: (from, to) =>
    requestOf(rollout)
      .slice(from, to)
      .map(({ one, isMadeUp }, offset) => ({
        index: from + offset,
        ...(isMadeUp ? { role: 'tool', parts: [MADE_UP] } : describe(rollout, one)),
      })),
  *request() {
    for (const { one, isMadeUp } of requestOf(rollout)) yield isMadeUp ? madeUpFor(one) : asSent(rollout, one);
  },
});
