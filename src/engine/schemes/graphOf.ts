import type { Topology } from '../graph/topology';
import { type Graph, usableGraph } from '../graph/usableGraph';
import { latestPer } from '../memo';
import { clientOf, resolveCost } from './lightning/assumptions';
import { routingOf } from './registry';
import type { Settings } from './settings';

const latestGraph = latestPer<Topology, Graph>();

/** The part of the network that the scheme can use. */
export function graphOf(topology: Topology, settings: Settings): Graph {
  const { amount, cost } = routingOf(settings);
  const client = clientOf(resolveCost(topology, cost));
  return latestGraph(topology, [amount, client?.name], () => usableGraph(topology, amount, client));
}
