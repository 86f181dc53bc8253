import { displayName, type Topology } from '../../engine/graph/topology';
import { latestPer } from '../../engine/memo';
import { nodesOf } from '../graph/scene';
import { useNetwork } from '../network/networkStore';

const latestSearchable = latestPer<Topology, string[]>();

export function nameIn(topology: Topology, id: string): string {
  const [node] = nodesOf(topology, [id]);
  return displayName(id, topology.labels[node]);
}

export function useTopology(): Topology | undefined {
  return useNetwork((state) => state.loaded?.topology);
}

/** What to call each node of the current network. */
export function useNodeName(): (id: string) => string {
  const topology = useTopology();
  return (id) => (topology ? nameIn(topology, id) : displayName(id));
}

/** The ids of nodes whose alias or id holds the text: whole matches, then beginnings, then the rest. */
export function searchNodes(topology: Topology, text: string, limit: number): string[] {
  const wanted = text.trim().toLowerCase();
  if (wanted === '') return [];
  const { ids, labels } = topology;
  const searchable = latestSearchable(topology, null, () =>
    ids.map((id, row) => `\n${labels[row]}\n${id}\n`.toLowerCase()),
  );
  const patterns = [`\n${wanted}\n`, `\n${wanted}`, wanted];
  const found: string[][] = patterns.map(() => []);
  searchable.forEach((names, row) => {
    if (!names.includes(wanted)) return;
    const rank = found[patterns.findIndex((pattern) => names.includes(pattern))];
    if (rank.length < limit) rank.push(ids[row]);
  });
  return found.flat().slice(0, limit);
}
