import type { Target } from '../edit/plan';
import { imageUrl, mediaAt } from '../redact/gallery';
import { describeRow } from '../timeline/describe-row';
import type { Chip, RowBody } from '../timeline/row-view';
import { buildRows, isMarker, type Row } from '../timeline/rows';
import type { View } from '../timeline/view';
import type { JsonObject } from '../transcript/json';
import { inlineSubagentsOf } from '../transcript/subagents';
import type { Transcript } from '../transcript/transcript';

export type Depth = 'answers' | 'tools' | 'thinking';

/** One row of the conversation, as a document shows it. */
export interface Section {
  kind: 'prompt' | 'answer' | 'aside';
  heading: string;
  /** Markdown. */
  prose: string;
  /** Text to show as it is. */
  listings: string[];
  attachments: { label: string; url: string | undefined }[];
}

const isSelectedBy = (targets: readonly Target[]): ((row: Row) => boolean) => {
  const keys = new Set(targets.map(({ line, block }) => `${line}:${block}`));
  return (row) => !isMarker(row) && keys.has(`${row.entry.line}:${row.block?.index}`);
};

const listInput = (input: JsonObject): string =>
  Object.entries(input)
    .map(([name, value]) => {
      const text = typeof value === 'string' ? value : JSON.stringify(value, null, 2);
      return `${name}:${text.includes('\n') ? '\n' : ' '}${text}`;
    })
    .join('\n');

function contentOf(body: RowBody): (Partial<Section> & { chips?: Chip[] }) | undefined {
  switch (body.kind) {
    case 'prompt':
    case 'answer':
      return { kind: body.kind, heading: body.speaker, prose: body.text.text, chips: body.chips };
    case 'tool':
      return {
        heading: `${body.name} (${body.status}): ${body.subject}`,
        listings: [listInput(body.input), body.output.text],
        chips: body.chips,
      };
    case 'thinking':
      return body.text.text ? { heading: 'Thinking', prose: body.text.text } : undefined;
    case 'summary':
      return { heading: 'Summary after compaction', prose: body.text.text };
    case 'command':
      return { kind: 'prompt', heading: 'You', listings: [body.text.text] };
    case 'notice':
      return { heading: 'Notice', listings: [body.text.text] };
    default:
      return undefined;
  }
}

/** The conversation along the branches that `view` shows, or just the selected rows of it. */
export function* sectionsOf(
  transcript: Transcript,
  { branches }: View,
  depth: Depth,
  selection?: readonly Target[],
): Generator<Section> {
  const [tools, thinking] = [depth !== 'answers', depth === 'thinking'];
  const view: View = {
    branches,
    subagents: tools ? [...inlineSubagentsOf(transcript).keys()].map(({ line }) => line) : [],
    shows: { prompts: true, answers: true, tools, thinking, bookkeeping: false },
  };
  const scene = { transcript, view, sideFiles: new Map(), limit: Infinity };
  for (const row of buildRows(transcript, view).filter(selection ? isSelectedBy(selection) : Boolean)) {
    const content = contentOf(describeRow(scene, row, { isJudged: false }).body);
    if (!content) continue;
    const { kind = 'aside', heading = '', prose = '', listings = [], chips = [] } = content;
    const attachments = chips.map(({ label, image }) => {
      const found = image && mediaAt(transcript.record(transcript.entry(image.line)!), image.path);
      return { label, url: found && imageUrl(found) };
    });
    yield { kind, heading, prose, listings: listings.filter(Boolean), attachments };
  }
}
