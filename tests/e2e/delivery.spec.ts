import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { expect, test } from '../support/browser/fixtures';
import { projectPath, serve } from '../support/browser/serve';

const launch = (...args) =>
  spawnSync(process.execPath, [projectPath('bin/session-suture.js'), ...args], { encoding: 'utf8' });
const run = (cwd, file, ...args) => execFileSync(file, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

test('the build is one file of under 500 KB gzipped', () => {
  expect(readdirSync(projectPath('dist'))).toEqual(['index.html']);
  expect(gzipSync(readFileSync(projectPath('dist/index.html'))).length).toBeLessThan(500_000);
});

test('the launcher explains itself, and serves nothing but the page', async ({ url, request }) => {
  expect(launch('--version').stdout.trim()).toBe(JSON.parse(readFileSync(projectPath('package.json'), 'utf8')).version);
  expect(launch('--help').stdout).toMatch(/--port[^]*--no-open/);
  expect(launch('--port', 'x')).toMatchObject({ status: 1, stderr: expect.stringContaining('--port takes a number') });
  expect(launch('--no-open', '--port', new URL(url).port).stderr).toContain('is in use');
  expect((await request.get(`${url}package.json`)).status()).toBe(404);
});

test('the bin works when installed from a git URL and from npm pack', async ({ page, folder }) => {
  test.setTimeout(600_000);
  const repository = join(folder, 'repository');
  const sources =
    'index.html package.json package-lock.json vite.config.ts .gitignore LICENSE public src workers'.split(' ');
  for (const path of [...sources, 'tsconfig.json', 'tsconfig.base.json'])
    cpSync(projectPath(path), join(repository, path), { recursive: true });
  run(repository, 'git', 'init');
  run(repository, 'git', 'add', '.');
  run(repository, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-m', 'Test');
  // Packing would build again, under the feet of the other tests.
  for (const path of ['bin', 'dist']) cpSync(projectPath(path), join(repository, path), { recursive: true });
  const packed = run(repository, 'npm', 'pack', '--ignore-scripts', '--silent').trim().split('\n').at(-1);

  for (const [name, from] of [
    ['git', `git+${pathToFileURL(repository).href}`],
    ['pack', join(repository, packed)],
  ]) {
    const prefix = join(folder, name);
    mkdirSync(prefix);
    run(prefix, 'npm', 'install', '--prefix', '.', '--no-audit', '--no-fund', from);
    const bin = join(prefix, 'node_modules/.bin/session-suture');
    expect(existsSync(bin), name).toBe(true);
    const { url, stop } = await serve(bin);
    await page.goto(url).finally(stop);
    await expect(page.getByRole('button', { name: 'Try a sample' })).toBeVisible();
  }
});
