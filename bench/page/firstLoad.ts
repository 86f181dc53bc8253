import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';
import type { Row } from '../measure';
import { exactResult } from './browser';

const BUDGET_KB = 300;
const LARGEST = 5;

function gzippedKb(path: string): number {
  return gzipSync(readFileSync(new URL(`../../dist/app${path}`, import.meta.url))).length / 1000;
}

/** Counts each script once, workers' included, if it was asked for before the result showed. */
export async function firstLoad(page: Page): Promise<Row[]> {
  const askedAt = new Map<string, number>();
  page.context().on('request', (request) => {
    const { pathname } = new URL(request.url());
    if (pathname.endsWith('.js') && !askedAt.has(pathname)) askedAt.set(pathname, Date.now());
  });
  await page.addInitScript(() =>
    new MutationObserver((_, observer) => {
      if (!document.querySelector('[aria-label=Result]:not(:empty)')) return;
      performance.mark('result', { detail: Date.now() });
      observer.disconnect();
    }).observe(document, { subtree: true, childList: true, characterData: true }),
  );
  await page.goto('./');
  await exactResult(page);
  const shownAt = await page.evaluate(
    () => (performance.getEntriesByName('result')[0] as PerformanceMark).detail,
  );
  const scripts = [...askedAt]
    .filter(([, time]) => time <= shownAt)
    .map(([path]) => ({ name: path.replace(/^.*\/|-.{8}\.js$/g, ''), kb: gzippedKb(path) }))
    .sort((a, b) => b.kb - a.kb);
  const totalKb = scripts.reduce((sum, { kb }) => sum + kb, 0);
  const largest = scripts.slice(0, LARGEST).map(({ name, kb }) => `${name} ${kb.toFixed(0)}`);
  return [
    {
      work: 'Script before the first result, gzipped',
      figure: `${totalKb.toFixed(0)} kB`,
      against: largest.join(', '),
      target: `at most ${BUDGET_KB} kB`,
      met: totalKb <= BUDGET_KB,
    },
  ];
}
