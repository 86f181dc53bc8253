import { describe, expect, test } from 'vitest';
import { overallOf, sumOverall } from '../../src/engine/analysis/overall';
import { randomNodes } from '../../src/engine/analysis/placement';
import { summarize } from '../../src/engine/analysis/tally';
import { generate, parseSpec } from '../../src/engine/networks/generators';
import { createRandom } from '../../src/engine/random';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { finish } from '../../src/engine/steps';
import { analysisReport } from '../../src/report/results/analysis';
import { differencesBetween, sideBySide } from '../../src/report/results/comparison';
import { analyze } from '../../src/workers/jobs/analyze';
import { measureOverall } from '../../src/workers/jobs/overall';
import realLife from '../known-answers/real-life.json';
import { createLocalPool } from '../support/localPool';
import { topologyOf } from '../support/topologies';
import { slowFlood, slowOverall } from './slowOverall';
import { graphFrom, kOutPairs, marks, modelFor, ringPairs } from './support';

const overallFor = (view, effort = 1) => overallOf(finish(sumOverall(view, { effort })));
const network = (spec) => generate(parseSpec(spec), 1).topology;

async function answer(topology, options, adversaries, pool = createLocalPool()) {
  const question = { topology, settings: { ...DEFAULT_SETTINGS, ...options }, adversaries };
  const analysis = await analyze(pool, question);
  const result = { ...analysis, overall: await measureOverall(pool, question, analysis) };
  return { network: 'a network', settings: question.settings, result };
}

function expectNear(actual, expected, [guess, bits]) {
  expect(Math.abs(actual.bestGuess - expected.bestGuess)).toBeLessThan(guess);
  expect(Math.abs(actual.entropyBits - expected.entropyBits)).toBeLessThan(bits);
}

/** At most one connection between two nodes, so that who opened it is not left to the seed. */
const oneWay = (pairs) =>
  pairs.filter(([a, b], i) => !pairs.slice(0, i).some(([c, d]) => c === b && d === a));

describe('against a slow simulation on a small random graph', () => {
  const stems = [
    { pf: 0.3 },
    { pf: 0.6, successors: 'all' },
    { pf: 0.5, scheme: 'dandelion' },
    { pf: 0.8, loops: 'cut', maxHops: 2 },
    { pf: 0.7, loops: 'fluff', maxHops: 4 },
    { pf: 0.6, mappings: 'known' },
    { pf: 0.9, mappings: 'known', loops: 'cut', maxHops: 3 },
    { scheme: 'monero', mappings: 'known' },
    { scheme: 'grin' },
    { pf: 0 },
    { pf: 0.6, offline: 0.2, liveness: 'known' },
    { pf: 0.6, offline: 0.2, liveness: 'known', loops: 'fluff' },
    { pf: 0.6, broadcast: 'unseen' },
    { scheme: 'diffusion' },
    { scheme: 'crowds', pf: 0.6 },
  ];
  test.each(stems.map((options, seed) => [options, seed]))('%j', (options, seed) => {
    // A dead end, and a pair of nodes that no adversary hears.
    const pairs = [...oneWay(kOutPairs(8, 2, seed)), [0, 8], [9, 10]];
    const graph = graphFrom(pairs);
    const isAdversary = marks(graph, randomNodes(8, 1 + (seed % 2), seed));
    const random = createRandom(seed);
    const prior = Float64Array.from(graph.ids, () => 1 + Math.floor(3 * random()));
    const view = modelFor(graph, { ...options, seed }, prior).against(isAdversary);
    const online = pairs.filter((pair) => pair.every((end) => view.sent[end] || isAdversary[end]));
    const observe = (sender, random) => {
      if (options.scheme === 'diffusion') return slowFlood(online, isAdversary, sender, random);
      const { observation, path, ending } = view.draw(random, sender);
      if (observation) return `stem ${observation.predecessor}>${observation.first}`;
      const isHeard = ending === 'broadcast' && options.broadcast !== 'unseen';
      return isHeard ? slowFlood(online, isAdversary, path.at(-1), random) : null;
    };
    expectNear(overallFor(view), slowOverall(view.sent, observe, 2500), [0.012, 0.03]);
  });
});

test('on 1,000 nodes, a little simulation gives what a lot gives, and never flatters the adversary', () => {
  const graph = graphFrom(kOutPairs(1000, 8));
  const view = modelFor(graph, { scheme: 'diffusion' }).against(
    marks(graph, randomNodes(1000, 30, 1)),
  );
  const [little, lot] = [0.15, 2].map((effort) => overallFor(view, effort));
  expectNear(little, lot, [0.01, 0.1]);
  expect(little.entropyBits).toBeGreaterThan(lot.entropyBits - 0.02);
});

test('where a broadcast cannot tell anything, the adversary gains nothing from the noise', () => {
  // Every flood is heard from the hub of a star, whoever started it.
  const leaves = Array.from({ length: 2000 }, (_, leaf) => [leaf + 2, 1]);
  const graph = graphFrom([[0, 1], ...leaves]);
  const overall = overallFor(
    modelFor(graph, { scheme: 'diffusion' }).against(marks(graph, [0])),
    0.05,
  );
  expectNear(overall, { bestGuess: 1 / 2001, entropyBits: Math.log2(2001) }, [1e-6, 1e-3]);
});

test('a stem that circles for ever is never broadcast', () => {
  const graph = graphFrom([...ringPairs(8), [8, 0], [8, 4]]);
  const overall = overallFor(modelFor(graph, { pf: 1 }).against(marks(graph, [8])));
  expect(overall).toEqual({ bestGuess: 1 / 8, entropyBits: expect.closeTo(3, 9) });
});

test.each([{ offline: 0.2 }, { unplaced: 0.3 }])(
  'a mistaken adversary does no better: %j',
  (mistake) => {
    const graph = graphFrom(kOutPairs(40, 3));
    for (const broadcast of ['diffusion', 'unseen']) {
      const [mistaken, right] = [mistake, { ...mistake, unplaced: 0, liveness: 'known' }].map(
        (options) =>
          overallFor(
            modelFor(graph, { ...options, broadcast, pf: 0.5 }).against(marks(graph, [0, 1, 2])),
            0.1,
          ),
      );
      expect(mistaken.bestGuess).toBeLessThan(right.bestGuess + 0.003);
      expect(mistaken.entropyBits).toBeGreaterThan(right.entropyBits + 0.05);
      expect(mistaken.entropyBits).toBeLessThan(Math.log2(37));
    }
  },
);

test.each([
  ['sender', 1],
  ['recipient', 1],
  ['sender', 3],
])("Lightning's own count of unseen payments agrees with its blocks (%s, %i)", (about, routes) => {
  for (let seed = 1; seed <= 10; seed++) {
    const pairs = [...kOutPairs(12, 2, seed), [12, 0], [0, 12], [13, 0], [0, 13], [14, 1], [2, 15]];
    const graph = graphFrom(pairs);
    const prior = Float64Array.from(graph.ids, (_, node) => node % 3);
    const model = modelFor(graph, { scheme: 'lightning', about, routes }, prior);
    const view = model.against(marks(graph, randomNodes(16, seed % 4, seed)));
    const quick = overallFor(view);
    view.unseen = undefined;
    expectNear(quick, overallFor(view), [1e-9, 1e-9]);
  }
});

describe('the job', () => {
  const topology = network('k-out:40:3');
  const random = { by: 'random', count: 4 };

  test.each([1, 3])(
    'gives the same digits on any number of workers (%i placements)',
    async (placements) => {
      const options = { scheme: 'dandelion++', placements };
      const [one, three] = await Promise.all(
        [1, 3].map((size) => answer(topology, options, random, createLocalPool(size))),
      );
      expect(three.result.overall).toEqual(one.result.overall);
    },
  );

  test('two questions that take turns on one worker both finish, unchanged', async () => {
    const ask = (id, pool) => answer(topology, { scheme: 'dandelion' }, [id], pool);
    const pool = createLocalPool();
    const [a, b] = topology.ids;
    expect(await Promise.all([ask(a, pool), ask(b, pool)])).toEqual([await ask(a), await ask(b)]);
  });

  test('is in Shannon entropy whatever the setting', async () => {
    const [min, shannon] = await Promise.all(
      ['min', 'shannon'].map((entropy) =>
        answer(topology, { scheme: 'lightning', entropy }, random),
      ),
    );
    expectNear(min.result.overall, shannon.result.overall, [1e-9, 1e-9]);
  });

  test('pools placements by their transactions', async () => {
    const { result } = await answer(topology, { scheme: 'crowds', placements: 5 }, random);
    const graph = graphFrom(ringPairs(40));
    const view = modelFor(graph, { scheme: 'crowds' }).against(marks(graph, [0, 1, 2, 3]));
    const { intercepted, bestGuess, entropy } = summarize(view);
    const expected = {
      bestGuess: intercepted * bestGuess + (1 - intercepted) / 36,
      entropyBits: intercepted * entropy.mean + (1 - intercepted) * Math.log2(36),
    };
    expectNear(result.overall, expected, [1e-9, 1e-9]);
  });

  test('is exact without adversaries, and null without senders', async () => {
    const options = { scheme: 'dandelion++' };
    expect((await answer(topology, options, [])).result.overall).toEqual({
      bestGuess: expect.closeTo(1 / 40, 9),
      entropyBits: expect.closeTo(Math.log2(40), 9),
    });
    expect((await answer(topology, options, topology.ids)).result.overall).toBeNull();
  });
});

describe('in words', () => {
  test('a spy that everyone knows but nobody dials sees no stems, and hears the broadcasts', async () => {
    const { edges, adversaries, options } = realLife.find(({ name }) =>
      name.endsWith('supernode 2, diffusion'),
    );
    const topology = topologyOf(edges);
    const { result, settings } = await answer(topology, options, adversaries);
    const report = analysisReport(result, { network: { title: '', topology }, settings });
    expect(report.sentence).toBe('This node sees no stems, only the broadcasts that follow.');
    expect(report.figures.at(-2)).toMatchObject({
      value: expect.stringMatching(/^18(\.\d)?%$/),
      inFull: { detail: '±0.1%, over all transactions, broadcasts included (simulated)' },
    });
  });

  test('a comparison leads with all transactions only when the intercepted shares differ', async () => {
    const [flooded, stemmed] = await Promise.all(
      ['diffusion', 'dandelion++'].map((scheme) =>
        answer(network('k-out:60:4'), { scheme }, { by: 'random', count: 6 }),
      ),
    );
    expect(differencesBetween(flooded, stemmed).slice(0, 3)).toEqual([
      expect.stringMatching(/^Over all transactions, broadcasts included, the chance .* falls/),
      expect.stringMatching(/^Over all transactions, broadcasts included, mean entropy rises/),
      expect.stringMatching(/^The share intercepted falls from 100%/),
    ]);
    expect(sideBySide(flooded, stemmed)[1][0]).toBe('Overall best guess');
    expect(differencesBetween(stemmed, stemmed)[0]).toMatch(/^The share intercepted stays/);
  });
});
