import { kernel } from '../../kernel';
import { allocateBits, setBit, takeBit } from './bits';
import type { ExitList } from './exitList';
import type { Focus } from './focus';
import { type RouteTree, stopAt } from './routeTree';
import { NO_SEGMENT, segmentQueue } from './segmentQueue';
import type { Traffic } from './traffic';

/** A turn lasts while one finder stays on one tree. */
let latestTurn = 0;

/** Follows payments on from a vertex, and lists their exits. */
export class ExitFinder {
  readonly weightAt: Float64Array;
  readonly leafWeight: Float64Array;
  readonly nodeAt: Int32Array;
  private tree: RouteTree | null = null;
  turn = 0;

  /** With `isBlind` no adversary is noticed, which leaves just the weights. */
  constructor(
    { endWeight, weightAt, leafWeight, routes }: Traffic,
    readonly exits: ExitList,
    isBlind = false,
  ) {
    this.weightAt = isBlind ? endWeight : weightAt;
    this.leafWeight = leafWeight;
    this.nodeAt = routes.core.nodeAt;
  }

  /**
   * `share` scales the exits. A focus, aimed from the same start, leaves out most exits to other
   * successors, and changes no digit of those that it wants. Returns, until the next walk, the
   * weight that meets no more adversaries below the start and below each segment reached.
   */
  follow(tree: RouteTree, start: number, share: number, focus?: Focus): Float64Array {
    this.exits.makeRoom(2 * tree.place.length);
    if (tree !== this.tree || this.turn !== latestTurn) this.turn = ++latestTurn;
    this.tree = tree;
    return walker(tree.place.length)(this, tree, start, share, focus);
  }
}

const walker = kernel((room) => {
  const unseenWeight = new Float64Array(room);
  /** By head: the turn in which its segment was weighed and found to lead to no adversary. */
  const clearIn = new Float64Array(room);
  /** The vertices of adversaries whose exits are still to be listed. */
  const adversaries = new Int32Array(room);
  let pending = 0;
  const { addReach, nextHead, takeReach } = segmentQueue(room);
  const linksToSort = allocateBits(room);
  /** Links whose weight is still owed: to an exit, or to the subtree numbered ~owner. */
  const linkVertex = new Int32Array(room);
  const linkTarget = new Int32Array(room);
  const owner = new Int32Array(room);
  const factor = new Float64Array(room);
  let links = 0;

  function follow(
    finder: ExitFinder,
    tree: RouteTree,
    start: number,
    share: number,
    focus?: Focus,
  ) {
    const { weightAt, exits, turn } = finder;
    const { size } = tree;
    links = 0;
    for (let head = start, reach = share; ; ) {
      const firstLink = links;
      unseenWeight[head] = weigh(tree, weightAt, head, head + size[head], ~head, 1);
      clearIn[head] = pending === 0 ? turn : 0;
      if (pending === 0) {
        for (let i = firstLink; i < links; i++) passOn(linkTarget[i], reach * factor[i], turn);
      } else {
        while (pending > 0) leave(finder, tree, adversaries[--pending], reach, focus);
        passOnInOrder(tree, weightAt.length, head, firstLink, reach, turn);
      }
      head = nextHead(head);
      if (head === NO_SEGMENT) break;
      reach = takeReach(head);
    }
    // Links point forwards, so going back through them meets each segment once it is complete.
    const { weight } = exits;
    for (let i = links - 1; i >= 0; i--) {
      const owed = factor[i] * unseenWeight[linkTarget[i]];
      if (owner[i] >= 0) weight[owner[i]] += owed;
      else {
        unseenWeight[~owner[i]] += owed;
        if (clearIn[linkTarget[i]] !== turn) clearIn[~owner[i]] = 0;
      }
    }
    return unseenWeight;
  }

  /** A clear segment has no exits to list, and its weight is known from the walk before. */
  function passOn(head: number, share: number, turn: number): void {
    if (clearIn[head] !== turn) addReach(head, share);
  }

  /**
   * Adversaries change the order in which a segment's links are found, and the rounding of a sum
   * must not depend on them.
   */
  function passOnInOrder(
    tree: RouteTree,
    places: number,
    head: number,
    first: number,
    reach: number,
    turn: number,
  ) {
    const { place, target, shares } = tree;
    for (let i = first; i < links; i++) setBit(linksToSort, linkVertex[i]);
    for (let i = first, link = head; i < links; i++) {
      link = takeBit(linksToSort, link);
      passOn(target[link], reach * shares[place[link] - places], turn);
    }
  }

  /** The weight of a stretch of vertices. Adversaries and deep links are noted for later. */
  function weigh(
    { place, size, target, shares, stop, firstEnding }: RouteTree,
    weightAt: Float64Array,
    start: number,
    end: number,
    owedTo: number,
    scale: number,
  ): number {
    const places = weightAt.length;
    let total = 0;
    for (let vertex = start; vertex < end; vertex++) {
      const at = place[vertex];
      if (at < places) {
        const weight = weightAt[at];
        if (weight >= 0) total += stop === null ? weight : weight * shares[stop[vertex]];
        else {
          adversaries[pending++] = vertex;
          vertex += size[vertex] - 1;
        }
        continue;
      }
      const head = target[vertex];
      const share = shares[at - places];
      const beyond = head < firstEnding ? -1 : weightAt[place[head]];
      if (beyond >= 0) total += share * beyond;
      else {
        linkVertex[links] = vertex;
        linkTarget[links] = head;
        factor[links] = scale * share;
        owner[links++] = owedTo;
      }
    }
    return total;
  }

  /** The exits of one adversary: to its leaves, and to each child. */
  function leave(
    finder: ExitFinder,
    tree: RouteTree,
    adversary: number,
    reach: number,
    focus?: Focus,
  ) {
    const { place, size, target, stop } = tree;
    const { weightAt, leafWeight, nodeAt, exits } = finder;
    const { pair, weight } = exits;
    const places = weightAt.length;
    const here = place[adversary];
    const last = nodeAt[here] << 16;
    let { length } = exits;
    if (leafWeight[here] > 0) {
      pair[length] = last | (last >>> 16);
      weight[length++] = reach * stopAt(tree, adversary);
    }
    // Places without children come last, and need no weighing.
    const end = adversary + size[adversary];
    let child = adversary + 1;
    const skipping = focus?.isSource[nodeAt[here]] ? undefined : focus;
    while (child < end) {
      if (skipping) child = skipping.nextChild(tree, child, end);
      if (child === end) break;
      const at = place[child];
      const span = size[child];
      if (!skipping && stop === null && at < places && span === 1) break;
      const next = child + (at < places ? span : 1);
      pair[length] = last | nodeAt[at < places ? at : place[target[child]]];
      weight[length] = reach * weigh(tree, weightAt, child, next, length, reach);
      length++;
      child = next;
    }
    for (; child < end; child++) {
      const at = place[child];
      const ending = weightAt[at];
      pair[length] = last | nodeAt[at];
      weight[length] = reach * ending;
      if (ending >= 0) length++;
      else adversaries[pending++] = child;
    }
    exits.length = length;
  }

  return follow;
});
