import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from '../support/browser/fixtures';
import { projectPath } from '../support/browser/serve';

const launch = (...args) =>
  spawnSync(process.execPath, [projectPath('bin/session-suture.js'), ...args], { encoding: 'utf8' });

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
