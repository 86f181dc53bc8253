import { indices } from '../arrays';
import { type Digraph, outDegree, packArcs, successorsOf, undirected } from '../graph/digraph';
import type { Topology } from '../graph/topology';

/** All that a layout needs of a network. */
export type Skeleton = Pick<Topology, 'ids' | 'source' | 'target'>;

/** A connected part of a network, with its leaves folded away if it is large. */
export interface Component {
  /** Undirected, and numbered from 0. */
  core: Digraph;
  /** For each node of the core: its index in the topology, and those of its folded leaves. */
  nodes: number[];
  leaves: number[][];
}

/** In a component smaller than this, forces place a leaf better than a fixed pattern does. */
const FOLD_FROM_NODES = 100;

/** Hops from `start`, written where `hops` is still -1. Returns the nodes reached, nearest first. */
export function spread({ offsets, heads }: Digraph, start: number, hops: Int32Array): number[] {
  const reached = [start];
  hops[start] = 0;
  for (const node of reached) {
    for (let arc = offsets[node]; arc < offsets[node + 1]; arc++) {
      if (hops[heads[arc]] >= 0) continue;
      hops[heads[arc]] = hops[node] + 1;
      reached.push(heads[arc]);
    }
  }
  return reached;
}

/** Largest first. Numbering follows the ids, so the order of a file does not change the picture. */
export function componentsOf({ ids, source, target }: Skeleton): Component[] {
  const byId = indices(ids.length).sort((a, b) => (ids[a] < ids[b] ? -1 : 1));
  const rank = new Int32Array(ids.length);
  for (let node = 0; node < ids.length; node++) rank[byId[node]] = node;
  const tails = source.map((node) => rank[node]);
  const heads = target.map((node, edge) => (node === source[edge] ? -1 : rank[node]));
  const graph = undirected(packArcs(ids.length, tails, heads).digraph);

  const hops = new Int32Array(ids.length).fill(-1);
  const groups: number[][] = [];
  for (let node = 0; node < ids.length; node++) {
    if (hops[node] < 0) groups.push(spread(graph, node, hops));
  }
  groups.sort((a, b) => b.length - a.length);

  const inCore = new Int32Array(ids.length).fill(-1);
  return groups.map((group) => {
    const folds = group.length >= FOLD_FROM_NODES;
    const kept = folds ? group.filter((node) => outDegree(graph, node) > 1) : group;
    for (let i = 0; i < kept.length; i++) inCore[kept[i]] = i;
    const coreTails: number[] = [];
    const coreHeads: number[] = [];
    const leaves = kept.map((node, i) => {
      const folded: number[] = [];
      for (const neighbour of successorsOf(graph, node)) {
        if (inCore[neighbour] < 0) folded.push(byId[neighbour]);
        coreTails.push(i);
        coreHeads.push(inCore[neighbour]);
      }
      return folded;
    });
    const core = packArcs(kept.length, coreTails, coreHeads).digraph;
    return { core, nodes: kept.map((node) => byId[node]), leaves };
  });
}
