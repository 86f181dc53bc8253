import { MIX_PARAMETERS, type MixScenario } from '../mixes/mixScenario';
import { formatSpec } from '../networks/generators';
import { networkNamed } from '../networks/networkNames';
import { choiceParameter, numberParameter, type Parameter, textParameter } from '../parameters';
import { rulesInWords } from '../rules/sentences';
import {
  formatAdversaries,
  isSized,
  parseAdversaries,
  type SizedRule,
  STRATEGIES,
  type Strategy,
} from '../scenario/adversaries';
import type { Network } from '../scenario/scenario';
import { chancesOf, ownRulesOf } from '../schemes/registry';
import { PARAMETERS, type SchemeName } from '../schemes/settings';
import { changeScenario, MEASURE_OPTIONS, type Measurement } from './measurement';
import { generatorOf } from './networks';

/** What an axis can hold. */
export type Value = string | number | Network;

/** What a result can depend on: those, a list of nodes or additions, or an imported trace. */
export type Input = Value | string[] | NonNullable<MixScenario['trace']>;

/** One thing that a result depends on. */
export interface Factor {
  name: string;
  parameter: Parameter;
  /** Undefined where it has no value, as the share of a list of nodes has not. */
  get(measurement: Measurement): Input | undefined;
}

/** A factor that an axis can vary and a form can edit. */
export interface Variable extends Factor {
  set(measurement: Measurement, value: Value): Measurement;
}

const described = (label: string, help: string) => textParameter({ label, help, default: '' });

export const ADDITIONS: Factor = {
  name: 'additions',
  parameter: described('Added', 'What the scenario adds to its network.'),
  get: ({ scenario: { additions } }) =>
    additions.length > 0 ? additions.map((one) => Object.values(one).flat().join(' ')) : undefined,
};

export const TRACE: Factor = {
  name: 'trace',
  parameter: described('Trace', 'An imported trace, in place of simulated ones.'),
  get: ({ scenario }) => scenario.mix.trace ?? undefined,
};

export const OWN_RULES: Factor = {
  name: 'rules',
  parameter: described('Rules', 'The rule file that is the scheme.'),
  get({ scenario }) {
    const file = ownRulesOf(scenario.settings);
    return file && [`${file.name}.`, ...rulesInWords(file)].join(' ').slice(0, -1);
  },
};

const NETWORK: Variable = {
  name: 'network',
  parameter: described('Network', "A network's name, or a generator's spec."),
  get: ({ scenario }) => scenario.network,
  set: (measurement, value) =>
    changeScenario(measurement, {
      network: typeof value === 'object' ? value : networkNamed(String(value)),
    }),
};

function ruleOf({ scenario: { adversaries } }: Measurement): SizedRule {
  if (isSized(adversaries)) return adversaries;
  return {
    by: 'degree',
    ...(Array.isArray(adversaries) ? { count: adversaries.length } : { share: 0.01 }),
  };
}

function sizeVariable(name: 'share' | 'count', parameter: Parameter): Variable {
  return {
    name,
    parameter,
    get: ({ scenario }) => Reflect.get(scenario.adversaries, name),
    set(measurement, value) {
      const size = name === 'share' ? { share: Number(value) } : { count: Number(value) };
      return changeScenario(measurement, { adversaries: { by: ruleOf(measurement).by, ...size } });
    },
  };
}

const ADVERSARY_VARIABLES: Variable[] = [
  sizeVariable(
    'share',
    numberParameter({
      label: 'Share of adversaries',
      help: 'The share of nodes that collude.',
      default: 0.01,
      min: 0.000001,
      max: 1,
      unit: 'share',
    }),
  ),
  sizeVariable(
    'count',
    numberParameter({
      label: 'Number of adversaries',
      help: 'How many nodes collude.',
      default: 10,
      min: 0,
      max: 1_000_000,
      whole: true,
    }),
  ),
  {
    name: 'strategy',
    parameter: choiceParameter({
      label: 'Strategy',
      help: 'How the adversaries are chosen.',
      default: 'degree',
      choices: STRATEGIES,
    }),
    get: ({ scenario: { adversaries } }) => (isSized(adversaries) ? adversaries.by : undefined),
    set: (measurement, by) =>
      changeScenario(measurement, { adversaries: { ...ruleOf(measurement), by: by as Strategy } }),
  },
  {
    name: 'adversaries',
    parameter: described(
      'Adversaries',
      'A rule such as degree:1% or where:address=tor, or the id of one node.',
    ),
    get({ scenario: { adversaries } }) {
      // A rule with a size is given by its parts, above.
      if (isSized(adversaries)) return undefined;
      return Array.isArray(adversaries) ? adversaries : formatAdversaries(adversaries);
    },
    set: (measurement, text) =>
      changeScenario(measurement, { adversaries: parseAdversaries(String(text)) }),
  },
];

/** The network, its generator's parameters, and the adversaries in it. */
export function networkVariables({ scenario }: Measurement): Variable[] {
  const generator = generatorOf(scenario.network);
  if (!generator) return [NETWORK, ...ADVERSARY_VARIABLES];
  const sizes = Object.entries(generator.parameters).map(
    ([name, parameter], at): Variable => ({
      name,
      parameter,
      get: () => generator.values[at],
      set: (measurement, value) =>
        NETWORK.set(
          measurement,
          formatSpec({ ...generator, values: generator.values.with(at, Number(value)) }),
        ),
    }),
  );
  return [NETWORK, ...sizes, ...ADVERSARY_VARIABLES];
}

/** Makes the variables of those parameters of a table whose values lie in one object. */
function variablesIn<Values extends object>(
  table: Record<string, Parameter>,
  valuesIn: (measurement: Measurement) => Values,
  replace: (measurement: Measurement, values: Values) => Measurement,
) {
  return (names = Object.keys(table)) =>
    names.map(
      (name): Variable => ({
        name,
        parameter: table[name],
        get: (measurement) => Reflect.get(valuesIn(measurement), name) as Value,
        set: (measurement, value) =>
          replace(measurement, { ...valuesIn(measurement), [name]: value }),
      }),
    );
}

export const settingVariables = variablesIn(
  PARAMETERS,
  ({ scenario }) => scenario.settings,
  (measurement, settings) => changeScenario(measurement, { settings }),
);

/** The parameters of any rules that the scheme could be set to, since an axis may set it. */
export function chanceVariables({ scenario: { settings } }: Measurement): Variable[] {
  const schemes = [...Object.keys(PARAMETERS.scheme.choices), settings.scheme] as SchemeName[];
  const chances = schemes.flatMap((scheme) => chancesOf({ ...settings, scheme }));
  return [...new Map(chances.map((chance) => [chance.name, chance])).values()].map(
    ({ key, name, parameter, value }) => ({
      name,
      // A caption gives the rules, which know it by its key.
      parameter: {
        ...parameter,
        label: parameter.label === key ? key : `${parameter.label} (${key})`,
      },
      get: ({ scenario }) =>
        chancesOf(scenario.settings).find((one) => one.name === name)?.value ?? value,
      set: (measurement, next) =>
        changeScenario(measurement, {
          settings: { ...measurement.scenario.settings, [name]: Number(next) },
        }),
    }),
  );
}

export const mixVariables = variablesIn(
  MIX_PARAMETERS,
  ({ scenario }) => scenario.mix.settings,
  (measurement, settings) =>
    changeScenario(measurement, { mix: { ...measurement.scenario.mix, settings } }),
);

export const optionVariables = variablesIn(
  MEASURE_OPTIONS,
  ({ options }) => options,
  (measurement, options) => ({ ...measurement, options }),
);
