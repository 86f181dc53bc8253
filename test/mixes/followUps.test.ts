import { expect, test } from 'vitest';
import { contacts, drift, noContacts, shifts, turnover } from '../../bench/mixes/traffic';
import { sum } from '../../src/engine/arrays';
import { runAttack } from '../../src/engine/mixes/attack';
import { Conversations } from '../../src/engine/mixes/beliefs/conversations';
import { Market } from '../../src/engine/mixes/beliefs/market';
import { likelyContactsOf } from '../../src/engine/mixes/results/profiles';
import { signsOf } from '../../src/engine/mixes/signs/signs';
import { expectNear, problemIn, roundsOf, scoresOver } from './support';

const SESSIONS = { users: 80, rounds: 200, habit: noContacts, followUps: 0.5 };
const problemFor = (kind, seed, changes) => problemIn(roundsOf(kind, seed), changes);

const onSeeds = (kind, seeds) => scoresOver(seeds, (seed) => problemFor(kind, seed));

test.each([
  [0.6, 0.1],
  [0.9, 0.01],
  [0.1, 0.3],
])('a follow-up at %d, beside a habit of %d, gets the odds of the four matchings', (f, habit) => {
  const problem = problemIn([
    { senders: ['a', 'b'], receivers: ['x', 'y'] },
    { senders: ['a', 'c'], receivers: ['x', 'z'] },
  ]);
  const signs = signsOf(problem);
  const market = new Market(problem, signs);
  const followUps = [{ earlier: 0, later: 2, chance: f }];
  const meetings = new Conversations(market, problem, signs, followUps);
  meetings.blend(Float64Array.of(habit, habit, habit));
  for (let visit = 0; visit < 200; visit++) {
    for (const receiver of [0, 1, 2]) {
      for (const sender of meetings.open(receiver)) {
        for (let meeting = meetings.first[sender]; meeting < meetings.end[sender]; meeting++)
          meetings.reweigh(meeting, habit);
      }
      meetings.close(receiver);
    }
  }
  // In one matching a writes to x twice. In the other three its second message is a fresh one.
  const fresh = (1 - f) * habit;
  const exact = (f + 2 * fresh) / (f + 4 * fresh);
  for (const output of [0, 2]) expectNear(market.linksOf(output).value[0], exact, 1e-3);
});

test('the chances of a follow-up add up to about as many as there are', () => {
  const problem = problemFor(SESSIONS, 1);
  const { sender, receiver, truth } = problem.trace;
  const { followUps } = signsOf(problem);
  const wentTo = new Map(Array.from(truth, (input, output) => [input, receiver[output]]));
  expect(followUps.filter(({ earlier, later }) => sender[earlier] !== sender[later])).toEqual([]);
  const kept = followUps.filter(({ earlier, later }) => wentTo.get(earlier) === wentTo.get(later));
  const stated = sum(followUps.map(({ chance }) => chance));
  expectNear(stated / new Set(kept.map(({ later }) => later)).size, 1, 0.15);
});

test.each([
  ['sessions', SESSIONS, 0.45],
  ['sessions with bursts', { ...SESSIONS, bursts: 0.3 }, 0.7],
  ['answers', { ...SESSIONS, followUps: 0, replies: 0.5 }, 0.27],
  ['sessions in shifts', { ...SESSIONS, rounds: 300, hours: shifts(2, 12) }, 0.45],
  [
    'answers in shifts',
    { ...SESSIONS, rounds: 300, followUps: 0, replies: 0.6, hours: shifts(4, 5) },
    0.35,
  ],
])('%s with strangers are traced as surely as it says, and are no contacts', (_, kind, least) => {
  const { right, predicted, named } = onSeeds(kind, 3);
  expect(right).toBeGreaterThan(least);
  expectNear(predicted, right, 0.04);
  expect(named).toBe(0);
});

test('Red-Blue follows sessions too', () => {
  const targets = ['3', '14', '25', '36', '47', '58', '69'];
  const { right, predicted } = scoresOver(2, (seed) =>
    targets.map((target) => problemFor(SESSIONS, seed, { attack: 'red-blue', target })),
  );
  expect(right).toBeGreaterThan(0.4);
  // It errs on the low side, as docs/mixes.md says.
  expect(predicted).toBeLessThan(right + 0.04);
  expect(predicted).toBeGreaterThan(right - 0.1);
});

test.each([
  ['steady traffic', { habit: contacts(1) }],
  ['short shifts', { hours: shifts(8, 3) }],
  ['day and night', { hours: shifts(2, 15) }],
  ['turnover', { hours: turnover(20, 4) }],
  ['drift', { hours: drift(30) }],
])('in %s, people come back without following anything up', (_, changes) => {
  for (const seed of [1, 2, 3]) {
    const kind = { ...SESSIONS, followUps: 0, strangers: Number(!changes.habit), ...changes };
    expect(signsOf(problemFor(kind, seed)).followUps).toBeNull();
  }
});

test('many long conversations in large rounds are not taken for shifts', () => {
  const kind = { users: 300, roundSize: 30, rounds: 150, habit: contacts(8, 1), followUps: 0.7 };
  expect(signsOf(problemFor(kind, 1)).rhythm.kind).toBe('conversations');
  const { right, predicted } = onSeeds(kind, 1);
  expect(right).toBeGreaterThan(0.7);
  expect(predicted).toBeLessThan(right + 0.04);
});

test('on a short trace, conversations are not taken for strong habits', () => {
  const { right, predicted } = onSeeds({ rounds: 60, habit: contacts(10, 1), replies: 0.5 }, 6);
  expect(right).toBeGreaterThan(0.43);
  expect(predicted).toBeLessThan(right + 0.04);
  expect(predicted).toBeGreaterThan(right - 0.06);
});

test('long conversations do not hide lasting contacts', () => {
  expect(onSeeds({ ...SESSIONS, rounds: 40, habit: contacts(3, 1) }, 3).named).toBe(3);
});

test('one session with a stranger is not a sure contact, even beside real ones', () => {
  // Each sender has three contacts, whose numbers come next after their own.
  const isContact = (from, to) => [1, 2, 3].includes((to - from + 80) % 80);
  const habit = (from, popularity) => popularity.map((_, to) => Number(isContact(from, to)));
  const kind = { ...SESSIONS, rounds: 300, habit, strangers: 0.3, followUps: 0.6, bursts: 0.3 };
  const problem = problemFor(kind, 1);
  const sure = likelyContactsOf(problem.trace, runAttack(problem).posterior, -1).filter(
    ({ probability }) => probability >= 0.95,
  );
  const real = sure.filter(({ sender, receiver }) => isContact(Number(sender), Number(receiver)));
  expect(real.length).toBeGreaterThan(60);
  expect(real.length / sure.length).toBeGreaterThan(0.9);
});
