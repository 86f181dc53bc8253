import { successorsOf, undirected } from '../graph/digraph';
import { isEndpoint } from '../graph/growth';
import type { Graph } from '../graph/usableGraph';
import { numberParameter } from '../parameters';
import type { NodeReport } from './nodeReport';

export const SUGGESTION_PARAMETERS = {
  candidates: numberParameter({
    label: 'Peers to try',
    help: 'How many new channels to try. Each takes one whole analysis.',
    default: 12,
    min: 1,
    max: 500,
    whole: true,
  }),
};

export interface Suggestion extends Candidate<string> {
  /** The node's report with this channel open; null until it has been tried. */
  report: NodeReport<string> | null;
}

export interface Candidate<Node = number> {
  peer: Node;
  why: 'well connected' | 'well hidden';
}

/**
 * Peers worth trying, since trying all would take one analysis each. A channel helps only if
 * routes use it and then blend in, so the lists take turns: the honest nodes with most channels,
 * and those whose own transactions are best hidden (`hiddenBits`, by node).
 */
export function candidatePeers(
  graph: Graph,
  node: number,
  hiddenBits: Float64Array,
  count: number,
): Candidate[] {
  const { degree } = graph;
  const taken = new Set([node, ...successorsOf(undirected(graph), node)]);
  // Adversaries, and nodes that cannot send, have no figure.
  const open = [...hiddenBits.keys()].filter(
    (peer) => hiddenBits[peer] >= 0 && !isEndpoint(graph.topology, graph.topologyNode[peer]),
  );
  // A peer with a single channel can offer no new way onwards.
  const reach = (peer: number) => hiddenBits[peer] * Math.log(degree[peer]);
  const lists = [
    { why: 'well hidden', peers: open.toSorted((a, b) => reach(b) - reach(a)).values() },
    { why: 'well connected', peers: open.toSorted((a, b) => degree[b] - degree[a]).values() },
  ] as const;
  const candidates: Candidate[] = [];
  while (candidates.length < count) {
    const { why, peers } = lists[candidates.length % 2];
    let peer = peers.next().value;
    while (peer !== undefined && taken.has(peer)) peer = peers.next().value;
    if (peer === undefined) break;
    taken.add(peer);
    candidates.push({ peer, why });
  }
  return candidates;
}
