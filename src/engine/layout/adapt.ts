import { indices, sum } from '../arrays';
import { outDegree, packArcs, successorsOf, undirected } from '../graph/digraph';
import type { Positions } from '../graph/topology';
import { createRandom } from '../random';
import type { Skeleton } from './components';

/** The shares of the new picture's nodes, and of the earlier one's, that must be in both. */
const IN_COMMON = { ofNew: 0.8, ofEarlier: 0.5 };

/**
 * Keeps an earlier part's nodes where they are, and puts each other one of `nodes` near a neighbour,
 * or else at the rim. Null where the two are so unlike that a layout of its own is better.
 */
export function adaptLayout(
  earlier: Omit<Skeleton, 'ids'> & { positions: Positions },
  { ids, source, target }: Skeleton,
  nodes: Int32Array = indices(ids.length),
): Positions | null {
  const isPlaced = new Uint8Array(ids.length);
  for (const ends of [earlier.source, earlier.target]) for (const node of ends) isPlaced[node] = 1;
  const reached = Array.from(nodes.filter((node) => isPlaced[node]));
  const needed = Math.max(IN_COMMON.ofNew * nodes.length, IN_COMMON.ofEarlier * sum(isPlaced));
  if (reached.length < needed) return null;
  if (reached.length === nodes.length) return earlier.positions;

  const positions = earlier.positions.slice();
  const pointOf = (node: number) => [positions[2 * node], positions[2 * node + 1]];
  const rim = 2 + reached.reduce((most, node) => Math.max(most, Math.hypot(...pointOf(node))), 0);
  const random = createRandom(0, 'layout');
  const place = (node: number, [x, y]: number[], distance: number) => {
    const angle = 2 * Math.PI * random();
    positions.set([x + distance * Math.cos(angle), y + distance * Math.sin(angle)], 2 * node);
    isPlaced[node] = 1;
    reached.push(node);
  };
  const graph = undirected(packArcs(ids.length, source, target).digraph);
  let next = 0;
  for (const start of nodes) {
    for (; next < reached.length; next++) {
      const near = reached[next];
      // A layout gives each node about a unit of radius, and a hub room for its neighbours.
      const room = Math.sqrt(outDegree(graph, near)) / 2;
      for (const node of successorsOf(graph, near))
        if (!isPlaced[node]) place(node, pointOf(near), 1 + room * Math.sqrt(random()));
    }
    if (!isPlaced[start]) place(start, [0, 0], rim);
  }
  return positions;
}
