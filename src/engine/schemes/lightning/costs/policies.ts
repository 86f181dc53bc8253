import { bucketBy } from '../../../arrays';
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

/**
 * Visits the policy of each usable direction of each edge. Parallel edges share their `arc`, and
 * with `merge` they count as one.
 */
export function forEachPolicy(
  { topology, arcOfEdge, heads }: Graph,
  merge: ((later: Policy, earlier: Policy) => Policy) | null,
  visit: (policy: Policy) => void,
): void {
  const { offsets, order } = bucketBy(arcOfEdge, heads.length);
  for (let arc = 0; arc < heads.length; arc++) {
    let policy = policyOf(topology, order[offsets[arc]] >> 1, arc);
    for (let i = offsets[arc] + 1; i < offsets[arc + 1]; i++) {
      const parallel = policyOf(topology, order[i] >> 1, arc);
      if (!merge) visit(policy);
      policy = merge ? merge(parallel, policy) : parallel;
    }
    visit(policy);
  }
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
