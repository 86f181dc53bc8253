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

/** The usable arcs of the network itself, with the edges that the scenario adds and gives up. */
export function usableOutline(topology: Topology, part: UsablePart): Outline {
  const { ids, added } = topology;
  if (!added) return outlineOfEdges(part, ids.length);
  const [source, target] = (['source', 'target'] as const).map((end) =>
    Int32Array.from([...part[end], ...topology[end].subarray(added.firstEdge)]),
  );
  const pairOf = (a: number, b: number) => Math.min(a, b) * ids.length + Math.max(a, b);
  const givenUp = new Set(
    Array.from(added.removed ?? [], (edge) => pairOf(topology.source[edge], topology.target[edge])),
  );
  const disabled = Uint8Array.from(source, (from, arc) =>
    Number(givenUp.has(pairOf(from, target[arc]))),
  );
  const twoWay = new Uint8Array(source.length);
  twoWay.set(topology.twoWay.subarray(added.firstEdge), part.source.length);
  return outlineOfEdges({ source, target, disabled, twoWay }, ids.length);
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
