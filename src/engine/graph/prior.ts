import { InputError } from '../errors';
import { isEndpoint } from './growth';
import type { Graph } from './usableGraph';

/**
 * Each node's prior weight: 'uniform', 'degree', 'capacity' or a node attribute's name. A wallet
 * weighs the median of the network's own nodes, and adds nothing to its host's weight.
 */
export function priorWeights(graph: Graph, name: string): Float64Array {
  if (name === 'uniform') return new Float64Array(graph.nodeCount).fill(1);
  const { topology, topologyNode } = graph;
  const weights = measuredWeights(graph, name);
  if (!topology.added) return weights;
  const { firstNode } = topology.added;
  const own = weights.filter((_, node) => topologyNode[node] < firstNode).sort();
  const median = own[(own.length - 1) >> 1];
  return weights.map((weight, node) =>
    isEndpoint(topology, topologyNode[node]) ? median : weight,
  );
}

function measuredWeights(graph: Graph, name: string): Float64Array {
  if (name === 'degree') return announcedDegrees(graph);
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

function announcedDegrees({ degree, tails, heads, topology, topologyNode }: Graph): Float64Array {
  const announced = Float64Array.from(degree);
  heads.forEach((head, arc) => {
    if (isEndpoint(topology, topologyNode[head])) announced[tails[arc]]--;
  });
  return announced;
}

/** The capacity of the usable arcs that leave each node. */
function capacities({ nodeCount, arcOfEdge, tails }: Graph, capacitySat: Float64Array) {
  const total = new Float64Array(nodeCount);
  arcOfEdge.forEach((arc, direction) => {
    if (arc >= 0) total[tails[arc]] += capacitySat[direction >> 1] || 0;
  });
  return total;
}
