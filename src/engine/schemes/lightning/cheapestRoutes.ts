import { indices, withRoom } from '../../arrays';
import { InputError } from '../../errors';
import { outDegree, reverse } from '../../graph/digraph';
import { CheapestSearch, TIED } from './cheapestSearch';
import { type Core, type CostedGraph, reordered } from './core';
import { allocateTree, type RouteTree } from './routeTree';

const PLACES_PER_HUB = 16;
const KNOWN_VERTICES = 2.5e6;
/** Route counts are kept as a number below this, times a power of it, so they never overflow. */
const COUNT_BASE = 2 ** 500;
const SHARE_SLOTS = 4096;

/** Builds the tree of all cheapest routes from any root. */
export class CheapestRoutes {
  private readonly search: CheapestSearch;
  private readonly inward: CostedGraph;
  /** By place: its subtree's size, its vertex, where its next child goes, and its segment's head. */
  private readonly size: Int32Array;
  private readonly vertex: Int32Array;
  private readonly nextChild: Int32Array;
  private readonly segment: Int32Array;
  /** By place: where its childless children begin. They are laid from the end backwards. */
  private readonly firstChildless: Int32Array;
  /** By segment head: how many cheapest routes reach it. */
  private readonly routeCount: Float64Array;
  private readonly routeCountPower: Int32Array;
  private linkTail = new Int32Array(64);
  private linkHead = new Int32Array(64);
  private links = 0;
  /** By share, rounded: where the current tree probably lists it. */
  private readonly listedAt = new Int32Array(SHARE_SLOTS + 1);

  constructor(private readonly core: Core) {
    const places = core.arcs.nodeCount;
    const { digraph, arcOf } = reverse(core.arcs);
    this.inward = { arcs: digraph, costs: reordered(core.costs, arcOf) };
    this.search = new CheapestSearch(core);
    this.size = new Int32Array(places);
    this.vertex = new Int32Array(places);
    this.nextChild = new Int32Array(places);
    this.firstChildless = new Int32Array(places);
    this.segment = new Int32Array(places);
    this.routeCount = new Float64Array(places);
    this.routeCountPower = new Int32Array(places);
    this.learnHubs();
  }

  from(root: number, freeFirstHop: boolean, isShared = false): RouteTree {
    const known = this.search.known[root];
    if (known && !freeFirstHop && !isShared) return known.tree;
    this.search.run(root, freeFirstHop);
    const heads = this.findLinks(root, freeFirstHop);
    const tree = this.layOut(root, heads, isShared);
    this.addLinks(tree, root);
    return tree;
  }

  private learnHubs(): void {
    const { arcs } = this.core;
    const places = arcs.nodeCount;
    const hubs = indices(places).sort((a, b) => outDegree(arcs, b) - outDegree(arcs, a) || a - b);
    let room = KNOWN_VERTICES;
    for (const hub of hubs.subarray(0, Math.ceil(places / PLACES_PER_HUB))) {
      const tree = this.from(hub, false);
      const { order, reached, distance, parent } = this.search;
      // Segments cannot be skipped as subtrees can, so a tree that is mostly ties saves nothing.
      if (this.links > 1.5 * reached) return;
      const { length } = tree.place;
      room -= length;
      if (room < 0) return;
      const known = { tree, distance: new Float64Array(length), parent: new Int32Array(length) };
      for (let i = 0; i < reached; i++) {
        known.distance[this.vertex[order[i]]] = distance[order[i]];
        known.parent[this.vertex[order[i]]] = parent[order[i]];
      }
      this.search.known[hub] = known;
    }
  }

  /** Lists every cheapest way into each tied place, and returns those places, nearest first. */
  private findLinks(root: number, freeFirstHop: boolean): number[] {
    const { order, reached, distance, parent } = this.search;
    const { offsets, heads: tails } = this.inward.arcs;
    const { costs } = this.inward;
    const tied: number[] = [];
    for (let i = 1; i < reached; i++) {
      const place = order[i];
      if (parent[place] === TIED) tied.push(place);
      if (distance[place] > Number.MAX_SAFE_INTEGER) throw tooCostly();
    }
    tied.sort((a, b) => distance[a] - distance[b]);

    const freeTail = freeFirstHop ? root : -1;
    let { linkTail, linkHead } = this;
    let links = 0;
    for (const head of tied) {
      const end = offsets[head + 1];
      linkTail = withRoom(linkTail, links + end - offsets[head]);
      linkHead = withRoom(linkHead, linkTail.length);
      for (let arc = offsets[head]; arc < end; arc++) {
        const tail = tails[arc];
        if (distance[tail] + (tail === freeTail ? 1 : costs[arc]) !== distance[head]) continue;
        linkTail[links] = tail;
        linkHead[links++] = head;
      }
    }
    this.linkTail = linkTail;
    this.linkHead = linkHead;
    this.links = links;
    return tied;
  }

  /** Subtree sizes from the far end, then preorder numbers from the root: no traversal needed. */
  private layOut(root: number, segmentHeads: number[], isShared: boolean): RouteTree {
    const { order, reached, parent } = this.search;
    const { size, vertex, nextChild, firstChildless, segment, linkTail, links } = this;
    const places = size.length;
    size.fill(1);
    for (let link = 0; link < links; link++) size[linkTail[link]]++;
    for (let i = reached - 1; i > 0; i--) {
      const place = order[i];
      if (parent[place] !== TIED) size[parent[place]] += size[place];
    }

    const tree = allocateTree({
      places,
      vertices: reached + links,
      links,
      withStops: false,
      isShared,
    });
    const { place: placeAt, size: sizeAt } = tree;
    let start = 0;
    for (const head of [root].concat(segmentHeads)) {
      vertex[head] = start;
      segment[head] = head;
      start += size[head];
    }
    for (let i = 0; i < reached; i++) {
      const place = order[i];
      const above = parent[place];
      const span = size[place];
      let at = vertex[place];
      if (above !== TIED && i > 0) {
        // Like children side by side make the branches of every later pass predictable.
        at = span === 1 ? --firstChildless[above] : nextChild[above];
        if (span > 1) nextChild[above] = at + span;
        vertex[place] = at;
        segment[place] = segment[above];
      }
      nextChild[place] = at + 1;
      firstChildless[place] = at + span;
      placeAt[at] = place;
      sizeAt[at] = span;
    }
    return tree;
  }

  /** Every place of a segment has as many cheapest routes as its head, so only heads are counted. */
  private addLinks(tree: RouteTree, root: number): void {
    const { segment, routeCount, routeCountPower, linkTail, linkHead, links, nextChild } = this;
    routeCount[root] = 1;
    routeCountPower[root] = 0;
    for (let first = 0, end = 0; first < links; first = end) {
      const head = linkHead[first];
      let power = 0;
      for (; end < links && linkHead[end] === head; end++) {
        power = Math.max(power, routeCountPower[segment[linkTail[end]]]);
      }
      let total = 0;
      for (let link = first; link < end; link++) total += this.routesTo(linkTail[link], power);
      for (let link = first; link < end; link++) {
        const share = this.routesTo(linkTail[link], power) / total;
        const at = nextChild[linkTail[link]]++;
        tree.place[at] = segment.length + this.indexOfShare(tree.shares, share);
        tree.target[at] = this.vertex[head];
      }
      routeCount[head] = total < COUNT_BASE ? total : total / COUNT_BASE;
      routeCountPower[head] = total < COUNT_BASE ? power : power + 1;
    }
  }

  /** In units of COUNT_BASE to the given power. */
  private routesTo(place: number, power: number): number {
    const head = this.segment[place];
    const behind = power - this.routeCountPower[head];
    return behind === 0 ? this.routeCount[head] : this.routeCount[head] / COUNT_BASE ** behind;
  }

  /** A slot may have been taken by another share, or another tree; that only costs a repeat. */
  private indexOfShare(shares: number[], share: number): number {
    const { listedAt } = this;
    const slot = (share * SHARE_SLOTS) | 0;
    const isListed = listedAt[slot] < shares.length && shares[listedAt[slot]] === share;
    if (!isListed) listedAt[slot] = shares.push(share) - 1;
    return listedAt[slot];
  }
}

function tooCostly(): InputError {
  return new InputError(
    'A route costs more than 2^53 millionths, so ties could not be told exactly. Scale the weights down, or use the cost "hops".',
  );
}
