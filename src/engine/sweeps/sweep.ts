import { InputError } from '../errors';
import { VIEW_PARAMETERS } from '../mixes/mixScenario';
import { defaultsOf, flagName } from '../parameters';
import { chanceName } from '../rules/ruleFile';
import { DEFAULT_FOCUS } from '../scenario/focus';
import type { Network, Scenario } from '../scenario/scenario';
import { keyOf, variableNamed, variablesInUse, withValues } from './inputs';
import { DEFAULT_MEASUREMENT, type Measurement } from './measurement';
import { MEASURES } from './measures';
import { checkValues, suggestValues } from './values';
import type { Value, Variable } from './variables';

export interface Axis {
  name: string;
  values: Value[];
}

/** A scenario, what is measured of it, and what varies. */
export interface Sweep extends Measurement {
  axis: Axis;
  series: Axis | null;
}

export interface Cell extends Measurement {
  /** Its place along the axis, and among the series. */
  group: number;
  series: number;
  /** The values of the axes here, by name. */
  at: Record<string, Value>;
  /** Equal for cells that have the same result. */
  key: string;
}

/** As many as there are colours to tell them apart. */
const MAX_SERIES = 8;

export function axesOf({ axis, series }: Sweep): Axis[] {
  return series ? [axis, series] : [axis];
}

export function variesNetwork(sweep: Sweep): boolean {
  return axesOf(sweep).some(({ name }) => name === 'network');
}

/** The sweep with another list of networks, on whichever axis has one. */
export function withNetworkValues(sweep: Sweep, change: (networks: Network[]) => Network[]): Sweep {
  const [axis, series = null] = axesOf(sweep).map((one) =>
    one.name === 'network' ? { ...one, values: change(one.values as Network[]) } : one,
  );
  return { ...sweep, axis, series };
}

/** With a list of generators as one axis, the other may be a parameter of theirs. */
export function variableOf(sweep: Sweep, name: string): Variable {
  const network = axesOf(sweep).find((axis) => axis.name === 'network')?.values[0];
  return variableNamed(network ? withValues(sweep, { network }) : sweep, name);
}

/** In reading order: along the axis, with the series side by side. */
export function cellsOf(sweep: Sweep): Cell[] {
  const { axis, series, ...base } = sweep;
  const comparesSchemes = isVaried(sweep, 'scheme') || isVaried(sweep, 'broadcast');
  if (comparesSchemes && base.options.lead === 'auto') {
    base.options = { ...base.options, lead: 'overall' };
  }
  return axis.values.flatMap((value, group) =>
    (series?.values ?? [value]).map((other, index) => {
      const at = { [axis.name]: value, ...(series && { [series.name]: other }) };
      const measurement = withValues(base, isVaried(sweep, 'scheme') ? withOnePf(base, at) : at);
      const scenario = MEASURES[base.measure].scenarioOf(measurement);
      return { ...measurement, scenario, group, series: index, at, key: keyOf(measurement) };
    }),
  );
}

/** The forwarding probability of the built-in schemes, and a rule file's parameter of that name. */
const BOTH_PF = ['pf', chanceName('pf')];

/** Schemes on one axis called pf must all follow it, or some would be drawn at a value they lack. */
function withOnePf(base: Measurement, at: Record<string, Value>): Record<string, Value> {
  const varied = BOTH_PF.find((name) => name in at);
  if (!varied) return at;
  const both = MEASURES[base.measure].variables(base).filter(({ name }) => BOTH_PF.includes(name));
  return { ...at, ...Object.fromEntries(both.map(({ name }) => [name, at[varied]])) };
}

/** Each of the things, once, that matter in at least one cell. */
export function acrossCells<Named extends { name: string }>(
  sweep: Sweep,
  of: (cell: Cell) => Named[],
): Named[] {
  return [
    ...new Map(
      cellsOf(sweep)
        .flatMap(of)
        .map((one) => [one.name, one]),
    ).values(),
  ];
}

export function variablesOf(sweep: Sweep): Variable[] {
  return acrossCells(sweep, variablesInUse);
}

/** Variables that set the same thing, so that only one of them can be varied. */
const RIVALS = [BOTH_PF, ['share', 'count', 'adversaries'], ['strategy', 'adversaries']];

export function areRivals(a: string, b: string): boolean {
  return a === b || RIVALS.some((names) => names.includes(a) && names.includes(b));
}

/** Whether an axis sets this, so that the scenario's own value does not count. */
export function isVaried(sweep: Sweep, name: string): boolean {
  return axesOf(sweep).some((axis) => areRivals(axis.name, name));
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
  const sweep = { ...given, axis, series };
  const used = variablesOf(sweep).map(({ name }) => name);
  const idle = axesOf(sweep).find(({ name }) => !used.includes(name));
  if (idle) {
    const isImported = MEASURES[sweep.measure].of === 'mix' && sweep.scenario.mix.trace;
    const cause = isImported
      ? 'on an imported trace. Vary'
      : 'with these settings. Change the scheme, or vary';
    throw new InputError(
      `${flagName(idle.name)} has no effect ${cause} one of ${used.map(flagName).join(', ')}.`,
    );
  }
  return sweep;
}

/** The entropy of a scenario of the user's, leaving behind their pin and their place in its trace. */
export function measurementOf(scenario: Scenario): Measurement {
  const { trace, settings } = scenario.mix;
  // An imported trace is scored as Mixes scores it: whole, unless there has to be a Red receiver.
  const suggested =
    trace &&
    settings.attack === 'red-blue' &&
    (trace.trace.suggestedTarget ?? trace.trace.receiverIds[0]);
  const target = settings.target || suggested || '';
  const scored = trace && !target ? 'all' : 'red';
  const mix = { trace, settings: { ...settings, ...defaultsOf(VIEW_PARAMETERS), target } };
  const options = { ...DEFAULT_MEASUREMENT.options, scored } as const;
  return { ...DEFAULT_MEASUREMENT, scenario: { ...scenario, mix, focus: DEFAULT_FOCUS }, options };
}

export function suggestAxis(
  base: Measurement,
  name = MEASURES[base.measure].usualAxis(base),
): Axis {
  return { name, values: suggestValues(variableNamed(base, name), base) };
}

/** The sweep after a change, in which an axis that no longer means anything gives way. */
export function withSoundAxes(sweep: Sweep): Sweep {
  const axis = suggestAxis(sweep);
  const attempts = [sweep, { ...sweep, series: null }, { ...sweep, axis }];
  return attempts.find(isSound) ?? { ...sweep, axis, series: null };
}

function isSound(sweep: Sweep): boolean {
  try {
    return Boolean(checkSweep(sweep));
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
