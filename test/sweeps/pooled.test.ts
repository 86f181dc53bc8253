import { describe, expect, test } from 'vitest';
import { intervalOf } from '../../src/engine/analysis/intervals';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { withValues } from '../../src/engine/sweeps/inputs';
import { panelsNamed } from '../../src/engine/sweeps/presets';
import { findingsOf } from '../../src/report/sweeps/findings';
import { sweepCsv } from '../../src/report/sweeps/tables';
import { analyze } from '../../src/workers/jobs/analyze';
import { measureOverall } from '../../src/workers/jobs/overall';
import { growNetwork } from '../../src/workers/jobs/sybils';
import { createLocalPool } from '../support/localPool';
import { generated } from '../sybils/support';
import { run } from './support';

async function pooled(spec, changes, adversaries, pool = createLocalPool(2)) {
  const settings = { ...DEFAULT_SETTINGS, scheme: 'dandelion++', ...changes };
  const scenario = { additions: [], settings, adversaries };
  const topology = await growNetwork(pool, generated(spec, settings.seed), scenario);
  const question = { topology, settings, adversaries, origin: { additions: [], spec } };
  const analysis = await analyze(pool, question);
  return { ...analysis, overall: () => measureOverall(pool, question, analysis) };
}

const RANDOM = { by: 'random', count: 4 };

test.each([
  [2, 12.706],
  [5, 2.776],
  [10, 2.262],
  [31, 2.042],
])("%i equal weights give Student's interval", (count, quantile) => {
  const values = Array.from({ length: count }, (_, i) => 100 + i);
  const error = Math.sqrt((count + 1) / 12);
  const [low, high] = intervalOf(values, Array(count).fill(3), Infinity);
  expect((low + high) / 2).toBeCloseTo(100 + (count - 1) / 2, 9);
  expect((high - low) / 2 / error).toBeCloseTo(quantile, 2);
});

test('about 95% of intervals hold the true share', async () => {
  // On a ring a stem is seen if it survives the run of honest nodes ahead of its sender.
  let [truth, stillHonest] = [0, 1];
  for (let relays = 0; relays < 26; relays++) {
    truth += ((stillHonest * 4) / (29 - relays)) * 0.9 ** relays;
    stillHonest *= 1 - 4 / (29 - relays);
  }
  const pool = createLocalPool();
  let held = 0;
  for (let seed = 1; seed <= 60; seed++) {
    const settings = { scheme: 'dandelion', placements: 15, seed };
    const [low, high] = (await pooled('ring:30', settings, RANDOM, pool)).intervals.intercepted;
    if (low <= truth && truth <= high) held++;
  }
  expect(held).toBeGreaterThan(51);
  expect(held).toBeLessThan(60);
});

describe.each([
  ['random adversaries', {}, RANDOM],
  ['a redrawn network', { redraw: 'yes' }, { by: 'degree', count: 3 }],
  ['Sybils alone', { scheme: 'clover', sybils: 3, sybilLinks: 4 }, []],
  ['Sybils on Lightning', { scheme: 'lightning', sybils: 1, sybilLinks: 6 }, RANDOM],
])('with %s', (_, changes, adversaries) => {
  const settings = { ...changes, placements: 4 };

  test('placements differ, the first is the single run, and each interval is about its figure', async () => {
    const result = await pooled('k-out:40:3', settings, adversaries);
    const single = await pooled('k-out:40:3', changes, adversaries);
    const shares = result.perPlacement.map(({ intercepted }) => intercepted);
    expect(new Set(shares).size).toBe(4);
    expect(shares[0]).toBeCloseTo(single.intercepted, 9);
    const middle = ([low, high]) => (low + high) / 2;
    expect(middle(result.intervals.intercepted)).toBeCloseTo(result.intercepted, 9);
    expect(middle(result.intervals.bestGuess)).toBeCloseTo(result.bestGuess, 9);
    expect(middle(result.intervals.meanEntropy)).toBeCloseTo(result.entropy.mean, 9);
    expect(single.intervals).toBeUndefined();
  });
});

test('an interval of entropy stops at the most that is possible', async () => {
  const result = await pooled('k-out:40:3', { placements: 2, broadcast: 'unseen' }, RANDOM);
  expect(result.intervals.meanEntropy[1]).toBe(Math.log2(36));
  expect((await result.overall()).intervals.entropyBits[1]).toBe(Math.log2(36));
});

test("a redrawn placement's seed repeats it, on any number of workers", async () => {
  const changes = { redraw: 'yes', broadcast: 'unseen', sybils: 2, sybilPull: 0.1 };
  const runWith = (workers) =>
    pooled('k-out:40:3', { ...changes, placements: 3 }, RANDOM, createLocalPool(workers));
  const result = await runWith(1);
  expect(result.redrawn).toBe(true);
  expect((await runWith(3)).perPlacement).toEqual(result.perPlacement);
  const overall = await result.overall();
  for (const [at, { seed, intercepted, medianEntropy }] of result.perPlacement.entries()) {
    const alone = await pooled('k-out:40:3', { ...changes, seed }, RANDOM);
    expect(alone.intercepted).toBeCloseTo(intercepted, 9);
    expect(alone.entropy.median).toBeCloseTo(medianEntropy, 9);
    expect((await alone.overall()).bestGuess).toBeCloseTo(overall.perPlacement[at].bestGuess, 9);
  }
});

test("a sweep's CSV has intervals, or a row for each placement", async () => {
  const [preset] = panelsNamed('7a');
  const axis = { name: 'share', values: [0.1, 0.2] };
  const sweep = { ...withValues(preset.sweep, { nodes: 50, placements: 3 }), axis };
  const findings = findingsOf(null, sweep, await run(sweep));
  expect(sweepCsv([findings])).toContain('"Intercepted, 95% low","Intercepted, 95% high"');
  const rows = sweepCsv([findings], { perPlacement: true }).trim().split(/\r?\n/);
  expect(rows.map((row) => row.split(',', 2).join(' '))).toEqual([
    'share placement',
    ...[0.1, 0.2].flatMap((share) => [1, 2, 3].map((at) => `${share} ${at}`)),
  ]);
});

test("Crowds keeps a degree of 0.8 up to 11 spies, by Díaz et al.'s formula", async () => {
  const [preset] = panelsNamed('crowds');
  const { comparisons } = findingsOf(preset, preset.sweep, await run(preset.sweep));
  const degreeOf = (spies, pf) => {
    const [others, each] = [99 - spies, pf / 100];
    const predecessor = 1 - others * each;
    const bits = -predecessor * Math.log2(predecessor) - others * each * Math.log2(each);
    return (bits / Math.log2(100 - spies)).toFixed(3);
  };
  expect(comparisons.map(({ ours }) => ours)).toEqual([
    degreeOf(11, 0.75),
    degreeOf(12, 0.75),
    degreeOf(1, 0.5),
  ]);
  expect(comparisons[0].ours).toBe('0.801');
});

test("diffusion's first-spy precision is that of naming the predecessor", async () => {
  const { firstSpyPrecision, firstSpyRecall } = await pooled('star:4', { scheme: 'diffusion' }, [
    '1',
  ]);
  // All three honest nodes are first heard from the hub, which is right about one of them.
  expect(firstSpyRecall).toBeCloseTo(1 / 3, 6);
  expect(firstSpyPrecision).toBeCloseTo(1 / 9, 6);
});
