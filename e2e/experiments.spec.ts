import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import AxeBuilder from '@axe-core/playwright';
import { formatBits, formatShare } from '../src/engine/format';
import { sampleJson } from '../test/storage/frozen';
import { lacksSnapshots, snapshotPath } from '../test/support/snapshots';
import {
  button,
  dropFile,
  expect,
  exportChart,
  figure,
  openExplore,
  result,
  test,
  typeInto,
} from './support/page';

const status = (page) => page.getByRole('status', { name: 'Sweep' });
const boxes = (page) =>
  page.getByRole('figure').getByRole('button', { name: /: (median|nothing)/ });
const link = (page, name) => page.getByRole('link', { name });
const field = (page, name) => page.getByRole('textbox', { name, exact: true });
const choose = (page, name, label) =>
  page.getByRole('combobox', { name, exact: true }).selectOption({ label });

const picked = (page) => page.getByRole('region', { name: 'Picked result' });

async function sweepMyScenario(page) {
  await link(page, 'Experiments').click();
  await button(page, 'Sweep my scenario').click();
}

async function chooseFiles(page, name, files) {
  const chooser = page.waitForEvent('filechooser');
  await button(page, name).click();
  await (await chooser).setFiles(files);
}

async function copiedLink(page) {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await button(page, 'Copy link').click();
  await expect(page.getByText(/^Link copied/)).toBeVisible();
  return page.evaluate(() => navigator.clipboard.readText());
}

const csv = (name, text) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(text) });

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
  await link(page, /^Figure 7/).click();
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
  await expect(page.getByText('Changed from: Figure 7a')).toBeVisible();
  const title = 'Entropy by share of adversaries';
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
  await expect(page.getByRole('figure', { name: /^Dandelion by share/ })).toBeVisible();
});

test('a table writes numbers as its chart does, and the CSV keeps them whole', async ({ page }) => {
  await page.goto('./#/experiments/7a');
  await typeInto(page, 'Placements', '7');
  await typeInto(page, 'Values', '12.5%');
  await page.getByText('More settings').click();
  await typeInto(page, 'Seed', '12345');
  await expectFinished(page, 1);
  const title = 'Entropy by share of adversaries';
  const chart = page.getByRole('figure', { name: title });
  await button(chart, 'Show as a table').click();
  const columns = await chart.getByRole('columnheader').allTextContents();
  const cells = await chart.getByRole('cell').allTextContents();
  const shown = Object.fromEntries(columns.map((column, at) => [column, cells[at]]));

  const [, row] = String(await exportChart(page, title, 'CSV')).split(/\r?\n/);
  expect(row).toMatch(/^0\.125,0\.\d{8,},\d\.\d{8,},/);
  const [, intercepted, median] = row.split(',').map(Number);
  expect(shown).toMatchObject({
    share: '12.5%',
    Intercepted: formatShare(intercepted),
    'Median (bits)': formatBits(median),
    'Intercepted, 95% low': expect.stringMatching(/^\d+(\.\d)?%$/),
    seed: '12345',
  });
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
  await expect(picked(page)).toContainText('Number of adversaries 4, Most connected');
  const [overall, , intercepted] = await picked(page).getByRole('definition').allTextContents();
  await button(page, 'Open in Explore').click();
  await expect(figure(page, 'Intercepted')).toContainText(intercepted);
  await expect(figure(page, 'Overall entropy')).toHaveText(overall);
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
  await expect(page.getByText(/an estimated \d+ (s|min) left/)).toBeVisible();
  await button(page, 'Cancel').click();
  await expect(status(page)).toHaveText('Cancelled');
  await expect(boxes(page)).toHaveCount(18);
  await button(page, 'Run again').click();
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
  await chooseFiles(page, 'Add your own files', [
    csv('<b>line.csv', 'a,b\nb,c\nc,d\n'),
    csv('weighed.csv', 'source,target,weight\na,b,1\nb,c,1\n'),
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

test('a point of a mix sweep opens in Mixes as the trace that it names', async ({ page }) => {
  await page.goto('./#/experiments/vida-3');
  await typeInto(page, 'Values', '20, 40');
  await typeInto(page, 'Round size', '5');
  await typeInto(page, 'Users', '20');
  await expect(status(page)).toHaveText('Finished');
  await button(page, /^SDA, 40: \d/).click();
  const [, share] = /10 traces range .* most typical: seed \d+, with (\S+)\./.exec(
    await picked(page).innerText(),
  );
  await button(page, 'Open in Mixes').click();
  await expect(result(page)).toContainText(
    new RegExp(`sender of ${share} of the \\d+ messages? to R`),
  );
});

test('a sweep by rounds ignores the round on show, and uses an imported trace', async ({
  page,
}) => {
  const scenario = (mix) => {
    const json = {
      anonscope: 'scenario',
      version: 2,
      network: { kind: 'teaching', name: 'towns' },
      mix,
    };
    return csv('mine.json', JSON.stringify(json));
  };
  const messagesAtEachPoint = async (mix) => {
    await page.getByLabel('Network files').setInputFiles(scenario(mix));
    await expect(page).toHaveURL(/mixes|explore/);
    await page.goto('./#/experiments/all');
    await button(page, 'Sweep my scenario').click();
    await choose(page, 'Measure', 'Mix attacks');
    await choose(page, 'Messages scored', 'All');
    await expect(status(page)).toHaveText('Finished');
    const rows = String(await exportChart(page, /^Messages traced/, 'CSV'))
      .trim()
      .split(/\r?\n/);
    const [columns, ...cells] = rows.map((row) => row.split(','));
    return cells.map((row) => Number(row[columns.indexOf('Messages')]));
  };
  await page.goto('./#/experiments/all');
  const settings = { attack: 'sda', observedRounds: 3 };
  expect(await messagesAtEachPoint({ settings })).toEqual(
    [4, 8, 15, 30, 60].map((rounds) => 40 * rounds),
  );

  const rounds = Array(8).fill({ senders: ['a', 'b'], receivers: ['x', 'y'] });
  const trace = { name: 'mine.csv', trace: { rounds } };
  expect(await messagesAtEachPoint({ settings, trace })).toEqual([2, 4, 8, 16]);
  await page.reload();
  await expect(page.getByText('Imported trace: mine.csv.')).toBeVisible();
  await button(page, 'Simulate traces instead').click();
  await expect(field(page, 'Users')).toBeVisible();
});

test('a sweep of a trace without truth draws its predictions as points', async ({ page }) => {
  const rows = Array.from({ length: 8 }, (_, round) => `${round},a,x\n${round},s${round % 3},y\n`);
  await page.goto('./#/mixes');
  await expect(result(page)).toContainText('After 60 rounds');
  await dropFile(page, 'mine.csv', `round,sender,receiver\n${rows.join('')}`);
  await expect(result(page)).toContainText('After 8 rounds');
  await sweepMyScenario(page);
  await choose(page, 'Measure', 'Mix attacks');
  await expect(status(page)).toHaveText('Finished');
  const chart = page.getByRole('figure', { name: /^Messages traced/ });
  await expect(chart).toContainText('no truth to check it against');
  await expect(chart).not.toContainText(/Solid|intervals/);
  await chart.getByRole('button', { name: /^8: \d/ }).click();
  await expect(button(page, 'Open in Mixes')).toBeVisible();

  const address = page.url();
  await choose(page, 'Attack', 'SDA');
  await expect(chart).toContainText('Nothing to draw');
  await page.waitForURL((url) => url.href !== address);
  await page.reload();
  await expect(chart).toContainText('Nothing to draw');
  await expect(picked(page)).toBeHidden();
});

test('typed values survive a change of scheme, and are never misread', async ({ page }) => {
  await openExplore(page);
  await sweepMyScenario(page);
  await choose(page, 'Vary', 'Amount');
  await typeInto(page, 'Values', '2,500');
  await expect(page.getByRole('alert')).toContainText('Write 2500 for one, or "2, 500" for 2');
  await typeInto(page, 'Values', '2,500; 7,5');
  await expect(page.getByRole('alert')).toContainText('"7,5" could be');
  await typeInto(page, 'Values', '2,500, 40');
  await expect(page.getByText('Read as 2 values: 2,500 sat; 40 sat.')).toBeVisible();

  await choose(page, 'Scheme', 'Dandelion');
  await expect(page.getByText('Amount can no longer be varied.')).toBeVisible();
  await typeInto(page, 'Values', '1');
  await expect(page.getByRole('alert')).toContainText('could be 1% or 100%');
  await button(page, 'Undo').click();
  await expect(page.getByText('Amount can no longer be varied.')).toBeHidden({ timeout: 1000 });
  await expect(field(page, 'Values')).toHaveValue('2500, 40');
  await expectFinished(page, 2);
  await choose(page, 'Scheme', 'Dandelion');
  await button(page, 'Restore').click();
  await expect(field(page, 'Values')).toHaveValue('2500, 40');
});

test('a network of several files opens, and a link carries it or says that it cannot', async ({
  page,
  browser,
}) => {
  const elsewhere = await browser.newPage();
  await page.goto('./#/experiments/9');
  await chooseFiles(page, 'Open your own files', [
    'test/fixtures/cloth-channels.csv',
    'test/fixtures/cloth-edges.csv',
  ]);
  await expectFinished(page, 2);
  await elsewhere.goto(await copiedLink(page));
  await expect(page.getByText(/It holds your cloth-channels\.csv\./)).toBeVisible();
  await expectFinished(elsewhere, 2);

  const star = Array.from({ length: 11_000 }, (_, leaf) => `hub,n${leaf}\n`).join('');
  await chooseFiles(page, 'Open your own files', csv('large.csv', `source,target\n${star}`));
  await expect(
    page.getByRole('combobox', { name: 'Network', exact: true }).locator(':checked'),
  ).toHaveText('large.csv');
  await button(page, 'Copy link').click();
  await expect(page.getByText(/It cannot hold your large\.csv/)).toBeVisible();
  const address = await page.evaluate(() => navigator.clipboard.readText());
  await link(page, 'All experiments').click();
  await elsewhere.goto(address);
  await expect(elsewhere.getByRole('alert')).toContainText('large.csv is not on this device');
  await elsewhere.close();
});

test('the rule that an axis puts in the place of hand-picked adversaries is shown', async ({
  page,
}) => {
  await openExplore(page);
  await button(page, 'Remove Omar').click();
  await sweepMyScenario(page);
  await choose(page, 'Vary', 'Number of adversaries');
  await expect(page.getByRole('combobox', { name: 'Strategy', exact: true })).toHaveValue('degree');
  await choose(page, 'Vary', 'Strategy');
  await expect(field(page, 'Number of adversaries')).toHaveValue('1');
  await choose(page, 'Vary', 'Scheme');
  await expect(page.getByText('Chosen: Mia.')).toBeVisible();
});

test('hand-picked adversaries give way to those that a file marks', async ({ page }) => {
  await openExplore(page);
  await button(page, 'Remove Omar').click();
  await sweepMyScenario(page);
  await expect(page.getByText('Chosen: Mia.')).toBeVisible();
  await chooseFiles(page, 'Open your own files', [
    csv('edges.csv', 'source,target\na,b\nb,c\nc,d'),
    csv('nodes.csv', 'id,adversary\na,0\nb,0\nc,1\nd,0'),
  ]);
  await expect(page.getByText('Chosen: c.')).toBeVisible();
});

test('a link of release 0.1 opens, and finds the file that the release kept', async ({ page }) => {
  const [{ link: stored, figures }] = sampleJson('sweep-links-v1.json');
  await page.goto(`./#/experiments/own?e=${stored}`);
  await expectFinished(page, 4);
  await expect(boxes(page).first()).toHaveAccessibleName(
    new RegExp(`${(100 * figures[0].intercepted).toFixed(1)}% intercepted`),
  );

  await page.evaluate(
    () =>
      new Promise((resolve) => {
        const topology = {
          ...{ ids: [...'abcd'], labels: ['', '', '', ''], attributes: new Map(), fields: {} },
          ...{ source: Int32Array.of(0, 1, 2), target: Int32Array.of(1, 2, 3) },
          ...{ twoWay: Uint8Array.of(1, 1, 1), disabled: new Uint8Array(3) },
        };
        const opening = indexedDB.open('anonscope-sweeps-1');
        opening.onupgradeneeded = () =>
          opening.result
            .createObjectStore('networks')
            .put(
              { kind: 'custom', name: 'line.csv', topology, positions: null },
              'file:m5x2k1-0/line.csv',
            );
        opening.onsuccess = () => resolve(opening.result.close());
      }),
  );
  const sweep = sampleJson('sweep-v1.json');
  sweep.axis.values.length = 2;
  await page.goto(
    `./#/experiments/own?e=1.${deflateSync(JSON.stringify(sweep)).toString('base64url')}`,
  );
  await expectFinished(page, 2);
  await expect(boxes(page).first()).toHaveAccessibleName(/^line\.csv: .*66\.7% intercepted/);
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

test('the lists of what to vary cut none of their choices on a projector', async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await openExplore(page);
  await sweepMyScenario(page);
  for (const name of ['Measure', 'Vary', 'Series']) {
    const cut = await page.getByRole('combobox', { name, exact: true }).evaluate((list) => {
      const { font, paddingLeft, paddingRight } = getComputedStyle(list);
      const room = list.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
      const pen = Object.assign(document.createElement('canvas').getContext('2d'), { font });
      const choices = [...list.options].map(({ text }) => text);
      return choices.filter((text) => pen.measureText(text).width > room);
    });
    expect(cut).toEqual([]);
  }
});
