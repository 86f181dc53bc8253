import { packArcs } from '../graph/digraph';
import { grow, originalOf } from '../graph/growth';
import { priorWeights } from '../graph/prior';
import type { Topology } from '../graph/topology';
import type { Graph } from '../graph/usableGraph';
import { createRandom, shuffle } from '../random';
import { graphOf } from '../schemes/graphOf';
import { arcCosts, type CostedGraph, turned } from '../schemes/mechanics';
import type { Settings } from '../schemes/settings';
import type { OnShare } from '../steps';
import { channelsIn } from './channels';
import { sampleEnds } from './ends';
import { honestByDegree, honestNodes, type Joining, sybilNodes } from './join';
import { Prospects } from './prospects';
import { countRoutes, type RouteCounts, withFreeFirstHop } from './routeCounts';

/** Payments held for one Sybil and side, and looked at for all. Past these, ends are sampled. */
const MAX_PAYMENTS = { held: 8e6, inAll: 3e7 };
const FEWEST_ENDS = 50;
/** Gains this close are equal but for rounding, and the better connected peer is taken. */
const TIE = 1e-6;

export interface GreedyChannel {
  sybil: number;
  peer: string;
}

/**
 * Yields the Sybils' channels, each the one that wins most payments that no Sybil sees yet.
 *
 * A payment won by a new channel enters the Sybil by it or leaves by it, and never does both. The
 * first kind are summed by sender and the second by recipient, so one pass over the payments
 * scores every peer, and no route is searched for again. `mostEnds` makes the search rougher.
 * `report` follows the finding of each Sybil's routes.
 */
export function* greedyChannels(
  topology: Topology,
  { settings, adversaries }: Pick<Joining, 'settings' | 'adversaries'>,
  mostEnds = Infinity,
  report?: OnShare,
): Generator<GreedyChannel> {
  const graph = graphOf(topology, settings);
  const { nodeCount } = graph;
  const { candidates, inward, outward, costs, freeFirstHop } = marketOf(
    graph,
    settings,
    adversaries,
  );
  const links = Math.min(Number(settings.sybilLinks), candidates.length);
  const honest = honestNodes(graph, adversaries);
  const isHonest = new Set(honest);
  const [sends, receives] = [settings.prior, settings.recipientPrior].map((prior) =>
    priorWeights(graph, prior).map((weight, node) => (isHonest.has(node) ? weight : 0)),
  );
  const budget = Math.min(MAX_PAYMENTS.held, MAX_PAYMENTS.inAll / settings.sybils);
  const sample = Math.min(mostEnds, Math.max(FEWEST_ENDS, Math.floor(budget / nodeCount)));
  const shuffled = shuffle(honest, createRandom(settings.seed, 'greedy'));
  const [sending, receiving] = [sends, receives].map((side) => sampleEnds(shuffled, side, sample));
  const ends = sending.length + receiving.length;

  const arcs = { tails: [...graph.tails], heads: [...graph.heads], costs: [...costs] };
  const networkSoFar = () => {
    const { digraph, arcOf } = packArcs(nodeCount + settings.sybils, arcs.tails, arcs.heads);
    const forward: CostedGraph = { arcs: digraph, costs: new Float64Array(arcOf.length) };
    for (let i = 0; i < arcOf.length; i++) forward.costs[arcOf[i]] = arcs.costs[i];
    const backward = turned(forward);
    return {
      from: (root: number, isSender: boolean) =>
        countRoutes(forward, root, nodeCount, isSender && freeFirstHop),
      to(root: number) {
        const relayed = countRoutes(backward, root, nodeCount);
        return { relayed, sent: freeFirstHop ? withFreeFirstHop(forward, relayed) : relayed };
      },
    };
  };
  const offersOf = ({ cost, routes }: RouteCounts, prices: Float64Array) => {
    const offers = prices.slice();
    for (let peer = 0; peer < nodeCount; peer++) offers[peer] += cost[peer];
    return { cost: offers, routes };
  };

  for (let sybil = 0; sybil < settings.sybils; sybil++) {
    const node = nodeCount + sybil;
    const before = networkSoFar();
    const free = new Set(candidates);
    let senders: Prospects[] = [];
    let recipients: Prospects[] = [];
    for (let link = 0; link < links; link++) {
      // One channel relays nothing, so the first is a tie among all peers.
      const gains = new Float64Array(nodeCount);
      if (link > 0) {
        const now = networkSoFar();
        const [toSybil, fromSybil] = [now.to(node).sent, now.from(node, false)];
        if (link === 1) {
          senders = sending.map((end, at) => {
            report?.(at / ends);
            const { root, weight } = end;
            const payments = before.from(root, true);
            const offers = offersOf(payments, inward);
            if (freeFirstHop && inward[root] < Infinity) offers.cost[root] = 1;
            const weightOf = (other: number) => weight * receives[other];
            return new Prospects(end, payments, weightOf, offers, toSybil.cost[root]);
          });
          recipients = receiving.map((end, at) => {
            report?.((sending.length + at) / ends);
            const { root, weight } = end;
            const { sent, relayed } = before.to(root);
            const weightOf = (other: number) => sends[other] * weight;
            const offers = offersOf(relayed, outward);
            return new Prospects(end, sent, weightOf, offers, fromSybil.cost[root]);
          });
        }
        for (const one of senders) one.addGains(toSybil, fromSybil, gains);
        for (const one of recipients) one.addGains(fromSybil, toSybil, gains);
      }
      const peer = [...free].reduce((best, other) =>
        gains[other] > gains[best] * (1 + TIE) ? other : best,
      );
      free.delete(peer);
      arcs.tails.push(peer, node);
      arcs.heads.push(node, peer);
      arcs.costs.push(inward[peer], outward[peer]);
      yield { sybil, peer: graph.ids[peer] };
    }
  }
}

/** The possible peers, best connected first, and what senders would pay on a channel to each. */
function marketOf(graph: Graph, settings: Settings, adversaries: string[]) {
  const { topology } = graph;
  const original = graphOf(originalOf(topology), settings);
  const peers = honestByDegree(original, honestNodes(original, adversaries)).map(
    (node) => original.ids[node],
  );
  const nodes = sybilNodes(topology, 1);
  const connect = channelsIn(original);
  const edges = peers.flatMap((peer) => connect(nodes[0].id, peer));
  const withAll = graphOf(grow(topology, { nodes, edges }), settings);
  const prices = arcCosts(withAll, settings.cost, settings.amount).costs;
  const [outward, inward] = [0, 1].map(() => new Float64Array(graph.nodeCount).fill(Infinity));
  const candidates = peers.map((peer, i) => {
    const node = graph.indexOfId.get(peer) as number;
    const edge = topology.source.length + 2 * i;
    outward[node] = prices[withAll.arcOfEdge[2 * edge]];
    inward[node] = prices[withAll.arcOfEdge[2 * (edge + 1)]];
    return node;
  });
  return { candidates, inward, outward, ...arcCosts(graph, settings.cost, settings.amount) };
}
