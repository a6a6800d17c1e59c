import type { Draft } from '../edit/draft';
import { pathOf, type Block } from '../transcript/block';
import { pairsOf } from '../transcript/pairs';
import type { Fix } from './rule';

/** Gives a call a new id, in its results and in the bookkeeping that was written between it and any later namesake. */
function rename(draft: Draft, call: Block, stem: string): void {
  const { transcript } = draft;
  const pairs = pairsOf(transcript);
  const pair = pairs.of(call)!;
  // The place in the file keeps apart the ids that are made in one pass.
  let id = `${stem}_${transcript.position(call.entry.line)}_${call.index}`;
  while (pairs.all.some((other) => other.call?.toolId === id)) id += '_';
  draft.set(call.entry, [...pathOf(call), 'id'], id);
  for (const result of pair.results) draft.set(result.entry, [...pathOf(result), 'tool_use_id'], id);

  const from = pair.earlier ? call.entry.line : -1;
  const until = pairs.all.find(({ earlier }) => earlier === pair)?.call?.entry.line ?? Infinity;
  for (const entry of transcript.entries) {
    if (entry.line <= from || entry.line >= until) continue;
    for (const { reference, name, path } of entry.mentions)
      if (reference.names === 'call' && name === call.toolId) draft.set(entry, path, id);
  }
}

export function renameCall(call: Block): Fix {
  const prefix = call.kind === 'server-call' ? 'srvtoolu_' : 'toolu_';
  const stem =
    prefix +
    call.toolId
      .replace(/^(srv)?toolu_/, '')
      .replace(/\W/g, '_')
      .slice(0, 40);
  return { label: 'Give the call and its result a new id', edit: (draft) => rename(draft, call, stem) };
}
