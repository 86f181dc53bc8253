import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { sampleText } from '../test/storage/frozen';
import { clickNode } from './support/canvas';
import {
  adversaryChips,
  button,
  dropFile,
  expect,
  figure,
  openExplore,
  result,
  test,
  toggleByName,
} from './support/page';
import { holdCalls, installGate, releaseCalls } from './support/workers';

const LINK = `./#/explore?s=${sampleText('link-v1.txt')}`;
const LINE = 'source,target\nann,bob\nbob,cy\n';
const LONGER_LINE = `${LINE}cy,di\ndi,ed\n`;
const TRACE = 'round,sender,receiver\n1,ann,x\n1,bob,y\n2,ann,x\n2,cy,z\n';

const radio = (page, name) => page.getByRole('radio', { name, exact: true });
const current = (page) => page.getByRole('button', { name: /^Choose a network/ });
const saved = (page) => expect(page.getByText('Saved', { exact: true })).toBeVisible();

async function recentWork(page) {
  await button(page, 'File').click();
  await page.getByRole('menuitem', { name: 'Recent work' }).click();
  return page.getByRole('dialog').getByRole('listitem');
}

async function openEdges(page, text, size) {
  await dropFile(page, 'edges.csv', text);
  await expect(current(page)).toContainText(`edges.csv${size}`);
}

test('a file of the same name replaces nothing, and each row can be told apart and renamed', async ({
  page,
}) => {
  await openExplore(page);
  await openEdges(page, LINE, '3 nodes');
  await radio(page, 'Dandelion').check();
  await openEdges(page, LONGER_LINE, '5 nodes');
  await saved(page);
  await page.reload();
  await expect(current(page)).toContainText('5 nodes');
  const rows = await recentWork(page);
  await expect(rows).toHaveText([/edges\.csv5 nodes.*Open here/, /edges\.csv3 nodes.*Dandelion/]);
  await expect(rows.first().locator('circle[r="1.7"]')).toHaveCount(5);

  await rows.last().getByRole('button', { name: 'Rename' }).click();
  await page.keyboard.type('Short line');
  await page.keyboard.press('Enter');
  await rows
    .last()
    .getByRole('button', { name: /^Short line/ })
    .click();
  await expect(current(page)).toContainText('3 nodes');
  await radio(page, 'Lightning').check();
  await saved(page);
  await page.reload();
  await expect(await recentWork(page)).toHaveText([/^Short line.*Lightning/, /^edges\.csv/]);
});

test('undoing an import goes back to the earlier work, and keeps both', async ({ page }) => {
  await openExplore(page);
  await openEdges(page, LINE, '3 nodes');
  await openEdges(page, LONGER_LINE, '5 nodes');
  await button(page, 'Undo').click();
  await saved(page);
  await page.reload();
  await expect(current(page)).toContainText('3 nodes');
  await expect(await recentWork(page)).toHaveText([/3 nodes.*Open here/, /5 nodes/]);
});

test('a trace that gives way to a simulation stays in the recent work', async ({ page }) => {
  await page.goto('./#/mixes');
  await expect(result(page)).not.toBeEmpty();
  await dropFile(page, 'mine.csv', TRACE);
  await expect(result(page)).toContainText('After 2 rounds');
  await radio(page, 'Small').check();
  await saved(page);
  await page.reload();
  await (await recentWork(page)).getByRole('button', { name: /mine\.csv/ }).click();
  await expect(result(page)).toContainText('After 2 rounds');
});

test('a link has nothing to undo, survives a reload, and is copied on its first change', async ({
  page,
}) => {
  for (const visit of [() => page.goto(LINK), () => page.goto(LINK), () => page.reload()]) {
    await visit();
    await expect(page).toHaveURL(/#\/explore$/);
    await expect(figure(page, 'Intercepted')).toHaveText('16.7%');
    await expect(button(page, 'Undo')).toBeDisabled();
  }
  await recentWork(page);
  await expect(page.getByText('Nothing yet.')).toBeVisible();
  await page.keyboard.press('Escape');
  await radio(page, 'Dandelion').check();
  await expect(await recentWork(page)).toHaveText([/^Square.*Dandelion/]);
});

test('a second tab makes no copy until it is changed', async ({ page, context }) => {
  await openExplore(page);
  await radio(page, 'Dandelion').check();
  await saved(page);
  const second = await context.newPage();
  await second.goto('./');
  await second.reload();
  await expect(radio(second, 'Dandelion')).toBeChecked();
  await expect(await recentWork(second)).toHaveText([/Open in another tab/]);
});

test('a name that is typed without Enter survives a reload', async ({ page }) => {
  await openExplore(page);
  await radio(page, 'Edit').check();
  await expect(button(page, 'Add a node')).toBeVisible();
  await clickNode(page, 'Hana');
  await page.getByRole('textbox', { name: 'Name' }).fill('Hannelore');
  await page.reload();
  await toggleByName(page, 'Hannel');
  await expect(adversaryChips(page).last()).toHaveText('Hannelore');
});

test('with storage full, the file that is offered in a lesson is the user’s own work', async ({
  page,
  context,
  baseURL,
}) => {
  const devtools = await context.newCDPSession(page);
  await openExplore(page);
  await devtools.send('Storage.overrideQuotaForOrigin', {
    origin: new URL(baseURL).origin,
    quotaSize: 1,
  });
  await openEdges(page, LINE, '3 nodes');
  await page.getByRole('link', { name: 'Learn' }).click();
  await page.getByRole('main').getByRole('link').first().click();
  await expect(page.getByRole('article', { name: 'This step' })).toBeVisible();
  const download = page.waitForEvent('download');
  await button(page, 'Save as a file').click();
  expect(JSON.parse(readFileSync(await (await download).path())).network.name).toBe('edges.csv');
});

test('the view, My node, the pin and a tried channel survive a reload, and stay marked', async ({
  page,
}) => {
  await openExplore(page);
  await openEdges(page, 'me,spy\nspy,a\nspy,b\na,b\nb,c\nc,d\nd,a\n', '6 nodes');
  await button(page, 'Clear the adversaries').click();
  await toggleByName(page, 'spy');
  await radio(page, 'Compare').check();
  await expect(figure(page, 'Intercepted')).toHaveText('40%');
  await button(page, 'Pin this result').click();
  await radio(page, 'My node').check();
  await expect(page.getByText('Click your node')).toBeVisible();
  await clickNode(page, 'me');
  await button(page, 'Suggest channels').click();
  const table = page.getByRole('table', { name: 'Channels tried' });
  await expect(table).toHaveAttribute('aria-busy', 'false');
  await button(page, 'Try it: c').click();
  await expect(page.getByRole('heading', { name: 'New channels that would help' })).toBeFocused();
  await button(page, 'Take it back').click();
  await button(page, 'Try it: c').click();

  await page.reload();
  await expect(page.getByRole('status', { name: 'My node' })).toContainText('see 37.5% of');
  await radio(page, 'Compare').check();
  await expect(page.getByRole('list', { name: 'Added to the network' })).toContainText('me and c');
  await expect(page.getByRole('list', { name: 'Differences' })).toContainText('from 40% to');
  await button(page, 'Remove the channel between me and c').click();
  await expect(figure(page, 'Intercepted')).toHaveText('40%');
});

test('a click that comes while a rule is still choosing is added to its choice', async ({
  page,
}) => {
  await installGate(page);
  await openExplore(page);
  await holdCalls(page, 'analysis.');
  await page.getByRole('combobox', { name: 'Strategy' }).selectOption('betweenness');
  await expect(adversaryChips(page)).toHaveCount(0);
  await clickNode(page, 'Hana');
  await expect(adversaryChips(page)).toHaveText(['Hana']);
  await releaseCalls(page);
  await expect(result(page)).toContainText('These 3 nodes');
});

test('an error shows on whichever page the file was dropped, and does not outstay it', async ({
  page,
}) => {
  await page.goto('./#/learn');
  await expect(page.getByRole('list', { name: 'Lessons' })).toBeVisible();
  await dropFile(page, 'draft.json', '{"anonscope": "lesson", "version": 1, "title": 5}');
  await expect(page.getByRole('alert')).toContainText('draft.json');
  await page.getByRole('link', { name: 'Explore' }).click();
  await expect(result(page)).not.toBeEmpty();
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('removing the last adversary leaves the focus in the search', async ({ page }) => {
  await openExplore(page);
  await adversaryChips(page).first().press('Enter');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('combobox', { name: 'Find a node by alias or key' })).toBeFocused();
});

test('work that is only within the reach of another tab’s Undo is not open there, and can be deleted', async ({
  page,
  context,
}) => {
  await openExplore(page);
  await openEdges(page, LINE, '3 nodes');
  await openEdges(page, LONGER_LINE, '5 nodes');
  await saved(page);
  const second = await context.newPage();
  await second.goto('./');
  const rows = await recentWork(second);
  await expect(rows).toHaveText([/5 nodes.*Open in another tab/, /^(?!.*Open).*3 nodes/]);
  await button(second, 'Delete edges.csv').click();
  await button(second, 'Delete for good').click();
  await expect(rows).toHaveCount(1);

  await button(page, 'Undo').click();
  await expect(await recentWork(page)).toHaveText([/3 nodes.*Open here/, /5 nodes/]);
  await second.keyboard.press('Escape');
  await expect(await recentWork(second)).toHaveText([
    /3 nodes.*Open in another tab/,
    /^(?!.*Open).*5 nodes/,
  ]);
});

test('a table can be checked after an edit and a reload, and reading it again keeps the edit', async ({
  page,
}) => {
  await openExplore(page);
  await openEdges(page, LONGER_LINE, '5 nodes');
  await radio(page, 'Edit').check();
  await button(page, 'Add a node').click();
  await expect(current(page)).toContainText('6 nodes');
  await expect(button(page, 'Check the table')).toBeVisible();
  await saved(page);
  await page.reload();

  await button(page, 'Check the table').click();
  const preview = page.getByRole('dialog');
  await expect(preview).toContainText(/ann\s*bob/);
  await preview.getByLabel('Header row').selectOption('Line 2');
  await button(page, 'Read it this way').click();
  await expect(current(page)).toContainText('4 nodes');
  await expect(await recentWork(page)).toHaveText([/4 nodes.*Open here/, /6 nodes/]);
  await page.reload();
  await button(page, 'Check the table').click();
  await expect(preview.getByLabel('Header row')).toHaveValue('2');
  await button(preview, 'Cancel').click();

  await (await recentWork(page)).getByRole('button', { name: /6 nodes/ }).click();
  await button(page, 'Check the table').click();
  await expect(preview.getByLabel('Header row')).toHaveValue('1');
});

test('the copy of a table gives way to work when storage is full', async ({
  page,
  context,
  baseURL,
}) => {
  const session = await context.newCDPSession(page);
  const origin = new URL(baseURL).origin;
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1_000_000 });
  const noise = (bytes) => randomBytes(bytes / 2).toString('hex');
  await openExplore(page);
  await openEdges(page, `# ${noise(800_000)}\n${LINE}`, '3 nodes');
  await saved(page);
  await page.reload();
  await expect(button(page, 'Check the table')).toBeVisible();

  const nodes = Array.from({ length: 9 }, (_, id) => ({ id, note: noise(60_000) }));
  const links = nodes.slice(1).map(({ id }) => ({ source: 0, target: id }));
  await dropFile(page, 'star.json', JSON.stringify({ nodes, links }));
  await expect(current(page)).toContainText('9 nodes');
  // The browser frees the room in its own time, and each change tries again.
  await expect(async () => {
    await radio(page, 'Dandelion').check();
    await radio(page, 'Lightning').check();
    await expect(page.getByText('Saved', { exact: true })).toBeVisible({ timeout: 2000 });
  }).toPass({ timeout: 30_000 });
  await page.reload();
  await expect(current(page)).toContainText('9 nodes');
  await (await recentWork(page)).getByRole('button', { name: /3 nodes/ }).click();
  await expect(current(page)).toContainText('3 nodes');
  await expect(button(page, 'Check the table')).toBeHidden();
});
