import { withRoom } from '../../../arrays';
import type { RouteTree } from '../routeTree';
import type { UnseenWalk } from '../unseenWalk';
import type { Timelocks } from './timelocks';

/** For each sum of timelocks, the share of a vertex's routes that have it and arrive unseen. */
type Spread = Map<number, number>;

const AT_ROOT: Spread = new Map([[0, 1]]);

/**
 * The timelocks between a recipient and the nodes at which its routes first meet an adversary. On
 * the way from the sender, those are the blocks that remain after the last adversary.
 */
export class BlocksSoFar {
  /** By vertex: the spread at the head of its segment, and the blocks added since. */
  private readonly spread: Spread[] = [];
  private added = new Float64Array(0);
  private leadsToAdversary = new Uint8Array(0);

  constructor(
    private readonly timelocks: Timelocks,
    private readonly isAdversaryAt: Uint8Array,
  ) {}

  /** Follows a walk that has just been run on the tree. */
  measure({ place, size }: RouteTree, { hops, from, to, share }: UnseenWalk): void {
    this.added = withRoom(this.added, place.length);
    this.leadsToAdversary = withRoom(this.leadsToAdversary, place.length).fill(0, 0, place.length);
    const { spread, added, leadsToAdversary } = this;
    for (let hop = hops - 1; hop >= 0; hop--) {
      leadsToAdversary[from[hop]] |= leadsToAdversary[to[hop]] | this.isAdversaryAt[place[to[hop]]];
    }
    spread.length = Math.max(spread.length, place.length);
    spread[0] = AT_ROOT;
    const atHead = new Map<number, Spread>();
    for (let hop = 0; hop < hops; hop++) {
      if (!leadsToAdversary[to[hop]]) continue;
      const [tail, head] = [from[hop], to[hop]];
      const blocks = added[tail] + this.timelocks.betweenPlaces(place[tail], place[head]);
      const isLink = head >= tail + size[tail];
      added[head] = isLink ? 0 : blocks;
      spread[head] = isLink ? (atHead.get(head) ?? new Map()) : spread[tail];
      if (!isLink) continue;
      atHead.set(head, spread[head]);
      for (const [before, part] of spread[tail]) {
        const sum = before + blocks;
        spread[head].set(sum, (spread[head].get(sum) ?? 0) + part * share[hop]);
      }
    }
  }

  /** Pairs of blocks and a share, for a vertex from which a hop enters an adversary. */
  at(vertex: number): [number, number][] {
    return Array.from(this.spread[vertex], ([blocks, share]) => [
      blocks + this.added[vertex],
      share,
    ]);
  }
}
