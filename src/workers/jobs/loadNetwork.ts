import type { ImportReport } from '../../engine/files/report';
import type { Drawing } from '../../engine/graph/topology';
import type { CatalogueEntry } from '../../engine/networks/catalogue';
import { GENERATORS, generate, parseSpec, usesSeed } from '../../engine/networks/generators';
import { syntheticNetwork, syntheticPath, syntheticTitle } from '../../engine/networks/synthetic';
import { drawTeaching, teachingNetwork } from '../../engine/networks/teaching';
import type { CustomNetwork, Network } from '../../engine/scenario/scenario';
import type { JobControl } from '../job';
import type { Pool } from '../pool/pool';
import { loadFromCatalogue } from './loadCatalogue';

/** What differs between the page and the command line when a network is fetched. */
export interface Host {
  /** A pool for long reads, apart from the analysis so that a read can be interrupted. */
  readers: Pool;
  /** A file of public/, such as 'snapshots/catalogue.json'. */
  openBundled(path: string, signal?: AbortSignal): Promise<Uint8Array>;
  /** Whether the user has asked for catalogue networks to be fetched from their hosts. */
  mayDownload: boolean;
  /** Checked downloads, by SHA-256. */
  downloads: {
    get(sha256: string): Promise<Uint8Array | undefined>;
    set(sha256: string, bytes: Uint8Array): Promise<void>;
  };
}

export interface LoadedNetwork extends Drawing {
  title: string;
  /** True for a Lightning look-alike, which must be labelled wherever it appears. */
  synthetic: boolean;
  /** What was taken for granted in reading its files. */
  assumptions?: string[];
  /** For a catalogue network: where it is from, and what was read. */
  source?: CatalogueEntry;
  report?: ImportReport;
}

/** Up to this many nodes and edges, generating is quicker than asking a worker. */
const SMALL_SIZE = 12_000;

export async function loadNetwork(
  host: Host,
  network: Network,
  seed: number,
  control: JobControl = {},
): Promise<LoadedNetwork> {
  const options = { signal: control.signal, interrupt: true };
  switch (network.kind) {
    case 'custom':
      return loadCustom(network);
    case 'teaching': {
      const teaching = teachingNetwork(network.name);
      return { ...drawTeaching(teaching), title: teaching.title, synthetic: false };
    }
    case 'generated': {
      const spec = parseSpec(network.spec);
      const { size, title } = GENERATORS[spec.name];
      const { nodes, edges } = size(spec.values);
      const drawing =
        nodes + edges <= SMALL_SIZE
          ? generate(spec, seed)
          : await host.readers.run('networks.generateLarge', null, { spec, seed }, options);
      return { ...drawing, title: `${title} network`, synthetic: false };
    }
    case 'synthetic': {
      const synthetic = syntheticNetwork(network.name);
      const title = syntheticTitle(synthetic);
      control.onProgress?.({ doing: `Loading ${title}`, done: 0 });
      const bytes = await host.openBundled(syntheticPath(synthetic), control.signal);
      const drawing = await host.readers.run('networks.readSynthetic', null, bytes, options);
      return { ...drawing, title, synthetic: true };
    }
    case 'catalogue':
      return loadFromCatalogue(host, network.name, control);
  }
}

const loadedCustom = new WeakMap<CustomNetwork, LoadedNetwork>();

/** The same object for the same network. */
export function loadCustom(network: CustomNetwork): LoadedNetwork {
  const { topology, positions, name: title, synthetic = false, assumptions } = network;
  const loaded = loadedCustom.get(network) ?? {
    topology,
    positions,
    title,
    synthetic,
    assumptions,
  };
  loadedCustom.set(network, loaded);
  return loaded;
}

/** Equal for two networks, given by reference, that load as the same topology. */
export function networkKey(network: Exclude<Network, CustomNetwork>, seed: number): string {
  if (network.kind !== 'generated') return `${network.kind}/${network.name}`;
  return `${network.spec}/${seedOf(network, seed)}`;
}

/** The seed if the network depends on it, and otherwise 0, so that equal networks have equal keys. */
export function seedOf(network: Network, seed: number): number {
  return network.kind === 'generated' && usesSeed(network.spec) ? seed : 0;
}
