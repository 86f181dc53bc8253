import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { lacksSnapshots, snapshotPath } from '../test/support/snapshots';

const { networks } = JSON.parse(readFileSync('public/snapshots/catalogue.json', 'utf8'));
const files = networks.flatMap((network) => network.files);

const current = (page) => page.getByRole('button', { name: /^Choose a network/ });

async function pick(page, name) {
  await current(page).click();
  await page.getByRole('dialog').getByRole('button', { name }).click();
}

/** Answers every request to another host, and returns the list of those made. */
async function answerOtherHosts(page, answer) {
  const asked = [];
  await page.context().route(
    (url) => url.hostname !== '127.0.0.1',
    (route) => {
      asked.push(route.request().url());
      return answer(route);
    },
  );
  return asked;
}

const fromCopies = (route) =>
  route.fulfill({
    path: snapshotPath(files.find(({ url }) => url === route.request().url()).name),
    headers: { 'access-control-allow-origin': '*' },
  });

test('teaching, generated and synthetic networks need no other host', async ({ page }) => {
  const asked = await answerOtherHosts(page, (route) => route.abort());
  await page.goto('./');
  await expect(current(page)).toContainText('Four towns26 nodes');

  await pick(page, /^A Dandelion ring/);
  await expect(current(page)).toContainText('12 nodes · 12 edges');

  await pick(page, /^k-out/);
  await expect(current(page)).toContainText('1,000 nodes · 8,000 edges');
  const degree = page.getByRole('textbox', { name: 'Out-degree' });
  await degree.fill('20');
  await degree.press('Enter');
  await expect(current(page)).toContainText('20,000 edges');
  await degree.fill('1000');
  await degree.press('Enter');
  await expect(page.getByRole('alert')).toContainText('Out-degree can be at most 999');
  await expect(current(page)).toContainText('20,000 edges');

  await pick(page, /^Synthetic Lightning \(1,200\)/);
  await expect(current(page)).toContainText(/Synthetic.*1,200 nodes/);
  expect(asked).toEqual([]);
});

test('offline, a real network is refused and a synthetic one offered', async ({ page }) => {
  await answerOtherHosts(page, (route) => route.abort('internetdisconnected'));
  await page.goto('./');
  await pick(page, /^Lightning in 2018/);
  await expect(page.getByRole('alert')).toContainText('You may be offline');
  await expect(current(page)).toContainText('Four towns');
  await page.getByRole('button', { name: 'Use Synthetic Lightning (1,200)' }).click();
  await expect(current(page)).toContainText('Synthetic');
});

test('a download can be cancelled', async ({ page }) => {
  await answerOtherHosts(page, () => undefined);
  await page.goto('./');
  await pick(page, /^Lightning in 2021/);
  await expect(page.getByText('Downloading Lightning in 2021')).toBeVisible();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByRole('progressbar', { name: 'Opening the network' })).toBeHidden();
  await expect(current(page)).toContainText('Four towns');
});

test('a real network is downloaded once, and only on request', async ({ page }) => {
  test.skip(lacksSnapshots, 'needs the real snapshots');
  const asked = await answerOtherHosts(page, fromCopies);
  await page.goto('./');
  const network = { kind: 'catalogue', name: 'ln-2018' };
  const scenario = { anonscope: 'scenario', version: 1, network, adversaries: [] };
  await page.getByLabel('Network files').setInputFiles({
    name: 'saved.json',
    mimeType: 'application/json',
    buffer: Buffer.from(JSON.stringify(scenario)),
  });
  const download = page.getByRole('button', { name: /^Download \(3\.7 MB, from raw\.github/ });
  await expect(download).toBeVisible();
  expect(asked).toEqual([]);
  await download.click();
  await expect(current(page)).toContainText(/Lightning in 2018.*6,121 channels/);

  await pick(page, /^One hub/);
  await page.reload();
  await pick(page, /^Lightning in 2018.*on this device/);
  await expect(current(page)).toContainText('6,121 channels');
  expect(asked).toHaveLength(1);
});
