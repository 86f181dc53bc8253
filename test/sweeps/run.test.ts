import { expect, test } from 'vitest';
import { runAttack } from '../../src/engine/mixes/attack';
import { problemOf } from '../../src/engine/mixes/problem';
import { simulateTrace } from '../../src/engine/mixes/traces/simulate';
import { centralityShares, poolScores } from '../../src/engine/sweeps/outcome';
import { sweepOf } from '../../src/engine/sweeps/presets/preset';
import { cellsOf } from '../../src/engine/sweeps/sweep';
import { analyze } from '../../src/workers/jobs/analyze';
import { prepareProbes } from '../../src/workers/jobs/sweepRepeats';
import { workOrder } from '../../src/workers/jobs/sweepRun';
import { createLocalPool } from '../support/localPool';
import { open, run } from './support';

const STEMS = { network: 'k-out:60:4', scheme: 'dandelion++', adversaries: 'random:10%' };
const PROBED = { network: 'k-out:60:4', adversaries: 'random:10%' };

test.each([
  sweepOf({ ...STEMS, placements: 45 }, { pf: [0.5, 0.9], loops: ['forward', 'cut'] }),
  sweepOf(STEMS, { nodes: [30, 50], seed: [1, 2] }),
  sweepOf({ network: 'balanced:50:4' }, { count: [1, 3], routes: [1, 3] }),
  sweepOf({ count: 2 }, { strategy: ['greedy', 'random'], network: ['towns', 'grid:4'] }),
])('each cell equals an analysis of its own: $axis.name by $series.name', async (sweep) => {
  const outcomes = await run(sweep);
  for (const [index, { scenario }] of cellsOf(sweep).entries()) {
    const { topology } = await open(scenario.network, scenario.settings.seed);
    const alone = await analyze(createLocalPool(), { ...scenario, topology });
    expect(outcomes[index]).toMatchObject({ status: 'done', analysis: alone });
  }
  expect(new Set(outcomes.map(({ analysis }) => analysis.entropy.mean)).size).toBeGreaterThan(2);
});

test('every box is estimated before any is completed, and progress only rises', async () => {
  const seen = [];
  await run(sweepOf({ ...STEMS, placements: 60 }, { pf: [0.3, 0.6, 0.9] }), {
    onProgress: ({ outcomes, done }) => seen.push({ done, of: outcomes.map((one) => one?.status) }),
  });
  expect(seen.map(({ of }) => of)).toContainEqual(['estimate', 'estimate', 'estimate']);
  const shares = seen.map(({ done }) => done);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(shares.at(-1)).toBe(1);
});

test('a failing cell loses no other', async () => {
  const network = ['ring:12', 'k-out:5:9', 'ln-2018', 'star:6'];
  const outcomes = await run(sweepOf({ count: 1 }, { network }));
  expect(outcomes.map(({ status }) => status)).toEqual(['done', 'failed', 'failed', 'done']);
  expect(outcomes[1].error).toMatch(/Out-degree can be at most 4/);
  expect(outcomes[2].error).toMatch(/not on this device/);

  const probed = await run(sweepOf(PROBED, { degree: [4, 99] }, 'probing'));
  expect(probed.map(({ status }) => status)).toEqual(['done', 'failed']);
});

test('a cancelled sweep keeps its finished cells, and resumes to the same answer', async () => {
  const sweep = sweepOf(STEMS, { nodes: [20, 30, 40] });
  const known = new Map();
  const running = new AbortController();
  const onProgress = () => known.size === 1 && running.abort();
  await expect(run(sweep, { known, signal: running.signal, onProgress })).rejects.toThrow(/abort/);
  expect(known.size).toBe(1);

  const opened = [];
  const noting = (network, seed) => opened.push(network.spec) && open(network, seed);
  expect(await run(sweep, { known, open: noting })).toEqual(await run(sweep, {}, 1));
  expect(opened).toEqual(['k-out:30:4', 'k-out:40:4']);
});

test('cells that share routes are worked together', () => {
  const cells = cellsOf(sweepOf({ network: 'towns' }, { count: [1, 2], amount: [1, 1000] }));
  expect(workOrder(cells).map((index) => cells[index].at.amount)).toEqual([1000, 1000, 1, 1]);
});

test('mix points pool the traces of consecutive seeds', async () => {
  const small = { users: 12, contacts: 2, roundSize: 4, traces: 3, seed: 7, scored: 'all' };
  const sweep = sweepOf(small, { rounds: [10, 40], attack: ['sda', 'black-box'] }, 'disclosure');
  const outcomes = await run(sweep);
  cellsOf(sweep).forEach(({ scenario }, index) => {
    const mix = scenario.mix.settings;
    const scores = [7, 8, 9].map(
      (seed) =>
        runAttack(problemOf(simulateTrace({ ...mix, seed }), { settings: { ...mix, seed } }))
          .actual,
    );
    const right = scores.reduce((total, score) => total + score.right, 0);
    expect(outcomes[index].success.actual).toBe(right / (3 * 4 * mix.rounds));
    expect(outcomes[index].success.predicted === null).toBe(mix.attack === 'sda');
  });
});

test('traces that disagree widen the margin', () => {
  const pooled = (...rights) =>
    poolScores(rights.map((right) => ({ messages: 100, right, predictedRight: null })));
  expect(pooled(50, 50).margin).toBeCloseTo(0.069, 3);
  expect(pooled(20, 80).margin).toBeCloseTo(1.96 * 0.3);
  expect(poolScores([{ messages: 0, right: 0, predictedRight: null }]).actual).toBeNull();
});

test('the drawn edges give the accuracy of the curve', async () => {
  const sweep = sweepOf(PROBED, { probes: [5, 400] }, 'probing');
  const [few, many] = await run(sweep);
  expect(many.learning.accuracy).toBeGreaterThan(few.learning.accuracy);

  const pool = createLocalPool();
  const { topology } = await open(sweep.scenario.network, 1);
  const probes = await prepareProbes(pool, topology, cellsOf(sweep)[0]);
  const draw = (isCloseUp) => pool.run('sweeps.learnedEdges', topology, { ...probes, isCloseUp });
  const { right, missed, wrong } = await draw(false);
  expect(right.source.length / 120).toBe(few.learning.accuracy);
  expect([missed.source.length, wrong.source.length]).toEqual([120 - right.total, missed.total]);
  const close = await draw(true);
  expect(close.right.source.length + close.missed.source.length).toBe(2 * 15);
});

test('centrality is binned by multiples of the mean', async () => {
  expect(centralityShares(Float64Array.of(0, 1, 3, 12))).toEqual(
    [1, 1, 0, 1, 0, 1, 0, 0].map((n) => n / 4),
  );
  const [star] = await run(sweepOf({ network: 'star:10', beside: 'centrality' }, { count: [1] }));
  expect(star.centrality).toEqual([0.9, 0, 0, 0, 0, 0, 0, 0.1]);
});
