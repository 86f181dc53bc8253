import AxeBuilder from '@axe-core/playwright';
import { clickNode, colourAt, networkCanvas, nodePoint } from './support/canvas';
import {
  button,
  dropFile,
  expect,
  openExplore,
  result,
  test,
  toggleByName,
  typeInto,
} from './support/page';

const narration = (page) => page.getByRole('status', { name: 'Narration' });
const posterior = (page) => page.getByRole('figure', { name: /^Who is the/ });
const working = (page) => page.getByRole('region', { name: 'The working' });

async function openNetwork(page, name) {
  await openExplore(page);
  const before = await result(page).textContent();
  await button(page, /^Choose a network/).click();
  await page.getByRole('dialog').getByRole('button', { name }).click();
  await expect(result(page)).not.toHaveText(before);
  await expect(result(page)).not.toBeEmpty();
}

async function follow(page) {
  await button(page, /^Follow one/).click();
  await expect(narration(page)).toContainText('or draw one at random');
}

async function colourBetween(page, from, to) {
  const [a, b] = [await nodePoint(page, from), await nodePoint(page, to)];
  return colourAt(page, { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
}

test('a stem plays by itself, up to the posterior, and can be paused', async ({ page }) => {
  await openNetwork(page, /^A Dandelion ring/);
  await follow(page);
  await clickNode(page, 'Ben');
  await button(page, 'Pause').click();
  await expect(posterior(page)).toBeHidden();
  await button(page, 'Play').click();
  await expect(narration(page)).toContainText('It gives the real sender, Ben, 29.9%');
  await expect(posterior(page)).toContainText('From Dev to adversary Eli: 3 suspects');
  await expect(button(page, 'Replay')).toBeVisible();
});

test.describe('with reduced motion, which leaves the stepping to the user', () => {
  test.use({ reducedMotion: 'reduce', viewport: { width: 1024, height: 768 } });

  test('the adversary’s view hides the hops that it does not see', async ({ page }) => {
    await openNetwork(page, /^A Dandelion ring/);
    await follow(page);
    const plain = await colourBetween(page, 'Ben', 'Cleo');
    await clickNode(page, 'Ben');
    await expect(narration(page)).toContainText('Ben makes a transaction');
    await button(page, 'Step forward').click();
    await button(page, 'Step forward').click();
    await expect(narration(page)).toHaveText('Cleo flips the coin, and passes it on to Dev.');
    await expect.poll(() => colourBetween(page, 'Ben', 'Cleo')).not.toBe(plain);
    await page.getByRole('radio', { name: 'What the adversary sees' }).check();
    await expect(narration(page)).toHaveText('The adversary has not seen the stem.');
    await expect.poll(() => colourBetween(page, 'Ben', 'Cleo')).toBe(plain);
    await button(page, 'Step forward').click();
    await expect(narration(page)).toHaveText('Adversary Eli gets a transaction from Dev.');
    await button(page, 'Step back').click();
    await expect(narration(page)).toHaveText('The adversary has not seen the stem.');
    await clickNode(page, 'Eli');
    await expect(narration(page)).toHaveText('Eli is an adversary. Choose another sender.');
  });

  test('a class guesses, and a change of scenario ends the game', async ({ page }) => {
    await openNetwork(page, /^One hub/);
    await follow(page);
    await page.getByRole('radio', { name: 'Guess the sender' }).check();
    const score = page.getByRole('status', { name: 'Score' });
    const predecessor = async () => {
      await expect(narration(page)).toContainText('Adversary Mia gets a payment from');
      return /from (\w+)/.exec(await narration(page).textContent())[1];
    };
    const first = await predecessor();
    await expect(page.getByRole('radio', { name: 'What happened' })).toBeDisabled();
    await expect(posterior(page)).toBeHidden();
    await clickNode(page, first);
    await expect(narration(page)).toContainText(
      `Right, it was ${first}. The posterior gave ${first} 100%.`,
    );
    await expect(posterior(page)).toContainText(`From ${first} to adversary Mia`);

    await button(page, 'Next round').click();
    const second = await predecessor();
    await clickNode(page, second === 'Ada' ? 'Ben' : 'Ada');
    await expect(narration(page)).toContainText(`No, it was ${second}.`);
    await clickNode(page, second);
    await expect(narration(page)).toHaveText(`The posterior gave ${second} 100%.`);
    await expect(score).toHaveText('You 1/2 · Best guess 2/2');

    await toggleByName(page, 'Mia');
    await expect(narration(page)).toContainText('With no adversaries');
    await expect(score).toHaveText('You 0/0 · Best guess 0/0');
  });

  test('the keyboard does it all', async ({ page }) => {
    await openExplore(page);
    await button(page, 'Follow one payment').press('Enter');
    await expect(button(page, 'Draw at random')).toBeFocused();
    await page.keyboard.press('Enter');
    await expect(narration(page)).toContainText('picks a route');
    await page.keyboard.press('ArrowRight');
    await expect(narration(page)).toContainText('hands the payment');
    await page.keyboard.press('End');
    await expect(posterior(page)).toBeVisible();
    await page.getByRole('combobox', { name: 'Find a sender' }).fill('Zoe');
    await page.keyboard.press('Enter');
    await expect(narration(page)).toContainText('Zoe pays');
    await networkCanvas(page).press('ArrowRight');
    await page.keyboard.press('Enter');
    await expect(narration(page)).toContainText('Mia is an adversary');
    await button(page, 'Draw at random').press('Escape');
    await expect(button(page, 'Follow one payment')).toBeFocused();
    await expect(posterior(page)).toBeVisible();
  });

  test('every scheme reaches a posterior on 1,000 nodes, where the working is refused', async ({
    page,
  }) => {
    await openNetwork(page, /^k-out/);
    await follow(page);
    for (const scheme of ['Crowds', 'Diffusion', 'Monero', 'Lightning']) {
      if (scheme === 'Lightning') await page.getByRole('radio', { name: scheme }).check();
      else
        await page.getByRole('combobox', { name: 'Other schemes' }).selectOption({ label: scheme });
      await expect(narration(page)).toContainText('or draw one at random');
      await button(page, 'Draw at random').click();
      await expect(button(page, 'Step forward')).toBeEnabled();
      await page.keyboard.press('End');
      await expect(narration(page)).toContainText(/real sender|named outright/);
      await expect(posterior(page)).toBeVisible();
    }
    await page.getByRole('radiogroup', { name: 'Observations' }).getByRole('radio').nth(1).click();
    await expect(narration(page)).toBeHidden();
    await button(page, 'Show the working').click();
    await expect(working(page)).toContainText('up to 100 nodes, and this one has 1,000');
  });

  test('the working has the real numbers, traces paths and follows the scenario', async ({
    page,
  }) => {
    await openNetwork(page, /^A Dandelion ring/);
    await page.getByRole('radio', { name: /^From Dev to adversary Eli/ }).check();
    await button(page, 'Show the working').click();
    const ben = working(page).getByRole('row', { name: /^Ben/ });
    await expect(ben.getByRole('cell')).toHaveText(['0.1', '0.81', '29.9%']);
    await ben.getByRole('radio').check();
    await expect(button(page, 'Posterior of Ben: 0.299')).toContainText(
      '\\frac{0.1 \\times 0.81}{0.271}',
    );
    await expect(working(page).getByRole('region', { name: 'Entropy' })).toContainText('1.58 bits');
    await expect(working(page)).toContainText('Every path from it to Dev meets an adversary');

    await button(page, 'Hide the working').focus();
    await page.mouse.move(0, 0);
    const plain = await colourBetween(page, 'Ben', 'Cleo');
    const term = button(page, 'Ben to Cleo to Dev to Eli: 0.81');
    await term.hover();
    await expect.poll(() => colourBetween(page, 'Ben', 'Cleo')).not.toBe(plain);
    await page.mouse.move(0, 0);
    await expect.poll(() => colourBetween(page, 'Ben', 'Cleo')).toBe(plain);
    await term.focus();
    await expect.poll(() => colourBetween(page, 'Ben', 'Cleo')).not.toBe(plain);

    await typeInto(page, 'Forwarding probability', '0.5');
    await expect(ben.getByRole('cell')).toHaveText(['0.1', '0.25', '14.3%']);
  });

  test('a clicker steps the story in presenter mode', async ({ page }) => {
    await openExplore(page);
    await follow(page);
    await button(page, /^Present/).click();
    await button(page, 'Draw at random').click();
    await expect(narration(page)).toContainText('picks a route');
    await networkCanvas(page).press('PageDown');
    await expect(narration(page)).toContainText('hands the payment');
    await page.keyboard.press('PageUp');
    await expect(narration(page)).toContainText('picks a route');
  });

  test('a recipient can be followed, on a phone too', async ({ page }) => {
    await openExplore(page);
    await page.getByText('More settings').click();
    await page.getByRole('combobox', { name: 'Who is sought' }).selectOption('recipient');
    await page.setViewportSize({ width: 375, height: 740 });
    await follow(page);
    expect((await networkCanvas(page).boundingBox()).height).toBeGreaterThan(300);
    await clickNode(page, 'Zoe');
    await expect(narration(page)).toContainText('pays Zoe');
    await button(page, 'Step forward').press('End');
    await expect(narration(page)).toContainText('the real recipient, Zoe');
  });

  test('names stay text in the working', async ({ page }) => {
    const [tex, html] = ['\\frac{1}{$x^', '<b>bold</b>'];
    await openExplore(page);
    await dropFile(page, 'names.csv', `source,target\n${tex},${html}\n${html},hub\nhub,end\n`);
    await expect(button(page, /^Choose a network/)).toContainText('4 nodes');
    await button(page, /^Clear/).click();
    await toggleByName(page, 'hub');
    await page.getByRole('radio', { name: /^From <b>bold/ }).check();
    await button(page, 'Show the working').click();
    await working(page).getByRole('radio', { name: tex }).check();
    await expect(working(page)).toContainText(`${tex} → ${html} → hub → end`);
  });

  for (const colorScheme of ['light', 'dark'] as const) {
    test(`axe finds no fault in the ${colorScheme} theme`, async ({ page }) => {
      await page.emulateMedia({ colorScheme });
      await openExplore(page);
      await button(page, 'Show the working').click();
      await follow(page);
      await page.getByRole('radio', { name: 'Guess the sender' }).check();
      await expect(narration(page)).toContainText('gets a payment');
      await clickNode(page, 'Ada');
      await expect(working(page).getByRole('table')).toBeVisible();
      await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
      const { violations } = await new AxeBuilder({ page })
        .include('[data-docked]')
        .include('[aria-label="The working"]')
        .analyze();
      expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
    });
  }
});
