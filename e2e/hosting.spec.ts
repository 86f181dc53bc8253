import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { test as base, expect } from '@playwright/test';
import sirv from 'sirv';

const SUB_PATH = '/courses/privacy/';

/** A copy of the build, on a plain static host, away from its root. */
const test = base.extend({
  site: async ({ browserName: _ }, use, info) => {
    const root = info.outputPath('site');
    const folder = root + SUB_PATH;
    cpSync('dist/app', folder, { recursive: true });
    const server = createServer(sirv(root, { dev: true }));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const stop = () => server.close().closeAllConnections();
    await use({ address: `http://127.0.0.1:${server.address().port}${SUB_PATH}`, folder, stop });
    stop();
  },
});

test.use({ serviceWorkers: 'allow' });

const hasResult = (page) =>
  expect(page.getByRole('status', { name: 'Result', exact: true })).toContainText('%');
const isStored = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

/** Visits the parts that load on demand, and returns to the first tab. */
async function tour(page) {
  for (const name of ['Experiments', 'Mixes', 'Learn', 'Explore']) {
    await page.getByRole('navigation', { name: 'Sections' }).getByRole('link', { name }).click();
    await page.evaluate(() => new Promise(requestIdleCallback));
  }
  await hasResult(page);
  await page.getByRole('banner').getByRole('button', { name: 'Export' }).click();
  const download = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'Graph as GEXF' }).click();
  await download;
}

function collectFaults(page) {
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  return faults;
}

test('it runs from a sub-path, within its policy, and asks no other host', async ({
  page,
  context,
  site,
}) => {
  const faults = collectFaults(page);
  const addresses = [];
  context.on('request', (request) => addresses.push(request.url()));
  await page.addInitScript(() =>
    addEventListener('securitypolicyviolation', (event) => console.error(event.violatedDirective)),
  );
  await page.goto(site.address);
  await hasResult(page);
  await tour(page);
  await isStored(page);
  expect(faults).toEqual([]);
  const fetched = addresses.filter((address) => !/^(blob|data):/.test(address));
  expect(fetched.filter((address) => !address.startsWith(site.address))).toEqual([]);

  const ran = await page.evaluate(() => {
    document.head.append(Object.assign(document.createElement('script'), { text: 'self.ran = 1' }));
    return 'ran' in self;
  });
  expect(ran).toBe(false);
});

test('after one visit, everything works with the host gone', async ({ page, site }) => {
  await page.goto(site.address);
  await isStored(page);
  site.stop();
  const faults = collectFaults(page);
  await page.reload();
  await hasResult(page);
  await tour(page);
  const files = ['assets', 'snapshots'].flatMap((folder) =>
    readdirSync(site.folder + folder).map((name) => `${folder}/${name}`),
  );
  const needed = files.filter((name) => !/\.(woff|ttf)$/.test(name));
  await page.evaluate((paths) => Promise.all(paths.map((path) => fetch(path))), needed);
  expect(faults).toEqual([]);
});

test('workers share memory under anonscope, and on a static host from the second visit', async ({
  page,
  site,
}) => {
  const sharesMemory = async () => {
    await hasResult(page);
    return page.workers()[0].evaluate(() => 'SharedArrayBuffer' in self);
  };
  await page.goto('./');
  expect(await sharesMemory()).toBe(true);
  await page.goto(site.address);
  expect(await sharesMemory()).toBe(false);
  await isStored(page);
  await page.reload();
  expect(await sharesMemory()).toBe(true);
});

test('an update leaves an open page alone, and starts on the next visit', async ({
  page,
  site,
}) => {
  await page.goto(site.address);
  await isStored(page);
  const faults = collectFaults(page);
  await page.evaluate(() => Object.assign(self, { isSamePage: true }));

  // The next release has another page, and none of this one's scripts.
  rmSync(`${site.folder}assets`, { recursive: true });
  writeFileSync(`${site.folder}index.html`, '<title>next release</title>');
  const worker = readFileSync(`${site.folder}sw.js`, 'utf8')
    .replace(/\{[^{}]*"url":"assets\/.*?\},?/g, '')
    .replace(/(","url":"index.html")/, 'next$1');
  writeFileSync(`${site.folder}sw.js`, worker);
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));

  await page.getByRole('banner').getByRole('button', { name: 'File' }).click();
  await page.getByRole('menuitem', { name: 'An update is ready' }).click();
  await tour(page);
  expect(await page.evaluate(() => self.isSamePage)).toBe(true);
  expect(faults).toEqual([]);

  await expect(async () => {
    await page.goto('about:blank');
    await page.goto(site.address);
    expect(await page.title()).toBe('next release');
  }).toPass();
});

test('the build carries the licences of what the page and its workers use', async ({ request }) => {
  const notices = await (await request.get('licenses.txt')).text();
  for (const name of ['react', 'fflate', 'xz-decompress', '@fontsource-variable/inter']) {
    expect(notices).toContain(`## ${name} - `);
  }
});
