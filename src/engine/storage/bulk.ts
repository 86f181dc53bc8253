import { type Topology, TopologyBuilder } from '../graph/topology';
import type { MixScenario } from '../mixes/mixScenario';
import type { Scenario } from '../scenario/scenario';
import { namedTraceToJson, topologyToJson } from './toJson';

/** The parts of a scenario that can be huge and seldom change. An autosave keeps them apart. */
export interface Bulk {
  topology: Topology | null;
  trace: MixScenario['trace'];
}

/** Nodes, edges and messages that the page can turn into JSON without a noticeable pause. */
const SMALL_ITEMS = 20_000;

export function bulkOf({ network, mix }: Scenario): Bulk {
  return { topology: network.kind === 'custom' ? network.topology : null, trace: mix.trace };
}

/** The rest of the scenario, with an empty topology and no trace in the bulk's place. */
export function outlineOf(scenario: Scenario): Scenario {
  const { network, mix } = scenario;
  const { topology } = new TopologyBuilder().build();
  return {
    ...scenario,
    network: network.kind === 'custom' ? { ...network, topology } : network,
    mix: { ...mix, trace: null },
  };
}

export function isSmall({ topology, trace }: Bulk): boolean {
  const graphItems = topology ? topology.ids.length + topology.source.length : 0;
  return graphItems + (trace?.trace.sender.length ?? 0) <= SMALL_ITEMS;
}

export function bulkToJson(
  { topology, trace }: Bulk,
  write?: Parameters<typeof topologyToJson>[1],
) {
  return { topology: topology && topologyToJson(topology, write), trace: namedTraceToJson(trace) };
}
