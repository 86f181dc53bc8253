import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { chromium, type Page } from '@playwright/test';
import { findChromium } from '../../scripts/browsers.js';

export const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
const PATIENCE_MS = 600_000;

/** Runs `work` on a new visitor's page, before it goes to `./`, where the built app is served. */
type Visit = <T>(work: (page: Page) => Promise<T>) => Promise<T>;

export const withPage: Visit = (work) => withBrowser((visit) => visit(work));

/** For many visits, which share nothing but the browser and the server. */
export async function withBrowser<T>(visits: (visit: Visit) => Promise<T>): Promise<T> {
  const browser = await chromium.launch({ executablePath: findChromium() });
  const server = spawn(process.execPath, [MAIN, '--port', '0']);
  try {
    const [greeting] = await once(server.stdout, 'data');
    return await visits(async (work) => {
      const page = await browser.newPage({
        baseURL: /http\S+/.exec(String(greeting))?.[0],
        viewport: { width: 1440, height: 900 },
        serviceWorkers: 'block',
      });
      page.setDefaultTimeout(PATIENCE_MS);
      // tsx wraps named functions in this helper, also those that are sent to the page.
      await page.addInitScript('window.__name = (value) => value');
      return work(page).finally(() => page.close());
    });
  } finally {
    server.kill();
    await browser.close();
  }
}

export async function exactResult(page: Page): Promise<void> {
  await page.locator('[aria-label=Result]:not(:empty)').waitFor({ state: 'attached' });
}

/** Longer than the gap between one piece of the page's work and the next. */
const QUIET_MS = 400;

/** Waits until nothing in the page has been busy for a while, and gives the time when that began. */
export async function settled(page: Page): Promise<number> {
  const quietForMs = await page.evaluate(async (quietMs) => {
    let busyAt = performance.now();
    while (performance.now() - busyAt < quietMs) {
      await new Promise((resume) => setTimeout(resume, 20));
      if (document.querySelector('[aria-busy=true]')) busyAt = performance.now();
    }
    return performance.now() - busyAt;
  }, QUIET_MS);
  return performance.now() - quietForMs;
}
