import { expect, test } from 'vitest';
import { topNodes } from '../../src/engine/analysis/placement';
import { maskOf, modelOf } from '../../src/engine/analysis/study';
import { summarize } from '../../src/engine/analysis/tally';
import { latestPer, markLarge } from '../../src/engine/memo';
import { generate, parseSpec } from '../../src/engine/networks/generators';
import { graphOf } from '../../src/engine/schemes/graphOf';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { controlOf } from '../../src/library/options';
import { analyze } from '../../src/workers/jobs/analyze';
import { createLocalPool } from '../support/localPool';

const networkOf = (spec) => generate(parseSpec(spec), 1).topology;
const adversaries = { by: 'degree', share: 0.02 };

test.each([{}, { about: 'recipient', prior: 'degree' }])(
  'a sample of the routes estimates the intercepted share: %o',
  (change) => {
    const settings = { ...DEFAULT_SETTINGS, ...change };
    const graph = graphOf(networkOf('balanced:1000:5'), settings);
    const model = modelOf(graph, settings);
    const isAdversary = maskOf(graph, topNodes(graph.degree, 20));
    const estimate = model.roughlyIntercepted(isAdversary);
    expect(model.tables.missing()).toHaveLength(model.tables.count);
    const { intercepted } = summarize(model.against(isAdversary));
    expect(Math.abs(estimate - intercepted)).toBeLessThan(0.04);
  },
);

test('going back to the amount before finds no routes again', async () => {
  const [pool, topology] = [createLocalPool(1), networkOf('balanced:1000:5')];
  const findsRoutes = async (amount) => {
    const stages = new Set();
    const settings = { ...DEFAULT_SETTINGS, amount };
    const onProgress = ({ stage }) => stages.add(stage);
    await analyze(pool, { topology, settings, adversaries }, { onProgress });
    return stages.has('routes');
  };
  const found = [await findsRoutes(1), await findsRoutes(2), await findsRoutes(1)];
  expect(found).toEqual([true, true, false]);
});

test('a large value is not kept behind the next', () => {
  const [latest, owner] = [latestPer(2), {}];
  const ask = (key) => latest(owner, key, () => ({}));
  const large = ask('large');
  markLarge(large);
  expect(ask('large')).toBe(large);
  ask('next');
  expect(ask('large')).not.toBe(large);
});

test('a long run gives its likely time before any progress', async () => {
  const stop = new AbortController();
  const said = [];
  const control = controlOf({
    signal: stop.signal,
    onWarning: (message) => said.push(message),
    onProgress: ({ doing }) => doing.startsWith('Finding routes') && stop.abort(),
  });
  const question = { topology: networkOf('grid:100'), settings: DEFAULT_SETTINGS, adversaries };
  await expect(analyze(createLocalPool(1), question, control)).rejects.toThrow(/abort/i);
  expect(said).toEqual([expect.stringMatching(/^This run has an estimated \d+ (s|min) left\.$/)]);
});
