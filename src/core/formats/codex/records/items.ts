// A rollout's records, in the few shapes that matter to a reader.
import { decode, type Bytes } from '../../../bytes/bytes';
import type { LineId } from '../../../bytes/line-order';
import { wordSet } from '../../../common/collections';
import {
  arrayOf,
  isObject,
  numberOf,
  objectOf,
  parseRecord,
  showJson,
  stringOf,
  valuesText,
  type Json,
  type JsonObject,
} from '../../../common/json';
import { KIND_OF_ACTION, type Passage, type PassageKind } from '../../../conversation/search';
import { recordOn } from '../../../document/indexed-file';
import { endOf, readUse, resultOf, urlsIn, type End, type ImageUrl, type Result, type Use } from './calls';

export type Voice = 'prompt' | 'answer' | 'thinking' | 'command' | 'interruption' | 'summary' | 'injected' | 'report';

interface Said {
  kind: 'said';
  voice: Voice;
  text: string;

  images: ImageUrl[];
  /** What an editor put before the user's words. */
  context?: string;
  /** It is the screen's copy, which the model does not get. */
  isEvent: boolean;
  /** For a report: the path or the id of the subagent that it is from. */
  agent?: string;
  hasFailed?: boolean;
}

export type Item =
  | Said
  | { kind: 'call'; callId: string; use: Use }
  | { kind: 'result'; callId: string; result: Result }
  | { kind: 'end'; callId: string; end: End }
  | { kind: 'compaction'; summary: string }
  | { kind: 'rollback'; turns: number }
  | { kind: 'error'; text: string }
  | { kind: 'launch'; callId: string; agent: string }
  | { kind: 'other'; label: string };

const text = (value: Json | undefined): string => stringOf(value) ?? '';
const textsIn = (parts: Json | undefined): string =>
  arrayOf(parts)
    .map((part) => stringOf(part) ?? text(objectOf(part).text))
    .filter(Boolean)
    .join('\n\n');

/** The first rollouts have no envelope: each line is an item, after a line with the id. */
export const BARE_TYPES = wordSet('message reasoning function_call function_call_output local_shell_call');

/** A record's type and payload. */
export function unwrap(record: JsonObject): { type: string; payload: JsonObject } {
  const type = text(record.type);
  if (isObject(record.payload)) return { type, payload: record.payload };
  if (BARE_TYPES.has(type)) return { type: 'response_item', payload: record };
  return { type: type || (record.id ? 'session_meta' : text(record.record_type)), payload: record };
}

const INJECTED =
  /^\s*(# AGENTS\.md instructions|<(environment_context|user_instructions|user_action|skill|recommended_plugins|goal_context|hook_prompt|codex_\w+|external_\w+|\w+[ _]instructions)[ >]|Warning: (apply_patch was requested via|The maximum number of unified exec))/;
const IMAGE_FRAME = /^<\/?image\b[^\n]*>$/;
const AFTER_EDITOR_CONTEXT =
  /^\s*# (?:Context from my IDE setup|Files mentioned by the user):[^]*?## My request(?: for Codex)?:\s*/;

function voiceOfUser(words: string, kind: string): Voice {
  if (kind === 'user.text') return 'prompt';
  if (words.startsWith('<turn_aborted>')) return 'interruption';
  if (words.startsWith('<user_shell_command>')) return 'command';
  if (words.startsWith('<subagent_notification>')) return 'report';
  if (kind === 'compaction.summary') return 'summary';
  return INJECTED.test(words) || /^(?!user\.)\w+\./.test(kind) ? 'injected' : 'prompt';
}

const said = (voice: Voice, words: string, isEvent = false): Said => ({
  kind: 'said',
  voice,
  text: words,
  images: [],
  isEvent,
});

/** The first generation of subagents reports through a message in the user's name. */
function notificationIn(words: string): Said {
  const news = parseRecord(words.replace(/<\/?subagent_notification>/g, '').trim()) ?? { status: words };
  const { completed, errored } = objectOf(news.status);
  const report = said('report', showJson(completed ?? errored ?? news.status));
  return { ...report, agent: stringOf(news.agent_id ?? news.agent_path), hasFailed: errored !== undefined };
}

/** What one agent tells another: a task from the agent above it, or else a report. */
function letterIn({ author, recipient, content }: JsonObject): Said {
  const parts = arrayOf(content).map((part) => {
    const { text: plain, encrypted_content: sealed } = objectOf(part);
    return stringOf(plain) ?? text(sealed).replace(/^gAAAA[\w=-]+$/, '[Encrypted]');
  });
  const words = parts.join('').replace(/^Message Type: (?:[^\n]*\n){1,5}?Payload:\n/, '');
  if (text(recipient).startsWith(`${text(author)}/`)) return said('prompt', words);
  return { ...said('report', words), agent: text(author) };
}

function messageIn({ role, content, internal_chat_message_metadata_passthrough: notes }: JsonObject): Said {
  const parts = typeof content === 'string' ? [{ text: content }] : arrayOf(content).map(objectOf);
  if (role !== 'user') return said(role === 'assistant' ? 'answer' : 'injected', textsIn(parts));
  const kinds = arrayOf(objectOf(notes).content_item_kinds);
  const voices = parts.map((part, index) => voiceOfUser(text(part.text), text(kinds[index])));
  const voice = voices.find((one) => one !== 'injected') ?? 'injected';
  const words = textsIn(parts.filter((part, index) => voices[index] === voice && !IMAGE_FRAME.test(text(part.text))));
  if (voice === 'report') return notificationIn(words);
  const context = AFTER_EDITOR_CONTEXT.exec(words)?.[0];

  return { ...said(voice, words.slice(context?.length)), images: urlsIn(parts), context };
}

/** One of the items that the model gets. */
export function responseItem(payload: JsonObject): Item {
  const type = text(payload.type);
  const callId = text(payload.call_id ?? payload.id);
  if (type === 'message') return messageIn(payload);
  if (type === 'agent_message') return letterIn(payload);
  if (type === 'reasoning') return said('thinking', textsIn(payload.summary) || textsIn(payload.content));
  if (type.endsWith('_call')) return { kind: 'call', callId, use: readUse(payload) };
  if (type.endsWith('_output')) return { kind: 'result', callId, result: resultOf(payload.output ?? payload.tools) };
  return { kind: 'other', label: type };
}

function eventItem(payload: JsonObject): Item {
  const event = payload.type === 'item_completed' ? objectOf(payload.item) : payload;
  switch (event.type) {
    case 'user_message':
    case 'UserMessage': {
      const words = text(event.message) || textsIn(event.content);
      return said(voiceOfUser(words, ''), words, true);
    }
    case 'agent_message':
    case 'AgentMessage':
    case 'Plan':
      return said('answer', text(event.message ?? event.text) || textsIn(event.content), true);
    case 'agent_reasoning':
    case 'Reasoning':
      return said('thinking', text(event.text) || textsIn(event.summary_text), true);
    case 'turn_aborted':
      return said('interruption', '', true);
    case 'exec_command_end':
    case 'patch_apply_end':
    case 'CommandExecution':
    case 'FileChange':
      return { kind: 'end', callId: text(event.call_id ?? event.id), end: endOf(event) };
    case 'thread_rolled_back':
      return { kind: 'rollback', turns: numberOf(event.num_turns) ?? 0 };
    case 'error':
      return { kind: 'error', text: text(event.message) };
    case 'task_complete':
      if (isObject(event.error)) return { kind: 'error', text: text(event.error.message) };
      break;
    case 'SubAgentActivity':
    case 'sub_agent_activity':
      if (event.kind === 'started')
        return { kind: 'launch', callId: text(event.event_id ?? event.id), agent: text(event.agent_thread_id) };
  }
  return { kind: 'other', label: text(event.type) };
}

export function itemOf(record: JsonObject): Item {
  const { type, payload } = unwrap(record);
  if (type === 'response_item') return responseItem(payload);
  if (type === 'event_msg') return eventItem(payload);
  return type === 'compacted' ? { kind: 'compaction', summary: text(payload.message) } : { kind: 'other', label: type };
}

/** A command that the user typed after `!`, with what it printed. */
export function typedCommandIn(words: string): { command: string; result: Result } {
  const [, command = words, output = ''] =
    /<command>\n?([^]*?)\n?<\/command>\s*<result>\n?([^]*)<\/result>/.exec(words) ?? [];
  return { command, result: resultOf(output) };
}

export const planIn = (answer: string): string | undefined =>
  /<proposed_plan>([^]*?)<\/proposed_plan>/.exec(answer)?.[1]!.trim();

const WHERE: Partial<Record<Voice, string>> = {
  prompt: 'Prompt',
  command: 'Prompt',
  answer: 'Answer',
  thinking: 'Thinking',
  summary: 'Summary',
  report: 'Subagent’s report',
};

const KINDS: Partial<Record<Voice, PassageKind>> = { prompt: 'prompts', command: 'commands', answer: 'answers' };

/** What a reader sees of an item. */
export function passagesOfItem(item: Item): Passage[] {
  const one = (where: string | undefined, words: string, isOutput = false, kind?: PassageKind): Passage[] =>
    where && words ? [{ block: 0, where, text: words, isOutput, kind }] : [];
  switch (item.kind) {
    case 'said':
      return one(WHERE[item.voice], item.text, false, KINDS[item.voice]).map((passage) =>
        item.voice === 'thinking' ? { ...passage, isAside: true } : passage,
      );
    case 'call': {
      const { name, command, input, script, action } = item.use;
      return one(name, `${name} ${command ?? valuesText(input)}`, false, script ? 'commands' : KIND_OF_ACTION[action]);
    }
    case 'result':
      return one('Tool output', item.result.output, true);
    case 'end':
      return [...one(item.end.use.name, item.end.use.command ?? ''), ...one('Tool output', item.end.output, true)];
    case 'compaction':
      return one('Summary', item.summary);
    case 'error':
      return one('Error', item.text);
    default:
      return [];
  }
}

/** For a search that keeps no index, and so cannot tell which of the screen's copies stand alone. */
export function passagesOn(line: LineId, bytes: Bytes): Passage[] {
  const record = recordOn(line, bytes);
  if (!record) return [{ block: 0, where: 'Unreadable line', text: decode(bytes) }];
  const item = itemOf(record);
  const time = Date.parse(stringOf(record.timestamp) ?? '');
  if (record.type !== 'event_msg' || item.kind === 'error')
    return passagesOfItem(item).map((passage) => ({ ...passage, time }));
  // What a command prints after its call has returned stands only in the screen's record of its end.
  return item.kind === 'end' && item.end.use.command !== undefined
    ? [{ block: 0, where: 'Tool output', text: item.end.output, isOutput: true, isCopy: true, time }]
    : [];
}
