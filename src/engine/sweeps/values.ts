import { InputError } from '../errors';
import { flagName, parseValue } from '../parameters';
import { parseAdversaries } from '../scenario/adversaries';
import { parseTyped } from '../typedNumbers';
import { networkLabel } from './networkNames';
import type { Value, Variable } from './variables';

const MAX_VALUES = 50;

const tidy = (value: number) => Number(value.toPrecision(12));

/** Reads a list such as 1,2,4 in which an item may be a range such as 5%..50%:5%. */
export function parseValueList(variable: Variable, text: string): Value[] {
  const items = text.split(',').flatMap((item) => item.trim() || []);
  const isNumeric = variable.parameter.kind === 'number';
  if (isNumeric && /\d,0\d\d\b/.test(text)) {
    throw new InputError(`Commas separate the values in "${text}". Write 25,000 as 25000.`);
  }
  return checkValues(variable, isNumeric ? items.flatMap(spreadRange) : items);
}

function spreadRange(item: string): Value[] {
  const range = /^(.+?)\.\.([^:]+)(?::(.+))?$/.exec(item);
  if (!range) return [item];
  const [from, to, step] = [range[1], range[2], range[3] ?? (item.includes('%') ? '1%' : '1')].map(
    (part) => parseTyped(part),
  );
  if (!(step > 0 && to >= from)) {
    throw new InputError(`"${item}" must be written from..to:step, as in 0.1..0.9:0.2.`);
  }
  const count = Math.floor((to - from) / step + 1e-9) + 1;
  refuseTooMany(count);
  return Array.from({ length: count }, (_, at) => tidy(from + at * step));
}

function refuseTooMany(count: number): void {
  if (count <= MAX_VALUES) return;
  throw new InputError(`An axis takes at most ${MAX_VALUES} values, not ${count}.`);
}

/** The values, each valid and each once. */
export function checkValues({ name, parameter }: Variable, given: unknown[]): Value[] {
  if (given.length === 0) throw new InputError(`Give at least one value for ${flagName(name)}.`);
  refuseTooMany(given.length);
  const values = given.map((value): Value => parseValue(parameter, value, flagName(name)));
  if (name === 'adversaries') for (const value of values) parseAdversaries(String(value));
  return [...new Set(values)];
}

/** As parseValueList reads it. */
export function writeValue({ parameter }: Pick<Variable, 'parameter'>, value: Value): string {
  const isShare = parameter.kind === 'number' && parameter.unit === 'share';
  return isShare && typeof value === 'number' ? `${tidy(100 * value)}%` : String(value);
}

/** As a figure shows it. */
export function valueLabel(variable: Pick<Variable, 'name' | 'parameter'>, value: Value): string {
  const { name, parameter } = variable;
  if (name === 'network') return networkLabel(String(value));
  if (parameter.kind === 'choice') return parameter.choices[value];
  if (parameter.kind === 'text' || parameter.unit === 'share' || name === 'seed') {
    return writeValue(variable, value);
  }
  const number = value.toLocaleString('en', { maximumFractionDigits: 6 });
  return parameter.unit ? `${number} ${parameter.unit}` : number;
}

const SUGGESTED: Record<string, Value[]> = {
  share: [0.01, 0.025, 0.05, 0.1, 0.2],
  count: [1, 2, 3, 4, 5],
  strategy: ['degree', 'betweenness', 'random'],
  adversaries: ['degree:1%', 'random:1%'],
  scheme: ['dandelion', 'dandelion++', 'lightning'],
  pf: [0.1, 0.3, 0.5, 0.7, 0.9],
  successors: [1, 2, 4, 8],
  amount: [1, 1000, 100_000, 1_000_000],
  routes: [1, 2, 5],
  seed: [1, 2, 3, 4, 5],
  probes: [10, 25, 50, 100],
};

/** Values to start from when a variable becomes an axis. */
export function suggestValues({ name, parameter }: Variable, current: Value | undefined): Value[] {
  if (name in SUGGESTED) return SUGGESTED[name];
  if (parameter.kind === 'choice') return Object.keys(parameter.choices);
  if (parameter.kind === 'text') {
    return name === 'prior' ? ['uniform', 'degree'] : [current ?? parameter.default];
  }
  if (parameter.unit === 'share') return [0, 0.1, 0.2, 0.4];
  const { min, max, whole } = parameter;
  const middle = typeof current === 'number' && current > 0 ? current : 4;
  const around = [middle / 2, middle, 2 * middle].map((value) =>
    Math.min(max, Math.max(min, whole ? Math.round(value) : value)),
  );
  return [...new Set(around)];
}
