import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { BURSTS_AMONG_THE_BUSY } from '../../bench/mixes/kinds';
import { contacts } from '../../bench/mixes/traffic';
import { signsOf } from '../../src/engine/mixes/signs/signs';
import { createRandom } from '../../src/engine/random';
import { expectNear, problemIn, roundsOf, scoresOver } from './support';

const scoresFor = (kind, seeds) => scoresOver(seeds, (seed) => problemIn(roundsOf(kind, seed)));

test('bursts in large rounds are traced as surely as it says', () => {
  const kind = { users: 300, roundSize: 30, rounds: 100, habit: contacts(5, 1), bursts: 0.5 };
  const { right, predicted, sure } = scoresFor(kind, 3);
  expectNear(predicted, right, 0.03);
  expect(sure).toBeGreaterThan(0.95);
});

test('bursts do not tie busy senders to popular receivers', () => {
  const { right, predicted, named } = scoresFor(BURSTS_AMONG_THE_BUSY, 3);
  expect(named).toBe(0);
  expectNear(predicted, right, 0.04);
});

test('bursts give messages away among busy senders too', () => {
  const kind = { ...BURSTS_AMONG_THE_BUSY, roundSize: 20, rounds: 200 };
  const { right, byActivity } = scoresFor(kind, 3);
  expect(right).toBeGreaterThan(byActivity + 0.03);
});

test('of two equally busy senders, only the one who sends in bursts is taken to', () => {
  const random = createRandom(1, 'bursts');
  const rounds = range(600).map(() => {
    const rest = range(12).map(() => (random() < 0.1 ? 'steady' : `${Math.floor(20 * random())}`));
    const senders = rest.fill('bursty', 0, random() < 0.2 ? 5 : 0);
    return { senders, receivers: senders.map(() => `r${Math.floor(20 * random())}`) };
  });
  const problem = problemIn(rounds);
  const shareOf = (name) => signsOf(problem).bursts.ofSender[problem.trace.senderIds.indexOf(name)];
  expect(shareOf('bursty')).toBeGreaterThan(0.6);
  expect(shareOf('steady')).toBeLessThan(0.2);
});
