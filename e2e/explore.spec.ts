import { readFile } from 'node:fs/promises';
import AxeBuilder from '@axe-core/playwright';
import { lacksSnapshots, snapshotPath } from '../test/support/snapshots';
import { clickNode } from './support/canvas';
import {
  adversaryChips,
  chooseRule,
  dropFile,
  expect,
  exportChart,
  figure,
  openExplore,
  result,
  test,
  toggleByName,
  typeInto,
} from './support/page';
import { holdCalls, installGate, releaseCalls } from './support/workers';

const BOXES = 'Entropy, change by change';
const boxes = (page) => page.getByRole('figure', { name: BOXES });
const posterior = (page) => page.getByRole('figure', { name: 'Who is the sender?' });
const clear = (page) => page.getByRole('button', { name: 'Clear the adversaries' }).click();

/** Of the 20 payments between honest nodes, 12 cross the spy. Two or three senders lie behind it. */
async function openLine(page, first = 'ann') {
  await dropFile(
    page,
    'line.csv',
    `source,target\n${first},bob\nbob,spy\nspy,cat\ncat,dan\ndan,eve\n`,
  );
  await expect(page.getByRole('button', { name: /Choose a network.*line/ })).toBeVisible();
  await clear(page);
  await toggleByName(page, 'spy');
  await expect(result(page)).toHaveText(
    'This node sees 60% of payments, but never names the sender outright.',
  );
}

/** Keeps calls from reaching the workers until 'release-workers', so that any run is a long one. */
const holdWorkers = (page) =>
  page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (...message) {
      addEventListener('release-workers', () => postMessage.apply(this, message), { once: true });
    };
    addEventListener('release-workers', () => Object.assign(Worker.prototype, { postMessage }));
  });

test.beforeEach(({ page }) => openExplore(page));

test('opens on a result, with an observation chosen', async ({ page }) => {
  await expect(result(page)).toContainText('These 2 nodes see');
  await expect(adversaryChips(page)).toHaveCount(2);
  await expect(
    page.getByRole('radiogroup', { name: 'Observations' }).getByRole('radio').first(),
  ).toBeChecked();
  await expect(posterior(page).locator('.recharts-bar-rectangle').first()).toBeVisible();
});

test('gives the figures and posteriors of a line', async ({ page }) => {
  await openLine(page);
  await expect(figure(page, 'Identified')).toHaveText('0%');
  await expect(figure(page, 'Best guess')).toHaveText('41.7%');
  await expect(figure(page, 'Median entropy')).toHaveText('1 bit');

  await page.getByRole('radio', { name: /^From bob to adversary spy/ }).click();
  await expect(posterior(page)).toContainText('2 suspects, 1 bit');
  await page.keyboard.press('ArrowDown');
  await expect(posterior(page)).toContainText('3 suspects, 1.58 bits');
  await posterior(page).getByRole('button', { name: 'Show as a table' }).click();
  await expect(posterior(page).getByRole('cell', { name: '0.3333' })).toHaveCount(3);
});

test('searches the observations', async ({ page }) => {
  const search = page.getByRole('searchbox', { name: 'Search the observations' });
  const rows = page.getByRole('radiogroup', { name: 'Observations' }).locator('label');
  await search.fill('raj');
  await expect(rows.filter({ hasNotText: 'Raj' })).toHaveCount(0);
  await expect(rows.first()).toContainText('Raj');
  await search.fill('nobody');
  await expect(page.getByText('No observation involves')).toBeVisible();
});

test('never shows 0 bits when nothing is intercepted', async ({ page }) => {
  await clear(page);
  await expect(result(page)).toHaveText('With no adversaries, no payments are seen.');
  await expect(figure(page, 'Median entropy')).toHaveText('–');
  await expect(boxes(page)).toContainText('nothing intercepted');
  await expect(posterior(page)).toBeHidden();
});

test('keeps earlier boxes, named by what changed', async ({ page }) => {
  await toggleByName(page, 'hana');
  await expect(result(page)).toContainText('These 3 nodes');
  await page.getByRole('radio', { name: 'Dandelion++' }).check();
  await expect(result(page)).toContainText('stems');
  await typeInto(page, 'Forwarding probability', '0.5');
  await boxes(page).getByRole('button', { name: 'Show as a table' }).click();
  await expect(boxes(page).locator('td:first-child')).toHaveText([
    'Start',
    '+Hana',
    'Dandelion++',
    'pf 0.5',
  ]);
});

test('a box that follows two changes is not named for one alone', async ({ page }) => {
  await installGate(page);
  await openExplore(page);
  await holdCalls(page, 'analysis.');
  await toggleByName(page, 'hana');
  await page.getByRole('radio', { name: 'Dandelion++' }).check();
  await releaseCalls(page);
  await expect(result(page)).toContainText('stems');
  await boxes(page).getByRole('button', { name: 'Show as a table' }).click();
  await expect(boxes(page).locator('td:first-child')).toHaveText([
    'Start',
    'Dandelion++, other changes',
  ]);
});

test('counts every one of hundreds of rapid choices', async ({ page }) => {
  const edges = Array.from({ length: 400 }, (_, node) => `n${node},n${(node + 1) % 400}`);
  await dropFile(page, 'ring.csv', `source,target\n${edges.join('\n')}`);
  await expect(page.getByRole('button', { name: /Choose a network.*ring/ })).toBeVisible();
  await chooseRule(page, 'degree', '300');
  await expect(result(page)).toContainText('These 300 nodes');
  await page.getByRole('list', { name: 'Chosen adversaries' }).evaluate(async (list) => {
    for (let click = 0; click < 200; click++) {
      list.querySelector('button').click();
      await Promise.resolve();
    }
  });
  await expect(result(page)).toContainText('These 100 nodes');
});

test('explains a bad value in place and keeps the result', async ({ page }) => {
  const before = await result(page).textContent();
  await typeInto(page, 'Amount', 'lots');
  await expect(page.getByRole('alert')).toContainText('Amount must be a number');
  await expect(result(page)).toHaveText(before);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('textbox', { name: 'Amount' })).toHaveValue(/^10,?000$/);
});

test('draws again at random, and charts the worst case', async ({ page }) => {
  await chooseRule(page, 'random', '5');
  await expect(result(page)).toContainText('These 5 nodes');
  const before = await adversaryChips(page).allTextContents();
  await page.getByRole('button', { name: 'Draw again' }).click();
  await expect(adversaryChips(page)).not.toHaveText(before);

  await chooseRule(page, 'greedy', '3');
  await expect(result(page)).toContainText('These 3 nodes');
  const rows = String(await exportChart(page, 'Gain against budget', 'CSV'))
    .trim()
    .split('\n');
  expect(rows).toHaveLength(4);
  const share = Number((100 * Number(rows[3].split(',')[2])).toFixed(1));
  await expect(figure(page, 'Intercepted')).toHaveText(`${share}%`);
});

test('exports figures on white, and keeps names as text', async ({ page }) => {
  await page.getByRole('button', { name: 'Switch to the dark theme' }).click();
  await openLine(page, '=1+<b>');
  await page.getByRole('radio', { name: /^From bob/ }).check();
  await expect(posterior(page)).toContainText('2 suspects');
  const svg = String(await exportChart(page, 'Who is the sender?', 'SVG'));
  expect(svg).toContain('fill="#ffffff"');
  expect(svg).toContain('=1+&lt;b&gt;');
  expect(svg).toContain('seed');
  expect(svg).not.toContain('var(--');
  expect(String(await exportChart(page, 'Who is the sender?', 'CSV'))).toContain(`"'=1+<b>",0.5`);
  const png = await exportChart(page, BOXES, 'PNG');
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 2520]);
});

test('follows the system theme until told otherwise', async ({ page }) => {
  const root = page.locator('html');
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(root).toHaveCSS('color-scheme', 'dark');
  await page.getByRole('button', { name: 'Switch to the light theme' }).click();
  await page.reload();
  await expect(root).toHaveCSS('color-scheme', 'light');
});

test('routes by the fragment, and keeps the result across tabs', async ({ page }) => {
  const before = await result(page).textContent();
  await page.getByRole('link', { name: 'Learn', exact: true }).click();
  await expect(page.getByRole('link', { name: 'Learn', exact: true })).toHaveAttribute(
    'aria-current',
    'page',
  );
  await page.goBack();
  await expect(result(page)).toHaveText(before);
});

test('fits a phone', async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 740 });
  await page.getByRole('radio', { name: 'Set up' }).check();
  await page.getByRole('radio', { name: 'Dandelion', exact: true }).check();
  await page.getByRole('radio', { name: 'Answer' }).check();
  await expect(result(page)).toContainText('stems');
  for (const element of [page.locator('html'), page.getByRole('main')]) {
    expect(await element.evaluate((box) => box.scrollWidth)).toBeLessThanOrEqual(375);
  }
});

for (const colorScheme of ['light', 'dark']) {
  test(`has no serious accessibility fault in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await expect(posterior(page)).toBeVisible();
    const { violations } = await new AxeBuilder({ page }).analyze();
    expect(violations.filter(({ impact }) => ['serious', 'critical'].includes(impact))).toEqual([]);
  });
}

test('analyses a real snapshot', async ({ page }) => {
  test.skip(lacksSnapshots, 'The real snapshots are not on this machine.');
  test.slow();
  const name = 'cln_listchannels_2021-04-16.json.gz';
  await dropFile(page, name, await readFile(snapshotPath(name)));
  await expect(page.getByRole('button', { name: /Choose a network.*2021/ })).toBeVisible();
  await page.getByRole('radio', { name: 'As in the paper' }).check();
  await chooseRule(page, 'degree', '1%');
  await expect(result(page)).toContainText('These 59 nodes see 98.2% of payments', {
    timeout: 90_000,
  });
  await expect(figure(page, 'Median entropy')).toHaveText('0 bits');

  const before = await figure(page, 'Intercepted').textContent();
  const hub = await adversaryChips(page).first().getAttribute('title');
  await clickNode(page, hub);
  await expect(result(page)).toContainText('These 58 nodes');
  await expect(figure(page, 'Intercepted')).not.toHaveText(before);
});

test('cancels a long run and shows no stale figures', async ({ page }) => {
  await holdWorkers(page);
  await typeInto(page, 'Number of nodes', '3');
  await expect(result(page)).toBeEmpty();
  await page
    .getByRole('region', { name: 'Answer' })
    .getByRole('button', { name: 'Cancel' })
    .click();
  await expect(figure(page, 'Intercepted')).toBeHidden();
  await page.evaluate(() => dispatchEvent(new Event('release-workers')));
  await page.getByRole('button', { name: 'Run again' }).click();
  await expect(result(page)).toContainText('These 3 nodes');
});
