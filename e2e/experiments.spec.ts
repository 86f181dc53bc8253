import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { lacksSnapshots, snapshotPath } from '../test/support/snapshots';
import { expect, exportChart, figure, openExplore, result, test, typeInto } from './support/page';

const status = (page) => page.getByRole('status', { name: 'Sweep' });
const boxes = (page) =>
  page.getByRole('figure').getByRole('button', { name: /: (median|nothing)/ });
const link = (page, name) => page.getByRole('link', { name });
const button = (page, name) => page.getByRole('button', { name });
const field = (page, name) => page.getByRole('textbox', { name, exact: true });
const choose = (page, name, label) =>
  page.getByRole('combobox', { name, exact: true }).selectOption({ label });

async function expectFinished(page, count) {
  await expect(boxes(page)).toHaveCount(count);
  await expect(status(page)).toHaveText('Finished');
}

/** Answers every request to another host, and returns the list of those made. */
async function answerOtherHosts(page, answer) {
  const asked = [];
  await page.context().route(
    (url) => url.hostname !== '127.0.0.1',
    (route) => asked.push(route.request().url()) && answer(route),
  );
  return asked;
}

test('a preset runs in one click, can be changed, survives a reload and is exported', async ({
  page,
}) => {
  await openExplore(page);
  await link(page, 'Experiments').click();
  await link(page, /^Figure 7a/).click();
  await expect(boxes(page)).toHaveCount(10);
  await typeInto(page, 'Placements', '20');
  await typeInto(page, 'Values', '10%..30%:10%');
  await expectFinished(page, 3);
  const paper = page.getByRole('region', { name: 'Against the paper' });
  await expect(paper.getByRole('row', { name: /^Intercepted/ })).toContainText(/71\.5%7\d/);
  await expect(paper.getByRole('row', { name: /^Mean/ })).toContainText('other settings');

  await typeInto(page, 'Values', '10%, 200%');
  await expect(page.getByRole('alert')).toContainText('not "200%"');
  await expect(boxes(page)).toHaveCount(3);

  await page.reload();
  await expectFinished(page, 3);
  await link(page, 'Explore').click();
  await page.reload();
  await link(page, 'Experiments').click();
  await expect(field(page, 'Values')).toHaveValue('10%, 20%, 30%');
  await expectFinished(page, 3);

  await boxes(page).first().click();
  const title = 'Dandelion by share of adversaries';
  const svg = String(await exportChart(page, title, 'SVG'));
  expect(svg.replace(/(<[^>]*>)+/g, ' ')).toMatch(/Placements: 20\. Seed: 1\./);
  expect(svg).not.toContain('role="button"');
  const csv = String(await exportChart(page, title, 'CSV')).split(/\r?\n/);
  expect(csv[0]).toMatch(/^share,Intercepted,Median \(bits\),.*,seed,/);
  expect(csv[2]).toMatch(/^0\.2,0\.7\d+,/);
  expect((await exportChart(page, title, 'PNG')).subarray(1, 4).toString()).toBe('PNG');

  await button(page, 'Reset').click();
  await expect(boxes(page)).toHaveCount(10);
  await link(page, 'All experiments').click();
  await expect(link(page, /^Figure 12/)).toBeVisible();
  await page.goBack();
  await expect(page.getByRole('figure', { name: title })).toBeVisible();
});

test('my scenario is swept, and a box opens in Explore as one step', async ({ page }) => {
  await openExplore(page);
  const before = await result(page).textContent();
  await link(page, 'Experiments').click();
  await button(page, 'Sweep my scenario').click();
  await expectFinished(page, 5);
  await choose(page, 'Series', 'Strategy');
  await page.getByRole('checkbox', { name: 'Most central' }).uncheck();
  await expectFinished(page, 10);

  await boxes(page).nth(6).press('Enter');
  const picked = page.getByRole('region', { name: 'Picked result' });
  await expect(picked).toContainText('Number of adversaries 4, Most connected');
  const intercepted = await picked.getByRole('definition').first().textContent();
  await button(page, 'Open in Explore').click();
  await expect(figure(page, 'Intercepted')).toContainText(intercepted);
  await expect(result(page)).not.toHaveText(before);
  await button(page, /^Undo/).click();
  await expect(result(page)).toHaveText(before);
});

test('a long sweep shows estimates and time left, and can be cancelled and left', async ({
  page,
}) => {
  await page.goto('./#/experiments/5b');
  await typeInto(page, 'Placements', '10000');
  await expect(boxes(page).last()).toHaveAccessibleName(/0\.9: .*an estimate/);
  await expect(page.getByText(/about \d+ (s|min) left/)).toBeVisible();
  await button(page, 'Cancel').click();
  await expect(status(page)).toHaveText('Cancelled');
  await expect(boxes(page)).toHaveCount(18);
  await button(page, 'Resume').click();
  await expect(status(page)).toHaveText('Running');
  await link(page, 'Explore').click();
  await expect(result(page)).not.toBeEmpty();
});

test('a snapshot is fetched only on request, and a look-alike is labelled', async ({ page }) => {
  const asked = await answerOtherHosts(page, (route) => route.abort('internetdisconnected'));
  await page.goto('./#/experiments/8');
  await expect(status(page)).toHaveText('Waiting');
  expect(asked).toEqual([]);
  await button(page, /^Download 3\.7 MB from \S+\.\w+/).click();
  await expect(page.getByRole('alert')).toContainText('could not be downloaded');
  await button(page, 'Use a synthetic look-alike').click();
  await expectFinished(page, 8);
  await expect(page.getByRole('figure', { name: /\(synthetic network\)/ })).toBeVisible();
  await expect(page.getByRole('columnheader', { name: 'Ours, synthetic' })).toBeVisible();
});

test('figure 8 runs on the real snapshot, which then opens in Explore', async ({ page }) => {
  test.skip(lacksSnapshots, 'needs the snapshots');
  const [{ files }] = JSON.parse(readFileSync('public/snapshots/catalogue.json', 'utf8')).networks;
  const headers = { 'access-control-allow-origin': '*' };
  const asked = await answerOtherHosts(page, (route) =>
    route.fulfill({ path: snapshotPath(files[0].name), headers }),
  );
  await page.goto('./#/experiments/8');
  await button(page, /^Download/).click();
  await expectFinished(page, 8);
  await page.reload();
  await expectFinished(page, 8);
  await boxes(page).first().click();
  await button(page, 'Open in Explore').click();
  await expect(figure(page, 'Intercepted')).toContainText('78.1%');
  expect(asked).toEqual([files[0].url]);
});

test('own files join a list of networks, and a failing one loses no other', async ({ page }) => {
  await page.goto('./#/experiments/12');
  await choose(page, 'Vary', 'Network');
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Add your own files').click();
  const file = (name, text) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(text) });
  await (await chooser).setFiles([
    file('<b>line.csv', 'a,b\nb,c\nc,d\n'),
    file('weighed.csv', 'source,target,weight\na,b,1\nb,c,1\n'),
  ]);
  await expectFinished(page, 3);
  await page.reload();
  await expectFinished(page, 3);
  await expect(boxes(page).nth(1)).toHaveAccessibleName(/^<b>line\.csv: .*66\.7% intercepted/);
  await expect(page.getByRole('figure', { name: 'How centrality is spread' })).toBeVisible();

  await choose(page, 'Series', 'Prior weight');
  await typeInto(page, 'Series values', 'uniform, wealth');
  await expect(status(page)).toHaveText('Incomplete');
  await expect(page.getByRole('alert')).toContainText('no "wealth"');
  await expect(boxes(page)).toHaveCount(3);
});

test('more probes draw fewer mistakes', async ({ page }) => {
  await page.goto('./#/experiments/learning');
  await typeInto(page, 'Nodes', '100');
  await expect(status(page)).toHaveText('Finished');
  const edges = page.getByRole('list', { name: 'Edges' });
  const missedAt = async (probes) => {
    await typeInto(page, 'Probes drawn', probes);
    await expect(edges).toHaveAttribute('aria-busy', 'false');
    return Number(/(\d+) missed/.exec(await edges.innerText())[1]);
  };
  expect(await missedAt('5')).toBeGreaterThan(3 * (await missedAt('300')));
  await page.getByRole('radio', { name: 'Whole network' }).check();
  await expect(edges).toHaveAttribute('aria-busy', 'false');
  await expect(page.getByRole('application', { name: /as learned/ })).toBeVisible();
});

test('a mix sweep compares attacks, and a point opens in Mixes', async ({ page }) => {
  await page.goto('./#/experiments/vida-3');
  await typeInto(page, 'Values', '20, 40');
  await typeInto(page, 'Round size', '5');
  await typeInto(page, 'Users', '20');
  await expect(status(page)).toHaveText('Finished');
  await button(page, /^Vida Black-box, 40: \d/).click();
  await expect(page.getByRole('region', { name: 'Picked result' })).toContainText(/Predicted\d/);
  await button(page, 'Open in Mixes').click();
  await expect(page).toHaveURL(/#\/mixes/);
});

test('a damaged link says so, and the tab is accessible and fits a phone', async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await page.goto('./#/experiments/7a?e=1.AAAA');
  await expect(page.getByRole('alert')).toContainText('damaged');
  const expectSound = async () => {
    expect((await new AxeBuilder({ page }).include('main').analyze()).violations).toEqual([]);
    const main = page.getByRole('main');
    expect(await main.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  };
  await expectSound();
  await button(page, 'Dismiss').click();
  await link(page, /^Figure 12/).click();
  await expectFinished(page, 4);
  await boxes(page).first().click();
  await expectSound();
  await page.getByRole('radio', { name: 'Set up' }).check();
  await expect(field(page, 'Values')).toBeVisible();
  await expectSound();
});
