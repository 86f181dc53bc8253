import { addEdges, changeEdge, deleteEdges, edgesBetween } from './edits';
import type { EdgeValues, Topology } from './topology';

/**
 * Draws an edge over whatever joins two nodes already. A missing direction is added, and a one-way
 * edge drawn over a two-way link makes that link one-way, on the terms that it had.
 */
export function join(topology: Topology, from: number, to: number, values: EdgeValues): Topology {
  const { source, twoWay, disabled } = topology;
  const edges = edgesBetween(topology, from, to).filter((edge) => !disabled[edge]);
  const leaves = (node: number) => edges.some((edge) => twoWay[edge] || source[edge] === node);
  if (!leaves(from) || (values.twoWay && !leaves(to))) {
    return addEdges(topology, [[from, to]], values);
  }
  if (values.twoWay || !leaves(to)) return topology;
  const narrow = (changed: Topology, edge: number) =>
    changeEdge(changed, edge, { twoWay: false, reversed: source[edge] === to });
  return deleteEdges(
    edges.filter((edge) => twoWay[edge]).reduce(narrow, topology),
    edges.filter((edge) => !twoWay[edge] && source[edge] === to),
  );
}
