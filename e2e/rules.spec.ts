import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import {
  button,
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

const [CLOVER] = JSON.parse(readFileSync('test/known-answers/relay-rules.json', 'utf8'));

const choose = (within, name, label) =>
  within.getByRole('combobox', { name, exact: true }).selectOption({ label });
const rule = (page, number) => page.getByRole('group', { name: `Rule ${number}`, exact: true });
const move = (page, inRule, number) =>
  rule(page, inRule).getByRole('group', { name: `Move ${number}` });

async function startFrom(page, example) {
  await choose(page, 'Other schemes', 'Your own rules');
  await button(page, 'Start from').click();
  await page.getByRole('menuitem', { name: example, exact: true }).click();
}

async function downloadBy(page, name) {
  const download = page.waitForEvent('download');
  await button(page, name).click();
  return readFileSync(await (await download).path(), 'utf8');
}

test('Clover, built from no rules, gets its known answer, is compared, and travels in a link', async ({
  page,
  context,
  browser,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await openExplore(page);
  const edges = CLOVER.edges.map(([from, to]) => `${from},${to},Directed`);
  await dropFile(page, 'peers.csv', ['Source,Target,Type', ...edges].join('\n'));
  await expect(page.getByText('6 honest nodes')).toBeVisible();
  await choose(page, 'Other schemes', 'Your own rules');
  await typeInto(page, 'Name of the scheme', 'Four leaves');
  for (let added = 0; added < 3; added++) await button(page, 'Add a rule').click();
  await choose(rule(page, 2), 'Applies to', 'From an outbound peer');
  await choose(rule(page, 2), 'Action', 'pass to another outbound peer');
  await choose(rule(page, 3), 'Applies to', 'From an inbound peer');
  await choose(rule(page, 3), 'Action', 'pass to another inbound peer');
  await button(rule(page, 3), 'Add a move').click();
  await typeInto(move(page, 3, 1), 'Chance', 'p');
  await typeInto(page, 'p', '0.2');
  expect(JSON.parse(await downloadBy(page, 'Save'))).toEqual({
    ...CLOVER.scheme,
    name: 'Four leaves',
  });
  await button(page, 'Done').click();
  await button(page, 'Clear the adversaries').click();
  await toggleByName(page, CLOVER.adversaries[0]);

  const expectKnownAnswer = async (shown) => {
    const { intercepted, identified, entropy } = CLOVER.expected;
    await expect(figure(shown, 'Intercepted')).toContainText(`${(100 * intercepted).toFixed(1)}%`);
    await expect(figure(shown, 'Identified')).toContainText(`${(100 * identified).toFixed(1)}%`);
    await expect(figure(shown, 'Median entropy')).toContainText(entropy.median.toFixed(2));
  };
  await expectKnownAnswer(page);

  await page.getByRole('radio', { name: 'Compare' }).check();
  await button(page, 'Pin this result').click();
  await page.getByRole('radio', { name: 'Dandelion++' }).check();
  await expect(page.getByText('Scheme: Four leaves → Dandelion++')).toBeVisible();
  await expect(page.getByText(/The share intercepted (rises|falls) from 55.3%/)).toBeVisible();
  await choose(page, 'Other schemes', 'Your own rules');
  await expectKnownAnswer(page);

  await button(page, 'Copy link').click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain('#');
  const visitor = await browser.newPage();
  await visitor.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expectKnownAnswer(visitor);
  await button(visitor, 'Edit the rules').click();
  await expect(move(visitor, 3, 1).getByRole('textbox', { name: 'Chance' })).toHaveValue('p');
  await visitor.close();
});

test('a mistake is named in place, takes the result away, and is undone', async ({ page }) => {
  await openExplore(page);
  await startFrom(page, 'Clover');
  await expect(result(page)).toContainText('of stems');
  const sentence = await result(page).textContent();
  await button(rule(page, 3), 'Add a move').click();
  await typeInto(move(page, 3, 2), 'Chance', '90%');
  await expect(rule(page, 3).getByRole('alert')).toHaveText(
    'The chances add up to 1.1 with p = 0.2, which is over 1.',
  );
  await expect(page.getByRole('region', { name: 'Answer' })).toContainText(
    'Rule 3: The chances add up',
  );
  await expect(result(page)).toBeEmpty();
  expect((await new AxeBuilder({ page }).include('[data-wide]').analyze()).violations).toEqual([]);
  await button(page, 'Undo').click();
  await button(page, 'Undo').click();
  await expect(result(page)).toHaveText(sentence ?? '');

  await choose(rule(page, 2), 'Applies to', 'Any transaction');
  await expect(rule(page, 3)).toContainText('Rule 2 comes first whenever it would apply');
  await button(page, 'Use phases').click();
  const phase = rule(page, 2).getByLabel('In phase');
  await phase.fill('fluff');
  await phase.press('Enter');
  await expect(rule(page, 2)).toContainText('Nothing sets the phase "fluff"');
  await expect(page.getByRole('textbox', { name: 'Name of the scheme' })).toHaveValue(
    'Clover, changed',
  );
});

test('a dropped rule file becomes the scheme, with its words as text, and its parameter is swept', async ({
  page,
}) => {
  await openExplore(page);
  await dropFile(
    page,
    'bad.json',
    JSON.stringify({ ...CLOVER.scheme, rules: [{ moves: [{ to: 'moon' }] }] }),
  );
  await expect(page.getByText(/bad.json: rules\[0\].moves\[0\].to must be one of/)).toBeVisible();
  const parameters = { p: { default: 0.2, label: '<i>Coin</i>' } };
  await dropFile(
    page,
    'mine.json',
    JSON.stringify({ ...CLOVER.scheme, name: '<b>Mine</b>', parameters }),
  );
  await expect(page.getByRole('slider', { name: '<i>Coin</i> slider' })).toHaveValue('0.2');
  await expect(result(page)).toContainText('of stems');
  await page.getByRole('link', { name: 'Experiments' }).click();
  await page.getByRole('button', { name: 'Sweep my scenario' }).click();
  await choose(page, 'Vary', '<i>Coin</i> (p)');
  await expect(page.getByRole('status', { name: 'Sweep' })).toHaveText('Finished');
  await expect(page.getByRole('figure').getByRole('button', { name: /: median/ })).toHaveCount(3);
  const svg = String(await exportChart(page, /Coin/i, 'SVG'));
  expect(svg).toContain('&lt;b&gt;Mine&lt;/b&gt;');
  expect(svg).not.toMatch(/<[bi]>/);
});

test('a visible hop counter is worked out, and played back rule by rule', async ({ page }) => {
  await openExplore(page);
  await startFrom(page, 'Visible hop counter');
  await expect(result(page)).toContainText('52.8%');
  await button(page, 'Show the working').click();
  await expect(page.getByRole('region', { name: 'The working' })).toContainText(
    'the holder’s rule',
  );
  await button(page, 'Follow one transaction').click();
  await button(page, 'Draw at random').click();
  await expect(
    page
      .getByText(/holds its own transaction, in phase start. Rule 1 says to pass to a peer/)
      .first(),
  ).toBeVisible();
});
