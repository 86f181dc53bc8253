import { readFile } from 'node:fs/promises';
import AxeBuilder from '@axe-core/playwright';
import Papa from 'papaparse';
import { lacksSnapshots, snapshotPath } from '../test/support/snapshots';
import { clickNode } from './support/canvas';
import {
  adversaryChips,
  dropFile,
  expect,
  openExplore,
  result,
  test,
  toggleByName,
  typeInto,
} from './support/page';

const grid = (page) => page.getByRole('grid', { name: 'Nodes' });
const rows = (page) => grid(page).locator('tbody tr');
const rowCount = (page) => page.getByRole('status', { name: 'Rows' });
const query = (page) => page.getByRole('searchbox', { name: 'Search or filter the nodes' });
const ruleField = (page) => page.getByRole('textbox', { name: "Adversaries' filter" });
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

async function exportTable(page) {
  const download = page.waitForEvent('download');
  await press(page, 'Export the table as CSV');
  const text = await readFile(await (await download).path(), 'utf8');
  return Papa.parse(text.trim(), { header: true }).data;
}

/** A hub with this many leaves, of which every third is in one country. */
function starFile(leaves) {
  const nodes = Array.from({ length: leaves + 1 }, (_, id) => ({
    id: `n${id}`,
    country: id % 3 ? 'FR' : 'DE',
  }));
  const links = nodes.slice(1).map(({ id }) => ({ source: 'n0', target: id }));
  return JSON.stringify({ directed: false, nodes, links });
}

test('what one hosting range sees in the 2018 snapshot', async ({ page }) => {
  test.skip(lacksSnapshots, 'needs the real snapshots');
  const path = snapshotPath('lnd_describegraph_2018-05-10.json');
  const inRange = JSON.parse(await readFile(path, 'utf8'))
    .nodes.filter(({ addresses }) => addresses.some(({ addr }) => addr.startsWith('35.')))
    .map((node) => node.pub_key);
  await openExplore(page);
  await page.getByLabel('Network files').setInputFiles(path);
  await expect(rows(page).first()).toBeVisible();
  await expect(page.getByRole('heading', { name: 'Likeliest observations' })).toBeHidden();

  await query(page).fill('address=35.0.0.0/8');
  await press(page, 'Make these the adversaries');
  await expect(ruleField(page)).toHaveValue('address=35.0.0.0/8');
  await expect(rows(page).first().getByRole('checkbox')).toBeChecked();
  await query(page).clear();
  await press(page, 'Suspicion');
  const table = await exportTable(page);
  const chosen = table.filter(({ adversary }) => adversary === '1');
  expect(chosen.length).toBeGreaterThan(50);
  expect(chosen).toEqual(table.filter(({ id }) => inRange.includes(id)));
  const suspicions = table.flatMap(({ suspicion }) => (suspicion === '' ? [] : Number(suspicion)));
  expect(suspicions[0]).toBeGreaterThan(0.5);
  expect(suspicions).toEqual(suspicions.toSorted((a, b) => b - a));

  const mostExposed = rows(page).first();
  await mostExposed.getByTitle(table[0].id).first().click();
  await expect(mostExposed).toHaveAttribute('aria-selected', 'true');
  const card = page.getByRole('region', { name: 'Node card' });
  await expect(card).toContainText(table[0].id);
  await expect(card).toContainText(`Peers${table[0].degree}`);
  await expect(card.getByRole('table', { name: 'Channels' })).toContainText(/adversary.*%.*ppm/);
  await card.getByRole('radio', { name: 'Its peers' }).check();
  await expect(page.getByText(new RegExp(`^${table[0].degree} peers?, by their`))).toBeVisible();
  await card.getByRole('radio', { name: 'Its routes' }).check();
  await expect(page.getByText(/hops?, by their share of its payments/)).toBeVisible();
  await expect(page.getByRole('list', { name: 'Legend' })).toContainText('At or past an adversary');
  expect(await exportTable(page)).toEqual(table);
  await expect(ruleField(page)).toHaveValue('address=35.0.0.0/8');
});

test('a small network opens without the table, which then works from the keyboard', async ({
  page,
}) => {
  await openExplore(page);
  await expect(grid(page)).toBeHidden();
  await press(page, 'Table of nodes');
  await expect(page.getByRole('heading', { name: 'Likeliest observations' })).toBeVisible();
  await press(page, 'Would add');
  await press(page, 'Peers');
  await grid(page).getByRole('columnheader').last().getByRole('button').focus();
  await page.keyboard.press('Tab');
  await expect(rows(page).first()).toBeFocused();
  await page.keyboard.press('End');
  await expect(rows(page).last()).toBeFocused();
  await expect(rows(page).last()).toBeInViewport();
  await page.keyboard.press('Home');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Space');
  await expect(rows(page).nth(2).getByRole('checkbox')).toBeChecked();
  await expect(adversaryChips(page)).toHaveCount(3);
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Enter');
  await expect(rows(page).nth(1)).toHaveAttribute('aria-selected', 'true');
  await expect(adversaryChips(page)).toHaveCount(3);

  await expect(page.getByRole('button', { name: 'Export the table as CSV' })).toBeEnabled();
  await query(page).fill('degree>1 and sean>5%');
  await expect(
    page.getByRole('status', { name: 'Mistake in the filter' }).locator('mark'),
  ).toHaveText('sean');
  const { violations } = await new AxeBuilder({ page })
    .include('section[aria-label=Nodes]')
    .analyze();
  expect(violations).toEqual([]);
});

test('a group becomes a rule that outlasts a reload and a new network', async ({ page }) => {
  await openExplore(page);
  await dropFile(page, 'first.json', starFile(299));
  await page.getByRole('radio', { name: 'Groups' }).check();
  await expect(page.getByRole('table', { name: 'Groups' }).locator('tbody tr')).toHaveText([
    /^DE100100%/,
    /^FR2000%/,
  ]);
  await page.getByRole('radio', { name: 'Make DE the adversary' }).check();
  await page.getByRole('radio', { name: 'Overview' }).check();
  await expect(page.getByRole('heading', { name: '300 of 300 nodes take part' })).toBeVisible();
  await page.getByRole('radio', { name: 'Observations' }).check();
  await expect(page.getByRole('heading', { name: 'Likeliest observations' })).toBeVisible();
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();

  await page.reload();
  await expect(ruleField(page)).toHaveValue('country=DE');
  await dropFile(page, 'second.json', starFile(599));
  await query(page).fill('adversary=yes');
  await expect(rowCount(page)).toHaveText('200 of 600 nodes.');

  await typeInto(page, "Adversaries' filter", 'named>0');
  await expect(page.getByRole('alert')).toContainText('depends on the adversaries');
  const chooser = page.waitForEvent('filechooser');
  await press(page, 'Load a list of nodes');
  await (await chooser).setFiles({
    name: 'list.txt',
    mimeType: 'text/plain',
    buffer: Buffer.from('n1\nn2\n'),
  });
  await expect(adversaryChips(page)).toHaveText(['n1', 'n2']);
});

test('the boxes start afresh with a new network, and not with an edit', async ({ page }) => {
  const boxes = page.getByRole('figure', { name: 'Entropy, change by change' });
  await openExplore(page);
  await dropFile(page, 'star.json', starFile(5));
  await expect(adversaryChips(page).first()).toHaveText('n0');
  await expect(result(page)).not.toBeEmpty();
  await expect(boxes).toContainText('Now');
  await toggleByName(page, 'n5');
  await expect(boxes).toContainText('+n5');
  await page.getByRole('radio', { name: 'Edit' }).check();
  await page.getByRole('button', { name: 'More drawing tools' }).waitFor();
  await clickNode(page, 'n4');
  await page.keyboard.press('Delete');
  await expect(boxes).toContainText(/Start.*\+n5.*Network/);
});

test('on a phone the table is a panel of its own', async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 740 });
  await openExplore(page);
  await page.getByRole('radio', { name: 'Set up' }).check();
  await press(page, 'Table of nodes');
  await rows(page).nth(2).getByRole('checkbox').check();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  await rows(page).nth(12).getByRole('rowheader').click();
  await expect(page.getByRole('radio', { name: 'Edit' })).toBeInViewport();
  await press(page, 'Close the table');
  await expect(result(page)).toBeVisible();
});

test('Esc closes a card from the table, and a rule that fails leaves nothing waiting', async ({
  page,
}) => {
  await openExplore(page);
  await dropFile(page, 'first.json', starFile(299));
  await query(page).fill('country=DE');
  await press(page, 'Make these the adversaries');
  await query(page).clear();
  await rows(page).first().press('Enter');
  const card = page.getByRole('region', { name: 'Node card' });
  await expect(card).toBeVisible();
  await query(page).press('Escape');
  await expect(card).toBeVisible();
  await rows(page).first().press('Escape');
  await expect(card).toBeHidden();

  await dropFile(page, 'second.json', starFile(249).replaceAll('country', 'region'));
  await expect(page.getByText(/In the adversaries' filter, at "country"/).first()).toBeVisible();
  await expect(page.getByRole('list', { name: 'Legend' })).toContainText('No result to colour by.');
  await expect(rowCount(page)).toHaveText('250 nodes.');
  await expect(rows(page).first()).not.toContainText('…');
  expect(await exportTable(page)).toHaveLength(250);
});
