import type { Graph } from '../../../graph/usableGraph';
import { CLIENTS, type Cost, clientOf, resolveCost } from '../assumptions';
import type { LightningSettings } from '../parameters';
import { clnCost } from './cln';
import { eclairCost } from './eclair';
import { ldkCost } from './ldk';
import { lndCost, mergeParallel } from './lnd';
import { paperCost } from './paper';
import { announcedPolicies, forEachPolicy, type Policy } from './policies';
import { weightCost } from './weights';

/** Sums over 63 hops are then still exact in doubles. */
export const MAX_COST = 2 ** 47;

export interface ArcCosts {
  /** A whole number from 1 to 2^47 for each arc. */
  costs: Float64Array;
  /** For each arc, that of the channel which sets its cost; of equally cheap ones, the shortest. */
  timelockBlocks: Float64Array;
  /** For each arc, the edge of the topology whose fee is paid. */
  edges: Int32Array;
  /** Whether the first arc of a route counts as 1, since senders pay themselves no fee. */
  freeFirstHop: boolean;
}

export function arcCosts(
  graph: Graph,
  cost: LightningSettings['cost'],
  amountSat: number,
): ArcCosts {
  const resolved = resolveCost(graph.topology, cost);
  const amountMsat = Math.round(amountSat * 1000);
  const costOf = formulaOf(resolved, graph, amountMsat);
  const costs = new Float64Array(graph.heads.length).fill(Infinity);
  const timelockBlocks = new Float64Array(costs.length);
  const edges = new Int32Array(costs.length);
  forEachPolicy(graph, resolved === 'lnd' ? mergeParallel(amountMsat) : null, (policy) => {
    const { arc } = policy;
    const value = costOf(policy, amountMsat);
    const offer = value < MAX_COST ? Math.max(1, Math.round(value)) : MAX_COST;
    if (
      offer < costs[arc] ||
      (offer === costs[arc] && policy.timelockBlocks < timelockBlocks[arc])
    ) {
      costs[arc] = offer;
      edges[arc] = policy.edge;
      timelockBlocks[arc] = policy.timelockBlocks;
    }
  });
  return { costs, timelockBlocks, edges, freeFirstHop: clientOf(resolved) !== undefined };
}

type Formula = (policy: Policy, amountMsat: number) => number;

function formulaOf(cost: Cost, graph: Graph, amountMsat: number): Formula {
  const { topology } = graph;
  const formulas: Record<Cost, () => Formula> = {
    hops: () => () => 1,
    weight: () => weightCost(topology, MAX_COST),
    paper: () => paperCost,
    lnd: () => lndCost,
    cln: () => clnCost(announcedPolicies(topology, CLIENTS.cln.prunes), amountMsat),
    eclair: () => eclairCost,
    ldk: () => ldkCost(graph, amountMsat),
  };
  return formulas[cost]();
}
