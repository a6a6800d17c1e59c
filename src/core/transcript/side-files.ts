import type { Bytes } from '../bytes/bytes';
import { prefilter } from '../bytes/prefilter';
import { blocksOf, textOf } from './content';
import { holdsResult, type Entry } from './entry';
import { objectOf, stringOf, type JsonObject } from './json';
import { Transcript } from './transcript';

export const isLineBased = (path: string): boolean => /\.jsonl(\.record)?$/.test(path);

export const readSideFile = (path: string, bytes: Bytes): Transcript =>
  isLineBased(path) ? Transcript.of(bytes) : Transcript.ofText(bytes);

const STORED_OUTPUT = /^<persisted-output>[^]{0,600}?[\\/]tool-results[\\/]([\w.-]+\.\w+)/;

/** The name of the side file that a tool result's record refers to, if it does. */
export function sideFileNamedBy(record: JsonObject): string | undefined {
  const agentId = stringOf(objectOf(record.toolUseResult).agentId);
  if (agentId !== undefined) return `agent-${agentId}.jsonl`;
  return blocksOf(record).flatMap((block) => STORED_OUTPUT.exec(textOf(block.content))?.[1] ?? [])[0];
}

export const findSideFile = (paths: Iterable<string>, name: string): string | undefined =>
  [...paths].find((path) => path === name || path.endsWith(`/${name}`));

const mayName = [prefilter('agentId'), prefilter('persisted-output')];
const names = new WeakMap<Entry, string | undefined>();

/** The names of all side files that a session refers to. */
export function sideFilesNamedIn(transcript: Transcript): string[] {
  const nameIn = (entry: Entry): string | undefined => {
    if (!names.has(entry))
      names.set(
        entry,
        mayName.some((test) => test(transcript.bytes(entry))) ? sideFileNamedBy(transcript.record(entry)) : undefined,
      );
    return names.get(entry);
  };
  return [...new Set(transcript.entries.filter(holdsResult).flatMap((entry) => nameIn(entry) ?? []))];
}
