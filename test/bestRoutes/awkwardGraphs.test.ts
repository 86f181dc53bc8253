import { afterEach, describe, expect, test, vi } from 'vitest';
import { createRandom, randomIndex } from '../../src/engine/random';
import { BestRoutes } from '../../src/engine/schemes/lightning/bestRoutes/bestRoutes';
import { Detours } from '../../src/engine/schemes/lightning/bestRoutes/detours';
import { bothWays } from '../support/topologies';
import { expectBruteForce, gridArcs, networkOf, routeCost, unpack } from './support';

const range = (length, first = 0) => Array.from({ length }, (_, i) => first + i);
const between = (tails, heads, cost = 1) => tails.flatMap((u) => heads.map((v) => [u, v, cost]));
const clique = (nodes, cost) => between(nodes, nodes, cost);

function routesOf({ graph, costs }, { k = 5, seed = 1, root = 0, free = null } = {}) {
  return unpack(graph, root, new BestRoutes(graph, costs, { k, seed }).from(root, free));
}

function expectStopsSumToOne(routes) {
  for (const list of routes.slice(1)) {
    expect(list.reduce((total, { stop }) => total + stop, 0)).toBeCloseTo(1, 12);
  }
}

/** Node 1 is near the root, and its 125 other routes come dearly through a cluster that it feeds. */
const hiddenTies = networkOf(18, [
  [0, 1, 1],
  ...between([1], range(5, 2)),
  ...between([0], range(5, 2), 1000),
  ...between(range(5, 2), range(5, 7)),
  ...between(range(5, 7), range(5, 12)),
  ...between(range(5, 12), [1]),
  [1, 17, 1],
]);

afterEach(() => vi.restoreAllMocks());

describe('more than 64 ties', () => {
  test.each([null, 'first', 'last'])('match brute force with free arc %s', (free) => {
    const layers = networkOf(10, bothWays(between(range(5), range(5, 5))));
    for (const network of [hiddenTies, layers]) {
      for (const k of [2, 20]) expectBruteForce(network, k, free, [0]);
    }
  });

  test('the seed chooses among them', () => {
    for (const [network, target] of [
      [hiddenTies, 1],
      [networkOf(36, gridArcs(6)), 35],
    ]) {
      const chosen = (seed) =>
        routesOf(network, { seed })
          [target].map(({ arcs }) => `${arcs}`)
          .sort();
      expect(chosen(1)).toEqual(chosen(1));
      expect(chosen(1)).not.toEqual(chosen(2));
    }
  });

  test('a choice among choices keeps the true proportions', () => {
    // Of the cheapest routes to row 4, column 12, a quarter arrive from above.
    const grid = networkOf(169, gridArcs(13));
    const routes = routesOf(grid)[4 * 13 + 12];
    const fromAbove = routes.filter(({ arcs }) => grid.graph.tails[arcs.at(-1)] === 3 * 13 + 12);
    expect([fromAbove.length, routes.length]).toEqual([16, 64]);
  });
});

describe('awkward graphs leave few nodes to a search of their own', () => {
  const random = createRandom(1, 'costs');
  const ring = (length) => bothWays(range(length).map((node) => [node, (node + 1) % length]));
  const pockets = range(60).flatMap((i) => [
    ...bothWays([[1, 2 + 6 * i]]),
    ...clique(range(6, 2 + 6 * i)),
  ]);

  test.each([
    ['a grid of ties', networkOf(400, gridArcs(20))],
    [
      'a weighted grid',
      networkOf(
        400,
        gridArcs(20, () => 1 + randomIndex(random, 1000)),
      ),
    ],
    ['a complete graph', networkOf(120, clique(range(120)))],
    ['a long ring', networkOf(600, ring(600))],
    ['clusters behind cut vertices', networkOf(362, [...bothWays([[0, 1]]), ...pockets])],
    [
      'a cheap cluster behind dear arcs',
      networkOf(101, [...clique(range(100, 1)), [0, 1, 1], [0, 2, 1e9]]),
    ],
  ])('%s', (_, network) => {
    const searches = vi.spyOn(Detours.prototype, 'emptySuffix');
    for (const free of [null, 'last']) expectStopsSumToOne(routesOf(network, { free }));
    expect(searches.mock.calls.length).toBeLessThan(network.graph.nodeCount / 20);
  });

  test('a ring has just two routes to each node', () => {
    const network = networkOf(50, ring(50));
    const found = routesOf(network)[10].map(({ arcs, stop }) => [
      routeCost(network.costs, arcs),
      stop,
    ]);
    expect(found.sort()).toEqual([
      [10, 0.5],
      [40, 0.5],
    ]);
  });

  test('sums too large to be exact still give simple routes', () => {
    const chain = range(100).map((node) => [node, node + 1, 2 ** 47]);
    const network = networkOf(108, [
      ...bothWays(chain),
      ...clique(range(8, 100)),
      [98, 105, 2 ** 47],
    ]);
    for (const free of [null, 'last']) expectStopsSumToOne(routesOf(network, { free }));
  });

  test('a root without arcs has an empty trie', () => {
    expect(routesOf(networkOf(2, [[1, 0]]))).toEqual([[], []]);
  });
});
