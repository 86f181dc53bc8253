import { expect, it } from 'vitest';
import { MAX_LINKS, outlineOf } from '../../src/ui/kit/canvas/outline';
import { topologyOf } from '../support/topologies';

it('draws opposite edges as one line without an arrow', () => {
  const { links, complete } = outlineOf(
    topologyOf([
      ['a', 'b'],
      ['b', 'a'],
      ['b', 'c'],
      ['b', 'c'],
      ['c', 'c'],
    ]),
  );
  expect(complete).toBe(true);
  expect(links).toHaveLength(2);
  expect(links).toContainEqual({ from: 0, to: 1, oneWay: false });
  expect(links).toContainEqual({ from: 1, to: 2, oneWay: true });
});

it('keeps the edge between two hubs when it has to leave some out', () => {
  const spokes = Array.from({ length: MAX_LINKS + 10 }, (_, leaf) => [`hub${leaf % 2}`, `${leaf}`]);
  const { links, complete } = outlineOf(topologyOf([...spokes, ['hub0', 'hub1']]));
  expect(complete).toBe(false);
  expect(links).toHaveLength(MAX_LINKS);
  expect(links).toContainEqual({ from: 0, to: 2, oneWay: true });
});
