import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import AxeBuilder from '@axe-core/playwright';
import { formatBits, formatShare } from '../src/engine/format';
import {
  button,
  dropFile,
  expect,
  exportChart,
  figure,
  result,
  test,
  typeInto,
} from './support/page';
import { heldCall, holdCalls, installGate } from './support/workers';

const HOSTILE = '<img src=x onerror=f()>';
const CSV = `round,sender,receiver\n0,ann,bob\n0,cy,dee\n1,ann,bob\n1,${HOSTILE},eve\n`;

const choose = (page, name) => page.getByRole('radio', { name, exact: true }).check();
const field = (page, name) => page.getByRole('textbox', { name, exact: true });
const messages = (page) => page.getByRole('toolbar', { name: 'Messages' }).getByRole('button');
const rounds = (page) => page.getByRole('slider', { name: 'Rounds observed' });
const attackWith = (page, attack) =>
  page.getByRole('combobox', { name: 'Attack' }).selectOption(attack);

function disclose(...args) {
  const command = ['dist/cli/main.js', 'disclose', '--workers', '1', '--json', ...args];
  return JSON.parse(execFileSync(process.execPath, command, { encoding: 'utf8' }));
}

async function chartRows(page, title) {
  const lines = String(await exportChart(page, title, 'CSV'))
    .trim()
    .split(/\r?\n/);
  return lines.slice(1).map((line) => line.split(','));
}

async function save(page, menu, item) {
  await button(page, menu).click();
  const download = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: item }).click();
  return readFile(await (await download).path(), 'utf8');
}

test.beforeEach(async ({ page }) => {
  await page.goto('./#/mixes');
  await expect(result(page)).toContainText('After 60 rounds');
});

test('opens on a small mix, with the figures and posteriors of the command line', async ({
  page,
}) => {
  const { predicted, actual, guesses, assumedContacts, activityOnly, withoutTwins } = disclose();
  await expect(figure(page, 'Predicted')).toHaveText(formatShare(predicted));
  await expect(figure(page, 'Actual')).toHaveText(formatShare(actual.share));
  await expect(figure(page, 'By activity')).toHaveText(formatShare(activityOnly.actual));
  await expect(page.getByText('Estimated from the trace')).toContainText(`${assumedContacts}`);
  await expect(messages(page)).toHaveCount(4);

  const { receiver, sender, probability, entropy } = guesses.at(-1);
  await page.getByRole('button', { name: `Message 4, to ${receiver}, guess: ${sender}` }).click();
  const title = `Who sent this message to ${receiver}?`;
  await expect(page.getByRole('figure', { name: title })).toContainText(formatBits(entropy));
  const [likeliest] = await chartRows(page, title);
  expect(likeliest[0]).toBe(sender);
  expect(Number(likeliest[1])).toBeCloseTo(probability, 5);
  // Node and the browser may round a logarithm's last digit differently.
  expect(JSON.parse(await save(page, 'Export', 'Guesses as JSON')).guesses).toEqual(
    guesses.map((guess) => ({
      ...guess,
      probability: expect.closeTo(guess.probability, 9),
      entropy: expect.closeTo(guess.entropy, 9),
    })),
  );

  const boxes = await chartRows(page, 'Entropy against rounds observed');
  expect(boxes.map(([rounds]) => rounds)).toEqual(['1', '2', '4', '8', '16', '32', '60']);
  expect(Number(boxes[6][2])).toBeLessThan(Number(boxes[1][2]));
  const curve = await chartRows(page, 'Predicted against actual success');
  expect(Number(curve.at(-1)[2])).toBe(withoutTwins.actual.share);
});

test('gives the command line’s guesses where the sampler has twins to choose among', async ({
  page,
}) => {
  await typeInto(page, 'Round size', '8');
  await typeInto(page, 'Contacts', '4');
  const { guesses, actual } = disclose('--round-size', '8', '--contacts', '4');
  await expect(figure(page, 'Actual')).toHaveText(formatShare(actual.share));
  const saved = JSON.parse(await save(page, 'Export', 'Guesses as JSON')).guesses;
  expect(saved.map(({ probability }) => probability)).toEqual(
    guesses.map(({ probability }) => expect.closeTo(probability, 9)),
  );
});

test('a Red receiver’s profiles sharpen as rounds are added', async ({ page }) => {
  await button(page, 'R9').click();
  await expect(result(page)).toContainText('to R9');
  const widthAfter = async (count) => {
    await rounds(page).fill(String(count));
    await expect(result(page)).toContainText(`After ${count} rounds`);
    const rows = await chartRows(page, 'Who writes to R9?');
    expect(rows).toHaveLength(12);
    return rows.reduce((total, [, , low, high]) => total + (high - low), 0);
  };
  expect(await widthAfter(4)).toBeGreaterThan(2 * (await widthAfter(60)));
  await button(page, 'R9').click();
  await expect(result(page)).toContainText('240 messages.');
});

test('plays from the first round, and undoes that as one step', async ({ page }) => {
  await button(page, 'Play').click();
  await expect.poll(async () => Number(await rounds(page).inputValue())).toBeLessThan(60);
  await expect.poll(async () => Number(await rounds(page).inputValue())).toBeGreaterThan(2);
  await button(page, 'Pause').click();
  await button(page, 'Undo').click();
  await expect(result(page)).toContainText('After 60 rounds');
  await expect(button(page, 'Undo')).toBeDisabled();
});

test('works by keyboard, and without motion', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await button(page, 'Previous round').press('Enter');
  await expect(result(page)).toContainText('After 59 rounds');
  expect(
    await page.evaluate(
      () =>
        document
          .querySelector('main')
          .getAnimations({ subtree: true })
          .filter((a) => a instanceof CSSAnimation).length,
    ),
  ).toBe(0);
  await button(page, 'Reveal the truth').focus();
  for (const key of ['Tab', 'End', 'Enter']) await page.keyboard.press(key);
  await expect(messages(page).last()).toHaveAttribute('aria-pressed', 'true');
  for (const key of ['Tab', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await expect(result(page)).toContainText('to R2.');
});

test('reveals the simulated truth of a pool mix, and of its contacts', async ({ page }) => {
  await choose(page, 'Pool');
  await expect(result(page)).toContainText('After 120 rounds');
  await button(page, 'First round').click();
  await expect(page.getByText('2 kept back')).toBeVisible();
  await expect(messages(page)).toHaveCount(2);
  await expect(page.getByText('Simulated truth')).toHaveCount(0);
  await button(page, 'Reveal the truth').click();
  await expect(messages(page).first()).toHaveAccessibleName(/right|wrong/);

  await rounds(page).press('End');
  await choose(page, 'Contacts');
  await expect(page.getByRole('status', { name: 'Contacts' })).toContainText(
    'Simulated truth: 24 named pairs wrote.',
  );
  const canvas = page.getByRole('application', { name: 'Inferred contacts' });
  await canvas.click({ position: await canvas.evaluate((surface) => surface.locateNode('R3')) });
  await expect(result(page)).toContainText('to R3.');
});

test('runs every attack, takes an assumption, and says when chains disagree', async ({ page }) => {
  for (const attack of ['sda', 'nsda', 'pmda', 'lsda', 'red-blue']) {
    await attackWith(page, attack);
    await expect(result(page)).toContainText(
      formatShare(disclose('--attack', attack).actual.share),
    );
  }
  await attackWith(page, 'black-box');
  await typeInto(page, 'Assumed contacts', '8');
  const { predicted } = disclose('--assumed-contacts', '8');
  await expect(figure(page, 'Predicted')).toHaveText(formatShare(predicted));

  await page.getByText('More about the attack').click();
  await typeInto(page, 'Samples', '2');
  await typeInto(page, 'Prior', '1');
  await expect(figure(page, 'Repeat runs')).toHaveText('Differ');
  await expect(result(page)).toContainText('The chains disagree');
});

test('an imported trace says whether it was read as a pool', async ({ page }) => {
  await dropFile(page, 'mine.csv', CSV);
  await expect(page.getByText('Read as a threshold mix')).toBeVisible();
  const rows = ['0,ann,,', '0,bob,,', '1,cy,dee,bob', '2,,dee,cy', '2,,eve,ann'];
  await dropFile(page, 'kept.csv', ['round,sender,receiver,true_sender', ...rows].join('\n'));
  await expect(page.getByText(/Opened kept\.csv.*read as a pool mix/)).toBeVisible();
  await expect(page.getByText('Read as a pool mix: a message can leave')).toBeVisible();
  await expect(result(page)).toContainText(/After 3 rounds, .*attack names/);
});

test('imports and exports traces, and a bad file changes nothing', async ({ page }) => {
  const before = await result(page).textContent();
  const exported = await save(page, 'Export', 'Trace as JSON');
  await dropFile(page, 'mine.csv', CSV);
  await expect(result(page)).toContainText(/After 2 rounds, .* attack expects/);
  await expect(page.getByRole('list', { name: 'Senders' })).toContainText(HOSTILE);
  await expect(button(page, 'Reveal the truth')).toBeHidden();
  expect(await save(page, 'Export', 'Trace as CSV')).toBe(CSV);

  await dropFile(page, 'lopsided.csv', `${CSV}1,ann,\n`);
  await expect(page.getByRole('alert')).toContainText('lopsided.csv: Round 1 has 3 senders');
  await expect(result(page)).toContainText('After 2 rounds');

  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Open a trace').click();
  const file = { name: 'trace.json', mimeType: 'application/json', buffer: Buffer.from(exported) };
  await (await chooser).setFiles(file);
  await expect(result(page)).toHaveText(before);
  await expect(page.getByText('Imported trace')).toBeVisible();
});

for (const width of [1440, 390]) {
  test(`at ${width} px, a new trace brings back the headline, and a new round does not`, async ({
    page,
  }) => {
    await page.setViewportSize({ width, height: 844 });
    const foot = page.getByText('Compare the attacks');
    const headline = page.getByText('Imported trace');
    await foot.scrollIntoViewIfNeeded();
    await dropFile(page, 'mine.csv', CSV);
    await expect(result(page)).toContainText('After 2 rounds');
    await expect(headline).toBeInViewport({ ratio: 1 });

    await foot.scrollIntoViewIfNeeded();
    await button(page, 'Previous round').dispatchEvent('click');
    await expect(result(page)).toContainText('After 1 round');
    await expect(headline).not.toBeInViewport();
  });
}

test('says when there is nothing to find, and charts how honest the probabilities are', async ({
  page,
}) => {
  const bins = await chartRows(page, 'Can its probabilities be believed?');
  expect(bins.map((bin) => Number(bin[4]))).toEqual(
    disclose().reliability.map((bin) => bin.messages),
  );

  await page.getByText('More about the traffic').click();
  await typeInto(page, 'Busy senders', '1.5');
  await typeInto(page, 'To strangers', '100%');
  await expect(result(page)).toContainText('no clear sign of lasting contacts');
  const { activityOnly } = disclose('--sender-skew', '1.5', '--strangers', '100%');
  await expect(figure(page, 'By activity')).toHaveText(formatShare(activityOnly.actual));
  await choose(page, 'Contacts');
  await expect(page.getByRole('status', { name: 'Contacts' })).toContainText(
    'No contact is named: there is no clear sign',
  );

  await typeInto(page, 'Users', '80');
  await typeInto(page, 'Rounds', '1000');
  await expect(page.getByText('No one stands out as a contact')).toBeVisible();
});

test('compares the attacks on a trace without truth', async ({ page }) => {
  await dropFile(page, 'mine.csv', await save(page, 'Export', 'Trace as CSV'));
  await expect(result(page)).toContainText('expects to name');
  await page.getByText('Compare the attacks').click();
  await expect(page.getByRole('figure', { name: 'Predicting unseen' })).toBeInViewport({
    ratio: 1,
  });
  const { attacks } = disclose('--compare').comparison;
  const rows = await chartRows(page, 'Predicting unseen rounds');
  expect(rows.map(([, bits]) => Number(bits))).toEqual(
    attacks.map(({ heldOutBits }) => expect.closeTo(heldOutBits, 9)),
  );
  await expect(page.getByRole('row', { name: /^SDA/ })).toContainText(
    formatShare(attacks[1].agreesWith['black-box'], 0),
  );
  await expect(page.getByRole('figure', { name: 'Senders named correctly' })).toBeHidden();
});

test('with the truth, the comparison leads with each attack’s actual success', async ({ page }) => {
  await page.getByText('Compare the attacks').click();
  const chart = page.getByRole('figure', { name: 'Senders named correctly' });
  await expect(chart).toBeInViewport({ ratio: 1 });
  await expect(chart.locator('text', { hasText: '%' })).toHaveText(
    disclose('--compare').comparison.attacks.map(({ actual }) => formatShare(actual.share)),
  );
});

test('the comparison says that one round is too few to hide any', async ({ page }) => {
  await dropFile(page, 'mine.csv', 'round,sender,receiver\n0,ann,bob\n0,cy,dee\n');
  await expect(result(page)).toContainText('After 1 round');
  await page.getByText('Compare the attacks').click();
  await expect(page.getByText('There are too few rounds to hide any')).toBeVisible();
  await expect(page.getByRole('figure', { name: 'Predicting unseen' })).toBeHidden();
});

test('a baseline without the truth points to the comparison', async ({ page }) => {
  const pointer = page.getByText(/^Without the truth.*“Compare the attacks”/);
  await attackWith(page, 'sda');
  await expect(figure(page, 'Predicted')).toHaveText('–');
  await expect(pointer).toBeHidden();
  await dropFile(page, 'mine.csv', CSV);
  await expect(pointer).toBeVisible();
  await expect(result(page)).toContainText('Compare the attacks');
  await attackWith(page, 'black-box');
  await expect(pointer).toBeHidden();
});

test('the success curve’s table shows percentages, and all of its cells', async ({ page }) => {
  const title = 'Predicted against actual success';
  const chart = page.getByRole('figure', { name: title });
  await chart.getByRole('button', { name: 'Show as a table' }).click();
  const table = chart.getByRole('region');
  await expect(table.getByRole('row')).toHaveCount(8);
  expect(String(await exportChart(page, title, 'CSV'))).toMatch(/^Rounds observed,Predicted,/);
  const [[observed, ...shares]] = await chartRows(page, title);
  await expect(table.getByRole('row').nth(1).getByRole('cell')).toHaveText([
    observed,
    ...shares.slice(0, 4).map((share) => formatShare(Number(share))),
  ]);
  for (const width of [1440, 375]) {
    await page.setViewportSize({ width, height: 900 });
    await expect.poll(() => table.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
    expect(await table.evaluate((box) => box.scrollHeight - box.clientHeight)).toBe(0);
  }
});

test('keeps a file’s round labels and long names, and its exports say what they are', async ({
  page,
}) => {
  const name = 'firstname.lastname@example.org';
  await dropFile(page, 'log.csv', `round,sender,receiver\n1001,${name},bank\n1002,${name},bank\n`);
  await expect(page.getByText('Round 1002 (2 of 2)')).toBeVisible();
  await expect(result(page)).toContainText('After 2 rounds');
  await expect(page.getByRole('list', { name: 'Senders' })).toContainText(name);
  expect(String(await exportChart(page, 'Who writes to bank?', 'SVG'))).toContain(`${name}</text>`);
  const download = page.waitForEvent('download');
  const guesses = await save(page, 'Export', 'Guesses as CSV');
  expect((await download).suggestedFilename()).toBe('log-black-box-guesses.csv');
  expect(guesses).toMatch(/\n1001,0,bank,.*Black-box on log\.csv.*\n1002,0,bank,/);
});

test('the position counts the rounds seen, also in a file that counts from 0 and past 999', async ({
  page,
}) => {
  await attackWith(page, 'sda');
  await typeInto(page, 'Rounds', '1000');
  await expect(rounds(page)).toHaveAttribute('aria-valuetext', 'Round 1,000 of 1,000');
  await dropFile(page, 'mine.csv', CSV);
  await expect(page.getByText('Round 1 (2 of 2)')).toBeVisible();
  await button(page, 'First round').click();
  await expect(page.getByText('Round 0 (1 of 2)')).toBeVisible();
});

test('Trace as CSV keeps the truth of a file, and not of a simulation', async ({ page }) => {
  expect(await save(page, 'Export', 'Trace as CSV')).not.toContain('true_sender');
  await dropFile(page, 'mine.json', await save(page, 'Export', 'Trace as JSON'));
  await expect(page.getByText('Opened mine.json')).toBeVisible();
  expect(await save(page, 'Export', 'Trace as CSV')).toContain('true_sender');
});

test('a long round label leaves the buttons free on a phone', async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 740 });
  await dropFile(page, 'log.csv', 'round,sender,receiver\n2026-03-01 09:00:00,ann,bob\n');
  const label = await page.getByText('(1 of 1)').boundingBox();
  expect(label.x + label.width).toBeLessThan((await button(page, 'Play fast').boundingBox()).x);
});

test('tells keys apart in its charts, and exports them whole', async ({ page }) => {
  const [red, ...keys] = ['a', 'b', 'c'].map((x) => `02${'0'.repeat(40)}${x}${'0'.repeat(23)}`);
  const rows = keys.map((key) => `1,${key},${red}`);
  await dropFile(page, 'keys.csv', ['round,sender,receiver', ...rows].join('\n'));
  await expect(result(page)).toContainText('After 1 round');
  for (const title of [`Who writes to ${red}?`, `Who sent this message to ${red}?`]) {
    const chart = page.getByRole('figure', { name: title });
    for (const letter of ['b', 'c'])
      await expect(chart.locator('text', { hasText: `0${letter}0` })).toBeVisible();
    expect(await chart.evaluate((box) => box.scrollWidth - box.clientWidth)).toBeLessThan(16);
    const svg = String(await exportChart(page, title, 'SVG'));
    for (const key of keys) expect(svg).toContain(`>${key}</text>`);
  }
});

test('choices survive a reload, a link, a file and undo', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await dropFile(page, 'mine.json', await save(page, 'Export', 'Trace as JSON'));
  await expect(page.getByText('Imported trace')).toBeVisible();
  await attackWith(page, 'red-blue');
  await rounds(page).fill('20');
  await button(page, 'Reveal the truth').click();
  await button(page, 'R4').click();
  await messages(page).last().click();
  const expectRestored = async (page) => {
    await expect(result(page)).toHaveText(/After 20 rounds.* to R4/);
    await expect(page.getByRole('combobox', { name: 'Attack' })).toHaveValue('red-blue');
    await expect(page.getByRole('list', { name: 'Key' })).toContainText('Truth from the file');
    await expect(messages(page).last()).toHaveAttribute('aria-pressed', 'true');
  };
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  await page.reload();
  await expectRestored(page);

  await button(page, 'Copy link').click();
  await expect(page.getByText('Link copied')).toBeVisible();
  const visitor = await context.newPage();
  await visitor.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expectRestored(visitor);
  await visitor.close();

  const scenario = await save(page, 'File', 'Save scenario');
  await button(page, 'Simulate instead').click();
  await expect(result(page)).toContainText('After 60 rounds');
  await button(page, 'Undo').click();
  await expectRestored(page);
  await button(page, 'Redo').click();
  await expect(result(page)).toContainText('After 60 rounds');
  await dropFile(page, 'scenario.json', scenario);
  await expectRestored(page);
});

test('refuses what is past a limit, and recovers', async ({ page }) => {
  await typeInto(page, 'Rounds', '5000');
  await typeInto(page, 'Round size', '5000');
  await expect(page.getByRole('alert')).toContainText('2,000,000');
  await expect(result(page)).toBeEmpty();
  await expect(messages(page)).toHaveCount(0);
  await choose(page, 'Small');
  await expect(result(page)).toContainText('After 60 rounds');
});

test('shows a first round in which nothing leaves the pool', async ({ page }) => {
  await choose(page, 'Pool');
  await typeInto(page, 'Pool size', '9');
  await typeInto(page, 'Users', '40');
  await button(page, 'First round').click();
  for (const attack of ['pmda', 'lsda', 'nsda', 'red-blue', 'black-box']) {
    await attackWith(page, attack);
    await expect(result(page)).toContainText('After 1 round, no message has reached');
  }
  await expect(page.getByText('4 kept back')).toBeVisible();
  await choose(page, 'Contacts');
  await expect(page.getByRole('status', { name: 'Contacts' })).toContainText('No contact is named');
});

test('a laptop shows all of a pool’s round of 16 messages', async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  const names = (prefix, length) => Array.from({ length }, (_, k) => `${prefix}${k}`);
  const edges = names('', 16 * 16).map((_, k) => [(k >> 3) & 1, k % 8, k >> 4, 1]);
  const trace = {
    rounds: [
      { senders: names('a', 8), receivers: [] },
      { senders: names('b', 8), receivers: names('r', 16), edges },
    ],
  };
  await dropFile(page, 'pool.json', JSON.stringify(trace));
  await expect(messages(page)).toHaveCount(16);
  for (const part of [
    button(page, 'r15'),
    page.getByText('Pool mix', { exact: true }),
    page.getByText('kept back'),
  ])
    await expect(part).toBeInViewport({ ratio: 1 });
});

test('a long run can be cancelled or replaced, and ends when the tab is left', async ({ page }) => {
  await page.getByText('More about the attack').click();
  await typeInto(page, 'Samples', '100000000');
  await typeInto(page, 'Prior', '1');
  const sampling = page.getByRole('progressbar', { name: 'Sampling' });
  await expect(sampling).toBeVisible();
  await expect(result(page)).toBeEmpty();
  await button(page, 'Cancel').click();
  await expect(figure(page, 'Predicted')).toBeHidden();

  await button(page, 'Run again').click();
  await expect(sampling).toBeVisible();
  // Explore shares the pool, so it would never answer if the chains still held the workers.
  await page.getByRole('link', { name: 'Explore' }).click();
  await choose(page, 'Dandelion');
  await expect(result(page)).toContainText('stems');

  await page.getByRole('link', { name: 'Mixes' }).click();
  await expect(sampling).toBeVisible();
  await attackWith(page, 'sda');
  await expect(result(page)).toContainText('After 60 rounds');
});

test('follows a hundred messages a round', async ({ page }) => {
  await attackWith(page, 'red-blue');
  await choose(page, 'Paper');
  await expect(result(page)).toContainText('After 256 rounds');
  await expect(messages(page)).toHaveCount(100);
  await messages(page).nth(57).click();
  await page.getByRole('button', { name: /^Make R\d+ Red/ }).click();
  await expect(page.getByRole('figure', { name: 'Who sent this' })).toContainText('Entropy');
  await expect(result(page)).toContainText(await field(page, 'Red receiver').inputValue());
});

for (const colorScheme of ['light', 'dark']) {
  test(`passes axe in the ${colorScheme} theme, and fits a phone`, async ({ page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await button(page, 'Reveal the truth').click();
    await button(page, 'R4').click();
    for (const picture of ['Rounds', 'Contacts']) {
      await choose(page, picture);
      await expect(result(page)).toContainText('to R4');
      await expect(page.getByRole('list', { name: 'Key' })).toBeVisible();
      await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
      expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    }
    await choose(page, 'Rounds');
    await page.setViewportSize({ width: 375, height: 740 });
    await expect(button(page, 'Play fast')).toBeInViewport({ ratio: 1 });
    await expect(button(page, 'R1')).toBeInViewport({ ratio: 1 });
  });
}

test('another Red receiver is scored from the result at hand', async ({ page }) => {
  await installGate(page);
  await page.reload();
  await expect(result(page)).toContainText('After 60 rounds');
  const boxCount = async () => (await chartRows(page, 'Entropy against rounds observed')).length;
  await expect.poll(boxCount).toBe(7);
  await holdCalls(page, 'mixes.');
  await button(page, 'R2').click();
  await expect(result(page)).toContainText('to R2.');
  const { predicted } = disclose('--target', 'R2');
  await expect(figure(page, 'Predicted')).toHaveText(formatShare(predicted));
  await expect.poll(boxCount).toBe(7);
  // A round that is new to the attack does need a worker.
  await button(page, 'Previous round').click();
  await heldCall(page);
});
