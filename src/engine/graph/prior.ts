import { InputError } from '../errors';
import type { Graph } from '../graph/usableGraph';

/** Each node's prior weight: 'uniform', 'degree', 'capacity' or a node attribute's name. */
export function priorWeights(graph: Graph, name: string): Float64Array {
  if (name === 'uniform') return new Float64Array(graph.nodeCount).fill(1);
  if (name === 'degree') return Float64Array.from(graph.degree);
  const { attributes, fields } = graph.topology;
  if (name === 'capacity' && fields.capacitySat) return capacities(graph, fields.capacitySat);

  const column = attributes.get(name);
  if (!column) {
    const offered = ['uniform', 'degree', ...(fields.capacitySat ? ['capacity'] : [])];
    throw new InputError(
      `This network has no "${name}" to use as a prior. Choose one of: ${[...offered, ...attributes.keys()].join(', ')}.`,
    );
  }
  return Float64Array.from(graph.topologyNode, (row, node) => {
    if (Number.isNaN(column[row])) return 1;
    if (column[row] >= 0 && Number.isFinite(column[row])) return column[row];
    throw new InputError(
      `Node "${graph.ids[node]}" has ${name} = ${column[row]}, but a prior weight must be 0 or more.`,
    );
  });
}

/** The capacity of the usable arcs that leave each node. */
function capacities({ nodeCount, arcOfEdge, tails }: Graph, capacitySat: Float64Array) {
  const total = new Float64Array(nodeCount);
  arcOfEdge.forEach((arc, direction) => {
    if (arc >= 0) total[tails[arc]] += capacitySat[direction >> 1] || 0;
  });
  return total;
}
