import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { Command } from 'commander';
import { settingsInUse } from '../engine/analysis/resultRecord';
import { InputError } from '../engine/errors';
import type { InputFile } from '../engine/files/readNetwork';
import { resolveNodes } from '../engine/graph/nodeNames';
import { flagName } from '../engine/parameters';
import { growDrawing, idleAdditions } from '../engine/scenario/additions';
import { type Adversaries, parseAdversaries } from '../engine/scenario/adversaries';
import { FIRST_SCENARIO, type Network, type Scenario } from '../engine/scenario/scenario';
import { PARAMETERS, type Settings } from '../engine/schemes/settings';
import { readScenarioFile } from '../engine/storage/scenarioFile';
import type { JobProgress } from '../workers/job';
import { loadNetwork } from '../workers/jobs/loadNetwork';
import { networkByName, withHost } from './host';
import { addParameterFlags, givenValues, WORKERS } from './options';
import { showProgress, warn } from './output';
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

const ONE_NETWORK = 'Name one network: a file, --generate SPEC or --network NAME';
export const NO_NETWORK = `${ONE_NETWORK}. To try one out, add --generate scale-free:500:2.`;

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
    throw new InputError(sources === 0 ? NO_NETWORK : `${ONE_NETWORK}, and not several of these.`);
  }
  const stray = paths.slice(1).find((path) => !existsSync(path));
  if (stray && options.adversaries) {
    throw new InputError(
      `${stray} is not a file. If it is an adversary, join the names with commas, and quote any that holds a space.`,
    );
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
    readers.run('files.read', null, input, { onProgress: showStage }),
  );
  const name = files.map((file) => basename(file.name)).join(' + ');
  return { kind: 'custom', name, topology, positions };
}

/** The scenario with its network loaded, and one set of adversaries for each result wanted. */
export async function openScenario(paths: string[], options: ScenarioOptions) {
  const scenario = await scenarioFrom(paths, options);
  const { settings, additions } = scenario;
  const loaded = await withHost((host) =>
    loadNetwork(host, scenario.network, settings.seed, { onProgress: showStage }),
  );
  for (const { between } of idleAdditions(loaded.topology, additions, settings)) {
    warn(`The added channel between ${between.join(' and ')} is left out: an end takes no part.`);
  }
  const network = {
    ...loaded,
    ...growDrawing(loaded.topology, loaded.positions, additions, settings),
  };
  const adversarySets = options.adversaries?.map((given) =>
    Array.isArray(given) ? resolveNodes(network.topology, given) : given,
  );
  return { network, settings, adversarySets: adversarySets ?? [scenario.adversaries] };
}

/** Names the flags that change none of these runs, lest a result be taken for what was asked. */
export function warnOfIdleFlags(
  options: ScenarioOptions,
  runs: { settings: Settings; adversarySets: Adversaries[] }[],
): void {
  const used = runs.flatMap(({ settings }) => Object.keys(settingsInUse(settings)));
  const idle = Object.keys(givenValues(PARAMETERS, options)).filter((name) => !used.includes(name));
  if (idle.length > 0) {
    const flags = idle.map((name) => `--${flagName(name)}`).join(', ');
    warn(`${flags} had no effect with --scheme ${runs[0].settings.scheme} and these settings.`);
  }
  const rules = runs.flatMap(({ adversarySets }) => adversarySets);
  if (
    (options.placements ?? 1) > 1 &&
    !rules.some((rule) => 'by' in rule && rule.by === 'random')
  ) {
    warn(
      '--placements had no effect. It needs random adversaries, as in --adversaries random:10%.',
    );
  }
}

/** For the commands that look into one set of adversaries. */
export function warnOfPlacements({ placements }: { placements: number }): void {
  if (placements > 1) warn('Only the first placement is used here. Change --seed for another.');
}

export function showStage({ doing, done }: JobProgress): void {
  showProgress(doing, done);
}
