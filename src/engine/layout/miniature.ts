import { bucketBy } from '../arrays';
import type { Positions, Topology } from '../graph/topology';

export const MINIATURE_SIZE = 48;
const MARGIN = 4;
const MOST_NODES = 60;
const MOST_EDGES = 150;

/** A network's picture in a few numbers, for a thumbnail. Edges are pairs of places in `points`. */
export interface Miniature {
  points: number[][];
  edges: number[][];
}

/** Of a large network it keeps the best connected nodes. `nodes` has the node of each point. */
export function miniatureOf({ ids, source, target }: Topology, positions: Positions) {
  const degrees = new Int32Array(ids.length);
  for (let edge = 0; edge < source.length; edge++) {
    degrees[source[edge]]++;
    degrees[target[edge]]++;
  }
  const most = degrees.reduce((a, b) => Math.max(a, b), 0);
  const { order } = bucketBy(
    degrees.map((degree) => most - degree),
    most + 1,
  );
  const nodes = Array.from(order.subarray(0, MOST_NODES));

  const [xs, ys] = [0, 1].map((axis) => nodes.map((node) => positions[2 * node + axis]));
  const span = (values: number[]) => Math.max(...values) - Math.min(...values);
  const scale = (MINIATURE_SIZE - 2 * MARGIN) / (Math.max(span(xs), span(ys)) || 1);
  const offset = (values: number[], at: number) =>
    Math.round(10 * scale * (values[at] - Math.min(...values) - span(values) / 2)) / 10;
  const middle = MINIATURE_SIZE / 2;
  const points = nodes.map((_, at) => [middle + offset(xs, at), middle - offset(ys, at)]);

  const places = new Int32Array(ids.length).fill(-1);
  for (const [at, node] of nodes.entries()) places[node] = at;
  const edges: number[][] = [];
  for (let edge = 0; edge < source.length && edges.length < MOST_EDGES; edge++) {
    const [from, to] = [places[source[edge]], places[target[edge]]];
    if (from >= 0 && to >= 0) edges.push([from, to]);
  }
  return { nodes, miniature: { points, edges } satisfies Miniature };
}
