import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Browser } from '@playwright/test';
import { install } from '../support/clients/install';

export const RIVAL = { name: 'claude-replay', version: '0.9.0' };

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** The milliseconds from asking the rival's running editor for a session to its first message on screen. */
export async function measureRival(browser: Browser, path: string) {
  const bin = join(await install(RIVAL.name, RIVAL.version), 'bin/claude-replay.mjs');
  // It reads only below its home, so the session's temporary folder serves as that.
  const home = dirname(path);
  // With no PATH it cannot open a browser of its own.
  const server = spawn(process.execPath, [bin, 'editor', path, '--port', String(await freePort())], {
    env: { HOME: home, USERPROFILE: home, PATH: home },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const page = await browser.newPage();
  try {
    for await (const line of createInterface(server.stdout)) {
      const address = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0];
      if (!address) continue;
      await page.goto(`${address}?load=${encodeURIComponent(path)}`, { waitUntil: 'commit' });
      const shown = await page.waitForFunction(() => document.querySelector('.turn-card') && performance.now(), null, {
        timeout: 120_000,
      });
      return Number(await shown.jsonValue());
    }
    throw new Error(`${RIVAL.name} stopped without printing its address.`);
  } finally {
    await page.close();
    server.kill();
  }
}
