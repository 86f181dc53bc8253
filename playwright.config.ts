import { availableParallelism } from 'node:os';
import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/browsers.js';

const port = Number(process.env.ANONSCOPE_TEST_PORT ?? 4719);

export default defineConfig({
  testDir: 'e2e',
  timeout: 120_000,
  expect: { timeout: 30_000 },
  fullyParallel: true,
  // A test mostly waits for the page, so two fill two cores better than one does.
  workers: Math.max(2, Math.floor(availableParallelism() / 2)),
  snapshotPathTemplate: 'e2e/snapshots/{arg}{ext}',
  reporter: 'list',
  forbidOnly: Boolean(process.env.CI),
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    actionTimeout: 45_000,
    viewport: { width: 1440, height: 900 },
    serviceWorkers: 'block',
    launchOptions: { executablePath: findChromium() },
  },
  webServer: {
    command: `node scripts/buildIfStale.js && node dist/cli/main.js --port ${port}`,
    port,
    timeout: 180_000,
  },
});
