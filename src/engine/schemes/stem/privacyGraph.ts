import { indices } from '../../arrays';
import { type Digraph, outDegree, packArcs, successorsOf } from '../../graph/digraph';
import { isSybil } from '../../graph/growth';
import type { Graph } from '../../graph/usableGraph';
import { createRandom, randomIndex, shuffle } from '../../random';

/** Sybils take no part in the draws, so those that only dial leave the privacy graph as it was. */
export function sybilTestOf({ topology, topologyNode }: Digraph & Partial<Graph>) {
  return (node: number) =>
    Boolean(topology && topologyNode && isSybil(topology, topologyNode[node]));
}

/** Each node keeps so many of its out-neighbours, or all if it has no more. */
export function keepSuccessors(graph: Digraph, successors: number | 'all', seed: number): Digraph {
  const random = createRandom(seed, 'privacy graph');
  const isSpy = sybilTestOf(graph);
  const heads = graph.heads.map((head, arc) => (isSpy(graph.tails[arc]) ? -1 : head));
  for (let node = 0; node < graph.nodeCount; node++) {
    if (successors === 'all' || outDegree(graph, node) <= successors || isSpy(node)) continue;
    const own = heads.subarray(graph.offsets[node], graph.offsets[node + 1]);
    shuffle(own, random, successors).fill(-1, successors);
  }
  return packArcs(graph.nodeCount, graph.tails, heads).digraph;
}

/** One successor each, by walks that prefer a neighbour with no predecessor and avoid turning back. */
export function walkLine(graph: Digraph, seed: number): Digraph {
  const { nodeCount } = graph;
  const random = createRandom(seed, 'privacy graph');
  const next = new Int32Array(nodeCount).fill(-1);
  const hasPredecessor = new Uint8Array(nodeCount);
  const isSpy = sybilTestOf(graph);
  for (let node of shuffle(
    indices(nodeCount).filter((start) => !isSpy(start)),
    random,
  )) {
    while (next[node] < 0 && outDegree(graph, node) > 0) {
      const all = successorsOf(graph, node);
      const neighbours = all.filter((other) => !isSpy(other));
      // A Sybil does not tell whether it has a predecessor, so it gets its plain share.
      const drawn = neighbours.length < all.length ? all[randomIndex(random, all.length)] : -1;
      if (drawn >= 0 && isSpy(drawn)) {
        next[node] = drawn;
        break;
      }
      const onward = neighbours.filter((other) => next[other] !== node);
      const fresh = onward.filter((other) => !hasPredecessor[other]);
      // Closing the walk early would leave a short cycle in place of one long line.
      const unvisited = fresh.filter((other) => next[other] < 0);
      const choices = [unvisited, fresh, onward].find((list) => list.length > 0) ?? neighbours;
      next[node] = choices[randomIndex(random, choices.length)];
      node = next[node];
      hasPredecessor[node] = 1;
    }
  }
  return packArcs(nodeCount, indices(nodeCount), next).digraph;
}
