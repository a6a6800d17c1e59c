import { expect, test } from 'vitest';
import { accountOf } from '../../../src/core/formats/claude/resume/omissions';
import { checkSession } from '../../../src/workspace/operations/check';
import { session } from '../../support/builders/session';
import { accepted, bytesOf, open, problemsOf } from '../../support/transcripts';
import { gistOf, talk, withFields } from './check-rule';

function retried() {
  const built = session().turn('u1.', 'first try').from('u1.').answer('a1.');
  built.last.message.id = 'msg_again';
  return built;
}

const queuing = (content) => ({ type: 'queue-operation', operation: 'enqueue', content });
const queued = (prompt) => ({ type: 'attachment', attachment: { type: 'queued_command', prompt } });
const REPORT = '<task-notification>done</task-notification>';

/** Turns with cold caches, so that only the sizes of the requests say what the model had. */
function sized(...sizes) {
  const built = session();
  for (const [at, input_tokens] of sizes.entries())
    built.prompt(`u${at + 1}.`).answer(`a${at + 1}.`, { usage: { input_tokens, output_tokens: 900 } });
  return built;
}
const after = (text, built) => withFields(built, 'u3.', { parentUuid: built.find(text).uuid });

/** The middle of the last turn stands before the compaction, where the client forgets it. */
function movedBeforeCompaction() {
  const built = talk().compact('summary', { preserves: true }).turn('u4.', 'a4.').prompt('u5.').call({}).answer('a5.');
  built.records.splice(2, 0, ...built.records.splice(built.lineOf('u5.'), 2));
  return built;
}

/** A wrong link past a first turn whose lines are in another order. Both requests read only the system prompt from the cache. */
function skippingReordered() {
  const usage = (input_tokens) => ({ usage: { input_tokens, cache_read_input_tokens: 5000, output_tokens: 900 } });
  const built = session().progress().prompt('u1.').progress('early').answer('a1.', usage(100));
  built.records.splice(1, 2, built.records[2], built.records[1]);
  return built.prompt('u2.', { parentUuid: built.records[0].uuid }).answer('a2.', usage(1020));
}

/** What the client writes after any rewind. */
const REWIND_MARK = { type: 'last-prompt', leafUuid: '00000000-0000-0000-0000-000000000000', explicit: true };
const otherSession = () =>
  session({ seed: 2 }).turn('o1.', 'o2.').from('o2.').prompt('o3.').beside(REWIND_MARK).answer('o4.');

const sharedId = () => withFields(talk(), 'u3.', { uuid: talk().find('a1.').uuid });

test.each([
  ['a plain session', talk(), []],
  ['a rewind', talk().from('a1.').turn('u4.', 'a4.'), [['rewound', 2, 2, 0]]],
  [
    'a rewind with no prompt yet',
    talk()
      .from('a1.')
      .beside({ type: 'last-prompt', leafUuid: talk().find('a1.').uuid, explicit: true }),
    [['rewound', 2, 2, 0]],
  ],
  ['a retry', retried(), [['retried', 0, 1, 0]]],
  ['a compaction', talk().call({}).compact('summary').turn('u4.', 'a4.'), [['compacted', 3, 3, 1]]],
  ['a subagent', talk().prompt('task', { parentUuid: null, isSidechain: true }), [['subagent', 1, 0, 0]]],
  [
    'an accepted plan',
    talk().prompt('plan', { parentUuid: null, planContent: 'plan' }).answer('ok'),
    [['restarted', 3, 3, 0]],
  ],
  [
    'a rewind, whose request is as small as the one it replaces',
    after('a1.', sized(9000, 9920, 9925)),
    [['rewound', 1, 1, 0]],
  ],
  [
    'the same link, where the request held the turn',
    after('a1.', sized(9000, 9920, 10_840)),
    [['unexplained', 1, 1, 0]],
  ],
  ['the same, where its size fits neither', after('a1.', sized(9000, 9920, 30_000)), [['unexplained', 1, 1, 0]]],
  [
    'a null link after an unanswered prompt',
    session().prompt('u0.').prompt('u1.', { parentUuid: null }).answer('a1.'),
    [['unexplained', 1, 0, 0]],
  ],
  [
    'turns that later ones still hang from',
    movedBeforeCompaction(),
    [
      ['compacted', 3, 2, 0],
      ['unexplained', 2, 1, 1],
    ],
  ],
  ['another session with a rewind in it', talk().text() + otherSession().text(), [['unexplained', 3, 3, 0]]],
  ['a record without a type', withFields(talk(), 'a3.', { type: undefined }), [['unexplained', 0, 1, 0]]],
  [
    'a last reply that is cut loose and marked as a subagent’s',
    withFields(talk(), 'a3.', { isSidechain: true, parentUuid: null }),
    [['unexplained', 0, 1, 0]],
  ],
  ['a queued prompt that was handed over', talk().beside(queuing('q1.')).chain(queued('q1.')).answer('a4.'), []],
  [
    'a whole session that is marked as a subagent’s',
    talk().pointer().text().replaceAll('"isSidechain":false', '"isSidechain":true'),
    [['unexplained', 3, 3, 0]],
  ],
  [
    'the same mark as a string, which the client takes for true',
    withFields(talk(), 'a3.', { isSidechain: 'true' }),
    [['unexplained', 0, 1, 0]],
  ],
  ['a wrong link past lines in another order', skippingReordered(), [['unexplained', 1, 1, 0]]],
  ['a queued prompt that was not', talk().beside(queuing('q1.')).beside(queuing(REPORT)), [['queued', 1, 0, 0]]],
  [
    'a queued prompt that the reply skips',
    talk().prompt('u4.').chain(queued('q1.')).from('u4.').answer('a4.'),
    [['unexplained', 1, 0, 0]],
  ],
  ['a broken link', withFields(talk(), 'u3.', { parentUuid: 'gone' }), [['unexplained', 2, 2, 0]]],
  ['a record without an id', withFields(talk(), 'a3.', { uuid: undefined }), [['unexplained', 0, 1, 0]]],
  ['a reply marked as a subagent’s', withFields(talk(), 'a3.', { isSidechain: true }), [['unexplained', 0, 1, 0]]],
])('%s', (_, file, leftOut) => {
  const account = accountOf(open(file));
  expect(account.leftOut.map(({ reason, prompts, answers, calls }) => [reason, prompts, answers, calls])).toEqual(
    leftOut,
  );
  const isExplained = leftOut.every(([reason]) => reason !== 'unexplained');
  expect([account.isBalanced, problemsOf(open(file)).length === 0]).toEqual([isExplained, isExplained]);
});

test('Fix all brings back turns that stand before a compaction, and excuses none of them', () => {
  const { after: repaired } = accepted(open(movedBeforeCompaction()), { kind: 'fix-all' });
  expect([problemsOf(repaired), gistOf(repaired)]).toEqual([[], 'summary a3. u4. a4. u5. tool_use tool_result a5.']);
});

test('a rewind that only sizes show stays explained when its prompt is made much longer', () => {
  const rewound = open(after('a1.', sized(9000, 9920, 9925)));
  const edit = { kind: 'edit', line: 4, path: ['message', 'content'], text: 'word '.repeat(1000) };
  expect(problemsOf(open(bytesOf(accepted(rewound, edit).after)))).toEqual([]);
});

test('a fresh start stays explained when the plan that showed it is reworded or summarised', () => {
  const planned = session().turn('u1.', 'a1.').prompt('Implement the following plan: u2.', { parentUuid: null });
  const restarted = open(planned.answer('a2.').turn('u3.', 'a3.'));
  expect(problemsOf(restarted)).toEqual([]);
  for (const command of [
    { kind: 'edit', line: 2, path: ['message', 'content'], text: 'u2.' },
    { kind: 'summarise', first: 2, last: 2, text: 'u2.' },
  ]) {
    const changed = open(bytesOf(accepted(restarted, command).after));
    expect(problemsOf(changed)).toEqual([]);
    expect(gistOf(changed)).toMatch(/^u2\..*u3\. a3\.$/);
  }
});

test('a summary whose line stands before a compaction that kept messages is put after it', () => {
  const built = talk().compact('summary', { preserves: true }).turn('u4.', 'a4.');
  const whole = built.text();
  const at = built.records.indexOf(built.find('compact_boundary'));
  built.records.splice(at, 2, built.records[at + 1], built.records[at]);
  expect(problemsOf(open(built))).toEqual(['broken-preservation']);
  expect(String(Buffer.from(bytesOf(accepted(open(built), { kind: 'fix-all' }).after)))).toBe(whole);
});

test('a last answer that is marked as a subagent’s is a problem, even with a row of the conversation after it', () => {
  const built = talk()
    .prompt('u4.')
    .answer('a4.', { isSidechain: true })
    .chain({ type: 'system', subtype: 'turn_duration' });
  expect(problemsOf(open(built))).toEqual(['lost-messages']);
  expect(gistOf(accepted(open(built), { kind: 'fix-all' }).after)).toBe('u1. a1. u2. a2. u3. a3. u4. a4.');
});

test.each([
  [20_000, ['lost-messages'], 'summary u2. a2.'],
  [150_100, [], 'u1. a1. u2. a2.'],
])(
  'a request of %i tokens tells whether the prompt after a compaction went back before it',
  (input_tokens, problems, sent) => {
    const built = session()
      .prompt('u1.')
      .answer('a1.', { usage: { input_tokens: 150_000 } })
      .compact('summary');
    const file = open(built.from('a1.').prompt('u2.').answer('a2.', { usage: { input_tokens } }));
    expect(problemsOf(file)).toEqual(problems);
    expect(gistOf(problems.length > 0 ? accepted(file, { kind: 'fix-all' }).after : file)).toBe(sent);
  },
);

test('a different record with the same id is no reason to leave a message out', () => {
  expect([accountOf(open(sharedId())).isBalanced, problemsOf(open(sharedId()))]).toEqual([false, ['repeated-records']]);
});

test('a check gives the account, with lines counted from 1', async () => {
  const { account } = await checkSession({ whole: open(talk().from('a2.').turn('u4.', 'a4.')) });
  expect(account).toEqual({
    isBalanced: true,
    total: { prompts: 4, answers: 4, calls: 0 },
    sent: { prompts: 3, answers: 3, calls: 0 },
    leftOut: [{ reason: 'rewound', line: 5, prompts: 1, answers: 1, calls: 0 }],
  });
});
