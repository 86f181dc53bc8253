import { hasFeePolicies, type Topology } from '../graph/topology';
import type { Graph } from '../graph/usableGraph';

/** What the usable graph says of each node of the topology, before anything is routed. */
export interface NodeFacts {
  /** 1 for a node with a usable edge. */
  takesPart: Uint8Array;
  degree: Float64Array;
  /** Channels that are usable in at least one direction. Missing where edges are not channels. */
  channels?: Float64Array;
  /** NaN for a node none of whose channels states one, such as a wallet or a Sybil. */
  capacitySat?: Float64Array;
}

export function factsOf(graph: Graph): NodeFacts {
  const { topology, topologyNode } = graph;
  const takesPart = new Uint8Array(topology.ids.length);
  const degree = new Float64Array(topology.ids.length);
  topologyNode.forEach((row, node) => {
    takesPart[row] = 1;
    degree[row] = graph.degree[node];
  });
  if (!hasChannels(topology)) return { takesPart, degree };
  const { channels, capacitySat } = usableChannels(graph);
  return { takesPart, degree, channels, ...(topology.fields.capacitySat && { capacitySat }) };
}

export function hasChannels(topology: Topology): boolean {
  return hasFeePolicies(topology) || topology.fields.capacitySat !== undefined;
}

/** A topology has no channel ids, so opposite edges of one capacity count as one channel. */
function usableChannels({ topology, arcOfEdge }: Graph) {
  const { ids, source, target, twoWay, fields } = topology;
  const [channels, capacitySat] = [0, 1].map(() => new Float64Array(ids.length));
  const isStated = new Uint8Array(ids.length);
  const unpaired = new Map<string, number>();
  source.forEach((from, edge) => {
    if (arcOfEdge[2 * edge] < 0) return;
    const to = target[edge];
    const size = fields.capacitySat?.[edge] || 0;
    if (!twoWay[edge]) {
      const key = `${Math.min(from, to)} ${Math.max(from, to)} ${size}`;
      const [surplus, direction] = [unpaired.get(key) ?? 0, from < to ? 1 : -1];
      unpaired.set(key, surplus + direction);
      if (surplus * direction < 0) return;
    }
    for (const end of [from, to]) {
      channels[end]++;
      capacitySat[end] += size;
      if (Number.isFinite(fields.capacitySat?.[edge])) isStated[end] = 1;
    }
  });
  return {
    channels,
    capacitySat: capacitySat.map((sat, node) =>
      isStated[node] || !channels[node] ? sat : Number.NaN,
    ),
  };
}
