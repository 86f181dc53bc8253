import { isEndpoint } from '../../../graph/growth';
import { type Pruning, prunedEdges } from '../../../graph/staleness';
import type { Topology } from '../../../graph/topology';
import type { Graph } from '../../../graph/usableGraph';

/** The terms on which one edge forwards. What is absent is 0, or infinite for an upper limit. */
export interface Policy {
  edge: number;
  arc: number;
  baseFeeMsat: number;
  feePpm: number;
  timelockBlocks: number;
  capacityMsat: number;
  minHtlcMsat: number;
  maxHtlcMsat: number;
}

/** One policy per usable direction of each edge; parallel edges share their `arc`. */
export function policiesOf({ topology, arcOfEdge }: Graph): Policy[] {
  const policies: Policy[] = [];
  for (let direction = 0; direction < arcOfEdge.length; direction++) {
    const arc = arcOfEdge[direction];
    if (arc >= 0) policies.push(policyOf(topology, direction >> 1, arc));
  }
  return policies;
}

/** Every enabled direction in the public graph, whatever it can carry. They have no `arc`. */
export function announcedPolicies(topology: Topology, prunes: Pruning): Policy[] {
  const { source, target, twoWay, disabled } = topology;
  const pruned = prunedEdges(topology, prunes);
  const policies: Policy[] = [];
  for (let edge = 0; edge < source.length; edge++) {
    if (disabled[edge] || pruned[edge] || source[edge] === target[edge]) continue;
    if (isEndpoint(topology, source[edge]) || isEndpoint(topology, target[edge])) continue;
    for (let way = 0; way <= twoWay[edge]; way++) policies.push(policyOf(topology, edge, -1));
  }
  return policies;
}

export function policyOf({ fields }: Topology, edge: number, arc: number): Policy {
  return {
    edge,
    arc,
    baseFeeMsat: fields.baseFeeMsat?.[edge] || 0,
    feePpm: fields.feePpm?.[edge] || 0,
    timelockBlocks: fields.timelockBlocks?.[edge] || 0,
    capacityMsat: 1000 * (fields.capacitySat?.[edge] || Infinity),
    minHtlcMsat: fields.minHtlcMsat?.[edge] || 0,
    maxHtlcMsat: fields.maxHtlcMsat?.[edge] || Infinity,
  };
}

/** floor(amount · ppm / 10^6), in two parts because the product can pass 2^53. */
export function partsPerMillion(amountMsat: number, ppm: number): number {
  return Math.floor(amountMsat / 1e6) * ppm + Math.floor(((amountMsat % 1e6) * ppm) / 1e6);
}

/** BOLT 7's fee for sending the amount out over this edge. */
export function feeMsat({ baseFeeMsat, feePpm }: Policy, amountMsat: number): number {
  return baseFeeMsat + partsPerMillion(amountMsat, feePpm);
}
