import { decode } from '../bytes/bytes';
import { sieveFor } from '../bytes/sieve';
import type { Target } from '../edit/plan';
import { withoutColours } from '../text/words';
import { blocksOf, textOf } from '../transcript/content';
import { isQueuedPrompt, type Entry } from '../transcript/entry';
import { wordsOf } from '../transcript/gist';
import { isObject, stringOf, type Json, type JsonObject } from '../transcript/json';
import type { Transcript } from '../transcript/transcript';

/** A match with a little of what surrounds it. */
export interface Snippet {
  before: string;
  match: string;
  after: string;
}

export interface Hit {
  target: Target;
  where: string;
  snippet: Snippet;
}

export function snippetAt(text: string, start: number, end: number): Snippet {
  const flat = (part: string): string => withoutColours(part).replace(/\s+/g, ' ').toWellFormed().split('').join('');
  return {
    before: (start > 40 ? '…' : '') + flat(text.slice(Math.max(0, start - 40), start)).trimStart(),
    match: flat(text.slice(start, Math.min(end, start + 200))),
    after: flat(text.slice(end, end + 90)).trimEnd() + (end + 90 < text.length ? '…' : ''),
  };
}

/** The values of a tool's input, one a line, without JSON's quotes and escapes. */
function valuesOf(input: Json | undefined): string {
  const values: string[] = [];
  const pending = [input];
  for (const value of pending) {
    if (Array.isArray(value)) for (const item of value) pending.push(item);
    else if (isObject(value)) for (const item of Object.values(value)) pending.push(item);
    else values.push(String(value));
  }
  return values.join('\n');
}

export interface Passage {
  block: number;
  where: string;
  text: string;
}

/** What a reader sees of a record: its prose, tool inputs and tool outputs. */
export function passagesOf(record: JsonObject): Passage[] {
  return blocksOf(record).map((source, block) => {
    const name = stringOf(source.name);
    if (name !== undefined) return { block, where: name, text: `${name} ${valuesOf(source.input)}` };
    if (source.tool_use_id !== undefined) return { block, where: 'Tool output', text: textOf(source.content) };
    if (source.type === 'thinking') return { block, where: 'Thinking', text: textOf(source.thinking) };
    return { block, where: record.type === 'user' ? 'Prompt' : 'Answer', text: textOf([source]) };
  });
}

/** A case-blind search for `query`, to run on one line after another. */
export function searcher(transcript: Transcript, query: string): (entry: Entry) => Hit[] {
  const mayHold = sieveFor(query);
  const pattern = new RegExp(query.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s+/g, '\\s+'), 'i');
  return (entry) => {
    if (entry.blocks.length === 0 && entry.form !== 'unreadable' && !isQueuedPrompt(entry)) return [];
    const bytes = transcript.bytes(entry);
    if (!mayHold(bytes)) return [];
    let passages = passagesOf(transcript.record(entry));
    if (entry.form === 'unreadable') passages = [{ block: 0, where: 'Unreadable line', text: decode(bytes) }];
    else if (isQueuedPrompt(entry)) passages = [{ block: 0, where: 'Prompt', text: wordsOf(transcript.record(entry)) }];
    return passages.flatMap(({ block, where, text }) => {
      const found = pattern.exec(text);
      return found
        ? {
            target: { line: entry.line, block },
            where,
            snippet: snippetAt(text, found.index, found.index + found[0].length),
          }
        : [];
    });
  };
}
