import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { diagnose } from '../../src/core/formats/claude/doctor/diagnose';
import { editablesOf } from '../../src/core/formats/claude/transcript/editables';
import { session } from '../support/builders/session';
import { makeHome, record, resume, type ReplyBlock } from '../support/clients/client';
import { accepted, bytesOf, open, problemsOf, sentBy } from '../support/transcripts';
import { contentOf } from './sent';

const say = (text: string): ReplyBlock => ({ type: 'text', text });
const echo = (word: string): ReplyBlock => ({
  type: 'tool_use',
  id: `toolu_${word}`,
  name: 'Bash',
  input: { command: `echo ${word}` },
});

function blockWith(transcript, kind, text) {
  return transcript.entries
    .flatMap(({ blocks }) => blocks)
    .find((block) => block.kind === kind && JSON.stringify(transcript.record(block.entry).message).includes(text));
}

function edit(transcript, kind, old, text) {
  const { entry } = blockWith(transcript, kind, old);
  const [{ path }] = editablesOf(transcript.record(entry));
  return accepted(transcript, { kind: 'edit', line: entry.line, path, text }).after;
}

function deleteCall(transcript, word) {
  const { entry, index } = blockWith(transcript, 'call', `toolu_${word}`);
  return accepted(transcript, { kind: 'delete', targets: [{ line: entry.line, block: index }] }).after;
}

test.concurrent('the client starts at a reworded plan, without the notice that keeps the start', async () => {
  const built = session()
    .turn('Think first', 'A plan')
    .prompt('Implement the following plan: old', { parentUuid: null });
  const before = open(built.answer('Done'));
  const { entry } = blockWith(before, 'text', 'plan: old');
  const [{ path }] = editablesOf(before.record(entry));
  const { after, consequences } = accepted(before, { kind: 'edit', line: entry.line, path, text: 'Build it' });
  expect(consequences.join()).toContain('Adds a notice');
  expect(contentOf((await resume(bytesOf(after))).messages)).toEqual(['user: Build it', 'assistant: Done']);
});

test.concurrent.each([
  [0, ['user: Ask', 'assistant: Reply']],
  [1, ['user: [Suture: the summary of the earlier conversation was lost.]', 'assistant: Reply']],
])('the client resumes a compaction without its summary after choice %i', async (choice, sent) => {
  const built = session().turn('Ask', 'Reply').compact('Summary', { preserves: true });
  built.records.pop();
  const before = open(built);
  const { after } = accepted(before, { kind: 'fix', finding: diagnose(before).problems[0].key, choice });
  expect(contentOf((await resume(bytesOf(after))).messages)).toEqual(sent);
});

test.concurrent('the client sends a session that it recorded as Suture changed it', async () => {
  const place = makeHome();
  const { path } = await record(place, [
    { prompt: 'First prompt', replies: [[echo('one')], [echo('two')], [say('First answer')]] },
    { prompt: 'Second prompt', replies: [[echo('three')], [say('Second answer')]] },
    { prompt: 'Third prompt', replies: [[say('Both at once'), echo('left'), echo('right')], [say('Third answer')]] },
  ]);
  const recorded = open(readFileSync(path));
  place.remove();
  expect(problemsOf(recorded)).toEqual([]);

  let edited = edit(recorded, 'text', 'First prompt', 'A "new" prompt\nwith 🧵');
  edited = edit(edited, 'text', 'First answer', 'A new answer');
  edited = edit(edited, 'call', 'toolu_one', '{ "command": "echo uno" }');
  edited = edit(edited, 'result', 'toolu_one', 'a new result');
  edited = deleteCall(edited, 'two');
  const turn = blockWith(edited, 'text', 'Second prompt').entry.line;
  edited = accepted(edited, { kind: 'delete', targets: [], turns: [turn] }).after;

  for (const [deleted, kept] of [
    ['left', 'right'],
    ['right', 'left'],
  ]) {
    const after = deleteCall(edited, deleted);
    const { messages, breaks } = await resume(bytesOf(after));
    expect(contentOf(messages)).toEqual([
      'user: A "new" prompt\nwith 🧵',
      'call: toolu_one Bash {"command":"echo uno"}',
      'result: toolu_one a new result',
      'assistant: A new answer',
      'user: Third prompt',
      'assistant: Both at once',
      `call: toolu_${kept} Bash {"command":"echo ${kept}"}`,
      `result: toolu_${kept} ${kept}`,
      'assistant: Third answer',
    ]);
    expect(breaks).toEqual([]);
    expect(problemsOf(after)).toEqual([]);
    expect(contentOf(sentBy(after))).toEqual(contentOf(messages));
  }
});
