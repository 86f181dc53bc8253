import { sum } from '../../arrays';

/** Stands for a sender's only contact. It is short of 1, so that one stray message is possible. */
export const TOP_LEVEL = 0.95;
/** So many messages to a contact pin its share down more closely than to within a half. */
export const MANY_MESSAGES = 30;
export const MIN_SHARE = 1e-6;
/** For each halving. Every level costs time. */
const MOST_STEPS = 4;
const FIRST_TILT_STEP = 256;

/**
 * By halves, with levels in between wherever a contact gets many messages. Otherwise a busy
 * sender's contacts would stick at the level below their true share.
 */
export function levelsFor(sent: number, receivers: number): Float64Array {
  // A contact that is used less than once, or less than a stranger, cannot be told from one.
  const lowest = Math.min(0.1, Math.max(1 / sent, 0.5 / receivers));
  const levels = [0, TOP_LEVEL];
  for (let level = 0.5; level > lowest; level /= 2) {
    const steps = Math.min(MOST_STEPS, Math.ceil(Math.sqrt((level * sent) / MANY_MESSAGES)));
    for (let step = steps - 1; step > 0; step--) levels.push(level * 2 ** (step / steps));
    levels.push(level);
  }
  return new Float64Array(levels);
}

/** Of all messages, given each group's weights by level, its part of the messages and its levels. */
export function meanLevel(
  weights: Float64Array[],
  parts: number[],
  levels: Float64Array[],
): number {
  const means = weights.map((own, g) => sum(own.map((x, l) => x * levels[g][l])) / sum(own));
  return sum(means.map((mean, g) => mean * parts[g]));
}

/** The shares nearest to the weights that have this mean: an exponential tilt, by bisection. */
export function withMeanLevel(
  weights: Float64Array[],
  parts: number[],
  levels: Float64Array[],
  mean: number,
): Float64Array[] {
  const tilted = (tilt: number) =>
    weights.map((own, g) => own.map((weight, l) => weight * Math.exp(tilt * levels[g][l])));
  let tilt = 0;
  for (let step = FIRST_TILT_STEP; step > 1e-6; step /= 2) {
    tilt += meanLevel(tilted(tilt), parts, levels) > mean ? -step : step;
  }
  return tilted(tilt).map((own) =>
    normalised(normalised(own).map((share) => Math.max(MIN_SHARE, share))),
  );
}

function normalised(values: Float64Array): Float64Array {
  const total = sum(values);
  return values.map((value) => value / total);
}
