import { counted, formatCount } from '../../engine/format';
import { formatValue, type NodeColumn, type NumberColumn } from '../../engine/nodes/columns';
import { BIN_STARTS, type Bin, binsOf, type Participation } from '../../engine/nodes/overview';
import type { Table } from './report';

export const REASONS: Record<keyof Participation['idleNodes'], string> = {
  alone: 'No edge at all',
  loop: 'Leads to itself',
  disabled: 'Disabled',
  stale: 'Stale, or its way back is',
  capacity: 'Too small for the amount',
  maximum: 'Amount over its maximum',
  minimum: 'Amount under its minimum',
};

export function participationSentence(counts: Participation): string {
  const { nodes, nodesTakingPart, directions, usableDirections } = counts;
  return `${formatCount(nodesTakingPart)} of ${counted(nodes, 'node')} take part, over ${formatCount(usableDirections)} of ${counted(directions, 'edge direction')}.`;
}

export function reasonsTable({ idleNodes, unusableDirections }: Participation): Table {
  const rows = Object.entries(REASONS).flatMap(([reason, words]) => {
    const counts: number[] = [idleNodes, unusableDirections].map(
      (counts) => Reflect.get(counts, reason) ?? 0,
    );
    return counts.some(Boolean) ? [[words, ...counts.map(formatCount)]] : [];
  });
  return {
    columns: ['Left out because', 'Nodes', 'Directions'],
    rows,
    footnote: 'An idle node counts under whichever of its edges comes nearest to being usable.',
  };
}

export interface NodeDistribution {
  column: NumberColumn;
  title: string;
  bins: (Bin & { label: string })[];
}

const TITLES: Record<string, string> = {
  degree: 'Nodes by peers',
  capacity: 'Nodes by capacity',
  intercepted: 'Honest nodes by share seen',
  suspicion: 'Honest nodes by suspicion',
};

export function distributionsOf(columns: NodeColumn[], rows: Int32Array): NodeDistribution[] {
  return columns.flatMap((column) => {
    if (column.format === 'text' || column.isImported || !column.values) return [];
    if (!Object.hasOwn(BIN_STARTS, column.name)) return [];
    const bins = binsOf(column, rows).map((bin) => ({ ...bin, label: binLabel(column, bin) }));
    return { column, title: TITLES[column.name], bins };
  });
}

function binLabel(column: NumberColumn, { from, to }: Bin): string {
  const shown = (value: number) =>
    column.format === 'sat' ? `${value / 1e8} BTC` : formatValue(column, value);
  if (to === null) return `${shown(from)} or more`;
  if (from === 0) return `under ${shown(to)}`;
  if (column.format === 'count') return to === from + 1 ? shown(from) : `${from}–${to - 1}`;
  return `${shown(from).replace(/%| BTC/, '')}–${shown(to)}`;
}

export function distributionTable({ title, bins }: NodeDistribution): Table {
  return { columns: [title, ''], rows: bins.map((bin) => [bin.label, formatCount(bin.nodes)]) };
}
