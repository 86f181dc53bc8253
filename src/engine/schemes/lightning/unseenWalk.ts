import { kernel } from '../../kernel';
import { allocateBits, hasBit, nextBit, setBit } from './bits';
import type { RouteTree } from './routeTree';
import type { Traffic } from './traffic';

/** Places beyond this share their marks. */
export const MARK_MASK = 2 ** 14 - 1;

/**
 * The hops of a tree that a payment can take before any adversary has seen it, the hops into
 * adversaries included. They are in the order of `via`, so each comes after all hops into the
 * vertex that it leaves.
 */
export interface UnseenWalk {
  hops: number;
  from: Int32Array;
  to: Int32Array;
  /** The link that the hop takes, or else `to` again. */
  via: Int32Array;
  share: Float64Array;
  /** The share of the routes to `from` that arrive unseen. */
  unseen: Float64Array;
  /** The far weight that is paid unseen beyond the root. */
  paid: number;
  /** A bit for each place that is reached, whether its hops are listed or not. */
  marks: Int32Array;
}

/** The next walk overwrites it. */
export function walkUnseen(
  tree: RouteTree,
  { weightAt }: Traffic,
  listing: 'all hops' | 'into adversaries' = 'all hops',
): UnseenWalk {
  return walker(tree.place.length)(tree, weightAt, listing === 'all hops');
}

const walker = kernel((room) => {
  const from = new Int32Array(room);
  const to = new Int32Array(room);
  const via = new Int32Array(room);
  const share = new Float64Array(room);
  const unseen = new Float64Array(room);
  const marks = allocateBits(MARK_MASK);
  /** The heads of the segments that are reached, and the share of each one's routes that is unseen. */
  const queue = allocateBits(room);
  const arriving = new Float64Array(room);
  /** Vertices with children. The last whose subtree has not ended is the parent of the one in hand. */
  const above = new Int32Array(room);
  let hops = 0;

  function walk(tree: RouteTree, weightAt: Float64Array, listsAll: boolean): UnseenWalk {
    const { place, firstEnding } = tree;
    const words = (Math.min(weightAt.length, MARK_MASK) >> 5) + 1;
    let paid = 0;
    marks.fill(0, 0, words);
    hops = 0;
    arriving[0] = 1;
    for (let head = 0; head < firstEnding; head = nextBit(queue, head + 1, firstEnding)) {
      if (arriving[head] > 0 && weightAt[place[head]] >= 0) {
        paid += arriving[head] * walkSegment(tree, weightAt, head, listsAll);
      }
    }
    queue.fill(0, 0, (place.length >> 5) + 1);
    return { hops, from, to, via, share, unseen, paid, marks: marks.subarray(0, words) };
  }

  /** Returns the weight of its honest places below the head, and of those that it links to. */
  function walkSegment(tree: RouteTree, weightAt: Float64Array, head: number, listsAll: boolean) {
    const { place, size, target, shares, stop } = tree;
    const places = weightAt.length;
    const reach = arriving[head];
    let paid = 0;
    let depth = 0;
    let listed = hops;
    above[0] = head;
    for (let vertex = head + 1, end = head + size[head]; vertex < end; ) {
      let at = place[vertex];
      let next = vertex;
      let span = size[vertex];
      let part = 1;
      if (at >= places) {
        next = target[vertex];
        span = 1;
        part = shares[at - places];
        at = place[next];
        arriving[next] = +hasBit(queue, next) * arriving[next] + reach * part;
        setBit(queue, next);
      }
      setBit(marks, at & MARK_MASK);
      const weight = weightAt[at];
      if (weight < 0 || listsAll) {
        while (above[depth] + size[above[depth]] <= vertex) depth--;
        from[listed] = above[depth];
        to[listed] = next;
        via[listed] = vertex;
        share[listed] = part;
        unseen[listed++] = reach;
      }
      if (weight < 0) vertex += span;
      else {
        paid += stop === null ? part * weight : weight * shares[stop[vertex]];
        above[depth + 1] = vertex++;
        depth += +(span > 1);
      }
    }
    hops = listed;
    return paid;
  }

  return walk;
});
