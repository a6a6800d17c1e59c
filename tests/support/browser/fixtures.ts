import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect, type Page } from '@playwright/test';
import { App } from './app';
import { serve } from './serve';

export { expect };

/** Collects what no test may cause: an uncaught error, or a request for anything but the page itself. */
export function watchForFaults(page: Page, url: string) {
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('request', (request) => {
    if (request.url() !== url && !/^(blob|data):/.test(request.url())) faults.push(`Request for ${request.url()}`);
  });
  return faults;
}

export const test = base.extend<{ app: App; folder: string }, { url: string }>({
  url: [
    // oxlint-disable-next-line no-empty-pattern
    async ({}, provide) => {
      const { url, stop } = await serve();
      await provide(url);
      stop();
    },
    { scope: 'worker' },
  ],

  async app({ page, url }, provide) {
    const faults = watchForFaults(page, url);
    await page.goto(url);
    await provide(new App(page));
    expect(faults).toEqual([]);
  },

  // oxlint-disable-next-line no-empty-pattern
  async folder({}, provide) {
    const folder = mkdtempSync(join(tmpdir(), 'suture-test-'));
    await provide(folder);
    rmSync(folder, { recursive: true, force: true });
  },
});
