import { range } from 'd3-array';
import { dot, sum } from '../../arrays';
import type { Counts } from '../links/roundCounts';
import type { Problem } from '../problem';
import { Overlaps } from './overlaps';
import { LONGEST_LAG, type Rhythm } from './rhythm';
import type { Tallies } from './tallies';

/** So many rounds on each side show what is usual at the time. */
const AROUND = 8;
/** And so many show a change of shift. */
const SHORTEST_SHIFT = 3;

/** The sums of a regression through 0. `noise` is the variance of `xy`. */
export interface Fit {
  xy: number;
  xx: number;
  noise: number;
}

/**
 * For each lag, regresses the receivers that two rounds share, less those due to habits, on the
 * messages between them that are `prompted`, by lag and then by the earlier round. People who wax and
 * wane or work in shifts would raise both, so both are taken less what the rounds around explain.
 */
export function fitSameReceiver(
  { trace, rounds }: Problem,
  { inputs, outputs }: Tallies,
  { kind }: Rhythm,
  repeatChance: number,
  prompted: Float64Array[],
): Fit[] {
  const senders = new Overlaps(inputs.map(onceEach), trace.senderIds.length);
  const receivers = new Overlaps(outputs.map(onceEach), trace.receiverIds.length);
  const plain = senders.plain().band(LONGEST_LAG);
  const ofReceivers = repeatsByLag(receivers);
  // Without shifts, what looks like a change of shift is the end of a conversation.
  const ofSenders = kind === 'shifts' ? repeatsByLag(senders) : null;
  return prompted.map((counts, lag) => {
    const starts = range(lag > 0 ? rounds - lag : 0);
    const sizes = starts.map((t) => inputs[t].who.length * inputs[t + lag].who.length);
    const unusual = (value: (t: number) => number) => lessUsual(starts.map(value), sizes);
    const shiftChange =
      ofSenders &&
      unusual((t) => changeBetween(t, lag, ofSenders) + changeBetween(t, lag, ofReceivers));
    const [x, y] = [
      unusual((t) => counts[t]),
      unusual((t) => ofReceivers[lag][t] - repeatChance * plain[lag][t]),
    ].map((values) => (shiftChange ? lessShareOf(shiftChange, values) : values));
    return { xy: dot(x, y), xx: dot(x, x), noise: sum(x.map((own, t) => (own * y[t]) ** 2)) };
  });
}

/** By lag and then by the earlier round: the overlap of the two, as a number of repeats. */
function repeatsByLag(side: Overlaps): Float64Array[] {
  const band = side.levelled().band(LONGEST_LAG + SHORTEST_SHIFT);
  return band.map((overlaps) => overlaps.map((overlap) => overlap / side.perRepeat));
}

/** How much more each of two rounds is like those on its own side than like those on the other's. */
function changeBetween(t: number, lag: number, overlaps: Float64Array[]): number {
  const u = t + lag;
  let change = 0;
  for (let k = 1; k <= SHORTEST_SHIFT; k++) {
    if (t >= k) change += overlaps[k][t - k] - overlaps[lag + k][t - k];
    change += overlaps[k][u] - overlaps[lag + k][t];
  }
  return change;
}

/** Each value less what those around it would lead one to expect at its size. */
function lessUsual(values: number[], sizes: number[]): Float64Array {
  const around = (all: number[], t: number) =>
    sum(all.slice(Math.max(0, t - AROUND), t + AROUND + 1));
  return Float64Array.from(
    values,
    (value, t) => value - (sizes[t] * around(values, t)) / (around(sizes, t) || 1),
  );
}

function lessShareOf(cause: Float64Array, values: Float64Array): Float64Array {
  const slope = dot(cause, values) / dot(cause, cause) || 0;
  return values.map((value, t) => value - slope * cause[t]);
}

/** A burst counts as one. */
function onceEach({ who, count }: Counts): Counts {
  return { who, count: count.map(() => 1) };
}
