import { useMemo } from 'react';
import type { Suspect } from '../../../engine/analysis/observations';
import { formatShare } from '../../../engine/format';
import { nodesOf } from '../../../engine/graph/nodeNames';
import type { Topology } from '../../../engine/graph/topology';
import { FIGURES, formatCell, type NodeColumn } from '../../../engine/nodes/columns';
import type { LegendEntry, Shading } from '../../kit/canvas/scene';
import { isOver, type JobView } from '../../workspace/jobs';
import { useNodeColumns } from '../../workspace/queries/nodeColumns';
import { usePosterior } from '../../workspace/queries/observations';
import { useScreen, useShownOverlay } from '../../workspace/workspace';
import { type Look, shadeColumn } from './columnLooks';

/** The two colourings that are not columns. */
export const POSTERIOR = '#posterior';
export const NOTHING = '#nothing';

/** Away from the table's other columns, these need longer names. They are on offer everywhere. */
export const EXPOSURE_LABELS = new Map([
  ['intercepted', 'Share intercepted'],
  ['named', 'Share named'],
  ['entropy', 'Mean entropy'],
]);
const EXPOSURE_WORDS = new Map([
  ['intercepted', 'intercepted'],
  ['named', 'named'],
  ['suspicion', 'suspicion'],
  ['entropy', 'on average'],
]);

export const labelOf = ({ name, label }: NodeColumn) => EXPOSURE_LABELS.get(name) ?? label;

export interface Colouring {
  by: string;
  shading: Shading | null;
  legend: LegendEntry[];
  /** Why the colours are missing or out of date. */
  remark?: string;
  describeNode(node: number): string[];
}

/** The network's columns, worked out as far as the named one needs. */
export function useColumn(topology: Topology, name: string) {
  const depth = EXPOSURE_WORDS.has(name)
    ? 'exposure'
    : Object.hasOwn(FIGURES, name)
      ? 'all'
      : 'network';
  const { table, job } = useNodeColumns(depth);
  const columns = table?.topology === topology ? table.columns : [];
  return { columns, column: columns.find((one) => one.name === name), job };
}

export function useColouring(topology: Topology, chosen: string): Colouring {
  const override = useShownOverlay('posterior');
  const posterior = usePosterior().value;
  // A story needs its own colours. A page's suspects are only what "Posterior" means there.
  const isStory = useScreen(({ story }) => story !== null);
  const by = override && isStory ? POSTERIOR : chosen;
  const { columns, column, job } = useColumn(topology, by);
  const suspects = by === POSTERIOR ? (override ?? posterior) : undefined;
  const look = useMemo(() => {
    if (column) return shadeColumn(column, labelOf(column));
    return suspects?.length ? shadePosterior(topology, suspects) : null;
  }, [topology, suspects, column]);

  const describeNode = (node: number) => {
    if (!look) return [];
    if (column) return column.isStale ? [] : describeColumns(columns, column, node);
    const chance = look.shading.values[node];
    return [chance > 0 ? `Posterior ${formatShare(chance)}` : 'Not a suspect'];
  };
  const isLate = column && (!look || column.isStale);
  return {
    ...{ by, describeNode, shading: look?.shading ?? null, legend: look?.legend ?? [] },
    remark: isLate ? whyLate(job, look !== null) : undefined,
  };
}

function whyLate({ status, message }: JobView<unknown>, hasColours: boolean): string {
  if (isOver(status)) return message ?? 'No result to colour by.';
  return hasColours ? 'Updating…' : 'Colours follow the result…';
}

function shadePosterior(topology: Topology, suspects: Suspect<string>[]): Look {
  const values = new Float64Array(topology.ids.length).fill(Number.NaN);
  let strongest = 0;
  for (const { node: id, probability } of suspects) {
    for (const node of nodesOf(topology, [id])) values[node] = probability || Number.NaN;
    strongest = Math.max(strongest, probability);
  }
  return {
    shading: { values, faintest: 0, strongest, isPosterior: true },
    legend: [
      { kind: 'ramp', label: 'Posterior', ends: [0, strongest].map((end) => formatShare(end)) },
    ],
  };
}

/** One measure of exposure brings the others with it. */
function describeColumns(columns: NodeColumn[], shown: NodeColumn, node: number): string[] {
  const told = EXPOSURE_WORDS.has(shown.name)
    ? columns.filter(({ name }) => EXPOSURE_WORDS.has(name))
    : [shown];
  return told.flatMap((column) => {
    const [value, words] = [formatCell(column, node), EXPOSURE_WORDS.get(column.name)];
    if (value === '') return [];
    return words ? `${value} ${words}` : `${column.label}: ${value}`;
  });
}
