import { expect, test } from 'vitest';
import { randomNodes } from '../../src/engine/analysis/placement';
import { createRandom } from '../../src/engine/random';
import { peersOf } from '../../src/engine/schemes/diffusion/flood';
import { FloodLikelihoods } from '../../src/engine/schemes/diffusion/likelihoods';
import { Runs } from '../../src/engine/schemes/diffusion/runs';
import { Watch } from '../../src/engine/schemes/diffusion/watch';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { finish } from '../../src/engine/steps';
import { linkedAssumptions, linkedSentence } from '../../src/report/results/linked';
import { linkTransactions } from '../../src/workers/jobs/questions';
import { createLocalPool } from '../support/localPool';
import { topologyOf } from '../support/topologies';
import { graphFrom, kOutPairs, marks } from './support';

const inspectionOf = (pairs, options, adversaries) => ({
  topology: topologyOf(pairs.map((pair) => [...pair, 1])),
  settings: { ...DEFAULT_SETTINGS, ...options },
  adversaries,
});

test('likelihoods from 200 runs foretell new floods better than counts from 1,000', () => {
  const graph = graphFrom(kOutPairs(600, 8));
  const watch = new Watch(peersOf(graph, 1), marks(graph, randomNodes(600, 18, 1)));
  const learnt = finish(FloodLikelihoods.learn(watch, 200, createRandom(1)));
  const [many, fresh] = [1000, 100].map((runs) =>
    finish(Runs.simulate(watch, runs, createRandom(runs))),
  );
  const surprise = (weightsVia) => {
    let bits = 0;
    for (const predecessor of watch.predecessors) {
      const weights = weightsVia(predecessor);
      const total = weights.reduce((a, b) => a + b);
      for (const sender of fresh.sendersVia(predecessor))
        bits -= Math.log2(weights[sender] / total);
    }
    return bits / 100 / 582;
  };
  const counted = surprise((node) => many.countsVia(node).map((count) => count + 0.5));
  expect(surprise((node) => learnt.via(node))).toBeLessThan(counted - 0.03);
});

test('under diffusion, the shares named are within their margins of a closed form', async () => {
  // Each of a and b tells the spy (rate 1/2) or the other first: a at rate 1/2, and b at 1/5.
  const inspection = inspectionOf(['ab', 'as', 'bs'], { scheme: 'diffusion' }, ['s']);
  // Once both know, their timers for the spy are alike.
  const viaA = { a: 1 / 2 + 1 / 4, b: (2 / 7) * (1 / 2) };
  const linked = { linked: 6, missed: 'unknown', trials: 2000 };
  const result = await linkTransactions(createLocalPool(), inspection, linked);
  for (const { transactions, named, namedMargin } of result.steps) {
    let expected = 0;
    for (let pattern = 0; pattern < 2 ** transactions; pattern++) {
      const fromA = [...pattern.toString(2)].filter((bit) => bit === '1').length;
      const [a, b] = [viaA.a, viaA.b].map((p) => p ** fromA * (1 - p) ** (transactions - fromA));
      if (Math.max(a, b) >= 0.95 * (a + b)) expected += Math.max(a, b) / 2;
    }
    expect(Math.abs(named - expected)).toBeLessThan(1.5 * namedMargin);
  }
  expect(linkedSentence(result, linked, inspection.settings, inspection.topology)).toMatch(
    /after at most \d intercepted/,
  );
  expect(linkedAssumptions(result, linked, inspection.settings).join()).toMatch(/lower bounds/);
  expect(await linkTransactions(createLocalPool(3), inspection, linked)).toEqual(result);
});

test('one node can be followed', async () => {
  // Only x sends by x. The stems of a and b both come by b, and those of q meet nobody.
  const inspection = inspectionOf(['ab', 'bs', 'xs', 'qr'], { scheme: 'dandelion++' }, ['s']);
  const linked = { linked: 3, missed: 'unknown', trials: 20 };
  const follow = (node) => linkTransactions(createLocalPool(), inspection, { ...linked, node });
  const sentence = async (node) =>
    linkedSentence(await follow(node), linked, inspection.settings, inspection.topology);
  expect((await follow('a')).steps.map(({ named }) => named)).toEqual([0, 0, 0]);
  expect(await follow('x')).not.toHaveProperty('lowerBound');
  expect(await sentence('x')).toBe('x is named half of the time after 1 intercepted stem.');
  expect(await sentence('q')).toBe('No stem from q is intercepted, so there are none to link.');
  await expect(follow('s')).rejects.toThrow('s is an adversary');
});
