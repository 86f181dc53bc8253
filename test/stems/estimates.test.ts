import { expect, test } from 'vitest';
import { randomNodes } from '../../src/engine/analysis/placement';
import { posteriorsOf } from '../../src/engine/analysis/posteriors';
import { summarize } from '../../src/engine/analysis/tally';
import { Block } from '../../src/engine/model/block';
import { groupSenders } from '../../src/engine/model/senderGroups';
import { createRandom } from '../../src/engine/random';
import { Flood, peersOf } from '../../src/engine/schemes/diffusion/flood';
import { simulate } from '../../src/engine/schemes/diffusion/sightings';
import { writeHeldOutColumn } from '../../src/engine/schemes/heldOut';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { PathSampler } from '../../src/engine/schemes/stem/pathSampler';
import { pathSolver } from '../../src/engine/schemes/stem/pathSolver';
import { stemOf } from '../../src/engine/schemes/stem/stem';
import { WalkSolver } from '../../src/engine/schemes/stem/walkSolver';
import { bothWays } from '../support/topologies';
import { graphFrom, kOutPairs, marks, modelFor, ringPairs } from './support';

/** Means over the intercepted weight of the one-column blocks that `write` fills. */
function meansOf(block, predecessors, write) {
  let [weight, bits, guessed] = [0, 0, 0];
  for (const predecessor of predecessors) {
    write(predecessor);
    const posteriors = posteriorsOf(block, 'shannon');
    weight += posteriors.weight[0];
    bits += posteriors.weight[0] * posteriors.entropyBits[0];
    guessed += posteriors.weight[0] * posteriors.bestGuess[0];
  }
  return { weight, bits: bits / weight, bestGuess: guessed / weight };
}

test.each([
  ['one-way', kOutPairs(400, 4), 8],
  ['two-way', bothWays(kOutPairs(400, 2)), 9],
  ['small and dense', kOutPairs(14, 7), 7],
])('sampled simple paths agree with listed ones on a %s graph', (_, pairs, maxHops) => {
  const graph = graphFrom(pairs);
  const stem = stemOf(graph, { ...DEFAULT_SETTINGS, loops: 'fluff', maxHops });
  const stops = marks(graph, [0]);
  const predecessors = Int32Array.from({ length: 12 }, (_, i) => i + 1);
  const block = new Block(groupSenders(new Float64Array(graph.nodeCount).fill(1)));
  const [listed, sampled] = [
    pathSolver(stem)(stops, predecessors),
    new PathSampler(stem, new WalkSolver(stem).stopAt(stops), stops, 500),
  ].map((solver) => ({
    samples: solver.samples,
    ...meansOf(block, predecessors, (predecessor) => {
      block.reset(0, 1);
      block.addColumn(1);
      solver.solve(Int32Array.of(predecessor));
      solver.write(block, 0, 0);
    }),
  }));
  expect([listed.samples, sampled.samples]).toEqual([0, 2000]);
  expect(Math.abs(sampled.bits - listed.bits)).toBeLessThan(0.05);
  expect(Math.abs(sampled.weight / listed.weight - 1)).toBeLessThan(0.02);
});

test('too many simple paths are sampled, and labelled so', () => {
  const graph = graphFrom(kOutPairs(300, 8));
  const view = modelFor(graph, { loops: 'fluff', successors: 'all' }).against(marks(graph, [0]));
  expect(summarize(view).sampled.samples).toBeGreaterThan(10_000);
});

test('diffusion from few runs is close to diffusion from many', () => {
  const graph = graphFrom(kOutPairs(300, 4));
  const adversaries = Int32Array.from(randomNodes(300, 9, 1));
  const sent = Float64Array.from(marks(graph, adversaries), (mark) => 1 - mark);
  const honest = Int32Array.from(sent.keys()).filter((node) => sent[node]);
  const block = new Block(groupSenders(sent));
  block.actual = new Float64Array(0);
  const [veryFew, few, many] = [16, 200, 4000].map((runs) => {
    const seen = simulate(new Flood(peersOf(graph, 1)), createRandom(1), adversaries, sent, runs);
    return meansOf(block, honest, (node) =>
      writeHeldOutColumn(block, seen, node, honest, new Int32Array(600)),
    );
  });
  expect(Math.abs(few.bits - many.bits)).toBeLessThan(0.1);
  expect(Math.abs(veryFew.bits - many.bits)).toBeLessThan(0.5);
  expect(Math.abs(few.bestGuess - many.bestGuess)).toBeLessThan(0.01);
  expect(veryFew.bestGuess).toBeLessThan(many.bestGuess + 0.01);
});

test('diffusion races a 2 s outbound timer against one 5 s timer for all inbound peers', () => {
  // Node 0 dialled adversary 1. Nodes 2 and 3 dialled node 0, and are adversaries too.
  const graph = graphFrom([
    [0, 1],
    [2, 0],
    [3, 0],
  ]);
  const view = modelFor(graph, { scheme: 'diffusion' }).against(marks(graph, [1, 2, 3]));
  expect(view.jointWeights({ predecessor: 0, first: 1 })[0]).toBeCloseTo(5 / 7, 9);
  const random = createRandom(1);
  const floods = Array.from({ length: 5000 }, () => view.draw(random, 0));
  const mean = (of) => floods.reduce((total, flood) => total + of(flood), 0) / floods.length;
  expect(mean(({ spread }) => spread[0].seconds)).toBeCloseTo(10 / 7, 1);
  expect(Math.abs(mean(({ observation }) => observation.first === 3) - 1 / 7)).toBeLessThan(0.02);
  expect(summarize(view)).toMatchObject({ intercepted: 1, identified: 1, firstSpyRecall: 1 });
});

test.each(['diffusion', 'crowds'])('%s knows the worth of one more adversary', (scheme) => {
  const graph = graphFrom([
    [0, 1],
    [1, 2],
    [3, 4],
    [5, 6],
    [6, 7],
  ]);
  const model = modelFor(graph, { scheme });
  const shares = model.against(marks(graph, [0])).interceptedWith();
  for (const node of [1, 3, 7]) {
    expect(shares[node]).toBeCloseTo(
      summarize(model.against(marks(graph, [0, node]))).intercepted,
      9,
    );
  }
});

test.each([
  [20, 3, 0.75],
  [7, 6, 0.9],
  [10, 2, 0],
  [3000, 300, 0.9],
])('Crowds of %i with %i adversaries at pf %f matches Reiter and Rubin', (n, c, pf) => {
  const graph = graphFrom(ringPairs(n));
  const summary = summarize(
    modelFor(graph, { scheme: 'crowds', pf }).against(marks(graph, randomNodes(n, c, 1))),
  );
  const predecessor = (n - pf * (n - c - 1)) / n;
  const bits = -predecessor * Math.log2(predecessor) - (1 - predecessor) * Math.log2(pf / n || 1);
  expect(summary.intercepted).toBeCloseTo(c / (n - pf * (n - c)), 9);
  expect(summary.bestGuess).toBeCloseTo(predecessor, 9);
  expect(summary.entropy.mean).toBeCloseTo(bits, 9);
});
