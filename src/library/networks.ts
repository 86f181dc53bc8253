import catalogue from '../../public/snapshots/catalogue.json' with { type: 'json' };
import { InputError } from '../engine/errors';
import type { InputFile } from '../engine/files/readNetwork';
import { handInFromJson } from '../engine/homework/handIn';
import { parseSpec } from '../engine/networks/generators';
import { SYNTHETIC_NETWORKS } from '../engine/networks/synthetic';
import { TEACHING_NETWORKS } from '../engine/networks/teaching';
import { FIRST_SCENARIO, type Network, type Scenario } from '../engine/scenario/scenario';
import { readEnvelopedFile } from '../engine/storage/envelope';
import { scenarioFromJson } from '../engine/storage/scenarioFile';
import { within } from '../engine/storage/schema';
import {
  type LoadedNetwork,
  loadCustom,
  loadNetwork,
  networkKey,
} from '../workers/jobs/loadNetwork';
import type { ReadOptions } from './files';
import { type FileSource, readFiles, tableOptionsOf } from './files';
import { type CallOptions, controlOf, warn } from './options';
import { withHost } from './workers';

/** The network with the default settings and adversaries. */
export function scenarioOn(network: Network): Scenario {
  return { ...FIRST_SCENARIO, network, adversaries: { by: 'degree', share: 0.01 } };
}

/** A saved scenario as it is, or the network that the files hold. */
export async function readScenario(
  sources: FileSource | FileSource[],
  options: ReadOptions,
): Promise<Scenario> {
  const files = await readFiles(sources);
  const saved = files.length === 1 ? savedScenarioIn(files[0], options) : null;
  if (saved) return saved;
  const { topology, positions, report, adversaries } = await importFiles(files, options);
  const name = files.map((file) => file.name.replace(/^.*[/\\]/s, '')).join(' + ');
  const { assumptions } = report;
  const scenario = scenarioOn({ kind: 'custom', name, topology, positions, assumptions });
  return adversaries ? { ...scenario, adversaries } : scenario;
}

/** That of a scenario file, or the last one in a hand-in. Null for a network's file. */
function savedScenarioIn(file: InputFile, options: CallOptions): Scenario | null {
  const json = readEnvelopedFile(file);
  if (json?.anonscope !== 'hand-in') return json && within(file.name, () => scenarioFromJson(json));
  const { answers } = within(file.name, () => handInFromJson(json));
  const last = answers.findLast(({ scenario }) => scenario);
  if (!last?.scenario) throw new InputError(`${file.name} is a hand-in that holds no scenario.`);
  warn(options, `This is the scenario that was handed in for step ${last.step}.`);
  return last.scenario;
}

/** What was read and what was skipped. */
export async function readImportReport(sources: FileSource | FileSource[], options: ReadOptions) {
  const { report } = await importFiles(await readFiles(sources), options);
  return { ...report, edges: report.unit === 'edge' ? report.channels : undefined };
}

function importFiles(files: InputFile[], options: ReadOptions) {
  const input = { files, ...tableOptionsOf(options) };
  return withHost(({ readers }) => readers.run('files.read', null, input, controlOf(options)));
}

/** Without a seed it stays a recipe, which each analysis draws with its own seed. */
export async function generatedScenario(
  spec: string,
  options: CallOptions & { seed?: number },
): Promise<Scenario> {
  parseSpec(spec);
  const recipe: Network = { kind: 'generated', spec };
  const { seed } = options;
  if (seed === undefined) return scenarioOn(recipe);
  const { title, topology, positions } = await load(recipe, seed, options);
  const drawn = scenarioOn({ kind: 'custom', name: title, topology, positions });
  return { ...drawn, settings: { ...drawn.settings, seed } };
}

/** The teaching, synthetic or catalogue network of that name. */
export function networkByName(name: string): Network {
  const networks = [
    ...TEACHING_NETWORKS.map(({ name }) => ({ kind: 'teaching' as const, name })),
    ...SYNTHETIC_NETWORKS.map(({ name }) => ({ kind: 'synthetic' as const, name })),
    ...catalogue.networks.map(({ name }) => ({ kind: 'catalogue' as const, name })),
  ];
  const network = networks.find((candidate) => candidate.name === name.toLowerCase());
  if (network) return network;
  const names = networks.map((known) => known.name).join(', ');
  throw new InputError(`There is no network called "${name}". Use one of ${names}.`);
}

const latestLoads = new WeakMap<Network, { key: string; loaded: LoadedNetwork }>();

/** Gives the same topology again while it can, since workers know their routes by it. */
export async function load(
  network: Network,
  seed: number,
  options: CallOptions,
): Promise<LoadedNetwork> {
  if (network.kind === 'custom') return loadCustom(network);
  const key = networkKey(network, seed);
  const latest = latestLoads.get(network);
  if (latest?.key === key) return latest.loaded;
  const loaded = await withHost((host) => loadNetwork(host, network, seed, controlOf(options)));
  latestLoads.set(network, { key, loaded });
  return loaded;
}
