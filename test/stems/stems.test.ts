import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { posteriorOf } from '../../src/engine/analysis/observations';
import { randomNodes } from '../../src/engine/analysis/placement';
import { summarize } from '../../src/engine/analysis/tally';
import { indices, sum } from '../../src/engine/arrays';
import { reverse, successorsOf } from '../../src/engine/graph/digraph';
import { createRandom } from '../../src/engine/random';
import { bothWays } from '../support/topologies';
import { chancesOfPaths, denseChances, listPaths } from './reference';
import {
  chancesOf,
  gapToSimulation,
  graphFrom,
  kOutPairs,
  marks,
  modelFor,
  ringPairs,
} from './support';

const node = fc.nat(8);
const cases = fc.record({
  graph: fc
    .array(fc.tuple(node, node), { minLength: 4, maxLength: 26, size: 'max' })
    .map((pairs) => graphFrom([[0, 1], [1, 2], ...pairs])),
  adversaries: fc.uniqueArray(fc.nat(2), { minLength: 1, maxLength: 2 }),
  pf: fc.constantFrom(0, 0.3, 0.9, 0.999),
  successors: fc.constantFrom(1, 2, 'all'),
  offline: fc.constantFrom(0, 0, 0.2),
  liveness: fc.constantFrom('known', 'unknown'),
  maxHops: fc.integer({ min: 1, max: 6 }),
  seed: fc.nat(99),
});
const check = (property, numRuns = 300) =>
  fc.assert(fc.property(cases, property), { seed: 1, numRuns });

function open({ graph, adversaries, ...options }, more = {}) {
  const model = modelFor(graph, { ...options, ...more });
  const isAdversary = marks(graph, adversaries);
  const view = model.against(isAdversary);
  const stops = view.sent.map((weight) => (weight === 0 ? 1 : 0));
  return { model, view, isAdversary, stops, arcs: model.privacyGraph };
}

function expectSameChances(ours, theirs, tolerance = 1e-9) {
  let gap = 0;
  for (const key of new Set([...ours.keys(), ...theirs.keys()])) {
    (ours.get(key) ?? theirs.get(key)).forEach((_, sender) => {
      gap = Math.max(
        gap,
        Math.abs((ours.get(key)?.[sender] ?? 0) - (theirs.get(key)?.[sender] ?? 0)),
      );
    });
  }
  expect(gap).toBeLessThan(tolerance);
}

describe('against a slow, obvious version', () => {
  test('stems that loop match a dense solve', () => {
    check((given) => {
      const { view, arcs, isAdversary, stops } = open(given);
      expectSameChances(chancesOf(view), denseChances(arcs, isAdversary, stops, given.pf));
    });
  });

  test.each([
    ['random', kOutPairs(150, 2)],
    ['ring', bothWays(ringPairs(150))],
    ['ring with chords', [...ringPairs(150), [40, 3], [90, 70], [120, 119]]],
  ])('so does a larger %s graph', (_, pairs) => {
    for (const pf of [0.5, 0.9, 0.999, 1]) {
      const { view, arcs, isAdversary, stops } = open({
        graph: graphFrom(pairs),
        adversaries: [7, 9],
        pf,
      });
      expectSameChances(chancesOf(view), denseChances(arcs, isAdversary, stops, pf), 1e-7);
    }
  });

  test.each(['cut', 'fluff'])('%s matches a list of paths, likeliest first', (loops) => {
    check((given) => {
      const { view, arcs, isAdversary, stops } = open(given, { loops });
      const paths = listPaths(arcs, isAdversary, stops, { ...given, loops });
      expectSameChances(chancesOf(view), chancesOfPaths(paths, arcs.nodeCount));
      if (paths.length === 0) return;
      const ends = ({ path }) => [path[0], ...path.slice(-2)];
      const chosen = ends(paths[given.seed % paths.length]);
      const alike = paths.filter((path) => `${ends(path)}` === `${chosen}`);
      const rounded = (list) => list.map(({ probability }) => Number(probability.toPrecision(7)));
      const ours = rounded(view.paths({ predecessor: chosen[1], first: chosen[2] }, chosen[0], 3));
      const best = rounded(alike)
        .sort((a, b) => b - a)
        .slice(0, 3);
      expect(ours).toEqual(best.map((probability) => expect.closeTo(probability, 6)));
    });
  });

  test('the hop limit hides no more than leftOut', () => {
    check((given) => {
      const cut = summarize(open(given, { loops: 'cut' }).view);
      const hidden = summarize(open(given).view).intercepted - cut.intercepted;
      expect(hidden).toBeLessThan(cut.leftOut + 1e-9);
    });
  });

  test('the worth of one more adversary matches trying each', () => {
    check((given) => {
      const shares = open(given).view.interceptedWith();
      shares.forEach((share, added) => {
        if (given.adversaries.includes(added)) return;
        const { view } = open({ ...given, adversaries: [...given.adversaries, added] });
        expect(share).toBeCloseTo(summarize(view).intercepted, 7);
      });
    }, 100);
  });
});

describe('against simulated transactions', () => {
  const graph = graphFrom(kOutPairs(14, 3));
  test.each([
    {},
    { loops: 'fluff' },
    { loops: 'cut', maxHops: 3 },
    { mappings: 'known' },
    { mappings: 'known', loops: 'fluff' },
    { mappings: 'known', offline: 0.2 },
    { offline: 0.2, unplaced: 0.3 },
    ...['dandelion', 'bip156', 'monero', 'grin', 'crowds', 'diffusion'].map((scheme) => ({
      scheme,
    })),
  ])('%o', (options) => {
    const { view } = open({ graph, adversaries: [2, 9] }, options);
    expect(summarize(view).intercepted).toBeGreaterThan(0.1);
    expect(gapToSimulation(view, 4000)).toBeLessThan(0.04);
    const random = createRandom(1);
    const drawn = Array.from({ length: 200 }, () => view.draw(random, view.sent.indexOf(1)));
    for (const { observation, sought } of drawn.filter((one) => one.observation).slice(0, 1)) {
      expect(view.jointWeights(observation)[sought]).toBeGreaterThan(0);
      const [{ path }] = view.paths(observation, sought, 2);
      expect([path[0], ...path.slice(-2)]).toEqual([
        sought,
        observation.predecessor,
        observation.first,
      ]);
    }
  });

  test.each([{}, { mappings: 'known' }])('first-spy recall and precision, %o', (options) => {
    const graph = graphFrom(kOutPairs(60, 3));
    const { view } = open({ graph, adversaries: randomNodes(60, 9, 1) }, options);
    const senders = [...indices(60)].filter((sender) => view.sent[sender] > 0);
    const random = createRandom(2);
    const rounds = 3000;
    let [recall, precision] = [0, 0];
    for (let round = 0; round < rounds; round++) {
      const exits = senders.map((sender) => view.draw(random, sender).observation?.predecessor);
      for (const sender of senders.filter((sender, i) => exits[i] === sender)) {
        recall += 1 / senders.length / rounds;
        precision += 1 / exits.filter((exit) => exit === sender).length / senders.length / rounds;
      }
    }
    expect(summarize(view).firstSpyRecall).toBeCloseTo(recall, 2);
    expect(Math.abs(summarize(view).firstSpyPrecision - precision)).toBeLessThan(0.002);
  });
});

describe("the adversary's knowledge", () => {
  const given = { graph: graphFrom(kOutPairs(300, 8)), adversaries: randomNodes(300, 30, 1) };
  const summary = (options) => summarize(open(given, options).view);

  test('knowing who is offline lowers the entropy, and changes nothing that is seen', () => {
    const [known, unknown] = ['known', 'unknown'].map((liveness) =>
      summary({ offline: 0.3, liveness }),
    );
    expect(known.intercepted).toBeCloseTo(unknown.intercepted, 7);
    expect(known.entropy.mean).toBeLessThan(unknown.entropy.mean);
    // With equal priors the predecessor is the likeliest sender either way.
    expect(known.bestGuess).toBeCloseTo(unknown.bestGuess, 7);
  });

  test('unplaced nodes are suspects of everything, with the mean likelihood', () => {
    const [placed, unplaced] = [0, 0.1].map((unplaced) => open(given, { unplaced }).view);
    const [predecessor, first] = [...chancesOf(placed).keys()][0].split('>').map(Number);
    const [before, after] = [placed, unplaced].map((view) =>
      view.jointWeights({ predecessor, first }),
    );
    const changed = after.filter((weight, sender) => weight !== before[sender]);
    expect(changed.length).toBeGreaterThan(15);
    for (const weight of changed) expect(weight).toBeCloseTo(sum(before) / 270, 12);
    expect(summarize(unplaced).identified).toBe(0);
    expect(summarize(unplaced).intercepted).toBeCloseTo(summarize(placed).intercepted, 9);
  });

  test('known mappings leave far fewer suspects', () => {
    expect(summary({ mappings: 'known' }).entropy.median).toBeLessThan(
      summary({}).entropy.median - 2,
    );
  });

  test('priors multiply the likelihoods', () => {
    const graph = graphFrom(ringPairs(4));
    const view = modelFor(graph, { pf: 0.5 }, Float64Array.of(1, 8, 0, 1)).against(
      marks(graph, [0]),
    );
    expect(posteriorOf(view, { predecessor: 3, first: 0 })).toEqual([
      { node: 1, probability: 2 / 3 },
      { node: 3, probability: 1 / 3 },
    ]);
  });
});

describe('awkward graphs', () => {
  test.each([['dandelion'], ['dandelion++']])(
    '%s keeps senders whose likelihood underflows',
    (scheme) => {
      const { view } = open({
        graph: graphFrom(bothWays(ringPairs(3000))),
        adversaries: [0],
        pf: 0.1,
        scheme,
      });
      const [predecessor, first] = [...chancesOf(view).keys()][0].split('>').map(Number);
      expect(posteriorOf(view, { predecessor, first })).toHaveLength(2999);
    },
  );

  test('with pf = 0 every intercepted sender is named', () => {
    const { view } = open({ graph: graphFrom(kOutPairs(50, 4)), adversaries: [1, 2, 3], pf: 0 });
    expect(summarize(view)).toMatchObject({ identified: 1, entropy: { max: 0 } });
  });

  test('with pf = 1 a ring hides the sender among all honest nodes', () => {
    const given = { graph: graphFrom(ringPairs(9)), adversaries: [0], pf: 1 };
    expect(summarize(open(given).view)).toMatchObject({
      intercepted: 1,
      entropy: { median: expect.closeTo(3, 9) },
    });
    expect(() => open(given, { scheme: 'crowds' })).toThrow('leave the crowd');
  });

  test.each([{ successors: 'all' }, { successors: 'all', mappings: 'known' }, { successors: 1 }])(
    'with pf = 1 a stem that circles out of reach is unseen, %o',
    (options) => {
      const graph = graphFrom([[3, 0], [3, 4], [5, 3], [3, 5], ...bothWays(ringPairs(3))]);
      const { view } = open({ graph, adversaries: [4], pf: 1 }, options);
      expect(view.draw(createRandom(1), 0)).toMatchObject({ ending: 'broadcast' });
      expect(gapToSimulation(view, 4000)).toBeLessThan(0.04);
    },
  );

  test('with pf = 1 stems that all but never get out are refused', () => {
    const ladder = [...indices(60)].flatMap((node) => [
      [node + 1, node + 2],
      [node + 1, 0],
    ]);
    const given = { graph: graphFrom([[0, 1], ...ladder]), adversaries: [61], pf: 1 };
    expect(() => open(given)).toThrow('can wander for over 100,000 hops');
  });

  test('Dandelion keeps a ring whole, whichever way it is given', () => {
    for (let seed = 0; seed < 20; seed++) {
      const { privacyGraph } = modelFor(graphFrom(bothWays(ringPairs(9))), {
        scheme: 'dandelion',
        seed,
      });
      const seen = new Set();
      for (let at = 0; !seen.has(at); at = successorsOf(privacyGraph, at)[0]) seen.add(at);
      expect(seen.size).toBe(9);
      expect(reverse(privacyGraph).digraph.offsets).toEqual(indices(10));
    }
  });

  test('half of a large network as adversaries comes in several parts', () => {
    const { view } = open({
      graph: graphFrom(kOutPairs(20_000, 2)),
      adversaries: randomNodes(20_000, 10_000, 1),
      pf: 0.99,
    });
    expect(view.parts).toBeGreaterThan(1);
    expect(summarize(view).intercepted).toBeCloseTo(0.5 / (1 - 0.5 * 0.99), 2);
  });

  test('first-spy figures add up over several parts', () => {
    // On a ring, each honest node between two adversaries is seen sending, and nothing else.
    const adversaries = [...indices(20_000)].filter((node) => node % 2 === 0);
    const { view } = open({ graph: graphFrom(ringPairs(20_000)), adversaries });
    expect(view.parts).toBeGreaterThan(1);
    expect(summarize(view).firstSpyRecall).toBeCloseTo(1, 9);
    expect(summarize(view).firstSpyPrecision).toBeCloseTo(1, 9);
  });

  test('a share of offline nodes rounds a half up', () => {
    const { view } = open({ graph: graphFrom(ringPairs(50)), adversaries: [], offline: 0.29 });
    expect(sum(view.sent)).toBe(35);
  });
});
