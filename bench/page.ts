import type { Page } from '@playwright/test';
import { clickNode, nodePoint } from '../e2e/support/canvas';
import { adversaryChips } from '../e2e/support/page';
import { topNodes } from '../src/engine/analysis/placement';
import { readNetwork } from '../src/engine/files/readNetwork';
import { writeNetwork } from '../src/engine/files/writeNetwork';
import { generate, parseSpec } from '../src/engine/networks/generators';
import { adversaryCount } from '../src/engine/scenario/adversaries';
import { graphOf } from '../src/engine/schemes/graphOf';
import { DEFAULT_SETTINGS } from '../src/engine/schemes/settings';
import { formatMs, lacksSnapshots, median, type Row, snapshotFiles, snapshotPath } from './measure';
import { exactResult, settled, withPage } from './page/browser';
import { longestTask, watchTasks } from './page/mainThread';

type Files = Parameters<Page['setInputFiles']>[1];
type Visit = (page: Page) => Promise<Row[]>;

const OF_2021 = ['cln_listchannels_2021-04-16.json.gz'];
const OF_2024 = ['cln_gossmap_2024-09-22.compressed', 'cln_gossmap_2024-09-22_node-map.xz'];

const FIRST_ESTIMATE_MS = 1000;
const CLICK_MS = 400;
const CLICKED_HUBS = 8;

/** What the page holds once each stage of an answer shows. */
const STAGES = {
  shown: '[aria-label=Result]:empty',
  'intercepted share': '[title^=Estimate]',
  'first estimate': '[data-estimate=true][aria-busy=false]',
  exact: '[aria-label=Result]:not(:empty)',
};

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
const firstAdversary = async (page: Page) =>
  String(await adversaryChips(page).first().getAttribute('title'));

async function open(page: Page, files: Files): Promise<void> {
  await page.getByLabel('Network files').setInputFiles(files);
  await page.getByRole('list', { name: 'Import report' }).waitFor();
}

async function laidOut(page: Page): Promise<void> {
  await page.locator('[data-drawn=true]').waitFor({ state: 'attached' });
  await page.getByText('Laying out…').waitFor({ state: 'hidden' });
}

/** From the input event that `act` causes to the frame that shows each stage, by the page's clock. */
async function stageTimes(page: Page, event: string, act: () => Promise<unknown>) {
  const watch = await page.evaluateHandle(
    ({ event, stages }) => {
      const times = new Promise<Record<string, number>>((resolve) => {
        const reached: Record<string, number> = {};
        const seen = new Set<string>();
        const start = ({ timeStamp }: Event) =>
          new MutationObserver((_, observer) => {
            for (const [stage, selector] of Object.entries(stages)) {
              const isDue = !seen.has(stage) && (stage === 'shown' || seen.has('shown'));
              if (!isDue || !document.querySelector(selector)) continue;
              seen.add(stage);
              if (stage === 'exact') observer.disconnect();
              requestAnimationFrame(() => {
                reached[stage] = performance.now() - timeStamp;
                if (stage === 'exact') resolve(reached);
              });
            }
          }).observe(document, { subtree: true, childList: true, attributes: true });
        addEventListener(event, start, { capture: true, once: true });
      });
      return { times };
    },
    { event, stages: STAGES },
  );
  await act();
  return watch.evaluate(({ times }) => times);
}

async function timeStages(...given: Parameters<typeof stageTimes>) {
  return Object.entries(await stageTimes(...given))
    .map(([stage, ms]) => `${stage} ${formatMs(ms)}`)
    .join(', ');
}

/** The next by degree after the top 1%. */
async function honestHubs(names: string[]): Promise<string[]> {
  const { topology } = await readNetwork(snapshotFiles(...names));
  const { ids, degree } = graphOf(topology, DEFAULT_SETTINGS);
  const count = adversaryCount({ by: 'degree', share: 0.01 }, ids.length);
  return Array.from(topNodes(degree, count + CLICKED_HUBS), (node) => ids[node]).slice(count);
}

async function answers(page: Page, network: string, files?: string[]): Promise<Row[]> {
  await page.goto('./');
  await exactResult(page);
  const rows: Row[] = [];
  if (files) {
    const figure = await timeStages(page, 'change', () => open(page, files.map(snapshotPath)));
    rows.push({ work: `Open ${network}`, figure });
  }
  await laidOut(page);
  if (files) rows.push(...(await clicks(page, network, await honestHubs(files), CLICK_MS)));
  const chips = (await adversaryChips(page).all()).slice(0, 2);
  const adversaries = await Promise.all(
    chips.map(async (c) => String(await c.getAttribute('title'))),
  );
  return [...rows, ...(await clicks(page, network, adversaries))];
}

/** Clicks each node, then each again, and then undoes the last click. A target is for honest nodes. */
async function clicks(page: Page, network: string, nodes: string[], mostMs?: number) {
  const times: Record<string, number>[] = [];
  for (const id of [...nodes, ...nodes, ...nodes.slice(-1)]) {
    const { x, y } = await nodePoint(page, id);
    // A pause as a person makes, so that the click does not count as a double one.
    await page.waitForTimeout(1500);
    times.push(await stageTimes(page, 'pointerup', () => page.mouse.click(x, y)));
  }
  const exact = times.slice(0, -1).map((time) => time.exact);
  const range = (all: number[]) => `${formatMs(Math.min(...all))} to ${formatMs(Math.max(...all))}`;
  const whom = `${nodes.length} best connected ${mostMs ? 'honest nodes' : 'adversaries'}`;
  return [
    {
      work: `Clicks on the ${whom} of ${network}: exact, the median`,
      figure: formatMs(median(exact)),
      against: `${range(exact)}; the first ${formatMs(exact[0])}`,
      ...(mostMs && { target: formatMs(mostMs), met: median(exact) <= mostMs }),
    },
    { work: '  shown', figure: range(times.map((time) => time.shown)) },
    { work: '  exact, after undoing a click', figure: formatMs(times[times.length - 1].exact) },
  ];
}

/** Calls the listeners for 'loaded' when a reader has answered, before the page has seen it. */
function announceLoading(page: Page) {
  return page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (this: Worker, message, transfer) {
      if (message.argumentList?.[0]?.value?.task === 'files.readOrRefuse') {
        const announce = ({ data }: MessageEvent) =>
          data.id === message.id && dispatchEvent(new Event('loaded'));
        this.addEventListener('message', announce, { capture: true });
      }
      postMessage.call(this, message, transfer as Transferable[]);
    };
  });
}

/** To the first labelled estimate on the screen. Each starts when the page has come to rest. */
async function firstEstimates(page: Page): Promise<Row[]> {
  await announceLoading(page);
  await page.goto('./');
  await exactResult(page);
  await page.getByText('More settings').click();
  const amount = page.getByRole('textbox', { name: 'Amount', exact: true });
  const client = page.getByRole('combobox', { name: 'Route cost' });
  const changes: [string, string, () => Promise<unknown>][] = [
    ['the loaded graph', 'loaded', () => open(page, OF_2024.map(snapshotPath))],
    ['a change of amount', 'keydown', () => amount.fill('5000').then(() => amount.press('Enter'))],
    ['a change of client', 'change', () => client.selectOption('ldk')],
  ];
  const rows: Row[] = [];
  for (const [from, event, act] of changes) {
    await settled(page);
    const { shown: _, exact, ...estimates } = await stageTimes(page, event, act);
    const ms = Math.min(exact, ...Object.values(estimates));
    rows.push({
      work: `First estimate on the 2024 snapshot, from ${from}`,
      figure: formatMs(ms),
      against: `exact ${formatMs(exact)}`,
      target: formatMs(FIRST_ESTIMATE_MS),
      met: ms <= FIRST_ESTIMATE_MS,
    });
    await laidOut(page);
  }
  return rows;
}

async function ruleEdits(page: Page): Promise<Row[]> {
  await page.goto('./');
  await page.getByRole('combobox', { name: 'Other schemes' }).selectOption('clover');
  await press(page, 'Edit a copy of its rules');
  await exactResult(page);
  await laidOut(page);
  const action = page.getByRole('combobox', { name: 'Action' }).first();
  const rows: Row[] = [];
  for (const words of ['pass to a peer', 'pass to any node', 'pass to an inbound peer']) {
    await page.waitForTimeout(1500);
    const figure = await timeStages(page, 'change', () => action.selectOption(words));
    rows.push({ work: `Edit a rule on the teaching network: ${words}`, figure });
  }
  return rows;
}

/** The analysis runs on meanwhile, as it does for a user who does not wait for it. */
async function blocking(page: Page, network: string, files: Files): Promise<Row[]> {
  await watchTasks(page);
  await page.goto('./');
  await exactResult(page);
  await longestTask(page, 'start', () => laidOut(page));
  const saved = () => page.getByText('Saved', { exact: true }).waitFor();
  let hub = '';
  const steps = {
    import: () => open(page, files),
    layout: () => laidOut(page),
    search: async () => {
      const search = page.getByRole('combobox', { name: 'Find a node by alias or key' });
      await search.pressSequentially('12');
      await search.clear();
    },
    click: async () => {
      hub = await firstAdversary(page);
      await clickNode(page, hub);
    },
    edit: async () => {
      await page.getByRole('radio', { name: 'Edit' }).check();
      await page.getByRole('button', { name: 'More drawing tools' }).waitFor();
      await clickNode(page, hub);
      await page.keyboard.press('Delete');
    },
    autosave: saved,
    undo: () => page.keyboard.press('Control+z').then(saved),
    export: async () => {
      await press(page, 'Export');
      const download = page.waitForEvent('download');
      await page.getByRole('menuitem', { name: 'Graph as GraphML' }).click();
      await download;
    },
  };
  const rows: Row[] = [];
  for (const [step, act] of Object.entries(steps)) {
    rows.push(await longestTask(page, `${step}, ${network}`, act));
  }
  return rows;
}

function generatedFile(): Files {
  const { topology } = generate(parseSpec('scale-free:50000:3'), 1);
  const buffer = Buffer.from(writeNetwork(topology, { format: 'csv' }));
  return { name: 'generated.csv', mimeType: 'text/csv', buffer };
}

/** ANONSCOPE_ONLY=estimates,blocking runs only the parts of those names. */
export async function run(): Promise<Row[]> {
  const onSnapshots = (...visits: Visit[]) => (lacksSnapshots ? [] : visits);
  const parts: Record<string, Visit[]> = {
    answers: [
      (page) => answers(page, 'the teaching network'),
      ruleEdits,
      ...onSnapshots(
        (page) => answers(page, 'the 2021 snapshot', OF_2021),
        (page) => answers(page, 'the 2024 snapshot', OF_2024),
      ),
    ],
    estimates: onSnapshots(firstEstimates),
    blocking: [
      ...onSnapshots((page) => blocking(page, '2024 snapshot', OF_2024.map(snapshotPath))),
      (page) => blocking(page, '50,000 generated nodes', generatedFile()),
    ],
  };
  const names = process.env.ANONSCOPE_ONLY?.split(',') ?? Object.keys(parts);
  const rows: Row[] = [];
  for (const visit of names.flatMap((name) => parts[name] ?? []))
    rows.push(...(await withPage(visit)));
  return rows;
}
