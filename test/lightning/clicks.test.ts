import { expect, test, vi } from 'vitest';
import { Distribution } from '../../src/engine/analysis/distribution';
import { summarize, Tally } from '../../src/engine/analysis/tally';
import { FixedPoint } from '../../src/engine/fixedPoint';
import { generate, parseSpec } from '../../src/engine/networks/generators';
import { createRandom, randomIndex } from '../../src/engine/random';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { analyze } from '../../src/workers/jobs/analyze';
import { createLocalPool } from '../support/localPool';
import { randomModel } from './randomModel';

function wholePass(view, measure) {
  const tally = new Tally(measure);
  for (let part = 0; part < view.parts; part++) tally.addPart(view, part);
  return tally;
}

test('after any clicks, in any mode, a revised tally has the digits of a whole pass', () => {
  let revised = 0;
  for (let seed = 0; seed < 250; seed++) {
    const { model, isAdversary, random } = randomModel(seed, [6, 13, 20, 40, 80]);
    const measure = seed % 4 === 0 ? 'min' : 'shannon';
    let mask = isAdversary;
    let view = model.against(mask);
    let tally = wholePass(view, measure);
    for (let click = 0; click < 6; click++) {
      do {
        const node = randomIndex(random, mask.length);
        mask = mask.with(node, 1 - mask[node]);
      } while (random() < 0.25);
      const earlier = view;
      view = model.against(mask);
      const change = view.changeSince(earlier);
      const parts = 1 + randomIndex(random, 3);
      const revisions = Array.from(
        { length: parts },
        (_, part) => change && Tally.revision(change, { part, parts }, measure),
      );
      const summary = revisions.every(Boolean) && tally.revise(revisions);
      if (summary) {
        expect(summary, `seed ${seed}`).toEqual(summarize(view, measure));
        revised++;
      } else tally = wholePass(view, measure);
    }
  }
  expect(revised).toBeGreaterThan(400);
});

test.each([
  ['balanced:400:5', {}],
  ['balanced:300:4', { about: 'recipient', timelock: 'seen', padding: 5, prior: 'degree' }],
  ['scale-free:120:2', {}],
])('clicks on %s give the same result on any number of workers', async (spec, change) => {
  const { topology } = generate(parseSpec(spec), 1);
  const settings = { ...DEFAULT_SETTINGS, ...change };
  const pools = [1, 3].map((size) => createLocalPool(size));
  const run = vi.spyOn(pools[1], 'run');
  const random = createRandom(1);
  let adversaries = topology.ids.slice(0, 6);
  let quick = 0;
  for (let click = 0; click < 8; click++) {
    const node = topology.ids[randomIndex(random, topology.ids.length)];
    adversaries = click % 3 === 2 ? adversaries.slice(1) : [...adversaries, node];
    const question = { topology, settings, adversaries };
    const fresh = await analyze(createLocalPool(1), { ...question, topology: { ...topology } });
    run.mockClear();
    for (const pool of pools) expect(await analyze(pool, question)).toEqual(fresh);
    quick += +run.mock.calls.every(([task]) => task !== 'analysis.tallyPart');
  }
  expect(quick).toBeGreaterThan(2);
});

test('a click that undoes the one before is answered from memory, in any order of the list', async () => {
  const { topology } = generate(parseSpec('balanced:200:5'), 1);
  const pool = createLocalPool(1);
  const ask = (adversaries) => analyze(pool, { topology, settings: DEFAULT_SETTINGS, adversaries });
  const [few, more] = [6, 7].map((end) => topology.ids.slice(1, end));
  const [ofFew, ofMore] = [await ask(few), await ask(more)];
  const run = vi.spyOn(pool, 'run');
  expect(await ask(few.toReversed())).toEqual({ ...ofFew, adversaries: few.toReversed() });
  expect(await ask(more)).toEqual(ofMore);
  expect(run.mock.calls.filter(([task]) => task.startsWith('analysis.tally'))).toEqual([]);
  const swapped = await ask(topology.ids.slice(2, 8));
  expect(swapped.intercepted).not.toBe(ofMore.intercepted);
});

test('a quantile whose value was taken out is unknown until a value as low comes in', () => {
  const holding = (...values) => {
    const distribution = new Distribution();
    distribution.arithmetic = new FixedPoint(100);
    for (const bits of values) distribution.add(bits, 0.1);
    return distribution;
  };
  const distribution = holding(1.3, 1.30001, 1.30002);
  distribution.remove(holding(1.3).pack());
  expect(distribution.describe().box.median).toBeNaN();
  distribution.merge(holding(1.29999).pack());
  expect(distribution.describe()).toEqual(holding(1.30002, 1.29999, 1.30001).describe());
});
