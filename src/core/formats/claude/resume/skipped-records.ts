// Messages that the client passes over for their own marks or form, whichever branch they are on.
import { objectOf, parseRecord, type Json } from '../../../common/json';
import type { Path } from '../../../bytes/json-spans';
import { CONTENT, isCall } from '../transcript/block';
import { isSubagentFile } from '../transcript/branches';
import { blocksOf, textOf } from '../transcript/content';
import { graphOf, subtree } from '../transcript/graph';
import { derived, isSpoken, type Entry, type Transcript } from '../transcript/transcript';

/** A subagent's own file has none of these lines. */
const MAIN_ONLY = new Set(['queue-operation', 'permission-mode', 'last-prompt']);

/** Records that are marked as a subagent's, but do not come from a start that a real subagent has. */
export const misMarkedOf = derived((transcript) => {
  const graph = graphOf(transcript);
  const isNamed = (entry: Entry): boolean => transcript.record(entry).agentId !== undefined;
  const hasOneTask = (records: Iterable<Entry>): boolean =>
    [...records].filter((entry) => entry.voice === 'prompt' && !isNamed(entry)).length <= 1;
  const marked = new Set(graph.nodes.filter(({ isSidechain }) => isSidechain));
  if (isSubagentFile(transcript)) {
    const isOwnFile = hasOneTask(marked) && !transcript.entries.some(({ type }) => MAIN_ONLY.has(type));
    return new Set(isOwnFile ? [] : [...marked].filter((entry) => !isNamed(entry)));
  }
  let hasTask = false;
  for (const entry of marked.size > 0 ? graph.nodes : []) {
    const parent = graph.parentOf(entry);
    if (!entry.isSidechain)
      hasTask ||= entry.blocks.some(({ toolName }) => toolName === 'Task' || toolName === 'Agent');
    if (!entry.isSidechain || parent?.isSidechain) continue;
    const thread = [...subtree(graph, entry)];
    const opens = entry.voice === 'prompt' && (parent ? parent.blocks.some(isCall) : entry.parentUuid === null);
    const isOwn = (hasTask ? opens || !parent : opens && hasOneTask(thread)) && thread.every((one) => one.isSidechain);
    if (isOwn || isNamed(entry)) for (const member of thread) marked.delete(member);
  }
  return new Set([...marked].filter((entry) => !isNamed(entry)));
});

export const isOfSubagent = (transcript: Transcript, entry: Entry): boolean =>
  entry.isSidechain && !misMarkedOf(transcript).has(entry);

/** The records whose uuid some other record further down has too. The client never reads such a message. */
export const overwrittenOf = derived((transcript) => {
  const { hidden, byUuid } = graphOf(transcript);
  const wordsOf = (entry: Entry): string => textOf(blocksOf(transcript.record(entry)));
  const isVersionOf = (entry: Entry, later: Entry): boolean =>
    entry.type === later.type &&
    entry.subtype === later.subtype &&
    entry.blocks[0]?.toolId === later.blocks[0]?.toolId &&
    (entry.time === later.time ||
      entry.parentUuid === later.parentUuid ||
      (isSpoken(entry) && wordsOf(entry) === wordsOf(later)));
  return new Set(hidden.filter((entry) => !entry.isSidechain && !isVersionOf(entry, byUuid(entry.uuid)!)));
});

export interface Misshapen {
  entry: Entry;
  isMessage: boolean;
  /** The field that would mend it, and its value. */
  path: Path;
  value: Json;
}

/** The records that the client skips for their form. */
export const misshapenOf = derived((transcript) => {
  const isUntyped = (entry: Entry): boolean =>
    entry.type === '' && entry.subtype !== '' && entry.parentUuid !== undefined;
  return transcript.entries
    .filter((entry) => entry.isMistyped || isUntyped(entry) || (isSpoken(entry) && !entry.hasContent))
    .flatMap((entry): Misshapen[] => {
      const { message, attachment } = transcript.record(entry);
      const { role, content } = objectOf(message);
      if (isUntyped(entry))
        return [{ entry, isMessage: false, path: ['type'], value: attachment ? 'attachment' : 'system' }];
      if (typeof message === 'string' && message.trim()) {
        const value = parseRecord(message) ?? { role: entry.type, content: message };
        return [{ entry, isMessage: true, path: ['message'], value }];
      }
      if (role !== 'user' && role !== 'assistant') return [];
      if (entry.isMistyped) return [{ entry, isMessage: true, path: ['type'], value: role }];
      return objectOf(content).type ? [{ entry, isMessage: true, path: CONTENT, value: [content!] }] : [];
    });
});
