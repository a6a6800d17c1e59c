import { skimmer } from '../../../bytes/skim';
import { textFilter } from '../../../bytes/text-filter';
import { wordSet } from '../../../common/collections';
import type { Job } from '../../../common/job';
import { arrayOf, numberOf, objectOf, stringOf, type JsonObject } from '../../../common/json';
import {
  HOOK,
  NOTICE,
  TYPED,
  type Call,
  type Effect,
  type Ending,
  type Launch,
  type TaskReport,
} from '../../../conversation/calls';
import { interleave, originIn, type Origin } from '../../../conversation/places';
import type { Block } from '../transcript/block';
import { blocksOf, displayIn, promptText, textOf } from '../transcript/content';
import { untagged } from '../transcript/gist';
import { graphOf } from '../transcript/graph';
import { pairsOf } from '../transcript/replies';
import { sideFileNamedBy } from '../transcript/side-file-name';
import { isSpoken, type Entry, type Files, type Transcript } from '../transcript/transcript';
import { actionOf, TODO_STATES, todosIn } from './describe-call';
import { linesChanged, outcomeIn, subagentResultIn } from './results';
import { launchedBy, summedUp, taskReportsOf, type Reported } from './task-reports';
import { relayedRecord, threadsOf, type ThreadOrigins } from './threads';

function editIn(input: JsonObject, { display, output }: Ending): Effect[] {
  const path = stringOf(input.file_path ?? input.notebook_path);
  const isNew = display.type === 'create' || output.startsWith('File created successfully');
  return path ? [{ kind: 'edit', path, isNew, ...linesChanged(input, display) }] : [];
}

function todoIn(input: JsonObject, { display, output }: Ending): Effect[] {
  if (Array.isArray(input.todos)) return [{ kind: 'todos', todos: todosIn(input) }];
  const id = stringOf(input.taskId ?? objectOf(display.task).id) ?? /^Task #(\w+)/.exec(output)?.[1];
  const change = { text: stringOf(input.subject), state: TODO_STATES.get(input.status) };
  return id === undefined ? [] : [{ kind: 'todo', id, isRemoved: input.status === 'deleted', ...change }];
}

function launchIn(call: Call, endedAt: number | undefined): Launch {
  const { input } = call.request();
  const { display, output, sideFile, isInBackground, outcome } = call.ending();
  const report = isInBackground ? call.report?.() : undefined;
  const hasEnded = isInBackground ? report && report.outcome !== 'running' : outcome !== 'rejected';
  const { text, file } = subagentResultIn(output);
  const elapsed = hasEnded && endedAt !== undefined && endedAt >= call.time ? endedAt - call.time : undefined;
  return {
    kind: 'subagent',
    title: stringOf(input.description) ?? '',
    task: stringOf(input.prompt) ?? '',
    role: stringOf(input.subagent_type),
    agentId: sideFile?.endsWith('.jsonl') ? sideFile : file,
    result: isInBackground ? report?.output || (report?.summary ?? '') : text,
    milliseconds: numberOf(display.totalDurationMs) ?? elapsed,
  };
}

/** `endedAt` gives the time of its result, or of the report that its work in the background has ended. */
function effectsOfCall(call: Call, endedAt: () => number | undefined): Effect[] {
  switch (actionOf(call.name)) {
    case 'edit':
      return editIn(call.request().input, call.ending());
    case 'todo':
      return todoIn(call.request().input, call.ending());
    case 'agent':
      return [launchIn(call, endedAt())];
    case 'plan': {
      const text = stringOf(call.request().input.plan ?? call.ending().display.plan);
      return text ? [{ kind: 'plan', text }] : [];
    }
    default:
      return [];
  }
}

const NO_RESULT: Ending = { outcome: 'no result', output: '', display: {} };
/** What a client or Doctor puts in for a result that was never written. */
const MADE_UP = /^\[(Tool (call interrupted|result missing)|Suture: the result of this call was lost)/;

const HARMLESS_TOOLS =
  wordSet(`NotebookRead Grep Glob LS LSP WebFetch WebSearch AskUserQuestion EnterPlanMode ExitPlanMode exit_plan_mode ToolSearch
  Skill SlashCommand TodoRead TodoWrite TaskCreate TaskUpdate TaskList TaskGet TaskOutput TaskStop AgentOutputTool
  BashOutput KillBash KillShell SendMessage ListMcpResourcesTool ReadMcpResourceTool`);

/** The note that a command went to the background is short. */
function mayGoOn(toolName: string, result: Block): boolean {
  const action = actionOf(toolName);
  return action === 'agent' || ((action === 'command' || action === 'other') && result.characters < 1000);
}

function endingIn(toolName: string, record: JsonObject, index: number): Ending {
  const result = objectOf(blocksOf(record)[index]);
  const output = textOf(result.content);
  if (result.is_error === true && MADE_UP.test(output)) return NO_RESULT;
  const display = displayIn(record);
  const outcome = outcomeIn(toolName, record, index);
  const exitCode = outcome === 'failed' ? /^(?:Error: )?Exit code (\d+)/.exec(output)?.[1] : undefined;
  return {
    outcome,
    output,
    display,
    sideFile: sideFileNamedBy(record),
    exitCode: exitCode === undefined ? undefined : Number(exitCode),
    exitMeaning: stringOf(display.returnCodeInterpretation) || undefined,
    isInBackground: launchedBy(output, display) !== undefined,
  };
}

const lastReport = (transcript: Transcript, result: Entry): Reported | undefined =>
  summedUp(taskReportsOf(transcript).get(result) ?? []);

function reportAfter(thread: ThreadOrigins, result: Entry): TaskReport | undefined {
  const report = lastReport(thread.transcript, result);
  if (!report) return undefined;
  const { entry, taskId: _, ...news } = report;
  return { ...news, place: thread.originOf(entry).place };
}

const requestOf = (record: JsonObject, input: JsonObject) => ({ input, cwd: stringOf(record.cwd) ?? '' });
const requestIn = (record: JsonObject, index: number) => requestOf(record, objectOf(blocksOf(record)[index]?.input));

/** A report asks several things of one call before it goes on to the next, so the last record is kept. */
function recordReader(): (transcript: Transcript, entry: Entry) => JsonObject {
  let last: { entry: Entry; record: JsonObject } | undefined;
  return (transcript, entry) =>
    (last = last?.entry === entry ? last : { entry, record: transcript.record(entry) }).record;
}

const callRecord = recordReader();
const resultRecord = recordReader();

/** An edit's result holds the whole file too, which its effect does not need if the client recorded a diff. */
const skimPatch = skimmer({ type: true, message: true, toolUseResult: { type: true, structuredPatch: true } });

/** A class, because a session can have a great many calls, and closures would cost each one kilobytes. */
class ToolCall implements Call {
  readonly place: Origin['place'];
  readonly time: number;
  readonly turn: Origin['turn'];
  readonly agent: Origin['agent'];
  readonly id: string;
  readonly name: string;
  readonly version: string | undefined;
  readonly isAnswered: boolean;
  readonly isHarmless: boolean;
  readonly isSettled: boolean;

  constructor(
    private readonly thread: ThreadOrigins,
    private readonly block: Block,
    private readonly result: Block | undefined,
  ) {
    const { entry, index, toolId, toolName } = block;
    ({ place: this.place, time: this.time, turn: this.turn, agent: this.agent } = thread.originOf(entry, index));
    this.id = `${entry.messageId ?? entry.uuid} ${toolId}`;
    this.name = toolName;
    this.version = entry.version;
    this.isAnswered = result !== undefined;
    this.isHarmless = HARMLESS_TOOLS.has(toolName);
    this.isSettled = result?.outcome === 'done' && !mayGoOn(toolName, result);
  }

  request(): ReturnType<Call['request']> {
    return requestIn(callRecord(this.thread.transcript, this.block.entry), this.block.index);
  }

  ending(): Ending {
    const { thread, result } = this;
    return result ? endingIn(this.name, resultRecord(thread.transcript, result.entry), result.index) : NO_RESULT;
  }

  report(): TaskReport | undefined {
    return this.result && reportAfter(this.thread, this.result.entry);
  }

  effects(): Effect[] {
    const { thread, result, name } = this;
    const patched = result && actionOf(name) === 'edit' && skimPatch(thread.transcript.bytes(result.entry));
    if (patched && arrayOf(displayIn(patched).structuredPatch).length > 0)
      return editIn(this.request().input, endingIn(name, patched, result.index));
    return effectsOfCall(
      this,
      () => result && (lastReport(thread.transcript, result.entry)?.entry ?? result.entry).time,
    );
  }
}

/** Attached files, change notices and typed commands, as the calls that they amount to. */
function impliedCall(thread: ThreadOrigins, entry: Entry): Call | undefined {
  const { transcript } = thread;
  const isAttached = entry.type === 'attachment' && ['file', 'edited_text_file'].includes(entry.subtype);
  if (!isAttached && entry.voice !== 'command') return undefined;
  const record = (): JsonObject => transcript.record(entry);
  const common = { ...thread.originOf(entry), id: entry.uuid ?? '', version: entry.version, isAnswered: true };
  if (isAttached)
    return {
      ...common,
      isImplied: true,
      name: entry.subtype === 'file' ? 'Read' : NOTICE,
      request: () => requestOf(record(), { file_path: objectOf(record().attachment).filename }),
      ending: () => ({ outcome: 'done', output: '', display: objectOf(objectOf(record().attachment).content) }),
    };
  if (!promptText(record()).trimStart().startsWith('<bash-input>')) return undefined;
  const answer = graphOf(transcript)
    .childrenOf(entry)
    .find(({ voice }) => voice === 'output');
  return {
    ...common,
    name: TYPED,
    request: () => requestOf(record(), { command: untagged(promptText(record())).slice('! '.length) }),
    ending: () =>
      answer ? { outcome: 'done', output: untagged(promptText(transcript.record(answer))), display: {} } : NO_RESULT,
  };
}

const mayBeHook = textFilter('PostToolUse:');

function hookIn(thread: ThreadOrigins, entry: Entry, changes: ReadonlyMap<unknown, Call>): Call | undefined {
  if (changes.size === 0 || isSpoken(entry) || !entry.uuid || !mayBeHook(thread.transcript.bytes(entry)))
    return undefined;
  const record = thread.transcript.record(entry);
  const { toolUseID = record.toolUseID, command } = objectOf(record.attachment ?? record.data);
  const change = changes.get(toolUseID);
  // A callback is the client's own, and runs no program.
  if (!change || command === 'callback') return undefined;
  return {
    ...originIn(change),
    id: entry.uuid,
    name: HOOK,
    version: change.version,
    isAnswered: change.isAnswered,
    isImplied: true,
    request: () => change.request(),
    ending: () => NO_RESULT,
  };
}

function* callsIn(thread: ThreadOrigins, relayed: Set<Call>): Job<Call[]> {
  const { transcript } = thread;
  const pairs = pairsOf(transcript);
  const hidden = new Set(graphOf(transcript).hidden);
  const calls: Call[] = [];
  const changes = new Map<unknown, Call>();
  const awaited = new Map<unknown, Call>();
  for (const [position, entry] of transcript.entries.entries()) {
    if (position % 64 === 0) yield position / transcript.entries.length;
    if (hidden.has(entry)) continue;
    const implied = impliedCall(thread, entry) ?? hookIn(thread, entry, changes);
    if (implied) calls.push(implied);
    for (const block of entry.blocks) {
      if (block.kind !== 'call') continue;
      calls.push(new ToolCall(thread, block, pairs.of(block)?.results[0]));
      if (/^Write$|Edit$/.test(block.toolName)) changes.set(block.toolId, calls.at(-1)!);
    }
    const relay = thread.relayedBy(entry);
    if (!relay) continue;
    const reread = (): JsonObject => relayedRecord(transcript.record(entry));
    for (const [index, block] of blocksOf(relay.record).entries()) {
      const answered = block.type === 'tool_result' && awaited.get(block.tool_use_id);
      if (answered)
        Object.assign(answered, { isAnswered: true, ending: () => endingIn(answered.name, reread(), index) });
      if (block.type !== 'tool_use') continue;
      const call: Call = {
        ...relay.origin,
        id: `${stringOf(objectOf(relay.record.message).id)} ${stringOf(block.id)}`,
        name: stringOf(block.name) ?? '',
        version: entry.version,
        isAnswered: false,
        isHarmless: HARMLESS_TOOLS.has(stringOf(block.name) ?? ''),
        request: () => requestIn(reread(), index),
        ending: () => NO_RESULT,
        effects: () => effectsOfCall(call, () => undefined),
      };
      calls.push(call);
      relayed.add(call);
      awaited.set(block.id, call);
    }
  }
  return calls;
}

/** The Overview and the search for secrets both ask for them. */
const knownCalls = new WeakMap<Files, Call[]>();

/** Every call of a session and its subagents, once, as they ran. The disk saw abandoned branches too. */
export function* callsOf(files: Files): Job<Call[]> {
  if (knownCalls.has(files)) return knownCalls.get(files)!;
  const relayed = new Set<Call>();
  const threads: Call[][] = [];
  for (const thread of threadsOf(files)) threads.push(yield* callsIn(thread, relayed));
  const worth = (call: Call): number => Number(call.isAnswered) * 2 + Number(!relayed.has(call));
  const best = new Map<string, Call>();
  for (const call of threads.flat()) {
    const rival = best.get(call.id);
    if (!rival || worth(call) > worth(rival)) best.set(call.id, call);
  }
  knownCalls.set(files, interleave(threads.map((calls) => calls.filter((call) => best.get(call.id) === call))));
  return knownCalls.get(files)!;
}
