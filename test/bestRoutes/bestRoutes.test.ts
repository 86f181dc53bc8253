import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BestRoutes } from '../../src/engine/schemes/lightning/bestRoutes/bestRoutes';
import { bothWays } from '../support/topologies';
import { expectBruteForce, networkOf } from './support';

const anyFree = fc.constantFrom(null, 'first', 'last');
const anyK = fc.oneof(fc.integer({ min: 1, max: 5 }), fc.integer({ min: 2, max: 20 }));

function networks(nodeCount, maxArcs, costs, shape = (arcs) => arcs) {
  const node = fc.nat(nodeCount - 1);
  return fc
    .array(fc.tuple(node, node, fc.constantFrom(...costs)), { maxLength: maxArcs, size: 'max' })
    .map((arcs) => networkOf(nodeCount, shape(arcs)));
}

describe('against a list of all simple routes', () => {
  test.each([
    ['one-way arcs', networks(8, 36, [1, 2, 3, 5, 8, 13])],
    ['many ties', networks(8, 18, [1, 1, 2], bothWays)],
    ['cheap clusters behind dear arcs', networks(9, 18, [1, 1, 2, 100, 101, 2 ** 47], bothWays)],
    ['cut vertices and pockets', networks(14, 20, [1, 2, 50], bothWays)],
    ['more nodes than signature bits', networks(40, 70, [1, 3, 40])],
  ])('%s', (_, network) => {
    fc.assert(
      fc.property(network, anyK, anyFree, (...args) => expectBruteForce(...args)),
      { seed: 1, numRuns: 300 },
    );
  });
});

test('the order of calls does not matter', () => {
  fc.assert(
    fc.property(
      networks(9, 24, [1, 2, 90], bothWays),
      anyFree,
      anyFree,
      (network, before, free) => {
        const create = () => new BestRoutes(network.graph, network.costs, { k: 4, seed: 1 });
        const used = create();
        used.from(1, before);
        used.from(0, before);
        expect(used.from(0, free)).toEqual(create().from(0, free));
      },
    ),
    { seed: 1 },
  );
});
