import type { Page } from '@playwright/test';
import { drawTeaching, TEACHING_NETWORKS } from '../src/engine/networks/teaching';
import { DARK, LIGHT } from '../src/report/figures/palette';
import { idleColour } from '../src/ui/kit/canvas/colours';
import {
  clickNode,
  colourAt,
  dragBetween,
  networkCanvas,
  nodePoint,
  textOnCanvases,
} from './support/canvas';
import {
  adversaryChips,
  chooseRule,
  dropFile,
  expect,
  openExplore,
  test,
  toggleByName,
  typeInto,
} from './support/page';

const expectColour = (page: Page, name: string, colour?: string) =>
  expect.poll(async () => colourAt(page, await nodePoint(page, name))).toBe(colour);
const result = (page: Page) => page.getByRole('status', { name: 'Result' });

test('a click makes an adversary, in the pixels and in the answer', async ({ page }) => {
  await page.goto('./');
  await expectColour(page, 'Cleo', LIGHT.suspectRamp.at(-1));
  await expectColour(page, 'Zoe', LIGHT.honest);
  await clickNode(page, 'Zoe');
  await expectColour(page, 'Zoe', LIGHT.adversary);
  await expect(result(page)).toContainText('These 3 nodes');
  await expect(page.getByRole('tooltip')).toContainText(/Zoe.*Adversary.*2 neighbours/);
  await page.emulateMedia({ colorScheme: 'dark' });
  await expectColour(page, 'Zoe', DARK.adversary);
  await expectColour(page, 'Wen', DARK.honest);
});

test('dragging pans, the wheel zooms about the pointer, and Fit undoes both', async ({ page }) => {
  await page.goto('./');
  const start = await nodePoint(page, 'Zoe');
  const end = { x: start.x - 200, y: start.y + 60 };
  await dragBetween(page, start, end);
  const wen = await nodePoint(page, 'Wen');
  await page.mouse.wheel(0, -100);
  await expect.poll(async () => (await nodePoint(page, 'Wen')).y).toBeGreaterThan(wen.y + 20);
  expect((await nodePoint(page, 'Zoe')).x).toBeCloseTo(end.x, -0.5);
  await expectColour(page, 'Zoe', LIGHT.honest);
  await page.getByRole('button', { name: 'Fit to view' }).click();
  await expect.poll(async () => (await nodePoint(page, 'Zoe')).x).toBeCloseTo(start.x);
});

test('the keyboard walks the network and toggles adversaries', async ({ page }) => {
  await page.goto('./');
  await expect(result(page)).toContainText('These 2 nodes');
  await networkCanvas(page).press('ArrowRight');
  await expect(page.getByText(/^Mia, adversary, \d neighbours/)).toBeAttached();
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Kai, adversary, 2 neighbours')).toBeAttached();
  await expectColour(page, 'Kai', LIGHT.adversary);
});

test('nodes can be coloured by their exposure, or not at all', async ({ page }) => {
  await page.goto('./');
  const colourBy = page.getByRole('combobox', { name: 'Colour by' });
  await colourBy.selectOption('Share intercepted');
  // Raj has one neighbour, which is an adversary.
  await expectColour(page, 'Raj', LIGHT.suspectRamp.at(-1));
  const { x, y } = await nodePoint(page, 'Raj');
  await page.mouse.move(x, y);
  await expect(page.getByRole('tooltip')).toContainText('100% intercepted');
  await colourBy.selectOption('Nothing');
  await expectColour(page, 'Raj', LIGHT.honest);
});

test('a node that cannot carry the amount looks idle, and says so', async ({ page }) => {
  await page.goto('./');
  await expect(result(page)).not.toBeEmpty();
  await dropFile(page, 'thin.csv', 'source,target,capacity\na,b,9000\nb,c,9000\nc,thin,100\n');
  await page.getByRole('combobox', { name: 'Colour by' }).selectOption('Nothing');
  await page.getByRole('radio', { name: 'As in the paper' }).check();
  await expectColour(page, 'thin', LIGHT.honest);
  await typeInto(page, 'Amount', '1000');
  await expectColour(page, 'thin', idleColour(LIGHT));
  await expect(page.getByRole('list', { name: 'Legend' })).toContainText('Taking no part (1)');
  await clickNode(page, 'thin');
  await expect(page.getByRole('tooltip')).toContainText('Takes no part');
  await expect(page.getByText(/^thin takes no part/)).toBeVisible();
  await expectColour(page, 'thin', idleColour(LIGHT));
});

test('the exported view carries its legend', async ({ page }) => {
  const written = await textOnCanvases(page, 'exported');
  await page.goto('./');
  await expectColour(page, 'Cleo', LIGHT.suspectRamp.at(-1));
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await page.getByRole('menuitem', { name: 'View as PNG' }).click();
  await expect
    .poll(() => written)
    .toEqual(expect.arrayContaining(['Adversary', 'Honest', 'Observed hop', 'Posterior 0%']));
});

test('a lost context leaves a working list, and can be regained', async ({ page }) => {
  await page.goto('./');
  await expectColour(page, 'Zoe', LIGHT.honest);
  await page
    .locator('canvas.sigma-nodes')
    .evaluate((canvas: HTMLCanvasElement) =>
      canvas.getContext('webgl2')?.getExtension('WEBGL_lose_context')?.loseContext(),
    );
  const list = page.getByRole('region', { name: 'Nodes' });
  await expect(list.getByRole('alert')).toContainText('lost its graphics context');
  await list.getByRole('button', { name: 'Zoe' }).click();
  await list.getByRole('button', { name: 'Try drawing again' }).click();
  await expectColour(page, 'Zoe', LIGHT.adversary);
  await expectColour(page, 'Wen', LIGHT.honest);
});

test('without WebGL, a searchable list still toggles adversaries', async ({ page }) => {
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = new Proxy(HTMLCanvasElement.prototype.getContext, {
      apply: (get, canvas, given) => (given[0] === '2d' ? Reflect.apply(get, canvas, given) : null),
    });
  });
  await page.goto('./');
  await expect(result(page)).toContainText('These 2 nodes');
  const list = page.getByRole('region', { name: 'Nodes' });
  await expect(list.getByRole('alert')).toContainText('no WebGL');
  await list.getByRole('searchbox').fill('zo');
  await expect(list.getByRole('button', { name: 'Wen' })).toBeHidden();
  await list.getByRole('button', { name: 'Zoe' }).click();
  await expect(result(page)).toContainText('These 3 nodes');
});

test('a large network is thinned, says so and still takes a click', async ({ page }) => {
  await page.goto('./');
  await page.getByRole('button', { name: /Choose a network/ }).click();
  await page.getByRole('button', { name: /Synthetic Lightning \(6,000\)/ }).click();
  await expect(page.getByRole('list', { name: 'Legend' })).toContainText('4,000 busiest edges');
  await chooseRule(page, 'degree', '2');
  await expect(result(page)).toContainText('These 2 nodes');
  const chosen = page.getByRole('list', { name: 'Chosen adversaries' }).getByRole('button');
  await expect(chosen).toHaveCount(2);
  const hub = await chosen.first().innerText();
  await expectColour(page, hub, LIGHT.adversary);
  await clickNode(page, hub);
  await expect(chosen).toHaveCount(1);
  const point = await nodePoint(page, hub);
  await expect.poll(() => colourAt(page, point)).not.toBe(LIGHT.adversary);
});

test('a hop-by-hop scheme draws its privacy graph', async ({ page }) => {
  await page.goto('./');
  // Cleo and Dev are neighbours, and Cleo has too few others to leave Dev out.
  const [from, to] = [await nodePoint(page, 'Cleo'), await nodePoint(page, 'Dev')];
  const edge = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  await expect.poll(() => colourAt(page, edge)).not.toBe(LIGHT.background);
  const plain = await colourAt(page, edge);
  await page.getByRole('radio', { name: 'Dandelion++' }).check();
  await expect(page.getByRole('list', { name: 'Legend' })).toContainText('Privacy graph');
  // The lower the number, the darker the line.
  await expect.poll(async () => (await colourAt(page, edge)) < plain).toBe(true);
});

const TOWNSFOLK = drawTeaching(TEACHING_NETWORKS[0]).topology.ids;

/** The nodes that are off the canvas, or within 6 px of the legend, the hint or a control. */
async function hiddenNodes(page: Page): Promise<string[]> {
  await nodePoint(page, TOWNSFOLK[0]);
  return networkCanvas(page).evaluate((surface, ids) => {
    const frame = surface.getBoundingClientRect();
    const view = surface.parentElement.parentElement;
    const covers = [...view.querySelectorAll('ul, p, button, select, [role=radiogroup]')]
      .filter((element) => !element.closest('[role=tooltip], .visually-hidden'))
      .map((element) => element.getBoundingClientRect());
    return ids.filter((id) => {
      const at = surface.locateNode(id);
      const [x, y] = [frame.left + at.x, frame.top + at.y];
      const holds = (box, by) =>
        x > box.left - by && x < box.right + by && y > box.top - by && y < box.bottom + by;
      return !holds(frame, -6) || covers.some((box) => box.width > 0 && holds(box, 6));
    });
  }, TOWNSFOLK);
}

for (const [width, height] of [
  [375, 740],
  [1280, 720],
]) {
  test(`nothing covers a node at ${width} by ${height}`, async ({ page }) => {
    const expectAllShown = () => expect.poll(() => hiddenNodes(page)).toEqual([]);
    const press = (name) => page.getByRole('button', { name, exact: true }).click();
    await page.setViewportSize({ width, height });
    await openExplore(page);
    await expect(page.getByRole('list', { name: 'Legend' })).toContainText('Posterior');
    await expectAllShown();

    await press('Follow one payment');
    await expect(page.getByRole('button', { name: 'Draw at random' })).toBeVisible();
    await expectAllShown();
    await press('Stop following');

    await page.getByRole('radio', { name: 'Edit' }).check();
    await press('Tidy the layout');
    await expect(page.getByRole('button', { name: /^Undo/ })).toBeEnabled();
    await expectAllShown();
  });
}

test('a small network shows its weights', async ({ page }) => {
  const written = await textOnCanvases(page, 'shown');
  await openExplore(page);
  await dropFile(page, 'roads.csv', 'source,target,weight\na,b,1500\nb,c,0.25\nc,a,7\n');
  await expect.poll(() => written).toEqual(expect.arrayContaining(['1,500', '0.25', '7']));
});

test('peers that share an alias are told apart, and found by short key or address', async ({
  page,
}) => {
  const keys = ['02aa', '03bb', '02cc'].map((start) => start.padEnd(66, '1'));
  const nodes = keys.map((id, at) => ({ id, label: at < 2 ? 'Twin' : 'Other' }));
  const links = keys.map((source, at) => ({ source, target: keys[(at + 1) % 3] }));
  const written = await textOnCanvases(page, 'shown');
  await openExplore(page);
  await dropFile(page, 'twins.json', JSON.stringify({ nodes, links }));
  await expect.poll(() => written.join()).toMatch(/Twin \(02aa11\)/);
  await expect(result(page)).not.toBeEmpty();
  while ((await adversaryChips(page).count()) > 0) await adversaryChips(page).first().click();
  await toggleByName(page, `${keys[1]}@203.0.113.7:9735`);
  await expect(adversaryChips(page)).toHaveText(['Twin (03bb11)']);
  await toggleByName(page, '02aa111111…');
  await expect(adversaryChips(page)).toHaveText(['Twin (03bb11)', 'Twin (02aa11)']);
});

test('a one-way edge dragged over a two-way one makes it one-way', async ({ page }) => {
  await openExplore(page);
  await dropFile(page, 'line.csv', 'ann,bob\nbob,cat\n');
  await page.getByRole('radio', { name: 'Edit' }).check();
  await page.getByRole('radio', { name: 'One-way' }).check();
  const [bob, ann] = [await nodePoint(page, 'bob'), await nodePoint(page, 'ann')];
  await dragBetween(page, bob, ann);
  await page.mouse.click((bob.x + ann.x) / 2, (bob.y + ann.y) / 2);
  await expect(page.getByRole('combobox', { name: 'Direction' }).locator(':checked')).toHaveText(
    'bob → ann',
  );
});

test('a dialog closes on a click outside, but not on a drag that ends there', async ({ page }) => {
  await openExplore(page);
  await page.getByRole('button', { name: /Choose a network/ }).click();
  const dialog = page.getByRole('dialog');
  const title = await dialog.getByRole('heading').first().boundingBox();
  await dragBetween(page, { x: title.x + 5, y: title.y + 5 }, { x: 5, y: 5 });
  await expect(dialog).toBeVisible();
  await page.mouse.click(5, 5);
  await expect(dialog).toBeHidden();
});
