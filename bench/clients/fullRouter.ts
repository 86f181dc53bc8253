import FlatQueue from 'flatqueue';
import { type Direction, feeOn } from './channels';
import type { Client, Label, Pass } from './formulas';

/** By one end, then by the other: the parallel channels between them. */
type Links = Map<string, Map<string, Direction[]>>;

function linksBy(edges: Direction[], near: 'from' | 'to', far: 'from' | 'to'): Links {
  const links: Links = new Map();
  for (const edge of edges) {
    const peers = links.get(edge[near]) ?? new Map<string, Direction[]>();
    links.set(edge[near], peers.set(edge[far], [...(peers.get(edge[far]) ?? []), edge]));
  }
  return links;
}

/** The best label for one more hop. On its `own` channel a sender pays no fee and adds no delay. */
function extend(pass: Pass, rest: Label, parallel: Direction[], own: boolean): Label | null {
  const { amountMsat } = rest;
  const able = parallel.filter(
    (edge) => edge.minMsat <= amountMsat && amountMsat <= Math.min(edge.maxMsat, edge.capacityMsat),
  );
  let best: Label | null = null;
  for (const edge of able.length > 1 && pass.channels ? pass.channels(able, amountMsat) : able) {
    const label = {
      node: edge.from,
      score: 0,
      amountMsat: amountMsat + (own ? 0 : feeOn(edge, amountMsat)),
      sum: rest.sum,
      probability: rest.probability,
      timelockBlocks: rest.timelockBlocks + (own ? 0 : edge.delayBlocks),
      minHtlcMsat: 0,
      edges: rest.edges + 1,
      rest,
    };
    if (pass.score(label, rest, edge, own) && (!best || label.score < best.score)) best = label;
  }
  return best;
}

/** Dijkstra's order from the recipient, with one label per node as in the clients. */
function search(pass: Pass, into: Links, start: Label): Map<string, Label> {
  const labels = new Map([[start.node, start]]);
  const settled = new Set<string>();
  const queue = new FlatQueue<Label>();
  for (let rest: Label | undefined = start; rest; rest = queue.pop()) {
    if (settled.has(rest.node)) continue;
    settled.add(rest.node);
    for (const [from, parallel] of into.get(rest.node) ?? []) {
      const toBeat = labels.get(from)?.score ?? Infinity;
      if (rest.score >= toBeat || settled.has(from)) continue;
      const label = extend(pass, rest, parallel, false);
      if (!label || label.score >= toBeat) continue;
      labels.set(from, label);
      queue.push(label, label.score);
    }
  }
  return labels;
}

/** A client's route for a recipient and then a sender. One search serves all senders. */
export function fullRouter(client: Client, directions: Direction[], amountMsat: number) {
  const known = directions.filter((edge) => edge.isEnabled && client.remembers(edge));
  const passes = client.passes(known, amountMsat);
  const into = linksBy(known, 'to', 'from');
  const outOf = linksBy(known, 'from', 'to');

  return (recipient: string) => {
    const zeros = { score: 0, sum: 0, timelockBlocks: 0, minHtlcMsat: 0, edges: 0 };
    const start: Label = { node: recipient, amountMsat, probability: 1, rest: null, ...zeros };
    const searched: Map<string, Label>[] = [];
    return (sender: string) => {
      for (const [index, pass] of passes.entries()) {
        searched[index] ??= search(pass, into, start);
        let best: Label | null = null;
        for (const [to, parallel] of outOf.get(sender) ?? []) {
          const rest = searched[index].get(to);
          const label = rest && extend(pass, rest, parallel, true);
          if (label && (!best || label.score < best.score)) best = label;
        }
        if (!best || pass.accepts?.(best) === false) continue;
        const route: string[] = [];
        for (let part: Label | null = best; part; part = part.rest) route.push(part.node);
        const scoreOf = (other: string[]) =>
          other.slice(0, -1).reduceRight<Label | null>((rest, from, i) => {
            const parallel = outOf.get(from)?.get(other[i + 1]) ?? [];
            return rest && extend(pass, rest, parallel, i === 0);
          }, start)?.score;
        return { route, score: best.score, scoreOf };
      }
      return null;
    };
  };
}
