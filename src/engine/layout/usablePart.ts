import type { Positions } from '../graph/topology';
import type { Graph } from '../graph/usableGraph';
import { layoutFrames } from './layout';

/** The usable graph as it is drawn, in the topology's numbering. */
export interface UsablePart {
  /** Those of idle nodes mean nothing. */
  positions: Positions;
  source: Int32Array;
  target: Int32Array;
}

/** Lays out only what takes part, unless the network has positions of its own. */
export function* usableFrames(graph: Graph, own: Positions | null): Generator<UsablePart> {
  const { topology, topologyNode, tails, heads, ids } = graph;
  const [source, target] = [tails, heads].map((ends) => ends.map((node) => topologyNode[node]));
  if (own) {
    yield { positions: own, source, target };
    return;
  }
  for (const frame of layoutFrames({ ids, source: tails, target: heads })) {
    const positions = new Float32Array(2 * topology.ids.length);
    for (let node = 0; node < ids.length; node++) {
      positions.set(frame.subarray(2 * node, 2 * node + 2), 2 * topologyNode[node]);
    }
    yield { positions, source, target };
  }
}
