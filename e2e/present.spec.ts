import { readFileSync } from 'node:fs';
import { encode } from 'uqr';
import { button, dropFile, expect, openExplore, result, test, toggleByName } from './support/page';
import { heldCall, holdCalls, installGate, releaseCalls } from './support/workers';

const header = (page) => page.getByRole('banner');

test('presenting enlarges the page, hides the controls on request and offers a QR code', async ({
  page,
}) => {
  await openExplore(page);
  const fontSize = () =>
    page.evaluate(() => Number.parseFloat(getComputedStyle(document.documentElement).fontSize));
  const scheme = page.getByRole('radiogroup', { name: 'Scheme' });
  await page.getByRole('button', { name: 'Present', exact: true }).click();
  await expect(scheme).toBeHidden();
  expect(await fontSize()).toBeGreaterThan(20);
  await expect.poll(() => page.evaluate(() => document.fullscreenElement !== null)).toBe(true);

  await page.getByRole('button', { name: 'Show the controls' }).click();
  await expect(scheme).toBeVisible();
  await page.getByRole('button', { name: 'Show a QR code of this page' }).click();
  await expect(page.getByRole('img', { name: 'QR code of the link' })).toBeVisible();
  await page.getByRole('button', { name: 'Close' }).click();

  await page.getByRole('button', { name: 'Stop presenting' }).click();
  expect(await fontSize()).toBe(16);
});

test('the QR code and Copy link hold the same link, on every tab', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await openExplore(page);
  await button(page, 'Present').click();
  await button(page, 'Show the controls').click();
  const expectLink = async (pattern) => {
    const copied = () => page.evaluate(() => navigator.clipboard.readText());
    await button(page, 'Copy link').click();
    await expect.poll(copied).toMatch(pattern);
    await button(page, 'Show a QR code of this page').click();
    const drawn = await page
      .getByRole('img', { name: 'QR code' })
      .locator('path')
      .getAttribute('d');
    const squares = encode(await copied(), { border: 4 }).data.flatMap((row, y) =>
      row.flatMap((isDark, x) => (isDark ? `M${x} ${y}` : [])),
    );
    expect(drawn.match(/M\d+ \d+/g).join()).toBe(squares.join());
    await button(page, 'Close').click();
  };
  await expectLink(/#\/explore\?s=1\./);
  await page.goto('./#/mixes');
  await expect(result(page)).toContainText('After 60 rounds');
  await expectLink(/#\/mixes\?s=1\./);
  const [{ link }] = JSON.parse(readFileSync('test/storage/samples/sweep-links-v1.json', 'utf8'));
  await page.goto(`./#/experiments/own?e=${link}`);
  await expect(page.getByRole('figure').first()).toBeVisible();
  await expectLink(/#\/experiments\/\w+\?e=1\./);
  await page.goto('./#/learn/bayes/2');
  await expectLink(/#\/learn\/bayes\/2$/);
  await dropFile(page, 'mine.json', readFileSync('src/engine/lessons/library/lightning.json'));
  await expect(page).toHaveURL(/own-/);
  await expectLink(/#\/learn\/own-.*\?s=1\./);
});

test('a clicker steps through the rounds of a mix, and starts again at the end', async ({
  page,
}) => {
  await page.goto('./#/mixes');
  await expect(result(page)).toContainText('After 60 rounds');
  await button(page, 'Present').click();
  for (const [key, rounds] of [
    ['PageUp', 59],
    ['PageDown', 60],
    ['PageDown', 1],
    ['PageDown', 2],
  ]) {
    await page.keyboard.press(key);
    await expect(result(page)).toContainText(`After ${rounds} round`);
  }
});

async function startFollowing(page) {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await button(page, 'Present').click();
  await button(page, 'Follow one payment').click();
}

const firstStep = (page) => page.getByText(/picks a route/).first();

test('one press of a clicker draws a transaction, though the player is still loading', async ({
  page,
}) => {
  await openExplore(page);
  const held = [];
  await page.route('**/Player-*.js', (route) => held.push(route));
  await startFollowing(page);
  await expect.poll(() => held).toHaveLength(1);
  await page.keyboard.press('PageDown');
  await held[0].continue();
  await expect(firstStep(page)).toBeVisible();
});

test('one press of a clicker draws a transaction, though the answer is still to come', async ({
  page,
}) => {
  await installGate(page);
  await openExplore(page);
  await holdCalls(page, 'analysis.');
  await toggleByName(page, 'Zoe');
  await heldCall(page);
  await startFollowing(page);
  await expect(button(page, 'Draw at random')).toBeVisible();
  await page.keyboard.press('PageDown');
  await releaseCalls(page);
  await expect(firstStep(page)).toBeVisible();
});

test('the header offers only what applies to the tab', async ({ page }) => {
  await openExplore(page);
  for (const [route, undo, firstExport] of [
    ['experiments', 0],
    ['learn', 0],
    ['learn/hubs/4', 1],
    ['mixes', 1, 'Trace as JSON'],
    ['explore', 1, 'Graph as GraphML'],
  ]) {
    await page.goto(`./#/${route}`);
    await expect(button(header(page), 'Undo')).toHaveCount(undo);
    await expect(button(header(page), 'Export')).toHaveCount(firstExport ? 1 : 0);
    if (!firstExport) continue;
    await button(header(page), 'Export').click();
    await expect(page.getByRole('menuitem').first()).toHaveText(firstExport);
    await page.keyboard.press('Escape');
  }
});

test('on a small phone the header’s tools stay beside the name', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await openExplore(page);
  const name = await page.getByRole('heading', { level: 1 }).boundingBox();
  const tool = await button(page, 'Present').boundingBox();
  expect(tool.y).toBeLessThan(name.y + name.height / 2);
});

test('a bad file gets its message even while the controls are hidden', async ({ page }) => {
  await openExplore(page);
  await page.getByRole('button', { name: 'Present', exact: true }).click();
  await dropFile(page, 'cut.json', '{"nodes": [');
  await expect(page.getByText(/cut\.json/).filter({ visible: true })).toBeVisible();
});
