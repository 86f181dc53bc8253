import { createStore, delMany, get, keys, set } from 'idb-keyval';
import { InputError } from '../../../engine/errors';
import { refuseOversized } from '../../../engine/files/limits';
import type { Topology } from '../../../engine/graph/topology';
import type { CatalogueEntry } from '../../../engine/networks/catalogue';
import type { CustomNetwork, Network } from '../../../engine/scenario/scenario';
import {
  fileNetworkName,
  nameOfNetwork,
  networkLabel,
  networkNamed,
} from '../../../engine/sweeps/networkNames';
import { readCatalogue } from '../../../workers/jobs/loadCatalogue';
import type { SweepControl } from '../../../workers/jobs/sweepRun';
import { notify } from '../../kit/controls';
import { cachedDownloads, hostForPage } from '../../workspace/host';
import { fetchNetwork, knownNetwork } from '../../workspace/queries/network';

const FILES_KEPT = 50;

const files = new Map<string, CustomNetwork>();
const names = new WeakMap<Topology, string>();
const shelf = () => createStore('anonscope-sweeps-1', 'networks');

/** The name that a sweep knows a network by. One of the user's own is kept on this device. */
export function nameForSweep(network: Network): string {
  if (network.kind !== 'custom') return nameOfNetwork(network);
  const known = names.get(network.topology);
  if (known) return known;
  const name = fileNetworkName(`${Date.now().toString(36)}-${files.size}`, network.name);
  names.set(network.topology, name);
  files.set(name, network);
  shelve(name, network).catch(() =>
    notify(`${network.name} could not be stored, so after a reload it must be opened again.`),
  );
  return name;
}

async function shelve(name: string, network: CustomNetwork): Promise<void> {
  const store = shelf();
  await set(name, network, store);
  // Names begin with the time, so the oldest come first.
  await delMany((await keys(store)).slice(0, -FILES_KEPT), store);
}

export async function networkCalled(name: string): Promise<Network> {
  const held = networkNamed(name) ?? files.get(name);
  if (held) return held;
  const stored = await get<CustomNetwork>(name, shelf());
  if (!stored) {
    throw new InputError(`${networkLabel(name)} is not on this device. Open the file again.`);
  }
  files.set(name, stored);
  return stored;
}

/** Reads one file as one network, and returns its name. */
export async function readNetworkFile(file: File): Promise<string> {
  refuseOversized(file.size, file.name);
  const input = { files: [{ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) }] };
  const { topology, positions } = await hostForPage.readers.run('files.read', null, input);
  return nameForSweep({ kind: 'custom', name: file.name, topology, positions });
}

/** Shares what it loads with Explore, so that a box opens there with its routes in place. */
export function networkOpener(mayDownload: boolean): SweepControl['open'] {
  return async (name, seed, control) => {
    const network = await networkCalled(name);
    return fetchNetwork(network, seed, { ...control, mayDownload });
  };
}

/** The catalogue networks among these that would have to be downloaded. */
export async function undownloaded(wanted: string[]): Promise<CatalogueEntry[]> {
  const absent = wanted.filter((name) => {
    const network = networkNamed(name);
    return network?.kind === 'catalogue' && !knownNetwork(network, 0);
  });
  if (absent.length === 0) return [];
  const [catalogue, cached] = await Promise.all([readCatalogue(hostForPage), cachedDownloads()]);
  return catalogue.filter(
    ({ name, files }) =>
      absent.includes(name) && files.some(({ sha256 }) => !cached.includes(sha256)),
  );
}
