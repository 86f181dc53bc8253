import { DEFAULT_SETUP, type Setup } from '../../../engine/sweeps/setup';
import { suggestAxis } from '../../../engine/sweeps/sweep';
import { ownWorkspace } from '../../workspace/persistence/ownWork';
import { knownNetwork } from '../../workspace/queries/network';
import { showExperiment } from './experimentStore';
import { nameForSweep, networkCalled } from './sweepNetworks';

const FEW_NODES = 200;

export function networkInExplore(): string {
  return nameForSweep(ownWorkspace.now().network);
}

export function sweepMyScenario(): void {
  const { settings, adversaries, mix } = ownWorkspace.now();
  const network = networkInExplore();
  const base = { ...DEFAULT_SETUP, network, settings, adversaries, mix: mix.settings };
  // Shares of a small network would round to the same few nodes.
  const nodes =
    knownNetwork(ownWorkspace.now().network, settings.seed)?.topology.ids.length ?? Infinity;
  const size = nodes < FEW_NODES ? 'count' : 'share';
  // Nodes that were picked one by one are kept, and something else varies.
  const axis = suggestAxis(base, Array.isArray(adversaries) ? 'scheme' : size);
  void showExperiment({ preset: null, sweep: { base, axis, series: null } });
}

/** Makes a cell the scenario, in one step that can be undone, and goes to its tab. */
export async function openCell(setup: Setup): Promise<void> {
  const { measure, settings, adversaries, mix } = setup;
  if (measure === 'disclosure') ownWorkspace.change({ mix: { settings: mix, trace: null } });
  else {
    const scheme = measure === 'probing' ? 'dandelion++' : settings.scheme;
    const network = await networkCalled(setup.network);
    ownWorkspace.change({ network, settings: { ...settings, scheme }, adversaries });
  }
  location.hash = measure === 'disclosure' ? '#/mixes' : '#/explore';
}
