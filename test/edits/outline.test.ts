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

it.each([
  [
    'equal weights',
    [
      ['a', 'b', 2],
      ['b', 'c', 2],
    ],
    [],
  ],
  [
    'no weights',
    [
      ['a', 'b'],
      ['b', 'c'],
    ],
    [],
  ],
  [
    'a missing weight as 1',
    [
      ['a', 'b', 2],
      ['b', 'c'],
    ],
    ['0>1 2', '1>2 1'],
  ],
  [
    'the cheapest of parallel edges',
    [
      ['a', 'b', 5],
      ['a', 'b', 3],
      ['b', 'c', 4],
    ],
    ['0>1 3', '1>2 4'],
  ],
  [
    'equal directions once',
    [
      ['a', 'b', 5],
      ['b', 'a', 5],
      ['c', 'b', 4],
    ],
    ['0>1 5', '2>1 4'],
  ],
  [
    'unequal directions apart',
    [
      ['a', 'b', 5],
      ['b', 'a', 7],
    ],
    ['0>1 5', '1>0 7'],
  ],
])('writes %s as routes count them', (_, edges, expected) => {
  const { weights } = outlineOf(topologyOf(edges));
  expect(weights.map(({ from, to, weight }) => `${from}>${to} ${weight}`)).toEqual(expected);
});
