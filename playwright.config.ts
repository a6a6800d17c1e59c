import { defineConfig } from '@playwright/test';
import { findBrowser, QUIET_FLAGS } from './tests/support/browser/find-browser';

export default defineConfig({
  testMatch: '*.spec.ts',
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: 'dot',
  use: {
    viewport: { width: 1280, height: 800 },
    actionTimeout: 20_000,
    permissions: ['clipboard-read', 'clipboard-write'],
    launchOptions: { executablePath: findBrowser('chrome'), args: QUIET_FLAGS },
  },
  projects: [
    { name: 'e2e', testDir: 'tests/e2e' },
    { name: 'corpus', testDir: 'tests/corpus', timeout: 600_000 },
    { name: 'bench', testDir: 'tests/bench', timeout: 3_600_000, workers: 1 },
  ],
});
