import AxeBuilder from '@axe-core/playwright';
import { clickNode, networkCanvas, nodePoint, textOnCanvases } from './support/canvas';
import {
  adversaryChips,
  dropFile,
  expect,
  openExplore,
  result,
  test,
  typeInto,
} from './support/page';

const card = (page) => page.getByRole('region', { name: 'Node card' });
const legend = (page) => page.getByRole('list', { name: 'Legend' });
const choose = (page, name) => page.getByRole('radio', { name, exact: true }).check();
const isDrawn = (page, id) =>
  networkCanvas(page).evaluate((surface, id) => Number.isFinite(surface.locateNode(id).x), id);

async function search(page, label, text) {
  await page.getByRole('combobox', { name: label }).fill(text);
  await page.keyboard.press('Enter');
}

/** Five hubs in a line, each with 50 leaves, and 30 nodes on channels that are too small. */
async function openHubs(page) {
  const channel = (from, to, sat) => `${from},${to},${sat},1000,100,40`;
  const rows = [0, 1, 2, 3, 4].flatMap((hub) => [
    ...(hub > 0 ? [channel(`hub${hub - 1}`, `hub${hub}`, 5e6)] : []),
    ...Array.from({ length: 50 }, (_, leaf) => channel(`hub${hub}`, `leaf${hub}-${leaf}`, 1e6)),
  ]);
  const idle = Array.from({ length: 30 }, (_, node) => channel('hub0', `idle${node}`, 500));
  const header = 'source,target,capacity,base_fee_msat,fee_ppm,timelock';
  await openExplore(page);
  await dropFile(page, 'hubs.csv', [header, ...rows, ...idle].join('\n'));
  await expect(legend(page)).toContainText('Suspicion');
  await expect(adversaryChips(page)).toHaveText(['hub1', 'hub2', 'hub3']);
}

test('a large network opens on what takes part, in any column’s colours', async ({ page }) => {
  await openHubs(page);
  await nodePoint(page, 'hub0');
  expect(await isDrawn(page, 'idle3')).toBe(false);
  await page.getByRole('checkbox', { name: 'Show 30 idle nodes' }).check();
  await expect(legend(page)).toContainText('Taking no part (30)');
  await expect.poll(() => isDrawn(page, 'idle3')).toBe(true);

  await page.getByRole('combobox', { name: 'Colour by' }).selectOption('Peers');
  await expect(legend(page)).toContainText('Peers (log) 052');
  const radius = () => networkCanvas(page).evaluate((surface) => surface.locateNode('hub4').radius);
  const before = await radius();
  await page.getByRole('combobox', { name: 'Size by' }).selectOption('Capacity');
  await expect.poll(radius).toBeGreaterThan(before);
});

test('the map stays in place when a smaller amount brings in more nodes', async ({ page }) => {
  await openHubs(page);
  const shape = async () => {
    const points = [];
    for (const id of ['hub0', 'hub4', 'leaf2-7']) points.push(await nodePoint(page, id));
    const [a, b, c] = points;
    return [(c.x - a.x) / (b.x - a.x), (c.y - a.y) / (b.y - a.y)];
  };
  const before = await shape();
  await typeInto(page, 'Amount', '100');
  await expect.poll(() => isDrawn(page, 'idle3')).toBe(true);
  expect(await shape()).toEqual(before.map((ratio) => expect.closeTo(ratio, 2)));
});

test('the map turns to the posterior with the observations, and back', async ({ page }) => {
  await openHubs(page);
  await choose(page, 'Observations');
  await expect(legend(page)).toContainText('Posterior');
  await choose(page, 'Table');
  await expect(legend(page)).toContainText('Suspicion');
});

test('a text column colours by its commonest values', async ({ page }) => {
  await openExplore(page);
  const nodes = [...'abc'].map((id) => ({ id, country: id === 'a' ? 'FR' : 'DE' }));
  const links = [...'bc'].map((target) => ({ source: 'a', target }));
  await dropFile(page, 'three.json', JSON.stringify({ directed: false, nodes, links }));
  await expect(page.getByRole('radio', { name: 'Inspect' })).toBeHidden();
  await page.getByRole('button', { name: 'Table of nodes' }).click();
  await page.getByRole('combobox', { name: 'Colour by' }).selectOption('country');
  await expect(legend(page)).toContainText('DE (2)FR (1)');
});

test('the card tells of every channel, and looking changes nothing', async ({ page }) => {
  const written = await textOnCanvases(page, 'shown');
  await openHubs(page);
  await choose(page, 'Inspect');
  await search(page, 'Find a node to look at', 'hub0');
  await expect(card(page)).toContainText('81 channels, 51 usable');
  // It pays 251 nodes, and all but its own 50 leaves through hub1.
  const first = card(page).locator('tbody').first();
  await expect(first).toContainText('hub1adversary80.1%');
  await expect(first).toContainText(/1,000\smsat \+ 100\sppm40 blocks/);
  const frame = await networkCanvas(page).boundingBox();
  const { x, y } = await nodePoint(page, 'hub0');
  expect(Math.hypot(x - frame.x - frame.width / 2, y - frame.y - frame.height / 2)).toBeLessThan(2);
  await card(page).getByRole('searchbox').fill('idle29');
  await expect(first).toContainText('Too small for the amount');
  const { violations } = await new AxeBuilder({ page })
    .include('[aria-label="Node card"]')
    .analyze();
  expect(violations).toEqual([]);

  await choose(page, 'Its routes');
  await expect.poll(() => written).toContain('hub2 · 60.2%');
  await clickNode(page, 'hub1');
  await expect(card(page).getByRole('heading').first()).toHaveText('hub1');
  await expect(adversaryChips(page)).toHaveCount(3);

  await choose(page, 'Its peers');
  await expect(page.getByText(/^52 peers, by their share/)).toBeVisible();
  await choose(page, 'Pick adversaries');
  await clickNode(page, 'hub0');
  await expect(adversaryChips(page)).toHaveCount(4);
  await card(page).press('Escape');
  await expect(card(page)).toBeHidden();
  await expect.poll(() => isDrawn(page, 'leaf4-0')).toBe(true);
});

test('one payment between two chosen nodes', async ({ page }) => {
  await openHubs(page);
  await page.getByRole('button', { name: 'Follow one payment' }).click();
  await choose(page, 'From … to');
  await search(page, 'Find the sender', 'hub0');
  await search(page, 'Find the recipient', 'hub2');
  const narration = page.getByRole('status', { name: 'Narration' });
  await expect(narration).toHaveText('hub2 is an adversary. Choose another recipient.');
  await search(page, 'Find the recipient', 'hub4');
  const route = page.getByRole('region', { name: 'Route' });
  await expect(route).toContainText('Route of 4 hops, 6 sat in fees');
  await expect(route.getByRole('listitem').nth(1)).toContainText(
    'hub12 satSees it come from hub0 and go to hub2. Alone, it has 51 suspects',
  );
  await page.getByRole('button', { name: 'Step forward' }).press('End');
  await expect(narration).toContainText('The adversary has 51 suspects');
  await expect(adversaryChips(page)).toHaveCount(3);
});

test('no name or tag covers another, even where the two ends stand side by side', async ({
  page,
}) => {
  await page.addInitScript(() => {
    const { prototype } = CanvasRenderingContext2D;
    const { fillText, reset } = prototype;
    prototype.reset = function () {
      this.canvas.texts = [];
      reset.call(this);
    };
    prototype.fillText = function (text, x, y) {
      this.canvas.texts?.push({ text, x, y, width: this.measureText(text).width });
      fillText.call(this, text, x, y);
    };
  });
  const painted = () =>
    networkCanvas(page).evaluate((surface) =>
      [...surface.children].flatMap(({ texts }) => texts ?? []),
    );
  await openHubs(page);
  await page.getByRole('button', { name: 'Follow one payment' }).click();
  await choose(page, 'From … to');
  await search(page, 'Find the sender', 'leaf1-0');
  await search(page, 'Find the recipient', 'leaf1-1');
  await expect(page.getByRole('region', { name: 'Route' })).toBeVisible();
  await page.getByRole('button', { name: 'Step forward' }).press('End');
  await page.getByRole('button', { name: 'Fit to view' }).click();
  for (let step = 0; step < 2; step++) await page.getByRole('button', { name: 'Zoom out' }).click();
  await expect
    .poll(async () => (await painted()).map(({ text }) => text))
    .toEqual(expect.arrayContaining(['sender', 'recipient', 'leaf1-0 · 100%', 'leaf1-1', 'hub1']));
  const texts = await painted();
  const covers = (a, b) =>
    Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < 12;
  expect(texts.filter((a) => texts.some((b) => a !== b && covers(a, b)))).toEqual([]);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 375, height: 740 }, hasTouch: true });

  test('a tap in Inspect opens the card', async ({ page }) => {
    await openExplore(page);
    const before = await result(page).textContent();
    await choose(page, 'Set up');
    await page.getByRole('button', { name: 'Table of nodes' }).tap();
    await choose(page, 'Inspect');
    const { x, y } = await nodePoint(page, 'Cleo');
    await page.touchscreen.tap(x, y);
    await expect(card(page).getByRole('heading', { name: 'Cleo' })).toBeInViewport();
    await choose(page, 'Answer');
    await expect(result(page)).toHaveText(before);
  });
});
