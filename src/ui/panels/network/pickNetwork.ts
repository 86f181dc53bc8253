import { adversariesAfter } from '../../../engine/networks/carryAdversaries';
import { teachingNetwork } from '../../../engine/networks/teaching';
import type { CustomNetwork, Network } from '../../../engine/scenario/scenario';
import { type LoadedNetwork, loadNetwork, networkKey } from '../../../workers/jobs/loadNetwork';
import { changeScenario, useScenario } from '../../workspace/scenarioStore';
import { hostForPage } from './host';
import { reloadNetwork, useNetwork } from './networkStore';
import { type OpeningControl, open } from './openingStore';
import { recall, remember } from './recentNetworks';

export type NamedNetwork = Exclude<Network, CustomNetwork>;

/** Loads a network that the user chose, then makes it the scenario's in one undoable step. */
export function pickNetwork(network: NamedNetwork): Promise<boolean> {
  return open(async (control) => {
    const { topology } = await preload(network, control);
    const before = useScenario.getState();
    if (network.kind === 'teaching') {
      const { scheme, adversaries } = teachingNetwork(network.name);
      changeScenario({ network, adversaries, settings: { ...before.settings, scheme } });
    } else changeScenario({ network, adversaries: adversariesAfter(before, topology.ids) });
    if (!useNetwork.getState().loaded) void reloadNetwork();
  });
}

/** Fetches the catalogue network that a link or saved work names. The scenario stays as it is. */
export function downloadNetwork(name: string): Promise<boolean> {
  return open(async (control) => {
    await preload({ kind: 'catalogue', name }, control);
    void reloadNetwork();
  });
}

async function preload(network: NamedNetwork, control: OpeningControl): Promise<LoadedNetwork> {
  const { seed } = useScenario.getState().settings;
  const key = networkKey(network, seed);
  const host = { ...hostForPage, mayDownload: true };
  const loaded = recall(key) ?? (await loadNetwork(host, network, seed, control));
  control.signal.throwIfAborted();
  remember(key, loaded);
  return loaded;
}
