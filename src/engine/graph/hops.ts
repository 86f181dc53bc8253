import { type Digraph, successorsOf } from './digraph';

/** Per node, the fewest hops from the start that enter no barred node; Infinity without a way. */
export function hopsFrom(arcs: Digraph, start: number, isBarred?: Uint8Array): Float64Array {
  const hops = new Float64Array(arcs.nodeCount).fill(Infinity);
  hops[start] = 0;
  const reached = [start];
  for (const node of reached) {
    for (const next of successorsOf(arcs, node)) {
      if (hops[next] < Infinity || isBarred?.[next]) continue;
      hops[next] = hops[node] + 1;
      reached.push(next);
    }
  }
  return hops;
}
