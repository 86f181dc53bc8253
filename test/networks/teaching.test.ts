import { expect, test } from 'vitest';
import { carryAdversaries } from '../../src/engine/networks/carryAdversaries';
import {
  drawTeaching,
  TEACHING_NETWORKS,
  teachingNetwork,
} from '../../src/engine/networks/teaching';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { analyze } from '../../src/workers/jobs/analyze';
import { createLocalPool } from '../support/localPool';

function suggestedResult(name) {
  const teaching = teachingNetwork(name);
  return analyze(createLocalPool(), {
    topology: drawTeaching(teaching).topology,
    settings: { ...DEFAULT_SETTINGS, scheme: teaching.scheme },
    adversaries: teaching.adversaries,
  });
}

test.each(TEACHING_NETWORKS)(
  '$name is placed, and its adversaries see something',
  async (teaching) => {
    expect(drawTeaching(teaching).positions).not.toBeNull();
    const { absent, intercepted } = await suggestedResult(teaching.name);
    expect(absent).toEqual([]);
    expect(intercepted).toBeGreaterThan(0);
  },
);

test('the first network shows a spread of entropy', async () => {
  const { adversaries, entropy } = await suggestedResult('towns');
  expect(adversaries).toEqual(['Mia', 'Omar']);
  expect(entropy.min).toBe(0);
  expect(entropy.median).toBeGreaterThan(1);
  expect(entropy.q3 - entropy.q1).toBeGreaterThan(0.5);
});

test('the hub and the tie do what their descriptions say', async () => {
  expect(await suggestedResult('hub')).toMatchObject({ intercepted: 1, identified: 1 });
  // 8 of the 20 payments cross the square.
  expect((await suggestedResult('square')).intercepted).toBeCloseTo(4 / 20, 12);
});

test('a new network keeps a rule and the names that it has, or else takes its hubs', () => {
  const ids = (count) => Array.from({ length: count }, (_, node) => `n${node}`);
  expect(carryAdversaries({ by: 'random', count: 7 }, ids(9))).toEqual({ by: 'random', count: 7 });
  expect(carryAdversaries(['n1', 'gone'], ids(9))).toEqual(['n1']);
  expect(carryAdversaries(['gone'], ids(4))).toEqual({ by: 'degree', count: 1 });
  expect(carryAdversaries(['gone'], ids(30))).toEqual({ by: 'degree', count: 2 });
  expect(carryAdversaries(['gone'], ids(900))).toEqual({ by: 'degree', share: 0.01 });
});
