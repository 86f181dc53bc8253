import type { Positions, Topology } from '../../engine/graph/topology';
import { circle } from '../../engine/networks/shapes';

export function arrange(
  topology: Topology,
  _input: { headStartMs: number },
  _report: (frame: Positions) => void,
): Positions {
  return circle(topology.ids.length);
}
