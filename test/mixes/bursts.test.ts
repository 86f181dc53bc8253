import { expect, test } from 'vitest';
import { BURSTS_AMONG_THE_BUSY } from '../../bench/mixes/kinds';
import { contacts } from '../../bench/mixes/traffic';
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
