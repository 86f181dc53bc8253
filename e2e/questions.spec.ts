import { readFileSync } from 'node:fs';
import { lacksSnapshots, snapshotPath } from '../test/support/snapshots';
import { clickNode } from './support/canvas';
import {
  adversaryChips,
  chooseRule,
  dropFile,
  expect,
  exportChart,
  figure,
  openExplore,
  result,
  test,
  toggleByName,
  typeInto,
} from './support/page';

/** The node "me" can pay only through the adversary "spy". */
async function openDependentNode(page, view) {
  await openExplore(page);
  await dropFile(page, 'me.csv', 'me,spy\nspy,a\nspy,b\na,b\nb,c\nc,d\nd,a\n');
  await expect(page.getByRole('button', { name: /me\.csv/ }).first()).toBeVisible();
  await page.getByRole('button', { name: 'Clear' }).click();
  await toggleByName(page, 'spy');
  await page.getByRole('radio', { name: view }).check();
}

test('a node finds a channel that hides it, tries it and takes it back', async ({ page }) => {
  await openDependentNode(page, 'My node');
  await expect(page.getByText('Click your node')).toBeVisible();
  await clickNode(page, 'me');
  const sentence = page.getByRole('status', { name: 'My node' });
  const exposed = 'The adversaries see 100% of the payments from me, and name it outright in 100%.';
  await expect(sentence).toHaveText(exposed);

  await page.getByRole('button', { name: 'Suggest channels' }).click();
  const tried = page.getByRole('table', { name: 'Channels tried' });
  await expect(tried).toHaveAttribute('aria-busy', 'false');
  await expect(tried.getByRole('rowheader')).toHaveCount(5);
  await expect(tried.getByRole('row', { name: /^c / })).toContainText('37.5%');
  await tried.getByRole('button', { name: 'Try it: c' }).click();
  await expect(sentence).toContainText('see 37.5% of the payments from me');
  await expect(page.getByText(/Suspicion goes from 100% to /)).toBeVisible();
  await page.getByRole('button', { name: 'Take it back' }).click();
  await expect(sentence).toHaveText(exposed);
});

test('a click while My node is still loading makes no adversary', async ({ page }) => {
  let allow = () => {};
  const mayLoad = new Promise((resolve) => {
    allow = resolve;
  });
  await page.context().route(/MyNode/, (route) => mayLoad.then(() => route.continue()));
  await openExplore(page);
  await page.getByRole('radio', { name: 'My node' }).check();
  await expect(page.getByText('One moment…')).toBeVisible();
  await clickNode(page, 'Kai');
  allow();
  await expect(page.getByText('Click your node')).toBeVisible();
  await expect(adversaryChips(page)).toHaveCount(2);
});

test('my node may be an adversary, or missing from the next network', async ({ page }) => {
  await openDependentNode(page, 'My node');
  await expect(page.getByText('Click your node')).toBeVisible();
  await clickNode(page, 'spy');
  await page.getByRole('button', { name: 'Make it honest' }).click();
  const sentence = page.getByRole('status', { name: 'My node' });
  await expect(sentence).toHaveText('The adversaries see none of the payments from spy.');

  await dropFile(page, 'other.csv', 'x,y\ny,z\nz,w\n');
  await expect(page.getByText('spy is not in this network.')).toBeVisible();
  await expect(page.getByText(/Assumes that everyone pays/)).toBeVisible();
  await expect(page.getByText('Click your node')).toBeVisible();
  await page.getByRole('button', { name: /^Undo/ }).click();
  await expect(sentence).toContainText('from spy');
});

const question = (page, name) => page.getByText(name, { exact: true });
const rowsOf = (page, name) => page.getByRole('table', { name }).locator('tbody tr');
const WATCHERS = 'Who can see me, acting alone?';

async function search(page, label, text) {
  const field = page.getByRole('combobox', { name: label });
  await field.fill(text);
  await field.press('Enter');
}

test('a wallet, its provider and its payees survive a reload and a link', async ({
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await openDependentNode(page, 'My node');
  await page.getByRole('combobox', { name: 'Find your node' }).fill('phoenix');
  await page.getByRole('button', { name: 'Name my provider' }).click();
  await page.keyboard.type('me');
  await page.keyboard.press('Enter');
  await question(page, 'I pay these few nodes').click();
  await search(page, 'Add a node', 'c');
  await search(page, 'Add a node', 'spy');
  const expectAnswers = async (page) => {
    await expect(page.getByText("The wallet's provider, me, knows of every payment")).toBeVisible();
    // It pays me, a, b, c and d. All but the first pass the spy, and could as well be from me.
    await expect(figure(page, 'Suspicion')).toHaveText('40%');
    await expect(rowsOf(page, 'I pay these few nodes')).toHaveText(['c100%0%50%', 'spy0%0%0%']);
    await expect(rowsOf(page, WATCHERS).first()).toHaveText('me100%100%100%');
  };
  await expectAnswers(page);

  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save these answers' }).click();
  expect(readFileSync(await (await download).path(), 'utf8')).toMatch(
    /provider, me,.*acting alone.*I pay these few nodes.*\nc +100% +0% +50%/s,
  );
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  await page.reload();
  await expectAnswers(page);
  await page.getByRole('button', { name: 'Copy link' }).click();
  await expect(page.getByText('Link copied')).toBeVisible();
  const visitor = await (await context.browser().newContext()).newPage();
  await visitor.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expectAnswers(visitor);
  await visitor.context().close();

  await page.getByRole('button', { name: 'I use a wallet' }).click();
  await search(page, 'Find your node', 'd');
  await expect(page.getByRole('list', { name: 'Added to the network' })).toBeHidden();
  await page.getByRole('button', { name: 'Make my peers the adversaries' }).click();
  await expect(adversaryChips(page)).toHaveText(['a', 'c']);
  await page.getByRole('combobox', { name: 'Colour by' }).selectOption('named');
  await expect(page.getByRole('list', { name: 'Legend' })).toContainText('Share named');
});

test('a wallet hears what others learn beside its provider, and stays out of stems', async ({
  page,
}) => {
  await openDependentNode(page, 'Compare');
  await page.getByRole('button', { name: 'Pin this result' }).click();
  await toggleByName(page, 'me');
  await page.getByRole('radio', { name: 'My node' }).check();
  await page.getByRole('button', { name: 'I use a wallet' }).click();
  await search(page, "Find your wallet's provider", 'me');
  await expect(figure(page, 'Suspicion')).toHaveText('100%');
  await expect(page.getByText(/Without it, the others see 80% .* suspicion of 40%/)).toBeVisible();

  await page.getByRole('radio', { name: 'Dandelion++' }).check();
  await expect(page.getByText(/^Wallets belong to Lightning/)).toBeVisible();
  await expect(page.getByText(/left out as wallets belong to Lightning/)).toBeVisible();
  await page.getByRole('radio', { name: 'Compare' }).check();
  await expect(page.getByText(/^Scheme: Lightning → Dandelion\+\+/)).toBeVisible();
  await expect(page.getByText(/^Pinned: .* Assumes that everyone pays 10,000 sat/)).toBeVisible();
  await page.getByRole('radio', { name: 'Lightning', exact: true }).check();
  await expect(page.getByText(/^Added: nothing → a wallet at me/)).toBeVisible();
});

test('the client that Automatic chose has its caveat too', async ({ page }) => {
  await openExplore(page);
  await expect(page.getByText('What this model leaves out')).toBeHidden();
  await dropFile(page, 'fees.csv', 'source,target,fee_base_msat\na,b,1000\nb,c,1000\n');
  await page.getByText('What this model leaves out').click();
  await expect(page.getByText(/^An approximation of LND/)).toBeVisible();
});

test('an operator chooses a client, and sees all four', async ({ page }) => {
  await openExplore(page);
  await page.getByRole('button', { name: /^Choose a network/ }).click();
  await page.getByRole('button', { name: /^Synthetic Lightning \(1,200\)/ }).click();
  await expect(page.getByRole('button', { name: /^Choose a network/ })).toContainText(
    '1,200 nodes',
  );
  await chooseRule(page, 'random', '10%');
  await page.getByRole('radio', { name: 'My node' }).check();
  await search(page, 'Find your node', 'Nelela');
  await question(page, 'Which client do I run?').click();
  await expect(page.getByText(/Over these clients, suspicion/)).toBeVisible({ timeout: 60_000 });
  const eclair = await rowsOf(page, 'Which client').nth(2).getByRole('cell').allTextContents();
  await page.getByRole('combobox', { name: 'My client' }).selectOption('eclair');
  await expect(page.getByText(/routes as Eclair does/)).toBeVisible();
  for (const [at, name] of ['Seen', 'Named', 'Suspicion'].entries()) {
    await expect(figure(page, name)).toHaveText(eclair[at]);
  }
});

test('on the 2026 snapshot, the defaults answer an operator and a wallet', async ({ page }) => {
  test.skip(lacksSnapshots, 'needs the snapshots');
  test.setTimeout(240_000);
  const slowly = expect.configure({ timeout: 90_000 });
  await openExplore(page);
  await page
    .getByLabel('Network files')
    .setInputFiles(
      ['cln_gossmap_2026-02-03.compressed', 'cln_gossmap_2026-02-03_node-map.xz'].map(snapshotPath),
    );
  await slowly(page.getByRole('button', { name: /^Choose a network/ })).toContainText('50,808');
  await page.getByRole('radio', { name: 'My node' }).check();
  await search(page, 'Find your node', '027e5f3416');
  await slowly(figure(page, 'Suspicion')).toHaveText(/^(28\.[5-9]|29(\.[0-4])?)%$/);
  await expect(
    page.getByText(/upper bound\. Assumes .* 10,000 sat and routes as LND does/),
  ).toBeVisible();
  await slowly(rowsOf(page, WATCHERS)).toHaveCount(10);
  await expect(rowsOf(page, WATCHERS).first()).toHaveText('ACINQ49%0%24.5%');

  await page.getByRole('button', { name: 'I use a wallet' }).click();
  await search(page, "Find your wallet's provider", 'ACINQ');
  await expect(page.getByText(/^The wallet's provider, ACINQ, knows of every/)).toBeVisible();
  await slowly(page.getByRole('status', { name: 'My node' })).toHaveText(
    'The adversaries see 100% of the payments from the wallet, and name it outright in 100%.',
  );
  await slowly(rowsOf(page, WATCHERS).first()).toHaveText('ACINQ100%100%100%');
  await page.getByRole('button', { name: 'Leave it out' }).click();
  await slowly(page.getByRole('status', { name: 'My node' })).toContainText('never name it');
});

test('a long name in an observation leaves the short ones whole', async ({ page }) => {
  await openExplore(page);
  await dropFile(page, 'long.csv', `${'W'.repeat(24)},Spy\nSpy,${'M'.repeat(24)}\n`);
  await expect(page.getByRole('button', { name: /long\.csv/ }).first()).toBeVisible();
  await chooseRule(page, 'degree', '1');
  const spy = page.getByRole('radiogroup', { name: 'Observations' }).getByText('Spy').first();
  expect(await spy.evaluate((name) => name.scrollWidth - name.clientWidth)).toBe(0);
});

test('linked transactions say how many name half of the senders', async ({ page }) => {
  await openDependentNode(page, 'Linked');
  await toggleByName(page, 'd');
  const sentence = page.getByRole('status', { name: 'Linked result' });
  await expect(sentence).toHaveText('Half of the senders are named after 1 intercepted payment.');
  await page.getByRole('combobox', { name: 'Number missed' }).selectOption('known');
  await typeInto(page, 'Linked transactions', '1');
  await expect(sentence).toHaveText(/1 linked payment/);
  await expect(page.getByText('The adversary knows how many it missed')).toBeVisible();
});

test('a pinned result is compared with the current one', async ({ page }) => {
  await openDependentNode(page, 'Compare');
  await expect(figure(page, 'Intercepted')).toHaveText('40%');
  await page.getByRole('button', { name: 'Pin this result' }).click();
  await toggleByName(page, 'd');
  await expect(page.getByText('Adversaries: 1 added')).toBeVisible();
  await expect(page.getByRole('list', { name: 'Differences' })).toContainText(
    'The share intercepted rises from 40% to 58.3%.',
  );
  expect(String(await exportChart(page, 'Pinned and now', 'CSV'))).toMatch(
    /Pinned: .*Lightning; adversaries: \w+; .*Now: .*adversaries: \w+, \w+; .*10,000 sat/,
  );
});

test('right-to-left names reach no export with marks, and are found as they were copied', async ({
  page,
}) => {
  await openExplore(page);
  await dropFile(page, 'net.csv', 'source,target\nאלי,בני\nבני,علي\nعلي,Eve\nEve,Fay\n');
  await expect(page.getByRole('button', { name: /^Choose a network/ })).toContainText('5 nodes');
  await page.getByRole('button', { name: 'Clear the adversaries' }).click();
  await toggleByName(page, '\u2068בני\u2069');
  await toggleByName(page, 'علي\u2069');
  await expect(result(page)).toContainText('These 2 nodes');
  await page.getByRole('radio', { name: 'Compare' }).check();
  await page.getByRole('button', { name: 'Pin this result' }).click();
  const exports = [];
  for (const format of ['CSV', 'SVG'])
    exports.push(await exportChart(page, 'Pinned and now', format));

  await page.getByRole('radio', { name: 'My node' }).check();
  await expect(page.getByText('Click your node')).toBeVisible();
  await clickNode(page, 'אלי');
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save these answers' }).click();
  exports.push(readFileSync(await (await download).path()));
  for (const text of exports.map(String)) {
    expect(text).toContain('בני');
    expect(text).not.toMatch(/[\u2068\u2069]/);
  }
});

test('the worst case shows its curve, and the recipient can be sought', async ({ page }) => {
  await openExplore(page);
  await chooseRule(page, 'greedy', '4');
  await expect(result(page)).toContainText('These 4 nodes see 93.1%');
  await expect(page.getByRole('figure', { name: 'Gain against budget' })).toBeVisible();
  await page.getByText('More settings').click();
  await page.getByRole('combobox', { name: 'Who is sought' }).selectOption('recipient');
  await expect(result(page)).toContainText('the recipient');
});

test('an operator finds their node in a real dump, until the amount leaves it out', async ({
  page,
}) => {
  test.skip(lacksSnapshots, 'needs the snapshots');
  const name = 'lnd_describegraph_2018-05-10.json';
  await openExplore(page);
  await page.getByRole('radio', { name: 'As in the paper' }).check();
  await dropFile(page, name, readFileSync(snapshotPath(name)));
  await expect(figure(page, 'Intercepted')).toHaveText('78.1%');
  await page.getByRole('radio', { name: 'My node' }).check();
  const search = page.getByRole('combobox', { name: 'Find your node by alias or key' });
  await search.fill('acinq');
  await search.press('Enter');
  await expect(page.getByRole('status', { name: 'My node' })).toHaveText(
    'The adversaries see 64.9% of the payments from ACINQ, but never name it outright.',
  );
  await page.getByRole('button', { name: 'Suggest channels' }).click();
  await page
    .getByRole('button', { name: /^Try it/ })
    .first()
    .click();
  await expect(page.getByText(/Suspicion goes from 24\.6% to /)).toBeVisible();
  await expect(page.getByRole('code')).toHaveText(/^0[23][0-9a-f]{64}$/);
  await page.getByRole('button', { name: 'Take it back' }).click();
  await typeInto(page, 'Amount', '100000000');
  await expect(page.getByText(/^ACINQ (takes no part|is never a sender)/)).toBeVisible();
});
