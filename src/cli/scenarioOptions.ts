import { basename } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../engine/errors';
import type { InputFile } from '../engine/files/readNetwork';
import { resolveNodes } from '../engine/graph/nodeNames';
import { type Adversaries, parseAdversaries } from '../engine/scenario/adversaries';
import { FIRST_SCENARIO, type Network, type Scenario } from '../engine/scenario/scenario';
import { PARAMETERS, type Settings } from '../engine/scenario/settings';
import { readScenarioFile } from '../engine/storage/scenarioFile';
import type { Progress } from '../workers/analyze';
import { type LoadProgress, loadNetwork } from '../workers/loadNetwork';
import { networkByName, withHost } from './host';
import { addParameterFlags, givenValues, WORKERS } from './options';
import { showProgress } from './output';
import { readFiles } from './readFiles';

export interface ScenarioOptions extends Partial<Settings> {
  generate?: string;
  network?: string;
  directed?: boolean;
  adversaries?: Adversaries[];
  workers?: number;
  json?: boolean;
}

const DEFAULT_ADVERSARIES: Adversaries = { by: 'degree', share: 0.01 };

/** The flags that spell out a scenario, or change a saved one. */
export function addScenarioFlags(command: Command): Command {
  command
    .argument('[files...]', 'a network, in one file or several, or a saved scenario')
    .option('--generate <spec>', 'instead of a file: ring:N, k-out:N:K or another generator')
    .option('--network <name>', 'instead of a file: a teaching, synthetic or catalogue network')
    .option('--directed', 'read an edge list as directed')
    .option(
      '--adversaries <list>',
      'ids or aliases separated by commas, or degree:1%, betweenness:12, random:20%, greedy:12; repeat it for several results [default degree:1%]',
      (text, earlier: Adversaries[] = []) => [...earlier, parseAdversaries(text)],
    )
    .option('--json', 'print each result as one line of JSON');
  return addParameterFlags(command, { ...PARAMETERS, workers: WORKERS });
}

/** The scenario that the files and flags describe; flags win over a saved scenario's values. */
export async function scenarioFrom(paths: string[], options: ScenarioOptions): Promise<Scenario> {
  const sources = [paths.length > 0, options.generate, options.network].filter(Boolean).length;
  if (sources !== 1) {
    throw new InputError('Name one network: a file, --generate SPEC or --network NAME.');
  }
  const files = await readFiles(paths);
  const saved = files.length === 1 ? await readScenarioFile(files[0]) : null;
  const base = saved ?? {
    ...FIRST_SCENARIO,
    network: await networkFrom(files, options),
    adversaries: DEFAULT_ADVERSARIES,
  };
  return { ...base, settings: { ...base.settings, ...givenValues(PARAMETERS, options) } };
}

async function networkFrom(files: InputFile[], options: ScenarioOptions): Promise<Network> {
  if (options.generate) return { kind: 'generated', spec: options.generate };
  if (options.network) return networkByName(options.network);
  // In a worker of its own, so that the memory of parsing is returned when it ends.
  const input = { files, directed: options.directed };
  const { topology, positions } = await withHost(({ readers }) =>
    readers.run('files.read', null, input, { onProgress: showLoading }),
  );
  const name = files.map((file) => basename(file.name)).join(' + ');
  return { kind: 'custom', name, topology, positions };
}

/** The scenario with its network loaded, and one set of adversaries for each result wanted. */
export async function openScenario(paths: string[], options: ScenarioOptions) {
  const scenario = await scenarioFrom(paths, options);
  const { settings } = scenario;
  const network = await withHost((host) =>
    loadNetwork(host, scenario.network, settings.seed, { onProgress: showLoading }),
  );
  const adversarySets = options.adversaries?.map((given) =>
    Array.isArray(given) ? resolveNodes(network.topology, given) : given,
  );
  return { network, settings, adversarySets: adversarySets ?? [scenario.adversaries] };
}

function showLoading({ doing, done }: LoadProgress): void {
  showProgress(doing, done);
}

const STAGES = {
  routes: 'Finding routes',
  adversaries: 'Choosing adversaries',
  analysis: 'Analysing',
};

export function showStage({ stage, done }: Progress): void {
  showProgress(STAGES[stage], done);
}
