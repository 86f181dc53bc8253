import { generatorOf } from './networkNames';
import type { Outcomes } from './outcome';
import type { Claim, Preset } from './presets/preset';
import type { Setup } from './setup';
import { formatStatistic, STATISTICS } from './statistics';
import { type Cell, cellsOf, keyOf, type Sweep } from './sweep';

export interface Comparison {
  claim: Claim;
  /** Where in the preset, such as "Nodes 1,000, Exact". */
  where: string;
  /** The cell of the sweep that repeats it, or −1 once the settings have been changed. */
  index: number;
  paper: string;
  ours: string;
}

/** The preset's claims beside our figures, for as long as the sweep still tests them. */
export function compareClaims(preset: Preset, sweep: Sweep, outcomes: Outcomes): Comparison[] {
  // No snapshot of ours is the paper's, so any other may stand in for the one in the preset.
  const anyNetwork =
    preset.sweep.axis.name !== 'network' && !generatorOf(preset.sweep.base.network);
  const essence = (setup: Setup) =>
    keyOf({
      ...setup,
      network: anyNetwork ? '' : setup.network,
      settings: { ...setup.settings, placements: 1, seed: 1 },
      mix: { ...setup.mix, seed: 1 },
      extras: { ...setup.extras, traces: 1, beside: 'none' },
    });
  const essences = cellsOf(sweep).map(({ setup }) => essence(setup));
  const cells = cellsOf(preset.sweep);
  return preset.claims.flatMap((claim) => {
    const isMeant = ({ at }: Cell) =>
      Object.entries(claim.at).every(([name, value]) => at[name] === value);
    const statistic = STATISTICS[claim.statistic];
    const paper = [claim.bound ?? [], formatStatistic(statistic, claim.value)].flat().join(' ');
    return cells.filter(isMeant).map(({ label, setup }) => {
      const index = essences.indexOf(essence(setup));
      const outcome = outcomes[index];
      const figure = formatStatistic(statistic, outcome && statistic.of(outcome));
      const ours = outcome?.status === 'estimate' ? `≈ ${figure}` : figure;
      return { claim, where: label, index, paper, ours };
    });
  });
}
