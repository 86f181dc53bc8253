import { readFile } from 'node:fs/promises';
import AxeBuilder from '@axe-core/playwright';
import { clickNode, dragBetween, nodePoint, textOnCanvases } from './support/canvas';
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

const SAMPLE = await readFile('test/lessons/samples/lesson-v1.json', 'utf8');

const title = (page) => page.getByRole('article').getByRole('heading', { level: 3 });
const outcome = (page) => page.getByRole('status', { name: 'Outcome' });
const feedback = (page) => page.getByRole('status', { name: 'Feedback' });
const card = (page, name) => page.getByRole('link', { name });

test.use({ viewport: { width: 1024, height: 768 } });

test('a student takes the first lesson, and it is remembered', async ({ page }) => {
  await page.goto('./#/learn');
  await card(page, /What “3 bits” means/).click();
  await expect(figure(page, 'Entropy')).toHaveText('3 bits');
  await button(page, 'anonymity set').press('Enter');
  await expect(page.getByRole('tooltip')).toContainText('Everyone who could have been the sender');
  await page.keyboard.press('Escape');

  await button(page, 'Next').click();
  await expect(figure(page, 'Entropy')).toHaveText('?');
  await page.getByRole('button', { name: 'Twice as many bits' }).click();
  await expect(feedback(page)).toContainText('Not quite. That would take a far larger crowd');
  await expect(figure(page, 'Entropy')).toHaveText('4 bits');

  await page.keyboard.press('ArrowRight');
  await expect(title(page)).toHaveText('Not all suspects are equal');
  const mia = await nodePoint(page, 'Mia');
  await page.mouse.click(mia.x, mia.y);
  await expect(page.getByRole('region', { name: 'Live model' })).not.toContainText(/%|bits/);
  await page.getByRole('button', { name: 'The entropy falls' }).click();
  await expect(feedback(page)).toContainText('Yes.');
  // The click on Mia made no adversary, as this step offers none.
  await expect(figure(page, 'Entropy')).toHaveText('2.31 bits');
  await expect(page.getByRole('figure', { name: 'Who is the sender?' })).toContainText('53.3%');

  await button(page, 'Next').click();
  await expect(title(page)).toHaveText('Your turn to spy');
  await clickNode(page, 'Hana');
  await expect(figure(page, 'Entropy')).toHaveText('1 bit');
  await expect(outcome(page)).toBeEmpty();
  await clickNode(page, 'Hana');
  await clickNode(page, 'Eli');
  await expect(outcome(page)).toContainText('Solved!');

  await button(page, 'Next').click();
  await page.getByRole('button', { name: 'Open in the sandbox' }).click();
  await expect(adversaryChips(page)).toHaveText(['Dev']);
  await page.getByRole('link', { name: 'Learn' }).click();
  await page.reload();
  await expect(card(page, /What “3 bits” means/)).toContainText('Done');
  await button(page, 'Forget my progress').click();
  await expect(card(page, /What “3 bits” means/)).toContainText('5 steps');
});

test('drawing three channels takes the power from the hub', async ({ page }) => {
  await page.goto('./#/learn/hubs/4');
  await expect(figure(page, 'Intercepted')).toHaveText('72.7%');
  await expect(page.getByRole('radio', { name: 'Pick adversaries' })).toBeHidden();
  await expect(page.getByRole('radio', { name: 'Draw' })).toBeChecked();
  for (const [added, pair] of ['Dev Fay', 'Hana Jon', 'Lea Ben'].entries()) {
    const [from, to] = pair.split(' ');
    await dragBetween(page, await nodePoint(page, from), await nodePoint(page, to));
    await expect(figure(page, 'Edges added')).toHaveText(String(added + 1));
  }
  await expect(outcome(page)).toContainText('Solved!The best spot now sees just 15.2%');
  await button(page, 'Take back').click();
  await expect(figure(page, 'Edges added')).toHaveText('2');
});

test('a solution of one’s own is not taken for the author’s', async ({ page }) => {
  await page.goto('./#/learn/dandelion/4');
  for (const name of ['Ada', 'Cleo', 'Fay', 'Jon']) await clickNode(page, name);
  await expect(outcome(page)).toContainText('Solved!Yours is not the only way.');
});

test('a double click on a guess leaves its verdict', async ({ page }) => {
  await page.goto('./#/learn/broadcast/5');
  await expect(page.getByRole('progressbar', { name: 'Story' })).not.toHaveAttribute('value', '0');
  const { x, y } = await nodePoint(page, 'Ada');
  await page.mouse.dblclick(x, y, { delay: 100 });
  await expect(page.getByRole('main')).toContainText(/(Right|No), it was/);
});

test('equal suspects have equal labels, with the digits of the text', async ({ page }) => {
  const written = await textOnCanvases(page, 'shown');
  await page.goto('./#/learn/entropy');
  await expect.poll(() => written).toContain('Ada · 12.5%');
  await button(page, 'Next').click();
  await button(page, 'Just show me').click();
  await expect.poll(() => new Set(written.filter((text) => /· 6\.[23]%/.test(text))).size).toBe(16);
});

test('a student beats Dandelion++ in the rule editor', async ({ page }) => {
  await page.goto('./#/learn/design/4');
  await expect(figure(page, 'Entropy, over all')).toContainText('bits');
  await expect(outcome(page)).toBeEmpty();
  await button(page, 'Start from').click();
  await page.getByRole('menuitem', { name: /onion/i }).click();
  await expect(outcome(page)).toContainText('Solved!');
});

test('a lesson of release 0.1 keeps its progress, which another of its title does not take', async ({
  page,
}) => {
  await page.goto('./icon.svg');
  await page.evaluate(async (json) => {
    localStorage.setItem(
      'anonscope-lesson-progress',
      'version 1\nown-The_bridge/1\nown-The_bridge/2\nown-Removed/2\nbayes/2',
    );
    const opening = indexedDB.open('anonscope-lessons');
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore('lessons').put(json, 'own-The_bridge');
    await new Promise((opened) => opening.addEventListener('success', opened));
  }, JSON.parse(SAMPLE));
  await page.goto('./#/learn');
  await expect(card(page, /The bridge/)).toContainText('Done');
  await expect(card(page, /Bayes’ rule, with/)).toContainText('1 of 5 steps');

  await dropFile(page, 'other.json', SAMPLE.replace('Go round her', 'Something else'));
  await page.getByRole('link', { name: 'All lessons' }).click();
  await dropFile(page, 'again.json', SAMPLE.replace('The bridge', 'Removed'));
  await expect(page.getByRole('heading', { name: 'Removed', level: 2 })).toBeVisible();
  await page.getByRole('link', { name: 'All lessons' }).click();
  await page.reload();
  await expect(card(page, /The bridge/)).toContainText('1 of 2 steps');
  await expect(card(page, /Removed/)).toContainText('friends.2 steps');
});

test('arrow keys move a slider, not the step, and solve a challenge', async ({ page }) => {
  await page.goto('./#/learn/bayes/4');
  const slider = page.getByRole('slider', { name: 'Forwarding probability' });
  for (let press = 0; press < 25; press++) await slider.press('ArrowRight');
  await expect(outcome(page)).toContainText('Solved!');
  await slider.press('PageUp');
  await expect(title(page)).toHaveText('Bayes’ rule in three moves');
});

test('a slider stays under the pointer, and the outcome comes up when it is let go', async ({
  page,
}) => {
  await page.setViewportSize({ width: 1024, height: 480 });
  await page.goto('./#/learn/timelock/4');
  const slider = page.getByRole('slider', { name: 'Timelock padding' });
  await slider.hover();
  await page.mouse.down();
  await expect(outcome(page)).toContainText('Solved!');
  expect(await page.getByRole('article').evaluate(({ scrollTop }) => scrollTop)).toBe(0);
  await page.mouse.up();
  await expect(outcome(page)).toBeInViewport({ ratio: 0.99 });
});

test('a setting’s digits are not cut off by its unit', async ({ page }) => {
  await page.goto('./#/learn/timelock/5');
  const field = page.getByRole('textbox', { name: 'Timelock padding' });
  await expect(field).toHaveValue('240');
  expect(await field.evaluate((input) => input.scrollWidth - input.clientWidth)).toBe(0);
});

test('a numeric question is judged by the engine', async ({ page }) => {
  await page.goto('./#/learn/homework/3');
  await page.getByRole('textbox', { name: 'How many suspects' }).fill('11');
  await page.getByRole('textbox', { name: 'What is Kai’s' }).fill('half');
  await button(page, 'Check').click();
  await expect(feedback(page)).toHaveText([/^Not quite\. It is [3-7]\.$/, /^It is [\d.]+%\./]);
  await expect(page.getByRole('article')).toContainText('"half" is not a number');
});

test('a lesson leaves the visitor’s work as it was, even through a reload', async ({ page }) => {
  await openExplore(page);
  await toggleByName(page, 'Zoe');
  const own = ['Mia', 'Omar', 'Zoe'];
  await expect(adversaryChips(page)).toHaveText(own);
  const meddle = async () => {
    await page.goto('./#/learn/entropy/4');
    await expect(button(page, 'Undo')).toBeDisabled();
    await clickNode(page, 'Eli');
    await expect(outcome(page)).toContainText('Solved!');
  };
  await meddle();
  await page.getByRole('link', { name: 'Explore' }).click();
  await expect(adversaryChips(page)).toHaveText(own);
  await button(page, 'Undo').click();
  await expect(adversaryChips(page)).toHaveCount(2);
  await button(page, 'Redo').click();

  await meddle();
  await page.reload();
  await expect(title(page)).toHaveText('Your turn to spy');
  await page.getByRole('link', { name: 'Explore' }).click();
  await expect(adversaryChips(page)).toHaveText(own);

  await meddle();
  await dropFile(
    page,
    'ring.json',
    JSON.stringify({
      anonscope: 'scenario',
      version: 1,
      network: { kind: 'generated', spec: 'ring:9' },
      adversaries: ['3'],
    }),
  );
  await expect(adversaryChips(page)).toHaveText(['3']);
  await expect(result(page)).not.toBeEmpty();
  await button(page, 'Undo').click();
  await expect(adversaryChips(page)).toHaveText(own);
});

test('a lecturer’s lesson opens, is checked, survives a reload and travels by link', async ({
  page,
  context,
  browser,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto('./#/learn');
  await expect(card(page, /Lesson 8/)).toBeVisible();
  await dropFile(page, 'bridge.json', SAMPLE.replace('[bridge]', '[brige]'));
  await expect(page.getByRole('alert')).toContainText(
    'Step 1: text: The term "brige" has no explanation',
  );

  const draft = SAMPLE.replace('The bridge', 'Ponte/1 <i>é</i>?')
    .replace('67%', '76%')
    .replace('A payment', '<img src=x> A payment');
  await dropFile(page, 'bridge.json', draft);
  await expect(page.getByRole('article')).toContainText('<img src=x> A payment');
  await expect(page.getByRole('status', { name: 'Faults' })).toContainText('1 fault. Step 2');
  await button(page, 'Lesson').click();
  await page.getByRole('menuitem', { name: 'Check its numbers' }).click();
  await expect(page.getByRole('dialog')).toContainText('says "76%", but intercepted is 66.7%');
  await page.keyboard.press('Escape');

  await page.getByRole('link', { name: 'Step 2' }).click();
  await page.reload();
  await expect(title(page)).toHaveText('Go round her');
  await button(page, 'Lesson').click();
  const download = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'Download this lesson' }).click();
  const upgraded = { ...JSON.parse(draft), version: 2 };
  upgraded.steps[0].scenario.settings = expect.objectContaining({
    amount: 1,
    cost: 'paper-or-weight',
  });
  expect(JSON.parse(await readFile(await (await download).path(), 'utf8'))).toEqual(upgraded);

  await button(page, 'Copy link').click();
  await expect(page.getByText('Link copied')).toBeVisible();
  const student = await browser.newPage();
  await student.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(title(student)).toHaveText('Go round her');
  await student.close();

  await page.getByRole('link', { name: 'All lessons' }).click();
  await page.getByRole('button', { name: 'Remove Ponte' }).click();
  await expect(page.getByRole('list', { name: 'Your lessons' })).toBeHidden();
  await page.goBack();
  await expect(page.getByText('There is no such lesson in this browser')).toBeVisible();
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`lessons fit a phone and have no serious fault of access when ${colorScheme}`, async ({
    page,
  }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.setViewportSize({ width: 375, height: 700 });
    const inspect = async () => {
      await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(
        violations.filter(({ impact }) => impact === 'serious' || impact === 'critical'),
      ).toEqual([]);
      expect(await page.getByRole('main').evaluate((main) => main.scrollWidth)).toBe(375);
    };
    await page.goto('./#/learn');
    await expect(card(page, /Lesson 8/)).toBeVisible();
    await inspect();
    await page.goto('./#/learn/bayes/2');
    await page.getByRole('button', { name: 'Almost certain' }).click();
    await expect(feedback(page)).toBeInViewport();
    await inspect();
    await page.goto('./#/learn/entropy/4');
    await clickNode(page, 'Eli');
    await expect(outcome(page)).toContainText('Solved!');
    await inspect();
  });
}

test('a notice leaves Next free on a phone', async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 740 });
  await page.goto('./#/learn');
  await page.getByRole('main').getByRole('link').first().click();
  const steps = await page.getByRole('navigation', { name: 'Steps' }).boundingBox();
  const file = { name: 'empty.csv', mimeType: 'text/csv', buffer: Buffer.from('') };
  await page.getByLabel('Network files').setInputFiles(file);
  const notice = await page.getByRole('alert').filter({ hasText: 'empty.csv' }).boundingBox();
  expect(notice.y + notice.height).toBeLessThan(steps.y);
});

test('in the lesson on mixes, twins do not make more rounds look worse', async ({ page }) => {
  await page.goto('./#/learn/mixes/3');
  const rounds = page.getByRole('slider', { name: 'Rounds observed' });
  const chance = figure(page, 'Chance of a right guess, twins aside');
  await expect(chance).toHaveText(/^[23]\d/);
  await rounds.press('End');
  await expect(chance).toHaveText(/^(>?99\.\d|100)%/);
});
