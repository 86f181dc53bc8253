import { expect } from 'vitest';
import { packArcs } from '../../src/engine/graph/digraph';
import { BestRoutes } from '../../src/engine/schemes/lightning/bestRoutes/bestRoutes';
import { bothWays } from '../support/topologies';

/** Arcs are [tail, head, cost]. Loops are dropped, and the last of parallel arcs counts. */
export function networkOf(nodeCount, arcs) {
  const proper = arcs.filter(([tail, head]) => tail !== head);
  const { digraph, arcOf } = packArcs(
    nodeCount,
    proper.map((arc) => arc[0]),
    proper.map((arc) => arc[1]),
  );
  const costs = new Float64Array(digraph.heads.length);
  for (const [pair, arc] of arcOf.entries()) costs[arc] = proper[pair][2] ?? 1;
  return { graph: digraph, costs };
}

export function gridArcs(side, cost = () => 1) {
  const arcs = [];
  for (let node = 0; node < side * side; node++) {
    if ((node + 1) % side) arcs.push([node, node + 1, cost()]);
    if (node + side < side * side) arcs.push([node, node + side, cost()]);
  }
  return bothWays(arcs);
}

/** Each node's routes as { arcs, stop }. Throws unless the trie is a proper one of simple routes. */
export function unpack({ nodeCount, tails, heads }, root, { arc, size, stop }) {
  const routes = Array.from({ length: nodeCount }, () => []);
  const visit = (first, end, nodes, arcs) => {
    const siblings = new Set();
    for (let i = first; i < end; i += size[i]) {
      const head = heads[arc[i]];
      if (tails[arc[i]] !== nodes.at(-1)) throw new Error('A route is broken.');
      if (nodes.includes(head)) throw new Error('A route has a loop.');
      if (siblings.has(head)) throw new Error('A prefix is not shared.');
      if (size[i] < 1 || i + size[i] > end) throw new Error('A subtree is out of bounds.');
      if (size[i] === 1 && !(stop[i] > 0)) throw new Error('A leaf is no route.');
      siblings.add(head);
      if (stop[i] > 0) routes[head].push({ arcs: [...arcs, arc[i]], stop: stop[i] });
      visit(i + 1, i + size[i], [...nodes, head], [...arcs, arc[i]]);
    }
  };
  visit(0, arc.length, [root], []);
  return routes;
}

export function routeCost(costs, arcs, free) {
  const freeArc = { first: arcs[0], last: arcs.at(-1) }[free];
  return arcs.reduce((total, arc) => total + (arc === freeArc ? 1 : costs[arc]), 0);
}

/** The costs of all simple routes to each node, in order. */
function allRouteCosts({ graph, costs }, root, free) {
  const found = Array.from({ length: graph.nodeCount }, () => []);
  const visit = (nodes, arcs) => {
    const node = nodes.at(-1);
    if (arcs.length > 0) found[node].push(routeCost(costs, arcs, free));
    for (let arc = graph.offsets[node]; arc < graph.offsets[node + 1]; arc++) {
      if (!nodes.includes(graph.heads[arc])) visit([...nodes, graph.heads[arc]], [...arcs, arc]);
    }
  };
  visit([root], []);
  return found.map((list) => list.sort((a, b) => a - b));
}

/** Distinct simple routes with the right costs are the right routes, so costs are enough. */
export function expectBest(routes, allCosts, costs, k, free) {
  const places = Math.min(k, allCosts.length);
  const last = allCosts[places - 1];
  const cheaper = allCosts.filter((cost) => cost < last);
  const tied = allCosts.filter((cost) => cost === last).slice(0, 64);
  const line = (cost, stop) => `${cost} ${stop.toFixed(12)}`;
  const actual = routes.map(({ arcs, stop }) => line(routeCost(costs, arcs, free), stop));
  const expected = [
    ...cheaper.map((cost) => line(cost, 1 / places)),
    ...tied.map((cost) => line(cost, (places - cheaper.length) / (places * tied.length))),
  ];
  expect(actual.sort().join()).toBe(expected.sort().join());
}

export function expectBruteForce(network, k, free, roots = [0, 1, 2]) {
  const best = new BestRoutes(network.graph, network.costs, { k, seed: 1 });
  for (const root of roots) {
    const routes = unpack(network.graph, root, best.from(root, free));
    allRouteCosts(network, root, free).forEach((allCosts, node) => {
      expectBest(routes[node], allCosts, network.costs, k, free);
    });
  }
}
