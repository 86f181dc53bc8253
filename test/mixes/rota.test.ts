import { range, sum } from 'd3-array';
import { expect, test } from 'vitest';
import { Rota } from '../../src/engine/mixes/beliefs/rota';
import { PAPER_MIX } from '../../src/engine/mixes/mixScenario';
import { problemOf } from '../../src/engine/mixes/problem';
import { signsOf } from '../../src/engine/mixes/signs/signs';
import { simulateTrace } from '../../src/engine/mixes/traces/simulate';
import { expectNear, scoresOver } from './support';

function paperProblem(changes) {
  const settings = { ...PAPER_MIX, attack: 'black-box', rounds: 64, ...changes };
  return problemOf(simulateTrace(settings), { settings });
}

/** What one pair with so many expected messages stands for, on each of eight visits. */
function turnsOf(problem, messages) {
  const rota = new Rota(problem, signsOf(problem), [{ senders: [0] }]);
  rota.reschedule(0, 0, messages);
  return range(8).map(() => {
    rota.beginVisit();
    return rota.standing(0, 0);
  });
}

test.each([
  [1, 8],
  [0.03, 4],
  [0, 2],
])('a pair with %d messages is due on %d visits of 8, and stands for all', (messages, due) => {
  const turns = turnsOf(paperProblem(), messages);
  expect(turns.filter(Boolean)).toHaveLength(due);
  expect(sum(turns)).toBe(8);
});

test.each([{ rounds: 10 }, { mix: 'pool' }, { attack: 'red-blue' }])(
  'with %j, no pair rests',
  (changes) => {
    expect(turnsOf(paperProblem(changes), 0)).toEqual(Array(8).fill(1));
  },
);

test('where nearly every pair is faint, resting loses nothing of the little there is', () => {
  const { right, predicted } = scoresOver(3, (seed) => paperProblem({ seed }));
  expect(right).toBeGreaterThan(0.15);
  expectNear(predicted, right, 0.04);
});
