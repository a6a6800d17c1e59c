import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as suture from '../../src/node/main/api';
import { withSideFiles } from '../support/builders/library';
import { broken, filesUnder, healthy, Home, TOKEN } from '../support/command-line';

test('it exports what is documented, and no more', () =>
  expect(Object.keys(suture).sort().join(' ')).toBe(
    'SutureError archive branch check delete deleteRows edit export exportSession fix import importSession list note open redact restore rewind scan scrub show slim trash usage',
  ));

// The compiler holds each function to its declaration, but would not notice a declaration that has no function.
test('the declarations name just what it exports', () => {
  const declared = readFileSync('src/workspace/api/api.d.ts', 'utf8').matchAll(
    /^export (?:function|class|\{ \w+ as) (\w+)/gm,
  );
  expect(new Set(Array.from(declared, ([, name]) => name))).toEqual(new Set(Object.keys(suture)));
  const typed = readFileSync('src/node/main/api.ts', 'utf8').matchAll(/^export const (\w+)(?:: typeof Api\.(\w+))?/gm);
  for (const [, name, type] of typed) expect(type).toBe(name);
});

test('changes stay in memory until they are saved', async () => {
  const home = new Home();
  const built = broken().progress().turn('More', 'Yes');
  const path = home.add(built);
  const session = await suture.open(path);
  await expect(suture.fix(session, { choose: ['other'] })).rejects.toMatchObject({ code: 'no-such-choice' });
  expect(await suture.check(session)).toMatchObject({ ok: false, findings: [{ rule: 'call-without-result' }] });
  expect(await suture.fix(session)).toMatchObject({ ok: true, changed: true, findings: [] });
  expect(await suture.slim(session)).toMatchObject({ changed: true });
  expect(home.read(path)).toBe(built.text());
  await expect(session.saveAs(path)).rejects.toBeInstanceOf(suture.SutureError);
  expect(await session.saveInPlace()).toContain('.suture-backups');
  expect(home.read(path)).toBe(String(session.bytes()));
  expect(await session.saveInPlace()).toBeNull();
});

test('a redacted copy has no value in a file or in a name', async () => {
  const home = new Home();
  const { built, sides } = withSideFiles(TOKEN);
  const session = await suture.open(home.add(built, { sides: { ...sides, [`tool-results/${TOKEN}.txt`]: 'x' } }));
  expect(JSON.stringify(await suture.scan(session))).toMatch(/^(?!.*ghp_).*GitHub/);
  expect(await suture.redact(session)).toMatchObject({ verdict: 'clean', changed: true });
  await session.saveAs(join(home.work, 'a.jsonl'));
  expect(JSON.stringify(filesUnder(home.work))).toMatch(/^(?!.*ghp_).*REDACTED/);
});

test('what only reads takes bytes or a path', async () => {
  const home = new Home();
  expect(await suture.export(healthy().bytes(), { format: 'markdown' })).toContain('Beds first');
  expect((await suture.usage(home.add(healthy()))).totals).toMatchObject({ requests: 2, outputTokens: 80 });
  await expect(suture.check(Buffer.from('{"a":1}\n'))).rejects.toMatchObject({ name: 'SutureError', code: 'other' });
});

test('check finds one id in two projects, as the command does', async () => {
  const home = new Home();
  const path = home.add(healthy());
  expect((await suture.check(path)).ok).toBe(true);
  home.add(broken(1, '/home/dev/other'));
  const { findings } = home.json('check', path).sessions[0];
  expect(findings).toMatchObject([{ rule: 'id-in-two-projects' }]);
  expect(await suture.check(path)).toMatchObject({ ok: false, findings });
});

test('an archived session is listed, costed and restored after it was deleted', async () => {
  const home = new Home();
  vi.stubEnv('HOME', home.path);
  vi.stubEnv('CLAUDE_CONFIG_DIR', home.claude);
  vi.stubEnv('CODEX_HOME', join(home.path, '.codex'));
  vi.stubEnv('XDG_CACHE_HOME', join(home.path, '.cache'));
  onTestFinished(() => void vi.unstubAllEnvs());
  const built = healthy();
  const path = home.add(built);
  expect((await suture.archive()).sessions).toMatchObject([{ path, copied: 1 }]);
  rmSync(path);
  expect(await suture.list()).toMatchObject([{ id: built.id, status: 'archived' }]);
  expect((await suture.usage()).totals.requests).toBe(2);
  expect(await suture.restore(built.id)).toEqual({ id: built.id, path, notes: [] });
  expect(home.read(path)).toBe(built.text());
  await expect(suture.restore(built.id)).rejects.toMatchObject({ code: 'nothing-to-bring-back' });
});
