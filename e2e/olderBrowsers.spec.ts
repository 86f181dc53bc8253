import { expect, openExplore, test } from './support/page';

// Chromium, less what the oldest supported browsers lack.
test.beforeEach(async ({ page }) => {
  await page.addInitScript(() => delete URL.parse);
  await page.route('**/*.css', async (route) => {
    const response = await route.fetch();
    await route.fulfill({
      response,
      body: (await response.text()).replaceAll('field-sizing', 'unknown'),
    });
  });
});

test('a web address opens without URL.parse', async ({ page, baseURL }) => {
  await page.route('**/line.csv', (route) => route.fulfill({ body: 'source,target\na,b\nb,c\n' }));
  await openExplore(page);
  await page.getByRole('button', { name: 'Open a web address' }).click();
  await page.getByRole('textbox', { name: 'Address' }).fill(`${baseURL}line.csv`);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { name: /Choose a network/ })).toContainText('3 nodes');
});

test('fields stay usable without field-sizing', async ({ page }) => {
  await openExplore(page);
  const step = await page.getByRole('region', { name: 'Scheme' }).boundingBox();
  const others = await page.getByRole('combobox', { name: 'Other schemes' }).boundingBox();
  expect(others.x + others.width).toBeLessThan(step.x + step.width);

  await page.goto('./#/experiments/7a');
  await expect(page.locator('textarea').first()).toHaveCSS('resize', 'vertical');
});
