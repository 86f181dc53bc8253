import { readFile } from 'node:fs/promises';
import { test as base, expect } from '@playwright/test';

export { expect };

/** Fails any test in which the page throws. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** `within` is the page or a part of it. `name` is the whole name, or a pattern. */
export const button = (within, name) => within.getByRole('button', { name, exact: true });

/** The sentence. It is empty until the result is final and about the current scenario. */
export const result = (page) => page.getByRole('status', { name: 'Result', exact: true });

/** 'Intercepted', 'Identified', 'Best guess' or 'Median entropy'. */
export const figure = (page, name) => page.getByRole('status', { name, exact: true });

export const adversaryChips = (page) =>
  page.getByRole('list', { name: 'Chosen adversaries' }).getByRole('button', { name: /^Remove/ });

export async function openExplore(page) {
  await page.goto('./');
  await expect(result(page)).not.toBeEmpty();
}

export async function typeInto(page, label, text) {
  const field = page.getByRole('textbox', { name: label, exact: true });
  await field.fill(text);
  await field.press('Enter');
}

export async function toggleByName(page, name) {
  const search = page.getByRole('combobox', { name: 'Find a node by alias or key' });
  await search.fill(name);
  await search.press('Enter');
}

/** `size` is a count such as '12' or a share such as '1%'. */
export async function chooseRule(page, strategy, size) {
  const unit = size.endsWith('%') ? 'Share' : 'Count';
  await page.getByRole('combobox', { name: 'Strategy' }).selectOption(strategy);
  await page.getByRole('radio', { name: unit, exact: true }).check();
  await typeInto(page, unit === 'Share' ? 'Share of nodes' : 'Number of nodes', size);
}

/** Drops a file on the page, as from a file manager. */
export async function dropFile(page, name, content) {
  const dataTransfer = await page.evaluateHandle(
    ([name, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
      return transfer;
    },
    [name, Buffer.from(content).toString('base64')],
  );
  for (const type of ['dragenter', 'dragover', 'drop']) {
    await page.getByRole('main').dispatchEvent(type, { dataTransfer });
  }
}

/** The bytes of a chart's export. `format` is 'SVG', 'PNG' or 'CSV'. */
export async function exportChart(page, title, format) {
  const chart = page.getByRole('figure', { name: title });
  await chart.getByRole('button', { name: 'Export this chart' }).click();
  const download = page.waitForEvent('download');
  await chart.getByRole('menuitem', { name: format }).click();
  return readFile(await (await download).path());
}
