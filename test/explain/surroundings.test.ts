import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { flowOf } from '../../src/engine/explain/flow';
import { TopologyBuilder } from '../../src/engine/graph/topology';
import { placePeers, placeRoutes } from '../../src/engine/layout/neighbourhood';
import { usableFrames } from '../../src/engine/layout/usablePart';
import { createRandom } from '../../src/engine/random';
import { graphOf } from '../../src/engine/schemes/graphOf';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { flow, peers, story } from '../../src/workers/tasks/explain';
import { topologyOf } from '../support/topologies';
import { subjects, VARIANTS } from './support';

const LIGHTNING = { ...DEFAULT_SETTINGS, scheme: 'lightning' };

function networkOf(edges) {
  const builder = new TopologyBuilder();
  for (const [from, to, values] of edges)
    builder.edge(builder.node(from), builder.node(to), values);
  return builder.build().topology;
}

/** Every cheapest route between two nodes, by trying every path. */
function cheapestRoutes(edges, from, to) {
  const found = [];
  const extend = (path, cost) => {
    if (path.at(-1) === to) return found.push({ path, cost });
    for (const [tail, head, weight] of edges) {
      if (tail === path.at(-1) && !path.includes(head)) extend([...path, head], cost + weight);
    }
  };
  extend([from], 0);
  const least = Math.min(...found.map(({ cost }) => cost));
  return found.filter(({ cost }) => cost === least).map(({ path }) => path);
}

describe("where a node's transactions go", () => {
  const name = fc.constantFrom(...'abcdefg');
  const graphs = fc.uniqueArray(
    fc.tuple(name, name, fc.integer({ min: 1, max: 2 })).filter(([from, to]) => from !== to),
    { minLength: 5, maxLength: 18, selector: ([from, to]) => from + to },
  );

  test.each(['sender', 'recipient'])('equals a count over all routes, for the %s', (about) => {
    const property = fc.property(graphs, name, (edges, adversary) => {
      const topology = topologyOf(edges);
      const { ids } = topology;
      const settings = { ...LIGHTNING, cost: 'weight', about };
      for (const id of ids) {
        const others = ids.filter((other) => other !== id && other !== adversary);
        const pairs = others
          .map((other) =>
            about === 'sender'
              ? cheapestRoutes(edges, id, other)
              : cheapestRoutes(edges, other, id).map((path) => path.toReversed()),
          )
          .filter((routes) => routes.length > 0);
        const expected = {};
        for (const routes of pairs) {
          for (const hop of routes.flatMap((path) =>
            path.slice(1).map((to, at) => path[at] + to),
          )) {
            expected[hop] = (expected[hop] ?? 0) + 1 / routes.length / pairs.length;
          }
        }
        const { loads } = flow(topology, { settings, adversaries: [adversary], id });
        expect(loads).toHaveLength(Object.keys(expected).length);
        for (const { from, to, share } of loads) {
          expect(share).toBeCloseTo(expected[ids[from] + ids[to]], 12);
        }
      }
    });
    fc.assert(property, { seed: 3, numRuns: 60 });
  });

  test.each([
    { routes: 3 },
    { routes: 2, cost: 'lnd' },
    { routes: 2, cost: 'lnd', about: 'recipient' },
    { cost: 'cln', about: 'recipient' },
  ])('agrees with drawn payments under %o', (variant) => {
    const property = fc.property(subjects({ scheme: 'lightning', ...variant }), (subject) => {
      const node = subject.view.sent.findIndex((weight) => weight > 0);
      fc.pre(node >= 0);
      const random = createRandom(1, 'test');
      const paths = Array.from({ length: 2000 }, () => subject.view.draw(random, node).path);
      const outward = paths.map((path) => (path[0] === node ? path : path.toReversed()));
      for (const { from, to, share } of flowOf(subject, node, random).loads) {
        const taking = outward.filter((path) =>
          path.some((v, at) => v === from && path[at + 1] === to),
        );
        expect(Math.abs(taking.length / paths.length - share)).toBeLessThan(0.05);
      }
    });
    fc.assert(property, { seed: 5, numRuns: 12 });
  });

  test.each(VARIANTS)('leaves each node no more often than it arrives, under %o', (variant) => {
    const property = fc.property(subjects(variant), (subject) => {
      const node = subject.view.sent.findIndex((weight) => weight > 0);
      fc.pre(node >= 0);
      const { loads } = flowOf(subject, node, createRandom(1, 'test'));
      const total = (end, at) =>
        loads.reduce((sum, load) => sum + (load[end] === at ? load.share : 0), 0);
      // A node with nobody to send to broadcasts at once.
      fc.pre(loads.length > 0);
      for (const { from } of loads) {
        expect(total('from', from)).toBeLessThan((from === node ? 1 : total('to', from)) + 1e-9);
      }
    });
    fc.assert(property, { seed: 5, numRuns: 3 });
  });

  test('a stem leaves a ring by its one way out, and is said to be an estimate', () => {
    const topology = topologyOf([...'abcd'].map((id, at) => [id, 'bcda'[at]]));
    const settings = { ...DEFAULT_SETTINGS, scheme: 'dandelion++', privacyGraph: 'network' };
    const { loads, draws } = flow(topology, { settings, adversaries: ['c'], id: 'a' });
    expect(draws).toBe(4000);
    expect(loads[0]).toEqual({ from: 0, to: 1, share: 1 });
  });
});

describe('channels', () => {
  const topology = networkOf([
    ['a', 'b', { capacitySat: 50_000, feePpm: 1 }],
    ['b', 'a', { capacitySat: 50_000, feePpm: 2, disabled: true }],
    ['b', 'a', { capacitySat: 70_000, feePpm: 3 }],
    ['a', 'b', { capacitySat: 70_000, feePpm: 4, minHtlcMsat: 1e9 }],
    ['a', 'c', { capacitySat: 900, twoWay: true }],
    ['d', 'a', { capacitySat: 20_000 }],
  ]);
  const routing = { ...LIGHTNING, amount: 10_000 };

  test('have both sides, and the reason why one is unusable', () => {
    const side = (edge, obstacle = null) => ({ edge, obstacle });
    const found = peers(topology, { routing, node: 0 });
    expect(found.map(({ node, isUsable }) => [topology.ids[node], isUsable])).toEqual([
      ['b', true],
      ['d', true],
      ['c', false],
    ]);
    expect(found.flatMap(({ channels }) => channels)).toEqual([
      { outward: side(0), inward: side(1, 'disabled'), capacitySat: 50_000 },
      { outward: side(3, 'minimum'), inward: side(2), capacitySat: 70_000 },
      { outward: null, inward: side(5), capacitySat: 20_000 },
      { outward: side(4, 'capacity'), inward: side(4, 'capacity'), capacitySat: 900 },
    ]);
  });

  test('the map holds only the usable ones', () => {
    const { source, target } = [...usableFrames(graphOf(topology, routing))].at(-1);
    const drawn = [...source].map((from, arc) => topology.ids[from] + topology.ids[target[arc]]);
    expect(drawn.sort()).toEqual(['ab', 'ba', 'da']);
  });
});

describe('one payment, by choice', () => {
  const terms = (baseFeeMsat, feePpm, timelockBlocks) => ({
    baseFeeMsat,
    feePpm,
    timelockBlocks,
    twoWay: true,
  });
  const topology = networkOf([
    ['a', 'b', terms(9000, 9000, 10)],
    ['b', 'c', terms(1000, 10_000, 20)],
    ['c', 'd', terms(0, 0, 30)],
    ['d', 'e', terms(2000, 20_000, 40)],
    ['x', 'y', terms(0, 0, 1)],
  ]);
  const pay = (ends, changes = {}) =>
    story(topology, {
      settings: { ...LIGHTNING, amount: 10_000, ...changes },
      ...{ adversaries: ['b', 'd'], ends, mustBeSeen: false, draw: 0 },
    });

  test("a relay's fee is charged on the fees after it too", () => {
    // d: 2,000 + 2% of 10,000,000. b: 1,000 + 1% of 10,202,000.
    const { itinerary } = pay(['a', 'e']);
    expect(itinerary.map(({ node }) => node)).toEqual([...'abcde']);
    expect(itinerary.map(({ feeMsat }) => feeMsat)).toEqual([0, 103_020, 0, 202_000, 0]);
  });

  test("each adversary alone judges by everyone's traffic", () => {
    const { itinerary, finding } = pay(['a', 'e']);
    expect(finding.suspects).toEqual([{ node: 'a', probability: 1 }]);
    expect(itinerary[1].alone).toMatchObject({ suspectCount: 1, suspicion: 1 });
    // Alone, d cannot tell a from b or c, which each pay e as often.
    const { observation, likeliest, suspicion } = itinerary[3].alone;
    expect(observation).toEqual({ predecessor: 'c', first: 'd', last: 'd', successor: 'e' });
    expect(likeliest.map(({ node }) => node).sort()).toEqual([...'abc']);
    expect(suspicion).toBeCloseTo(1 / 3, 12);
  });

  test('where the recipient is sought, the timelock counts the hops to come', () => {
    const { itinerary, sought } = pay(['a', 'e'], {
      about: 'recipient',
      timelock: 'seen',
      padding: 0,
    });
    expect(sought).toBe('e');
    expect(itinerary[1].alone).toMatchObject({ observation: { timelock: 70 }, suspicion: 1 });
  });

  test.each([
    [['a', 'a'], /two different/],
    [['a', 'd'], /d is an adversary. Choose another recipient/],
    [['a', 'x'], /No payment goes from a to x/],
  ])('%j is refused', (ends, message) => expect(() => pay(ends)).toThrow(message));
});

describe('a neighbourhood', () => {
  const load = (from, to, share) => ({ from, to, share });

  test('has every peer, and a row for each that is named', () => {
    const hops = Array.from({ length: 1600 }, (_, peer) => load(0, peer + 1, 0));
    const placed = placePeers(0, hops, 10);
    expect(new Set(placed.map(({ x, y }) => `${x} ${y}`)).size).toBe(1601);
    const named = placed.filter(({ side, load }) => side && load);
    expect(new Set(named.map(({ side, y }) => `${side.x} ${y}`)).size).toBe(20);
    expect(placed.every(({ x, y }) => Math.abs(x) <= 1 && Math.abs(y) <= 1)).toBe(true);
  });

  test('keeps the heaviest hops that fit, and each node once', () => {
    const loads = [
      load(0, 1, 0.6),
      load(0, 2, 0.3),
      load(1, 3, 0.25),
      load(2, 3, 0.2),
      load(3, 4, 0.15),
      load(0, 5, 0.1),
    ];
    const nodesIn = (rows, hops) => placeRoutes(0, loads, rows, hops).map(({ node }) => node);
    expect(nodesIn(9, 9)).toEqual([0, 1, 3, 4, 2, 5]);
    expect(nodesIn(9, 2)).toEqual([0, 1, 3, 2, 5]);
    expect(nodesIn(2, 9)).toEqual([0, 1, 3, 4, 2]);
  });
});
