import { type Buckets, bucketBy, indices } from '../../arrays';
import { type Digraph, outDegree } from '../../graph/digraph';
import { createRandom, randomIndex, shuffle } from '../../random';

/** One epoch's fixed choices, as arcs of the privacy graph; -1 where a node has no successor. */
export interface Routes {
  /** Per node, the arc that its own transactions take. */
  own: Int32Array;
  /** Per arc, the arc taken after it. */
  next: Int32Array;
  /** Per arc, the arcs that lead into it. */
  feeders: Buckets;
}

/** Deals each node's successors to its predecessors without replacement, reshuffling when used up. */
export function dealRoutes(
  graph: Digraph,
  backward: Digraph,
  mirrorOf: Int32Array,
  seed: number,
): Routes {
  const random = createRandom(seed, 'mappings');
  const own = new Int32Array(graph.nodeCount).fill(-1);
  const afterMirror = new Int32Array(mirrorOf.length).fill(-1);
  const arcs = indices(mirrorOf.length);
  for (let node = 0; node < graph.nodeCount; node++) {
    const degree = outDegree(graph, node);
    if (degree === 0) continue;
    const deck = arcs.subarray(graph.offsets[node], graph.offsets[node + 1]);
    const dealt = afterMirror.subarray(backward.offsets[node], backward.offsets[node + 1]);
    for (let i = 0; i < dealt.length; i++) {
      if (i % degree === 0) shuffle(deck, random);
      dealt[i] = deck[i % degree];
    }
    shuffle(dealt, random);
    own[node] = deck[randomIndex(random, degree)];
  }
  const next = mirrorOf.map((mirror) => afterMirror[mirror]);
  return { own, next, feeders: bucketBy(next, next.length) };
}
