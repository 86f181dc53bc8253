import { writeFileSync } from 'node:fs';
import { findProgram } from '../scripts/browsers.js';
import { linksIn, unpackLink } from '../src/engine/storage/link';
import { OTHER_BROWSERS, type Tab, withScreen } from './support/otherBrowsers';
import { expect, test } from './support/page';

const expectText = (tab: Tab, selector: string, text: string) =>
  expect
    .poll(() => tab.evaluate(`document.querySelector('${selector}')?.textContent ?? ''`))
    .toContain(text);

const expectResult = (tab: Tab, text: string) => expectText(tab, '[aria-label=Result]', text);

async function clickNode(tab: Tab, name: string) {
  const locate = () =>
    tab.evaluate(`(() => {
      const surface = document.querySelector('[role=application]:has([data-drawn=true])');
      const at = !document.body.textContent.includes('Laying out') && surface?.locateNode('${name}');
      const { left, top } = surface?.getBoundingClientRect() ?? {};
      return at && { x: left + at.x, y: top + at.y };
    })()`);
  await expect.poll(locate, { message: `a node named ${name}` }).toBeTruthy();
  await tab.click(await locate());
}

for (const { name, program, drive } of OTHER_BROWSERS) {
  test(`${name} opens the page, takes a click and a file, keeps the work and copies its link`, async ({
    baseURL,
  }, info) => {
    const isInstalled = Boolean(program && findProgram('Xvfb'));
    test.skip(
      !isInstalled && !process.env.ANONSCOPE_REQUIRE_BROWSERS,
      `It needs ${name} and Xvfb.`,
    );
    expect(isInstalled, `${name} and Xvfb are installed`).toBe(true);
    const file = info.outputPath('line.csv');
    writeFileSync(file, 'source,target\nann,bob\nbob,spy\nspy,cat\ncat,dan\ndan,eve\n');

    const visit = async (tab: Tab) => {
      await tab.open(baseURL);
      await expectResult(tab, 'These 2 nodes see 90.6%');
      await clickNode(tab, 'Zoe');
      await expectResult(tab, 'These 3 nodes');

      await tab.chooseFile('input[type=file]', file);
      await expectResult(tab, 'These 2 nodes');
      await expectText(tab, 'main', 'line.csv');
      await clickButton(tab, 'Clear');
      await clickNode(tab, 'spy');
      // Of the 20 ordered pairs of honest nodes, 12 lie on either side of the spy.
      await expectResult(tab, 'sees 60% of payments');

      await expectText(tab, 'header', 'Saved');
      await tab.reload();
      await expectResult(tab, 'sees 60% of payments');

      // The link is made in a worker, so the clipboard has to wait for it beyond the click.
      await clickButton(tab, 'Copy link');
      await expectText(tab, 'body', 'Link copied');
      const field = `document.querySelector('input[role=combobox]')`;
      await tab.evaluate(`${field}.focus()`);
      await tab.paste();
      const pasted = () => tab.evaluate(`${field}.value`);
      await expect.poll(pasted).toContain(`${baseURL}#/explore?s=`);
      expect(await unpackLink(linksIn(await pasted())[0])).toMatchObject({
        network: { name: 'line.csv' },
        adversaries: ['spy'],
      });
    };
    await withScreen((env) => drive(program, env, visit));
  });
}

async function clickButton(tab: Tab, label: string) {
  const centre = await tab.evaluate(`(() => {
    const button = [...document.querySelectorAll('button')].find((one) => one.textContent === '${label}');
    button.scrollIntoView({ block: 'nearest' });
    const { x, y, width, height } = button.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  })()`);
  await tab.click(centre);
}
