import { expect, test, vi } from 'vitest';
import { withoutIsolates } from '../../src/engine/isolates';
import { runAttack } from '../../src/engine/mixes/attack';
import { problemOf } from '../../src/engine/mixes/problem';
import { selvesOf } from '../../src/engine/mixes/signs/signs';
import { roundCount } from '../../src/engine/mixes/trace';
import { simulateTrace } from '../../src/engine/mixes/traces/simulate';
import { traceFromJson } from '../../src/engine/mixes/traces/traceJson';
import { gainExplanation } from '../../src/report/results/attackComparison';
import { compareAttacks } from '../../src/workers/jobs/compareAttacks';
import { createLocalPool } from '../support/localPool';
import { expectNear, roundsOf, settingsWith } from './support';

vi.mock('../../src/engine/mixes/signs/signs', { spy: true });

const TOWN = { users: 60, contacts: 4, roundSize: 10, rounds: 120 };
const compared = (trace, changes = {}) =>
  compareAttacks(createLocalPool(), trace, {
    settings: settingsWith(changes),
    observedRounds: roundCount(trace),
  });

test('without the truth, the best attack predicts unseen rounds best', async () => {
  const trace = simulateTrace(settingsWith(TOWN));
  const [blind, scored] = await Promise.all([compared({ ...trace, truth: null }), compared(trace)]);
  const best = (entries, figureOf) =>
    entries.toSorted((a, b) => figureOf(b) - figureOf(a))[0].attack;
  expect(blind.entries.map(({ actual }) => actual)).toEqual(Array(5).fill(null));
  expect(best(blind.entries, (entry) => entry.heldOutBits)).toBe('black-box');
  expect(best(scored.entries, (entry) => entry.actual.share)).toBe('black-box');

  const [sda, pmda] = ['sda', 'pmda'].map(
    (attack) => runAttack(problemOf(trace, { settings: settingsWith({ attack }) })).guesses,
  );
  expect(blind.entries[1].agreement[3]).toBe(
    sda.filter((guess, k) => guess === pmda[k]).length / 1200,
  );
});

test('where people answer each other, naming them as their own senders forecasts nothing', async () => {
  const rounds = roundsOf({ rounds: 200, answers: { chance: 0.8, wait: 1 } });
  const { entries } = await compared(traceFromJson({ rounds }));
  const [first, ...baselines] = entries;
  expect(first.attack).toBe('black-box');
  for (const { actual, heldOutBits } of baselines) {
    expect(actual.share).toBeLessThan(first.actual.share);
    expect(heldOutBits).toBeLessThan(first.heldOutBits);
  }
});

test('who is who is worked out once for all the attacks', async () => {
  vi.mocked(selvesOf).mockClear();
  await compared(simulateTrace(settingsWith({})));
  expect(selvesOf).toHaveBeenCalledTimes(1);
});

test('with no contacts, no attack predicts anything', async () => {
  const { entries } = await compared(simulateTrace(settingsWith({ ...TOWN, strangers: 1 })));
  for (const { heldOutBits } of entries) expectNear(heldOutBits, 0, 0.02);
});

test('two people who each keep to one receiver give away a bit a message', async () => {
  const rounds = Array.from({ length: 100 }, (_, t) => ({
    senders: [`s${t % 2}`],
    receivers: [`r${t % 2}`],
  }));
  const trace = traceFromJson({ rounds });
  // The blend is 99% guesses, and popularity is even.
  const bits = Math.log2(0.01 + 0.99 * 2);
  expectNear((await compared(trace)).entries[0].heldOutBits, bits, 1e-9);
  // Each Red message comes with a Blue one, which is forecast as well.
  const { entries } = await compared(trace, { target: 'r0' });
  expect(entries).toHaveLength(6);
  for (const { heldOutBits } of entries) expectNear(heldOutBits, 2 * bits, 1e-9);
});

test('an attack past its limit is left out, and one round cannot be split', async () => {
  const names = Array.from({ length: 4001 }, (_, k) => `p${k}`);
  const wide = traceFromJson({
    rounds: names.map((name) => ({ senders: [name], receivers: [name] })),
  });
  const { entries, refusals } = await compared(wide);
  expect(entries.map(({ attack }) => attack)).toEqual(['sda']);
  expect(refusals[0].reason).toContain('up to 4,000 senders');
  const short = await compared(simulateTrace(settingsWith({ rounds: 1 })));
  expect(short.entries.map(({ heldOutBits }) => heldOutBits)).toEqual(Array(5).fill(null));
});

test('with a target, the caption says how few hidden messages the figure rests on', async () => {
  const rounds = Array.from({ length: 20 }, (_, t) => ({
    senders: [`s${t % 2}`],
    receivers: [t === 0 ? 'once' : `r${t % 2}`],
  }));
  const captionFor = async (target) =>
    withoutIsolates(gainExplanation(await compared(traceFromJson({ rounds }), { target })));
  expect(await captionFor('')).toMatch(/and 0 is no use\.$/);
  expect(await captionFor('r1')).toContain('only 2 hidden messages to r1, so it is noisy');
  expect(await captionFor('r1')).not.toContain('no use');
  expect(await captionFor('once')).toContain('No hidden message went to once');
});

test('the caption says when the earlier rounds hold nothing to learn from', async () => {
  const rounds = ['x', 'y'].map((receiver) => ({ senders: ['a'], receivers: [receiver] }));
  expect(gainExplanation(await compared(traceFromJson({ rounds }), { target: 'y' }))).toBe(
    'There are too few messages to hide some rounds and forecast them.',
  );
});
