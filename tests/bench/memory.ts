import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { Browser } from '@playwright/test';

const SAMPLE_EVERY = 100;

/** The resident bytes of all the browser's processes, which takes in workers and stored blobs. */
async function resident(browser: Browser) {
  const cdp = await browser.newBrowserCDPSession();
  const { processInfo } = await cdp.send('SystemInfo.getProcessInfo');
  await cdp.detach();
  const { stdout } = await promisify(execFile)('ps', ['-o', 'rss=', '-p', processInfo.map(({ id }) => id).join()]);
  return stdout.split('\n').reduce((sum, kibibytes) => sum + Number(kibibytes) * 1024, 0);
}

/** The most bytes that the browser holds during each stage, over what it held idle. */
export async function peaksOverIdle(browser: Browser, ...stages: (() => Promise<unknown>)[]) {
  await sleep(2000);
  const idle = await resident(browser);
  const peaks: number[] = [];
  for (const stage of stages) {
    const working = stage().then(() => true);
    let peak = idle;
    for (let isDone = false; !isDone; peak = Math.max(peak, await resident(browser)))
      isDone = await Promise.race([working, sleep(SAMPLE_EVERY, false)]);
    peaks.push(peak - idle);
  }
  return peaks;
}
