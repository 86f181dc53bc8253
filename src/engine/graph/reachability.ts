import { picked } from '../arrays';
import { type Digraph, outDegree, packArcs } from './digraph';
import { strongComponents } from './strongComponents';

/** Answers how much weight each node can reach, on the graph's strong components. */
export class Reachability {
  private readonly componentOf: Int32Array;
  private readonly between: Digraph;

  constructor(graph: Digraph) {
    const { nodeCount, offsets, heads } = graph;
    const nextArc = offsets.slice();
    const { componentOf, count } = strongComponents(nodeCount, (node) =>
      nextArc[node] < offsets[node + 1] ? heads[nextArc[node]++] : -1,
    );
    this.componentOf = componentOf;
    const from = picked(componentOf, graph.tails);
    const to = picked(componentOf, heads);
    for (let arc = 0; arc < to.length; arc++) if (to[arc] === from[arc]) to[arc] = -1;
    this.between = packArcs(count, from, to).digraph;
  }

  /** Per node, the total weight of the other nodes that it can reach. */
  reached(weights: Float64Array): Float64Array {
    const inside = new Float64Array(this.between.nodeCount);
    const { componentOf } = this;
    for (let node = 0; node < weights.length; node++) inside[componentOf[node]] += weights[node];
    const beyond = this.weighBeyond(inside);
    const reached = new Float64Array(weights.length);
    for (let node = 0; node < weights.length; node++) {
      reached[node] = inside[componentOf[node]] - weights[node] + beyond[componentOf[node]];
    }
    return reached;
  }

  /** By component. Each is numbered after all that it reaches. */
  private weighBeyond(inside: Float64Array): Float64Array {
    const { nodeCount: count, offsets, heads } = this.between;
    const beyond = new Float64Array(count);
    const seenFrom = new Int32Array(count).fill(-1);
    const queue = new Int32Array(count);
    for (let start = 0; start < count; start++) {
      // With a single way out, nothing can be counted twice.
      if (outDegree(this.between, start) === 1) {
        const next = heads[offsets[start]];
        beyond[start] = inside[next] + beyond[next];
        continue;
      }
      queue[0] = seenFrom[start] = start;
      for (let taken = 0, queued = 1; taken < queued; taken++) {
        for (let arc = offsets[queue[taken]]; arc < offsets[queue[taken] + 1]; arc++) {
          const next = heads[arc];
          if (seenFrom[next] === start) continue;
          seenFrom[next] = start;
          queue[queued++] = next;
          beyond[start] += inside[next];
        }
      }
    }
    return beyond;
  }
}
