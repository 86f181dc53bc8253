// The snapshots are pictures: open one to judge a change, then accept it with `playwright test -u`.
import { readableSvg } from '../test/support/svg';
import { expect, exportChart, openExplore, test } from './support/page';

const CHARTS = {
  boxes: 'Entropy, change by change',
  histogram: 'Intercepted payments by entropy',
  posterior: 'Who is the sender?',
};

for (const [colorScheme, width] of [
  ['light', 1440],
  ['dark', 375],
]) {
  test(`the answer's figures export as they did, from a ${colorScheme} page ${width} px wide`, async ({
    page,
  }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    await openExplore(page);
    for (const [name, title] of Object.entries(CHARTS)) {
      await expect(page.getByRole('figure', { name: title }).locator('text').first()).toBeVisible();
      expect(readableSvg(await exportChart(page, title, 'SVG'))).toMatchSnapshot(`${name}.svg`);
    }
  });
}
