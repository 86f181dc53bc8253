import type { Interval } from './intervals';

/** Wilson's interval for a share of independent samples. Near 0 and 1 it is far from symmetric. */
export function shareInterval(share: number, samples: number): Interval {
  const z = 1.96;
  const lowOf = (p: number) => {
    const reach = z * Math.sqrt(Math.max(0, samples * p * (1 - p)) + z ** 2 / 4);
    return Math.max(0, (samples * p + z ** 2 / 2 - reach) / (samples + z ** 2));
  };
  return [lowOf(share), 1 - lowOf(1 - share)];
}

/** The least ± that covers an interval, which is the distance to its farther end. */
export function marginAround(value: number, [low, high]: Interval): number {
  return Math.max(value - low, high - value);
}
