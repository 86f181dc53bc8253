import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { sampleJson, samplePath, sampleText } from '../test/storage/frozen';
import { clickNode, dragBetween } from './support/canvas';
import { button } from './support/page';

const HOSTILE_ALIAS = '<img src=x onerror=alert(1)>';
const SQUARE = sampleJson('scenario-v1.json');

const banner = (page) => page.getByRole('banner');
const scheme = (page, name) => page.getByRole('radio', { name, exact: true });
const intercepted = (page) => page.getByRole('status', { name: 'Intercepted', exact: true });
const saved = (page) => expect(page.getByText('Saved', { exact: true })).toBeVisible();
const recentWork = (page) => page.getByRole('dialog').getByRole('listitem');

async function choose(page, menu, item) {
  await button(banner(page), menu).click();
  await page.getByRole('menuitem', { name: item }).click();
}

async function openScenario(page, json) {
  const chooser = page.waitForEvent('filechooser');
  await choose(page, 'File', 'Open scenario');
  const buffer = Buffer.from(JSON.stringify(json));
  await (await chooser).setFiles({ name: 'mine.json', mimeType: 'application/json', buffer });
}

async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  const path = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

async function visit(context, address = './') {
  const page = await context.newPage();
  await page.goto(address);
  return page;
}

function analyze(...args) {
  return JSON.parse(
    execFileSync(process.execPath, ['dist/cli/main.js', 'analyze', ...args, '--json']),
  );
}

/** Reads the autosave records of one part, after merging `change` into each. */
function records(page, part, change = {}) {
  return page.evaluate(
    async ([part, change]) => {
      const done = (request) =>
        new Promise((resolve) =>
          request.addEventListener('success', () => resolve(request.result)),
        );
      const database = await done(indexedDB.open('anonscope'));
      const store = database.transaction('work', 'readwrite').objectStore('work');
      const values = [];
      for (const key of await done(store.getAllKeys(IDBKeyRange.bound([part], [part, []])))) {
        values.push({ ...(await done(store.get(key))), ...change });
        await done(store.put(values.at(-1), key));
      }
      return values.map(({ topology, ...small }) => small);
    },
    [part, change],
  );
}

/** Too large for a link, and for a page to hand over as it closes, yet quick to analyse. */
function largeScenario() {
  const ids = Array.from({ length: 200 }, (_, node) => `n${node}`);
  const source = Array.from({ length: 30_000 }, (_, edge) => edge % 200);
  const target = source.map((node) => (node + 1) % 200);
  const network = { kind: 'custom', name: 'Large', topology: { ids, source, target } };
  return { anonscope: 'scenario', version: 1, network, adversaries: ['n0'] };
}

test('undo and redo work by button and key, but not from a text field', async ({ page }) => {
  await page.goto('./');
  await expect(button(banner(page), 'Undo')).toBeDisabled();
  await scheme(page, 'Dandelion').check();
  await page.getByLabel('Find a node').press('Control+z');
  await expect(scheme(page, 'Dandelion')).toBeChecked();
  await button(banner(page), 'Undo').click();
  await expect(scheme(page, 'Lightning')).toBeChecked();
  await page.keyboard.press('Control+Shift+z');
  await expect(scheme(page, 'Dandelion')).toBeChecked();
  await page.keyboard.press('Control+z');
  await expect(scheme(page, 'Lightning')).toBeChecked();
});

test('a reload right after a change keeps it, and so does a new visit', async ({ context }) => {
  const page = await visit(context);
  await scheme(page, 'Dandelion').evaluate((radio) => {
    radio.click();
    location.reload();
  });
  await saved(page);
  await expect(scheme(page, 'Dandelion')).toBeChecked();
  await page.close();
  const later = await visit(context);
  await expect(scheme(later, 'Dandelion')).toBeChecked();
  expect(await records(later, 'summary')).toHaveLength(1);
});

test('a large network is stored once, survives a reload, and is shared as a file', async ({
  page,
}) => {
  await page.goto('./');
  await openScenario(page, largeScenario());
  await saved(page);
  await records(page, 'bulk', { untouched: true });
  await scheme(page, 'Dandelion').check();
  await saved(page);
  expect(await records(page, 'bulk')).toMatchObject([{ untouched: true }]);
  await Promise.all([
    page.waitForEvent('load'),
    scheme(page, 'Dandelion++').evaluate((radio) => {
      radio.click();
      location.reload();
    }),
  ]);
  await expect(scheme(page, 'Dandelion++')).toBeChecked();
  await button(banner(page), 'Copy link').click();
  const offer = page.getByRole('button', { name: 'Save scenario' });
  const file = await downloaded(page, () => offer.click());
  expect(JSON.parse(readFileSync(file)).network).toMatchObject(largeScenario().network);
});

test('two tabs, one a duplicate, each keep their own work', async ({ page, context }) => {
  await page.goto('./');
  await scheme(page, 'Dandelion').check();
  await saved(page);
  // A window opened this way starts with a copy of the session storage, as a duplicated tab does.
  const [twin] = await Promise.all([
    context.waitForEvent('page'),
    page.evaluate(() => void open(location.href)),
  ]);
  await expect(scheme(twin, 'Dandelion')).toBeChecked();
  await scheme(twin, 'Dandelion++').check();
  await saved(twin);
  await Promise.all([page.reload(), twin.reload()]);
  await expect(scheme(page, 'Dandelion')).toBeChecked();
  await expect(scheme(twin, 'Dandelion++')).toBeChecked();
  await choose(page, 'File', 'Recent work');
  await expect(recentWork(page)).toHaveText([/Open in another tab/, /Open here/]);
});

test('a link opens whole, as a separate document', async ({ page, context, browser, baseURL }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto('./');
  await openScenario(page, SQUARE);
  await expect(intercepted(page)).toHaveText('16.7%');
  await button(banner(page), 'Copy link').click();
  await expect(page.getByText('Link copied')).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toContain(`${baseURL}#/explore?s=1.`);

  const visitor = await browser.newPage();
  await visitor.goto(baseURL);
  await scheme(visitor, 'Dandelion').check();
  await visitor.goto(link);
  await expect(intercepted(visitor)).toHaveText('16.7%');
  await expect(visitor.getByRole('list', { name: 'Chosen adversaries' })).toHaveText(HOSTILE_ALIAS);
  await expect(visitor.locator('img[src=x]')).toHaveCount(0);
  const file = await downloaded(visitor, () => choose(visitor, 'File', 'Save scenario'));
  expect(JSON.parse(readFileSync(file))).toMatchObject({ ...SQUARE, version: 2 });

  // A link becomes recent work on its first change.
  await visitor.getByRole('button', { name: 'Clear the adversaries' }).click();
  await choose(visitor, 'File', 'Recent work');
  await recentWork(visitor)
    .getByRole('button', { name: /Dandelion/ })
    .click();
  await expect(scheme(visitor, 'Dandelion')).toBeChecked();
  await expect(button(banner(visitor), 'Undo')).toBeDisabled();
  await choose(visitor, 'File', 'Recent work');
  await visitor.getByRole('button', { name: 'Delete Square' }).click();
  await visitor.getByRole('button', { name: 'Delete for good' }).click();
  await expect(recentWork(visitor)).toHaveCount(1);
  await visitor.close();
});

test('changes to a linked scenario survive a reload', async ({ page }) => {
  await page.goto(`./#/explore?s=${sampleText('link-v1.txt')}`);
  await expect(intercepted(page)).toHaveText('16.7%');
  await scheme(page, 'Dandelion').check();
  await page.reload();
  await expect(scheme(page, 'Dandelion')).toBeChecked();
});

test('a damaged or newer link or file is refused, and the work stays', async ({ page }) => {
  await page.goto('./');
  await scheme(page, 'Dandelion').check();
  const alert = (text) => expect(page.getByRole('alert').filter({ hasText: text })).toBeVisible();
  await page.goto(`./#/explore?s=${sampleText('link-v1.txt').slice(0, 300)}`);
  await alert('This link is damaged');
  await page.reload();
  await alert('This link is damaged');
  await page.goto('./#/explore?s=2.abc');
  await alert('This link was made by a newer anonscope');
  await openScenario(page, { ...SQUARE, version: 3 });
  await alert('mine.json: This scenario was made by a newer anonscope');
  await openScenario(page, { ...SQUARE, settings: { pf: 7 } });
  await alert('pf must be a number');
  await expect(scheme(page, 'Dandelion')).toBeChecked();
});

for (const [part, change, message] of [
  ['outline', { adversaries: 5 }, 'adversaries must be'],
  ['summary', { version: 3 }, 'newer anonscope'],
]) {
  test(`an autosave with an unreadable ${part} is reported and kept`, async ({ page }) => {
    await page.goto('./');
    await scheme(page, 'Dandelion').check();
    await saved(page);
    const [damaged] = await records(page, part, change);
    await page.reload();
    await expect(page.getByRole('alert')).toContainText(message);
    await scheme(page, 'Dandelion++').check();
    await saved(page);
    expect(await records(page, part)).toContainEqual(damaged);
  });
}

test('full storage gives a lasting warning that offers the file', async ({
  page,
  context,
  baseURL,
}) => {
  const devtools = await context.newCDPSession(page);
  const origin = new URL(baseURL).origin;
  await page.goto('./');
  await devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
  await openScenario(page, largeScenario());
  const warning = page.getByRole('alert').filter({ hasText: 'not being saved' });
  const file = await downloaded(page, () => warning.getByText('Save as a file').click());
  expect(JSON.parse(readFileSync(file)).network.name).toBe('Large');
  await devtools.send('Storage.overrideQuotaForOrigin', { origin });
  await warning.getByText('Try again').click();
  await saved(page);
});

test('with all storage refused, the page works and warns', async ({ page }) => {
  const refuse = `for (const name of ['indexedDB', 'localStorage', 'sessionStorage'])
    Object.defineProperty(self, name, { get() { throw new DOMException('Denied', 'SecurityError'); } });`;
  await page.addInitScript(refuse);
  await page.route('**/assets/browserWorker-*.js', async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `${refuse}\n${await response.text()}` });
  });
  await page.goto('./');
  await scheme(page, 'Dandelion').check();
  await expect(page.getByRole('alert')).toContainText('not being saved');
  await page.goto(`./#/explore?s=${sampleText('link-v1.txt')}`);
  await expect(intercepted(page)).toHaveText('16.7%');
  await button(banner(page), 'Undo').click();
  await expect(scheme(page, 'Dandelion')).toBeChecked();
});

test('exports match the command line, import again, and stay labelled', async ({ page }) => {
  await page.goto('./');
  await openScenario(page, { ...SQUARE, network: { ...SQUARE.network, synthetic: true } });
  await expect(intercepted(page)).toHaveText('16.7%');
  const exported = (item) => downloaded(page, () => choose(page, 'Export', item));
  const expected = analyze(await downloaded(page, () => choose(page, 'File', 'Save scenario')));
  expect(expected).toMatchObject({ synthetic: true, settings: { seed: 7 } });
  expect(JSON.parse(readFileSync(await exported('Result as JSON')))).toEqual(expected);
  expect(readFileSync(await exported('Result as CSV'), 'utf8')).toContain(
    `${expected.intercepted}`,
  );
  expect(readFileSync(await exported('View as PNG'), 'latin1').slice(1, 4)).toBe('PNG');
  const { entropy, identified } = analyze(samplePath('scenario-v1.json'));
  for (const format of ['GraphML', 'GEXF', 'CSV']) {
    const file = await exported(`Graph as ${format}`);
    expect(file).toMatch(/synthetic-square\.\w+$/);
    const text = readFileSync(file, 'utf8');
    for (const column of ['adversary', 'synthetic', 'mean_entropy_bits'])
      expect(text).toContain(column);
    expect(text).not.toContain(format === 'CSV' ? ',=1+1' : '<img');
    const again = analyze(file, '--cost', 'weight', '--amount', '1');
    expect(again).toMatchObject({ intercepted: expected.intercepted, entropy, identified });
  }
});

test('an imported network that is replaced stays in the recent work', async ({ page }) => {
  await page.goto('./');
  for (const name of ['first.csv', 'second.csv']) {
    const file = { name, mimeType: 'text/csv', buffer: Buffer.from('a,b\nb,c\n') };
    await page.getByLabel('Network files').setInputFiles(file);
    await expect(page.getByRole('region', { name: 'Network', exact: true }).first()).toContainText(
      name.split('.')[0],
    );
    await saved(page);
  }
  await choose(page, 'File', 'Recent work');
  await expect(recentWork(page)).toHaveText([/second.*Open here/, /first/]);
});

test('a drawing survives undo, a reload and a link', async ({ page, context, browser }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto('./');
  await page.getByRole('radio', { name: 'Edit', exact: true }).check();
  await page.getByRole('button', { name: 'More drawing tools' }).click();
  await page.getByRole('menuitem', { name: 'Start blank' }).click();
  await expect(page.getByText('Click anywhere to add a node.')).toBeVisible();
  const corners = [
    { x: 450, y: 450 },
    { x: 650, y: 450 },
    { x: 650, y: 650 },
    { x: 450, y: 650 },
  ];
  for (const { x, y } of corners) await page.mouse.click(x, y);
  for (const [at, from] of corners.entries()) await dragBetween(page, from, corners[(at + 1) % 4]);
  await page.getByRole('radio', { name: 'Pick adversaries' }).check();
  await clickNode(page, 'b');
  await expect(intercepted(page)).toHaveText('16.7%');
  await clickNode(page, 'a');
  await expect(intercepted(page)).toHaveText('0%');
  await page.keyboard.press('Control+z');
  await page.reload();
  await expect(intercepted(page)).toHaveText('16.7%');
  await button(banner(page), 'Copy link').click();
  await expect(page.getByText('Link copied')).toBeVisible();
  const visitor = await browser.newPage();
  await visitor.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(intercepted(visitor)).toHaveText('16.7%');
  await visitor.close();
});

test('the File menu opens a network, from any tab', async ({ page }) => {
  await page.goto('./#/experiments');
  const chooser = page.waitForEvent('filechooser');
  await choose(page, 'File', 'Open scenario or network');
  const buffer = Buffer.from('source,target\nann,bob\nbob,cy\n');
  await (await chooser).setFiles({ name: 'three.csv', mimeType: 'text/csv', buffer });
  await expect(page).toHaveURL(/#\/explore$/);
  await expect(page.getByText('three.csv').first()).toBeVisible();
});
