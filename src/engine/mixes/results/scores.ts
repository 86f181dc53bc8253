import { Distribution } from '../../analysis/distribution';
import { shareInterval } from '../../analysis/shareInterval';
import { indices } from '../../arrays';
import type { Disclosure, Score, Scores, Success } from '../disclosure';
import { roundOf, type Trace } from '../trace';

type Guesses = Pick<Disclosure, 'outputs' | 'guesses' | 'byActivity' | 'posterior'>;

export interface ReliabilityBin {
  /** It holds the guesses stated at `from` or more, and below `to` or at 1. */
  from: number;
  to: number;
  messages: number;
  /** The mean stated probability. */
  stated: number;
  actual: Success;
}

const RELIABILITY_BINS = 10;

export function scoresOf(trace: Trace, result: Guesses, target: number): Scores {
  const positions = scoredPositions(trace, result, target);
  const isTwin = twinsAmong(trace, result.outputs);
  const mean = (values: Float32Array) =>
    positions.reduce((total, position) => total + values[position], 0) / positions.length;
  const { probability, credit } = result.byActivity;
  return {
    target,
    ...scoreOf(trace, result, positions),
    activityOnly:
      positions.length > 0
        ? { predicted: mean(probability), actual: trace.truth && mean(credit) }
        : null,
    withoutTwins: scoreOf(
      trace,
      result,
      positions.filter((position) => !isTwin[position]),
    ),
  };
}

/**
 * The same result, scored for another Red receiver or for all (-1). Null where the attack must
 * run again: Red-Blue traces one receiver only, and chains are compared on the scored messages.
 */
export function retarget(trace: Trace, result: Disclosure, target: number): Disclosure | null {
  if (result.target === target) return result;
  if (result.attack === 'red-blue' || result.agreement) return null;
  const { posterior } = result;
  const entropy =
    posterior && entropyOf(posterior.entropyBits, scoredPositions(trace, result, target));
  return {
    ...result,
    ...scoresOf(trace, result, target),
    posterior: posterior && { ...posterior, entropy },
  };
}

export function entropyOf(entropyBits: Float64Array, positions: Int32Array) {
  const entropies = new Distribution();
  for (const position of positions) entropies.add(entropyBits[position], 1);
  return entropies.describe().box;
}

/** Stated against actual probability, in the tenths that hold a guess. It needs the truth. */
export function reliabilityOf(trace: Trace, result: Disclosure): ReliabilityBin[] {
  const { posterior } = result;
  if (!posterior || !trace.truth) return [];
  const positions = scoredPositions(trace, result, result.target);
  const binOf = (position: number) =>
    Math.min(RELIABILITY_BINS - 1, Math.floor(posterior.probability[position] * RELIABILITY_BINS));
  return Array.from({ length: RELIABILITY_BINS }).flatMap((_, bin) => {
    const inBin = positions.filter((position) => binOf(position) === bin);
    const { scored: messages, predicted: stated, actual } = scoreOf(trace, result, inBin);
    if (stated === null || actual === null) return [];
    return {
      from: bin / RELIABILITY_BINS,
      to: (bin + 1) / RELIABILITY_BINS,
      messages,
      stated,
      actual,
    };
  });
}

/** The places in `outputs` of the target's messages, or of all. */
export function scoredPositions(
  trace: Trace,
  { outputs }: Pick<Disclosure, 'outputs'>,
  target: number,
): Int32Array {
  return indices(outputs.length).filter((k) => target < 0 || trace.receiver[outputs[k]] === target);
}

function scoreOf({ truth, sender }: Trace, result: Guesses, positions: Int32Array): Score {
  const { outputs, guesses, posterior } = result;
  const scored = positions.length;
  let [right, expected] = [0, 0];
  for (const position of positions) {
    if (posterior) expected += posterior.probability[position];
    if (truth && sender[truth[outputs[position]]] === guesses[position]) right++;
  }
  return {
    scored,
    predicted: posterior && scored > 0 ? expected / scored : null,
    actual: truth && scored > 0 ? successOf(right, scored) : null,
  };
}

function twinsAmong(
  { receiver, receiverIds, outputStart }: Trace,
  outputs: Int32Array,
): Uint8Array {
  const isTwin = new Uint8Array(outputs.length);
  const latest = new Int32Array(receiverIds.length).fill(-1);
  outputs.forEach((output, position) => {
    const before = latest[receiver[output]];
    if (before >= 0 && outputs[before] >= outputStart[roundOf(outputStart, output)]) {
      isTwin[before] = isTwin[position] = 1;
    }
    latest[receiver[output]] = position;
  });
  return isTwin;
}

function successOf(right: number, total: number): Success {
  const share = right / total;
  const [low, high] = shareInterval(share, total);
  return { right, share, low, high };
}
