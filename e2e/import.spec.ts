import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '@playwright/test';
import { lacksSnapshots, snapshotPath } from '../test/support/snapshots';
import { adversaryChips, result, toggleByName, typeInto } from './support/page';

const preview = (page) => page.getByRole('dialog', { name: 'How should this table be read?' });
const found = (name) => readFileSync(new URL(`../test/fixtures/found/${name}`, import.meta.url));
const current = (page) => page.getByRole('button', { name: /^Choose a network/ });
const report = (page) => page.getByRole('list', { name: 'Import report' });

async function choose(page, name, content) {
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Open a file' }).click();
  await (await chooser).setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
}

/** A drag from the desktop, as the browser itself receives one. */
async function drop(page, name) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [snapshotPath(name)], dragOperationsMask: 1 };
  const seen = await page.evaluateHandle(() => {
    const seen = { dropped: false };
    addEventListener('drop', () => Object.assign(seen, { dropped: true }));
    return seen;
  });
  // A hand hovers for longer. Here the browser refuses the drop if the element beneath just changed.
  await expect(async () => {
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await session.send('Input.dispatchDragEvent', { type, x: 700, y: 400, data });
    }
    await expect.poll(() => seen.jsonValue(), { timeout: 3000 }).toEqual({ dropped: true });
  }).toPass();
}

test.beforeEach(async ({ page }) => {
  await page.goto('./');
  await expect(current(page)).toContainText('Four towns');
});

test('an edge list is read, reported, and can be read as directed', async ({ page }) => {
  await choose(page, '<b>edges.csv', 'source,target\n007,7\n7,__proto__\n7,7\n');
  await expect(current(page)).toContainText('<b>edges.csv3 nodes');
  await expect(report(page)).toContainText('Skipped self-loops: 1.');
  await expect(report(page)).toContainText('read as two-way');
  await page.getByLabel('Read as directed').click();
  await expect(page.getByLabel('Read as directed')).toBeChecked();
  await expect(report(page)).not.toContainText('read as two-way');
});

test('a bad file gets its message, and the work stays', async ({ page }) => {
  await choose(page, 'cut.json', '{"nodes": [{"pub_key": "02');
  await expect(page.getByRole('alert')).toContainText('cut.json');
  await expect(current(page)).toContainText('Four towns');
});

test('a table of nodes joins the edges that came before it', async ({ page }) => {
  await choose(page, 'edges.csv', 'Source,Target\na,b\nb,c\n');
  await expect(current(page)).toContainText('3 nodes');
  await choose(page, 'nodes.csv', 'Id,Label\na,Ada\nb,Ben\nc,Cleo\nd,Dev\n');
  await expect(current(page)).toContainText('edges.csv4 nodes');
  await expect(report(page)).toContainText('From edges.csv and nodes.csv.');
});

test('the paste dialog keeps text that it cannot read', async ({ page }) => {
  await page.getByRole('button', { name: 'Paste a network' }).click();
  const text = page.getByRole('textbox', { name: 'Network text' });
  await expect(text).toBeFocused();
  await text.fill('{"nodes": [');
  await page.getByRole('button', { name: 'Open', exact: true }).click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('Pasted text');
  await expect(text).toHaveValue('{"nodes": [');
  await text.fill('a b\nb c\nc d');
  await page.getByRole('button', { name: 'Open', exact: true }).click();
  await expect(current(page)).toContainText('4 nodes · 3 edges');
  await expect(page.getByRole('dialog')).toBeHidden();
});

test('Ctrl+V outside a field imports the clipboard', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.evaluate(() => navigator.clipboard.writeText('a\tb\nb\tc'));
  await page.keyboard.press('ControlOrMeta+V');
  await expect(current(page)).toContainText('Pasted text3 nodes');
});

test('a web address is fetched', async ({ page }) => {
  const headers = { 'access-control-allow-origin': '*' };
  await page.route('https://files.test/**', (route) =>
    route.fulfill({ body: 'a,b\nb,c', headers }),
  );
  await page.getByRole('button', { name: 'Open a web address' }).click();
  const address = page.getByRole('textbox', { name: 'Address' });
  await address.fill('line.csv');
  await address.press('Enter');
  await expect(page.getByRole('alert')).toContainText('is not a web address');
  await address.fill('https://files.test/line.csv');
  await address.press('Enter');
  await expect(current(page)).toContainText('line.csv3 nodes');
});

test('a dropped gossmap asks for its node map, and opens with it', async ({ page }) => {
  test.skip(lacksSnapshots, 'needs the real snapshots');
  await drop(page, 'cln_gossmap_2026-02-03.compressed');
  await expect(page.getByRole('alert')).toContainText('Add its node map');
  await expect(current(page)).toContainText('Four towns');
  await drop(page, 'cln_gossmap_2026-02-03_node-map.xz');
  await expect(current(page)).toContainText(/03\.compressed.*50,808 channels/);
});

test('the second part of a gossip_store joins the first', async ({ page }) => {
  test.skip(lacksSnapshots, 'needs the real snapshots');
  await drop(page, 'cln_gossip_store_v15_part1.xz');
  await expect(report(page)).toBeVisible();
  await drop(page, 'cln_gossip_store_v15_part2.xz');
  await expect(report(page)).toContainText('126 nodes and 88 channels');
  // The others have no policy, and so are no part of the network.
  await expect(current(page)).toContainText('126 nodes · 4 channels');
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  await page.reload();
  await expect(current(page)).toContainText('126 nodes · 4 channels');
});

test('an import is one step to undo, adversaries included', async ({ page }) => {
  const answer = page.getByRole('region', { name: 'Answer' });
  await current(page).click();
  await page.getByRole('button', { name: /^One hub/ }).click();
  await expect(answer).toContainText('sees 100% of payments');
  await choose(page, 'line.csv', 'a,b\nb,c\nc,d\nd,e\ne,f');
  await expect(answer).toContainText('These 2 nodes');
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(current(page)).toContainText('One hub');
  await expect(answer).toContainText('sees 100% of payments');
});

test('an ambiguous table is shown and asked about, and can be corrected afterwards', async ({
  page,
}) => {
  const table = 'Lab\nGuide,Pupil\nAnna,<b>Ben\n<b>Ben,Cy\nCy,Anna\n';
  await choose(page, 'lab.csv', table);
  await expect(preview(page)).toContainText(
    'Line 2, "Guide, Pupil", could be a header or an edge.',
  );
  await expect(preview(page).getByRole('cell', { name: '<b>Ben' })).toHaveCount(2);
  await expect(preview(page).getByRole('status')).toHaveText('Edge list: 3 nodes and 3 edges.');
  expect((await new AxeBuilder({ page }).include('dialog').analyze()).violations).toEqual([]);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('alert')).toContainText('lab.csv was not opened.');
  await expect(current(page)).toContainText('Four towns');

  await choose(page, 'lab.csv', table);
  await preview(page).getByLabel('Header row').selectOption('None');
  await expect(preview(page).getByRole('status')).toContainText('5 nodes and 4 edges');
  await page.getByRole('button', { name: 'Read it this way' }).click();
  await expect(current(page)).toContainText('lab.csv5 nodes');

  await page.getByRole('button', { name: 'Check the table' }).click();
  await preview(page).getByLabel('Header row').selectOption('Line 2');
  await preview(page).getByLabel('Direction').selectOption('One-way');
  await page.getByRole('button', { name: 'Read it this way' }).click();
  await expect(current(page)).toContainText('lab.csv3 nodes');
  await expect(page.getByLabel('Read as directed')).toBeChecked();
});

test('columns are chosen in the preview, and a companion keeps that choice', async ({ page }) => {
  await choose(page, 'wide.csv', 'p,q,r\n0,5,6\n1,6,7\n2,7,5\n');
  await expect(preview(page)).toContainText('not clear which columns');
  await preview(page).getByLabel('Source').selectOption('r');
  await expect(preview(page).getByLabel('Weight')).toHaveValue('1');
  await page.getByRole('button', { name: 'Read it this way' }).click();
  await expect(current(page)).toContainText('wide.csv3 nodes');
  await choose(page, 'nodes.csv', 'id,label\n5,Ada\n6,Ben\n8,Lone\n');
  await expect(current(page)).toContainText('wide.csv4 nodes');
});

test('a file joins the one before only if it belongs to it', async ({ page }) => {
  await choose(page, 'edges.csv', 'source,target\na,b\nb,c\n');
  await expect(current(page)).toContainText('edges.csv3 nodes');
  await choose(page, 'others.csv', 'id,label\nx,Xena\ny,Yuri\n');
  await expect(page.getByRole('alert')).toContainText('others.csv is a table of nodes');
  await expect(current(page)).toContainText('edges.csv3 nodes');
  await choose(page, 'node-peer.csv', found('node-peer.csv'));
  await expect(current(page)).toContainText('node-peer.csv3 nodes · 2 edges');
  await expect(report(page)).not.toContainText('From ');
});

test('stray text on the clipboard leaves the network as it is', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.evaluate(() => navigator.clipboard.writeText('Alice Smith'));
  await page.keyboard.press('ControlOrMeta+V');
  await expect(page.getByRole('alert')).toContainText('holds no network');
  await expect(current(page)).toContainText('Four towns');
});

test('a gzip file of two members opens whole', async ({ page }) => {
  await choose(page, 'two.csv.gz', found('two-members.csv.gz'));
  await expect(current(page)).toContainText('4 nodes · 4 edges');
});

async function exported(page, item) {
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export', exact: true }).first().click();
  await page.getByRole('menuitem', { name: item }).click();
  return readFileSync(await (await download).path());
}

test('an exported graph reopens with its own adversaries, and a result does not open', async ({
  page,
}) => {
  await choose(page, 'line.csv', 'ash,elm\nelm,oak\noak,yew\nyew,fir\nfir,bay');
  await expect(current(page)).toContainText('line.csv6 nodes');
  await expect(result(page)).toContainText('83.3%');
  await toggleByName(page, 'yew');
  await expect(result(page)).toContainText('3 nodes');
  const sentence = await result(page).textContent();
  const graphs = [];
  for (const format of ['GraphML', 'GEXF', 'CSV'])
    graphs.push(await exported(page, `Graph as ${format}`));
  await choose(page, 'result.csv', await exported(page, 'Result as CSV'));
  await expect(page.getByRole('alert')).toContainText('holds results, not a network');

  for (const [at, graph] of graphs.entries()) {
    await toggleByName(page, 'yew');
    await expect(adversaryChips(page)).toHaveCount(2);
    await choose(page, `export ${at}`, graph);
    await expect(current(page)).toContainText(`export ${at}`);
    await expect(adversaryChips(page)).toHaveCount(3);
    await expect(result(page)).toHaveText(sentence);
  }
});

test('an export with wallets reopens with the same result, and can take more', async ({ page }) => {
  await page.getByText('More settings').click();
  const before = await result(page).textContent();
  await typeInto(page, 'Wallets', '20');
  await expect(result(page)).not.toHaveText(before);
  await expect(result(page)).not.toBeEmpty();
  const sentence = await result(page).textContent();

  await choose(page, 'grown.graphml', await exported(page, 'Graph as GraphML'));
  await expect(current(page)).toContainText('grown.graphml46 nodes');
  await expect(result(page)).toHaveText(sentence);
  await typeInto(page, 'Wallets', '5');
  await expect(page.getByText('The scenario adds 5 wallets')).toBeVisible();
});

test('how a table was read outlasts a reload, and is in the exported result', async ({ page }) => {
  await choose(page, 'roads.csv', 'Town,Next,km\nAsh,Elm,4\nElm,Oak,5\nOak,Yew,2');
  await expect(current(page)).toContainText('roads.csv4 nodes');
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  await page.reload();
  await expect(result(page)).not.toBeEmpty();
  await page.getByText('What was read').click();
  await expect(page.getByText('Took "km" for the weight.')).toBeVisible();
  const { assumptions } = JSON.parse(await exported(page, 'Result as JSON'));
  expect(assumptions).toContain('Took "km" for the weight.');
});

test('the preview of a boxed table has no column for the box', async ({ page }) => {
  await page.goto('./');
  const rule = '+---+---+---+';
  const text = [rule, '| p | q | r |', rule, '| a | b | c |', '| b | c | d |', rule].join('\n');
  const file = { name: 'boxed.txt', mimeType: 'text/plain', buffer: Buffer.from(text) };
  await page.getByLabel('Network files').setInputFiles(file);
  const rows = page.getByRole('region', { name: 'First rows of boxed.txt' }).getByRole('row');
  await expect(rows.last().getByRole('cell')).toHaveText(['b', 'c', 'd']);
});
