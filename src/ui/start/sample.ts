const SESSION_ID = '5a3b1e00-0000-4000-8000-000000000000';
const EVERY_RECORD = { isSidechain: false, cwd: '/home/you/bookshop', sessionId: SESSION_ID, version: '2.1.358' };
const EVERY_REPLY = { type: 'message', role: 'assistant', model: 'claude-sonnet-4-5' };
const START = Date.UTC(2026, 8, 14, 9, 30);

// Made here so that nothing shaped like a key is in the source, and the same every time so that edits can be restored.
const FAKE_KEY = [
  'sk',
  'live',
  Array.from({ length: 32 }, (_, at) => 'aK7mQ2xZ9pL4wR8tB3nV6cY5hJ'[(at * at + 7 * at) % 26]).join(''),
].join('_');

const FIXED_TOTAL = `export function total(items: Item[]): number {
  const cents = items.reduce((sum, item) => sum + item.cents * item.quantity, 0);
  return cents / 100;
}`;

const OLD_TOTAL = `export function total(items: Item[]): number {
  return items.reduce((sum, item) => sum + (item.cents / 100) * item.quantity, 0);
}`;

/** A short session with a fake secret to find, and one broken link that makes resume forget its first half. */
export function sampleSession(): File {
  const records: object[] = [];
  let parentUuid: string | null = null;
  const numbered = (number: number): string => SESSION_ID.slice(0, -4) + String(number).padStart(4, '0');

  function add(type: string, message: object, extra: object = {}): void {
    const uuid = numbered(records.length + 1);
    const timestamp = new Date(START + records.length * 20_000).toISOString();
    records.push({ parentUuid, ...EVERY_RECORD, type, message, uuid, timestamp, ...extra });
    parentUuid = uuid;
  }
  const prompt = (content: string): void => add('user', { role: 'user', content }, { permissionMode: 'acceptEdits' });
  function reply(block: object, stop_reason: string): void {
    const usage = {
      input_tokens: 6,
      cache_creation_input_tokens: 1400,
      cache_read_input_tokens: 18_000 + records.length * 700,
      output_tokens: 160,
    };
    const message = { id: `msg_sample${records.length}`, ...EVERY_REPLY, content: [block], stop_reason, usage };
    add('assistant', message, { effort: 'medium' });
  }
  const answer = (text: string): void => reply({ type: 'text', text }, 'end_turn');
  function call(name: string, input: object, content: string, toolUseResult: unknown, is_error = false): void {
    const id = `toolu_sample${records.length}`;
    reply({ type: 'tool_use', id, name, input }, 'tool_use');
    const result = { type: 'tool_result', tool_use_id: id, content, is_error };
    add('user', { role: 'user', content: [result] }, { toolUseResult });
  }
  const bash = (command: string, stdout: string): void =>
    call('Bash', { command }, stdout, { stdout, stderr: '', interrupted: false });

  const filePath = '/home/you/bookshop/src/total.ts';
  const failure =
    'Exit code 1\nFAIL total.test.ts > adds three paperbacks\n  expected 23.97, received 23.970000000000002';
  prompt('The checkout total is sometimes off by a cent. Can you find out why?');
  call('Bash', { command: 'npm test -- total' }, failure, `Error: ${failure}`, true);
  call(
    'Read',
    { file_path: filePath },
    OLD_TOTAL.replace(/^/gm, (_, at: number) => `${OLD_TOTAL.slice(0, at).split('\n').length}\t`),
    { type: 'text', file: { filePath, content: OLD_TOTAL, numLines: 3, startLine: 1, totalLines: 3 } },
  );
  answer(
    'Each price is turned into dollars **before** it is added, so floating-point error builds up. Add whole cents, and divide once:\n\n```ts\n' +
      FIXED_TOTAL +
      '\n```',
  );
  prompt('Do that, then check that the payment settings load.');
  call('Edit', { file_path: filePath, old_string: OLD_TOTAL, new_string: FIXED_TOTAL }, 'The file has been updated.', {
    filePath,
    oldString: OLD_TOTAL,
    newString: FIXED_TOTAL,
    originalFile: OLD_TOTAL,
    structuredPatch: [],
    userModified: false,
    replaceAll: false,
  });
  bash('cat .env', `CURRENCY=usd\nSTRIPE_SECRET_KEY=${FAKE_KEY}\nPORT=3000`);
  answer('The total now adds cents, and `.env` has all three settings that checkout reads.');
  parentUuid = numbered(9999);
  prompt('Run the tests again.');
  bash('npm test', 'PASS total.test.ts (6 tests)\nPASS cart.test.ts (11 tests)');
  answer(
    'All 17 tests pass.\n\n| Basket | Before | Now |\n|---|---|---|\n| 3 paperbacks | 23.970000000000002 | 23.97 |\n| Empty | 0 | 0 |',
  );
  records.push({ type: 'ai-title', aiTitle: 'Checkout total off by a cent', sessionId: SESSION_ID });
  return new File(
    records.map((record) => `${JSON.stringify(record)}\n`),
    `${SESSION_ID}.jsonl`,
  );
}
