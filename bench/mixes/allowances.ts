// Black-box with one allowance left out, which shows what each of them is worth.
import { infer } from '../../src/engine/mixes/beliefs/inference';
import type { Disclosure } from '../../src/engine/mixes/disclosure';
import type { Problem } from '../../src/engine/mixes/problem';
import { summarise } from '../../src/engine/mixes/results/summary';
import { Bursts } from '../../src/engine/mixes/signs/bursts';
import { Hours } from '../../src/engine/mixes/signs/hours';
import { measureRepeats } from '../../src/engine/mixes/signs/repeats';
import { STEADY } from '../../src/engine/mixes/signs/rhythm';
import { type Signs, signsOf } from '../../src/engine/mixes/signs/signs';
import { talliesOf } from '../../src/engine/mixes/signs/tallies';

type LeaveOut = (problem: Problem, signs: Signs) => Partial<Signs>;

/** Each with the kind of traffic, from `HARDER`, that calls for it. */
export const ALLOWANCES: [name: string, work: string, leaveOut: LeaveOut][] = [
  [
    'shared hours',
    'Day and night, no contacts',
    (problem) => {
      const tallies = talliesOf(problem);
      const repeats = measureRepeats(problem, tallies, STEADY.spacing, new Map());
      return { rhythm: STEADY, hours: new Hours(problem, tallies, STEADY), repeats };
    },
  ],
  ['follow-ups', 'Half followed up, no contacts', () => ({ followUps: null })],
  [
    'bursts',
    'Bursts, 20 ranked contacts',
    (problem) => ({ bursts: new Bursts(problem, talliesOf(problem), null) }),
  ],
  ['answers', 'Chats, pool of 5', () => ({ selves: new Map() })],
  [
    'near-alike senders',
    'Partners who write together',
    (_, { nearness }) => ({ nearness: { ...nearness, isSeen: false, stride: Infinity } }),
  ],
];

export function attackWithout(leaveOut: LeaveOut): (problem: Problem) => Disclosure {
  return (problem) => {
    const signs = signsOf(problem);
    return summarise(problem, infer(problem, { ...signs, ...leaveOut(problem, signs) }));
  };
}
