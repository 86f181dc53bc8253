import FlatQueue from 'flatqueue';
import type { CostedGraph } from '../schemes/mechanics';

/** By node: the cost of its cheapest routes, how many there are, and how many pass no spy. */
export interface RouteCounts {
  cost: Float64Array;
  routes: Float64Array;
  unseen: Float64Array;
}

const queue = new FlatQueue<number>();

/** Dijkstra's search from one root. Nodes from `firstSpy` on are spies. */
export function countRoutes(
  { arcs: { nodeCount, offsets, heads }, costs }: CostedGraph,
  root: number,
  firstSpy: number,
  isFirstHopFree = false,
): RouteCounts {
  const cost = new Float64Array(nodeCount).fill(Infinity);
  const [routes, unseen] = [new Float64Array(nodeCount), new Float64Array(nodeCount)];
  cost[root] = 0;
  routes[root] = unseen[root] = 1;
  queue.push(root, 0);
  while (queue.length > 0) {
    const queuedAt = queue.peekValue();
    const tail = queue.pop() as number;
    if (queuedAt !== cost[tail]) continue;
    if (tail >= firstSpy) unseen[tail] = 0;
    const isFree = isFirstHopFree && tail === root;
    for (let arc = offsets[tail], end = offsets[tail + 1]; arc < end; arc++) {
      const head = heads[arc];
      const offer = isFree ? 1 : queuedAt + costs[arc];
      if (offer > cost[head]) continue;
      if (offer < cost[head]) {
        cost[head] = offer;
        routes[head] = unseen[head] = 0;
        queue.push(head, offer);
      }
      routes[head] += routes[tail];
      unseen[head] += unseen[tail];
    }
  }
  return { cost, routes, unseen };
}

/** Turns counts of the routes to a root into those of senders whose own first hop costs 1. */
export function withFreeFirstHop(
  { arcs: { nodeCount, offsets, heads } }: CostedGraph,
  onward: RouteCounts,
): RouteCounts {
  const cost = new Float64Array(nodeCount).fill(Infinity);
  const [routes, unseen] = [new Float64Array(nodeCount), new Float64Array(nodeCount)];
  for (let node = 0; node < nodeCount; node++) {
    for (let arc = offsets[node], end = offsets[node + 1]; arc < end; arc++) {
      const next = heads[arc];
      const offer = 1 + onward.cost[next];
      if (offer > cost[node]) continue;
      if (offer < cost[node]) routes[node] = unseen[node] = 0;
      cost[node] = offer;
      routes[node] += onward.routes[next];
      unseen[node] += onward.unseen[next];
    }
  }
  return { cost, routes, unseen };
}
