import { InputError } from '../errors';
import { flagName } from '../parameters';
import type { Measurement } from './measurement';
import { MEASURES } from './measures';
import type { Factor, Input, Value, Variable } from './variables';

/** The variables that can change the result. */
export function variablesInUse(measurement: Measurement): Variable[] {
  const { variables, idle } = MEASURES[measurement.measure];
  const unused = idle(measurement);
  return variables(measurement).filter(({ name }) => !unused.includes(name));
}

export function factorsOf(measurement: Measurement): Factor[] {
  return [...variablesInUse(measurement), ...MEASURES[measurement.measure].fixed];
}

/** All that the result depends on. Its caption, its cache key and its exports are made from this. */
export function inputsOf(measurement: Measurement): Record<string, Input> {
  const inEffect = MEASURES[measurement.measure].inEffect?.(measurement) ?? measurement;
  const entries = factorsOf(inEffect).map(({ name, get }) => [name, get(inEffect)]);
  return Object.fromEntries(entries.filter(([, input]) => input !== undefined));
}

/** Equal for measurements that have the same result. */
export function keyOf(measurement: Measurement): string {
  // First-spy scores are computed whether or not they are drawn.
  const beside = measurement.options.beside === 'centrality';
  return identify([measurement.measure, { ...inputsOf(measurement), beside }]);
}

const identities = new WeakMap<object, number>();
let lastIdentity = 0;

/** JSON in which a topology or a trace stands for itself, so two files of one name differ. */
export function identify(value: unknown): string {
  return JSON.stringify(value, (_, part) => {
    const bulk = typeof part?.name === 'string' && (part.topology ?? part.trace);
    if (!bulk) return part;
    if (!identities.has(bulk)) identities.set(bulk, ++lastIdentity);
    return [part.name, identities.get(bulk)];
  });
}

/** `name` may be spelt as its flag is. */
export function variableNamed(measurement: Measurement, name: string): Variable {
  const all = MEASURES[measurement.measure].variables(measurement);
  const found = all.find((one) => flagName(one.name) === flagName(name));
  if (found) return found;
  const names = variablesInUse(measurement).map((one) => flagName(one.name));
  throw new InputError(`There is no "${name}" to vary here. Choose one of ${names.join(', ')}.`);
}

/** Networks and whole rules go first, since the other changes adjust them. */
export function withValues<Given extends Measurement>(
  given: Given,
  values: Record<string, Value>,
): Given {
  const rank = (name: string) => (name === 'network' || name === 'adversaries' ? 0 : 1);
  const changed = Object.entries(values)
    .sort(([a], [b]) => rank(a) - rank(b))
    .reduce<Measurement>((now, [name, value]) => variableNamed(now, name).set(now, value), given);
  return { ...given, ...changed };
}
