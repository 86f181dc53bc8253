import { expect, openExplore, test } from './support/page';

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
