import { create } from 'zustand';
import { messageOf } from '../../../engine/errors';
import type { Positions, Topology } from '../../../engine/graph/topology';
import type { CatalogueEntry } from '../../../engine/networks/catalogue';
import type { Scenario } from '../../../engine/scenario/scenario';
import type { JobProgress } from '../../../workers/job';
import { NotDownloaded } from '../../../workers/jobs/loadCatalogue';
import {
  type LoadedNetwork,
  loadCustom,
  loadNetwork,
  networkKey,
} from '../../../workers/jobs/loadNetwork';
import { useScenario } from '../../workspace/scenarioStore';
import { watchDropsAndPastes } from './dropsAndPastes';
import { hostForPage } from './host';
import { layOut } from './layOut';
import { recall, remember } from './recentNetworks';

export { layOut };

export interface NetworkState {
  /** The scenario's network; null while it is loading or has failed to, never an older one. */
  loaded: LoadedNetwork | null;
  /** For the nodes of `loaded`: its own positions, or else the layout's latest frame. */
  positions: Positions | null;
  layingOut: boolean;
  progress: JobProgress | null;
  error: string | null;
  /** Set with `error` when the network only has to be downloaded. */
  undownloaded: CatalogueEntry | null;
}

const NOTHING: NetworkState = {
  loaded: null,
  positions: null,
  layingOut: false,
  progress: null,
  error: null,
  undownloaded: null,
};

export const useNetwork = create<NetworkState>(() => NOTHING);

const HEAD_START_MS_PER_NODE = 0.1;

const layouts = new WeakMap<Topology, Positions>();
let work = new AbortController();

/**
 * Keeps the loaded network in step with the scenario, and takes files dropped or pasted on the
 * page. Returns a function that stops it.
 */
export function followNetwork(): () => void {
  void reloadNetwork();
  const unsubscribe = useScenario.subscribe((scenario, before) => {
    if (identityOf(scenario) !== identityOf(before)) void reloadNetwork();
  });
  const stopWatching = watchDropsAndPastes();
  return () => {
    unsubscribe();
    stopWatching();
    work.abort();
  };
}

function identityOf({ network, settings }: Scenario): unknown {
  return network.kind === 'custom' ? network : networkKey(network, settings.seed);
}

/** The store is rid of the previous network before this first yields. */
export async function reloadNetwork(): Promise<void> {
  work.abort();
  work = new AbortController();
  const { signal } = work;
  const update = (change: Partial<NetworkState>) => {
    if (!signal.aborted) useNetwork.setState(change);
  };
  const { network, settings } = useScenario.getState();
  try {
    let loaded: LoadedNetwork | undefined;
    if (network.kind === 'custom') loaded = loadCustom(network);
    else {
      const key = networkKey(network, settings.seed);
      loaded = recall(key);
      if (!loaded) {
        update(NOTHING);
        const onProgress = (progress: JobProgress) => update({ progress });
        loaded = await loadNetwork(hostForPage, network, settings.seed, { signal, onProgress });
      }
      remember(key, loaded);
    }
    const { topology } = loaded;
    const positions = loaded.positions ?? layouts.get(topology) ?? null;
    update({ ...NOTHING, loaded, positions, layingOut: !positions });
    if (positions) return;
    const arranged = await layOut(topology, {
      signal,
      onFrame: (frame) => update({ positions: frame }),
      headStartMs: HEAD_START_MS_PER_NODE * Math.min(topology.ids.length, 10_000),
    });
    layouts.set(topology, arranged);
    update({ positions: arranged, layingOut: false });
  } catch (error) {
    const undownloaded = error instanceof NotDownloaded ? error.entry : null;
    update({ layingOut: false, progress: null, error: messageOf(error), undownloaded });
  }
}
