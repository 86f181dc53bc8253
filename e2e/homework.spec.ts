import { spawnSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import AxeBuilder from '@axe-core/playwright';
import { crowdAnswers, lineAnswers, otherSpies } from '../test/lessons/homeworkByHand';
import { clickNode, nodePoint } from './support/canvas';
import { button, dropFile, expect, test } from './support/page';

async function downloaded(page, name, path) {
  const download = page.waitForEvent('download');
  await button(page, name).click();
  await (await download).saveAs(path);
  return readFile(path, 'utf8');
}

async function linkShown(page) {
  const field = page.getByRole('dialog').getByRole('textbox', { name: 'Link' });
  await expect(field).not.toHaveValue('');
  return field.inputValue();
}

/** Reads the variant off the page, and answers from the textbook formulas. */
async function doHomework(page, student, { errs = false } = {}) {
  const step = page.getByRole('article');
  const numberAfter = async (pattern) => {
    await expect(step).toContainText(pattern);
    return Number(pattern.exec(await step.textContent())[1]);
  };
  await page.getByRole('textbox', { name: 'Your name or student number' }).fill(student);
  await button(page, 'Start').click();
  const crowd = {
    spies: await numberAfter(/controls (\d)/),
    pf: await numberAfter(/ is (0\.\d+)/),
  };
  const [first, second] = [0, 1].map((place) => step.getByRole('textbox').nth(place));
  const [ben, bits] = crowdAnswers(crowd);
  await first.fill(ben);
  await second.fill(errs ? '3' : bits);
  await page.reload();
  await expect(first).toHaveValue(ben);

  await button(page, 'Next').click();
  await page.getByRole('button', { name: 'more often, but suspected less' }).click();
  await expect(page.getByRole('status', { name: 'Feedback' })).toBeEmpty();
  await expect(button(page, 'Just show me')).toHaveCount(0);

  await button(page, 'Next').click();
  const pf = await numberAfter(/probability (0\.\d+)/);
  const [spy] = await adversariesAmong(page, ['Dev', 'Eli', 'Fay', 'Gus', 'Hana']);
  const [suspects, kai] = lineAnswers({ pf, spy });
  await first.fill(suspects);
  await second.fill(kai);

  await button(page, 'Next').click();
  await button(page, 'Hint').click();
  await expect(button(page, 'Show a solution')).toHaveCount(0);
  const [kept] = await adversariesAmong(page, ['Ada', 'Ben', 'Cleo']);
  for (const name of otherSpies(kept)) await clickNode(page, name);
  await expect(page.getByRole('status', { name: 'Outcome' })).toHaveText('Solved!');
  await button(page, 'Hand in').click();
  await expect(page.getByRole('dialog')).not.toContainText('Not yet answered');
  return [crowd, pf, spy, kept];
}

async function adversariesAmong(page, names) {
  const found = [];
  for (const name of names) {
    const { x, y } = await nodePoint(page, name);
    await page.mouse.move(x, y);
    const hovered = page.getByRole('tooltip').filter({ hasText: name, visible: true });
    if (/adversary/i.test(await hovered.textContent())) found.push(name);
  }
  return found;
}

test('two students do the example assignment, and the lecturer gets their marks', async ({
  page,
  browser,
}, info) => {
  test.slow();
  const outputPath = (name) => info.outputPath(name);
  await page.goto('./#/learn');
  await page.getByRole('link', { name: 'this assignment' }).click();
  await button(page, 'Lesson').click();
  await page.getByRole('menuitem', { name: 'Set as homework' }).click();
  const copy = await downloaded(page, 'Download the file', outputPath('copy.json'));
  const linkToCopy = await linkShown(page);
  await page.keyboard.press('Escape');

  const phone = await browser.newPage({ viewport: { width: 375, height: 740 } });
  await phone.goto(linkToCopy);
  const one = await doHomework(phone, '=Zoë <b>');
  const file = outputPath('zoe.json');
  const handIn = await downloaded(phone, 'Download the file', file);
  await phone.close();

  const laptop = await browser.newPage({ viewport: { width: 1024, height: 768 } });
  await laptop.goto(page.url().replace(/#.*/, '#/learn'));
  await expect(button(laptop, 'Open a lesson…')).toBeVisible();
  await dropFile(laptop, 'copy.json', copy);
  expect(await doHomework(laptop, 's2', { errs: true })).not.toEqual(one);
  const link = await linkShown(laptop);
  await laptop.close();

  await page.getByLabel('Network files').setInputFiles(
    Object.entries({
      'cut.json': handIn.slice(0, 300),
      'zoe.json': handIn,
      'mail.txt': `Mine: ${link}`,
    }).map(([name, text]) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) })),
  );
  const rows = page.getByRole('row');
  await expect(rows.nth(1)).toContainText('=Zoë <b>');
  await expect(rows.nth(1).getByRole('cell')).toHaveText([
    '9 of 9',
    '2',
    '1',
    '1',
    '1',
    '2',
    '2',
    '',
  ]);
  await expect(rows.nth(2).getByRole('cell')).toHaveText([
    '8 of 9',
    '2',
    /^03, not \d\.\d+ bits/,
    '1',
    '1',
    '2',
    '2',
    '',
  ]);
  await expect(rows.nth(3)).toContainText(/cut\.json.*Not marked/);
  expect((await new AxeBuilder({ page }).include('main').analyze()).violations).toEqual([]);
  const marksIn = (csv) =>
    csv
      .trim()
      .split('\n')
      .map((line) => line.split(',').slice(0, 9).join());
  const expected = [`"'=Zoë <b>",9,9,2,1,1,1,2,2`, 's2,8,9,2,0,1,1,2,2', ',,9,,,,,,'];
  expect(marksIn(await downloaded(page, 'Download CSV', outputPath('marks.csv'))).slice(1)).toEqual(
    expected,
  );

  const run = spawnSync('node', [
    'dist/cli/main.js',
    'grade',
    'homework',
    file,
    link,
    outputPath('none'),
  ]);
  expect(marksIn(String(run.stdout)).slice(1)).toEqual(expected);
});

test('every file of a pile has a row, and a stray draft does not change the marks', async ({
  page,
}) => {
  const lessonWith = (answer, more = {}) => ({
    anonscope: 'lesson',
    version: 2,
    title: 'Counting',
    steps: [
      {
        title: 'A crowd',
        text: 'Look at it.',
        scenario: {
          network: { kind: 'teaching', name: 'crowd' },
          settings: { scheme: 'crowds' },
          adversaries: ['Ada'],
        },
        questions: [{ text: 'How many are honest?', answer, tolerance: 0 }],
      },
    ],
    ...more,
  });
  const handIn = (student, lesson) => ({
    anonscope: 'hand-in',
    version: 1,
    lesson,
    edition: 0,
    student,
    answers: [{ step: 1, numbers: ['8'] }],
  });
  await page.goto('./#/learn');
  await expect(button(page, 'Open a lesson…')).toBeVisible();
  await dropFile(page, 'counting.json', JSON.stringify(lessonWith('honest')));
  await expect(page.getByRole('article')).toContainText('How many are honest?');
  await page.getByLabel('Network files').setInputFiles(
    Object.entries({
      's1.json': handIn('s1', 'Counting'),
      's2.json': handIn('s2', 'Last week'),
      'draft.json': lessonWith('nodes'),
      'copy.json': lessonWith(undefined, { studentCopy: true }),
      'counting.json': lessonWith('honest'),
    }).map(([name, json]) => ({
      name,
      mimeType: 'application/json',
      buffer: Buffer.from(JSON.stringify(json)),
    })),
  );
  await expect(page.getByRole('row')).toHaveText([
    /Student/,
    /s1\.json1 of 1/,
    /s2\.json.*another assignment, "Last week"/,
    /draft\.json.*another draft/,
    /copy\.json.*the assignment itself/,
  ]);
});
