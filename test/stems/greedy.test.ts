import { expect, test } from 'vitest';
import { generate, parseSpec } from '../../src/engine/networks/generators';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { analyze } from '../../src/workers/jobs/analyze';
import { createLocalPool } from '../support/localPool';
import { topologyOf } from '../support/topologies';

const pool = createLocalPool();
const ask = (topology, options, adversaries) =>
  analyze(pool, { topology, settings: { ...DEFAULT_SETTINGS, ...options }, adversaries });

async function bothRules(topology, count) {
  const options = { scheme: 'diffusion' };
  const greedy = await ask(topology, options, { by: 'greedy', count });
  expect(greedy.picks.map(({ node }) => node)).toEqual(greedy.adversaries);
  expect(greedy.picks.at(-1).intercepted).toBeCloseTo(greedy.intercepted, 9);
  return [greedy, await ask(topology, options, { by: 'degree', count })];
}

test.each([
  ['scale-free:300:5', 10],
  ['k-out:300:8', 10],
])(
  'under diffusion the worst case is no milder than the most connected: %s',
  async (spec, count) => {
    const [greedy, degree] = await bothRules(generate(parseSpec(spec), 1).topology, count);
    expect(greedy.bestGuess).toBeGreaterThanOrEqual(degree.bestGuess - 1e-12);
    expect(greedy.entropy.mean).toBeLessThanOrEqual(degree.entropy.mean + 1e-12);
  },
);

test('on a grid, where degree says little, it learns far more', async () => {
  const [greedy, degree] = await bothRules(generate(parseSpec('grid:12'), 1).topology, 6);
  expect(greedy.bestGuess).toBeGreaterThan(1.5 * degree.bestGuess);
  expect(greedy.entropy.mean).toBeLessThan(degree.entropy.mean - 0.5);
});

test('hearing a second component still comes before learning more about the first', async () => {
  const edges = ['ab', 'ac', 'ad', 'bc', 'bd', 'be', 'ae', 'xy'].map((pair) => [...pair, 1]);
  const [greedy, degree] = await bothRules(topologyOf(edges), 2);
  expect(greedy.intercepted).toBeCloseTo(1, 9);
  expect(degree.intercepted).toBeCloseTo(0.6, 9);
});

test('of two nodes that intercept the same, the one that learns more is taken', async () => {
  // Both a and z end every stem of three senders: a hears them through one relay, z from each.
  const edges = ['bd', 'cd', 'da', 'wz', 'xz', 'yz'].map((pair) => [...pair, 1]);
  const options = { scheme: 'dandelion++', pf: 1 };
  const greedy = await ask(topologyOf(edges), options, { by: 'greedy', count: 1 });
  expect((await ask(topologyOf(edges), options, ['a'])).intercepted).toBe(greedy.intercepted);
  expect(greedy).toMatchObject({ adversaries: ['z'], identified: 1 });
});
