import { sum } from '../arrays';
import type { Graph, Obstacle } from '../graph/usableGraph';
import type { NumberColumn } from './columns';

/** What of a network takes part, and why the rest does not. Edges count once for each direction. */
export interface Participation {
  nodes: number;
  nodesTakingPart: number;
  /** An idle node counts under the obstacle of whichever of its edges comes nearest to use. */
  idleNodes: Partial<Record<Obstacle | 'alone', number>>;
  directions: number;
  usableDirections: number;
  unusableDirections: Partial<Record<Obstacle, number>>;
}

const BY_NEARNESS = [
  'alone',
  'loop',
  'disabled',
  'stale',
  'capacity',
  'maximum',
  'minimum',
] as const;

export function participationOf(graph: Graph, obstacles: (Obstacle | null)[]): Participation {
  const { ids, source, target, twoWay } = graph.topology;
  const unusableDirections: Participation['unusableDirections'] = {};
  const nearest = new Uint8Array(ids.length);
  obstacles.forEach((obstacle, edge) => {
    if (!obstacle) return;
    unusableDirections[obstacle] = (unusableDirections[obstacle] ?? 0) + 1 + twoWay[edge];
    for (const end of [source[edge], target[edge]]) {
      nearest[end] = Math.max(nearest[end], BY_NEARNESS.indexOf(obstacle));
    }
  });
  const idleNodes: Participation['idleNodes'] = {};
  ids.forEach((id, node) => {
    const reason = BY_NEARNESS[nearest[node]];
    if (!graph.indexOfId.has(id)) idleNodes[reason] = (idleNodes[reason] ?? 0) + 1;
  });
  const directions = source.length + sum(twoWay);
  return {
    nodes: ids.length,
    nodesTakingPart: graph.nodeCount,
    idleNodes,
    directions,
    usableDirections: directions - sum(Object.values(unusableDirections)),
    unusableDirections,
  };
}

/** The nodes with a value from `from` up to, but without, `to`. The last bin has no end. */
export interface Bin {
  from: number;
  to: number | null;
  nodes: number;
}

/** The columns whose distributions the overview shows, each with the starts of its bins. */
export const BIN_STARTS: Record<string, number[]> = {
  degree: [1, 2, 3, 5, 10, 30, 100, 300],
  capacity: [0, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10],
  intercepted: [0, 0.01, 0.25, 0.5, 0.75, 0.9, 0.99],
  suspicion: [0, 0.001, 0.01, 0.05, 0.25, 0.5, 0.9],
};

/** Keeps a share that is a hair short of a bin's start, by rounding, in that bin. */
const ROUNDING = 1e-10;

export function binsOf({ name, values }: NumberColumn, rows: Int32Array): Bin[] {
  const starts = BIN_STARTS[name];
  const bins = starts.map((from, at) => ({ from, to: starts.at(at + 1) ?? null, nodes: 0 }));
  for (const row of rows) {
    const bin = bins.findLast(({ from }) => values !== null && values[row] + ROUNDING >= from);
    if (bin) bin.nodes++;
  }
  return bins;
}
