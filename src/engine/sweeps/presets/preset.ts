import { networkNamed } from '../../networks/networkNames';
import { inWorld } from '../../schemes/lightning/assumptions';
import { withValues } from '../inputs';
import { changeScenario, DEFAULT_MEASUREMENT, type MeasureName } from '../measurement';
import type { Sweep } from '../sweep';
import type { Value } from '../variables';

/** A value that a paper's text states. Values that only its plots show are not listed. */
export interface Claim {
  /** Values of the axes. Without the series' value, it is compared with every series. */
  at: Record<string, Value>;
  statistic:
    | 'intercepted'
    | 'q1'
    | 'median'
    | 'mean'
    | 'accuracy'
    | 'actual'
    | 'firstSpyRecall'
    | 'firstSpyPrecision'
    | 'degreeOfAnonymity';
  value: number;
  bound?: 'about' | 'under' | 'over';
  /** The upper end, where a range is stated. */
  upTo?: number;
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

/** What the gallery and the list offer: one preset, or a figure's panels under one name. */
export interface Study extends Pick<Preset, 'name' | 'source' | 'title' | 'question'> {
  panels: Preset[];
}

/** `axes` holds the axis, and then the series if there is one. */
export function sweepOf(
  values: Record<string, Value>,
  axes: Record<string, Value[]>,
  measure: MeasureName = 'entropy',
): Sweep {
  const settings = inWorld(DEFAULT_MEASUREMENT.scenario.settings, 'paper');
  const paper = changeScenario(DEFAULT_MEASUREMENT, { settings });
  // The papers plot what is intercepted.
  const options = { ...paper.options, lead: 'auto' } as const;
  const [axis, series = null] = Object.entries(axes).map(([name, given]) => ({
    name,
    values: name === 'network' ? given.map((one) => networkNamed(String(one))) : given,
  }));
  return { ...withValues({ ...paper, measure, options }, values), axis, series };
}

export const alone = (preset: Preset): Study => ({ ...preset, panels: [preset] });
