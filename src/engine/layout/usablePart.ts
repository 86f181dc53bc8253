import type { Positions } from '../graph/topology';
import type { Graph } from '../graph/usableGraph';
import { adaptLayout } from './adapt';
import { layoutFrames } from './layout';

/** The usable graph as it is drawn, in the topology's numbering. */
export interface UsablePart {
  /** Those of idle nodes mean nothing. */
  positions: Positions;
  source: Int32Array;
  target: Int32Array;
  /** Set when the positions were made for another picture. */
  isKept?: true;
}

function arcsOf({ topologyNode, tails, heads }: Graph) {
  const [source, target] = [tails, heads].map((ends) => ends.map((node) => topologyNode[node]));
  return { source, target };
}

/** The part on the network's own positions, or on an earlier part's. Null if it needs a layout. */
export function keptPart(
  graph: Graph,
  own: Positions | null,
  earlier?: UsablePart,
): UsablePart | null {
  if (own) return { positions: own, ...arcsOf(graph), isKept: true };
  if (!earlier) return null;
  const arcs = arcsOf(graph);
  const positions = adaptLayout(earlier, { ids: graph.topology.ids, ...arcs }, graph.topologyNode);
  return positions && { positions, ...arcs, isKept: true };
}

/** Lays out only what takes part. */
export function* usableFrames(graph: Graph): Generator<UsablePart> {
  const { topology, topologyNode, tails, heads, ids } = graph;
  const arcs = arcsOf(graph);
  for (const frame of layoutFrames({ ids, source: tails, target: heads })) {
    const positions = new Float32Array(2 * topology.ids.length);
    for (let node = 0; node < ids.length; node++) {
      positions.set(frame.subarray(2 * node, 2 * node + 2), 2 * topologyNode[node]);
    }
    yield { positions, ...arcs };
  }
}
