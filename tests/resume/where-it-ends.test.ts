import { expect, test } from 'vitest';
import { session, toLines, type SessionBuilder } from '../support/builders/session';
import { resume } from '../support/clients/client';
import { open, sentBy } from '../support/transcripts';
import { contentOf } from './sent';

const plain = () => session().turn('u1.', 'a1.').turn('u2.', 'a2.');
const keeping = () => session().turn('u1.', 'a1.').compact('summary', { preserves: true }).turn('u2.', 'a2.');
const duration = { type: 'system', subtype: 'turn_duration' };
const boundary = { type: 'system', subtype: 'compact_boundary', compactMetadata: {} };
const anew = (built: SessionBuilder) => built.prompt('u9.', { parentUuid: null }).answer('a9.').records;

/** The lines from `text` on are put first. */
function swapped(built: SessionBuilder, text: string) {
  const at = built.lineOf(text);
  return [...built.records.slice(at), ...built.records.slice(0, at)];
}

function withOlderEnd() {
  const built = plain().turn('u3.', 'a3.');
  built.find('a2.').timestamp = '2026-12-01T00:00:00.000Z';
  return swapped(built, 'u3.');
}

function withUuidOfProgress() {
  const built = plain().progress();
  const { uuid } = built.last;
  return built.turn('u3.', 'a3.').prompt('u4.', { uuid }).answer('a4.').records;
}

function withSummaryFirst() {
  const { records } = keeping();
  return [...records.slice(0, 2), records[3], records[2], ...records.slice(4)];
}

function withKeptAfterEnd() {
  const built = keeping().prompt('u3.').call({}, {}).answer('a3.').chain(duration);
  built.find('compact_boundary').compactMetadata.preservedMessages.anchorUuid = built.tip;
  return built.records;
}

function withKeptLast() {
  const { records } = keeping();
  return [records[0], ...records.slice(2, 5), records[1], records[5]];
}

function withCompactionBeside() {
  const built = plain().prompt('u3.').call({});
  const result = built.records.pop()!;
  built.chain({ ...boundary, parentUuid: result.parentUuid }).records.push(result);
  built.tip = result.uuid;
  return built.answer('a3.').records;
}

test.each(
  Object.entries({
    'swapped halves': swapped(plain().turn('u3.', 'a3.'), 'u3.'),
    'swapped halves whose last line is the newest': withOlderEnd(),
    'swapped halves with a pointer before a compaction': swapped(
      plain().pointer().compact('summary').turn('u3.', 'a3.').turn('u4.', 'a4.'),
      'u4.',
    ),
    'reversed lines with a progress row among them': plain().progress().turn('u3.', 'a3.').records.toReversed(),
    'kept records, and a pointer to an end': anew(keeping().pointer()),
    'kept records, and a pointer that the conversation went on from': anew(keeping().pointer().turn('u3.', 'a3.')),
    'kept records, and a pointer to their summary': anew(
      session().turn('u1.', 'a1.').compact('summary', { preserves: true }).pointer(),
    ),
    'kept records that are put after the last row': withKeptAfterEnd(),
    'kept records, and a pointer to a hidden row': anew(keeping().chain(duration).pointer()),
    'kept records, and a late row from an old record': keeping().turn('u3.', 'a3.').from('a2.').chain(duration).records,
    'kept records that were written again': [...keeping().records, ...keeping().records.slice(0, 2)],
    'a kept record after its compaction': withKeptLast(),
    'a summary before its compaction': withSummaryFirst(),
    'a prompt with the uuid of an earlier progress row': withUuidOfProgress(),
    'a pointer to a subagent’s record that the conversation goes on from': plain()
      .prompt('u3.', { isSidechain: true })
      .pointer()
      .answer('a3.').records,
    'a compaction that hangs beside a call': withCompactionBeside(),
    'a last line that hangs from nothing': plain()
      .from('a1.')
      .turn('u3.', 'a3.')
      .chain({ ...duration, parentUuid: 'gone' }).records,
  }),
)('the client sends what Suture shows for %s', async (_, records) => {
  const sent = contentOf((await resume(toLines(records))).messages);
  expect(sent).not.toEqual([]);
  expect(contentOf(sentBy(open(toLines(records))))).toEqual(sent);
});

const typed = (prompt: string) => ({
  type: 'attachment',
  attachment: { type: 'queued_command', commandMode: 'prompt', prompt },
});

test.each(
  Object.entries({
    'by itself': (built: SessionBuilder) => built.progress().chain(typed('beside.')),
    'before a turn that was left': (built: SessionBuilder) => built.chain(typed('beside.')).turn('u8.', 'a8.'),
    'before a fork': (built: SessionBuilder) =>
      built.chain(typed('beside.')).chain(duration).from('beside.').chain(duration),
  }),
)('Suture knows whether the client sends a note that hangs beside a result, %s', async (_, addBeside) => {
  const built = plain().prompt('u3.').call({ result: 'the result' });
  const text = addBeside(built).from('the result').answer('a3.').text();
  const { resumed, messages } = await resume(text);
  expect(resumed).toBe(true);
  expect(JSON.stringify(sentBy(open(text))).includes('beside.')).toBe(JSON.stringify(messages).includes('beside.'));
});
