import { picked } from '../arrays';
import { type Digraph, packArcs } from './digraph';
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
    this.between = packArcs(
      count,
      picked(componentOf, graph.tails),
      picked(componentOf, heads),
    ).digraph;
  }

  /** Per node, the total weight of the other nodes that it can reach. */
  reached(weights: Float64Array): Float64Array {
    const { nodeCount: count, offsets, heads } = this.between;
    const inside = new Float64Array(count);
    this.componentOf.forEach((component, node) => {
      inside[component] += weights[node];
    });
    const beyond = new Float64Array(count);
    const seenFrom = new Int32Array(count).fill(-1);
    const queue = new Int32Array(count);
    for (let start = 0; start < count; start++) {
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
    return weights.map((own, node) => {
      const component = this.componentOf[node];
      return inside[component] - own + beyond[component];
    });
  }
}
