/** For each edge, one that runs the other way, or -1. No edge is the reverse of two. */
export function reversesOf(
  source: ArrayLike<number>,
  target: ArrayLike<number>,
  nodeCount: number,
): Int32Array {
  const reverses = new Int32Array(source.length).fill(-1);
  // Linked lists, first of the edges by their lower end, and then of those waiting at each higher end.
  const firstAt = new Int32Array(nodeCount).fill(-1);
  const next = new Int32Array(source.length);
  for (let edge = source.length - 1; edge >= 0; edge--) {
    const low = Math.min(source[edge], target[edge]);
    next[edge] = firstAt[low];
    firstAt[low] = edge;
  }
  const waitingAt = new Int32Array(nodeCount).fill(-1);
  const waitingBelow = new Int32Array(source.length);
  for (let low = 0; low < nodeCount; low++) {
    const highOf = (edge: number) => source[edge] + target[edge] - low;
    for (let edge = firstAt[low]; edge >= 0; edge = next[edge]) {
      const high = highOf(edge);
      const other = waitingAt[high];
      if (other >= 0 && source[other] !== source[edge]) {
        [reverses[edge], reverses[other]] = [other, edge];
        waitingAt[high] = waitingBelow[other];
      } else {
        waitingBelow[edge] = other;
        waitingAt[high] = edge;
      }
    }
    for (let edge = firstAt[low]; edge >= 0; edge = next[edge]) waitingAt[highOf(edge)] = -1;
  }
  return reverses;
}
