import { bucketBy } from '../../arrays';

/** For each edge, one that runs the other way, or -1. No edge is the reverse of two. */
export function reversesOf(
  source: ArrayLike<number>,
  target: ArrayLike<number>,
  nodeCount: number,
): Int32Array {
  const reverses = new Int32Array(source.length).fill(-1);
  const lowerEnds = reverses.map((_, edge) => Math.min(source[edge], target[edge]));
  const { offsets, order } = bucketBy(lowerEnds, nodeCount);
  // Among one node's edges, those without a reverse so far wait in a stack at their higher end.
  const waitingAt = new Int32Array(nodeCount).fill(-1);
  const waitingBelow = new Int32Array(source.length);
  const higherEnd = (edge: number) => Math.max(source[edge], target[edge]);
  for (let node = 0; node < nodeCount; node++) {
    const edges = order.subarray(offsets[node], offsets[node + 1]);
    for (const edge of edges) {
      const end = higherEnd(edge);
      const other = waitingAt[end];
      if (other >= 0 && source[other] !== source[edge]) {
        [reverses[edge], reverses[other]] = [other, edge];
        waitingAt[end] = waitingBelow[other];
      } else {
        waitingBelow[edge] = other;
        waitingAt[end] = edge;
      }
    }
    for (const edge of edges) waitingAt[higherEnd(edge)] = -1;
  }
  return reverses;
}
