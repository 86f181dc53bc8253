import { nameIn } from '../../../engine/graph/nodeNames';
import { displayName } from '../../../engine/graph/topology';
import { useTopology } from './network';

/** What to call each node of the current network. */
export function useNodeName(): (id: string) => string {
  const topology = useTopology();
  return (id) => (topology ? nameIn(topology, id) : displayName(id));
}
