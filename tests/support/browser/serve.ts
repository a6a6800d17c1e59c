import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export const projectPath = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/** Starts a launcher on a free port, and gives the address that it prints. */
export async function serve(launcher = projectPath('bin/session-suture.js')) {
  const server = spawn(process.execPath, [launcher, '--port', '0', '--no-open'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  for await (const line of createInterface(server.stdout)) {
    const url = /http:\S+/.exec(line)?.[0];
    if (url) return { url, stop: () => server.kill() };
  }
  throw new Error('The launcher stopped without printing its address.');
}
