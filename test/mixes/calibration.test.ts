import { randomLcg } from 'd3-random';
import { expect, test } from 'vitest';
import { BROADCASTER } from '../../bench/mixes/kinds';
import { circles, contacts, drift, noContacts, shuffled } from '../../bench/mixes/traffic';
import { runAttack } from '../../src/engine/mixes/attack';
import { problemOf } from '../../src/engine/mixes/problem';
import { signsOf } from '../../src/engine/mixes/signs/signs';
import { simulateTrace } from '../../src/engine/mixes/traces/simulate';
import { createRandom } from '../../src/engine/random';
import { expectNear, problemIn, roundsOf, scoresOver, settingsWith } from './support';

const problemFor = (kind, seed) => problemIn(roundsOf(kind, seed));

const scoresFor = (kind, seeds) => scoresOver(seeds, (seed) => problemFor(kind, seed));

const CROWD = { users: 20, roundSize: 18, rounds: 60, habit: contacts(2), once: true };
const PARTNERS = { users: 60, rounds: 120, habit: contacts(2), partners: 0.95 };

test.each([
  ['18 of 20 users are in each round', CROWD],
  ['partners write together', PARTNERS],
])('where %s, one of many solutions is not taken for the only one', (_, kind) => {
  const { right, predicted, sure } = scoresFor(kind, 3);
  expect(predicted).toBeLessThan(right + 0.04);
  // The runs differ a little more than the solutions' odds would, so it errs on the low side.
  expect(predicted).toBeGreaterThan(right - 0.17);
  expect(sure).toBeGreaterThan(0.9);
});

test('in a short, crowded trace, learning does not talk the contacts down', () => {
  const crowd = { users: 30, roundSize: 24, rounds: 25, habit: contacts(2), once: true };
  const { right, predicted } = scoresFor(crowd, 16);
  expect(right).toBeGreaterThan(0.31);
  // Crowds err on the low side, as docs/mixes.md says.
  expect(predicted).toBeLessThan(right + 0.04);
  expect(predicted).toBeGreaterThan(right - 0.09);
});

test('with mailing lists through a pool, sure guesses are right', () => {
  expect(scoresFor({ rounds: 200, posts: 0.06, pool: 5 }, 6).sure).toBeGreaterThan(0.9);
});

test('only senders who share nearly all their rounds are near alike', () => {
  const isSeen = (kind) => signsOf(problemFor(kind, 1)).nearness.isSeen;
  expect([CROWD, PARTNERS].map(isSeen)).toEqual([true, true]);
  const others = [{ rounds: 5 }, { senders: 1.5 }, { bursts: 0.5 }, { users: 20, roundSize: 20 }];
  for (const other of others) {
    expect(isSeen({ rounds: 40, habit: contacts(3), ...other })).toBe(false);
  }
});

test.each([
  [
    'a few rounds of e-mail',
    { users: 300, roundSize: 50, rounds: 15, answers: { chance: 0.45, wait: 7 } },
    12,
  ],
  [
    'a few rounds with posts to lists',
    { users: 200, roundSize: 30, rounds: 20, posts: 0.02, answers: { chance: 0.45, wait: 7 } },
    60,
  ],
  ['12 users without contacts', { users: 12, roundSize: 4, rounds: 15, habit: noContacts }, 150],
  [
    'one contact each in large rounds',
    { users: 20, roundSize: 60, rounds: 30, habit: contacts(1) },
    2,
  ],
  ['a nearly solved pool', { rounds: 200, habit: contacts(5, 1), late: 0.4 }, 2],
])('on %s, the prediction is within 4 points', (_, kind, seeds) => {
  const { right, predicted } = scoresFor(kind, seeds);
  expectNear(predicted, right, 0.04);
});

test.each([
  [20, 5, true],
  [100, 10, true],
  [100, 10, false],
])('%i rounds of %i senders who never return have nothing to find', (rounds, size, areAllNew) => {
  const random = createRandom(1, 'receivers');
  const names = (t, nameOf) => Array.from({ length: size }, (_, k) => nameOf(t * size + k));
  const problem = problemIn(
    Array.from({ length: rounds }, (_, t) => ({
      senders: names(t, (message) => `S${message}`),
      receivers: names(t, (message) => `R${areAllNew ? message : Math.floor(30 * random())}`),
    })),
  );
  const { nothingToFind, predicted } = runAttack(problem);
  expect(nothingToFind).toBe(true);
  expectNear(predicted, 1 / size, 0.01);
});

test('previews do not change the result', () => {
  const problem = problemFor({ users: 12, roundSize: 4, rounds: 40, habit: contacts(2) }, 1);
  expect(runAttack(problem, (_, preview) => preview())).toEqual(runAttack(problem));
});

test.each([
  [1, undefined],
  [0.3, undefined],
  [1, 5],
])('requests answered after %d, with a pool of %s, are not messages to oneself', (wait, pool) => {
  for (const seed of [1, 2, 3]) {
    const kind = { rounds: 300, agents: 6, answers: { chance: 0.9, wait }, pool };
    const { allowances, predicted, actual } = runAttack(problemFor(kind, seed));
    expect(allowances).toEqual(['answers']);
    expect(predicted).toBeLessThan(actual.share + 0.04);
  }
});

test('a help desk that answers quickly is solved, and as surely as it says', () => {
  const kind = { rounds: 300, agents: 6, answers: { chance: 0.9, wait: 1 } };
  const { right, predicted } = scoresFor(kind, 2);
  expect(right).toBeGreaterThan(0.68);
  expectNear(predicted, right, 0.04);
});

test('a sender who writes to everyone is not given the habits of the rest', () => {
  const { right, predicted, sure } = scoresFor(BROADCASTER, 2);
  expect(right).toBeGreaterThan(0.68);
  expectNear(predicted, right, 0.04);
  expect(sure).toBeGreaterThan(0.9);
});

test('very busy senders in large rounds are traced as surely as it says', () => {
  const settings = settingsWith({
    users: 1000,
    roundSize: 100,
    rounds: 256,
    contacts: 5,
    senderSkew: 1.5,
  });
  const { predicted, actual } = runAttack(problemOf(simulateTrace(settings), { settings }));
  expect(actual.share).toBeGreaterThan(0.9);
  expectNear(predicted, actual.share, 0.04);
});

test('that friends share their friends is learned, and used', () => {
  const kind = { rounds: 200, habit: circles(10, contacts(6, 1)), strangers: 0.1 };
  const { right, predicted } = scoresFor(kind, 3);
  expect(right).toBeGreaterThan(0.8);
  expectNear(predicted, right, 0.04);
});

test('teams whose members all write to each other are not oversold', () => {
  const kind = { rounds: 300, habit: circles(10, contacts(10)) };
  const { right, predicted, sure } = scoresFor(kind, 3);
  expectNear(predicted, right, 0.05);
  expect(sure).toBeGreaterThan(0.95);
});

test.each([1, 2])('a slow drift through a pool does not pass for contacts (seed %d)', (seed) => {
  const kind = { rounds: 1000, habit: noContacts, strangers: 1, hours: drift(100), pool: 10 };
  const { nothingToFind, predicted, actual } = runAttack(problemFor(kind, seed));
  expect(nothingToFind).toBe(true);
  expectNear(predicted, actual.share, 0.04);
});

test('answers are noticed where a person is S7 going in and R7 coming out', () => {
  const rounds = roundsOf({ rounds: 200, answers: { chance: 0.6, wait: 2 } });
  const renamed = rounds.map((round) => ({
    ...round,
    senders: round.senders.map((name) => `S${name}`),
    receivers: round.receivers.map((name) => `R${name}`),
  }));
  const [plain, numbered] = [rounds, renamed].map((each) => runAttack(problemIn(each)));
  expect(numbered.allowances).toContain('answers');
  expectNear(numbered.predicted, plain.predicted, 0.02);
  expectNear(numbered.actual.share, plain.actual.share, 0.02);
});

test('in a crowd, popular receivers do not pass for contacts', () => {
  for (const seed of [5, 10]) {
    const problem = problemFor({ ...CROWD, habit: noContacts, receivers: 1 }, seed);
    expect(runAttack(problem).nothingToFind).toBe(true);
  }
});

test.each([1, 2, 3])('long bursts through a pool do not pass for contacts (seed %d)', (seed) => {
  const kind = { rounds: 200, habit: noContacts, strangers: 1, bursts: 0.6, pool: 10 };
  expect(runAttack(problemFor(kind, seed)).nothingToFind).toBe(true);
});

const simulated = (changes) => {
  const settings = settingsWith(changes);
  return runAttack(problemOf(simulateTrace(settings), { settings }));
};

test('a few people who fill large rounds are near alike, and are not oversold', () => {
  const few = { users: 8, roundSize: 20, rounds: 200, contacts: 4, contactUse: 'ranked' };
  for (const seed of [1, 2, 3]) {
    const { allowances, predicted, actual } = simulated({ ...few, seed });
    expect(allowances).toEqual(['nearAlike']);
    expectNear(predicted, actual.share, 0.04);
  }
});

test('the two busiest senders do not keep each other’s contacts', () => {
  const paper = { users: 1000, roundSize: 100, rounds: 256, contacts: 5, senderSkew: 1.75 };
  const { predicted, actual } = simulated({ ...paper, seed: 1 });
  expect(actual.share).toBeGreaterThan(0.97);
  expectNear(predicted, actual.share, 0.02);
});

test('big rounds among a few busy senders are predicted within 5 points', () => {
  const kind = { users: 15, roundSize: 30, rounds: 40, senders: 1.5, receivers: 1.5 };
  const { right, predicted } = scoresFor({ ...kind, habit: contacts(4, 1), strangers: 0.15 }, 6);
  expectNear(predicted, right, 0.05);
});

test('slow sessions with strangers do not pass for lasting contacts', () => {
  // Each of 40 sessions at a time has one sender and one receiver, and lasts about 15 rounds.
  const random = randomLcg(3);
  const anyone = () => String(Math.floor(80 * random()));
  let sessions = Array.from({ length: 40 }, () => [anyone(), anyone()]);
  const rounds = Array.from({ length: 400 }, () => {
    sessions = sessions.map((pair) => (random() < 1 / 15 ? [anyone(), anyone()] : pair));
    const sent = shuffled(sessions, random).slice(0, 10);
    return { senders: sent.map(([from]) => from), receivers: sent.map(([, to]) => to) };
  });
  expect(signsOf(problemIn(rounds)).repeats.logOdds).toBeLessThan(0);
});

test.each([{}, { attack: 'red-blue', target: '0' }])(
  'twins do not claim more of a sender than it wrote: %j',
  (changes) => {
    const toServer = (sender, popularity) => popularity.map((_, to) => Number(to === sender % 5));
    const problem = problemIn(roundsOf({ rounds: 200, habit: toServer, senders: 0.7 }), changes);
    const { outputs, guesses, posterior, predicted, actual } = runAttack(problem);
    const { sender, inputStart, outputStart } = problem.trace;
    const claimed = new Map();
    outputs.forEach((output, k) => {
      const t = outputStart.findLastIndex((start) => start <= output);
      const written = sender
        .slice(inputStart[t], inputStart[t + 1])
        .filter((s) => s === guesses[k]);
      const key = `${t} ${guesses[k]}`;
      claimed.set(key, (claimed.get(key) ?? 0) + posterior.probability[k] / written.length);
    });
    expect(Math.max(...claimed.values())).toBeLessThan(1.05);
    expectNear(predicted, actual.share, 0.01);
  },
);

test('through a pool, busy servers are not taken to write to the popular ones', () => {
  const desk = { rounds: 300, agents: 6, answers: { chance: 0.9, wait: 7 }, pool: 5 };
  const { right, predicted } = scoresFor(desk, 2);
  expect(right).toBeGreaterThan(0.58);
  expect(predicted).toBeLessThan(right + 0.04);
  // Through a pool it errs on the low side, as docs/mixes.md says.
  expect(predicted).toBeGreaterThan(right - 0.08);
});
