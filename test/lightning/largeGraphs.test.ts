import { expect, test } from 'vitest';
import { topNodes } from '../../src/engine/analysis/placement';
import { summarize, Tally } from '../../src/engine/analysis/tally';
import { usableGraph } from '../../src/engine/graph/usableGraph';
import { generate, parseSpec } from '../../src/engine/networks/generators';
import { createRandom, shuffle } from '../../src/engine/random';
import { modelOnRoutes } from '../../src/engine/schemes/lightning/lightning';
import { Routes } from '../../src/engine/schemes/lightning/routes';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { analyze } from '../../src/workers/jobs/analyze';
import { listObservations } from '../../src/workers/jobs/inspect';
import { createLocalPool } from '../support/localPool';
import { bothWays, topologyOf } from '../support/topologies';

const priorsOf = (graph, prior = (_id) => 1) => ({
  senders: Float64Array.from(graph.ids, prior),
  recipients: Float64Array.from(graph.ids, () => 1),
});

function summaryOf(graph, adversaries, { budget = 1e9, prior = (_id) => 1 } = {}) {
  const routes = new Routes(graph, DEFAULT_SETTINGS, budget);
  const isAdversary = Uint8Array.from(graph.ids, (id) => Number(adversaries.includes(id)));
  return summarize(modelOnRoutes(routes, priorsOf(graph, prior)).against(isAdversary));
}

test('a chain of diamonds, with more tied routes than a number can hold, still splits evenly', () => {
  const diamonds = 6000;
  const edges = Array.from({ length: diamonds }, (_, i) =>
    ['up', 'down'].flatMap((side) => [
      [`j${i}`, `${side}${i}`],
      [`${side}${i}`, `j${i + 1}`],
    ]),
  );
  const graph = usableGraph(topologyOf(edges.flat()), 1);
  const onlyFirst = (id) => Number(id === 'j0');
  const { intercepted } = summaryOf(graph, ['up0', 'up3000'], { prior: onlyFirst });
  // Half of the payments past the first diamond are seen, and three quarters past the other.
  const seen = 0.5 * (3 * 3000 - 1) + 0.75 * (3 * 2999 + 1);
  expect(intercepted).toBeCloseTo(seen / (3 * diamonds - 2), 9);
});

test('routes that outgrow memory are computed again, to the same result', () => {
  const graph = usableGraph(generate(parseSpec('scale-free:400:2'), 3).topology, 1);
  const adversaries = topNodes(graph.degree, 8).map((node) => graph.ids[node]);
  expect(summaryOf(graph, adversaries, { budget: 100_000 })).toEqual(summaryOf(graph, adversaries));
});

test('a result does not depend on the clicks before it', () => {
  const graph = usableGraph(generate(parseSpec('scale-free:300:2'), 2).topology, 1);
  const model = modelOnRoutes(new Routes(graph, DEFAULT_SETTINGS), priorsOf(graph));
  const isAdversary = new Uint8Array(graph.nodeCount);
  const hubs = topNodes(graph.degree, 12);
  for (const node of [...hubs, 7, 150, hubs[0], 299, 7, hubs[5]]) {
    isAdversary[node] ^= 1;
    const afresh = summaryOf(
      graph,
      graph.ids.filter((_, other) => isAdversary[other]),
    );
    expect(summarize(model.against(isAdversary.slice()))).toEqual(afresh);
  }
});

test('an estimate from the first part has the right intercepted share', () => {
  const graph = usableGraph(generate(parseSpec('scale-free:1500:2'), 1).topology, 1);
  const hubs = topNodes(graph.degree, 15);
  const model = modelOnRoutes(new Routes(graph, DEFAULT_SETTINGS), priorsOf(graph));
  const view = model.against(Uint8Array.from(graph.ids, (_, node) => Number(hubs.includes(node))));
  const tally = new Tally('shannon');
  tally.addPart(view, 0);
  expect(view.parts).toBeGreaterThan(1);
  expect(tally.summary().intercepted).toBeCloseTo(summarize(view).intercepted, 3);
});

/** A ring of 300 nodes, with the adversary at one end of edge 5. */
function ringSummary(weightOf) {
  const ring = Array.from({ length: 300 }, (_, i) => [`n${i}`, `n${(i + 1) % 300}`, weightOf(i)]);
  return summaryOf(usableGraph(topologyOf(bothWays(ring)), 1), ['n5']);
}

test.each([1e-12, 2e-7, 1, 3e8, 1e9, 1e20])(
  'weights in units of %s give the same routes',
  (unit) => {
    expect(ringSummary((i) => unit * (i === 5 ? 1000 : 1)).intercepted).toBe(0);
    const uneven = (i) => 1 + (i % 7);
    expect(ringSummary((i) => unit * uneven(i))).toEqual(ringSummary(uneven));
    expect(ringSummary(() => unit)).toEqual(ringSummary(() => 1));
  },
);

test('one huge weight is avoided, but too wide a range is refused', () => {
  expect(ringSummary((i) => (i === 5 ? 1e300 : 1)).intercepted).toBe(0);
  expect(() => ringSummary((i) => ({ 5: 1e12, 9: 1e15 })[i] ?? 1)).toThrow(/too wide a range/);
});

// The adversary is b. Each share is worked out by hand from the cheapest routes.
test.each([
  [
    'most edges are to be avoided',
    'ab 1, bd 1, ac 5, cd 5, ae 1e9, be 1e9, ce 1e9, de 1e9, ef 1e9',
    0.1,
  ],
  ['several are, unequally', 'ab 1, bd 1, ac 2, cd 2, ad 1e9, bc 2e9', 1 / 3],
  ['a huge one rivals a dear route', 'ab 1e8, bd 1e8, ad 1e9, ae 1', 2 / 3],
  ['some are tiny', 'ab 1e-7, bd 1e-7, ad 3e-7, ae 1, ef 2, fg 3', 0.4],
  ['tiny ones stand beside a large one', 'ab 1e-7, bd 1e-7, ad 3e-7, ae 1e6', 2 / 3],
  ['tiny ones stand beside a huge one', 'ab 1e-7, bd 1e-7, ad 3e-7, ae 1e300', 2 / 3],
  ['some are noise', 'ab 1, bd 2, ad 4, ae 1e-17, ef 2e-17, fg 5e-17', 0.4],
])('weights keep their order where %s', (_, list, intercepted) => {
  const edges = bothWays(list.split(', ').map((edge) => [edge[0], edge[1], Number(edge.slice(3))]));
  expect(summaryOf(usableGraph(topologyOf(edges), 1), ['b']).intercepted).toBeCloseTo(intercepted);
});

test('weights are refused where most of them would be rounded away', () => {
  expect(() => ringSummary((i) => ({ 5: 1e6, 9: 2e6 })[i] ?? 1e-7)).toThrow(/too wide a range/);
});

test('routes too costly to add up exactly are refused', () => {
  expect(() => ringSummary((i) => (i < 140 ? 1e9 : 1))).toThrow(/costs too much/);
});

test('neither the order of the file nor the number of workers changes a result', async () => {
  const { ids, source, target } = generate(parseSpec('scale-free:1500:2'), 1).topology;
  const edges = [...source].flatMap((from, edge) => [
    [ids[from], ids[target[edge]]],
    [ids[target[edge]], ids[from]],
  ]);
  const results = [];
  for (const workers of [1, 3]) {
    const pool = createLocalPool(workers);
    const question = {
      topology: topologyOf(shuffle(edges, createRandom(workers))),
      settings: DEFAULT_SETTINGS,
    };
    const stages = new Set();
    const analysis = await analyze(
      pool,
      { ...question, adversaries: { by: 'betweenness', share: 0.01 } },
      {
        onProgress: (progress) =>
          stages.add('estimate' in progress && progress.estimate ? 'estimate' : progress.stage),
      },
    );
    expect([...stages]).toEqual(['routes', 'adversaries', 'analysis', 'estimate']);
    const likeliest = await listObservations(
      pool,
      { ...question, adversaries: analysis.adversaries },
      { limit: 20 },
    );
    results.push({ analysis, likeliest });
  }
  expect(results[1]).toEqual(results[0]);
});
