import { type Digraph, outDegree } from '../../graph/digraph';

/** Scores further from zero than this count as equal, which keeps the queue small. */
const SPREAD = 16;
const READY = 2 * SPREAD + 1;

/**
 * An order in which most nodes come after their successors, so that one sweep carries values over
 * many hops. This is the greedy rule of Eades, Lin and Smyth for few backward arcs.
 */
export function sweepOrder(graph: Digraph, backward: Digraph): Int32Array {
  const { nodeCount } = graph;
  const order = new Int32Array(nodeCount);
  const leaving = order.map((_, node) => outDegree(graph, node));
  const entering = order.map((_, node) => outDegree(backward, node));
  const isPlaced = new Uint8Array(nodeCount);
  const stacks = Array.from({ length: READY + 1 }, (): number[] => []);
  const score = (node: number) =>
    leaving[node] === 0 || entering[node] === 0
      ? READY
      : SPREAD + Math.max(-SPREAD, Math.min(SPREAD, entering[node] - leaving[node]));
  const release = ({ offsets, heads }: Digraph, node: number, counts: Int32Array) => {
    for (let arc = offsets[node]; arc < offsets[node + 1]; arc++) {
      const other = heads[arc];
      if (isPlaced[other]) continue;
      const before = score(other);
      counts[other]--;
      if (score(other) !== before) stacks[score(other)].push(other);
    }
  };

  for (let node = 0; node < nodeCount; node++) stacks[score(node)].push(node);
  for (let front = 0, back = nodeCount, best = READY; front < back; ) {
    const node = stacks[best].pop();
    if (node === undefined) best--;
    else if (!isPlaced[node] && score(node) === best) {
      isPlaced[node] = 1;
      order[entering[node] === 0 ? --back : front++] = node;
      release(graph, node, entering);
      release(backward, node, leaving);
      best = READY;
    }
  }
  return order;
}
