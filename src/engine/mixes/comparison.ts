import { InputError } from '../errors';
import { type OnStep, runAttack } from './attack';
import type { Score } from './disclosure';
import { ATTACK_PARAMETERS, type MixSettings } from './mixScenario';
import { problemOf, type Question } from './problem';
import { heldOutBits } from './results/heldOut';
import { scoredPositions } from './results/scores';
import { findReceiver, type Trace } from './trace';

type Attack = MixSettings['attack'];

/** One attack's part in a comparison. */
export interface Entry extends Score {
  attack: Attack;
  /** See `heldOutBits`. */
  heldOutBits: number | null;
  /** Of the scored messages. */
  guesses: Int32Array;
}

/** The trace is past this attack's limits. */
export interface Refusal {
  attack: Attack;
  reason: string;
}

export interface AttackComparison {
  /** `agreement` is the share of guesses that are the same as each entry's, in turn. */
  entries: (Omit<Entry, 'guesses'> & { agreement: (number | null)[] })[];
  refusals: Refusal[];
  /** How many of the last rounds were held out. None, if there is only one to learn from. */
  heldOutRounds: number;
  /** The Red receiver, and how many of its messages those rounds hold. Only they are forecast. */
  target: { name: string; heldOutMessages: number } | null;
}

const HELD_OUT = 0.2;

function heldOutRoundsOf(rounds: number): number {
  return rounds > 1 ? Math.ceil(HELD_OUT * rounds) : 0;
}

/** Red-Blue takes part only when there is a Red receiver. */
export function attacksToCompare(hasTarget: boolean): Attack[] {
  const attacks = Object.keys(ATTACK_PARAMETERS.attack.choices) as Attack[];
  return attacks.filter((attack) => hasTarget || attack !== 'red-blue');
}

export function enter(trace: Trace, question: Question, onStep?: OnStep): Entry | Refusal {
  const { attack } = question.settings;
  try {
    const problem = problemOf(trace, question);
    const halfFrom =
      (start: number): OnStep =>
      (done, preview) =>
        onStep?.(start + done / 2, preview);
    const result = runAttack(problem, halfFrom(0));
    const observedRounds = problem.rounds - heldOutRoundsOf(problem.rounds);
    const early =
      observedRounds < problem.rounds
        ? runAttack(problemOf(trace, { ...question, observedRounds }), halfFrom(0.5))
        : result;
    const { scored, predicted, actual } = result;
    const guesses = scoredPositions(trace, result, result.target).map((k) => result.guesses[k]);
    return { attack, scored, predicted, actual, heldOutBits: heldOutBits(problem, early), guesses };
  } catch (error) {
    if (error instanceof InputError) return { attack, reason: error.message };
    throw error;
  }
}

function heldOutTarget(trace: Trace, name: string, rounds: number): AttackComparison['target'] {
  if (name === '') return null;
  const { receiver, receiverIds, outputStart } = trace;
  const red = findReceiver(trace, name);
  const heldOut = receiver.subarray(
    outputStart[rounds - heldOutRoundsOf(rounds)],
    outputStart[rounds],
  );
  return { name: receiverIds[red], heldOutMessages: heldOut.filter((to) => to === red).length };
}

export function compareEntries(
  trace: Trace,
  { settings, observedRounds: rounds }: Required<Question>,
  outcomes: (Entry | Refusal)[],
): AttackComparison {
  const entries = outcomes.filter((outcome) => 'guesses' in outcome);
  const refusals = outcomes.filter((outcome) => 'reason' in outcome);
  if (entries.length === 0) throw new InputError(refusals[0].reason);
  const shareAlike = (a: Int32Array, b: Int32Array) =>
    a.length > 0 ? a.filter((guess, k) => guess === b[k]).length / a.length : null;
  return {
    entries: entries.map(({ guesses, ...entry }) => ({
      ...entry,
      agreement: entries.map((other) => shareAlike(guesses, other.guesses)),
    })),
    refusals,
    heldOutRounds: heldOutRoundsOf(rounds),
    target: heldOutTarget(trace, settings.target, rounds),
  };
}
