// Kept apart from Doctor's rules, so that a mistake there cannot pass its own test.
import { blocksOf, type Block, type Message } from './messages';

interface Turn {
  role: string;
  blocks: Block[];
}

type Rule = (turn: Turn, index: number, turns: Turn[]) => Iterable<string>;

const ofType = (turn: Turn | undefined, type: string) => turn?.blocks.filter((block) => block.type === type) ?? [];
const callIds = (turn?: Turn) => ofType(turn, 'tool_use').map((block) => block.id);
const resultIds = (turn?: Turn) => ofType(turn, 'tool_result').map((block) => block.tool_use_id);
const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

function mediaTypeOf(base64: string) {
  const head = Buffer.from(base64.slice(0, 16), 'base64').toString('latin1');
  if (head.startsWith('\x89PNG')) return 'image/png';
  if (head.startsWith('\xff\xd8')) return 'image/jpeg';
  if (head.startsWith('GIF8')) return 'image/gif';
  if (head.startsWith('RIFF') && head.endsWith('WEBP')) return 'image/webp';
  return head.startsWith('%PDF') ? 'application/pdf' : 'unknown';
}

function hasLoneSurrogate(value: unknown): boolean {
  if (typeof value === 'string') return /\p{Surrogate}/u.test(value);
  return isObject(value) && Object.entries(value).flat().some(hasLoneSurrogate);
}

function* contentRules({ blocks }: Turn) {
  if (blocks.length === 0) yield 'empty content';
  if (hasLoneSurrogate(blocks)) yield 'lone surrogate';
  const nested = blocks.flatMap(({ content }) => (Array.isArray(content) ? content : []));
  for (const { type, text, source } of [...blocks, ...nested]) {
    if (type === 'text' && !text?.trim()) yield 'empty text block';
    if (source?.type === 'base64' && mediaTypeOf(source.data ?? '') !== source.media_type) {
      yield `${type} is not ${source.media_type}`;
    }
  }
}

function* thinkingRules(turn: Turn) {
  if (ofType(turn, 'thinking').some((block) => !block.signature)) yield 'unsigned thinking';
  if (turn.blocks.at(-1)?.type.endsWith('thinking')) yield 'ends in thinking';
}

function* callRules(turn: Turn, index: number, turns: Turn[]) {
  const answered = resultIds(turns[index + 1]);
  for (const { id, name, input } of ofType(turn, 'tool_use')) {
    if (!id || /[^\w-]/.test(id)) yield `malformed tool id ${id}`;
    if (!name || name.length > 200) yield `name of ${id} is empty or over 200 characters`;
    if (!isObject(input) || Array.isArray(input)) yield `input of ${id} is not an object`;
    if (!answered.includes(id)) yield `no result for ${id}`;
  }
}

function* resultRules(turn: Turn, index: number, turns: Turn[]) {
  const called = callIds(turns[index - 1]);
  const ids = resultIds(turn);
  for (const [position, { tool_use_id: id, is_error, content }] of ofType(turn, 'tool_result').entries()) {
    if (!called.includes(id)) yield `no call for ${id}`;
    if (ids.indexOf(id) < position) yield `second result for ${id}`;
    if (is_error && !content?.length) yield `empty error result for ${id}`;
  }
  if (turn.blocks.findLastIndex(({ type }) => type === 'tool_result') >= ids.length) yield 'results do not come first';
}

function* serverToolRules({ blocks }: Turn) {
  const called = new Set<string | undefined>();
  for (const { type, id, tool_use_id } of blocks) {
    if (type === 'server_tool_use' || type === 'mcp_tool_use') called.add(id);
    if (type === 'server_tool_use' && !/^srvtoolu_\w+$/.test(id ?? '')) yield `malformed server tool id ${id}`;
    if (type.endsWith('_tool_result') && !called.has(tool_use_id)) yield `no server call before ${tool_use_id}`;
  }
}

function uniqueIdRule() {
  const seen = new Set<string | undefined>();
  return function* (turn: Turn) {
    for (const id of callIds(turn)) {
      if (seen.has(id)) yield `duplicate tool id ${id}`;
      seen.add(id);
    }
  };
}

/** The service reads neighbouring messages of one role as one turn. */
function turnsOf(messages: Message[]) {
  const turns: Turn[] = [];
  for (const message of messages.filter(({ role }) => role !== 'system')) {
    const last = turns.at(-1);
    if (last?.role === message.role) last.blocks = [...last.blocks, ...blocksOf(message)];
    else turns.push({ role: message.role, blocks: blocksOf(message) });
  }
  return turns;
}

/** Why the service would refuse `messages`. Structure only: not signatures, image sizes or token limits. */
export function ruleBreaks(messages: Message[]): string[] {
  const rules: Rule[] = [contentRules, thinkingRules, callRules, resultRules, serverToolRules, uniqueIdRule()];
  return turnsOf(messages).flatMap((turn, index, turns) =>
    rules.flatMap((rule) => Array.from(rule(turn, index, turns), (problem) => `turn ${index}: ${problem}`)),
  );
}
