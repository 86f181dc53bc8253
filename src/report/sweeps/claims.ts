import { keyOf } from '../../engine/sweeps/inputs';
import { DEFAULT_MEASUREMENT, type Measurement } from '../../engine/sweeps/measurement';
import { generatorOf } from '../../engine/sweeps/networks';
import type { Outcomes } from '../../engine/sweeps/outcome';
import type { Claim, Preset } from '../../engine/sweeps/presets/preset';
import { type Cell, cellsOf, type Sweep, variesNetwork } from '../../engine/sweeps/sweep';
import { formatInterval } from '../results/pooling';
import { plainValue } from '../results/values';
import { cellLabels } from './labels';
import { describeStatistic, formatStatistic, STATISTICS } from './statistics';

export interface Comparison {
  claim: Claim;
  /** Where in the preset, such as "Nodes 1,000, Exact". */
  where: string;
  /** The cell of the sweep that repeats it, or −1 once the settings have been changed. */
  index: number;
  paper: string;
  ours: string;
}

/** For each cell of the preset, the cell of the sweep that repeats it with any sample, or −1. */
function repeatsIn(preset: Preset, sweep: Sweep): number[] {
  // No snapshot of ours is the paper's, so any other may stand in for the one in the preset.
  const isAnyNetwork = !variesNetwork(preset.sweep) && !generatorOf(preset.sweep.scenario.network);
  const essenceOf = ({ scenario, measure, options }: Measurement) =>
    keyOf({
      measure,
      options: { ...options, traces: 1, beside: 'none' },
      scenario: {
        ...scenario,
        network: (isAnyNetwork ? DEFAULT_MEASUREMENT.scenario : scenario).network,
        settings: { ...scenario.settings, placements: 1, seed: 1, redraw: 'no' },
        mix: { ...scenario.mix, settings: { ...scenario.mix.settings, seed: 1 } },
      },
    });
  const essences = cellsOf(sweep).map(essenceOf);
  return cellsOf(preset.sweep).map((cell) => essences.indexOf(essenceOf(cell)));
}

/** Whether the sweep has the preset's cells and no others, so that the preset's title is true of it. */
export function isSameStudy(preset: Preset, sweep: Sweep): boolean {
  const places = repeatsIn(preset, sweep);
  const isSameSize = places.length === cellsOf(sweep).length;
  return isSameSize && !places.includes(-1) && sweep.axis.name === preset.sweep.axis.name;
}

/** The preset's claims beside our figures, for as long as the sweep still tests them. */
export function compareClaims(preset: Preset, sweep: Sweep, outcomes: Outcomes): Comparison[] {
  const places = repeatsIn(preset, sweep);
  const labels = cellLabels(preset.sweep);
  const cells = cellsOf(preset.sweep);
  return preset.claims.flatMap((claim) => {
    const isMeant = ({ at }: Cell) =>
      Object.entries(claim.at).every(([name, value]) => plainValue(at[name]) === value);
    const statistic = STATISTICS[claim.statistic];
    const format = (value: number) => formatStatistic(statistic, value);
    const paper = claim.upTo
      ? formatInterval([claim.value, claim.upTo], format)
      : [claim.bound ?? [], format(claim.value)].flat().join(' ');
    return cells.flatMap((cell, at) => {
      if (!isMeant(cell)) return [];
      const outcome = outcomes[places[at]];
      const figure = describeStatistic(statistic, outcome);
      const ours = outcome?.status === 'estimate' ? `≈ ${figure}` : figure;
      return { claim, where: labels[at], index: places[at], paper, ours };
    });
  });
}
