import { expect, type Page, test } from '@playwright/test';
import { DARK, LIGHT } from '../src/report/figures/palette';
import { idleColour } from '../src/ui/kit/canvas/colours';
import { clickNode, colourAt, dragBetween, networkCanvas, nodePoint } from './support/canvas';
import { chooseRule, dropFile, typeInto } from './support/page';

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
  await page.addInitScript(() => {
    const { prototype } = CanvasRenderingContext2D;
    prototype.fillText = new Proxy(prototype.fillText, {
      apply(fill, context, given) {
        if (!context.canvas.isConnected) console.log(given[0]);
        return Reflect.apply(fill, context, given);
      },
    });
  });
  const written: string[] = [];
  page.on('console', (message) => written.push(message.text()));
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
