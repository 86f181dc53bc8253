import { SWITCHED_ON, settingsInUse } from '../analysis/settingsInUse';
import { ATTACK_PARAMETERS, SIMULATION_PARAMETERS } from '../mixes/mixScenario';
import { isRandomRule } from '../scenario/adversaries';
import { canPool, placementsOf } from '../scenario/pooling';
import type { Scenario } from '../scenario/scenario';
import { schemeOf } from '../schemes/registry';
import { DEFAULT_SETTINGS, PARAMETERS } from '../schemes/settings';
import type { Measurement, MeasureName } from './measurement';
import {
  ADDITIONS,
  chanceVariables,
  type Factor,
  mixVariables,
  networkVariables,
  OWN_RULES,
  optionVariables,
  settingVariables,
  TRACE,
  type Variable,
} from './variables';

export interface Measure {
  /** What it is taken of. */
  of: 'network' | 'mix';
  /** All that it can vary, whether or not that matters with the present settings. */
  variables(measurement: Measurement): Variable[];
  /** The names of those that do not matter. */
  idle(measurement: Measurement): string[];
  /** What else it depends on. */
  fixed: Factor[];
  /** The scenario as it is measured, which is the one to open for a closer look. */
  scenarioOf(measurement: Measurement): Scenario;
  /** The measurement with the options that really apply, where a setting overrules one. */
  inEffect?(measurement: Measurement): Measurement;
  /** How many seeded repeats are pooled. */
  repeats(measurement: Measurement): number;
  /** The work of one repeat. Only the ratios between the cells of one sweep matter. */
  work(measurement: Measurement, nodes: number): number;
  usualAxis(measurement: Measurement): string;
}

const ON_A_NETWORK = {
  of: 'network',
  fixed: [ADDITIONS],
  repeats: ({ scenario }) => placementsOf(scenario),
} satisfies Partial<Measure>;

const entropy: Measure = {
  ...ON_A_NETWORK,
  fixed: [ADDITIONS, OWN_RULES],
  variables: (measurement) => [
    ...networkVariables(measurement),
    ...settingVariables(),
    ...chanceVariables(measurement),
    ...optionVariables(['lead', 'beside']),
  ],
  idle(measurement) {
    const used = [...Object.keys(settingsInUse(measurement.scenario.settings)), ...SWITCHED_ON];
    const chances = chanceVariables(measurement).map(({ name }) => name);
    const unused = [...Object.keys(PARAMETERS), ...chances].filter((name) => !used.includes(name));
    return [...unused, ...(canPool(measurement.scenario) ? [] : ['placements'])];
  },
  scenarioOf: ({ scenario }) => scenario,
  work: ({ scenario: { settings } }, nodes) =>
    schemeOf(settings).work?.(nodes, settings) ?? nodes ** 2,
  usualAxis: () => 'share',
};

const PROBED_SETTINGS = ['pf', 'successors', 'placements', 'seed'];

const probing: Measure = {
  ...ON_A_NETWORK,
  variables: (measurement) => [
    ...networkVariables(measurement),
    ...optionVariables(['probes', 'refinement']),
    ...settingVariables(PROBED_SETTINGS),
  ],
  idle: ({ scenario }) => (isRandomRule(scenario.adversaries) ? [] : ['placements']),
  // Probing is an attack on plain Dandelion++, so no other setting of the scenario may reach it.
  scenarioOf({ scenario }) {
    const kept = PROBED_SETTINGS.map((name) => [name, Reflect.get(scenario.settings, name)]);
    const settings = { ...DEFAULT_SETTINGS, ...Object.fromEntries(kept), scheme: 'dandelion++' };
    return { ...scenario, settings };
  },
  work: ({ options }, nodes) => nodes * (1 + options.probes),
  usualAxis: () => 'probes',
};

const SIMULATION = Object.keys(SIMULATION_PARAMETERS);

export const isRedScored = ({ scenario, options }: Measurement) =>
  options.scored === 'red' || scenario.mix.settings.attack === 'red-blue';

const disclosure: Measure = {
  of: 'mix',
  variables: () => [
    ...mixVariables([...SIMULATION, ...Object.keys(ATTACK_PARAMETERS), 'observedRounds']),
    ...optionVariables(['traces', 'scored']),
  ],
  idle({ scenario: { mix } }) {
    if (mix.trace) return [...SIMULATION, 'traces'];
    return mix.settings.mix === 'pool' ? [] : ['poolSize', 'longestStay'];
  },
  fixed: [TRACE],
  inEffect: (measurement) =>
    isRedScored(measurement)
      ? { ...measurement, options: { ...measurement.options, scored: 'red' } }
      : measurement,
  scenarioOf: ({ scenario }) => scenario,
  repeats: ({ scenario, options }) => (scenario.mix.trace ? 1 : options.traces),
  work({ scenario: { mix } }) {
    const { rounds, observedRounds } = mix.settings;
    return mix.trace && observedRounds !== 'all' ? observedRounds : rounds;
  },
  usualAxis: ({ scenario }) => (scenario.mix.trace ? 'observedRounds' : 'rounds'),
};

export const MEASURES: Record<MeasureName, Measure> = { entropy, probing, disclosure };

export function repeatsOf(measurement: Measurement): number {
  return MEASURES[measurement.measure].repeats(measurement);
}
