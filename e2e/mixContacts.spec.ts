import { button, dropFile, expect, result, test, typeInto } from './support/page';

const ROUND_SIZE = 5;
const DESKTOP = { width: 1440, height: 900 };
const PHONE = { width: 375, height: 740 };

const caption = (page) => page.getByRole('status', { name: 'Contacts' });
const showContacts = (page) => page.getByRole('radio', { name: 'Contacts', exact: true }).check();

/** Everyone has three contacts. The truth belies three senders, so that some ties are wrong. */
function traceCsv(people, rounds) {
  let state = 1;
  const below = (count) => {
    state = (state * 48271) % 2147483647;
    return state % count;
  };
  const contacts = Array.from({ length: people }, () => [0, 1, 2].map(() => below(people)));
  const rows = ['round,sender,receiver,true_sender'];
  for (let round = 0; round < rounds; round++) {
    const senders = Array.from({ length: ROUND_SIZE }, () => below(people));
    const truth = [...senders];
    senders.forEach((sender, at) => {
      const next = (at + 1) % ROUND_SIZE;
      if (sender < 3) [truth[at], truth[next]] = [truth[next], truth[at]];
    });
    senders.forEach((sender, at) => {
      rows.push(`${round},s${sender},r${contacts[sender][below(3)]},s${truth[at]}`);
    });
  }
  return rows.join('\n');
}

/** How many pixels over the plain graph have the colour that the key gives this entry. */
async function pixelsLike(page, entry) {
  const colour = await page
    .getByRole('list', { name: 'Key' })
    .getByText(entry, { exact: true })
    .locator('i')
    .evaluate((mark) => getComputedStyle(mark).borderTopColor);
  const wanted = colour.match(/\d+/g).slice(0, 3).map(Number);
  return page.getByRole('application', { name: 'Inferred contacts' }).evaluate((surface, rgb) => {
    let count = 0;
    for (const canvas of surface.querySelectorAll('canvas')) {
      const data = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data;
      for (let at = 0; data && at < data.length; at += 4) {
        if (data[at + 3] > 60 && rgb.every((part, i) => Math.abs(data[at + i] - part) < 8)) count++;
      }
    }
    return count;
  }, wanted);
}

test.beforeEach(async ({ page }) => {
  await page.goto('./#/mixes');
  await expect(result(page)).toContainText('After 60 rounds');
});

test('colours the ties of a large graph by the truth', async ({ page }) => {
  await dropFile(page, 'mail.csv', traceCsv(100, 600));
  await expect(result(page)).toContainText('After 600 rounds');
  await showContacts(page);
  await expect(caption(page)).toHaveText(/^[23]\d\d contacts more likely than not\.$/);
  await button(page, 'Reveal the truth').click();
  await expect(caption(page)).toContainText(
    /Truth from the file: 2\d\d named pairs wrote, [1-9]\d* did not; \d+ others wrote\.$/,
  );
  for (const size of [DESKTOP, PHONE]) {
    await page.setViewportSize(size);
    await expect.poll(() => pixelsLike(page, 'Wrote')).toBeGreaterThan(1000);
    await expect.poll(() => pixelsLike(page, 'Did not write')).toBeGreaterThan(50);
  }
});

test('a hundred people fill the picture, and the notice leaves the slider free', async ({
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await dropFile(page, 'mail.csv', traceCsv(100, 200));
  const notice = await page.getByText('Opened mail.csv').locator('..').boundingBox();
  const position = await page.getByText(/^Round \d+ /).boundingBox();
  expect(notice.y + notice.height).toBeLessThan(position.y);
  await expect(result(page)).toContainText('After 200 rounds');
  await showContacts(page);
  const filled = (surface) => {
    const names = Array.from({ length: 100 }, (_, k) => [`ss${k}`, `rr${k}`]).flat();
    const heights = names.flatMap((name) => surface.locateNode(name)?.y ?? []);
    return (Math.max(...heights) - Math.min(...heights)) / surface.clientHeight;
  };
  const picture = page.getByRole('application', { name: 'Inferred contacts' });
  await expect.poll(() => picture.evaluate(filled)).toBeGreaterThan(0.8);
});

test('a card names a person without an internal id', async ({ page }) => {
  await showContacts(page);
  const picture = page.getByRole('application', { name: 'Inferred contacts' });
  await expect(async () => {
    await picture.hover({
      position: await picture.evaluate((surface) => surface.locateNode('R3')),
    });
    expect(await page.getByRole('tooltip').allTextContents()).toEqual([
      expect.stringMatching(/^R3\d+ neighbour/),
    ]);
  }).toPass();
});

test('tables leave out empty columns and hide no rows', async ({ page }) => {
  const tableOf = async (name) => {
    const chart = page.getByRole('figure', { name });
    await button(chart, 'Show as a table').click();
    return chart.getByRole('region');
  };
  const entropy = await tableOf('Entropy against rounds observed');
  await expect(entropy.getByRole('columnheader').nth(1)).toHaveText('Median (bits)');
  await dropFile(page, 'mail.csv', traceCsv(30, 40));
  await expect(result(page)).toContainText('After 40 rounds');
  const reliability = await tableOf('Can its probabilities be believed?');
  expect(await reliability.getByRole('row').count()).toBeGreaterThanOrEqual(8);
  expect(await reliability.evaluate((box) => box.scrollHeight - box.clientHeight)).toBe(0);
  await dropFile(page, 'blind.csv', traceCsv(12, 20).replace(/,\w+$/gm, ''));
  const success = await tableOf('Predicted success');
  await expect(success.getByRole('columnheader')).toHaveText(['Rounds', 'Predicted']);
});

test('says what the figures assume', async ({ page }) => {
  await typeInto(page, 'Assumed contacts', '3');
  await expect(page.getByText(/assume 3 contacts each.*“auto”, learns this/)).toBeVisible();
});

test('does not call the pairs that wrote missed contacts', async ({ page }) => {
  await page.getByText('More about the traffic').click();
  await typeInto(page, 'To strangers', '100%');
  await expect(result(page)).toContainText('no clear sign of lasting contacts');
  await showContacts(page);
  await button(page, 'Reveal the truth').click();
  await expect(caption(page)).toHaveText(
    /^No contact is named: .* Simulated truth: \d+ pairs wrote at least once\.$/,
  );
  await expect(page.getByRole('list', { name: 'Key' })).toContainText('Wrote, not named');
  await page.setViewportSize(PHONE);
  const lines = (text) => text.clientHeight / Number.parseFloat(getComputedStyle(text).lineHeight);
  await expect.poll(() => caption(page).evaluate(lines)).toBeLessThan(3.5);
});

test('counts only those who wrote to Red under Red-Blue', async ({ page }) => {
  await page.getByRole('combobox', { name: 'Attack' }).selectOption('red-blue');
  await showContacts(page);
  await button(page, 'Reveal the truth').click();
  await expect(caption(page)).toContainText(/\d+ named senders? wrote to Red[,;.]/);
});

const SWEEP = 'Sweep by rounds in Experiments';
const varied = (page) =>
  page.getByRole('combobox', { name: 'Vary', exact: true }).locator('option:checked');

test('sweeps an imported trace by the rounds observed, in one click', async ({ page }) => {
  await dropFile(page, 'mine.csv', traceCsv(12, 40));
  await expect(result(page)).toContainText('After 40 rounds');
  await expect(button(page, SWEEP)).not.toBeInViewport();
  await button(page, SWEEP).click();
  const expectSwept = async () => {
    await expect(page.getByText('Imported trace: mine.csv.')).toBeVisible();
    await expect(varied(page)).toHaveText(/observed/i);
    await expect(page.getByRole('textbox', { name: 'Values' })).toHaveValue(
      /^3, ?5, ?10, ?20, ?40$/,
    );
    await expect(
      page.getByRole('figure').getByRole('button', { name: /40/ }).first(),
    ).toBeVisible();
  };
  await expectSwept();
  expect(await page.getByText('can no longer be varied').count()).toBe(0);
  await page.reload();
  await expectSwept();
  await page.goBack();
  await expect(result(page)).toContainText('After 40 rounds');
});

test('sweeps a simulation by its rounds', async ({ page }) => {
  await button(page, SWEEP).click();
  await expect(varied(page)).toHaveText('Rounds');
  await expect(page.getByRole('textbox', { name: 'Values' })).toHaveValue(/^4, ?8, ?15, ?30, ?60$/);
  await expect(page.getByText('These count twins')).toBeVisible();
});

test('“Your own study” is of Mixes or Explore, whichever was open last', async ({ page }) => {
  const card = page.getByRole('region', { name: 'Your own study' });
  const visit = async (...tabs) => {
    for (const name of tabs) await page.getByRole('link', { name, exact: true }).click();
  };
  await visit('Experiments');
  await expect(card).toContainText('Vida Black-box on a simulated threshold mix of 12 users.');
  await visit('Explore', 'Experiments');
  await expect(card).toContainText(/scenario in Explore.*Adversaries:/);

  await visit('Mixes');
  await expect(result(page)).toContainText('After 60 rounds');
  await dropFile(page, 'mine.csv', traceCsv(10, 8));
  await expect(result(page)).toContainText('After 8 rounds');
  await visit('Learn', 'Experiments');
  await expect(card).toContainText(/scenario in Mixes.*Vida Black-box on mine\.csv\./);
  await button(card, 'Sweep my scenario').click();
  await expect(varied(page)).toHaveText('Rounds observed');
});

test('another measure replaces a suggested axis quietly, and says so of a typed one', async ({
  page,
}) => {
  const notice = page.getByText('can no longer be varied');
  const measure = page.getByRole('combobox', { name: 'Measure' });
  await page.getByRole('link', { name: 'Explore' }).click();
  await page.getByRole('link', { name: 'Experiments' }).click();
  await button(page, 'Sweep my scenario').click();
  await measure.selectOption({ label: 'Mix attacks' });
  await expect(varied(page)).toHaveText('Rounds');
  expect(await notice.count()).toBe(0);
  await typeInto(page, 'Values', '5, 7');
  await measure.selectOption('entropy');
  await expect(notice).toHaveText('Rounds can no longer be varied.');
});
