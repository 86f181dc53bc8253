import { type Axis, axesOf, isVaried, type Sweep, variableOf } from '../../engine/sweeps/sweep';
import { valueLabel } from '../results/values';

/** Two files of one name are told apart by a number. */
export function labelsOf(sweep: Sweep, { name, values }: Axis): string[] {
  const variable = variableOf(sweep, name);
  // The form's own words for these are too long for a legend, and do not say which is exact.
  const limit = isVaried(sweep, 'maxHops')
    ? 'the hop limit'
    : `${sweep.scenario.settings.maxHops} edges`;
  const loops: Record<string, string> = { forward: 'Exact', cut: `Cut at ${limit}` };
  const own: Record<string, Record<string, string | undefined>> = {
    loops,
    scheme: { rules: sweep.scenario.settings.schemeFile?.name },
  };
  const labels = values.map((value) => own[name]?.[String(value)] || valueLabel(variable, value));
  return labels.map((label, at) => {
    const earlier = labels.slice(0, at).filter((other) => other === label).length;
    return earlier > 0 ? `${label} (${earlier + 1})` : label;
  });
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

/** In the order of cellsOf. */
export function cellLabels(sweep: Sweep): string[] {
  const [groups, series] = axesOf(sweep).map((axis) => namesOf(sweep, axis));
  return series ? groups.flatMap((group) => series.map((one) => `${group}, ${one}`)) : groups;
}
