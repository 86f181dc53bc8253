import type { Load } from '../../model/view';
import { after, stopAt } from './routeTree';
import type { Traffic } from './traffic';

/** The share of one node's payments that takes each hop, read off its tree. */
export function routeLoads(traffic: Traffic, sought: number): Load[] {
  const { core, origins } = traffic.routes;
  const { nodeAt } = core;
  // A node with no edge out has no tree.
  if (origins.originOf[sought] < 0) return [];
  const tree = traffic.routes.treeOf(origins.originOf[sought]);
  const { place, size, target, shares } = tree;
  const places = nodeAt.length;
  const vertices = [...place.keys()].filter((vertex) => place[vertex] < places);
  const endsAt = (vertex: number) =>
    traffic.farEnds(place[vertex], sought).map(({ node, weight }) => ({
      node,
      weight: weight * (vertex === 0 ? 1 : stopAt(tree, vertex)),
    }));
  function* onwardFrom(vertex: number) {
    for (let at = vertex + 1; at < vertex + size[vertex]; at = after(tree, at, places)) {
      const link = place[at] - places;
      yield link < 0 ? { next: at, share: 1 } : { next: target[at], share: shares[link] };
    }
  }

  // Children and links point forwards, so one pass each way is enough.
  const beyond = new Float64Array(place.length);
  for (const vertex of vertices.toReversed()) {
    for (const { weight } of endsAt(vertex)) beyond[vertex] += weight;
    for (const { next, share } of onwardFrom(vertex)) beyond[vertex] += share * beyond[next];
  }

  const loads = new Map<number, Load>();
  const carry = (from: number, to: number, weight: number) => {
    if (from === to || weight === 0) return;
    const key = from * traffic.near.length + to;
    const load = loads.get(key) ?? { from, to, share: 0 };
    load.share += weight / beyond[0];
    loads.set(key, load);
  };
  carry(sought, nodeAt[place[0]], beyond[0]);
  const reached = new Float64Array(place.length).fill(1, 0, 1);
  for (const vertex of vertices) {
    const from = nodeAt[place[vertex]];
    for (const { node, weight } of endsAt(vertex)) carry(from, node, reached[vertex] * weight);
    for (const { next, share } of onwardFrom(vertex)) {
      reached[next] += reached[vertex] * share;
      carry(from, nodeAt[place[next]], reached[vertex] * share * beyond[next]);
    }
  }
  return [...loads.values()];
}
