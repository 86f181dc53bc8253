import { findArc } from '../../../graph/digraph';
import type { Graph } from '../../../graph/usableGraph';
import { feeMsat, type Policy } from './policies';

// The scorer's defaults in LDK 0.2.5.
const BASE_PENALTY_MSAT = 1024;
const BASE_PENALTY_RATE = 131_072 / 2 ** 30;
const ANTI_PROBING_PENALTY_MSAT = 250;
const LIQUIDITY_PENALTY_MSAT = 10_000;
const LIQUIDITY_PENALTY_RATE = 1250 / 2 ** 20;

/** LDK's first search fills at most this share of a channel. */
const SATURATION_SHARE = 1 / 4;
/** Above any fee that LDK would pay, so that such an edge is taken only when no other will do. */
const SATURATED_MSAT = 2 ** 38;
const ONE_SIDED_MSAT = 2 ** 44;

export function ldkCost(graph: Graph, amountMsat: number) {
  const twoSided = twoSidedArcs(graph);
  return (policy: Policy) =>
    feeMsat(policy, amountMsat) +
    ldkPenaltyMsat(policy, amountMsat) +
    (amountMsat > SATURATION_SHARE * policy.capacityMsat ? SATURATED_MSAT : 0) +
    (twoSided[policy.arc] ? 0 : ONE_SIDED_MSAT);
}

/** LDK ignores a channel until both ends have published a policy, even a disabled one. */
function twoSidedArcs(graph: Graph): Uint8Array {
  const { ids, source, target, twoWay } = graph.topology;
  const nodeOf = new Int32Array(ids.length).fill(-1);
  for (let node = 0; node < graph.nodeCount; node++) nodeOf[graph.topologyNode[node]] = node;
  const twoSided = new Uint8Array(graph.heads.length);
  const answer = (tail: number, head: number) => {
    const arc = tail < 0 ? -1 : findArc(graph, tail, head);
    if (arc >= 0) twoSided[arc] = 1;
  };
  for (let edge = 0; edge < source.length; edge++) {
    answer(nodeOf[target[edge]], nodeOf[source[edge]]);
    if (twoWay[edge]) answer(nodeOf[source[edge]], nodeOf[target[edge]]);
  }
  return twoSided;
}

function ldkPenaltyMsat({ capacityMsat, maxHtlcMsat }: Policy, amountMsat: number): number {
  const capacityKnown = capacityMsat < Infinity;
  const share = amountMsat / (capacityKnown ? capacityMsat : maxHtlcMsat);
  const probability =
    ((64 / 78) * (liquidityBelow(1) - liquidityBelow(share))) /
    (liquidityBelow(1) - liquidityBelow(0));
  const doubt = -Math.log10(Math.max(0.01, probability));
  return (
    BASE_PENALTY_MSAT +
    Math.floor(BASE_PENALTY_RATE * amountMsat) +
    (capacityKnown && maxHtlcMsat >= capacityMsat / 2 ? ANTI_PROBING_PENALTY_MSAT : 0) +
    Math.floor(doubt * (LIQUIDITY_PENALTY_MSAT + LIQUIDITY_PENALTY_RATE * amountMsat))
  );
}

/** The integral of LDK's density for a channel's balance, which is highest at both ends. */
function liquidityBelow(share: number): number {
  return (share - 0.5) ** 9 + (share - 0.5) / 256;
}
