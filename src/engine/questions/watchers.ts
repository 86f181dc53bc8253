import { type Digraph, successorsOf, undirected } from '../graph/digraph';
import { isEndpoint } from '../graph/growth';
import type { Graph } from '../graph/usableGraph';
import type { LoneFigures } from '../model/loneWatch';

/** The nodes that learn most about one node, each as the only adversary. */
export interface Watchers {
  ranked: LoneFigures<string>[];
  /** Set when only this many of the likeliest were tried. */
  tried?: number;
}

export const WATCHERS_LISTED = 10;
/** Where each takes an analysis of its own. */
export const WATCHERS_TRIED = 24;

/** The most suspicious first. Figures that differ only by rounding are ties, and keep their order. */
export function rankWatchers<Node>(watchers: LoneFigures<Node>[], count: number) {
  const gap = (a: number, b: number) => Math.round(1e12 * b) - Math.round(1e12 * a);
  return watchers
    .filter(({ intercepted }) => intercepted > 0)
    .sort((a, b) => gap(a.suspicion, b.suspicion) || gap(a.intercepted, b.intercepted))
    .slice(0, count);
}

/** All that a node's transactions can reach, those fewest hops away first. */
export function nodesDownstream(arcs: Digraph, node: number): number[] {
  // A set's iterator also visits what is added on the way.
  const found = new Set([node]);
  for (const holder of found) for (const next of successorsOf(arcs, holder)) found.add(next);
  return [...found].slice(1);
}

/** Its neighbours in either direction, but for the wallets that it hosts. */
export function peersOf(graph: Graph, id: string): string[] {
  const node = graph.indexOfId.get(id);
  return [...(node === undefined ? [] : successorsOf(undirected(graph), node))]
    .filter((peer) => !isEndpoint(graph.topology, graph.topologyNode[peer]))
    .map((peer) => graph.ids[peer]);
}
