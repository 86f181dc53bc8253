import { sum } from '../../arrays';
import { outDegree } from '../../graph/digraph';
import type { Observation } from '../../model/observation';
import type { Transaction, WeightedPath } from '../../model/view';
import { type Random, randomIndex } from '../../random';
import type { Stem } from './stem';

/** Bounds on the search for the likeliest paths. */
const SPARE_CANDIDATES = 200;
const MAX_EXPANSIONS = 200_000;

export interface Ends {
  isAdversary: Uint8Array;
  /** Adversaries and offline nodes. */
  stops: Uint8Array;
}

/** A stem that would circle unseen for ever is broadcast, as when an embargo runs out. */
export function drawStem(
  stem: Stem,
  ends: Ends,
  random: Random,
  sought: number,
  canBeSeen: (node: number) => boolean,
): Transaction {
  const { graph, routes, pf, fluffsOnLoop, maxHops } = stem;
  const path = [sought];
  const visited = new Set(path);
  const crossed = new Set<number>();
  const mayNeverEnd = pf === 1 && maxHops === Infinity;
  for (let node = sought, arc = -1; outDegree(graph, node) > 0 && path.length <= maxHops; ) {
    if (routes) arc = arc < 0 ? routes.own[node] : routes.next[arc];
    else arc = graph.offsets[node] + randomIndex(random, outDegree(graph, node));
    const next = graph.heads[arc];
    if (ends.isAdversary[next]) {
      const observation = { predecessor: node, first: next };
      return { path: [...path, next], sought, ending: 'intercepted', observation };
    }
    if (ends.stops[next]) break;
    path.push(next);
    if ((fluffsOnLoop && visited.has(next)) || random() >= pf) break;
    if (mayNeverEnd && crossed.has(arc) && (routes || !canBeSeen(next))) break;
    if (mayNeverEnd) crossed.add(arc);
    visited.add(next);
    node = next;
  }
  return { path, sought, ending: 'broadcast', observation: null };
}

/** The start of a path, linked backwards. Costs are negative logarithms, which cannot underflow. */
interface Step {
  node: number;
  arc: number;
  hops: number;
  cost: number;
  /** The least cost of any way to finish it. */
  bound: number;
  previous: Step | null;
}

/** Best-first search, steered by each node's cheapest way to the predecessor. */
export function likeliestPaths(
  stem: Stem,
  { isAdversary, stops }: Ends,
  { predecessor, first }: Observation,
  sought: number,
  limit: number,
): WeightedPath[] {
  const { graph, routes, pf, fluffsOnLoop } = stem;
  if (stops[predecessor] || stops[sought] || !isAdversary[first]) return [];
  const maxHops = pf === 0 ? 1 : Math.min(stem.maxHops, routes ? graph.heads.length : Infinity);
  const choice = (node: number) => (routes ? 0 : Math.log(outDegree(graph, node)));
  const relay = pf === 0 ? 0 : -Math.log(pf);
  const toGo = costsTo(stem, stops, predecessor, (node) => choice(node) + relay);
  const hopsToGo = costsTo(stem, stops, predecessor, () => 1);
  const found: WeightedPath[] = [];
  const start = { node: sought, arc: -1, hops: 0, cost: 0, bound: 0, previous: null };
  let frontier: Step[] = [start];
  for (let left = MAX_EXPANSIONS; left > 0 && found.length < limit; left--) {
    const step = frontier.pop();
    if (!step) break;
    const { node } = step;
    if (node === first) {
      found.push({ path: nodesOf(step), probability: Math.exp(-step.cost) });
      continue;
    }
    const barred = fluffsOnLoop && maxHops === stem.maxHops ? nodesOf(step) : [];
    const fixed = routes && (step.previous ? routes.next[step.arc] : routes.own[node]);
    const cost = step.cost + choice(node) + (step.previous ? relay : 0);
    const hops = step.hops + 1;
    for (let arc = graph.offsets[node]; arc < graph.offsets[node + 1]; arc++) {
      const next = graph.heads[arc];
      if ((fixed !== null && arc !== fixed) || barred.includes(next)) continue;
      const arrives = node === predecessor && next === first;
      if (!arrives && (toGo[next] === Infinity || hops + hopsToGo[next] > maxHops)) continue;
      const bound = cost + (arrives ? 0 : toGo[next]);
      frontier.push({ node: next, arc, hops, cost, bound, previous: step });
    }
    frontier.sort((a, b) =>
      Math.abs(b.bound - a.bound) > 1e-9 ? b.bound - a.bound : a.hops - b.hops,
    );
    frontier = frontier.slice(-limit - (stem.maxHops === Infinity ? 0 : SPARE_CANDIDATES));
  }
  return found;
}

function nodesOf(last: Step): number[] {
  const nodes: number[] = [];
  for (let step: Step | null = last; step; step = step.previous) nodes.push(step.node);
  return nodes.reverse();
}

/** Per node, the least sum of `costOf` over a path to the target, both ends included. */
function costsTo(
  { backward }: Stem,
  stops: Uint8Array,
  target: number,
  costOf: (node: number) => number,
): Float64Array {
  const costs = new Float64Array(stops.length).fill(Infinity);
  costs[target] = costOf(target);
  const pending = new Set([target]);
  for (const node of pending) {
    pending.delete(node);
    for (let arc = backward.offsets[node]; arc < backward.offsets[node + 1]; arc++) {
      const sender = backward.heads[arc];
      const cost = costs[node] + costOf(sender);
      if (stops[sender] || cost >= costs[sender]) continue;
      costs[sender] = cost;
      pending.add(sender);
    }
  }
  return costs;
}

/** The weight of the transactions that would make another hop past the limit, loops aside. */
export function weightPastLimit(stem: Stem, stops: Uint8Array, sent: Float64Array): number {
  const { graph, routes, pf, maxHops } = stem;
  const { nodeCount, offsets, heads } = graph;
  const honest = nodeCount - sum(stops);
  if (stem.fluffsOnLoop && maxHops >= honest) return 0;
  // With fixed routes the weight sits on arcs, otherwise on the nodes about to forward it.
  let weights = new Float64Array(routes ? heads.length : nodeCount);
  let later = new Float64Array(weights.length);
  for (let node = 0; node < nodeCount; node++) {
    if (outDegree(graph, node) > 0) weights[routes ? routes.own[node] : node] = sent[node];
  }
  for (let hops = 0; hops < maxHops; hops++) {
    later.fill(0);
    for (let node = 0; node < nodeCount; node++) {
      const each = routes ? 0 : weights[node] / outDegree(graph, node);
      for (let arc = offsets[node]; arc < offsets[node + 1]; arc++) {
        const next = heads[arc];
        if (stops[next] || offsets[next] === offsets[next + 1]) continue;
        if (routes) later[routes.next[arc]] += pf * weights[arc];
        else later[next] += pf * each;
      }
    }
    [weights, later] = [later, weights];
  }
  return sum(weights);
}
