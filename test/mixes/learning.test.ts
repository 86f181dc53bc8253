import { expect, test } from 'vitest';
import { runAttack } from '../../src/engine/mixes/attack';
import { suspectsOf } from '../../src/engine/mixes/disclosure';
import { problemOf } from '../../src/engine/mixes/problem';
import { wholeProfileOf } from '../../src/engine/mixes/results/profiles';
import { signsOf } from '../../src/engine/mixes/signs/signs';
import { simulateTrace } from '../../src/engine/mixes/traces/simulate';
import { traceFromJson } from '../../src/engine/mixes/traces/traceJson';
import { traceToJson } from '../../src/engine/mixes/traces/traceToJson';
import { expectNear, scoresOver, settingsWith } from './support';

const TOWN = { users: 60, roundSize: 8, rounds: 300, targetShare: 0.1 };
const attackOn = (trace, changes = {}) =>
  runAttack(problemOf(trace, { settings: settingsWith(changes) }));
const repeatsIn = (trace) => signsOf(problemOf(trace, { settings: settingsWith({}) })).repeats;
const simulated = (changes) => simulateTrace(settingsWith(changes));
const likelyContacts = ({ posterior }) => posterior.contacts.probability.filter((p) => p > 0.5);

function overconfidenceOn(changes, seeds) {
  const { right, predicted } = scoresOver(seeds, (seed) =>
    problemOf(simulated({ ...changes, seed }), { settings: settingsWith(changes) }),
  );
  return predicted - right;
}

test.each([
  [{}, 20],
  [{ rounds: 20 }, 30],
  [{ attack: 'red-blue' }, 60],
  [{ roundSize: 2, contacts: 6, contactUse: 'ranked', rounds: 200 }, 5],
  [{ ...TOWN, contacts: 30, contactUse: 'ranked' }, 3],
  [{ ...TOWN, contacts: 15, contactUse: 'ranked', senderSkew: 1, receiverSkew: 1 }, 3],
  [{ ...TOWN, strangers: 0.6 }, 3],
  [{ ...TOWN, strangers: 1, senderSkew: 1.5, receiverSkew: 1.5 }, 3],
  [{ ...TOWN, mix: 'pool', contacts: 10, contactUse: 'uneven', strangers: 0.2 }, 10],
])('on %j, the prediction is within 4 points', (changes, seeds) => {
  expectNear(overconfidenceOn(changes, seeds), 0, 0.04);
});

test.each([
  [{ contacts: 4 }, 1 / 4],
  [{ contacts: 12, rounds: 600 }, 1 / 12],
  [{ contacts: 2, strangers: 0.5 }, 1 / 8],
  [{ contacts: 4, mix: 'pool' }, 1 / 4],
])('on %j, the repeat chance is measured', (changes, sameContact) => {
  const settings = { ...TOWN, users: 200, ...changes };
  const { chance, standardError } = repeatsIn(simulated(settings));
  expect(standardError).toBeLessThan(sameContact / 8);
  expectNear(chance, sameContact, 3 * standardError + 1 / 200);
});

test.each([5, 12])('%i contacts are learned', (contacts) => {
  const { assumedContacts, nothingToFind } = attackOn(
    simulated({ ...TOWN, users: 150, rounds: 800, contacts }),
  );
  expectNear(assumedContacts / contacts, 1, 0.2);
  expect(nothingToFind).toBe(false);
});

test.each([
  {},
  { senderSkew: 1.5, receiverSkew: 1.5 },
  { mix: 'pool', receiverSkew: 1 },
  { roundSize: 2 },
  { attack: 'red-blue', receiverSkew: 1 },
])('without contacts, %j has nothing to find', (changes) => {
  const result = attackOn(simulated({ ...TOWN, strangers: 1, ...changes }), changes);
  expect(result).toMatchObject({ nothingToFind: true, assumedContacts: null });
  expect(likelyContacts(result)).toHaveLength(0);
  expectNear(result.predicted, result.activityOnly.predicted, 0.02);
});

test('short traces of a few busy people seldom seem to have contacts', () => {
  const traffic = { strangers: 1, senderSkew: 1.5, receiverSkew: 1.5 };
  const results = Array.from({ length: 40 }, (_, seed) =>
    attackOn(simulated({ ...traffic, seed })),
  );
  expect(results.filter(({ nothingToFind }) => !nothingToFind).length).toBeLessThanOrEqual(2);
});

test('a long pool trace without contacts has nothing to find, on every seed', () => {
  const traffic = {
    mix: 'pool',
    poolSize: 20,
    strangers: 1,
    users: 100,
    roundSize: 10,
    rounds: 200,
  };
  for (let seed = 1; seed <= 6; seed++)
    expect(attackOn(simulated({ ...traffic, seed })).nothingToFind).toBe(true);
});

test('very busy senders do not make the prediction too low', () => {
  const traffic = { users: 100, roundSize: 30, rounds: 200, contacts: 5, contactUse: 'ranked' };
  expectNear(overconfidenceOn({ ...traffic, senderSkew: 1.5, receiverSkew: 1 }, 6), 0, 0.04);
});

test('with nothing to find, a profile is the receiver’s popularity', () => {
  const trace = simulated({ strangers: 1, receiverSkew: 1, rounds: 500 });
  const receiver = trace.receiverIds.indexOf('R1');
  const popularity = trace.receiver.filter((r) => r === receiver).length / 2000;
  for (const { mean } of wholeProfileOf(attackOn(trace).posterior, receiver))
    expectNear(mean, popularity, 0.03);
});

test('one person with a habit is found among people who have none', () => {
  const json = traceToJson(simulated({ ...TOWN, strangers: 1, targetShare: 0.3 }));
  for (const { senders, receivers, truth } of json.rounds) {
    truth.forEach(([, input], output) => {
      if (senders[input] === 'S1') receivers[output] = 'R7';
    });
  }
  const trace = traceFromJson(json);
  const result = attackOn(trace);
  const { sender, receiver } = result.posterior.contacts;
  expect(likelyContacts(result)).toHaveLength(1);
  expect([trace.senderIds[sender[0]], trace.receiverIds[receiver[0]]]).toEqual(['S1', 'R7']);
});

test('people with contacts and people with none are told apart', () => {
  // With one seed, the two kinds would send in the very same rounds.
  const [loyal, random] = [0, 1].map((strangers) =>
    traceToJson(simulated({ ...TOWN, roundSize: 4, strangers, seed: 1 + strangers })),
  );
  const rounds = loyal.rounds.map((round, t) => ({
    senders: [...round.senders, ...random.rounds[t].senders.map((name) => `other ${name}`)],
    receivers: [...round.receivers, ...random.rounds[t].receivers],
    truth: [...round.truth, ...random.rounds[t].truth.map(([, input]) => [t, input + 4])],
  }));
  const { predicted, actual } = attackOn(traceFromJson({ rounds }));
  expectNear(predicted, actual.share, 0.04);
});

test('assumed contacts replace what would be learned', () => {
  const trace = simulated({ ...TOWN, contacts: 10, rounds: 100 });
  const [few, right] = [2, 10].map((assumedContacts) => attackOn(trace, { assumedContacts }));
  expect(few.assumedContacts).toBe(2);
  expect(few.predicted).toBeGreaterThan(few.actual.share + 0.2);
  expectNear(right.predicted, right.actual.share, 0.06);
});

test('where only the weights say anything, two messages get their exact odds', () => {
  const weights = [
    [3, 1],
    [1, 2],
  ];
  const trace = traceFromJson({
    rounds: [{ senders: ['a', 'b'], receivers: ['x', 'y'], weights }],
  });
  expectNear(
    suspectsOf(attackOn(trace), 0),
    [
      { sender: 0, probability: 6 / 7 },
      { sender: 1, probability: 1 / 7 },
    ],
    0.02,
  );
});

test.each([
  { users: 2, contacts: 1, roundSize: 50 },
  { users: 2, contacts: 2, roundSize: 1 },
  { users: 30, contacts: 1, receiverSkew: 3, senderSkew: 3, roundSize: 40 },
  { mix: 'pool', poolSize: 30, longestStay: 20 },
  { users: 3000, rounds: 2 },
  { users: 2, contacts: 1, roundSize: 2, rounds: 58, receiverSkew: 3, targetShare: 1, seed: 629 },
])('%j gives probabilities that sum to 1', (changes) => {
  for (const attack of ['black-box', 'red-blue']) {
    const trace = simulated(changes);
    const result = attackOn(trace, { attack, target: trace.receiverIds[0] });
    for (const output of result.outputs.subarray(0, 50)) {
      const total = suspectsOf(result, output).reduce(
        (sum, { probability }) => sum + probability,
        0,
      );
      expectNear(total, 1, 1e-3);
    }
  }
});

test('a newsletter’s bursts do not hide everyone else’s repeats', () => {
  const json = traceToJson(simulated({ ...TOWN, contacts: 2 }));
  const rounds = json.rounds.map(({ senders, receivers }, t) => {
    const readers = Array.from({ length: t % 3 ? 0 : 6 }, (_, k) => `R${1 + ((7 * t + k) % 60)}`);
    return {
      senders: [...senders, ...readers.map(() => 'news')],
      receivers: [...receivers, ...readers],
    };
  });
  // Four messages in five are ordinary ones, and half of those repeat. The measure still
  // leans towards the busy sender, so this asks for half of that.
  const { chance } = repeatsIn(traceFromJson({ rounds }));
  expect(chance).toBeGreaterThan(0.4 / 2);
});

const POOL = { users: 100, roundSize: 12, rounds: 200, mix: 'pool', poolSize: 6 };

test.each([
  { ...POOL, senderSkew: 3 },
  { ...POOL, senderSkew: 1.4, attack: 'red-blue', target: 'R1' },
  { users: 1000, roundSize: 100, rounds: 256, senderSkew: 1.4, attack: 'red-blue', target: 'R1' },
])('very busy senders are not taken to favour popular receivers, with %j', (changes) => {
  for (const seed of [1, 2, 3]) {
    const traffic = { ...changes, strangers: 1, receiverSkew: 1, seed };
    expect(attackOn(simulated(traffic), changes).nothingToFind).toBe(true);
  }
});
