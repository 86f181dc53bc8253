import { readFileSync } from 'node:fs';
import realLife from '../test/known-answers/real-life.json' with { type: 'json' };
import { clickNode } from './support/canvas';
import {
  button,
  dropFile,
  expect,
  figure,
  openExplore,
  result,
  test,
  toggleByName,
  typeInto,
} from './support/page';
import { holdCalls, installGate, releaseCalls } from './support/workers';

const radio = (page, name) => page.getByRole('radio', { name, exact: true });
const select = (page, name) => page.getByRole('combobox', { name, exact: true });
const overallSection = (page) => page.getByRole('region', { name: 'Over all transactions' });

/** A spy that has dialled every node, and that none has dialled. */
const SUPERNODE = realLife.find(({ name }) => name === 'broadcast, supernode 2, diffusion');

async function openSupernode(page) {
  await openExplore(page);
  const edges = SUPERNODE.edges.map(([source, target]) => ({ source, target }));
  const nodes = [...new Set(edges.map(({ source }) => source))].map((id) => ({ id }));
  await dropFile(page, 'spy.json', JSON.stringify({ directed: true, nodes, links: edges }));
  await expect(page.getByRole('button', { name: /spy\.json/ }).first()).toBeVisible();
  await page.getByRole('button', { name: 'Clear' }).click();
  await toggleByName(page, 'spy');
  await radio(page, 'Dandelion++').check();
  await typeInto(page, 'Forwarding probability', '0.1');
  await typeInto(page, 'Successors', 'all');
  await expect(result(page)).toHaveText(
    'This node sees no stems, only the broadcasts that follow.',
  );
}

test('a spy that sees no stems still learns from broadcasts, and the export says so', async ({
  page,
}) => {
  await openSupernode(page);
  await expect(figure(page, 'Overall best guess')).toHaveText(/^≈18(\.\d)?%$/);
  await expect(overallSection(page)).toContainText(/±0\.\d%.*±0\.0\d bit.*Simulated/);
  const box = await overallSection(page).boundingBox();

  await button(page, 'Export').click();
  const download = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'Result as JSON' }).click();
  const { overall } = JSON.parse(readFileSync(await (await download).path(), 'utf8'));
  expect(overall.entropyBits).toBeCloseTo(SUPERNODE.expected.overall.entropyBits, 1);

  await page.getByText('More settings').click();
  await select(page, 'The broadcast after a stem').selectOption('unseen');
  await expect(figure(page, 'Overall best guess')).toHaveText('10%');
  await expect(overallSection(page)).not.toContainText('Simulated');
  expect((await overallSection(page).boundingBox())?.height).toBe(box?.height);
});

test('Compare leads with all transactions, and the pin keeps them over a reload', async ({
  page,
}) => {
  await openSupernode(page);
  await radio(page, 'Compare').check();
  await button(page, 'Pin this result').click();
  await radio(page, 'Lightning').check();
  await toggleByName(page, 'n0');
  const first = page.getByRole('list', { name: 'Differences' }).getByRole('listitem').first();
  const leading = /^Over all transactions.* right guess rises from 18(\.\d)?% \(±0\.\d%\) to /;
  await expect(first).toHaveText(leading);
  await page.reload();
  await expect(first).toHaveText(leading);
});

test('Linked follows my node', async ({ page }) => {
  await openExplore(page);
  await dropFile(page, 'me.csv', 'me,spy\nspy,a\nspy,b\na,b\nb,c\nc,d\nd,a\n');
  await expect(page.getByRole('button', { name: /me\.csv/ }).first()).toBeVisible();
  await page.getByRole('button', { name: 'Clear' }).click();
  await toggleByName(page, 'spy');
  await radio(page, 'My node').check();
  await expect(page.getByText('Click your node')).toBeVisible();
  await clickNode(page, 'me');
  await radio(page, 'Linked').check();
  await radio(page, "My node's").check();
  await expect(page.getByRole('status', { name: 'Linked result' })).toHaveText(
    'me is named half of the time after 1 intercepted payment.',
  );
});

test('a sweep draws its boxes without waiting for the overall figures, which then lead', async ({
  page,
}) => {
  await installGate(page);
  await openExplore(page);
  await radio(page, 'Dandelion++').check();
  await page.getByRole('link', { name: 'Experiments' }).click();
  await holdCalls(page, 'analysis.advanceOverall');
  await page.getByRole('button', { name: 'Sweep my scenario' }).click();
  const leading = page.getByRole('figure').first();
  await expect(leading).toHaveAccessibleName(/^Entropy by/);
  await leading.getByRole('button', { name: /: / }).last().click();
  const picked = page.getByRole('region', { name: 'Picked result' });
  await expect(picked).toContainText(/Overall entropy\s*–.*Intercepted\s*[\d.]+%/);
  await releaseCalls(page);
  await expect(page.getByRole('status', { name: 'Sweep' })).toHaveText('Finished');
  await expect(leading).toHaveAccessibleName('Overall entropy');
  await leading.getByRole('button', { name: /: / }).first().click();
  await expect(picked).toContainText(/Overall entropy\s*[\d.]+ bits \(±0\.01 bits?\)/);
});
