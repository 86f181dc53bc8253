import { SWITCHED_ON, settingsInUse } from '../engine/analysis/settingsInUse';
import { InputError } from '../engine/errors';
import { textOf } from '../engine/files/decode';
import { nodeNamer, resolveNodes } from '../engine/graph/nodeNames';
import type { Topology } from '../engine/graph/topology';
import { SYBIL_PARAMETERS } from '../engine/model/sybilSettings';
import { usesSeed } from '../engine/networks/generators';
import { readNodeList } from '../engine/nodes/nodeList';
import { flagName } from '../engine/parameters';
import { chanceName } from '../engine/rules/ruleFile';
import {
  type Addition,
  growTopology,
  hasWallets,
  idleAdditions,
} from '../engine/scenario/additions';
import {
  type Adversaries,
  formatAdversaries,
  parseAdversaries,
} from '../engine/scenario/adversaries';
import type { Focus } from '../engine/scenario/focus';
import { canPool, originOf } from '../engine/scenario/pooling';
import type { Scenario } from '../engine/scenario/scenario';
import { walletIdAt } from '../engine/scenario/wallets';
import { PARAMETERS, type Settings, type TableSettings } from '../engine/schemes/settings';
import { additionInWords, whyIdle } from '../report/results/additions';
import { cannotHost } from '../report/results/node';
import type { Subject } from '../report/results/setup';
import { foresee } from '../workers/jobs/foresee';
import { preparingSteps, sybilSteps, withSharedWork } from '../workers/jobs/steps';
import { joinSybils } from '../workers/jobs/sybils';
import type { Step } from '../workers/plan';
import { readFiles } from './files';
import { load } from './networks';
import {
  type CallOptions,
  checkOptions,
  controlOf,
  givenValues,
  type OptionTable,
  warn,
} from './options';
import { applyScheme, isCode, SCHEME_OPTIONS, type SchemeOptions } from './scheme';
import { THIS_THREAD, WORKERS, withPool } from './workers';

export interface ScenarioOptions
  extends Partial<Omit<TableSettings, 'scheme' | 'redraw'>>,
    SchemeOptions,
    CallOptions {
  /** As the flag takes them, such as 'degree:1%', 'a,b' or '@FILE'; or a list of ids or aliases. */
  adversaries?: string | Adversaries;
  /** Add the figures over all transactions. By default only a single placement gets them. */
  overall?: boolean;
  /** A new generated network for each placement. */
  redraw?: boolean | TableSettings['redraw'];
  workers?: number;
}

/** A call's own options, with those that describe a scenario. */
export function withScenarioOptions(own: OptionTable = {}): OptionTable {
  return {
    switches: {
      overall: 'give the figures over all transactions for pooled placements and sweeps too',
      ...own.switches,
    },
    parameters: { ...PARAMETERS, workers: WORKERS, ...own.parameters },
    others: ['adversaries', ...SCHEME_OPTIONS, ...(own.others ?? [])],
  };
}

/** As `checkOptions`. A scheme that is code cannot be sent to a worker, so it asks for none. */
export function checkScenarioOptions<Options extends ScenarioOptions>(
  given: Options,
  own?: OptionTable,
): Options {
  const table = withScenarioOptions(own);
  if (!isCode(given?.scheme)) return checkOptions(given, table);
  return {
    ...checkOptions({ ...given, scheme: undefined }, table),
    scheme: given.scheme,
    workers: THIS_THREAD,
  };
}

/** The options win over the scenario's own values. */
export async function applyOptions(
  scenario: Scenario,
  options: ScenarioOptions,
): Promise<Scenario> {
  if (!scenario?.network || !scenario.settings) {
    throw new InputError(
      'Pass a network first: await readNetwork(), generate() or namedNetwork().',
    );
  }
  const { adversaries } = options;
  return {
    ...scenario,
    settings: await applyScheme(
      {
        ...scenario.settings,
        ...givenValues(PARAMETERS, options),
        scheme: scenario.settings.scheme,
      },
      options,
    ),
    adversaries: adversaries === undefined ? scenario.adversaries : adversariesFrom(adversaries),
  };
}

function adversariesFrom(given: string | Adversaries): Adversaries {
  if (Array.isArray(given)) return given.map(String);
  if (typeof given === 'string') return parseAdversaries(given);
  if (given?.by) return parseAdversaries(formatAdversaries(given));
  throw new InputError(
    `adversaries must be a rule such as "degree:1%", or a list of ids, not ${JSON.stringify(given)}.`,
  );
}

/** A scenario with its network loaded and added to, and the adversaries that were named turned into ids. */
export interface OpenScenario extends Subject {
  /** The id of the wallet that `walletOf` added. */
  wallet?: string;
  /** What a saved scenario was looking at. */
  focus: Focus;
  /** All that the network has had added, that wallet included. */
  additions: Addition[];
  /** Its generator's, if it has one. */
  spec?: string;
  adversaries: Adversaries;
}

export function questionOf({ network, settings, adversaries, additions, spec }: OpenScenario) {
  return { topology: network.topology, settings, adversaries, origin: { additions, spec } };
}

/** What a call will do once it has the routes and the adversaries. */
export type StepsOf<Options> = (
  question: ReturnType<typeof questionOf>,
  options: Options,
) => Step[];

/**
 * Opens the scenarios of one run, and says how long all of it will take. That is said before the
 * search for Sybils' channels, which is part of it.
 */
export async function openScenarios<Options extends ScenarioOptions>(
  sides: [base: Scenario, options: Options][],
  stepsOf: StepsOf<Options>,
): Promise<OpenScenario[]> {
  const [[, first]] = sides;
  const control = controlOf(first);
  const workers = sides.some(([, options]) => options.workers === THIS_THREAD)
    ? THIS_THREAD
    : first.workers;
  const joined = async (scenario: OpenScenario) => {
    if (scenario.settings.sybils === 0) return scenario;
    const topology = await withPool(workers, (pool) =>
      joinSybils(pool, questionOf(scenario), control),
    );
    return { ...scenario, network: { ...scenario.network, topology } };
  };
  const isSearched = (scenario: OpenScenario) => sybilSteps(questionOf(scenario)).length > 0;
  const scenarios: OpenScenario[] = [];
  for (const side of sides) {
    const scenario = await openWithoutSybils(...side);
    scenarios.push(isSearched(scenario) ? scenario : await joined(scenario));
  }
  const steps = scenarios
    .map(questionOf)
    .flatMap((question, side) => [
      ...sybilSteps(question),
      ...preparingSteps(question),
      ...stepsOf(question, sides[side][1]),
    ]);
  await withPool(workers, (pool) => foresee(pool, withSharedWork(steps), control));
  for (const [side, scenario] of scenarios.entries())
    if (isSearched(scenario)) scenarios[side] = await joined(scenario);
  return scenarios;
}

async function openWithoutSybils(
  base: Scenario,
  options: ScenarioOptions & { walletOf?: string },
): Promise<OpenScenario> {
  const scenario = await applyOptions(base, options);
  const { settings, adversaries, additions } = scenario;
  const loaded = await load(scenario.network, settings.seed, options);
  for (const idle of idleAdditions(loaded.topology, additions, settings)) {
    const what = additionInWords(idle, nodeNamer(loaded.topology));
    warn(options, `The added ${what} is left out: ${whyIdle(idle, settings)}.`);
  }
  const wallet =
    options.walletOf === undefined
      ? undefined
      : walletAt(loaded.topology, String(options.walletOf), settings);
  const all = wallet ? [...additions, wallet] : additions;
  if (options.redraw && settings.redraw === 'yes' && !usesSeed(originOf(scenario).spec ?? '')) {
    warn(
      options,
      'This network is not drawn at random, so --redraw keeps it, and changes only the seed.',
    );
  }
  const grown = growTopology(loaded.topology, all, settings);
  const chosen = await resolveAdversaries(grown, adversaries, options);
  return {
    network: { ...loaded, topology: grown },
    settings,
    focus: scenario.focus,
    ...originOf({ ...scenario, additions: all }),
    wallet: wallet && walletIdAt(wallet.host),
    adversaries: chosen,
  };
}

/** Turns the names that the options give, or the file that they name, into ids. */
export async function resolveAdversaries(
  topology: Topology,
  adversaries: Adversaries,
  { adversaries: given }: Pick<ScenarioOptions, 'adversaries'>,
): Promise<Adversaries> {
  if (given === undefined || !Array.isArray(adversaries)) return adversaries;
  const path = typeof given === 'string' && /^@(.*[^,])$/.exec(given)?.[1];
  if (!path) return resolveNodes(topology, adversaries);
  const [{ name, bytes }] = await readFiles(path);
  return readNodeList(topology, textOf(bytes), name);
}

function walletAt(topology: Topology, name: string, settings: Settings) {
  if (!hasWallets(settings)) {
    throw new InputError(`Wallets belong to Lightning, and not to --scheme ${settings.scheme}.`);
  }
  const wallet = { kind: 'wallet', host: resolveNodes(topology, [name])[0] } as const;
  if (idleAdditions(topology, [wallet], settings).length === 0) return wallet;
  throw new InputError(cannotHost(topology, wallet.host, settings));
}

/** Names the options that change none of these runs, lest a result be taken for what was asked. */
export function warnOfIdleOptions(
  options: ScenarioOptions,
  runs: { settings: Settings; adversaries: Adversaries }[],
): void {
  const used = runs.flatMap(({ settings }) => [
    ...Object.keys(settingsInUse(settings)),
    ...SWITCHED_ON,
  ]);
  const given = [
    ...Object.keys(givenValues(PARAMETERS, options)),
    ...(options.schemeFile ? ['schemeFile'] : []),
  ];
  const idle = given.filter((name) => !used.includes(name));
  if (idle.length > 0) {
    const flags = idle.map((name) => `--${flagName(name)}`).join(', ');
    const { scheme } = runs[0].settings;
    const lacksSybils =
      !runs.some(({ settings }) => settings.sybils > 0) &&
      idle.some((name) => name in SYBIL_PARAMETERS);
    const namesake = idle.find((name) => used.includes(chanceName(name)));
    const advice = [
      lacksSybils ? ' To let Sybils join, add --sybils 1.' : '',
      namesake ? ` For the parameter of the rules, use --set ${namesake}=VALUE.` : '',
    ].join('');
    warn(options, `${flags} had no effect with --scheme ${scheme} and these settings.${advice}`);
  }
  if ((options.placements ?? 1) > 1 && !runs.some(canPool)) {
    warn(
      options,
      '--placements had no effect. It needs random adversaries, as in --adversaries random:10%, or --redraw.',
    );
  }
  if (runs.every(({ settings }) => options.redraw === 'yes' && settings.placements === 1)) {
    warn(options, '--redraw had no effect. It needs several placements, as in --placements 20.');
  }
}
