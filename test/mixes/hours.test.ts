import { expect, test } from 'vitest';
import { contacts, noContacts, shifts, turnover } from '../../bench/mixes/traffic';
import { sum } from '../../src/engine/arrays';
import { runAttack } from '../../src/engine/mixes/attack';
import { problemOf } from '../../src/engine/mixes/problem';
import { likelyContactsOf } from '../../src/engine/mixes/results/profiles';
import { signsOf } from '../../src/engine/mixes/signs/signs';
import { simulateTrace } from '../../src/engine/mixes/traces/simulate';
import { expectNear, problemIn, roundsOf, scoresOver, settingsWith } from './support';

/** With `late`, that share of the messages leaves a round after it came. */
function problemFor(kind, { late = 0, seed = 7, ...changes } = {}) {
  return problemIn(roundsOf({ users: 80, rounds: 240, ...kind, late }, seed), changes);
}

const STRANGERS = { habit: noContacts, strangers: 1 };
const HOURS = {
  'day and night': shifts(2, 15),
  'four shifts': shifts(4, 20),
  'short shifts': shifts(8, 10),
  'three rounds a day': shifts(3, 1),
  'six rounds a day': shifts(2, 3),
  turnover: turnover(20, 4),
};
const SET_UPS = [{}, { late: 0.3 }, { attack: 'red-blue', target: '40' }];

test.each(Object.keys(HOURS).flatMap((name) => SET_UPS.map((setUp) => [name, setUp])))(
  'with %s and %j, shared hours do not pass for contacts',
  (name, setUp) => {
    const result = runAttack(problemFor({ ...STRANGERS, hours: HOURS[name] }, setUp));
    expect(result.nothingToFind).toBe(true);
    expect(result.posterior.contacts.probability.filter((p) => p > 0.5)).toHaveLength(0);
    expectNear(result.predicted, result.activityOnly.predicted, 0.04);
  },
);

test('time zones do not pass for contacts where a day is eight large rounds', () => {
  const hours = (person, round) => ((round / 8 + (person % 3) / 3) % 1 < 0.5 ? 1 : 0.04);
  const kind = { ...STRANGERS, users: 150, roundSize: 50, rounds: 60, senders: 0.7, hours };
  for (const seed of [1, 2, 3, 4]) {
    const problem = problemFor(kind, { seed });
    expect(signsOf(problem).rhythm.lags).toEqual([8]);
    const { nothingToFind, predicted, actual } = runAttack(problem);
    expect(nothingToFind).toBe(true);
    expectNear(predicted, actual.share, 0.04);
  }
});

const meansFor = (kind, setUp = {}) =>
  scoresOver(3, (seed) => problemFor(kind, { ...setUp, seed: 6 + seed }));

test('contacts are still found among people who keep hours', () => {
  const { right, predicted } = meansFor({
    habit: contacts(4),
    strangers: 0.2,
    hours: shifts(2, 15),
  });
  expect(right).toBeGreaterThan(0.6);
  expectNear(predicted, right, 0.04);
});

test.each([0, 0.3])(
  'with %d of messages late, the repeat chance leaves shared hours out',
  (late) => {
    const kind = { habit: contacts(2), strangers: 0.5, hours: shifts(4, 20), rounds: 800 };
    const problem = problemFor(kind, { late });
    const { chance, standardError } = signsOf(problem).repeats;
    expect(standardError).toBeLessThan(1 / 32);
    // A sender is one of 20 on duty, and so makes up that much of what it is set against.
    expectNear(chance, (1 / 8) * (1 - 1 / 20), 3 * standardError);
  },
);

test.each([0, 0.4])(
  'with %d of messages late, bursts are followed and are not contacts',
  (late) => {
    const { right, predicted, byActivity, named } = scoresOver(16, (seed) =>
      problemFor({ ...STRANGERS, rounds: 60, bursts: 0.4 }, { late, seed }),
    );
    // Proof is taken at 20 to 1, so a rare trace passes.
    expect(named).toBeLessThan(2);
    expect(right).toBeGreaterThan(byActivity + 0.08);
    expectNear(predicted, right, late > 0 ? 0.05 : 0.04);
  },
);

test('busy senders and popular receivers are not taken to send and receive in bursts', () => {
  const problem = problemFor({ habit: contacts(1), senders: 1.5, receivers: 1, roundSize: 40 });
  expect(signsOf(problem).bursts.areSeen).toBe(false);
});

test('Red-Blue does not credit a receiver with the habits of a few busy senders', () => {
  const habit = (sender, popularity) =>
    sender < 3 ? popularity.map((_, r) => Number(r === sender)) : popularity;
  const results = ['10', '20', '30', '40', '50', '60'].map((target) =>
    runAttack(problemFor({ habit, senders: 0.8 }, { attack: 'red-blue', target })),
  );
  for (const { posterior } of results) expect(Math.max(...posterior.probability)).toBeLessThan(0.7);
  const surplus = sum(
    results.map(({ predicted, scored, actual }) => predicted * scored - actual.right),
  );
  expectNear(surplus / sum(results.map(({ scored }) => scored)), 0, 0.04);
});

const selfContactsOf = (trace, posterior) =>
  likelyContactsOf(trace, posterior, -1).filter(({ sender, receiver }) => sender === receiver);

test.each([
  ['in a threshold mix', 8, 0, undefined],
  ['through a pool', 6, 0.4, undefined],
  ['despite shifts', 4, 0, shifts(2, 12)],
])('those who write to themselves are found %s, on %d traces of 8', (_, least, late, hours) => {
  const habit = (sender, popularity) => popularity.map((_, r) => Number(r === sender));
  // Any doubt goes the way of answers, so they can be missed.
  const found = [1, 2, 3, 4, 5, 6, 7, 8].filter((seed) => {
    const problem = problemFor({ habit, strangers: 0.65, hours }, { late, seed });
    return selfContactsOf(problem.trace, runAttack(problem).posterior).length > 50;
  });
  expect(found.length).toBeGreaterThanOrEqual(least);
});

test('through a pool, being answered does not look like writing to oneself', () => {
  const kind = { habit: contacts(4), replies: 0.5 };
  const problem = problemFor(kind, { late: 0.4 });
  expect(selfContactsOf(problem.trace, runAttack(problem).posterior)).toHaveLength(0);
  const { right, predicted } = meansFor(kind, { late: 0.4 });
  // Through a pool it errs on the low side, as docs/mixes.md says.
  expect(predicted).toBeLessThan(right + 0.04);
  expect(predicted).toBeGreaterThan(right - 0.08);
});

test.each([
  [0.3, 0],
  [0.3, 0.4],
  [0, 0],
  [0, 0.4],
])('nor does an answer within the round, with %d answered later and %d late', (replies, late) => {
  const problem = problemFor({ habit: contacts(4), replies, quickReplies: 0.3 }, { late });
  const { predicted, actual, posterior } = runAttack(problem);
  expect(selfContactsOf(problem.trace, posterior)).toHaveLength(0);
  expect(predicted).toBeLessThan(actual.share + 0.04);
});

test.each([{}, { mix: 'pool' }, { users: 60, roundSize: 8, senderSkew: 1.5, receiverSkew: 1.5 }])(
  'steady traffic, %j, keeps no hours, and its numbered names are not taken for people who answer',
  (changes) => {
    for (let seed = 1; seed <= 20; seed++) {
      const settings = settingsWith({ ...changes, seed });
      const { rhythm, selves } = signsOf(problemOf(simulateTrace(settings), { settings }));
      expect(rhythm.lags).toEqual([]);
      expect(selves.size).toBe(0);
    }
  },
);

test.each([{ bursts: 0.6, pool: 10 }, { followUps: 0.5 }])(
  'with %j and no contacts, the repeats seldom seem to prove any',
  (changes) => {
    const proofs = Array.from({ length: 50 }, (_, k) => {
      const problem = problemFor(
        { ...STRANGERS, rounds: 60, ...changes },
        { seed: 7919 * (k + 1) },
      );
      return signsOf(problem).repeats.logOdds > 3;
    });
    expect(proofs.filter(Boolean).length).toBeLessThan(3);
  },
);
