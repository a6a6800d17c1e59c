// What a call asks for, whichever generation of Codex's tools it names.
import {
  arrayOf,
  isObject,
  numberOf,
  objectOf,
  parseRecord,
  stringOf,
  type Json,
  type JsonObject,
} from '../../../common/json';
import type { Outcome, Todo } from '../../../conversation/calls';
import type { Action } from '../../../conversation/row-view';
import { readPatch, recordedPatch, type FilePatch } from './patch';

export interface Use {
  name: string;
  action: Action;
  input: JsonObject;
  command?: string;
  folder?: string;
  files?: FilePatch[];
  /** JavaScript that calls the other tools. */
  script?: string;
  /** The server ran it, and no result follows. */
  isAnsweredAtOnce?: boolean;
}

const SHELLS = new Set(['exec_command', 'shell', 'shell_command', 'local_shell', 'container.exec']);
const ACTIONS = new Map<string, Action>([
  ['update_plan', 'todo'],
  ['web_search', 'web'],
  ['spawn_agent', 'agent'],
  ['request_user_input', 'question'],
  ['view_image', 'read'],
  ['read_file', 'read'],
  ['grep_files', 'search'],
  ['list_dir', 'search'],
]);

/** A command as it would be typed. Codex gives either that or a list of arguments, usually to a shell. */
function commandLine(given: Json | undefined): string | undefined {
  if (!Array.isArray(given)) return stringOf(given);
  const words = given.map((word) => stringOf(word) ?? '');
  if (
    words.length >= 3 &&
    /(sh|cmd)(\.exe)?$|powershell/i.test(words[0]!) &&
    /^(-l?c|-Command|\/c)$/i.test(words.at(-2)!)
  )
    return words.at(-1);
  if (words[0] === 'apply_patch') return words.join('\n');
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(' ');
}

function inputOf(payload: JsonObject): JsonObject {
  const given = payload.arguments ?? payload.action;
  if (isObject(given)) return given;
  if (typeof given === 'string') return parseRecord(given) ?? { input: given };
  return payload.input === undefined ? {} : { input: payload.input };
}

export function readUse(payload: JsonObject): Use {
  const type = stringOf(payload.type) ?? '';
  const name = stringOf(payload.name) ?? type.replace(/_call$/, '');
  const input = inputOf(payload);
  const command = SHELLS.has(name) ? commandLine(input.cmd ?? input.command) : undefined;
  const folder = stringOf(input.workdir ?? input.working_directory);
  const patch = name === 'apply_patch' ? stringOf(input.input) : /^apply_patch\s/.test(command ?? '') ? command : '';
  const files = readPatch(patch ?? '');
  if (files.length > 0) return { name, action: 'edit', input, folder, files };
  if (command !== undefined) return { name, action: 'command', input, folder, command };
  return {
    name,
    action: ACTIONS.get(name) ?? 'other',
    input,
    script: name === 'exec' ? stringOf(input.input) : undefined,
    isAnsweredAtOnce: type === 'web_search_call' || type === 'image_generation_call',
  };
}

/** The commands that a script spells out. */
export const commandsIn = (script: string): string[] =>
  [...script.matchAll(/exec_command\(\s*\{\s*"?cmd"?\s*:\s*("(?:[^"\\\n]|\\.)*")\s*[,}]/g)].flatMap(
    ([, literal]) => stringOf(parseRecord(`{"cmd":${literal}}`)?.cmd) ?? [],
  );

/** Whether a script calls only tools whose work the screen records. */
export const isRecordedWhole = (script: string): boolean =>
  !/\btools(?!\.(exec_command|apply_patch|write_stdin)\b)[.[]/.test(script);

export const todosIn = ({ plan }: JsonObject): Todo[] =>
  arrayOf(plan)
    .map(objectOf)
    .map(({ step, status }) => ({
      text: stringOf(step) ?? '',
      state: status === 'completed' ? 'done' : status === 'in_progress' ? 'active' : 'open',
    }));

// How a call ended: in the output that the model gets, and in the screen's own record.

export interface Result {
  outcome: Outcome;
  /** As the model gets it. */
  whole: string;
  /** Without the lines about the process. */
  output: string;
  exitCode?: number;
  /** The process goes on, and later calls ask for it by this id. */
  runningAs?: string;
  images: ImageUrl[];
}

/** An image's URL, with the index of the part that holds it. */
export type ImageUrl = { url: string; index: number };

export const urlsIn = (parts: readonly Json[]): ImageUrl[] =>
  parts.map(objectOf).flatMap(({ image_url: url }, index) => (typeof url === 'string' ? { url, index } : []));

const HEADER =
  /^(?:Command: [^]{0,20000}?\n(?=Chunk ID))?((?:(?:Chunk ID|Wall time|Process |Original token count|Exit code|Total output lines|Duration|Script )[^\n]*\n)+)Output:\n?(?:\nScript error:\n)?/;
const REJECTED = /^[^\n]{0,200}(rejected by (the )?user|Rejected\()/;
const INTERRUPTED = /^(Wall time[^\n]*\n)?aborted( by user|$)/;
const FAILED =
  /^(Script failed|apply_patch verification failed|failed to parse function arguments|unsupported call|execution error|failed in sandbox|(exec_command|write_stdin) failed|patch rejected)/;

export function resultOf(given: Json | undefined): Result {
  const parts = arrayOf(given).map(objectOf);

  const texts = parts.filter(({ image_url }) => !image_url).map((part) => stringOf(part.text) ?? JSON.stringify(part));
  const whole = isObject(given)
    ? (stringOf(given.content) ?? JSON.stringify(given))
    : (stringOf(given) ?? texts.join('\n'));
  const wrapped = /^\{\s*"(output|metadata)"/.test(whole) ? parseRecord(whole) : undefined;
  const [header = '', facts = ''] = HEADER.exec(whole) ?? [];
  const code = /^(?:Process exited with code|Exit code:) (-?\d+)/m.exec(facts)?.[1];
  const exitCode = code === undefined ? numberOf(objectOf(wrapped?.metadata).exit_code) : Number(code);
  let outcome: Outcome = exitCode || FAILED.test(whole) ? 'failed' : 'done';
  if (REJECTED.test(whole) && !wrapped) outcome = 'rejected';
  else if (INTERRUPTED.test(whole)) outcome = 'interrupted';
  return {
    outcome,
    whole,
    output: stringOf(wrapped?.output) ?? whole.slice(header.length),
    exitCode,
    runningAs: /^Process running with session ID (\d+)/m.exec(facts)?.[1],
    images: urlsIn(parts),
  };
}

export interface End extends Pick<Result, 'outcome' | 'output' | 'exitCode'> {
  /** What ran, for when no call says so. */
  use: Use;
  /** The unified diff of each changed file, by its whole path. */
  diffs: Map<string, string>;
}

/** Newer rollouts give a folder as a file URL. */
function folderIn(given: string | undefined): string | undefined {
  if (!given?.startsWith('file://')) return given;
  const path = given.replace(/^file:\/\/(\/(?=\w:))?/, '');
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

export function endOf(event: JsonObject): End {
  const changes = Object.entries(objectOf(event.changes)).map(([path, change]) => [path, objectOf(change)] as const);
  const files = changes.map(([path, { type, content, unified_diff, move_path }]): FilePatch =>
    recordedPatch(
      path,
      type === 'add' || type === 'delete' ? type : 'update',
      stringOf(unified_diff ?? content) ?? '',
      stringOf(move_path),
    ),
  );
  const command = commandLine(event.command);
  const folder = folderIn(stringOf(event.cwd));
  const exitCode = typeof event.exit_code === 'number' ? event.exit_code : undefined;
  const hasFailed = Boolean(exitCode) || event.status === 'failed' || event.success === false;
  return {
    outcome: event.status === 'declined' ? 'rejected' : hasFailed ? 'failed' : 'done',
    output: stringOf(event.aggregated_output) ?? (stringOf(event.stdout) ?? '') + (stringOf(event.stderr) ?? ''),
    exitCode,
    use:
      command === undefined
        ? { name: 'apply_patch', action: 'edit', input: {}, files }
        : { name: 'exec_command', action: 'command', input: { cmd: command }, command, folder },
    diffs: new Map(changes.map(([path, change]) => [path, stringOf(change.unified_diff) ?? ''])),
  };
}
