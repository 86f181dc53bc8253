import { expect, test } from 'vitest';
import { adversariesAfter } from '../../src/engine/networks/carryAdversaries';
import { describeSize } from '../../src/engine/networks/networkSize';
import { FIRST_SCENARIO } from '../../src/engine/scenario/scenario';
import { countStops, SHARE_STOPS } from '../../src/ui/panels/setup/sizeStops';
import { readText } from '../files/samples';

const ids = (count) => Array.from({ length: count }, (_, node) => `n${node}`);

test("a teaching network's own adversaries become the top 1% of a large network", () => {
  expect(adversariesAfter(FIRST_SCENARIO, ids(900))).toEqual({ by: 'degree', share: 0.01 });
  expect(adversariesAfter(FIRST_SCENARIO, ids(30))).toEqual(FIRST_SCENARIO.adversaries);
  const chosen = { ...FIRST_SCENARIO, adversaries: { by: 'degree', count: 3 } };
  expect(adversariesAfter(chosen, ids(900))).toEqual(chosen.adversaries);
});

test('opposite edges with fee policies are one channel, and parallel ones are not', async () => {
  const sizeOf = async (column) => {
    const rows = ['a,b', 'b,a', 'a,b', 'b,c', 'c,a', 'a,c'].map((ends) => `${ends},Directed,1`);
    const { topology } = await readText([`source,target,type,${column}`, ...rows].join('\n'));
    return describeSize(topology);
  };
  expect(await sizeOf('fee_ppm')).toBe('3 nodes · 4 channels');
  expect(await sizeOf('weight')).toBe('3 nodes · 6 edges');
});

test.each([0, 26, 101, 6000, 60_000])('the slider for %i nodes has every small count', (nodes) => {
  const stops = countStops(nodes);
  expect(stops.slice(0, 21)).toEqual([...Array(Math.min(nodes, 20) + 1).keys()]);
  expect(stops).toEqual([...new Set(stops)].sort((a, b) => a - b));
  expect(stops.at(-1)).toBe(nodes);
  expect(stops.length).toBeLessThan(60);
  expect(SHARE_STOPS).toEqual(expect.arrayContaining([0.001, 0.01, 0.1, 1]));
});
