import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { InputError } from '../engine/errors';
import type { RuleFile } from '../engine/rules/ruleFile';
import { parseAdversaries } from '../engine/scenario/adversaries';
import type { Scenario } from '../engine/scenario/scenario';
import type { TableSettings } from '../engine/schemes/settings';
import { READ_OPTIONS, type ReadOptions } from '../library/files';
import { generatedScenario, networkByName, readScenario, scenarioOn } from '../library/networks';
import { asOneRun, type OptionTable } from '../library/options';
import {
  type OpenScenario,
  openScenarios,
  type ScenarioOptions,
  type StepsOf,
  warnOfIdleOptions,
  withScenarioOptions,
} from '../library/scenario';
import { addFlags } from './options';
import { IN_TERMINAL } from './output';
import { addChance, readSchemeFile } from './rules';

export interface ScenarioFlags extends Partial<TableSettings>, ReadOptions {
  schemeFile?: RuleFile;
  set?: Record<string, string>;
  generate?: string;
  network?: string;
  /** One set for each result wanted. */
  adversaries?: string[];
  workers?: number;
  json?: boolean;
}

const ONE_NETWORK = 'Name one network: a file, --generate SPEC or --network NAME';
const NO_NETWORK = `${ONE_NETWORK}. To try one out, add --generate scale-free:500:2.`;

/** The flags that spell out a scenario or change a saved one, and then a command's own. */
export function addScenarioFlags(command: Command, own?: OptionTable): Command {
  command
    .argument('[files...]', 'a network, in one file or several, or a saved scenario or its link')
    .option('--generate <spec>', 'instead of a file: ring:N, k-out:N:K or another generator')
    .option('--network <name>', 'instead of a file: a teaching, synthetic or catalogue network');
  addFlags(command, READ_OPTIONS)
    .option(
      '--adversaries <list>',
      'ids or aliases separated by commas, @FILE with one a line, none, or degree:1%, betweenness:12, capacity:10, random:20%, greedy:12, where:FILTER; repeat it for several results [default degree:1%]',
      (text, earlier: string[] = []) => {
        // A mistake is reported before a large network is read.
        parseAdversaries(text);
        return [...earlier, text];
      },
    )
    .option(
      '--scheme-file <file>',
      "instead of --scheme: a rule file, or an example's name; see anonscope rules",
      readSchemeFile,
    )
    .option(
      '--set <name=value>',
      'a parameter of the rules, as in p=0.3; repeat it for several',
      addChance,
    )
    .option('--json', 'print each result as one line of JSON');
  return addFlags(command, withScenarioOptions(own));
}

/** The network or saved scenario that is named, before any other flag changes it. */
export async function scenarioFrom(paths: string[], flags: ScenarioFlags): Promise<Scenario> {
  const sources = [paths.length > 0, flags.generate, flags.network].filter(Boolean).length;
  if (sources !== 1) {
    throw new InputError(sources === 0 ? NO_NETWORK : `${ONE_NETWORK}, and not several of these.`);
  }
  if (flags.generate) return generatedScenario(flags.generate, {});
  if (flags.network) return scenarioOn(networkByName(flags.network));
  const stray = paths.slice(1).find((path) => !existsSync(path));
  if (stray && flags.adversaries) {
    throw new InputError(
      `${stray} is not a file. If it is an adversary, join the names with commas, and quote any that holds a space.`,
    );
  }
  return readScenario(paths, { ...flags, ...IN_TERMINAL });
}

/** Calls `answer` for each set of adversaries, once all of them are known to be valid. */
export async function forEachScenario(
  paths: string[],
  { adversaries: sets, ...flags }: ScenarioFlags,
  stepsOf: StepsOf<ScenarioOptions>,
  answer: (scenario: OpenScenario, options: ScenarioOptions) => Promise<void>,
): Promise<void> {
  const base = await scenarioFrom(paths, { ...flags, adversaries: sets });
  const options = asOneRun({ ...flags, ...IN_TERMINAL });
  const scenarios = await openScenarios(
    (sets ?? [undefined]).map((adversaries) => [base, { ...options, adversaries }]),
    stepsOf,
  );
  warnOfIdleOptions(options, scenarios);
  for (const [set, scenario] of scenarios.entries()) {
    await answer(scenario, { ...options, adversaries: sets?.[set] });
  }
}
