import { Matrix, solve } from 'ml-matrix';
import { expect, test } from 'vitest';
import { runAttack } from '../../src/engine/mixes/attack';
import { leastSquaresProfiles } from '../../src/engine/mixes/baselines/leastSquares';
import { suspectsOf } from '../../src/engine/mixes/disclosure';
import { problemOf } from '../../src/engine/mixes/problem';
import { profileOf } from '../../src/engine/mixes/results/profiles';
import { simulateTrace } from '../../src/engine/mixes/traces/simulate';
import { traceFromJson } from '../../src/engine/mixes/traces/traceJson';
import { traceToJson } from '../../src/engine/mixes/traces/traceToJson';
import { disclose } from '../../src/workers/jobs/disclose';
import { createEndpoint } from '../../src/workers/pool/endpoint';
import { Pool } from '../../src/workers/pool/pool';
import { createLocalPool } from '../support/localPool';
import { expectNear, permutations, settingsWith } from './support';

const ATTACKS = ['red-blue', 'black-box', 'sda', 'nsda', 'pmda', 'lsda'];
const MEDIUM = { users: 150, contacts: 4, roundSize: 20, rounds: 300 };
const attackOn = (trace, changes, observedRounds?) =>
  runAttack(problemOf(trace, { settings: settingsWith(changes), observedRounds }));

test('Black-box beats every baseline, and each of those beats chance', () => {
  const trace = simulateTrace(settingsWith(MEDIUM));
  const [best, ...others] = ATTACKS.slice(1).map((attack) => attackOn(trace, { attack }));
  expect(best.actual.share).toBeGreaterThan(0.88);
  expect(new Set(best.posterior.matching).size).toBe(6000);
  for (const { actual } of others) {
    expect(actual.share).toBeGreaterThan(0.4);
    expect(actual.share).toBeLessThan(best.actual.share);
  }
});

test('chains cut short say that they disagree', () => {
  const trace = simulateTrace(settingsWith({ ...MEDIUM, rounds: 40 }));
  const { agreement, predicted, actual } = attackOn(trace, { prior: 0.005, samples: 4 });
  expect(agreement.agree).toBe(false);
  expectNear(predicted, actual.share, 0.06);
});

test.each([6, 40])('least squares over %i rounds matches a dense solver', (rounds) => {
  const settings = settingsWith({ rounds });
  const trace = simulateTrace(settings);
  const counts = (side, ids) =>
    new Matrix(
      traceToJson(trace).rounds.map((round) =>
        ids.map((id) => round[side].filter((name) => name === id).length),
      ),
    );
  const [x, y] = [counts('senders', trace.senderIds), counts('receivers', trace.receiverIds)];
  const gram = x.transpose().mmul(x).add(Matrix.eye(x.columns).mul(1e-6));
  const expected = solve(gram, x.transpose().mmul(y)).to2DArray();
  expectNear(leastSquaresProfiles(problemOf(trace, { settings })), expected, 1e-5);
});

test.each([3, 2])('a pool observed for %i rounds matches enumeration', (observedRounds) => {
  const trace = simulateTrace(
    settingsWith({
      mix: 'pool',
      users: 3,
      roundSize: 2,
      rounds: 3,
      poolSize: 1,
      longestStay: 1,
      seed: 3,
    }),
  );
  const { start, from, to, weight } = trace.spans;
  const observed = trace.outputStart[observedRounds];
  const exact = Array.from({ length: observed }, () => trace.senderIds.map(() => 0));
  let total = 0;
  for (const inputs of permutations(6)) {
    const counts = trace.senderIds.map(() => trace.receiverIds.map(() => 0));
    let mass = 1;
    inputs.forEach((input, j) => {
      const span = from.findIndex(
        (first, k) => k >= start[j] && k < start[j + 1] && first <= input && input < to[k],
      );
      mass *= weight[span] ?? 0;
      if (j >= observed) return;
      const row = counts[trace.sender[input]];
      const all = row.reduce((sum, n) => sum + n + 0.2, 0);
      mass *= (row[trace.receiver[j]]++ + 0.2) / all;
    });
    total += mass;
    for (let j = 0; j < observed; j++) exact[j][trace.sender[inputs[j]]] += mass;
  }
  const result = attackOn(trace, { prior: 0.2, samples: 10_000 }, observedRounds);
  exact.forEach((masses, output) => {
    for (const { sender, probability } of suspectsOf(result, output)) {
      expectNear(probability, masses[sender] / total, 0.02);
    }
  });
});

test('the sampler goes round a cycle longer than its windows', () => {
  const names = Array.from({ length: 130 }, (_, i) => `p${i}`);
  const edges = names.flatMap((_, i) => [
    [0, i, i, 1],
    [0, i, (i + 1) % 130, 1],
  ]);
  const trace = traceFromJson({ rounds: [{ senders: names, receivers: names, edges }] });
  expectNear(attackOn(trace, { prior: 1, samples: 4000 }).posterior.probability[0], 0.5, 0.2);
});

test.each(ATTACKS)('%s respects known links and hidden rounds', (attack) => {
  const json = traceToJson(simulateTrace(settingsWith({})));
  for (const round of json.rounds) round.known = round.truth.map(([, input], j) => [input, j]);
  const trace = traceFromJson(json);
  expect(attackOn(trace, { attack }, 30).actual.share).toBe(1);
  expect(attackOn(trace, { attack }, 30).outputs.at(-1)).toBeLessThan(120);
  expect(attackOn(trace, { attack }, 0)).toMatchObject({ scored: 0, predicted: null });
  const pool = simulateTrace(settingsWith({ mix: 'pool' }));
  expect(attackOn(pool, { attack }, 30).actual.share).toBeGreaterThan(0.2);
});

test('a profile sharpens around the true share', () => {
  const trace = simulateTrace(settingsWith({ rounds: 3000 }));
  const [early, late] = [60, 3000].map((rounds) => {
    const { posterior, target } = attackOn(trace, { attack: 'red-blue' }, rounds);
    return profileOf(posterior, target).find(({ sender }) => trace.senderIds[sender] === 'S1');
  });
  expect(late.high - late.low).toBeLessThan((early.high - early.low) / 3);
  expectNear(late.mean, 0.5, 0.05);
});

test('belief propagation survives pairs that meet in thousands of rounds', () => {
  const trace = simulateTrace(settingsWith({ rounds: 3000 }));
  const { predicted, actual } = attackOn(trace, {});
  expect(actual.share).toBeGreaterThan(0.8);
  expectNear(predicted, actual.share, 0.06);
});

test('the result depends neither on the workers nor on one dying', async () => {
  const settings = settingsWith({ mix: 'pool', prior: 0.1, samples: 20 });
  const trace = simulateTrace(settings);
  let calls = 0;
  const frail = new Pool(2, (onDeath) => {
    const endpoint = createEndpoint();
    const call = (message) =>
      ++calls === 3 ? new Promise(() => setTimeout(onDeath, 0, 'test')) : endpoint.call(message);
    return { remote: { listen: endpoint.listen, call }, terminate: () => undefined };
  });
  const expected = attackOn(trace, settings);
  for (const pool of [createLocalPool(1), createLocalPool(3), frail]) {
    expect(await disclose(pool, trace, settings)).toEqual(expected);
  }
});

test('a run shows a preview, and can be cancelled there', async () => {
  const settings = settingsWith({});
  const controller = new AbortController();
  const previews = [];
  const run = disclose(createLocalPool(), simulateTrace(settings), settings, {
    signal: controller.signal,
    onProgress: ({ preview }) => {
      previews.push(preview);
      controller.abort();
    },
  });
  await expect(run).rejects.toMatchObject({ name: 'AbortError' });
  expect(previews).toHaveLength(1);
  expect(previews[0].guesses).toHaveLength(240);
});
