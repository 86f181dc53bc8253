import FlatQueue from 'flatqueue';
import { type Buckets, bucketBy } from '../../src/engine/arrays';
import type { Graph } from '../../src/engine/graph/usableGraph';
import { type Random, weightedIndex } from '../../src/engine/random';
import type { ArcCosts } from '../../src/engine/schemes/lightning/costs/arcCosts';
import { type Policy, policiesOf } from '../../src/engine/schemes/lightning/costs/policies';
import { emptyLabel, extend, type Label, type Pass } from './formulas';

export interface Channels {
  graph: Graph;
  amountMsat: number;
  arcsInto: Buckets;
  policiesOfArc: Policy[][];
}

export function channelsOf(graph: Graph, amountSat: number): Channels {
  const policiesOfArc = Array.from(graph.heads, (): Policy[] => []);
  for (const policy of policiesOf(graph)) policiesOfArc[policy.arc].push(policy);
  const arcsInto = bucketBy(graph.heads, graph.nodeCount);
  return { graph, amountMsat: 1000 * amountSat, arcsInto, policiesOfArc };
}

/** Dijkstra's order from the recipient. `relax` gives the tail's new score if it has improved. */
function searchBackwards(
  { graph, arcsInto: { offsets, order } }: Channels,
  recipient: number,
  relax: (arc: number) => number | null,
): void {
  const settled = new Uint8Array(graph.nodeCount);
  const queue = new FlatQueue<number>();
  for (let node: number | undefined = recipient; node !== undefined; node = queue.pop()) {
    if (settled[node]) continue;
    settled[node] = 1;
    for (let i = offsets[node]; i < offsets[node + 1]; i++) {
      const tail = graph.tails[order[i]];
      // A node with one neighbour relays nothing, and a sender needs no label of its own.
      const score = settled[tail] || graph.degree[tail] === 1 ? null : relax(order[i]);
      if (score !== null) queue.push(tail, score);
    }
  }
}

function arcsFrom({ offsets }: Graph, node: number): number[] {
  return Array.from({ length: offsets[node + 1] - offsets[node] }, (_, i) => offsets[node] + i);
}

/** A client's routes to one recipient. It keeps one label per node, so one search serves all senders. */
export function fullRouter(channels: Channels, passes: Pass[], recipient: number) {
  const { graph, policiesOfArc } = channels;
  const empty = emptyLabel(channels.amountMsat);
  const search = (pass: Pass) => {
    const labels = new Array<Label | null>(graph.nodeCount).fill(null);
    labels[recipient] = empty;
    searchBackwards(channels, recipient, (arc) => {
      const rest = labels[graph.heads[arc]];
      const toBeat = labels[graph.tails[arc]]?.score ?? Infinity;
      if (!rest || rest.score >= toBeat) return null;
      const label = extend(pass, rest, policiesOfArc[arc], false);
      if (!label || label.score >= toBeat) return null;
      labels[graph.tails[arc]] = label;
      return label.score;
    });
    return labels;
  };
  const searched: (Label | null)[][] = [];

  return (sender: number) => {
    for (const [index, pass] of passes.entries()) {
      searched[index] ??= search(pass);
      let best: Label | null = null;
      for (const arc of arcsFrom(graph, sender)) {
        const rest = searched[index][graph.heads[arc]];
        const label = rest && extend(pass, rest, policiesOfArc[arc], true);
        if (label && (!best || label.score < best.score)) best = label;
      }
      if (!best || pass.accepts?.(best) === false) continue;
      const arcs: number[] = [];
      for (let part = best; part.rest; part = part.rest) arcs.push(part.arc);
      const scoreOf = (route: number[]) =>
        route.reduceRight<Label | null>(
          (rest, arc, i) => rest && extend(pass, rest, policiesOfArc[arc], i === 0),
          empty,
        )?.score;
      return { arcs, score: best.score, scoreOf };
    }
    return null;
  };
}

/** The model's routes to one recipient: a uniform draw among the cheapest under a sum of costs. */
export function sumRouter(channels: Channels, sum: ArcCosts, recipient: number, random: Random) {
  const { graph } = channels;
  const { tails, heads } = graph;
  const distance = new Float64Array(graph.nodeCount).fill(Infinity);
  const routeCount = new Float64Array(graph.nodeCount);
  distance[recipient] = 0;
  routeCount[recipient] = 1;
  searchBackwards(channels, recipient, (arc) => {
    const cost = sum.costs[arc] + distance[heads[arc]];
    if (cost === distance[tails[arc]]) routeCount[tails[arc]] += routeCount[heads[arc]];
    if (cost >= distance[tails[arc]]) return null;
    distance[tails[arc]] = cost;
    routeCount[tails[arc]] = routeCount[heads[arc]];
    return cost;
  });

  return (sender: number) => {
    const route: number[] = [];
    for (let node = sender; node !== recipient; node = heads[route[route.length - 1]]) {
      const free = sum.freeFirstHop && node === sender;
      const arcs = arcsFrom(graph, node);
      const costs = arcs.map((arc) => (free ? 1 : sum.costs[arc]) + distance[heads[arc]]);
      const least = Math.min(...costs);
      const counts = arcs.map((arc, i) => (costs[i] === least ? routeCount[heads[arc]] : 0));
      route.push(arcs[weightedIndex(random, counts)]);
    }
    return route;
  };
}
