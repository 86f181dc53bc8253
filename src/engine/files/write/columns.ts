import { EDGE_FIELDS, type Positions, type Topology } from '../../graph/topology';
import { EDGE_NAMES, nodeRole } from '../graphs/attributeNames';
import { columnKey } from '../table';

/** One number for each node or edge of the topology. NaN is absent. */
export interface Column {
  name: string;
  values: ArrayLike<number>;
}

/** '' is absent. */
export interface TextColumn {
  name: string;
  values: string[];
}

export interface Export {
  topology: Topology;
  positions: Positions | null;
  nodeColumns: Column[];
  textColumns: TextColumn[];
  edgeColumns: Column[];
}

export function exportOf(
  topology: Topology,
  positions: Positions | null,
  results: Column[],
): Export {
  // A fresh result replaces the one that an earlier export left behind as an attribute.
  const byName = new Map<string, ArrayLike<number>>(topology.attributes);
  for (const { name, values } of results) byName.set(name, values);
  const named = <Values>([name, values]: [string, Values]) => ({
    name: nodeRole(name) || columnKey(name) === 'kind' ? `node ${name}` : name,
    values,
  });
  const nodeColumns = [...byName].map(named);
  const textColumns = [...(topology.texts ?? [])].filter(([name]) => !byName.has(name)).map(named);
  const edgeColumns = EDGE_FIELDS.flatMap((field) => {
    const values = topology.fields[field];
    return values ? [{ name: EDGE_NAMES[field][0], values }] : [];
  });
  return { topology, positions, nodeColumns, textColumns, edgeColumns };
}

/** Nine digits restore a single-precision number exactly. */
export function pointAt(positions: Positions, node: number): number[] {
  return [0, 1].map((axis) => Number(positions[2 * node + axis].toPrecision(9)));
}
