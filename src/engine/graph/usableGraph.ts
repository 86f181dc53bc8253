import { indices } from '../arrays';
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
  const obstacles = whyUnusable(topology, amountSat, client);
  const usable = indices(source.length).filter((edge) => obstacles[edge] === null);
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

/** Why an edge carries nothing. The first that applies is given. */
export type Obstacle = 'loop' | 'disabled' | 'stale' | 'capacity' | 'minimum' | 'maximum';

/** By edge; null where it is usable. Comparisons with NaN are false, so an absent limit is none. */
export function whyUnusable(
  topology: Topology,
  amountSat: number,
  client?: { prunes: Pruning },
): (Obstacle | null)[] {
  const { source, target, disabled, fields } = topology;
  const pruned = client && prunedEdges(topology, client.prunes);
  const capacityShare = client ? 1 : 1 / 2;
  const amountMsat = Math.round(amountSat * 1000);
  const { minHtlcMsat, maxHtlcMsat, capacitySat } = fields;
  return Array.from(source, (from, edge) => {
    if (from === target[edge]) return 'loop';
    if (disabled[edge]) return 'disabled';
    if (pruned?.[edge]) return 'stale';
    if (capacitySat && amountSat > capacityShare * capacitySat[edge]) return 'capacity';
    if (minHtlcMsat && amountMsat < minHtlcMsat[edge]) return 'minimum';
    if (maxHtlcMsat && amountMsat > maxHtlcMsat[edge]) return 'maximum';
    return null;
  });
}
