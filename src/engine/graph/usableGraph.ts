import { type Digraph, outDegree, packArcs, undirected } from './digraph';
import { type Pruning, prunedEdges } from './staleness';
import type { Topology } from './topology';

/**
 * The part of a topology that can carry a transaction. Nodes are numbered in the order of their
 * ids, so nothing computed from it depends on the order of a file.
 */
export interface Graph extends Digraph {
  topology: Topology;
  ids: string[];
  indexOfId: Map<string, number>;
  /** Each node's index in the topology. */
  topologyNode: Int32Array;
  /** The arc of edge e is at 2e, that of its way back at 2e + 1; -1 where there is none. */
  arcOfEdge: Int32Array;
  /** Distinct neighbours, in either direction. */
  degree: Int32Array;
}

/**
 * The paper takes each end to hold half of a channel's capacity. A real `client` tries up to the
 * whole of it, but forgets stale channels.
 */
export function usableGraph(
  topology: Topology,
  amountSat: number,
  client?: { prunes: Pruning },
): Graph {
  const { source, target, twoWay } = topology;
  const usable = usableEdges(topology, amountSat, client?.prunes);
  const takesPart = new Uint8Array(topology.ids.length);
  for (const edge of usable) takesPart[source[edge]] = takesPart[target[edge]] = 1;

  const byId = [...topology.ids.keys()].filter((node) => takesPart[node]);
  byId.sort((a, b) => (topology.ids[a] < topology.ids[b] ? -1 : 1));
  const rank = new Int32Array(topology.ids.length);
  for (let node = 0; node < byId.length; node++) rank[byId[node]] = node;

  const tails = new Int32Array(2 * source.length);
  const heads = new Int32Array(2 * source.length).fill(-1);
  for (const edge of usable) {
    tails[2 * edge] = rank[source[edge]];
    heads[2 * edge] = rank[target[edge]];
    if (twoWay[edge]) {
      tails[2 * edge + 1] = rank[target[edge]];
      heads[2 * edge + 1] = rank[source[edge]];
    }
  }
  const { digraph, arcOf } = packArcs(byId.length, tails, heads);
  const neighbours = undirected(digraph);
  const ids = byId.map((node) => topology.ids[node]);
  return {
    ...digraph,
    topology,
    ids,
    indexOfId: new Map(ids.map((id, node) => [id, node])),
    topologyNode: Int32Array.from(byId),
    arcOfEdge: arcOf,
    degree: new Int32Array(ids.length).map((_, node) => outDegree(neighbours, node)),
  };
}

/** Comparisons with NaN are false, so an absent limit restricts nothing. */
function usableEdges(topology: Topology, amountSat: number, prunes?: Pruning): number[] {
  const { source, target, disabled, fields } = topology;
  const pruned = prunes && prunedEdges(topology, prunes);
  const capacityShare = prunes ? 1 : 1 / 2;
  const amountMsat = Math.round(amountSat * 1000);
  const { minHtlcMsat, maxHtlcMsat, capacitySat } = fields;
  const usable: number[] = [];
  for (let edge = 0; edge < source.length; edge++) {
    if (disabled[edge] || pruned?.[edge] || source[edge] === target[edge]) continue;
    if (minHtlcMsat && amountMsat < minHtlcMsat[edge]) continue;
    if (maxHtlcMsat && amountMsat > maxHtlcMsat[edge]) continue;
    if (capacitySat && amountSat > capacityShare * capacitySat[edge]) continue;
    usable.push(edge);
  }
  return usable;
}
