import { withRoom } from '../../arrays';
import type { RouteTree } from './routeTree';

/**
 * The hops of a tree that a payment can take before any adversary has seen it, the hops into
 * adversaries included. Each hop comes after all hops into the vertex that it leaves.
 */
export class UnseenWalk {
  hops = 0;
  from = new Int32Array(0);
  to = new Int32Array(0);
  share = new Float64Array(0);
  /** By vertex, for those in the hops: the share of its routes that arrive unseen. */
  unseen = new Float64Array(0);

  constructor(private readonly isAdversaryAt: Uint8Array) {}

  run(tree: RouteTree): void {
    const { place, size } = tree;
    this.from = withRoom(this.from, place.length);
    this.to = withRoom(this.to, place.length);
    this.share = withRoom(this.share, place.length);
    this.unseen = withRoom(this.unseen, place.length);
    const { unseen, isAdversaryAt } = this;
    unseen.fill(0, size[0], place.length);
    unseen[0] = 1;
    this.hops = 0;
    for (let head = 0; head < place.length; head += size[head]) {
      if (unseen[head] > 0 && !isAdversaryAt[place[head]]) this.walkSegment(tree, head);
    }
  }

  private walkSegment({ place, size, target, shares }: RouteTree, head: number): void {
    const { from, to, share, unseen, isAdversaryAt } = this;
    const places = isAdversaryAt.length;
    const arriving = unseen[head];
    let { hops } = this;
    for (let vertex = head; vertex < head + size[head]; vertex++) {
      if (size[vertex] === 1 || place[vertex] >= places) continue;
      const end = vertex + size[vertex];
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
          to[hops] = target[child];
          share[hops] = shares[link];
          unseen[target[child]] += arriving * shares[link];
        }
        hops++;
      }
    }
    this.hops = hops;
  }
}
