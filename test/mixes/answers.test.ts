import { mean, range, sum } from 'd3-array';
import { expect, test } from 'vitest';
import { contacts, noContacts, shifts, withUnrelatedNames } from '../../bench/mixes/traffic';
import { runAttack } from '../../src/engine/mixes/attack';
import { Overlaps } from '../../src/engine/mixes/signs/overlaps';
import { SideMail } from '../../src/engine/mixes/signs/sideMail';
import { signsOf } from '../../src/engine/mixes/signs/signs';
import { talliesOf } from '../../src/engine/mixes/signs/tallies';
import { expectNear, problemIn, roundsOf, scoresOver } from './support';

const countOf = ({ who, count }, person) => count[who.indexOf(person)] ?? 0;
const QUICK = { rounds: 200, answers: { chance: 0.6, wait: 1 } };

test.each([
  ['quick answers', QUICK],
  ['quick answers through a pool', { ...QUICK, pool: 5 }],
  ['a help desk', { rounds: 200, agents: 6, answers: { chance: 0.9, wait: 1 } }],
  [
    'a help desk through a pool',
    { rounds: 300, agents: 6, answers: { chance: 0.9, wait: 1 }, pool: 5 },
  ],
])('with %s, names that say nothing give the figures of names that do', (_, kind) => {
  const rounds = roundsOf(kind);
  const named = runAttack(problemIn(rounds));
  const unnamed = runAttack(problemIn(withUnrelatedNames(rounds)));
  expect(unnamed.allowances).toContain('answers');
  expectNear(unnamed.actual.share, named.actual.share, 0.04);
  expectNear(unnamed.predicted, named.predicted, 0.04);
});

test('people are paired by timing where both sides are numbered, each in its own way', () => {
  const rounds = roundsOf(QUICK).map((round) => ({
    ...round,
    receivers: round.receivers.map((name) => String((Number(name) + 37) % 100)),
  }));
  const problem = problemIn(rounds);
  const { senderIds, receiverIds, receiver } = problem.trace;
  const { selves } = signsOf(problem);
  const paired = receiver.filter(
    (to) => (Number(senderIds[selves.get(to)]) + 37) % 100 === Number(receiverIds[to]),
  );
  expect(paired.length / receiver.length).toBeGreaterThan(0.9);
});

test.each([
  ['strangers answer in the next round', { habit: noContacts, strangers: 1, replies: 0.5 }],
  ['contacts do', { habit: contacts(3), replies: 0.5 }],
  ['they do so through a pool', { habit: contacts(3), replies: 0.5, pool: 5 }],
])(
  'where %s, people are paired although they seldom share a round with their address',
  (_, kind) => {
    const problem = problemIn(withUnrelatedNames(roundsOf({ rounds: 300, ...kind })));
    const { senderIds, receiverIds, receiver } = problem.trace;
    const { selves } = signsOf(problem);
    const paired = receiver.filter(
      (to) => `box ${1000 + Number(senderIds[selves.get(to)])}` === receiverIds[to],
    );
    expect(paired.length / receiver.length).toBeGreaterThan(0.9);
  },
);

test('through a pool, a help desk’s clients are not named as their own contacts', () => {
  const desk = { rounds: 300, agents: 6, answers: { chance: 0.9, wait: 7 }, pool: 5 };
  const { right, predicted } = scoresOver(2, (seed) =>
    problemIn(withUnrelatedNames(roundsOf(desk, seed))),
  );
  expect(right).toBeGreaterThan(0.35);
  expect(predicted).toBeLessThan(right + 0.04);
});

test.each([
  ['on a short trace', { rounds: 60, answers: { chance: 0.45, wait: 2 } }, 10],
  ['through a pool', { rounds: 200, answers: { chance: 0.45, wait: 7 }, pool: 5 }, 4],
])('answers that barely show %s do not make the prediction too high', (_, kind, seeds) => {
  const { right, predicted } = scoresOver(seeds, (seed) =>
    problemIn(withUnrelatedNames(roundsOf(kind, seed))),
  );
  expect(predicted).toBeLessThan(right + 0.04);
});

test('side mail is what a least-squares line through the sender’s own messages leaves over', () => {
  const problem = problemIn(
    roundsOf({ users: 12, roundSize: 3, rounds: 40, habit: contacts(2), pool: 2 }),
  );
  const { inputs, leaving, outputs } = talliesOf(problem);
  const rounds = range(5, 30);
  const sideMail = new SideMail({ inputs, leaving, outputs }, 12, 5, 30);
  for (const receiver of range(problem.trace.receiverIds.length)) {
    const withMail = range(40).filter((t) => outputs[t].who.includes(receiver));
    sideMail.select(Int32Array.from(withMail));
    for (const sender of range(12)) {
      const writes = (t) => inputs[t].who.includes(sender);
      const y = (t) => Number(!writes(t) && (writes(t - 1) || writes(t + 1)));
      const x = (t) => Math.min(1, countOf(leaving[t], sender));
      const [meanX, meanY] = [mean(rounds, x), mean(rounds, y)];
      const slope =
        mean(rounds, (t) => (x(t) - meanX) * y(t)) / mean(rounds, (t) => (x(t) - meanX) ** 2);
      const heeded = withMail.filter((t) => rounds.includes(t));
      const usual = sum(heeded, (t) => meanY + slope * (x(t) - meanX));
      const error = Math.sqrt(Math.max(0, usual) * (1 - meanY) + 1);
      expectNear(sideMail.excessFor(sender), (sum(heeded, y) - usual) / error, 1e-6);
    }
  }
});

test.each([
  ['one contact each', { habit: contacts(1) }],
  ['follow-ups', { habit: contacts(2), followUps: 0.6 }],
  ['follow-ups through a pool', { habit: contacts(2), followUps: 0.6, pool: 5 }],
  ['short shifts', { habit: contacts(3), strangers: 0.5, hours: shifts(8, 3) }],
])('with %s and no answers, nobody is paired with a contact', (_, kind) => {
  for (const seed of [1, 2, 3]) {
    const rounds = withUnrelatedNames(roundsOf({ rounds: 300, ...kind }, seed));
    expect(signsOf(problemIn(rounds)).selves.size).toBe(0);
  }
});

test.each([
  ['12 people', { users: 12, roundSize: 4, rounds: 2000 }],
  ['a crowd', { users: 20, roundSize: 18, rounds: 300, once: true }],
  [
    'a crowd of unequal senders',
    { users: 40, roundSize: 30, rounds: 600, once: true, senders: 1.5 },
  ],
  ['shifts', { rounds: 300, hours: shifts(4, 5) }],
])('among %s, a receiver of one’s own is no sign of answers', (_, kind) => {
  const habit = (sender, popularity) => popularity.map((_, to) => Number(to === sender));
  for (const seed of [1, 2, 3]) {
    const rounds = withUnrelatedNames(roundsOf({ ...kind, habit }, seed));
    expect(signsOf(problemIn(rounds)).selves.size).toBe(0);
  }
});

test.each([
  [{ replies: 0.5 }, 0.04],
  [{ replies: 0.5, pool: 5 }, 0.04],
  [{ replies: 0.4, hours: shifts(2, 20) }, 0.04],
  // The prediction runs high on such long conversations, as docs/mixes.md says.
  [{ replies: 0.8, senders: 1, receivers: 1 }, 0.08],
])('answers between strangers do not pass for contacts: %j', (changes, tolerance) => {
  const rounds = roundsOf({ rounds: 400, habit: noContacts, strangers: 1, ...changes });
  const { nothingToFind, predicted, actual } = runAttack(problemIn(rounds));
  expect(nothingToFind).toBe(true);
  expectNear(predicted, actual.share, tolerance);
});

test.each([{ replies: 0.5 }, { quickReplies: 0.3 }])(
  'with %j, the repeat chance is still that of the contacts',
  (changes) => {
    // A message answers one of five people who write to its sender, or goes to one of five contacts.
    const { repeats } = signsOf(
      problemIn(roundsOf({ rounds: 600, habit: contacts(5), ...changes })),
    );
    expectNear(repeats.chance, 0.1, 0.03);
  },
);

test('the terms that name one person twice are those of the plain sum', () => {
  const problem = problemIn(
    roundsOf({ users: 400, rounds: 6, habit: contacts(3), quickReplies: 0.5 }),
  );
  const { senderIds, receiverIds } = problem.trace;
  const { inputs, outputs } = talliesOf(problem);
  const same = new Map(
    receiverIds.map((name, to) => [to, senderIds.indexOf(name)]).filter(([, from]) => from >= 0),
  );
  const excess = (rounds, t, person) =>
    countOf(rounds[t], person) - rounds.reduce((all, round) => all + countOf(round, person), 0) / 6;
  const [sent, received] = [
    new Overlaps(inputs, senderIds.length).plain(),
    new Overlaps(outputs, receiverIds.length).plain(),
  ];
  const products = sent.times(received, same);
  const ratios = [1, 2, 3, 4, 5].map((u) => {
    let plain = 0;
    for (const [to, from] of same) {
      plain += [0, u].reduce((all, t) => all * excess(inputs, t, from) * excess(outputs, t, to), 1);
    }
    products.select(0);
    return products.with(u) / plain;
  });
  // Each has the same small allowance for the size of a round.
  expectNear(
    ratios,
    ratios.map(() => ratios[0]),
    1e-9,
  );
  expectNear(ratios[0], 1.05, 0.05);
});
