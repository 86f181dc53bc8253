import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';

const type = async (page, name, text) => {
  await page.getByRole('textbox', { name, exact: true }).fill(text);
  await page.keyboard.press('Enter');
};

test('Sybils join, survive a reload, and are pooled into a row each', async ({ page }) => {
  await page.goto('/');
  const result = page.getByRole('status', { name: 'Result' });
  await expect(result).toContainText('These 2 nodes');
  await expect(page.getByRole('textbox', { name: 'Sybils' })).toBeHidden();
  await page.getByText('Spies that join').click();
  await type(page, 'Sybils', '2');
  await type(page, 'Links per Sybil', '3');
  await expect(result).toContainText('These 4 nodes');
  const remark = page.getByText('2 Sybils join the network, each opening a free channel to 3');
  await expect(remark).toBeVisible();
  const history = page.getByRole('figure', { name: 'Entropy, change by change' });
  await expect(history).toContainText(/sybil/i);
  await expect(history).not.toContainText('Network');
  await expect(page.getByRole('button', { name: /Sybil 2/ }).first()).toBeAttached();

  await page.getByText('More settings').click();
  await type(page, 'Placements', '5');
  await expect(
    page.getByText(/5 placements on this one network, with 95% intervals/),
  ).toBeVisible();
  await page.getByRole('button', { name: 'Export', exact: true }).first().click();
  const saving = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'Placements as CSV' }).click();
  const rows = readFileSync(await (await saving).path(), 'utf8')
    .trim()
    .split('\n');
  expect(rows).toHaveLength(6);
  expect(rows[0]).toContain('settings.sybilLinks');
  await page.reload();
  await expect(remark).toBeVisible();
});

test('greedy channels are refused where there are no routes', async ({ page }) => {
  await page.goto('/');
  await page.getByText('Spies that join').click();
  await type(page, 'Sybils', '1');
  await page.getByLabel('Sybils connect to').selectOption('greedy');
  await expect(page.getByText('8 honest nodes chosen greedily')).toBeVisible();
  await page.getByText('Dandelion++', { exact: true }).click();
  await expect(page.getByText(/Greedy Sybils compete for Lightning's routes/)).toBeVisible();
});

test("a figure's panels share a card, and keep their addresses", async ({ page }) => {
  await page.goto('/#/experiments/all');
  await expect(page.getByRole('heading', { level: 2 }).first()).toHaveText('Your own study');
  await page.getByRole('link', { name: /^Figure 5/ }).click();
  await expect(page).toHaveURL(/5a$/);
  await page.getByLabel('Panel of the figure').getByText('Dandelion++').click();
  await expect(page).toHaveURL(/5b$/);
  await expect(page.getByRole('figure', { name: /^Dandelion\+\+ by forwarding/ })).toBeVisible();
});
