import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { ruleBreaks } from './api-rules';
import { clientProgram } from './install';
import { blocksOf, type ApiRequest, type Block, type Message } from './messages';
import { startStandInApi, type ReplyBlock, type Script } from './stand-in-api';

export type { ApiRequest, Message, ReplyBlock };

/** What `resume` asks, and what any request without a scripted reply is told. */
export const PROBE_PROMPT = 'suture-probe-prompt';
const FILLER_REPLY = 'suture-filler-reply';

const TIME_LIMIT_MS = 120_000;
const TOOLS = ['Bash', 'Read', 'Edit', 'Write', 'NotebookEdit', 'Agent'];

export interface Place {
  home: string;
  cwd: string;
  /** The folder where clients keep the sessions of `cwd`. */
  sessions: string;
  remove(): void;
}

export interface Turn {
  prompt: string;
  /** One for each request of the main loop or a subagent, in order. For `/compact`, the summary. */
  replies: ReplyBlock[][];
}

export function makeHome(): Place {
  // Clients name the folder after the real path, and the temporary folder can be a link.
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'suture-home-')));
  const cwd = join(home, 'project');
  const sessions = join(home, '.claude', 'projects', cwd.replaceAll(/[^a-z0-9]/gi, '-'));
  mkdirSync(cwd);
  mkdirSync(sessions, { recursive: true });
  return { home, cwd, sessions, remove: () => rmSync(home, { recursive: true, force: true, maxRetries: 3 }) };
}

/** Inherits only PATH, so that a client never meets the developer's own key, settings or sessions. */
export function environment({ home }: Place, apiUrl: string) {
  return {
    PATH: process.env.PATH,
    HOME: home,
    USERPROFILE: home,
    SHELL: '/bin/bash',
    ANTHROPIC_API_KEY: 'dummy',
    ANTHROPIC_BASE_URL: apiUrl,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTO_COMPACT: '1',
    DISABLE_AUTOUPDATER: '1',
  };
}

const filler: Script = () => [{ type: 'text', text: FILLER_REPLY }];

/** Titles, command checks and other side requests offer no tools. */
export const isConversation = (request: ApiRequest) => Boolean(request.tools?.length);

/** Runs the client once. `messages` is the last conversation that it sent, or empty. */
export async function run(place: Place, args: string[], script = filler) {
  const program = await clientProgram();
  const api = await startStandInApi(script);
  try {
    const child = spawn(program, args, {
      cwd: place.cwd,
      env: environment(place, api.url),
      stdio: ['ignore', 'pipe', 'pipe'],
      timeout: TIME_LIMIT_MS,
      killSignal: 'SIGKILL',
    });
    const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    if (child.killed) throw new Error(`The client did not finish in ${TIME_LIMIT_MS} ms: ${stderr}`);
    return {
      exitCode: child.exitCode,
      output: (stdout + stderr).trim(),
      requests: api.requests,
      messages: api.requests.findLast(isConversation)?.messages ?? [],
    };
  } finally {
    api.close();
  }
}

/** Has the client write a session, with its tools really run in `place.cwd`. */
export async function record(place: Place, turns: Turn[]) {
  const id = randomUUID();
  for (const [index, { prompt, replies }] of turns.entries()) {
    const waiting = [...replies];
    const script: Script = (request) => (isConversation(request) ? waiting.shift() : undefined) ?? filler(request);
    const args = ['-p', '--allowedTools', TOOLS.join(), index === 0 ? '--session-id' : '--resume', id, '--', prompt];
    const { exitCode, output } = await run(place, args, script);
    if (exitCode !== 0 || waiting.length > 0) {
      throw new Error(`"${prompt}" ended with code ${exitCode} and ${waiting.length} replies unused: ${output}`);
    }
  }
  return { id, path: join(place.sessions, `${id}.jsonl`) };
}

/** Resumes `bytes` as session `id`. A `place` that is passed in is kept, with the turn that the client added. */
export async function resume(bytes: Uint8Array | string, options: { id?: string; place?: Place } = {}) {
  const { id = randomUUID(), place = makeHome() } = options;
  try {
    writeFileSync(join(place.sessions, `${id}.jsonl`), bytes);
    const { output, messages } = await run(place, ['-p', PROBE_PROMPT, '--resume', id]);
    return { resumed: messages.length > 0, output, messages, breaks: ruleBreaks(messages) };
  } finally {
    if (!options.place) place.remove();
  }
}

// What clients put in to make a request valid.
const MADE_UP_TEXT = /^(No response requested\.|\(no content\)|\[Tool use interrupted\]|\[Orphaned tool result.*\])$/;
const MADE_UP_RESULT = /^\[Tool (call interrupted|result missing)/;

function lineFor(role: string, block: Block): string[] {
  switch (block.type) {
    case 'text': {
      const words = (block.text ?? '').replaceAll(/<system-reminder>.*?<\/system-reminder>/gs, '').trim();
      const isOurs = words === PROBE_PROMPT || words === FILLER_REPLY;
      return !words || isOurs || MADE_UP_TEXT.test(words) ? [] : [`${role}: ${words}`];
    }
    case 'thinking':
      return [`thinking: ${block.thinking}`];
    case 'tool_use':
      return [`call: ${block.id}`];
    case 'tool_result':
      return block.is_error && MADE_UP_RESULT.test(blocksOf(block)[0]?.text ?? '')
        ? []
        : [`result: ${block.tool_use_id}`];
    default:
      return [block.type];
  }
}

/** One line for each block that came from the session file. */
export function outline(messages: Message[]): string[] {
  return messages
    .filter(({ role }) => role !== 'system')
    .flatMap((message) => blocksOf(message).flatMap((block) => lineFor(message.role, block)));
}
