import { expect, test } from 'vitest';
import { runAttack } from '../../src/engine/mixes/attack';
import { problemOf } from '../../src/engine/mixes/problem';
import { retarget } from '../../src/engine/mixes/results/scores';
import { simulateTrace } from '../../src/engine/mixes/traces/simulate';
import { expectNear, settingsWith } from './support';

const trace = simulateTrace(settingsWith({}));
const attacked = (changes) => runAttack(problemOf(trace, { settings: settingsWith(changes) }));
const scoresOf = ({ target, scored, predicted, actual, posterior }) => ({
  target,
  scored,
  predicted,
  actual,
  entropy: posterior?.entropy ?? null,
});

test.each(['black-box', 'sda', 'nsda', 'pmda', 'lsda'])(
  'a result of %s, scored for another receiver, is that of a fresh run',
  (attack) => {
    for (const observedRounds of [1, 'all']) {
      const first = attacked({ attack, observedRounds, target: 'R9' });
      for (const target of ['', 'R1', 'R2']) {
        const fresh = attacked({ attack, observedRounds, target });
        const reused = retarget(trace, first, fresh.target);
        expect(reused.guesses).toEqual(fresh.guesses);
        expect(reused.posterior?.contacts).toEqual(fresh.posterior?.contacts);
        expectNear(scoresOf(reused), scoresOf(fresh), 1e-9);
      }
    }
  },
);

test.each([{ attack: 'red-blue' }, { prior: 1, samples: 20 }])('%o must run again', (changes) => {
  expect(retarget(trace, attacked({ ...changes, target: 'R9' }), -1)).toBeNull();
});
