import { inWorld } from '../../schemes/lightning/assumptions';
import { DEFAULT_SETUP, type Measure } from '../setup';
import type { StatisticName } from '../statistics';
import type { Sweep } from '../sweep';
import { type Value, withValues } from '../variables';

/** A value that a paper's text states. Values that only its plots show are not listed. */
export interface Claim {
  /** Values of the axes. Without the series' value, it is compared with every series. */
  at: Record<string, Value>;
  statistic: StatisticName;
  value: number;
  bound?: 'about' | 'under' | 'over';
}

export interface Preset {
  /** For --figure and the address. */
  name: string;
  /** The place in the paper. */
  source: string;
  title: string;
  question: string;
  sweep: Sweep;
  claims: Claim[];
  /** How the set-up or the result differs from the paper's, and why. */
  notes: string[];
}

/** `axes` holds the axis, and then the series if there is one. */
export function sweepOf(
  values: Record<string, Value>,
  axes: Record<string, Value[]>,
  measure: Measure = 'entropy',
): Sweep {
  const [axis, series = null] = Object.entries(axes).map(([name, values]) => ({ name, values }));
  const settings = inWorld(DEFAULT_SETUP.settings, 'paper');
  return { base: withValues({ ...DEFAULT_SETUP, measure, settings }, values), axis, series };
}
