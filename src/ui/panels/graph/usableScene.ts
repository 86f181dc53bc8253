import type { Positions, Topology } from '../../../engine/graph/topology';
import type { UsablePart } from '../../../engine/layout/usablePart';
import { type Outline, outlineOfEdges } from '../../kit/canvas/outline';

/** How much of the view's height the controls above and below the network take. */
const CONTROLS_EM = 9;
const STRETCH = { least: 0.8, most: 2.2, step: 0.2 };

export interface ViewSize {
  width: number;
  height: number;
  fontSize: number;
}

/** The usable arcs of the network itself, and every edge that the scenario adds. */
export function usableOutline(topology: Topology, part: UsablePart): Outline {
  const firstAdded = topology.added?.firstEdge ?? topology.source.length;
  const [source, target] = (['source', 'target'] as const).map((end) => {
    const added = topology[end].subarray(firstAdded);
    const ends = new Int32Array(part[end].length + added.length);
    ends.set(part[end]);
    ends.set(added, part[end].length);
    return ends;
  });
  return outlineOfEdges({ source, target }, topology.ids.length);
}

/** What makes a round layout fill the view. It moves in steps, since each redraws the network. */
export function stretchFor({ width, height, fontSize }: ViewSize): number {
  const { least, most, step } = STRETCH;
  const aspect = width / Math.max(1, height - CONTROLS_EM * fontSize);
  return Math.min(most, Math.max(least, step * Math.round(aspect / step)));
}

/** Widened, and without the nodes that the outline leaves out. */
export function placeOutline({ radii }: Outline, positions: Positions, stretch: number): Positions {
  return positions.map((value, at) => {
    if (radii[at >> 1] === 0) return Number.NaN;
    return at % 2 === 0 ? stretch * value : value;
  });
}
