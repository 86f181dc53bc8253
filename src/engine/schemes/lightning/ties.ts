import { withRoom } from '../../arrays';
import { type CheapestSearch, TIED } from './cheapestSearch';
import { type Core, type CostedGraph, turned } from './core';

/** Route counts are kept as a number below this, times a power of it, so they never overflow. */
const COUNT_BASE = 2 ** 500;
const SHARE_SLOTS = 4096;

/** After a search: every cheapest way into each tied place, and its share of the routes there. */
export class Ties {
  /** The tied places, each after those that lead to it. */
  places: number[] = [];
  links = 0;
  tail = new Int32Array(64);
  head = new Int32Array(64);
  /** An index into `shares`, which lists nearly every share just once. */
  share = new Int32Array(64);
  shares = new Float64Array(64);
  shareCount = 0;

  private readonly inward: CostedGraph;
  /** By place: the root or tied place above it, which has as many cheapest routes as it has. */
  private readonly segment: Int32Array;
  private readonly leadsOn: Uint8Array;
  private readonly firstLink: Int32Array;
  private readonly routeCount: Float64Array;
  private readonly routeCountPower: Int32Array;
  /** By share, rounded: where `shares` probably lists it. */
  private readonly listedAt = new Int32Array(SHARE_SLOTS + 1);

  constructor(
    core: Core,
    private readonly search: CheapestSearch,
  ) {
    const places = core.arcs.nodeCount;
    this.inward = turned(core);
    this.segment = new Int32Array(places);
    this.leadsOn = new Uint8Array(places);
    this.firstLink = new Int32Array(places);
    this.routeCount = new Float64Array(places);
    this.routeCountPower = new Int32Array(places);
  }

  find(root: number, freeFirstHop: boolean): void {
    const { order, reached, distance, parent } = this.search;
    const { segment, leadsOn } = this;
    const tied: number[] = [];
    segment[root] = root;
    for (let i = 1; i < reached; i++) {
      const place = order[i];
      if (parent[place] === TIED) tied.push(place);
      segment[place] = parent[place] === TIED ? place : segment[parent[place]];
    }
    this.links = this.shareCount = 0;
    for (const place of tied) this.listWaysInto(place, freeFirstHop ? root : -1);

    // Only the few segments that lead on to others need sorting.
    for (let link = 0; link < this.links; link++) leadsOn[segment[this.tail[link]]] = 1;
    const inner = tied.filter((place) => leadsOn[place]).sort((a, b) => distance[a] - distance[b]);
    this.places = inner.concat(tied.filter((place) => !leadsOn[place]));
    for (const place of inner) leadsOn[place] = 0;
    leadsOn[root] = 0;

    this.routeCount[root] = 1;
    this.routeCountPower[root] = 0;
    for (const place of this.places) this.shareOut(place);
  }

  private listWaysInto(place: number, freeTail: number): void {
    const { distance } = this.search;
    const { arcs, costs } = this.inward;
    const { offsets, heads: tails } = arcs;
    const end = offsets[place + 1];
    this.makeRoom(this.links + end - offsets[place]);
    const cheapest = distance[place];
    const { tail, head } = this;
    let { links } = this;
    this.firstLink[place] = links;
    for (let arc = offsets[place]; arc < end; arc++) {
      const from = tails[arc];
      if (distance[from] + (from === freeTail ? 1 : costs[arc]) !== cheapest) continue;
      tail[links] = from;
      head[links++] = place;
    }
    this.links = links;
  }

  private makeRoom(links: number): void {
    if (links <= this.tail.length) return;
    this.tail = withRoom(this.tail, links);
    this.head = withRoom(this.head, this.tail.length);
    this.share = withRoom(this.share, this.tail.length);
    this.shares = withRoom(this.shares, this.tail.length);
  }

  private shareOut(place: number): void {
    const { segment, routeCount, routeCountPower, tail, head } = this;
    const first = this.firstLink[place];
    let links = first;
    let power = 0;
    for (; links < this.links && head[links] === place; links++) {
      power = Math.max(power, routeCountPower[segment[tail[links]]]);
    }
    let total = 0;
    for (let link = first; link < links; link++) total += this.routesTo(tail[link], power);
    for (let link = first; link < links; link++) {
      this.share[link] = this.indexOfShare(this.routesTo(tail[link], power) / total);
    }
    routeCount[place] = total < COUNT_BASE ? total : total / COUNT_BASE;
    routeCountPower[place] = total < COUNT_BASE ? power : power + 1;
  }

  /** In units of COUNT_BASE to the given power. */
  private routesTo(place: number, power: number): number {
    const head = this.segment[place];
    const behind = power - this.routeCountPower[head];
    return behind === 0 ? this.routeCount[head] : this.routeCount[head] / COUNT_BASE ** behind;
  }

  /** A slot may have been taken by another share, or another tree; that only costs a repeat. */
  private indexOfShare(share: number): number {
    const { listedAt, shares } = this;
    const slot = (share * SHARE_SLOTS) | 0;
    if (listedAt[slot] >= this.shareCount || shares[listedAt[slot]] !== share) {
      listedAt[slot] = this.shareCount;
      shares[this.shareCount++] = share;
    }
    return listedAt[slot];
  }
}
