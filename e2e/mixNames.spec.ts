import { button, dropFile, expect, result, test } from './support/page';

const SIZES = [
  { width: 390, height: 844 },
  { width: 1280, height: 720 },
  { width: 1440, height: 900 },
];
const LONG = 'maximiliane.featherstonehaugh@research.department.example.org';
const DESK = 'customer.support.and.complaints@averylongcompanyname.example.com';

const seats = (page) => page.getByRole('list', { name: 'Senders' }).getByRole('listitem');

/** One round for each list of senders, all of whom write to one receiver. */
async function openRounds(page, rounds, receiver) {
  await page.goto('./#/mixes');
  await expect(result(page)).toContainText('After 60 rounds');
  const rows = rounds.flatMap((senders, t) => senders.map((name) => `${t},${name},${receiver}`));
  await dropFile(page, 'names.csv', ['round,sender,receiver', ...rows].join('\n'));
  await expect(result(page)).toContainText(`After ${rounds.length} round`);
}

/** The names of which the browser hides a part. */
const clipped = (page) =>
  seats(page)
    .locator('> span')
    .evaluateAll((spans) =>
      spans
        .filter(
          (one) => one.scrollWidth > one.clientWidth || one.scrollHeight > one.clientHeight + 2,
        )
        .map((one) => one.textContent),
    );

const linesOf = (locator) =>
  locator.evaluate((element) => {
    const text = document.createRange();
    text.selectNodeContents(element.lastChild);
    return new Set([...text.getClientRects()].map(({ top }) => top)).size;
  });

for (const viewport of SIZES) {
  test.describe(`at ${viewport.width} px`, () => {
    test.use({ viewport });

    test('a short name is whole beside its percentage', async ({ page }) => {
      await openRounds(page, [['ann'], ['user20']], 'bank');
      await expect(seats(page)).toHaveText(['ann', 'user20100%']);
      expect(await clipped(page)).toEqual([]);
    });

    test('a short name is whole in a crowd', async ({ page }) => {
      const names = Array.from({ length: 20 }, (_, k) => `user${20 + k}`);
      await openRounds(page, [names.flatMap((name) => Array(4).fill(name))], 'bank');
      await expect(seats(page).first().locator('> span')).toHaveText('user20');
      expect(await clipped(page)).toEqual([]);
    });

    test('a long name is shortened once, and leaves short ones their size', async ({ page }) => {
      await openRounds(page, [['ann'], [LONG]], DESK);
      await expect(seats(page)).toHaveText(['ann', /^maxim.*….*org100%$/]);
      expect(await clipped(page)).toEqual([]);
      const ann = seats(page).first();
      const size = await ann.evaluate((seat) => getComputedStyle(seat).fontSize);
      await expect(ann.locator('> span')).toHaveCSS('font-size', size);
    });
  });
}

test('on a phone, long names keep to one line and leave a table its numbers', async ({ page }) => {
  await page.setViewportSize(SIZES[0]);
  await openRounds(page, [['ann'], [LONG]], DESK);
  await button(page, DESK).click();
  await expect(result(page)).toContainText(`to ${DESK}`);
  await expect(page.getByText(/^After 2 rounds.* to customer\S*…\S*\.com/)).toBeVisible();
  for (const name of [
    seats(page).last().locator('> span'),
    button(page, DESK).locator('> span'),
    page.getByText(/^Red: /),
  ])
    expect(await linesOf(name)).toBe(1);

  for (const title of ['Who writes to', 'Who sent this']) {
    const chart = page.getByRole('figure', { name: title });
    await button(chart, 'Show as a table').click();
    const table = chart.getByRole('region');
    await expect(table).toContainText(LONG);
    await expect(table.getByRole('cell').nth(1)).toHaveText(/%$/);
    expect(await table.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  }
});
