import { expect, test } from 'vitest';
import { openAttack, runAttack } from '../../src/engine/mixes/attack';
import { problemOf } from '../../src/engine/mixes/problem';
import { likelyContactsOf } from '../../src/engine/mixes/results/profiles';
import { signsOf } from '../../src/engine/mixes/signs/signs';
import { traceFromJson } from '../../src/engine/mixes/traces/traceJson';
import { createRandom, randomIndex } from '../../src/engine/random';
import { settingsWith } from './support';

const problemFor = (rounds, changes = {}) =>
  problemOf(traceFromJson({ rounds }), { settings: settingsWith(changes) });

/** Each sender has a receiver of their own. */
const roundOf = (people) => ({
  senders: people.map((person) => `S${person}`),
  receivers: people.map((person) => `R${person}`),
});

const everyone = [...Array(10).keys()];

function allButOne(seed) {
  const random = createRandom(seed, 'absences');
  const rounds = Array.from({ length: 60 }, () => {
    const absent = randomIndex(random, 10);
    return roundOf(everyone.filter((person) => person !== absent));
  });
  return problemFor(rounds);
}

test.each([{}, { attack: 'red-blue', target: 'R2' }, { assumedContacts: 1 }])(
  'if everyone sends in every round, nobody stands out: %j',
  (changes) => {
    const problem = problemFor(Array(60).fill(roundOf([0, 1, 2, 3, 4])), changes);
    const { predicted, posterior } = runAttack(problem);
    expect(predicted).toBeCloseTo(1 / 5, 9);
    expect(likelyContactsOf(problem.trace, posterior, -1)).toEqual([]);
  },
);

test('a message is traced to a pair who always send together, and no further', () => {
  const random = createRandom(1, 'pairs');
  const rounds = Array.from({ length: 120 }, () => {
    const first = randomIndex(random, 10);
    const second = (first + 1 + randomIndex(random, 9)) % 10;
    return roundOf([first, first + 10, second, second + 10]);
  });
  expect(runAttack(problemFor(rounds)).predicted).toBeCloseTo(0.5, 2);
});

test.each([1, 2, 3])(
  'if all but one send in each round, the absences name everyone: %i',
  (seed) => {
    const problem = allButOne(seed);
    const contacts = likelyContactsOf(problem.trace, runAttack(problem).posterior, -1);
    expect(contacts.map(({ sender, receiver }) => sender + receiver).sort()).toEqual(
      everyone.map((person) => `S${person}R${person}`),
    );
  },
);

test('repeated runs advance at every step, and preview only the runs that are finished', () => {
  const steps = [];
  openAttack(allButOne(1), false, (done, preview) =>
    steps.push({ done, predicted: preview().predicted }),
  );
  expect(steps.filter(({ done }, k) => k > 0 && done <= steps[k - 1].done)).toEqual([]);
  const afterFirstRun = steps.filter(({ done }) => done > 1 / 6);
  expect(new Set(afterFirstRun.map(({ predicted }) => predicted)).size).toBeLessThanOrEqual(5);
  expect(afterFirstRun.length).toBeGreaterThan(50);
});

test('one more message, a known link or a weight of its own tells a sender apart', () => {
  const round = roundOf([0, 1, 2]);
  const kindsAfter = (last) => [...signsOf(problemFor([round, last])).lookalikes.kindOf];
  expect(kindsAfter(round)).toEqual([0, 0, 0]);
  expect(kindsAfter(roundOf([0, 1, 1, 2]))).toEqual([0, 1, 0]);
  expect(kindsAfter(roundOf([0, 1]))).toEqual([0, 0, 2]);
  expect(kindsAfter({ ...round, known: [[0, 1]] })).toEqual([0, 1, 1]);
  const weights = [1, 2, 3].map((weight) => [weight, 1, 1]);
  expect(kindsAfter({ ...round, weights })).toEqual([0, 1, 2]);
});
