import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { blend, contacts, noContacts, withLoops } from '../../bench/mixes/traffic';
import { runAttack } from '../../src/engine/mixes/attack';
import { createRandom } from '../../src/engine/random';
import { problemIn, roundsOf } from './support';

const HABITS = [
  contacts(1),
  noContacts,
  blend(contacts(1), noContacts),
  withLoops(0.5, noContacts),
];

const numbersIn = (value) =>
  value instanceof Object ? Object.values(value).flatMap(numbersIn) : [value].filter(isNumber);
const isNumber = (value) => typeof value === 'number';

test('every figure is finite on tiny and lopsided traces', () => {
  for (const seed of range(400)) {
    const random = createRandom(seed, 'odd');
    const oneOf = (...choices) => choices[Math.floor(random() * choices.length)];
    const kind = {
      users: oneOf(1, 2, 3, 12),
      roundSize: oneOf(1, 1, 2, 5),
      rounds: oneOf(1, 5, 30),
      senders: oneOf(0, 3),
      receivers: oneOf(0, 3),
      habit: oneOf(...HABITS),
      replies: oneOf(0, 0, 0.6),
      bursts: oneOf(0, 0, 0.5),
      pool: oneOf(0, 0, 3),
    };
    const rounds = roundsOf(kind, seed);
    const target = rounds.at(-1).receivers[0];
    const result = runAttack(problemIn(rounds, { attack: oneOf('black-box', 'red-blue'), target }));
    expect(numbersIn(result).every(Number.isFinite), `seed ${seed}`).toBe(true);
  }
});
