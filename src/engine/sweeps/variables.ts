import { InputError } from '../errors';
import { formatSpec } from '../networks/generators';
import {
  choiceParameter,
  flagName,
  numberParameter,
  type Parameter,
  textParameter,
} from '../parameters';
import {
  type AdversaryRule,
  formatAdversaries,
  parseAdversaries,
  STRATEGIES,
  type Strategy,
} from '../scenario/adversaries';
import { schemeOf } from '../schemes/registry';
import { generatorOf } from './networkNames';
import { isRandom, SETUP_TABLES, type Setup } from './setup';

export type Value = string | number;

/** Something in a set-up that an axis can vary and a form can edit. */
export interface Variable {
  name: string;
  parameter: Parameter;
  /** Undefined where it has no value, as the share of a list of nodes has not. */
  get(setup: Setup): Value | undefined;
  set(setup: Setup, value: Value): Setup;
}

const NETWORK: Variable = {
  name: 'network',
  parameter: textParameter({
    label: 'Network',
    help: "A network's name, or a generator's spec.",
    default: '',
  }),
  get: (setup) => setup.network,
  set: (setup, value) => ({ ...setup, network: String(value) }),
};

function ruleOf({ adversaries }: Setup): AdversaryRule {
  return Array.isArray(adversaries) ? { by: 'degree', count: adversaries.length } : adversaries;
}

function sizeVariable(name: 'share' | 'count', parameter: Parameter): Variable {
  return {
    name,
    parameter,
    get: ({ adversaries }) => Reflect.get(adversaries, name),
    set(setup, value) {
      const size = name === 'share' ? { share: Number(value) } : { count: Number(value) };
      return { ...setup, adversaries: { by: ruleOf(setup).by, ...size } };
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
    get: ({ adversaries }) => (Array.isArray(adversaries) ? undefined : adversaries.by),
    set: (setup, by) => ({ ...setup, adversaries: { ...ruleOf(setup), by: by as Strategy } }),
  },
  {
    name: 'adversaries',
    parameter: textParameter({
      label: 'Adversaries',
      help: 'A rule such as degree:1% or random:12, or the id of one node.',
      default: 'degree:1%',
    }),
    get: ({ adversaries }) => formatAdversaries(adversaries),
    set: (setup, text) => ({ ...setup, adversaries: parseAdversaries(String(text)) }),
  },
];

function generatorVariables({ network }: Setup): Variable[] {
  const generator = generatorOf(network);
  if (!generator) return [];
  return Object.entries(generator.parameters).map(([name, parameter], at) => ({
    name,
    parameter,
    get: () => generator.values[at],
    set: (setup, value) => ({
      ...setup,
      network: formatSpec({ ...generator, values: generator.values.with(at, Number(value)) }),
    }),
  }));
}

function tableVariables(part: keyof typeof SETUP_TABLES, names: string[]): Variable[] {
  const table: Record<string, Parameter> = SETUP_TABLES[part];
  return names.map((name) => ({
    name,
    parameter: table[name],
    get: (setup) => Reflect.get(setup[part], name),
    set: (setup, value) => ({ ...setup, [part]: { ...setup[part], [name]: value } }),
  }));
}

/** Every variable of the set-up's measure, whether or not it matters to the scheme. */
export function allVariables(setup: Setup): Variable[] {
  if (setup.measure === 'disclosure') {
    return [
      ...tableVariables('mix', Object.keys(SETUP_TABLES.mix)),
      ...tableVariables('extras', ['traces', 'scored']),
    ];
  }
  const common = [NETWORK, ...generatorVariables(setup), ...ADVERSARY_VARIABLES];
  if (setup.measure === 'probing') {
    return [
      ...common,
      ...tableVariables('extras', ['probes', 'refinement']),
      ...tableVariables('settings', ['pf', 'successors', 'placements', 'seed']),
    ];
  }
  return [
    ...common,
    ...tableVariables('settings', Object.keys(SETUP_TABLES.settings)),
    ...tableVariables('extras', ['beside']),
  ];
}

/** The variables that can change the set-up's result. */
export function variablesInUse(setup: Setup): Variable[] {
  const { measure, settings, mix } = setup;
  const used = ['scheme', 'entropy', 'prior', 'placements', 'seed'];
  used.push(...schemeOf(settings).parameters(settings));
  const idle = [
    ...(isRandom(setup) ? [] : ['placements']),
    ...(mix.mix === 'pool' ? [] : ['poolSize', 'longestStay']),
    ...(measure === 'entropy'
      ? Object.keys(SETUP_TABLES.settings).filter((name) => !used.includes(name))
      : []),
  ];
  return allVariables(setup).filter(({ name }) => !idle.includes(name));
}

/** `name` may be spelt as its flag is. */
export function variableNamed(setup: Setup, name: string): Variable {
  const found = allVariables(setup).find((one) => flagName(one.name) === flagName(name));
  if (found) return found;
  const names = variablesInUse(setup).map((one) => flagName(one.name));
  throw new InputError(`There is no "${name}" to vary here. Choose one of ${names.join(', ')}.`);
}

/** Networks and whole rules go first, since the other changes adjust them. */
export function withValues(setup: Setup, values: Record<string, Value>): Setup {
  const rank = (name: string) => (name === 'network' || name === 'adversaries' ? 0 : 1);
  return Object.entries(values)
    .sort(([a], [b]) => rank(a) - rank(b))
    .reduce((changed, [name, value]) => variableNamed(changed, name).set(changed, value), setup);
}

/** The value of each variable in use. A rule is given by its parts, and a list as a whole. */
export function valuesOf(setup: Setup): Record<string, Value> {
  const entries = variablesInUse(setup).flatMap(({ name, get }) => {
    const isSpeltOut = name === 'adversaries' && !Array.isArray(setup.adversaries);
    return isSpeltOut || get(setup) === undefined ? [] : [[name, get(setup)]];
  });
  return Object.fromEntries(entries);
}
