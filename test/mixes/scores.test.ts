import { expect, test } from 'vitest';
import { runAttack } from '../../src/engine/mixes/attack';
import { problemOf } from '../../src/engine/mixes/problem';
import { reliabilityOf } from '../../src/engine/mixes/results/scores';
import { simulateTrace } from '../../src/engine/mixes/traces/simulate';
import { traceFromJson } from '../../src/engine/mixes/traces/traceJson';
import { expectNear, settingsWith } from './support';

const attackOn = (trace, changes = {}) =>
  runAttack(problemOf(trace, { settings: settingsWith(changes) }));
const inOrder = (t, length) => Array.from({ length }, (_, input) => [t, input]);
const demo = simulateTrace(settingsWith({}));

test('activity alone names the busiest sender of a round, and shares the credit of a tie', () => {
  const trace = traceFromJson({
    rounds: [
      { senders: ['a', 'a', 'b'], receivers: ['x', 'x', 'y'], truth: inOrder(0, 3) },
      { senders: ['a', 'b'], receivers: ['x', 'y'], truth: inOrder(1, 2) },
    ],
  });
  const all = attackOn(trace, { attack: 'sda' });
  expectNear(
    all.activityOnly,
    { predicted: (3 * (2 / 3) + 2 / 2) / 5, actual: (2 + 2 / 2) / 5 },
    1e-6,
  );
  expect(all.withoutTwins.scored).toBe(3);
  const red = attackOn(trace, { attack: 'red-blue', target: 'y' });
  expectNear(red.activityOnly, { predicted: (2 / 3 + 1 / 2) / 2, actual: 1 / 2 / 2 }, 1e-6);
  expect(red.withoutTwins.scored).toBe(2);
});

test('without twins, the demonstration does not get worse with more rounds', () => {
  const shares = [4, 8, 16, 24, 32, 48, 60].map(
    (observedRounds) => attackOn(demo, { observedRounds }).withoutTwins.actual.share,
  );
  shares.slice(1).forEach((share, k) => {
    expect(share).toBeGreaterThanOrEqual(shares[k] - 0.02);
  });
  expect(shares.at(-1)).toBeGreaterThan(0.97);
});

test('reliability bins hold each scored guess once, by its stated probability', () => {
  const result = attackOn(demo, { observedRounds: 12 });
  const guesses = [...result.outputs].map((output, k) => ({
    stated: result.posterior.probability[k],
    isRight: demo.sender[demo.truth[output]] === result.guesses[k],
  }));
  const bins = reliabilityOf(demo, result);
  expect(bins.reduce((total, bin) => total + bin.messages, 0)).toBe(48);
  for (const { from, to, messages, stated, actual } of bins) {
    const inBin = guesses.filter((g) => g.stated >= from && (g.stated < to || to === 1));
    expect([messages, actual.right]).toEqual([inBin.length, inBin.filter((g) => g.isRight).length]);
    expectNear(stated, inBin.reduce((total, g) => total + g.stated, 0) / messages, 1e-9);
  }
  expect(reliabilityOf({ ...demo, truth: null }, result)).toEqual([]);
});
