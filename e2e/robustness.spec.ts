import { STRATEGIES } from '../src/engine/scenario/adversaries';
import { PARAMETERS } from '../src/engine/schemes/settings';
import { networkCanvas, nodePoint } from './support/canvas';
import {
  adversaryChips,
  chooseRule,
  dropFile,
  expect,
  figure,
  openExplore,
  result,
  test,
  toggleByName,
  typeInto,
} from './support/page';
import {
  heapMegabytes,
  heldCall,
  holdCalls,
  installGate,
  passOneCall,
  releaseCalls,
} from './support/workers';

const LINE = 'source,target\nann,bob\nbob,spy\nspy,cat\ncat,dan\ndan,eve\n';
const NOBODY_SENDS = /^No honest node can send anything/;

const answer = (page) => page.getByRole('region', { name: 'Answer' });
const current = (page) => page.getByRole('button', { name: /^Choose a network/ });
const press = (within, name) => within.getByRole('button', { name, exact: true }).click();
const tab = (page, name) => page.getByRole('link', { name, exact: true }).click();
const moreSettings = (page) => page.getByText('More settings').click();
const strategy = (page) => page.getByRole('combobox', { name: 'Strategy' });

async function pick(page, name) {
  await current(page).click();
  await page.getByRole('dialog').getByRole('button', { name }).click();
}

async function chooseScheme(page, name) {
  const radio = page.getByRole('radio', { name, exact: true });
  if (await radio.count()) await radio.check();
  else await page.getByRole('combobox', { name: 'Other schemes' }).selectOption({ label: name });
}

/** Changes the question, and leaves its run hanging at the gate. */
async function startHeldRun(page, count = '3') {
  await holdCalls(page, 'analysis.tally');
  await typeInto(page, 'Number of nodes', count);
  await heldCall(page);
  await expect(result(page)).toBeEmpty();
}

/** Every sentence that is announced as final from now on. */
async function recordResults(page) {
  const seen = await result(page).evaluateHandle((status) => {
    const sentences = new Set();
    const note = () => status.textContent && sentences.add(status.textContent);
    new MutationObserver(note).observe(status, {
      subtree: true,
      childList: true,
      characterData: true,
    });
    return sentences;
  });
  return () => seen.evaluate((sentences) => [...sentences]);
}

async function expectUnderEveryRule(page, sentence) {
  const { rules: _, ...builtIn } = PARAMETERS.scheme.choices;
  for (const scheme of Object.values(builtIn)) {
    await chooseScheme(page, scheme);
    // These networks have no capacities to rank by.
    for (const by of Object.keys(STRATEGIES).filter((name) => name !== 'capacity')) {
      await strategy(page).selectOption(by);
      await expect(result(page), `${scheme}, ${by}`).toHaveText(sentence);
      expect(await page.getByRole('main').textContent()).not.toMatch(
        /NaN|Infinity|undefined|stopped/,
      );
    }
  }
}

test.beforeEach(async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(navigator, 'hardwareConcurrency', { value: 2 }),
  );
  await installGate(page);
  await openExplore(page);
});

test('hundreds of rapid clicks all count, and leave no worker or memory behind', async ({
  page,
}) => {
  test.slow();
  const [hana, hub] = [
    await nodePoint(page, 'Hana'),
    await nodePoint(page, await adversaryChips(page).first().getAttribute('title')),
  ];
  const session = await page.context().newCDPSession(page);
  // Not awaited one by one, so that the clicks outrun the page.
  const clickAll = (points) =>
    Promise.all(
      points.flatMap((point) =>
        ['mousePressed', 'mouseReleased'].map((type) =>
          session.send('Input.dispatchMouseEvent', {
            type,
            ...point,
            button: 'left',
            clickCount: 1,
          }),
        ),
      ),
    );
  const rounds = (count) => Array.from({ length: count }, () => [hana, hub]).flat();
  await clickAll([...rounds(10), hana]);
  await expect(result(page)).toContainText('These 3 nodes');
  const sentence = await result(page).textContent();
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  const [workers, megabytes] = [page.workers().length, await heapMegabytes(page)];

  await clickAll(rounds(150));
  await expect(result(page)).toHaveText(sentence);
  await expect(adversaryChips(page)).toHaveCount(3);
  expect(page.workers().length).toBeLessThanOrEqual(workers + 1);
  expect(await heapMegabytes(page)).toBeLessThan(megabytes + 5);
  await page.reload();
  await expect(result(page)).toHaveText(sentence);
});

test('a run that is overtaken by another scheme and network is never shown', async ({ page }) => {
  await startHeldRun(page);
  const announced = await recordResults(page);
  await chooseScheme(page, 'Dandelion++');
  await dropFile(page, 'line.csv', LINE);
  await expect(current(page)).toContainText('line.csv');
  await chooseScheme(page, 'Lightning');
  await press(page, 'Clear the adversaries');
  await toggleByName(page, 'spy');
  await releaseCalls(page);
  await expect(result(page)).not.toBeEmpty();
  expect(await announced()).toEqual([
    'This node sees 60% of payments, but never names the sender outright.',
  ]);
});

test('a run outlasts a visit to every other tab', async ({ page }) => {
  await startHeldRun(page);
  for (const name of ['Experiments', 'Mixes', 'Learn', 'Explore']) await tab(page, name);
  await expect(result(page)).toBeEmpty();
  await releaseCalls(page);
  await expect(result(page)).toContainText('These 3 nodes');
});

test('a sweep that is left in mid-run gives way, and finishes on return', async ({ page }) => {
  const sentence = await result(page).textContent();
  const status = page.getByRole('status', { name: 'Sweep' });
  await tab(page, 'Experiments');
  await holdCalls(page, 'analysis.');
  await press(page, 'Sweep my scenario');
  await heldCall(page);
  await expect(status).toHaveText('Running');
  await tab(page, 'Explore');
  await releaseCalls(page);
  await expect(result(page)).toHaveText(sentence);
  await page.goBack();
  await expect(status).toHaveText('Finished');
});

test('an attack that is left in mid-run gives way, and finishes on return', async ({ page }) => {
  await holdCalls(page, 'mixes.');
  await tab(page, 'Mixes');
  await heldCall(page);
  await expect(result(page)).toBeEmpty();
  await tab(page, 'Explore');
  await typeInto(page, 'Number of nodes', '3');
  await releaseCalls(page);
  await expect(result(page)).toContainText('These 3 nodes');
  await tab(page, 'Mixes');
  await expect(result(page)).toContainText(/^After \d+ rounds/);
});

test('a lesson that is entered and left in mid-run gives the work back', async ({ page }) => {
  await startHeldRun(page);
  await tab(page, 'Learn');
  await page.getByRole('main').getByRole('link').first().click();
  await expect(networkCanvas(page)).toBeVisible();
  await tab(page, 'Explore');
  await expect(current(page)).toContainText('Four towns');
  await expect(result(page)).toBeEmpty();
  await releaseCalls(page);
  await expect(result(page)).toContainText('These 3 nodes');
});

test('networks that replace each other in mid-run leave no worker or memory behind', async ({
  page,
}) => {
  test.slow();
  const tour = async () => {
    for (const name of [/^Scale-free/, /^Synthetic Lightning \(1,200\)/, /^k-out/, /^Four towns/]) {
      await pick(page, name);
    }
    await expect(result(page)).toContainText('These 2 nodes');
  };
  await tour();
  const [workers, megabytes] = [page.workers().length, await heapMegabytes(page)];
  await tour();
  await tour();
  await expect.poll(() => page.workers().length).toBeLessThanOrEqual(workers + 1);
  expect(await heapMegabytes(page)).toBeLessThan(megabytes + 5);
});

test("one strategy's picks are not shown as the next one's", async ({ page }) => {
  await holdCalls(page, 'analysis.');
  await strategy(page).selectOption('greedy');
  await expect(adversaryChips(page)).toHaveCount(0);
  await expect(page.getByText('Choosing the adversaries…')).toBeVisible();
  await releaseCalls(page);
  await expect(adversaryChips(page)).toHaveCount(2);
});

for (const [how, die] of Object.entries({
  'with an error': () =>
    setTimeout(() => {
      throw new Error('Out of memory');
    }),
  silently: () => setTimeout(() => self.close()),
})) {
  test(`workers that die ${how} are replaced, and the result is the same`, async ({ page }) => {
    await typeInto(page, 'Number of nodes', '3');
    await expect(result(page)).toContainText('These 3 nodes');
    const sentence = await result(page).textContent();
    await typeInto(page, 'Number of nodes', '1');
    await expect(result(page)).toContainText('This node');
    // Going straight back would need no worker.
    await typeInto(page, 'Number of nodes', '2');
    await expect(result(page)).toContainText('These 2 nodes');
    await startHeldRun(page);
    // The held call is lost with its worker.
    await holdCalls(page, null);
    page.removeAllListeners('pageerror');
    const workers = page.workers();
    for (const worker of workers) await worker.evaluate(die);
    await expect(result(page)).toHaveText(sentence);
    await expect.poll(() => workers.filter((old) => page.workers().includes(old))).toEqual([]);
  });
}

for (const script of ['browserWorker', 'analysis']) {
  test(`without the ${script} script the run fails, says so, and can be run again`, async ({
    page,
    context,
  }) => {
    await typeInto(page, 'Number of nodes', '3');
    await expect(page.getByText('Saved', { exact: true })).toBeVisible();
    await context.route(`**/assets/${script}-*.js`, (route) => route.abort());
    for (const worker of page.workers())
      await worker.evaluate(() => setTimeout(() => self.close()));
    await expect.poll(() => page.workers().length).toBe(0);
    await typeInto(page, 'Number of nodes', '4');
    await expect(answer(page).getByRole('alert')).toContainText('your work is unchanged');
    await expect(figure(page, 'Intercepted')).toBeHidden();
    await expect(adversaryChips(page)).toHaveCount(0);
    await context.unrouteAll();
    await press(page, 'Run again');
    await expect(result(page)).toContainText('These 4 nodes');
  });
}

test('a chart or dialog whose code does not load leaves the rest working', async ({ page }) => {
  await page.route(/assets\/(BarsPlot|NetworkPicker)-/, (route) => route.abort());
  await page.reload();
  await current(page).click();
  await expect(page.getByText('This part of the page stopped working')).toHaveCount(2);
  await typeInto(page, 'Number of nodes', '3');
  await expect(result(page)).toContainText('These 3 nodes');
});

test('a question that cannot be answered says why, and undoes', async ({ page }) => {
  const sentence = await result(page).textContent();
  await dropFile(page, 'uneven.csv', 'a,b,1\nb,c,1e12\nc,d,1e15');
  await expect(answer(page).getByRole('alert')).toContainText('too wide a range');
  await expect(result(page)).toBeEmpty();
  await expect(answer(page).getByRole('figure')).toHaveCount(0);
  await press(page, 'Undo');
  await expect(result(page)).toHaveText(sentence);
});

test('too many wallets are refused, and the work can still be opened and mended', async ({
  page,
}) => {
  const star = Array.from({ length: 10_001 }, (_, leaf) => `hub,n${leaf}\n`).join('');
  await dropFile(page, 'star.csv', `source,target\n${star}`);
  await expect(current(page)).toContainText('star.csv');
  await moreSettings(page);
  await typeInto(page, 'Wallets', '50000');
  await expect(answer(page).getByRole('alert')).toContainText('more than 60,000 nodes');
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  await page.reload();
  await expect(answer(page).getByRole('alert')).toContainText('more than 60,000 nodes');
  await moreSettings(page);
  await typeInto(page, 'Wallets', '0');
  await expect(result(page)).toContainText('100%');
});

test('with no honest nodes, every scheme and rule says so', async ({ page }) => {
  await chooseRule(page, 'degree', '100%');
  await expectUnderEveryRule(page, NOBODY_SENDS);
  await strategy(page).selectOption('capacity');
  await expect(answer(page).getByRole('alert')).toContainText('capacit');
});

test('with no usable edge, every scheme and rule says so', async ({ page }) => {
  await dropFile(page, 'off.csv', 'source,target,disabled\na,b,true\nb,c,true\n');
  await expect(current(page)).toContainText('off.csv');
  await expectUnderEveryRule(page, NOBODY_SENDS);
  await expect(answer(page)).toContainText('No edge is usable');
  await toggleByName(page, 'b');
  await expect(page.getByText('Left out: 1 chosen node with no usable edge')).toBeVisible();
  await press(page, 'Remove from the choice');
  await expect(adversaryChips(page)).toHaveCount(0);
});

test('with no nodes at all, every scheme and rule says so', async ({ page }) => {
  await page.getByRole('radio', { name: 'Edit' }).check();
  await press(page, 'More drawing tools');
  await page.getByRole('menuitem', { name: /blank/i }).click();
  await expect(current(page)).toContainText('0 nodes');
  await expectUnderEveryRule(page, NOBODY_SENDS);
});

test('an estimate is marked, and is not announced as the result', async ({ page }) => {
  await holdCalls(page, 'analysis.tally');
  await pick(page, /^Synthetic Lightning \(6,000\)/);
  await heldCall(page);
  await expect(async () => {
    await passOneCall(page);
    await expect(answer(page).getByText('Estimate', { exact: true })).toBeVisible({ timeout: 500 });
  }).toPass();
  await expect(figure(page, 'Intercepted')).toContainText('≈');
  await expect(result(page)).toBeEmpty();
  await releaseCalls(page);
  await expect(result(page)).toContainText('These 60 nodes');
  await expect(figure(page, 'Intercepted')).not.toContainText('≈');
});

test('a simulated or cut-off result says so', async ({ page }) => {
  await chooseScheme(page, 'Diffusion');
  await expect(answer(page)).toContainText(
    /Simulated.*From [\d,]+ simulated runs, with 95% margins/,
  );
  await chooseScheme(page, 'Dandelion++');
  await moreSettings(page);
  await page.getByRole('combobox', { name: 'When a stem loops' }).selectOption('cut');
  await expect(answer(page)).toContainText(/The limit on hops leaves out at most [\d.]+%/);
});

test('many routes on a large network state their cost, and give way', async ({ page }) => {
  await moreSettings(page);
  await typeInto(page, 'Routes to draw from', '20');
  await pick(page, /^Synthetic Lightning \(6,000\)/);
  await expect(answer(page)).toContainText(/\([\d,]+ MB\)…an estimated \d+ (s|min) left/);
  await press(answer(page), 'Cancel');
  await expect(answer(page)).toContainText('Cancelled');
  await pick(page, /^Four towns/);
  await expect(result(page)).toContainText('These 2 nodes');
});
