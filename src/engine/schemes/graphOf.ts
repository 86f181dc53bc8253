import type { Topology } from '../graph/topology';
import { type Graph, type Obstacle, usableGraph, whyUnusable } from '../graph/usableGraph';
import { latestPer } from '../memo';
import { clientOf, resolveCost } from './lightning/assumptions';
import { routingOf } from './registry';
import type { Settings } from './settings';

/** Routes live as long as their graph, so the client or amount before needs none again. */
const latestGraph = latestPer<Topology, Graph>(2);

/** The part of the network that the scheme can use. */
export function graphOf(topology: Topology, settings: Settings): Graph {
  const { amount, cost } = routingOf(settings);
  const client = clientOf(resolveCost(topology, cost));
  return latestGraph(topology, [amount, client?.name], () => usableGraph(topology, amount, client));
}

/** For each edge, why the scheme cannot use it, or null. */
export function obstaclesOf(topology: Topology, settings: Settings): (Obstacle | null)[] {
  const { amount, cost } = routingOf(settings);
  return whyUnusable(topology, amount, clientOf(resolveCost(topology, cost)));
}
