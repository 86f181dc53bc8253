import { type Digraph, packArcs } from './digraph';

/** Tarjan's algorithm without recursion. Two nodes share a number when each reaches the other. */
export function strongComponents({ nodeCount, offsets, heads }: Digraph) {
  const componentOf = new Int32Array(nodeCount).fill(-1);
  const visited = new Int32Array(nodeCount);
  const lowest = new Int32Array(nodeCount);
  const nextArc = offsets.slice();
  const open: number[] = [];
  let count = 0;
  let clock = 0;
  for (let start = 0; start < nodeCount; start++) {
    const path = visited[start] ? [] : [start];
    while (path.length > 0) {
      const node = path[path.length - 1];
      if (!visited[node]) {
        visited[node] = lowest[node] = ++clock;
        open.push(node);
      }
      if (nextArc[node] < offsets[node + 1]) {
        const head = heads[nextArc[node]];
        if (!visited[head]) path.push(head);
        else {
          if (componentOf[head] < 0) lowest[node] = Math.min(lowest[node], lowest[head]);
          nextArc[node]++;
        }
        continue;
      }
      path.pop();
      if (lowest[node] < visited[node]) continue;
      for (const member of open.splice(open.lastIndexOf(node))) componentOf[member] = count;
      count++;
    }
  }
  return { componentOf, count };
}

/** Answers how much weight each node can reach, on the graph's strong components. */
export class Reachability {
  private readonly componentOf: Int32Array;
  private readonly between: Digraph;

  constructor(graph: Digraph) {
    const { componentOf, count } = strongComponents(graph);
    const inComponents = (nodes: Int32Array) => nodes.map((node) => componentOf[node]);
    this.componentOf = componentOf;
    this.between = packArcs(count, inComponents(graph.tails), inComponents(graph.heads)).digraph;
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
