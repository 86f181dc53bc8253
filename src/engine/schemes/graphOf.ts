import type { Topology } from '../graph/topology';
import { type Graph, usableGraph } from '../graph/usableGraph';
import { latestPer } from '../memo';
import { schemeOf } from './registry';
import { DEFAULT_SETTINGS, type Settings } from './settings';

const latestGraph = latestPer<Topology, Graph>();

/** The part of the network that the scheme can use. */
export function graphOf(topology: Topology, settings: Settings): Graph {
  const usesAmount = schemeOf(settings).parameters(settings).includes('amount');
  const { amount } = usesAmount ? settings : DEFAULT_SETTINGS;
  return latestGraph(topology, amount, () => usableGraph(topology, amount));
}
