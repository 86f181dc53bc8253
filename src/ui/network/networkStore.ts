import { create } from 'zustand';
import { messageOf } from '../../engine/errors';
import type { Positions, Topology } from '../../engine/graph/topology';
import type { Scenario } from '../../engine/scenario/scenario';
import {
  type LoadedNetwork,
  type LoadProgress,
  loadCustom,
  loadNetwork,
  networkKey,
} from '../../workers/loadNetwork';
import { useScenario } from '../state/scenarioStore';
import { hostForPage } from './host';
import { layOut } from './layOut';

export { layOut };

export interface NetworkState {
  /** The scenario's network; null while it is loading or has failed to, never an older one. */
  loaded: LoadedNetwork | null;
  /** For the nodes of `loaded`: its own positions, or else the layout's latest frame. */
  positions: Positions | null;
  layingOut: boolean;
  progress: LoadProgress | null;
  error: string | null;
}

const NOTHING: NetworkState = {
  loaded: null,
  positions: null,
  layingOut: false,
  progress: null,
  error: null,
};

export const useNetwork = create<NetworkState>(() => NOTHING);

const RECENT_NETWORKS = 4;
const HEAD_START_MS_PER_NODE = 0.1;

/** By key, least recently shown first. Undo finds the same topology here, and so its routes. */
const recent = new Map<string, LoadedNetwork>();
const layouts = new WeakMap<Topology, Positions>();
let work = new AbortController();

/** Keeps the loaded network in step with the scenario. Returns a function that stops it. */
export function followNetwork(): () => void {
  void reloadNetwork();
  const unsubscribe = useScenario.subscribe((scenario, before) => {
    if (identityOf(scenario) !== identityOf(before)) void reloadNetwork();
  });
  return () => {
    unsubscribe();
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
      loaded = recent.get(key);
      if (!loaded) {
        update(NOTHING);
        const onProgress = (progress: LoadProgress) => update({ progress });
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
    update({ layingOut: false, progress: null, error: messageOf(error) });
  }
}

function remember(key: string, loaded: LoadedNetwork): void {
  recent.delete(key);
  recent.set(key, loaded);
  for (const old of [...recent.keys()].slice(0, -RECENT_NETWORKS)) recent.delete(old);
}
