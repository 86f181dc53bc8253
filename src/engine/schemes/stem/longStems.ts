import { InputError } from '../../errors';
import { formatCount } from '../../format';
import { outDegree, successorsOf } from '../../graph/digraph';
import type { Stem } from './stem';

/** Up to this forwarding probability the coin alone ends stems soon enough. */
export const MAX_ORDINARY_PF = 0.999;
const MAX_HALF_LIFE_HOPS = 100_000;
const MAX_ARCS_SWEPT = 2e8;

/** How fast stems die out at the least, per hop, once they have passed `checkStemsEnd`. */
export function slowestDecay({ pf }: Stem): number {
  return Math.max(1 - pf, 1 / MAX_HALF_LIFE_HOPS);
}

/** The nodes whose stems can get to one of the predecessors. */
export function nodesReaching({ backward }: Stem, stops: Uint8Array, predecessors: Int32Array) {
  const nodes = new Set(predecessors.filter((node) => !stops[node]));
  for (const node of nodes) {
    for (const sender of successorsOf(backward, node)) if (!stops[sender]) nodes.add(sender);
  }
  return nodes;
}

/** Refuses stems that wander so long that the sweeps would seem to settle before they have. */
export function checkStemsEnd(stem: Stem, stops: Uint8Array, predecessors: Int32Array): void {
  const { graph, pf } = stem;
  if (pf <= MAX_ORDINARY_PF) return;
  const { nodeCount, offsets, heads } = graph;
  const nodes = Int32Array.from(nodesReaching(stem, stops, predecessors));
  const maxHops = Math.min(MAX_HALF_LIFE_HOPS, Math.ceil(MAX_ARCS_SWEPT / heads.length));
  let surviving = new Float64Array(nodeCount);
  let longer = new Float64Array(nodeCount);
  for (const node of nodes) surviving[node] = 1;
  for (let hops = 0; hops < maxHops; hops++) {
    let most = 0;
    for (const node of nodes) {
      let total = 0;
      for (let arc = offsets[node]; arc < offsets[node + 1]; arc++) total += surviving[heads[arc]];
      longer[node] = (pf * total) / outDegree(graph, node);
      most = Math.max(most, longer[node]);
    }
    if (most <= 0.5) return;
    [surviving, longer] = [longer, surviving];
  }
  throw new InputError(
    `With a forwarding probability of ${pf}, stems on this network can wander for over ${formatCount(maxHops)} hops. Use ${MAX_ORDINARY_PF} or less, or a hop limit.`,
  );
}
