import type { Drawing } from '../engine/graph/topology';
import type { Network } from '../engine/scenario/scenario';
import type { Pool } from './pool';
import type { Control } from './tables';

/** What differs between the page and the command line when a network is fetched. */
export interface Host {
  /** A pool for long reads, apart from the analysis so that a read can be interrupted. */
  readers: Pool;
  /** A file of public/, such as 'snapshots/catalogue.json'. */
  openBundled(path: string, signal?: AbortSignal): Promise<Uint8Array>;
  /** Checked downloads, by SHA-256. */
  downloads: {
    get(sha256: string): Promise<Uint8Array | undefined>;
    set(sha256: string, bytes: Uint8Array): Promise<void>;
  };
}

export interface LoadProgress {
  /** Such as 'Downloading' or 'Reading edges.csv'. */
  doing: string;
  done: number;
}

export interface LoadedNetwork extends Drawing {
  title: string;
  /** True for a Lightning look-alike, which must be labelled wherever it appears. */
  synthetic: boolean;
}

export async function loadNetwork(
  _host: Host,
  network: Network,
  _seed: number,
  _control: Control<LoadProgress> = {},
): Promise<LoadedNetwork> {
  if (network.kind !== 'custom') throw new Error('This kind of network is not built yet.');
  return { ...network, title: network.name, synthetic: network.synthetic ?? false };
}
