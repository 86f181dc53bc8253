import { indices, sum } from '../../arrays';
import { type Digraph, outDegree } from '../../graph/digraph';

/** What a sample of the trees says of them all. */
export interface RouteSizes {
  vertices: number;
  tiedShare: number;
  keptShare: number;
}

/** Rough times on one core, fitted to real snapshots and generated shapes. */
const SECONDS_PER_VERTEX = {
  breadthFirst: 1.7e-8,
  cheapest: 4.5e-8,
  cheapestWithoutHubs: 9e-8,
  best: 4e-7,
  pass: 1.8e-8,
  tiedPass: 3.5e-8,
};
const HUBS = { share: 0.01, leastShareOfArcs: 0.05 };
/** Where all routes tie, a payment leaves its last adversary in about this many more ways. */
const CELLS_PER_TIE = 30;

/** How long it takes to find all routes, and to make one pass over them. */
export function routeTimes(
  arcs: Digraph,
  search: 'breadthFirst' | 'cheapest' | 'best',
  { vertices, tiedShare, keptShare }: RouteSizes,
  cellsPerBatch: number,
) {
  const { pass, tiedPass } = SECONDS_PER_VERTEX;
  const ofHubs = hubsShareOf(arcs);
  const lacksHubs = search === 'cheapest' && ofHubs < HUBS.leastShareOfArcs;
  const seconds = vertices * SECONDS_PER_VERTEX[lacksHubs ? 'cheapestWithoutHubs' : search];
  // Trees that are not kept are computed once for the arrivals, and again for each batch of cells.
  const cells = vertices * ofHubs * (1 + CELLS_PER_TIE * tiedShare ** 2);
  const repeats = (1 - keptShare) * (1 + Math.ceil(cells / cellsPerBatch));
  const passSeconds = vertices * (pass + tiedPass * tiedShare ** 2) + repeats * seconds;
  return { seconds, passSeconds };
}

/** The share of the arcs that leave the best connected nodes, which are the usual adversaries. */
function hubsShareOf(arcs: Digraph): number {
  const degrees = indices(arcs.nodeCount).map((node) => outDegree(arcs, node));
  const hubs = degrees.sort().subarray(Math.floor((1 - HUBS.share) * degrees.length));
  return sum(hubs) / (arcs.heads.length || 1);
}
