import type { Growth } from '../graph/growth';
import type { EdgeValues } from '../graph/topology';
import type { Graph } from '../graph/usableGraph';
import { usualTermsIn } from '../scenario/usualTerms';

/**
 * Makes both ways of a Sybil's channel, which limits no amount. The Sybil asks no fee and the least
 * timelock in the network, and its peer its own medians.
 */
export function channelsIn(graph: Graph) {
  const { fields } = graph.topology;
  const free: EdgeValues = {};
  for (const field of ['weight', 'baseFeeMsat', 'feePpm'] as const) {
    if (fields[field]) free[field] = 0;
  }
  const timelocks = fields.timelockBlocks?.filter(
    (blocks, edge) => graph.arcOfEdge[2 * edge] >= 0 && Number.isFinite(blocks),
  );
  if (timelocks?.length) free.timelockBlocks = timelocks.reduce((a, b) => Math.min(a, b));
  const termsOf = usualTermsIn(graph, 'lower');
  return (sybil: string, peer: string): Growth['edges'] => [
    { from: sybil, to: peer, ...free },
    { from: peer, to: sybil, ...termsOf(peer) },
  ];
}
