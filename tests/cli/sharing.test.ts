import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { imageBlock } from '../support/builders/images';
import { writeAged } from '../support/builders/library';
import { seeded } from '../support/builders/random';
import { session } from '../support/builders/session';
import { healthy, Home, leaky, TOKEN } from '../support/command-line';

const password = `Walnut${seeded(4).token(6)}7x`;
const doubtful = ['Maple', 'Leaf', '913!'].join('');

/** Only the question shows that the word in its title is a password. */
const revealing = () =>
  session({ cwd: '/home/msilva/shop' })
    .prompt([{ type: 'text', text: `Try ${password}` }, imageBlock()])
    .answer('What is the database password?')
    .turn(password, `I also saw ${doubtful} in /home/msilva/notes.`)
    .beside({ type: 'bridge-session', ownerAccountUuid: 'ACCOUNT' });

test('list and search hide a password that only the rest of its session gives away', () => {
  const home = new Home();
  home.add(revealing().turn('More', 'words '.repeat(20_000)));
  for (const words of [['list'], ['search', 'Try'], ['usage', '--by', 'session']]) {
    const { stdout } = home.run(...words);
    expect(stdout).toContain('Try ••••••');
    expect(stdout).not.toContain(password);
  }
});

test('a document has Share’s defaults, each flag keeps one thing, and messages stay exact', () => {
  const home = new Home();
  home.write('a.jsonl', revealing().text());
  function exported(format, ...flags) {
    const { status, stdout, stderr } = home.run('export', 'a.jsonl', '--format', format, ...flags);
    return { status, stderr, holds: [password, doubtful, 'msilva', 'base64'].filter((text) => stdout.includes(text)) };
  }
  expect(exported('html')).toEqual({
    status: 0,
    holds: [],
    stderr: expect.stringContaining('Removed: 1 secret, 1 doubtful value and 1 name or address.'),
  });
  expect(exported('html', '--keep-identity')).toMatchObject({ status: 0, holds: ['msilva'] });
  expect(exported('html', '--keep-images')).toEqual({
    status: 0,
    holds: ['base64'],
    stderr: expect.stringContaining('Not checked for secrets: 1 image.'),
  });
  expect(exported('markdown', '--keep-secrets')).toMatchObject({ status: 1, holds: [password, doubtful] });
  expect(exported('messages')).toMatchObject({
    status: 1,
    holds: expect.arrayContaining([password, doubtful, 'msilva']),
  });
});

test('redact removes what is sure, and with --for-sharing the rest too', () => {
  const home = new Home();
  home.write('a.jsonl', revealing().text());
  function redacted(...flags) {
    const { status, stdout } = home.run('redact', 'a.jsonl', '--output', '-', ...flags);
    return {
      status,
      holds: [password, doubtful, 'msilva', 'base64', 'ACCOUNT'].filter((text) => stdout.includes(text)),
    };
  }
  expect(redacted()).toEqual({ status: 1, holds: [doubtful, 'msilva', 'base64', 'ACCOUNT'] });
  expect(redacted('--for-sharing')).toEqual({ status: 0, holds: [] });
  expect(redacted('--for-sharing', '--keep-identity')).toEqual({ status: 0, holds: ['msilva'] });
  expect(redacted('--for-sharing', '--keep-images')).toEqual({ status: 1, holds: ['base64'] });
});

test('scan searches every file of a folder, or says why not', () => {
  const home = new Home();
  home.write('kept/a.jsonl', healthy().text());
  home.write('kept/plain.md', 'Nothing here');
  home.write('kept/photo.png', new Uint8Array([137, 80, 78, 71, 0, 0, 0, 13, 200, 201, 202, 203]));
  expect(home.json('scan', 'kept')).toMatchObject({
    status: 0,
    otherFiles: [],
    notRead: [{ path: expect.stringMatching(/photo.png$/) }],
  });

  const others = {
    'a.jsonl.bak': leaky().text(),
    'export.json': JSON.stringify({ TOKEN }),
    'notes/a.md': `Use ${TOKEN}`,
  };
  const paths = Object.entries(others).map(([name, text]) => home.write(`kept/${name}`, text));
  const { status, otherFiles } = home.json('scan', 'kept');
  expect({ status, otherFiles }).toMatchObject({
    status: 1,
    otherFiles: paths.map((path) => ({ path, findings: [{ kind: 'GitHub token' }] })),
  });
  expect(home.run('scan', 'kept').stdout).toContain('Nothing found in 1 session. Secrets found in 3 of 4 other files.');
});

test('scan hides a secret in the name of a session that it cannot read', () => {
  const home = new Home();
  const built = session().turn('Go on', 'What is the database password?').turn('marmalade77', 'Done');
  const project = dirname(home.add(built));
  for (const name of [TOKEN, 'marmalade77']) writeAged(join(project, `${name}.jsonl`), 'no session\n');
  for (const flags of [[], ['--json']]) {
    const { stdout, stderr } = home.run('scan', ...flags);
    expect(stderr.match(/is not a Claude Code session/g)).toHaveLength(2);
    expect(stdout + stderr).not.toMatch(/ghp_|marmalade/);
  }
});
