import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { ALICE } from '../../bench/mixes/kinds';
import { contacts, firstApart, noContacts } from '../../bench/mixes/traffic';
import { runAttack } from '../../src/engine/mixes/attack';
import { problemOf } from '../../src/engine/mixes/problem';
import { simulateTrace } from '../../src/engine/mixes/traces/simulate';
import { traceToJson } from '../../src/engine/mixes/traces/traceToJson';
import { expectNear, problemIn, roundsOf, scoresOver, settingsWith } from './support';

const scoresFor = (kind, seeds) => scoresOver(seeds, (seed) => problemIn(roundsOf(kind, seed)));

/** As "sender>receiver". */
const usedPairsIn = (rounds) =>
  new Set(
    rounds.flatMap(({ receivers, truth }) =>
      truth.map(([t, input], output) => `${rounds[t].senders[input]}>${receivers[output]}`),
    ),
  );
const contactsOfAlice = (rounds) => [...usedPairsIn(rounds)].filter((pair) => /^0>/.test(pair));

function namedPairsIn(rounds, least) {
  const problem = problemIn(rounds);
  const { senderIds, receiverIds } = problem.trace;
  const { sender, receiver, probability } = runAttack(problem).posterior.contacts;
  return range(sender.length)
    .filter((pair) => probability[pair] > least)
    .map((pair) => `${senderIds[sender[pair]]}>${receiverIds[receiver[pair]]}`);
}

test.each([
  ['busy', { ...ALICE, rounds: 700 }],
  [
    'in most rounds',
    {
      ...ALICE,
      rounds: 400,
      habit: firstApart(contacts(5), noContacts),
      once: true,
      hours: (person) => (person === 0 ? 20 : 1),
    },
  ],
  ['as quiet as the rest', { rounds: 500, habit: firstApart(contacts(3), noContacts) }],
])('the only sender with contacts is found if she is %s', (_, kind) => {
  for (const seed of [1, 2]) {
    const rounds = roundsOf(kind, seed);
    expect(namedPairsIn(rounds, 0.8).sort()).toEqual(contactsOfAlice(rounds).sort());
  }
});

test.each([
  ['a small trace', { ...ALICE, rounds: 700 }],
  [
    'a large one',
    { ...ALICE, users: 200, roundSize: 20, habit: firstApart(contacts(5), noContacts) },
  ],
])('Red-Blue finds her too, on %s', (_, kind) => {
  const rounds = roundsOf(kind);
  const targets = contactsOfAlice(rounds).map((pair) => pair.slice('0>'.length));
  const { right, predicted, named } = scoresOver(1, () =>
    targets.map((target) => problemIn(rounds, { attack: 'red-blue', target })),
  );
  expect(named).toBe(targets.length);
  expectNear(predicted, right, 0.06);
});

test.each([20, 60])('messages that are sent again after %d rounds make no contacts', (delay) => {
  const kind = { rounds: 300, habit: noContacts, followUps: 0.3, delay };
  const { right, predicted, named } = scoresFor(kind, 3);
  expect(named).toBe(0);
  expectNear(predicted, right, 0.04);
});

test('messages that are sent again do not make real contacts seem closer', () => {
  const kind = { rounds: 400, habit: contacts(8, 1), strangers: 0.3, followUps: 0.3, delay: 20 };
  const { right, predicted } = scoresFor(kind, 2);
  expectNear(predicted, right, 0.04);
});

test('contacts who change every so often are still found', () => {
  const { right, predicted, named } = scoresFor(
    { rounds: 400, habit: contacts(3), redrawnAfter: 100 },
    3,
  );
  expect(named).toBe(3);
  expectNear(predicted, right, 0.04);
});

test.each([1, 2, 3])(
  'among a few who share most rounds, sure contacts are real (seed %d)',
  (seed) => {
    const rounds = roundsOf({ users: 12, roundSize: 8, rounds: 500, habit: contacts(4) }, seed);
    expect(namedPairsIn(rounds, 0.95).sort()).toEqual([...usedPairsIn(rounds)].sort());
  },
);

test.each([1, 2, 3])(
  'busy senders are not lent the habits of one who has some (seed %d)',
  (seed) => {
    const habit = (sender, ...rest) => (sender === 5 ? contacts(3) : noContacts)(sender, ...rest);
    const rounds = roundsOf({ rounds: 600, senders: 1, receivers: 1, habit }, seed);
    const senders = new Set(namedPairsIn(rounds, 0.5).map((pair) => pair.split('>')[0]));
    expect([...senders]).toEqual(['5']);
    const { predicted, actual } = runAttack(problemIn(rounds));
    expectNear(predicted, actual.share, 0.03);
  },
);

test.each([1, 2])('in a deep pool, sure contacts are real (seed %d)', (seed) => {
  const settings = settingsWith({
    mix: 'pool',
    users: 30,
    roundSize: 10,
    poolSize: 20,
    longestStay: 15,
    rounds: 300,
    seed,
  });
  const { rounds } = traceToJson(simulateTrace(settings));
  const [named, used] = [namedPairsIn(rounds, 0.95), usedPairsIn(rounds)];
  expect(named.length).toBeGreaterThan(40);
  expect(named.filter((pair) => !used.has(pair))).toEqual([]);
});

test('a very deep pool without contacts has nothing to find', () => {
  const settings = settingsWith({
    mix: 'pool',
    users: 100,
    roundSize: 10,
    poolSize: 100,
    longestStay: 50,
    rounds: 200,
    strangers: 1,
  });
  expect(runAttack(problemOf(simulateTrace(settings), { settings })).nothingToFind).toBe(true);
});
