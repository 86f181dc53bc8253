import { InputError } from '../errors';
import { flagName } from '../parameters';
import { schemeOf } from '../schemes/registry';
import type { Setup } from './setup';
import { checkValues, suggestValues, valueLabel } from './values';
import {
  type Value,
  type Variable,
  valuesOf,
  variableNamed,
  variablesInUse,
  withValues,
} from './variables';

export interface Axis {
  name: string;
  values: Value[];
}

export interface Sweep {
  base: Setup;
  axis: Axis;
  series: Axis | null;
}

export interface Cell {
  /** Its place along the axis, and among the series. */
  group: number;
  series: number;
  /** The values of the axes here, by name. */
  at: Record<string, Value>;
  label: string;
  setup: Setup;
  /** Equal for cells that have the same result. */
  key: string;
}

/** As many as there are colours to tell them apart. */
const MAX_SERIES = 8;

export function axesOf({ axis, series }: Sweep): Axis[] {
  return series ? [axis, series] : [axis];
}

/** With a list of generators as one axis, the other may be a parameter of theirs. */
export function variableOf(sweep: Sweep, name: string): Variable {
  const network = axesOf(sweep).find((axis) => axis.name === 'network')?.values[0];
  return variableNamed({ ...sweep.base, network: String(network ?? sweep.base.network) }, name);
}

export function labelsOf(sweep: Sweep, { name, values }: Axis): string[] {
  const variable = variableOf(sweep, name);
  // The form's own words for these are too long for a legend, and do not say which is exact.
  const isLimitVaried = axesOf(sweep).some((axis) => axis.name === 'maxHops');
  const limit = isLimitVaried ? 'the hop limit' : `${sweep.base.settings.maxHops} edges`;
  const loops: Record<Value, string> = { forward: 'Exact', cut: `Cut at ${limit}` };
  return values.map((value) => (name === 'loops' && loops[value]) || valueLabel(variable, value));
}

/** Variables whose values say what they are. */
const SELF_EVIDENT = ['scheme', 'attack', 'network', 'strategy', 'loops', 'amount'];

/** Labels that are clear away from their axis, as in a legend. */
export function namesOf(sweep: Sweep, axis: Axis): string[] {
  const { name, parameter } = variableOf(sweep, axis.name);
  const separator = parameter.kind === 'number' ? ' ' : ': ';
  const prefix = SELF_EVIDENT.includes(name) ? '' : parameter.label + separator;
  return labelsOf(sweep, axis).map((label) => prefix + label);
}

export function keyOf(setup: Setup): string {
  const ids = Array.isArray(setup.adversaries) ? setup.adversaries : null;
  // First-spy scores are computed whether or not they are drawn.
  const beside = setup.extras.beside === 'centrality';
  return JSON.stringify([setup.measure, { ...valuesOf(setup), beside }, ids]);
}

/** In reading order: along the axis, with the series side by side. */
export function cellsOf(sweep: Sweep): Cell[] {
  const { base, axis, series } = sweep;
  const labels = axesOf(sweep).map((one) => namesOf(sweep, one));
  return axis.values.flatMap((value, group) =>
    (series?.values ?? [value]).map((other, index) => {
      const at = { [axis.name]: value, ...(series && { [series.name]: other }) };
      const setup = withValues(base, at);
      const label = [labels[0][group], ...(series ? [labels[1][index]] : [])].join(', ');
      return { group, series: index, at, label, setup, key: keyOf(setup) };
    }),
  );
}

/** The variables that matter in at least one cell. */
export function variablesOf(sweep: Sweep): Variable[] {
  const all = cellsOf(sweep).flatMap(({ setup }) => variablesInUse(setup));
  return all.filter((one, at) => all.findIndex(({ name }) => name === one.name) === at);
}

/** Variables that set the same thing, so that only one of them can be varied. */
const RIVALS = [
  ['share', 'count', 'adversaries'],
  ['strategy', 'adversaries'],
];

export function areRivals(a: string, b: string): boolean {
  return a === b || RIVALS.some((names) => names.includes(a) && names.includes(b));
}

/** The sweep with its axes' names and values in standard form. Refuses one that makes no sense. */
export function checkSweep(given: Sweep): Sweep {
  const [axis, series = null] = axesOf(given).map(({ name, values }) => {
    const variable = variableOf(given, name);
    return { name: variable.name, values: checkValues(variable, values) };
  });
  if (series && areRivals(axis.name, series.name)) {
    throw new InputError(
      `The axis (${flagName(axis.name)}) and the series (${flagName(series.name)}) set the same thing. Change one of them.`,
    );
  }
  if (series && series.values.length > MAX_SERIES) {
    throw new InputError(`There can be at most ${MAX_SERIES} series, not ${series.values.length}.`);
  }
  const sweep = { base: given.base, axis, series };
  const used = variablesOf(sweep).map(({ name }) => name);
  const idle = axesOf(sweep).find(({ name }) => !used.includes(name));
  if (idle) {
    throw new InputError(
      `${flagName(idle.name)} has no effect with these settings. Change the scheme, or vary one of ${used.map(flagName).join(', ')}.`,
    );
  }
  return sweep;
}

/**
 * Indices of cells. Where routes are at stake, cells that share a network go together, and within
 * them those that share a model. Otherwise one whole curve follows another.
 */
export function workOrder(cells: Cell[]): number[] {
  const order = cells.map((_, index) => index);
  const hasRoutes = ({ setup }: Cell) =>
    setup.measure === 'entropy' && schemeOf(setup.settings).capabilities.sourceRouted;
  if (!cells.some(hasRoutes)) return order.sort((a, b) => cells[a].series - cells[b].series);
  const firstAlike = (describe: (setup: Setup) => unknown) => {
    const keys = cells.map(({ setup }) => JSON.stringify(describe(setup)));
    return keys.map((key) => keys.indexOf(key));
  };
  const network = firstAlike(({ network, settings }) => [network, settings.seed]);
  // A larger amount leaves a smaller graph, whose box comes sooner.
  const graph = cells.map(({ setup }) => -setup.settings.amount);
  const model = firstAlike(({ settings }) => settings);
  return order.sort(
    (a, b) => network[a] - network[b] || graph[a] - graph[b] || model[a] - model[b],
  );
}

const USUAL_AXIS = { entropy: 'share', probing: 'probes', disclosure: 'rounds' };

export function suggestAxis(base: Setup, name = USUAL_AXIS[base.measure]): Axis {
  const variable = variableNamed(base, name);
  return { name, values: suggestValues(variable, variable.get(base)) };
}

/** The sweep on another base. An axis that means nothing there gives way to the usual one. */
export function withBase({ axis, series }: Sweep, base: Setup): Sweep {
  const usual = suggestAxis(base);
  const attempts = [
    { base, axis, series },
    { base, axis, series: null },
    { base, axis: usual, series },
  ];
  return attempts.find(isSound) ?? { base, axis: usual, series: null };
}

function isSound(sweep: Sweep): boolean {
  try {
    return Boolean(checkSweep(sweep));
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
