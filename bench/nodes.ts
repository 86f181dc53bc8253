import type { Page } from '@playwright/test';
import { readNetwork } from '../src/engine/files/readNetwork';
import { DEFAULT_SETTINGS } from '../src/engine/schemes/settings';
import { analyze } from '../src/workers/jobs/analyze';
import { measureExposure } from '../src/workers/jobs/inspect';
import { measureGain, measureRelays } from '../src/workers/jobs/nodeFigures';
import { createPoolOnThisThread } from '../src/workers/pool/localPool';
import {
  cpuMs,
  formatMs,
  formatRatio,
  lacksSnapshots,
  type Row,
  snapshotFiles,
  snapshotPath,
} from './measure';
import { exactResult, withPage } from './page/browser';
import { longestTask, watchTasks } from './page/mainThread';

const OF_2024 = ['cln_gossmap_2024-09-22.compressed', 'cln_gossmap_2024-09-22_node-map.xz'];
const SHOWN_WITHIN_MS = 100;

/** CPU time on one thread, against an analysis whose routes are already found. */
async function columns(): Promise<Row[]> {
  const { topology } = await readNetwork(snapshotFiles(...OF_2024));
  const pool = createPoolOnThisThread();
  const subject = { topology, settings: DEFAULT_SETTINGS };
  const hubs = await analyze(pool, { ...subject, adversaries: { by: 'degree', share: 0.01 } });
  const inspection = { ...subject, adversaries: hubs.adversaries };
  // After other adversaries altogether, the analysis is a whole pass and not a click.
  await analyze(pool, { ...subject, adversaries: [] });
  const analysisMs = await cpuMs(() => analyze(pool, inspection));
  let measuring!: ReturnType<typeof measureExposure>;
  const exposureMs = await cpuMs(() => (measuring = measureExposure(pool, inspection)));
  const gainMs = await cpuMs(async () => measureGain(pool, inspection, await measuring));
  const relaysMs = await cpuMs(() => measureRelays(pool, inspection));
  const row = (work: string, ms: number) => ({
    work: `2024 snapshot: ${work}`,
    figure: formatMs(ms),
    against: `${formatRatio(ms / analysisMs)} an analysis on known routes`,
  });
  return [
    {
      ...row('the exposure columns', exposureMs),
      target: 'at most 2×',
      met: exposureMs <= 2 * analysisMs,
    },
    row('what each node would add', gainMs),
    row('what each node relays, once', relaysMs),
  ];
}

/** From the input event to the first frame with other rows, by the page's clock. */
async function timeChange(
  page: Page,
  work: string,
  event: string,
  act: () => Promise<unknown>,
): Promise<Row> {
  const watch = await page.evaluateHandle((event) => {
    const listed = () => document.querySelector('[role=grid] tbody')?.textContent;
    const before = listed();
    const ms = new Promise<number>((resolve) => {
      const start = ({ timeStamp }: Event) => {
        const look = () =>
          listed() === before
            ? requestAnimationFrame(look)
            : resolve(performance.now() - timeStamp);
        requestAnimationFrame(look);
      };
      addEventListener(event, start, { capture: true, once: true });
    });
    return { ms };
  }, event);
  await act();
  const ms = await watch.evaluate(({ ms }) => ms);
  return {
    work,
    figure: formatMs(ms),
    target: `within ${SHOWN_WITHIN_MS} ms`,
    met: ms <= SHOWN_WITHIN_MS,
  };
}

async function table(page: Page): Promise<Row[]> {
  await watchTasks(page);
  await page.goto('./');
  await exactResult(page);
  await page.getByLabel('Network files').setInputFiles(OF_2024.map(snapshotPath));
  const grid = page.getByRole('grid', { name: 'Nodes' });
  await grid.waitFor();
  await longestTask(page, 'opening', async () => {
    await page.locator('[aria-label="Export the table as CSV"]:enabled').waitFor();
    await page.getByText('Laying out…').waitFor({ state: 'hidden' });
  });
  const rows: Row[] = [];
  for (const name of ['Suspicion', 'Alias', 'Capacity']) {
    const heading = grid.getByRole('button', { name, exact: true });
    rows.push(await timeChange(page, `Sort by ${name}`, 'click', () => heading.click()));
  }
  const box = page.getByRole('searchbox', { name: 'Search or filter the nodes' });
  for (const query of ['alias=LN*', 'degree<10 and named>1%', 'bit', '']) {
    rows.push(await timeChange(page, `Find "${query}"`, 'input', () => box.fill(query)));
  }
  await longestTask(page, 'pointing', () => grid.getByRole('rowheader').first().hover());
  const scroll = async () => {
    for (let turn = 0; turn < 60; turn++) await page.mouse.wheel(0, turn < 30 ? 120 : 6000);
  };
  return [...rows, await longestTask(page, 'scrolling the table', scroll, 50)];
}

export async function run(): Promise<Row[]> {
  return lacksSnapshots ? [] : [...(await withPage(table)), ...(await columns())];
}
