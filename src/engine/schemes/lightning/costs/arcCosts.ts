import { InputError } from '../../../errors';
import { nodeNames } from '../../../graph/nodeNames';
import { hasFeePolicies, type Topology } from '../../../graph/topology';
import type { Graph } from '../../../graph/usableGraph';
import type { LightningSettings } from '../parameters';
import { clnCost } from './cln';
import { eclairCost } from './eclair';
import { ldkCost } from './ldk';
import { lndCost, mergeParallel } from './lnd';
import { paperCost } from './paper';
import { type Policy, policiesOf } from './policies';

type Cost = Exclude<LightningSettings['cost'], 'auto' | 'paper-or-weight'>;

/** Sums over 64 hops are then still exact in doubles. */
const MAX_COST = 2 ** 47;

export interface ArcCosts {
  /** A whole number from 1 to 2^47 for each arc. */
  costs: Float64Array;
  /** Whether the first arc of a route counts as 1, since senders pay themselves no fee. */
  freeFirstHop: boolean;
}

function resolveCost(topology: Topology, cost: LightningSettings['cost']): Cost {
  if (cost !== 'auto' && cost !== 'paper-or-weight') return cost;
  return hasFeePolicies(topology) ? 'paper' : 'weight';
}

export function arcCosts(
  graph: Graph,
  cost: LightningSettings['cost'],
  amountSat: number,
): ArcCosts {
  const resolved = resolveCost(graph.topology, cost);
  const costs = new Float64Array(graph.heads.length).fill(MAX_COST);
  const offer = (arc: number, value: number) => {
    if (value < costs[arc]) costs[arc] = Math.max(1, Math.round(value));
  };
  if (resolved === 'hops') return { costs: costs.fill(1), freeFirstHop: false };
  if (resolved === 'weight') {
    graph.arcOfEdge.forEach((arc, direction) => {
      if (arc >= 0) offer(arc, 1e6 * weightOf(graph.topology, direction >> 1));
    });
    return { costs, freeFirstHop: false };
  }

  const amountMsat = Math.round(amountSat * 1000);
  const separate = policiesOf(graph);
  const policies = resolved === 'lnd' ? mergeParallel(separate, amountMsat) : separate;
  const costOf: (policy: Policy, amountMsat: number) => number = {
    paper: () => paperCost,
    lnd: () => lndCost,
    cln: () => clnCost(policies, amountMsat),
    eclair: () => eclairCost,
    ldk: () => ldkCost(graph, amountMsat),
  }[resolved]();
  for (const policy of policies) offer(policy.arc, costOf(policy, amountMsat));
  return { costs, freeFirstHop: resolved !== 'paper' };
}

function weightOf(topology: Topology, edge: number): number {
  const { fields, source, target } = topology;
  const weight = fields.weight?.[edge] ?? Number.NaN;
  if (weight < 0) {
    const [from, to] = [source[edge], target[edge]].map((v) => nodeNames(topology)[v]);
    throw new InputError(
      `The edge from ${from} to ${to} has the negative weight ${weight}. Make it 0 or more, or choose the cost "hops".`,
    );
  }
  return Number.isNaN(weight) ? 1 : weight;
}
