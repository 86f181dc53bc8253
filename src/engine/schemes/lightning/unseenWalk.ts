import { kernel } from '../../kernel';
import { allocateBits, hasBit, nextBit, setBit } from './bits';
import type { RouteTree } from './routeTree';

/**
 * The hops of a tree that a payment can take before any adversary has seen it, the hops into
 * adversaries included. Each hop comes after all hops into the vertex that it leaves.
 */
export interface UnseenWalk {
  hops: number;
  from: Int32Array;
  to: Int32Array;
  share: Float64Array;
  /** By vertex, for those in the hops: the share of its routes that arrive unseen. */
  unseen: Float64Array;
}

/** The next walk overwrites it. */
export function walkUnseen(tree: RouteTree, isAdversaryAt: Uint8Array): UnseenWalk {
  return walker(tree.place.length)(tree, isAdversaryAt);
}

const walker = kernel((room) => {
  const from = new Int32Array(room);
  const to = new Int32Array(room);
  const share = new Float64Array(room);
  const unseen = new Float64Array(room);
  /** The heads of the segments that are reached and not yet walked. */
  const queue = allocateBits(room);

  function walk(tree: RouteTree, isAdversaryAt: Uint8Array): UnseenWalk {
    const { place, firstEnding } = tree;
    let hops = 0;
    unseen[0] = 1;
    for (let head = 0; head < firstEnding; head = nextBit(queue, head + 1, firstEnding)) {
      if (unseen[head] > 0 && !isAdversaryAt[place[head]]) {
        hops = walkSegment(tree, isAdversaryAt, head, hops);
      }
    }
    queue.fill(0, 0, (place.length >> 5) + 1);
    return { hops, from, to, share, unseen };
  }

  function walkSegment(tree: RouteTree, isAdversaryAt: Uint8Array, head: number, before: number) {
    const { place, size, target, shares } = tree;
    const places = isAdversaryAt.length;
    const arriving = unseen[head];
    let hops = before;
    for (let vertex = head, last = head + size[head]; vertex < last; vertex++) {
      const end = vertex + size[vertex];
      if (end === vertex + 1 || place[vertex] >= places) continue;
      if (isAdversaryAt[place[vertex]]) {
        vertex = end - 1;
        continue;
      }
      for (let child = vertex + 1; child < end; child++) {
        const link = place[child] - places;
        from[hops] = vertex;
        if (link < 0) {
          to[hops] = child;
          share[hops] = 1;
          unseen[child] = arriving;
          child += size[child] - 1;
        } else {
          const next = target[child];
          to[hops] = next;
          share[hops] = shares[link];
          unseen[next] = (hasBit(queue, next) ? unseen[next] : 0) + arriving * share[hops];
          setBit(queue, next);
        }
        hops++;
      }
    }
    return hops;
  }

  return walk;
});
