import { firstAbove } from '../arrays';
import type { End } from './ends';
import type { RouteCounts } from './routeCounts';

/**
 * The payments at one end, the root, that a Sybil could still win, and the new channels that would
 * bring it nearer to that end. A channel's offer is the cost between the root and the Sybil by it.
 */
export class Prospects {
  /** The other end of each payment that is still open, its cheapest cost, and its routes. */
  private readonly others: Uint16Array;
  private readonly cost: Float64Array;
  private readonly routes: Float64Array;
  /** Each payment's weight on routes that pass no earlier Sybil. */
  private readonly weight: Float32Array;
  private open = 0;
  /** Peers by rising offer. Those alike in offer and routes make a class, from its `starts` on. */
  private readonly peers: Uint16Array;
  private readonly starts: Uint16Array;
  private readonly offers: Float64Array;
  private readonly offeredRoutes: Float64Array;

  constructor(
    private readonly end: End,
    payments: RouteCounts,
    weightOf: (other: number) => number,
    channels: Pick<RouteCounts, 'cost' | 'routes'>,
    nearestSoFar: number,
  ) {
    const nodes = channels.cost.length;
    this.others = new Uint16Array(nodes);
    this.cost = new Float64Array(nodes);
    this.routes = new Float64Array(nodes);
    this.weight = new Float32Array(nodes);
    for (let other = 0; other < nodes; other++) {
      const routes = payments.routes[other];
      const weight = weightOf(other) * (routes > 0 ? payments.unseen[other] / routes : 1);
      if (other === end.root || weight === 0) continue;
      this.others[this.open] = other;
      this.cost[this.open] = payments.cost[other];
      this.routes[this.open] = routes;
      this.weight[this.open++] = weight;
    }

    const { cost, routes } = channels;
    const peers: number[] = [];
    for (let peer = 0; peer < nodes; peer++) {
      if (cost[peer] <= nearestSoFar && cost[peer] < Infinity) peers.push(peer);
    }
    const compare = (a: number, b: number) => cost[a] - cost[b] || routes[a] - routes[b];
    peers.sort(compare);
    const starts = [...peers.keys()].filter((i) => i === 0 || compare(peers[i - 1], peers[i]));
    this.peers = new Uint16Array(peers);
    this.starts = new Uint16Array([...starts, peers.length]);
    this.offers = new Float64Array(starts.map((i) => cost[peers[i]]));
    this.offeredRoutes = new Float64Array(starts.map((i) => routes[peers[i]]));
  }

  /**
   * Adds to each peer the weight that a channel to it would win. `near` has the routes between the
   * roots and the Sybil as it stands, and `far` those between the Sybil and the other ends.
   */
  addGains(near: RouteCounts, far: RouteCounts, gains: Float64Array): void {
    const { others, cost, routes, weight, offers, offeredRoutes, peers, starts } = this;
    const { root, ownShare } = this.end;
    const [nearCost, nearRoutes] = [near.cost[root], near.routes[root]];
    const classes = firstAbove(offers, nearCost);
    if (classes === 0) return;
    /** What each class wins by a tie, and what all before it win outright. */
    const [tied, beaten] = [new Float64Array(classes), new Float64Array(classes + 1)];
    const [farCost, best] = [far.cost, offers[0]];
    let kept = 0;
    for (let i = 0, open = this.open; i < open; i++) {
      const other = others[i];
      // An offer below this makes the Sybil's route the only cheapest one.
      const toBeat = cost[i] - farCost[other];
      if (toBeat > nearCost) continue;
      others[kept] = other;
      cost[kept] = cost[i];
      routes[kept] = routes[i];
      weight[kept++] = weight[i];
      if (!(toBeat >= best)) continue;
      const held = toBeat === nearCost ? nearRoutes * far.routes[other] : 0;
      const left = held > 0 ? (weight[i] * routes[i]) / (routes[i] + held) : weight[i];
      let at = firstAbove(offers, toBeat, 0, classes);
      for (; at > 0 && offers[at - 1] === toBeat; at--) {
        const added = offeredRoutes[at - 1] * far.routes[other];
        tied[at - 1] += (left * added) / (routes[i] + held + added);
      }
      beaten[at] += left;
    }
    this.open = kept;
    for (let at = classes - 1, outright = 0; at >= 0; at--) {
      outright += beaten[at + 1];
      const won = outright + tied[at];
      for (let i = starts[at]; i < starts[at + 1]; i++) {
        // A channel to a sampled end wins none of the payments of those that it stands for.
        gains[peers[i]] += peers[i] === root ? ownShare * won : won;
      }
    }
  }
}
