// Each shell starts from the same files, with no routes known, and stops when its answer is whole.
import { spawnSync } from 'node:child_process';
import { setTimeout as pause } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { flagName } from '../../src/engine/parameters';
import { cpuMs } from '../measure';
import { MAIN, settled } from '../page/browser';
import type { Trial } from './table';

export interface Timing {
  wallMs: number;
  /** Of all threads and, for the page, all the browser's processes. */
  cpuMs: number;
}

const LIBRARY = new URL('../../dist/library/node.js', import.meta.url).href;
/** The library's workers end after a shorter pause than this. */
const IDLE_MS = 250;

export async function inLibrary({ call, files, options }: Trial): Promise<Timing> {
  const library = await import(LIBRARY);
  const subjectOf = async () => {
    if (call === 'grade') return [files[0], files.slice(1)];
    if (call === 'disclose' || files.length === 0) return [files[0] ?? null];
    return [await library.readNetwork(files)];
  };
  const start = performance.now();
  const used = await cpuMs(async () =>
    library[call](...(await subjectOf()), { ...options, onWarning: () => undefined }),
  );
  const wallMs = performance.now() - start;
  await pause(IDLE_MS);
  return { wallMs, cpuMs: used };
}

const TELL_CPU = `data:text/javascript,import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => console.error(JSON.stringify(process.cpuUsage())))`;

export function inTerminal({ call, files, options = {} }: Trial): Timing {
  const flags = Object.entries(options).flatMap(([name, value]) => [
    `--${flagName(name)}`,
    ...(value === true ? [] : [String(value)]),
  ]);
  const args = ['--import', TELL_CPU, MAIN, call, ...files, ...flags];
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  const wallMs = performance.now() - start;
  if (status !== 0) throw new Error(stderr);
  const { user, system } = JSON.parse(stderr.slice(stderr.lastIndexOf('{')));
  return { wallMs, cpuMs: (user + system) / 1000 };
}

const RESULT = '[aria-label=Result]:not(:empty), [aria-label="Linked result"]';

/** The page also draws the network and fills its other panels, and all of that is counted. */
export async function inPage(page: Page, trial: Trial): Promise<Timing> {
  const { files, tab = 'explore', options, answer = RESULT, gesture } = trial;
  const browser = await page.context().browser()?.newBrowserCDPSession();
  const cpuSoFar = async () => {
    const { processInfo = [] } = (await browser?.send('SystemInfo.getProcessInfo')) ?? {};
    return 1000 * processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  };
  await page.goto(`./#/${tab}`);
  await settled(page);
  const [start, cpuBefore] = [performance.now(), await cpuSoFar()];
  if (options?.figure) await page.goto(`./#/experiments/${options.figure}`);
  else await page.getByLabel('Network files').setInputFiles(files);
  await page.locator(answer).first().waitFor({ state: 'attached' });
  let wallMs = (await settled(page)) - start;
  if (gesture) {
    const resumed = performance.now();
    await gesture(page);
    wallMs += (await settled(page)) - resumed;
  }
  const faults = await page.getByRole('alert').allTextContents();
  if (faults.join('')) throw new Error(faults.join(' '));
  return { wallMs, cpuMs: (await cpuSoFar()) - cpuBefore };
}
