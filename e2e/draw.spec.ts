import { expect, type Page, test } from '@playwright/test';
import { LIGHT } from '../src/report/figures/palette';
import { clickNode, colourAt, dragBetween, networkCanvas, nodePoint } from './support/canvas';

const SQUARE = {
  a: { x: 450, y: 450 },
  b: { x: 650, y: 450 },
  c: { x: 450, y: 650 },
  d: { x: 650, y: 650 },
};
const SIDES = [
  [SQUARE.a, SQUARE.b],
  [SQUARE.b, SQUARE.d],
  [SQUARE.a, SQUARE.c],
  [SQUARE.c, SQUARE.d],
];

const choose = (page: Page, name: string) => page.getByRole('radio', { name, exact: true }).check();
const figure = (page: Page, name: string) => page.getByRole('status', { name, exact: true });
const undo = (page: Page) => page.getByRole('button', { name: 'Undo' }).first().click();
const expectSize = (page: Page, size: string) =>
  expect(page.getByRole('button', { name: /Choose a network/ })).toContainText(size);

async function useMenu(page: Page, name: string) {
  await page.getByRole('button', { name: 'More drawing tools' }).click();
  await page.getByRole('menuitem', { name }).click();
}

async function drawSquare(page: Page) {
  for (const { x, y } of Object.values(SQUARE)) await page.mouse.click(x, y);
  for (const [from, to] of SIDES) await dragBetween(page, from, to);
  await choose(page, 'Pick adversaries');
  await clickNode(page, 'b');
}

/** The known answer for a square with one adversary: a tie between two routes is split evenly. */
async function expectSquareAnswer(page: Page) {
  await expect(figure(page, 'Intercepted')).toHaveText('16.7%');
  await expect(figure(page, 'Identified')).toHaveText('100%');
  await expect(figure(page, 'Median entropy')).toHaveText('0 bits');
}

async function expectAt(page: Page, name: string, { x, y }: { x: number; y: number }) {
  const gap = async () => {
    const point = await nodePoint(page, name);
    return Math.hypot(point.x - x, point.y - y);
  };
  await expect.poll(gap).toBeLessThan(1);
}

test.beforeEach(async ({ page }) => {
  await page.goto('./');
  await choose(page, 'Edit');
  await useMenu(page, 'Start blank');
  await expect(page.getByText('Click anywhere to add a node.')).toBeVisible();
});

test('a square drawn with the mouse gives the known answer, and undoes', async ({ page }) => {
  await drawSquare(page);
  await expectSquareAnswer(page);
  for (const [name, point] of Object.entries(SQUARE)) await expectAt(page, name, point);
  expect(await colourAt(page, SQUARE.b)).toBe(LIGHT.adversary);
  expect(await colourAt(page, SQUARE.c)).toBe(LIGHT.honest);
  const lastSide = { x: 550, y: 650 };
  expect(await colourAt(page, lastSide)).not.toBe(LIGHT.background);
  await undo(page);
  await undo(page);
  await expectSize(page, '4 nodes · 3 edges');
  await expect.poll(() => colourAt(page, lastSide)).toBe(LIGHT.background);
  await expectAt(page, 'd', SQUARE.d);
});

test('edges and nodes can be changed, moved and deleted', async ({ page }) => {
  await drawSquare(page);
  await choose(page, 'Edit');
  const selection = page.getByRole('region', { name: 'Selection' });
  await page.mouse.click(450, 550);
  await selection.getByLabel('Weight').fill('heavy');
  await page.keyboard.press('Enter');
  await expect(selection.getByRole('alert')).toContainText('"heavy" is not a number of 0 or more');
  await selection.getByLabel('Weight').fill('1,500');
  await page.keyboard.press('Enter');
  await expect(selection.getByRole('alert')).toContainText('could be 1500 or 1.500');
  await selection.getByLabel('Weight').fill('1,5');
  await page.keyboard.press('Enter');
  await expect(figure(page, 'Intercepted')).toHaveText('33.3%');

  await clickNode(page, 'a');
  await selection.getByLabel('Name').fill('<b>Alice');
  await choose(page, 'Move');
  await dragBetween(page, { x: 400, y: 400 }, { x: 700, y: 500 });
  await expect(selection).toContainText('2 nodes');
  await dragBetween(page, SQUARE.b, { x: 650, y: 500 });
  await expectAt(page, '<b>Alice', { x: 450, y: 500 });
  await undo(page);
  await expectAt(page, '<b>Alice', SQUARE.a);

  await clickNode(page, 'b');
  await page.keyboard.press('Delete');
  await expectSize(page, '3 nodes · 2 edges');
  await expect(page.getByRole('button', { name: 'Remove b' })).toBeHidden();
  await undo(page);
  await expect(figure(page, 'Intercepted')).toHaveText('33.3%');
});

test('a network can be drawn by keyboard', async ({ page }) => {
  await networkCanvas(page).focus();
  for (const key of ['n', 'Enter', 'n', 'Enter', 'n', 'Enter', 'c']) await page.keyboard.press(key);
  await expectSize(page, '3 nodes · 2 edges');
  const { x, y } = await nodePoint(page, 'c');
  await page.keyboard.press('Shift+ArrowUp');
  await expectAt(page, 'c', { x, y: y - 16 });
  await page.keyboard.press('F2');
  await expect(page.getByRole('textbox', { name: 'Name' })).toBeFocused();
  await page.keyboard.type('Carol\n');
  await expectAt(page, 'Carol', { x, y: y - 16 });
});

test('a pasted edge list joins the drawing, and can be tidied', async ({ page }) => {
  await page.mouse.click(SQUARE.a.x, SQUARE.a.y);
  await useMenu(page, 'Paste an edge list');
  await page.getByRole('textbox', { name: 'Edge list' }).fill('a,b\nb,d\na,c\nc,d');
  await page.getByRole('button', { name: 'Add to the drawing' }).click();
  await expectSize(page, '4 nodes · 4 edges');
  await expectAt(page, 'a', SQUARE.a);
  await page.getByRole('button', { name: 'Tidy the layout' }).click();
  await expect.poll(async () => (await nodePoint(page, 'a')).x).not.toBeCloseTo(SQUARE.a.x, 0);
  await choose(page, 'Pick adversaries');
  await clickNode(page, 'b');
  await expectSquareAnswer(page);
});

test.describe('by touch', () => {
  test.use({ hasTouch: true });

  test('taps and drags draw the square, and a pinch zooms', async ({ page, context }) => {
    const session = await context.newCDPSession(page);
    const swipe = async (from: { x: number; y: number }[], to: typeof from) => {
      await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: from });
      await session.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: to });
      await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    };
    for (const { x, y } of Object.values(SQUARE)) await page.touchscreen.tap(x, y);
    for (const [from, to] of SIDES) await swipe([from], [to]);
    await swipe([SQUARE.a, SQUARE.b], [SQUARE.a, { x: 750, y: 450 }]);
    await expectAt(page, 'd', { x: 750, y: 750 });
    await choose(page, 'Pick adversaries');
    await page.touchscreen.tap(750, 450);
    await expectSquareAnswer(page);
  });
});
