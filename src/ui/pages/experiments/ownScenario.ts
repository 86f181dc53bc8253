import { isSized } from '../../../engine/scenario/adversaries';
import { MEASURES } from '../../../engine/sweeps/measures';
import type { Outcome } from '../../../engine/sweeps/outcome';
import { type Cell, measurementOf, suggestAxis } from '../../../engine/sweeps/sweep';
import { ownWorkspace } from '../../workspace/persistence/ownWork';
import { knownNetwork } from '../../workspace/queries/network';
import { navigate, type Tab } from '../../workspace/route';
import { startExperiment } from './experiment';

const FEW_NODES = 200;

export const networkInExplore = () => ownWorkspace.now().network;

export function sweepMyScenario(): Promise<void> {
  const base = measurementOf(ownWorkspace.now());
  const { network, settings, adversaries } = base.scenario;
  // Shares of a small network would round to the same few nodes.
  const nodes = knownNetwork(network, settings.seed)?.topology.ids.length ?? Infinity;
  const size = nodes < FEW_NODES ? 'count' : 'share';
  // Nodes that were picked one by one, or by a filter, are kept, and something else varies.
  const axis = suggestAxis(base, isSized(adversaries) ? size : 'scheme');
  return startExperiment({ ...base, axis, series: null });
}

/** By rounds: those observed of an imported trace, or those simulated. */
export function sweepMyMix(): Promise<void> {
  const base = { ...measurementOf(ownWorkspace.now()), measure: 'disclosure' } as const;
  return startExperiment({ ...base, axis: suggestAxis(base), series: null });
}

export const tabOf = ({ measure }: Pick<Cell, 'measure'>): Tab =>
  MEASURES[measure].of === 'mix' ? 'mixes' : 'explore';

/** Makes a cell the scenario, in one step that can be undone, and goes to its tab. */
export function openCell(cell: Cell, { typicalTrace }: Outcome): void {
  const { network, additions, settings, adversaries, mix } = cell.scenario;
  const tab = tabOf(cell);
  const { seed, target } = typicalTrace ?? mix.settings;
  if (tab === 'explore') ownWorkspace.change({ network, additions, settings, adversaries });
  else ownWorkspace.change({ mix: { ...mix, settings: { ...mix.settings, seed, target } } });
  navigate({ tab });
}
