import { adversariesAfter } from '../../../engine/networks/carryAdversaries';
import { teachingNetwork } from '../../../engine/networks/teaching';
import type { CustomNetwork, Network } from '../../../engine/scenario/scenario';
import { ownWorkspace } from '../persistence/ownWork';
import { fetchNetwork } from '../queries/network';
import { open } from './door';

export type NamedNetwork = Exclude<Network, CustomNetwork>;

/** Loads a network that the user chose, then makes it the scenario's in one undoable step. */
export function pickNetwork(network: NamedNetwork): Promise<boolean> {
  const { now, change } = ownWorkspace;
  return open(async (control) => {
    const { seed } = now().settings;
    const { topology } = await fetchNetwork(network, seed, { ...control, mayDownload: true });
    if (network.kind === 'teaching') {
      const { scheme, adversaries } = teachingNetwork(network.name);
      change({ network, adversaries, settings: { ...now().settings, scheme } });
    } else change({ network, adversaries: adversariesAfter(now(), topology.ids) });
  });
}

/** Fetches the catalogue network that a link or saved work names. The scenario stays as it is. */
export function downloadNetwork(name: string): Promise<boolean> {
  return open(async (control) => {
    await fetchNetwork({ kind: 'catalogue', name }, 0, { ...control, mayDownload: true });
  });
}
