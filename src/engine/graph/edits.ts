import { indices, like, picked } from '../arrays';
import {
  EDGE_FIELDS,
  type EdgeValues,
  MAX_EDGES,
  MAX_NODES,
  type Positions,
  refuseOverLimit,
  type Topology,
} from './topology';

/** A drawing that has been laid out. Edits return a new one, and share what they leave alone. */
export interface PlacedDrawing {
  topology: Topology;
  positions: Positions;
}

type Column = Int32Array | Uint8Array | Float32Array | Float64Array;

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

/** The first of a, b, … z, a2, b2, … that is nobody's id or alias. */
export function unusedId({ ids, labels }: Topology): string {
  const used = new Set(ids.concat(labels));
  for (let count = 0; ; count++) {
    const round = Math.floor(count / LETTERS.length);
    const id = `${LETTERS[count % LETTERS.length]}${round > 0 ? round + 1 : ''}`;
    if (!used.has(id)) return id;
  }
}

/** The new node is the last. */
export function addNode(
  { topology, positions }: PlacedDrawing,
  id: string,
  { x, y }: { x: number; y: number },
): PlacedDrawing {
  return { topology: withNodes(topology, [id], ['']), positions: joined(positions, [x, y]) };
}

export function moveNodes(
  { topology, positions }: PlacedDrawing,
  nodes: readonly number[],
  by: { x: number; y: number },
): PlacedDrawing {
  const moved = positions.slice();
  for (const node of nodes) {
    moved[2 * node] += by.x;
    moved[2 * node + 1] += by.y;
  }
  return { topology, positions: moved };
}

/** Sets the alias. The id stays, and with it every reference to the node. */
export function renameNode(topology: Topology, node: number, label: string): Topology {
  return { ...topology, labels: topology.labels.map((old, at) => (at === node ? label : old)) };
}

/** Their edges go with them. */
export function deleteNodes(
  { topology, positions }: PlacedDrawing,
  nodes: readonly number[],
): PlacedDrawing {
  const kept = allBut(topology.ids.length, nodes);
  const renumbered = new Int32Array(topology.ids.length).fill(-1);
  for (let node = 0; node < kept.length; node++) renumbered[kept[node]] = node;
  const source = picked(renumbered, topology.source);
  const target = picked(renumbered, topology.target);
  const keptEdges = indicesWhere(source.length, (edge) => source[edge] >= 0 && target[edge] >= 0);
  return {
    topology: {
      ...withOnlyEdges({ ...topology, source, target }, keptEdges),
      ids: Array.from(kept, (node) => topology.ids[node]),
      labels: Array.from(kept, (node) => topology.labels[node]),
      attributes: mapAttributes(topology, (column) => picked(column, kept)),
      ...mapTexts(topology, (column) => Array.from(kept, (node) => column[node])),
    },
    positions: new Float32Array(2 * kept.length).map(
      (_, i) => positions[2 * kept[i >> 1] + (i & 1)],
    ),
  };
}

/** Adds one edge for each [source, target]. With `twoWay`, each is a channel. */
export function addEdges(
  topology: Topology,
  pairs: readonly (readonly [number, number])[],
  values: EdgeValues,
): Topology {
  const repeated = (value: number) => pairs.map(() => value);
  const fields: Topology['fields'] = {};
  for (const field of EDGE_FIELDS) {
    const value = values[field];
    if (value !== undefined) fields[field] = Float64Array.from(repeated(value));
  }
  return withEdges(topology, {
    source: Int32Array.from(pairs, ([source]) => source),
    target: Int32Array.from(pairs, ([, target]) => target),
    twoWay: Uint8Array.from(repeated(values.twoWay ? 1 : 0)),
    disabled: Uint8Array.from(repeated(values.disabled ? 1 : 0)),
    fields,
  });
}

/** NaN clears a field. `reversed` swaps the ends. */
export function changeEdge(
  topology: Topology,
  edge: number,
  change: EdgeValues & { reversed?: boolean },
): Topology {
  const changed = { ...topology, fields: { ...topology.fields } };
  for (const flag of ['twoWay', 'disabled'] as const) {
    if (change[flag] !== undefined) changed[flag] = replaced(topology[flag], edge, +change[flag]);
  }
  if (change.reversed) {
    changed.source = replaced(topology.source, edge, topology.target[edge]);
    changed.target = replaced(topology.target, edge, topology.source[edge]);
  }
  for (const field of EDGE_FIELDS) {
    const value = change[field];
    if (value === undefined) continue;
    const column = topology.fields[field] ?? absent(topology.source.length);
    changed.fields[field] = replaced(column, edge, value);
    if (changed.fields[field].every(Number.isNaN)) delete changed.fields[field];
  }
  return changed;
}

export function deleteEdges(topology: Topology, edges: readonly number[]): Topology {
  return withOnlyEdges(topology, allBut(topology.source.length, edges));
}

/** In either direction. */
export function edgesBetween({ source, target }: Topology, a: number, b: number): number[] {
  const joins = (edge: number) =>
    (source[edge] === a && target[edge] === b) || (source[edge] === b && target[edge] === a);
  return [...indicesWhere(source.length, joins)];
}

/**
 * Adds another network's edges. Its nodes are matched by id, then by alias; the others are added
 * last, in a spiral of the given radius.
 */
export function merge(
  { topology, positions }: PlacedDrawing,
  added: Topology,
  around: { x: number; y: number; radius: number },
): PlacedDrawing {
  const known = new Map<string, number>();
  for (const names of [topology.labels, topology.ids]) {
    for (let node = 0; node < names.length; node++) known.set(names[node], node);
  }
  const fresh: number[] = [];
  const nodeOf = Int32Array.from(
    added.ids,
    (id, node) => known.get(id) ?? topology.ids.length + fresh.push(node) - 1,
  );
  const places = fresh.flatMap((_, count) => {
    const angle = count * Math.PI * (3 - Math.sqrt(5));
    const radius = around.radius * Math.sqrt((count + 0.5) / fresh.length);
    return [around.x + radius * Math.cos(angle), around.y + radius * Math.sin(angle)];
  });
  const grown = withNodes(
    topology,
    fresh.map((node) => added.ids[node]),
    fresh.map((node) => added.labels[node]),
  );
  const ends = { source: picked(nodeOf, added.source), target: picked(nodeOf, added.target) };
  return {
    topology: withEdges(grown, { ...added, ...ends }),
    positions: joined(positions, places),
  };
}

export function withNodes(topology: Topology, ids: string[], labels: string[]): Topology {
  refuseOverLimit(topology.ids.length + ids.length, MAX_NODES, 'nodes');
  return {
    ...topology,
    ids: topology.ids.concat(ids),
    labels: topology.labels.concat(labels),
    attributes: mapAttributes(topology, (column) => joined(column, absent(ids.length))),
    ...mapTexts(topology, (column) => column.concat(ids.map(() => ''))),
  };
}

export function withEdges(
  topology: Topology,
  added: Omit<Topology, 'ids' | 'labels' | 'attributes'>,
): Topology {
  refuseOverLimit(topology.source.length + added.source.length, MAX_EDGES, 'edges');
  const fields: Topology['fields'] = {};
  for (const field of EDGE_FIELDS) {
    if (!topology.fields[field] && !added.fields[field]) continue;
    fields[field] = joined(
      topology.fields[field] ?? absent(topology.source.length),
      added.fields[field] ?? absent(added.source.length),
    );
  }
  return {
    ...topology,
    source: joined(topology.source, added.source),
    target: joined(topology.target, added.target),
    twoWay: joined(topology.twoWay, added.twoWay),
    disabled: joined(topology.disabled, added.disabled),
    fields,
  };
}

function withOnlyEdges(topology: Topology, kept: Int32Array): Topology {
  const fields: Topology['fields'] = {};
  for (const field of EDGE_FIELDS) {
    const column = topology.fields[field] && picked(topology.fields[field], kept);
    if (column && !column.every(Number.isNaN)) fields[field] = column;
  }
  return {
    ...topology,
    source: picked(topology.source, kept),
    target: picked(topology.target, kept),
    twoWay: picked(topology.twoWay, kept),
    disabled: picked(topology.disabled, kept),
    fields,
  };
}

function mapAttributes({ attributes }: Topology, change: (column: Float64Array) => Float64Array) {
  return new Map([...attributes].map(([name, column]) => [name, change(column)]));
}

function mapTexts({ texts }: Topology, change: (column: string[]) => string[]) {
  return texts && { texts: new Map([...texts].map(([name, column]) => [name, change(column)])) };
}

function indicesWhere(length: number, holds: (index: number) => boolean): Int32Array {
  const found = indices(length);
  let count = 0;
  for (let index = 0; index < length; index++) if (holds(index)) found[count++] = index;
  return found.subarray(0, count);
}

function allBut(length: number, dropped: readonly number[]): Int32Array {
  const isDropped = new Uint8Array(length);
  for (const index of dropped) isDropped[index] = 1;
  return indicesWhere(length, (index) => !isDropped[index]);
}

function absent(length: number): Float64Array {
  return new Float64Array(length).fill(Number.NaN);
}

function joined<T extends Column>(column: T, more: ArrayLike<number>): T {
  const both = like(column, column.length + more.length);
  both.set(column);
  both.set(more, column.length);
  return both;
}

function replaced<T extends Column>(column: T, index: number, value: number): T {
  const copy = joined(column, []);
  copy[index] = value;
  return copy;
}
