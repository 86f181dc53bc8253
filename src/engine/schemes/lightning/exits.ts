import { withRoom } from '../../arrays';
import { successorIn } from './exitIndex';
import type { Focus } from './focus';
import { type RouteTree, stopAt } from './routeTree';
import { SegmentQueue } from './segmentQueue';
import type { Traffic } from './traffic';

/**
 * Where payments leave their last adversary: pairs of nodes, packed as last × 2^16 + successor,
 * with weights. All leaves of an adversary have the same posterior, so they share the exit
 * (last, last), whose weight leaves theirs out. An exit can be listed again, or weigh nothing.
 */
export class ExitList {
  length = 0;
  pair = new Int32Array(1024);
  weight = new Float64Array(1024);
  /** The timelock that remains after the exit. Only `add` fills this in. */
  blocks = new Float64Array(0);

  add(pair: number, blocks: number, weight: number): void {
    this.makeRoom(1);
    this.blocks = withRoom(this.blocks, this.length + 1);
    this.pair[this.length] = pair;
    this.blocks[this.length] = blocks;
    this.weight[this.length++] = weight;
  }

  /** Drops the exits from `first` on whose successor is not in focus. */
  keep({ has }: Focus, first: number): void {
    const { pair, weight } = this;
    let kept = first;
    for (let exit = first; exit < this.length; exit++) {
      pair[kept] = pair[exit];
      weight[kept] = weight[exit];
      kept += has[successorIn(pair[exit])];
    }
    this.length = kept;
  }

  makeRoom(more: number): void {
    if (this.length + more <= this.weight.length) return;
    this.weight = withRoom(this.weight, this.length + more);
    this.pair = withRoom(this.pair, this.weight.length);
  }
}

/** Follows payments on from a vertex, and lists their exits. */
export class ExitFinder {
  /** By the start and each segment reached: the weight below it that meets no more adversaries. */
  unseenWeight = new Float64Array(0);

  /** By place: its weight, or -1 for an adversary, so that the inner loop reads one table. */
  private readonly weightAt: Float64Array;
  private adversaries = new Int32Array(0);
  private pending = 0;
  /** By segment head: the share of its routes that come through the start. */
  private waiting = new Float64Array(0);
  private readonly segments = new SegmentQueue();
  /** Links whose weight is still owed: to an exit, or to the subtree numbered ~owner. */
  private link = new Int32Array(0);
  private owner = new Int32Array(0);
  private factor = new Float64Array(0);
  private links = 0;
  private sorted = new Int32Array(0);

  /** With `isBlind` no adversary is noticed, which leaves just the weights. */
  constructor(
    private readonly traffic: Traffic,
    private readonly exits: ExitList,
    isBlind = false,
  ) {
    const { endWeight, isAdversaryAt } = traffic;
    this.weightAt = isBlind ? endWeight : endWeight.map((w, at) => (isAdversaryAt[at] ? -1 : w));
  }

  /**
   * `share` scales the exits. Returns the start's unseen weight. A focus leaves out most exits to
   * other successors, and changes no digit of those that it wants.
   */
  follow(tree: RouteTree, start: number, share: number, focus?: Focus): number {
    this.makeRoom(tree.place.length);
    const { place, target, shares } = tree;
    const { waiting, segments, link, owner, factor, unseenWeight } = this;
    const places = this.weightAt.length;
    this.links = 0;
    for (let head = start, reach = share; ; ) {
      const firstLink = this.links;
      this.scan(tree, head, reach, focus);
      for (let i = firstLink; i < this.links; i++) {
        const linkShare = shares[place[link[i]] - places];
        factor[i] = owner[i] < 0 ? linkShare : reach * linkShare;
      }
      this.passOn(tree, firstLink, reach);
      if (segments.length === 0) break;
      head = segments.pop(Math.max(head, tree.size[0]));
      reach = waiting[head];
      waiting[head] = 0;
    }
    // Links point forwards, so going back through them meets each segment once it is complete.
    const { weight } = this.exits;
    for (let i = this.links - 1; i >= 0; i--) {
      const owed = factor[i] * unseenWeight[target[link[i]]];
      if (owner[i] < 0) unseenWeight[~owner[i]] += owed;
      else weight[owner[i]] += owed;
    }
    return unseenWeight[start];
  }

  /**
   * Queues the segments that the latest links lead to. The order in which links are found depends
   * on the adversaries, and the rounding of a sum must not, so they are taken in the tree's order.
   */
  private passOn({ place, target, shares }: RouteTree, firstLink: number, reach: number): void {
    const { waiting, segments, link, sorted } = this;
    const count = this.links - firstLink;
    let isSorted = true;
    for (let i = 0; i < count; i++) {
      sorted[i] = link[firstLink + i];
      if (i > 0 && sorted[i] < sorted[i - 1]) isSorted = false;
    }
    if (!isSorted) sorted.subarray(0, count).sort();
    for (let i = 0; i < count; i++) {
      const next = target[sorted[i]];
      if (waiting[next] === 0) segments.push(next);
      // Never zero, which marks a segment that is not queued.
      waiting[next] += reach * shares[place[sorted[i]] - this.weightAt.length] || Number.MIN_VALUE;
    }
  }

  private makeRoom(vertices: number): void {
    this.exits.makeRoom(2 * vertices);
    if (vertices <= this.link.length) return;
    this.link = withRoom(this.link, vertices);
    const { length } = this.link;
    this.owner = new Int32Array(length);
    this.sorted = new Int32Array(length);
    this.segments.makeRoom(length);
    this.adversaries = new Int32Array(length);
    this.factor = new Float64Array(length);
    this.waiting = new Float64Array(length);
    this.unseenWeight = new Float64Array(length);
  }

  /** Weighs one subtree, and then lists the exits of each adversary that turns up in it. */
  private scan(tree: RouteTree, head: number, reach: number, focus?: Focus): void {
    this.unseenWeight[head] = this.weigh(tree, head, head + tree.size[head], ~head);
    while (this.pending > 0) this.leave(tree, this.adversaries[--this.pending], reach, focus);
  }

  /** The weight of a stretch of vertices. Adversaries and deep links are noted for later. */
  private weigh(tree: RouteTree, start: number, end: number, owner: number): number {
    const { place, size, target, shares, stop } = tree;
    const { weightAt } = this;
    const places = weightAt.length;
    let total = 0;
    for (let vertex = start; vertex < end; vertex++) {
      const at = place[vertex];
      if (at < places) {
        const weight = weightAt[at];
        if (weight >= 0) total += stop === null ? weight : weight * shares[stop[vertex]];
        else {
          this.adversaries[this.pending++] = vertex;
          vertex += size[vertex] - 1;
        }
        continue;
      }
      const head = target[vertex];
      const beyond = weightAt[place[head]];
      if (size[head] === 1 && beyond >= 0) total += shares[at - places] * beyond;
      else {
        this.link[this.links] = vertex;
        this.owner[this.links++] = owner;
      }
    }
    return total;
  }

  /** The exits of one adversary: to its leaves, and to each child. */
  private leave(tree: RouteTree, adversary: number, reach: number, focus?: Focus): void {
    const { place, size, target, stop } = tree;
    const { weightAt, exits } = this;
    const { pair, weight } = exits;
    const { nodeAt } = this.traffic.routes.core;
    const places = weightAt.length;
    const last = nodeAt[place[adversary]] << 16;
    let { length } = exits;
    if (this.traffic.leafWeight[place[adversary]] > 0) {
      pair[length] = last | (last >>> 16);
      weight[length++] = reach * stopAt(tree, adversary);
    }
    // Places without children come last, and need no weighing.
    const end = adversary + size[adversary];
    let child = adversary + 1;
    const skipping = focus?.wantsAllExitsAt(place[adversary]) ? undefined : focus;
    while (child < end) {
      if (skipping) child = skipping.nextChild(tree, child, end);
      if (child === end) break;
      const at = place[child];
      if (!skipping && stop === null && at < places && size[child] === 1) break;
      const next = child + (at < places ? size[child] : 1);
      pair[length] = last | nodeAt[at < places ? at : place[target[child]]];
      weight[length] = reach * this.weigh(tree, child, next, length);
      length++;
      child = next;
    }
    for (; child < end; child++) {
      const at = place[child];
      const ending = weightAt[at];
      pair[length] = last | nodeAt[at];
      weight[length] = reach * ending;
      if (ending >= 0) length++;
      else this.adversaries[this.pending++] = child;
    }
    exits.length = length;
  }
}
