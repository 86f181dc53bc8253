import type { Problem } from '../problem';
import { Bursts } from './bursts';
import { type FollowUp, followUpsOf } from './followUps';
import { Hours } from './hours';
import { Lookalikes } from './lookalikes';
import { type Nearness, nearnessOf } from './nearness';
import { measureRepeats, type Repeats } from './repeats';
import { answeredSelves } from './replies';
import { type Rhythm, rhythmOf, STEADY } from './rhythm';
import { type Tallies, talliesOf } from './tallies';

/**
 * What the rounds' tallies show before any link is guessed. Beliefs tend to confirm themselves, so
 * the ways in which messages depend on each other are measured here, once.
 */
export interface Signs {
  tallies: Tallies;
  /** Null when the user has assumed a number of contacts. */
  repeats: Repeats | null;
  rhythm: Rhythm;
  hours: Hours;
  followUps: FollowUp[] | null;
  bursts: Bursts;
  /** For a receiver, the same person as a sender, where that is not taken to be its contact. */
  selves: Map<number, number>;
  lookalikes: Lookalikes;
  nearness: Nearness;
}

export function signsOf(problem: Problem): Signs {
  const isLearned = problem.settings.assumedContacts === 'auto';
  const tallies = talliesOf(problem);
  const rhythm = isLearned ? rhythmOf(problem, tallies) : STEADY;
  const selves = isLearned ? answeredSelves(problem, tallies, rhythm) : new Map<number, number>();
  const repeats = isLearned ? measureRepeats(problem, tallies, rhythm.spacing, selves) : null;
  const lookalikes = new Lookalikes(problem, tallies);
  return {
    tallies,
    repeats,
    rhythm,
    hours: new Hours(problem, tallies, rhythm),
    followUps: repeats && followUpsOf(problem, tallies, rhythm, repeats.chance),
    bursts: new Bursts(problem, tallies, repeats),
    selves,
    lookalikes,
    nearness: nearnessOf(problem, tallies, lookalikes),
  };
}

/** `Signs.selves` alone, whatever the attack and its prior. */
export function selvesOf(problem: Problem): Map<number, number> {
  const tallies = talliesOf(problem);
  return answeredSelves(problem, tallies, rhythmOf(problem, tallies));
}

/** `Signs.repeats` among all but these senders. */
export function repeatsWithout(senders: Int32Array, problem: Problem, signs: Signs): Repeats {
  return measureRepeats(problem, signs.tallies, signs.rhythm.spacing, signs.selves, senders);
}

export type Allowance = 'hours' | 'followUps' | 'bursts' | 'answers' | 'nearAlike';

/** The ways in which messages were seen to depend on each other. */
export function allowancesFor(signs: Signs): Allowance[] {
  const { rhythm, followUps, bursts, selves, nearness } = signs;
  const seen: [Allowance, boolean][] = [
    ['hours', rhythm.kind !== 'steady'],
    ['followUps', followUps !== null],
    ['bursts', bursts.areSeen],
    ['answers', selves.size > 0],
    ['nearAlike', nearness.isSeen],
  ];
  return seen.filter(([, isSeen]) => isSeen).map(([name]) => name);
}

/** As far as can be seen, each message is sent without regard to the hour or to the last one. */
export function areIndependent({ bursts, rhythm }: Signs): boolean {
  return !bursts.areSeen && rhythm.kind === 'steady';
}
