import { findArc } from '../../../graph/digraph';
import { hasFeePolicies } from '../../../graph/topology';
import type { Graph } from '../../../graph/usableGraph';
import { latestPer } from '../../../memo';
import type { LightningSettings } from '../parameters';
import { arcCosts } from './arcCosts';
import { feeMsat, policyOf } from './policies';

const latestEdges = latestPer<Graph, Int32Array>();

/**
 * What each node of a route keeps, or null on a network without fees. By BOLT 7 a relay charges on
 * the amount that it sends on, which includes the fees of the relays after it.
 */
export function routeFeesMsat(
  graph: Graph,
  { cost, amount }: Pick<LightningSettings, 'cost' | 'amount'>,
  path: number[],
): number[] | null {
  if (!hasFeePolicies(graph.topology)) return null;
  const edges = latestEdges(graph, [cost, amount], () => arcCosts(graph, cost, amount).edges);
  const fees = path.map(() => 0);
  let sentOnMsat = Math.round(amount * 1000);
  for (let relay = path.length - 2; relay > 0; relay--) {
    const arc = findArc(graph, path[relay], path[relay + 1]);
    fees[relay] = feeMsat(policyOf(graph.topology, edges[arc], arc), sentOnMsat);
    sentOnMsat += fees[relay];
  }
  return fees;
}
