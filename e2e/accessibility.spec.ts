import AxeBuilder from '@axe-core/playwright';
import { clickNode } from './support/canvas';
import { dropFile, expect, openExplore, result, test } from './support/page';

const press = (page, name) => page.getByRole('button', { name }).first().click();
const choose = (page, name) => page.getByRole('radio', { name, exact: true }).check();
const tab = (page, name) => page.getByRole('link', { name, exact: true }).click();

/** Checks the page as it stands, in both themes. */
async function expectAccessible(page, state) {
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    const other = colorScheme === 'light' ? 'dark' : 'light';
    await expect(page.getByLabel(`Switch to the ${other} theme`)).toBeAttached();
    const { violations } = await new AxeBuilder({ page }).analyze();
    const faults = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ nodes }) => nodes.map((node) => `${node.html} ${node.failureSummary}`));
    expect.soft(faults, `${state}, ${colorScheme}`).toEqual([]);
  }
}

test.beforeEach(async ({ page }) => {
  test.slow();
  // Colours are judged at rest.
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await openExplore(page);
});

test('Explore, with its deeper views', async ({ page }) => {
  await page.getByText('More settings').click();
  await page.getByRole('combobox', { name: 'Strategy' }).selectOption('greedy');
  await press(page, 'Show as a table');
  await expectAccessible(page, 'tables and settings');
  for (const view of ['My node', 'Linked', 'Compare']) {
    await choose(page, view);
    if (view === 'My node') await clickNode(page, 'Ada');
    await expectAccessible(page, view);
  }
});

test('choosing, importing and drawing a network', async ({ page }) => {
  await press(page, /^Choose a network/);
  await expect(page.getByRole('dialog')).toContainText('Lightning in 2018');
  await expectAccessible(page, 'the picker');
  await page.keyboard.press('Escape');
  await dropFile(page, 'line.csv', 'a,b\nb,c\nc,d\n');
  await expect(page.getByRole('list', { name: 'Import report' })).toBeVisible();
  await dropFile(page, 'bad.csv', 'a,b,-1');
  await expect(page.getByRole('alert')).toContainText('negative');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('alert')).toContainText('negative');
  await choose(page, 'Edit');
  await expect(page.getByRole('button', { name: 'More drawing tools' })).toBeVisible();
  await clickNode(page, 'b');
  await expectAccessible(page, 'a report, an error and the editor');
});

test('following a payment', async ({ page }) => {
  await press(page, 'Follow one payment');
  await expect(page.getByRole('button', { name: /Play|Pause/ })).toBeVisible();
  await expectAccessible(page, 'the player');
});

test('Experiments', async ({ page }) => {
  await tab(page, 'Experiments');
  await expect(page.getByRole('heading', { name: 'Rerun the papers' })).toBeVisible();
  await expectAccessible(page, 'the gallery');
  await press(page, 'Sweep my scenario');
  await expect(page.getByRole('status', { name: 'Sweep' })).toHaveText('Finished');
  await expectAccessible(page, 'a sweep');
});

test('Mixes', async ({ page }) => {
  await tab(page, 'Mixes');
  await expect(result(page)).toContainText('rounds');
  await expectAccessible(page, 'an attack');
});

test('Learn', async ({ page }) => {
  await tab(page, 'Learn');
  const lesson = page.getByRole('main').getByRole('link').first();
  await expect(lesson).toBeVisible();
  await expectAccessible(page, 'the lessons');
  await lesson.click();
  await expect(page.getByRole('application', { name: 'Network' })).toBeVisible();
  await expectAccessible(page, 'a lesson');
});
