import { formatCount } from '../../engine/format';
import { displayName } from '../../engine/graph/topology';
import { isolated } from '../../engine/isolates';
import { nameOfNetwork } from '../../engine/networks/networkNames';
import { SYNTHETIC_NETWORKS, syntheticTitle } from '../../engine/networks/synthetic';
import { TEACHING_NETWORKS } from '../../engine/networks/teaching';
import type { Network } from '../../engine/scenario/scenario';
import { writeValue } from '../../engine/sweeps/values';
import type { Factor, Input } from '../../engine/sweeps/variables';

const ITEMS_SHOWN = 8;

export function networkLabel(network: Network): string {
  const name = nameOfNetwork(network);
  if (network.kind === 'custom') return name;
  const synthetic = SYNTHETIC_NETWORKS.find((one) => one.name === name);
  if (synthetic) return syntheticTitle(synthetic);
  const teaching = TEACHING_NETWORKS.find((one) => one.name === name);
  return teaching?.title ?? name.replace(/^ln-(?=\d{4}$)/, 'Lightning in ');
}

/** The first few of some ids, with long keys shortened. */
export function listLabel(items: string[]): string {
  const more =
    items.length > ITEMS_SHOWN ? ` and ${formatCount(items.length - ITEMS_SHOWN)} more` : '';
  const shorten = (item: string) => isolated(item.replace(/\S+/g, (word) => displayName(word)));
  return items.slice(0, ITEMS_SHOWN).map(shorten).join(', ') + more || 'none';
}

/** As a figure shows it. */
export function valueLabel(factor: Pick<Factor, 'name' | 'parameter'>, value: Input): string {
  const { name, parameter } = factor;
  if (Array.isArray(value)) return listLabel(value);
  if (typeof value === 'object') return 'trace' in value ? value.name : networkLabel(value);
  if (parameter.kind === 'choice') return parameter.choices[value] ?? String(value);
  if (parameter.kind === 'text' || parameter.unit === 'share' || name === 'seed') {
    return writeValue(factor, value);
  }
  const number = value.toLocaleString('en', { maximumFractionDigits: 6 });
  return parameter.unit && typeof value === 'number' ? `${number} ${parameter.unit}` : number;
}

/** As CSV and JSON hold it. */
export function plainValue(value: Input): string | number {
  if (Array.isArray(value)) return value.join(',');
  if (typeof value !== 'object') return value;
  return 'trace' in value ? value.name : nameOfNetwork(value);
}
