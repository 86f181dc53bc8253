import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { BROADCASTER, HALF_WITH_CONTACTS } from '../../bench/mixes/kinds';
import { contacts } from '../../bench/mixes/traffic';
import { runAttack } from '../../src/engine/mixes/attack';
import { problemOf } from '../../src/engine/mixes/problem';
import { simulateTrace } from '../../src/engine/mixes/traces/simulate';
import { expectNear, problemIn, roundsOf, scoresOver, settingsWith } from './support';

/** The number of the sender of each contact that is stated at over `least`. */
function sendersOfContacts(problem, least) {
  const { sender, probability } = runAttack(problem).posterior.contacts;
  return range(sender.length)
    .filter((pair) => probability[pair] > least)
    .map((pair) => Number(problem.trace.senderIds[sender[pair]]));
}

const hasNoContacts = (sender) => sender % 2 === 0;

test.each([
  ['a threshold mix', { rounds: 600 }],
  ['a pool', { rounds: 500, pool: 5 }],
  ['large rounds', { users: 300, roundSize: 30, rounds: 500 }],
])('in %s, sure contacts are not given to senders who have none', (_, changes) => {
  for (const seed of [1, 2]) {
    const problem = problemIn(roundsOf({ ...HALF_WITH_CONTACTS, ...changes }, seed));
    const senders = sendersOfContacts(problem, 0.95);
    expect(senders.length).toBeGreaterThan(20);
    expect(senders.filter(hasNoContacts).length).toBeLessThan(0.05 * senders.length);
  }
});

test('Red-Blue tells them apart too', () => {
  const rounds = roundsOf({ ...HALF_WITH_CONTACTS, rounds: 600 });
  const problems = ['0', '1', '2', '3'].map((target) =>
    problemIn(rounds, { attack: 'red-blue', target }),
  );
  const senders = problems.flatMap((problem) => sendersOfContacts(problem, 0.95));
  expect(senders.length).toBeGreaterThan(5);
  expect(senders.filter(hasNoContacts)).toEqual([]);
  const { right, predicted } = scoresOver(1, () => problems);
  expectNear(predicted, right, 0.04);
});

test.each([1, 2, 3, 4, 5])('a broadcaster is given no contacts (seed %d)', (seed) => {
  const senders = sendersOfContacts(problemIn(roundsOf(BROADCASTER, seed)), 0.5);
  expect(senders.length).toBeGreaterThan(200);
  expect(senders).not.toContain(0);
});

test('the busiest sender keeps its faint habits where everyone has some', () => {
  const kind = { rounds: 500, senders: 1.5, receivers: 1, habit: contacts(50, 1) };
  for (const seed of [1, 2, 3])
    expect(sendersOfContacts(problemIn(roundsOf(kind, seed)), 0.95)).toContain(0);
});

test('a few people in a deep pool are not talked out of their contacts', () => {
  const pool = { mix: 'pool', users: 30, roundSize: 10, poolSize: 20, longestStay: 15 };
  const { right, byActivity } = scoresOver(3, (seed) => {
    const settings = settingsWith({ ...pool, contacts: 5, rounds: 300, seed });
    return problemOf(simulateTrace(settings), { settings });
  });
  expect(right).toBeGreaterThan(2 * byActivity);
});
