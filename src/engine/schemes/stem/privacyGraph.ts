import { indices } from '../../arrays';
import { type Digraph, outDegree, packArcs, successorsOf } from '../../graph/digraph';
import { createRandom, randomIndex, shuffle } from '../../random';

/** Each node keeps so many of its out-neighbours, or all if it has no more. */
export function keepSuccessors(graph: Digraph, successors: number | 'all', seed: number): Digraph {
  const random = createRandom(seed, 'privacy graph');
  const heads = graph.heads.slice();
  for (let node = 0; node < graph.nodeCount; node++) {
    if (successors === 'all' || outDegree(graph, node) <= successors) continue;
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
  for (let node of shuffle(indices(nodeCount), random)) {
    while (next[node] < 0 && outDegree(graph, node) > 0) {
      const neighbours = successorsOf(graph, node);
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
