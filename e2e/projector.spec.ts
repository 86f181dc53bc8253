import { readFileSync } from 'node:fs';
import { expect, test } from './support/page';

const COURSE =
  'entropy bayes broadcast dandelion dandelion-plus-plus measures design lightning timelock hubs mixes homework';
const MOST_PRESSES = 80;

test.use({ reducedMotion: 'reduce' });

/** In the page: waits until it is at rest, notes what is wholly in sight, and reports on the step. */
async function look() {
  const main = document.querySelector('main');
  const isBusy = () =>
    main.querySelector(
      '[aria-busy=true], progress[aria-label=Story][value="0"], [data-drawn=false]',
    ) || /…$/.test(main.querySelector('dd')?.textContent);
  for (let calm = 0; calm < 2; calm = isBusy() ? 0 : calm + 1)
    await new Promise(requestAnimationFrame);

  const isInSight = (element) => {
    const box = element.getBoundingClientRect();
    for (let frame = element.parentElement; frame; frame = frame.parentElement) {
      if (getComputedStyle(frame).overflow === 'visible' && frame !== document.body) continue;
      const { top, bottom, left, right } = frame.getBoundingClientRect();
      if (
        box.top < top - 5 ||
        box.bottom > bottom + 5 ||
        box.left < left - 5 ||
        box.right > right + 5
      )
        return false;
    }
    return true;
  };
  const blocks = [
    ...main.querySelectorAll('h3, p, li, tr, dd, button, input, figure, .katex-display'),
  ].filter(
    (element) => element.checkVisibility({ visibilityProperty: true }) && element.offsetHeight > 1,
  );
  window.seen ??= new WeakSet();
  for (const element of blocks.filter(isInSight)) window.seen.add(element);

  const surface = main.querySelector('[role=application]');
  const origin = surface?.getBoundingClientRect();
  const covers = [...main.querySelectorAll('[data-covers]')].map((one) =>
    one.getBoundingClientRect(),
  );
  const covered = 'Ada Ben Cleo Dev Eli Fay Gus Hana Ivo Jon Kai Lea Mia'
    .split(' ')
    .filter((name) => {
      const point = surface?.locateNode?.(name);
      const [x, y] = point ? [origin.left + point.x, origin.top + point.y] : [];
      return covers.some((box) => x > box.left && x < box.right && y > box.top && y < box.bottom);
    });
  const choices = [...main.querySelectorAll('article button[aria-pressed]:has(> i)')];
  return {
    address: location.hash,
    text: main.textContent,
    unseen: blocks
      .filter((element) => !window.seen.has(element))
      .map((element) => element.textContent.slice(0, 30) || element.ariaLabel),
    isAsking: choices.some((choice) => !choice.dataset.verdict) && choices.every(isInSight),
    covered,
    pictureShare: (origin?.height ?? innerHeight) / innerHeight,
    alerts: main.querySelectorAll('[role=alert]').length,
  };
}

for (const [width, height] of [
  [1280, 720],
  [1024, 768],
]) {
  for (const name of COURSE.split(' ')) {
    test(`at ${width} × ${height} a clicker shows all of every step of ${name}`, async ({
      page,
    }) => {
      const { steps } = JSON.parse(readFileSync(`src/engine/lessons/library/${name}.json`, 'utf8'));
      await page.setViewportSize({ width, height });
      await page.goto(`./#/learn/${name}`);
      await page.getByRole('button', { name: 'Present', exact: true }).click();
      for (const step of steps) {
        await expect(page.getByRole('article').getByRole('heading').first()).toHaveText(step.title);
        const views = [await page.evaluate(look)];
        for (;;) {
          await page.keyboard.press('PageDown');
          if ((await page.evaluate(() => location.hash)) !== views[0].address) break;
          expect(views.push(await page.evaluate(look))).toBeLessThan(MOST_PRESSES);
        }
        const { unseen, covered, alerts, text, pictureShare } = views.at(-1);
        const holds = (value) => expect.soft(value, step.title);
        holds({ unseen, covered, alerts }).toEqual({ unseen: [], covered: [], alerts: 0 });
        holds(pictureShare).toBeGreaterThan(0.4);
        if (step.prediction) holds(views.some(({ isAsking }) => isAsking)).toBe(true);
        if (step.challenge) holds(text).toContain('That solves it.');
        if (step.panels?.includes('mix.player')) holds(text).toMatch(/Round (\d+) of \1/);
      }
    });
  }
}
