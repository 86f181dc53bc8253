import { nameIn } from '../../engine/graph/nodeNames';
import { displayName, type Topology } from '../../engine/graph/topology';
import { useNetwork } from '../panels/network/networkStore';

export function useTopology(): Topology | undefined {
  return useNetwork((state) => state.loaded?.topology);
}

/** What to call each node of the current network. */
export function useNodeName(): (id: string) => string {
  const topology = useTopology();
  return (id) => (topology ? nameIn(topology, id) : displayName(id));
}
