import { counted } from '../format';
import { flagName } from '../parameters';
import type { Comparison } from './claims';
import { GENERATOR_VARIABLES, generatorOf, networkLabel } from './networkNames';
import type { Outcomes } from './outcome';
import type { Preset } from './presets/preset';
import { statisticsIn } from './statistics';
import { areRivals, axesOf, cellsOf, type Sweep, variableOf, variablesOf } from './sweep';
import { valueLabel } from './values';
import { type Value, valuesOf } from './variables';

/** A sweep with what is known of it so far. */
export interface Findings {
  /** The preset that it started from. */
  preset: Preset | null;
  sweep: Sweep;
  outcomes: Outcomes;
  comparisons: Comparison[];
}

/** The settings that hold throughout the sweep, for a caption. Untouched fine print is left out. */
export function describeSweep(sweep: Sweep): string {
  const { base } = sweep;
  const cells = cellsOf(sweep).map(({ setup }) => valuesOf(setup));
  // A list of networks names each in full, and the size of one says nothing of the others.
  const isListed = axesOf(sweep).some(({ name }) => name === 'network');
  const variables = variablesOf(sweep).filter(
    ({ name }) => !isListed || !GENERATOR_VARIABLES.includes(name),
  );
  const parts = variables.flatMap((variable) => {
    const { name, parameter } = variable;
    const [value, ...others] = new Set(cells.flatMap((values) => values[name] ?? []));
    const isVaried = others.length > 0 || axesOf(sweep).some((axis) => areRivals(axis.name, name));
    if (isVaried || value === undefined || value === '' || name === 'beside') return [];
    const isFinePrint = parameter.advanced && !['seed', 'placements', 'maxHops'].includes(name);
    if (isFinePrint && value === parameter.default) return [];
    const isList = name === 'adversaries' && Array.isArray(base.adversaries);
    const shown = isList
      ? counted(String(value).split(',').filter(Boolean).length, 'chosen node')
      : valueLabel(variable, value);
    return `${parameter.label}: ${shown}.`;
  });
  const isResized = !isListed && new Set(cells.map(({ network }) => network)).size > 1;
  const kind = isResized ? [`Network: ${generatorOf(base.network)?.name}.`] : [];
  return [...kind, ...parts].join(' ');
}

/** A row for each cell: what varies, its statistics, and every other setting with the seed. */
export function sweepTable(sweep: Sweep, outcomes: Outcomes) {
  const cells = cellsOf(sweep).map(({ setup, at }) => ({ ...valuesOf(setup), ...at }));
  const varied = axesOf(sweep).map(({ name }) => name);
  const fixed = [...new Set(cells.flatMap(Object.keys))].filter((name) => !varied.includes(name));
  const statistics = statisticsIn(outcomes);
  return {
    columns: [
      ...varied.map(flagName),
      ...statistics.map(({ label, unit }) => (unit === 'bits' ? `${label} (bits)` : label)),
      'Status',
      ...fixed.map(flagName),
    ],
    rows: cells.map((values, index): (Value | null)[] => {
      const outcome = outcomes[index];
      const setting = (name: string) =>
        name === 'network' ? networkLabel(String(values[name])) : (values[name] ?? null);
      const status = [
        outcome?.error ?? outcome?.status ?? 'not run',
        ...(outcome?.analysis?.sampled ? ['simulated'] : []),
        ...(outcome?.synthetic ? ['synthetic network'] : []),
      ];
      return [
        ...varied.map(setting),
        ...statistics.map(({ of }) => (outcome && of(outcome)) ?? null),
        status.join(', '),
        ...fixed.map(setting),
      ];
    }),
  };
}

/** A preset keeps its title for as long as that is true of the sweep. */
export function titleOf(preset: Preset | null, sweep: Sweep): string {
  const outline = ({ base, axis }: Sweep) =>
    [base.measure, base.settings.scheme, base.mix.attack, axis.name].join();
  if (preset && outline(preset.sweep) === outline(sweep)) return preset.title;
  const subject = { entropy: 'Entropy', probing: 'Edges learned', disclosure: 'Messages traced' };
  const { label } = variableOf(sweep, sweep.axis.name).parameter;
  return `${subject[sweep.base.measure]} by ${label[0].toLowerCase()}${label.slice(1)}`;
}
