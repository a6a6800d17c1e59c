import { kept } from '../../../../common/collections';
import { envelopeOf, freshUuid, move } from '../../edit/records';
import type { Block } from '../../transcript/block';
import { compactionsOf } from '../../transcript/compactions';
import { repliesOf, type Reply } from '../../transcript/replies';
import { count } from '../../../../text/words';
import { holdsResult, isSpoken, type Draft, type Entry } from '../../transcript/transcript';
import { breaksOf } from '../common/breaks';
import type { Findings, Fix, Rule, RuleInput } from '../common/rule';

const these = (calls: number): string => (calls === 1 ? 'this tool call' : count(calls, 'tool call'));

const LOST = '[Suture: the result of this call was lost.]';

function addLostResults(draft: Draft, calls: readonly Block[], after: Entry, before: Entry | undefined): void {
  let parentUuid = after.uuid!;
  for (const { toolId, entry } of calls) {
    const uuid = freshUuid(draft.transcript, `result of ${toolId} in ${entry.uuid}`);
    const message = {
      role: 'user',
      content: [{ type: 'tool_result', tool_use_id: toolId, content: LOST, is_error: true }],
    };
    draft.insertRecord(after, {
      parentUuid,
      ...envelopeOf(draft.transcript, after),
      type: 'user',
      message,
      uuid,
      sourceToolAssistantUUID: entry.uuid,
    });
    parentUuid = uuid;
  }
  if (before) draft.set(before, ['parentUuid'], parentUuid);
}

function findingFor({ transcript, pairs, resume: { loaded } }: RuleInput, reply: Reply, open: Block[]): Findings {
  const replies = repliesOf(transcript);
  const { chain } = loaded;
  let end = reply.records.reduce((last, record) => Math.max(last, loaded.position(record)), -1);
  if (end < 0) return [];
  // A row that the client put inside the reply ends the message there, so the results must come before that row.
  const from = loaded.position(open[0]!.entry);
  const split = from < 0 ? undefined : chain.slice(from, end).find(({ voice }) => voice === 'injected');
  const isSplit = split && !chain.slice(from, loaded.position(split)).some(holdsResult);
  const calls = isSplit ? open.filter(({ entry }) => loaded.position(entry) < loaded.position(split)) : open;
  if (isSplit) end = from;
  let next: Entry | undefined;
  for (let at = end + 1; at < chain.length && !next; at++) {
    if (replies.get(chain[at]!) === reply) end = at;
    else if (isSpoken(chain[at]!)) next = chain[at];
  }
  const boundary = compactionsOf(transcript).at(-1)?.boundary.order ?? -1;
  // A session can end, or be compacted, while a call is running.
  if (!next || (chain[end]!.order < boundary && next.order > boundary)) return [];

  const after = chain[end]!;
  const before = chain[end + 1];
  // The client only guessed this link, and a result put in here would make the guess final.
  if (breaksOf(transcript).some(({ entry, placement }) => entry === before && !placement.evidence)) return [];
  const strays = [
    ...new Set(
      calls.flatMap((call) =>
        pairs
          .of(call)!
          .results.map(({ entry }) => entry)
          .filter(loaded.has)
          .slice(0, 1),
      ),
    ),
  ];

  const choices = [{ label: 'Remove the call', removes: calls }];
  const problem = { at: calls[0], losesConversation: true, choices } as const;
  if (strays.length > 0) {
    const fix: Fix = {
      label: 'Move the result to its call',
      edit: (draft) => strays.some((entry) => draft.touches(entry)) || move(draft, strays, after, before),
    };
    return {
      ...problem,
      code: 'result-out-of-place',
      data: { calls: calls.length },
      text: `Resume would lose the result of ${these(calls.length)}, because another reply comes between a call and its result.`,
      // A result cannot be put after itself.
      fix: strays.includes(after) ? undefined : fix,
    };
  }
  const fix: Fix = {
    label: 'Add a result saying that it was lost',
    edit: (draft) => addLostResults(draft, calls, after, before),
  };
  return {
    ...problem,
    data: { calls: calls.length },
    text: `Resume would lose ${these(calls.length)}: no result was recorded.`,
    fix,
  };
}

export const callWithoutResult: Rule = {
  id: 'call-without-result',
  title: 'Call without a result',
  errorTexts: ['`tool_use` ids were found without `tool_result` blocks', 'tool use concurrency issues'],
  check(input) {
    const { transcript, blocks, pairs, resume } = input;
    const open = new Map<Reply, Block[]>();
    for (const call of blocks) {
      if (
        call.kind !== 'call' ||
        pairs.of(call)!.results.some(resume.sends) ||
        resume.dropped.get(call) === 'repeated-id'
      )
        continue;
      const reply = repliesOf(transcript).get(call.entry);
      if (reply) kept(open, reply, () => []).push(call);
    }
    return [...open].flatMap(([reply, calls]) => findingFor(input, reply, calls));
  },
};
