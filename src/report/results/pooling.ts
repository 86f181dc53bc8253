import type { Interval } from '../../engine/analysis/intervals';
import type { Analysis } from '../../engine/analysis/result';
import { counted, formatBits, formatShare } from '../../engine/format';

/** False where all placements agree but for rounding, and an interval would tell nothing. */
export function isWide(interval?: Interval): interval is Interval {
  return interval !== undefined && interval[1] - interval[0] > 1e-9;
}

/** Both ends, since one that is held at 0 or 100% lies nearer than the other. */
export function formatInterval([low, high]: Interval, format: (value: number) => string): string {
  return `${format(low).replace(/( bits?|%)$/, '')} to ${format(high)}`;
}

/** Never 0, which would claim that an estimate is exact. */
export function formatMargin(margin: number, unit: 'share' | 'bits'): string {
  return `±${unit === 'share' ? formatShare(Math.max(margin, 0.001)) : formatBits(Math.max(margin, 0.01))}`;
}

export function poolingRemark({ placements, redrawn }: Analysis): string {
  const where = redrawn ? ', each on a newly generated network' : ' on this one network';
  return `Pooled over ${counted(placements, 'placement')}${where}, with 95% intervals. The network and the observations show the first.`;
}
