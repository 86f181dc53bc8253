import type { Graph } from '../../src/engine/graph/usableGraph';
import { clnCost, HOP_ROOM } from '../../src/engine/schemes/lightning/costs/cln';
import {
  failureCostMsat,
  hopCostMsat,
  LOCKED_FUNDS_RISK,
} from '../../src/engine/schemes/lightning/costs/eclair';
import {
  ldkPenaltyMsat,
  SATURATION_SHARE,
  twoSidedArcs,
} from '../../src/engine/schemes/lightning/costs/ldk';
import {
  attemptCostMsat,
  lndProbability,
  lndWeight,
  mergeParallel,
  OWN_CHANNEL_PROBABILITY,
} from '../../src/engine/schemes/lightning/costs/lnd';
import {
  feeMsat,
  type Policy,
  policiesOf,
} from '../../src/engine/schemes/lightning/costs/policies';

/** A route from some node to the recipient. */
export interface Label {
  score: number;
  /** What the node must receive. */
  amountMsat: number;
  /** The additive part of the score. */
  sum: number;
  probability: number;
  timelockBlocks: number;
  minHtlcMsat: number;
  edges: number;
  arc: number;
  rest: Label | null;
}

/** One search of a client. If it gives no route that it accepts, the client runs its next. */
export interface Pass {
  /** Which of the parallel channels that can carry the amount are tried; by default, all. */
  channels?(parallel: Policy[], amountMsat: number): Policy[];
  /** Completes a label that has just gained an edge, and says whether it is within all limits. */
  score(label: Label, rest: Label, policy: Policy, own: boolean): boolean;
  accepts?(label: Label): boolean;
}

export function emptyLabel(amountMsat: number): Label {
  const totals = { score: 0, sum: 0, probability: 1, timelockBlocks: 0, minHtlcMsat: 0, edges: 0 };
  return { amountMsat, arc: -1, rest: null, ...totals };
}

/** The best label for one more arc. On its `own` channel the sender pays no fee and adds no delay. */
export function extend(pass: Pass, rest: Label, parallel: Policy[], own: boolean): Label | null {
  const { amountMsat } = rest;
  const able = parallel.filter((p) => amountMsat <= p.maxHtlcMsat && amountMsat <= p.capacityMsat);
  let best: Label | null = null;
  for (const policy of able.length > 1 && pass.channels ? pass.channels(able, amountMsat) : able) {
    const label = {
      score: 0,
      amountMsat: amountMsat + (own ? 0 : feeMsat(policy, amountMsat)),
      sum: rest.sum,
      probability: rest.probability,
      timelockBlocks: rest.timelockBlocks + (own ? 0 : policy.timelockBlocks),
      minHtlcMsat: 0,
      edges: rest.edges + 1,
      arc: policy.arc,
      rest,
    };
    if (pass.score(label, rest, policy, own) && (!best || label.score < best.score)) best = label;
  }
  return best;
}

function lnd(_: Graph, paidMsat: number): Pass[] {
  const budgetMsat = paidMsat <= 1e6 ? paidMsat : 0.05 * paidMsat;
  const score: Pass['score'] = (label, rest, policy, own) => {
    if (!own) label.sum += lndWeight(policy, rest.amountMsat);
    label.probability *= own ? OWN_CHANNEL_PROBABILITY : lndProbability(policy, rest.amountMsat);
    label.score = Math.floor(label.sum + attemptCostMsat(paidMsat) / label.probability);
    const affordable = label.amountMsat - paidMsat <= budgetMsat;
    return affordable && label.probability >= 0.01 && label.timelockBlocks <= 2016;
  };
  return [{ channels: mergeParallel, score }];
}

function cln(graph: Graph, paidMsat: number): Pass[] {
  const policies = policiesOf(graph);
  const budgetMsat = Math.max(0.01 * paidMsat, 5000);
  return [1, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100].map((feePercent) => {
    const costOf = clnCost(policies, paidMsat, feePercent);
    return {
      score(label, rest, policy, own) {
        label.score = rest.score + (own ? 0 : Math.floor(costOf(policy) / HOP_ROOM));
        return label.score < Infinity;
      },
      accepts: (label) => label.amountMsat - paidMsat <= budgetMsat && label.timelockBlocks <= 2016,
    };
  });
}

function eclair(_: Graph, paidMsat: number): Pass[] {
  const budgetMsat = Math.max(0.03 * paidMsat, 21_000);
  return [6, 20].map((maxEdges) => ({
    score(label, rest, policy, own) {
      if (!own) {
        label.sum += hopCostMsat(rest.amountMsat);
        label.probability *= 1 - rest.amountMsat / policy.capacityMsat;
      }
      const feesMsat = label.amountMsat - paidMsat;
      const riskMsat = LOCKED_FUNDS_RISK * label.amountMsat * label.timelockBlocks;
      const failureMsat = failureCostMsat(label.amountMsat) / label.probability;
      label.score = feesMsat + label.sum + riskMsat + failureMsat;
      const timelockBlocks = rest.timelockBlocks + policy.timelockBlocks;
      return feesMsat <= budgetMsat && timelockBlocks <= 2016 && label.edges <= maxEdges;
    },
  }));
}

function ldk(graph: Graph, paidMsat: number): Pass[] {
  const twoSided = twoSidedArcs(graph);
  const budgetMsat = 0.01 * paidMsat + 50_000;
  return [SATURATION_SHARE, 1].map((saturation) => ({
    score(label, rest, policy, own) {
      if (!own) label.sum += ldkPenaltyMsat(policy, rest.amountMsat);
      const restMinimum = rest.minHtlcMsat + (own ? 0 : feeMsat(policy, rest.minHtlcMsat));
      label.minHtlcMsat = Math.max(restMinimum, policy.minHtlcMsat);
      const feesMsat = label.amountMsat - paidMsat;
      label.score = Math.max(feesMsat, label.minHtlcMsat) + label.sum;
      const open =
        twoSided[policy.arc] === 1 && rest.amountMsat <= saturation * policy.capacityMsat;
      const short = label.timelockBlocks <= 1008 - 80 && label.edges <= 19;
      return (own || open) && short && feesMsat <= budgetMsat;
    },
  }));
}

export const FULL_FORMULAS = { lnd, cln, eclair, ldk };
