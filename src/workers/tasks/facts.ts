import type { Topology } from '../../engine/graph/topology';
import { factsOf } from '../../engine/nodes/facts';
import { graphOf } from '../../engine/schemes/graphOf';
import type { Settings } from '../../engine/schemes/settings';

/** Apart from the other tasks about nodes, since the first screen needs it and none of their filters. */
export function ofNodes(topology: Topology, settings: Settings) {
  return factsOf(graphOf(topology, settings));
}
