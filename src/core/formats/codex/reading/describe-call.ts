// Codex's tools, as the neutral shapes that the page draws.
import { arrayOf, objectOf, parseRecord, stringOf, valuesIn, type JsonObject } from '../../../common/json';
import { DATA_URL } from '../../../conversation/media';
import {
  clip,
  clipInput,
  MOST_MEMBERS,
  plainParts,
  shownFrom,
  type Chip,
  type Part,
  type Report,
  type ToolBody,
} from '../../../conversation/row-view';
import { head, oneLine, withoutColours } from '../../../text/words';
import { commandsIn, todosIn, type ImageUrl, type Use } from '../records/calls';
import type { FilePatch } from '../records/patch';
import { exchangeOn, textOn } from './calls';
import { subagentOf, type Member } from './family';
import type { Line } from './lines';
import type { Rollout } from './rollout';

export const imageChips = ({ entry }: Line, field: string, images: readonly ImageUrl[]): Chip[] =>
  images.map(({ url, index }) => ({
    label: 'Image',
    image: DATA_URL.test(url) ? { line: entry.line, path: ['payload', field, index, 'image_url'] } : undefined,
  }));

/** The files that a call reads or changes, relative to the working directory where they are inside it. */
export function pathsOf({ files, action, input }: Use, { folder }: Line): string[] {
  const read = action === 'read' ? stringOf(input.path ?? input.file_path) : undefined;
  return (files?.map(({ path, movedTo }) => movedTo ?? path) ?? (read ? [read] : [])).map((path) =>
    oneLine(shownFrom(folder, path), 1000),
  );
}

const DEEDS = { add: 'Add', update: 'Update', delete: 'Delete' };

function patchParts({ action, path, movedTo, hunks }: FilePatch, folder: string, limit: number): Part[] {
  const name = [path, movedTo].flatMap((one) => (one ? shownFrom(folder, one) : [])).join(' → ');
  return [
    { shape: 'fields', fields: [[DEEDS[action], name]] },
    ...hunks.map(({ before, after }): Part => ({
      shape: 'diff',
      before: head(before, limit),
      after: head(after, limit),
    })),
  ];
}

function questionParts(input: JsonObject, output: string): Part[] {
  const answers = objectOf(parseRecord(output)?.answers);
  return arrayOf(input.questions)
    .map(objectOf)
    .map(({ id, question, options }): Part => {
      const given = arrayOf(objectOf(answers[stringOf(id) ?? '']).answers).flatMap((answer) => stringOf(answer) ?? []);
      const listed = arrayOf(options)
        .map(objectOf)
        .map((option) => {
          const label = stringOf(option.label) ?? '';
          return { label, description: stringOf(option.description) ?? '', isChosen: given.includes(label) };
        });
      const own = given.filter((answer) => !listed.some(({ label }) => label === answer));
      return {
        shape: 'question',
        text: stringOf(question) ?? '',
        options: listed,
        ownAnswer: own.join('\n') || undefined,
      };
    });
}

function partsOf(use: Use, { input, output, status }: Omit<ToolBody, 'parts'>, folder: string, limit: number): Part[] {
  const plain: Part[] = output.text ? [{ shape: 'output', text: output.text }] : [];
  const unlessDone = status === 'done' ? [] : plain;
  if (use.command !== undefined) return [{ shape: 'command', text: head(use.command, limit) }, ...plain];
  if (use.script !== undefined) return [{ shape: 'code', text: head(use.script, limit), language: 'js' }, ...plain];
  if (use.files)
    return [
      ...use.files
        .flatMap((file) => patchParts(file, folder, limit))
        .slice(0, limit === Infinity ? limit : MOST_MEMBERS),
      ...unlessDone,
    ];
  if (use.action === 'todo') return [{ shape: 'todos', todos: todosIn(input) }, ...unlessDone];
  if (use.action === 'question' && Array.isArray(input.questions))
    return [...questionParts(input, output.text), ...unlessDone];
  if (use.action === 'agent' && typeof input.message === 'string')
    return [{ shape: 'prose', text: input.message }, ...plain];
  return plainParts(input, output.text);
}

/** The first step of a script shows the script too, and what the model got back if the steps do not show that. */
function scriptParts(transcript: Rollout, script: Line, limit: number): Part[] {
  const { use, ending } = exchangeOn(transcript, script);
  const outputs = script.steps!.map((step) => exchangeOn(transcript, step).ending.output);
  const isNews = /\w/.test(outputs.reduce((rest, output) => rest.replace(output.trim(), ''), ending.output));
  const parts: Part[] = [
    { shape: 'fields', fields: [['Run by this script', '']] },
    { shape: 'code', text: head(use.script!, limit), language: 'js' },
  ];
  return isNews ? [...parts, { shape: 'output', text: withoutColours(head(ending.output, limit)) }] : parts;
}

export const reportOn = (transcript: Rollout, line: Line, limit: number): Report => ({
  summary: oneLine(`${line.agent?.split('/').at(-1) || 'Subagent'}: ${textOn(transcript, line)}`),
  hasFailed: line.status === 'failed',
  text: clip(textOn(transcript, line), limit),
});

export function describeCall(transcript: Rollout, line: Line, limit: number, subagents: readonly Member[]): ToolBody {
  const script = line.ranBy?.owner === line ? line.ranBy : undefined;
  const { use, result, ending } = exchangeOn(transcript, line);
  const paths = pathsOf(use, line);
  const named =
    use.command ?? (use.script && commandsIn(use.script)[0]) ?? (paths.join(', ') || stringOf(use.input.query));
  const images = (script ? exchangeOn(transcript, script).result : result)?.images ?? [];
  const body: Omit<ToolBody, 'parts'> = {
    kind: 'tool',
    name: oneLine(use.name, 60),
    action: use.action,
    subject: line.kind === 'result' ? 'with no call' : oneLine(named ?? valuesIn(use.input)[0]?.[0] ?? '', 200),
    purpose: oneLine(stringOf(use.input.justification) ?? '') || undefined,
    path: paths.length === 1 ? paths[0] : undefined,
    status: ending.outcome,
    ...clipInput(use.input, limit),
    output: { ...clip(ending.output, limit), text: withoutColours(head(ending.output, limit)) },
    chips: imageChips((script ?? line).result ?? line, 'output', images),
    sideFile:
      line.kind === 'call' && line.agent
        ? { name: 'the subagent’s rollout', path: subagentOf(subagents, line)?.path }
        : undefined,
  };
  const parts = partsOf(use, body, line.folder, limit);
  return { ...body, parts: script ? [...parts, ...scriptParts(transcript, script, limit)] : parts };
}
