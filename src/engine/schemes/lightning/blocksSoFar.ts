import { withRoom } from '../../arrays';
import type { RouteTree } from './routeTree';
import type { Timelocks } from './timelock/timelocks';
import type { UnseenWalk } from './unseenWalk';

export const NO_PART = -1;

/**
 * The timelocks between a recipient and the nodes at which its routes first meet an adversary. On
 * the way from the sender, those are the blocks that remain after the last adversary.
 *
 * Tied routes can differ in them, so the unseen routes to a vertex fall into parts, one for each
 * sum. A segment's vertices share the list of its head, and each adds the blocks since then.
 */
export class BlocksSoFar {
  /** By vertex from which a hop enters an adversary. */
  firstPart = new Int32Array(0);
  /** By part: the next one, which has more blocks, and its share of the vertex's routes. */
  nextPart = new Int32Array(1);
  share = new Float64Array(1);

  private blocks = new Float64Array(1);
  private parts = 0;
  private added = new Float64Array(0);
  private leadsToAdversary = new Uint8Array(0);

  constructor(
    private readonly timelocks: Timelocks,
    private readonly isAdversaryAt: Uint8Array,
  ) {}

  blocksAt(vertex: number, part: number): number {
    return this.blocks[part] + this.added[vertex];
  }

  /** Follows a walk that has just been run on the tree. */
  measure({ place, size }: RouteTree, { hops, from, to, share }: UnseenWalk): void {
    this.added = withRoom(this.added, place.length);
    this.firstPart = withRoom(this.firstPart, place.length).fill(NO_PART, size[0], place.length);
    this.leadsToAdversary = withRoom(this.leadsToAdversary, place.length).fill(0, 0, place.length);
    const { firstPart, added, leadsToAdversary, isAdversaryAt } = this;
    for (let hop = hops - 1; hop >= 0; hop--) {
      if (leadsToAdversary[to[hop]] | isAdversaryAt[place[to[hop]]])
        leadsToAdversary[from[hop]] = 1;
    }
    this.parts = 0;
    firstPart[0] = this.addPart(0, NO_PART);
    this.share[0] = 1;
    for (let hop = 0; hop < hops; hop++) {
      const head = to[hop];
      if (!leadsToAdversary[head]) continue;
      const tail = from[hop];
      const blocks = added[tail] + this.timelocks.betweenPlaces(place[tail], place[head]);
      const isLink = head >= tail + size[tail];
      added[head] = isLink ? 0 : blocks;
      if (isLink) this.passOn(tail, head, blocks, share[hop]);
      else firstPart[head] = firstPart[tail];
    }
  }

  /** Merges the parts of one vertex, with more blocks on each, into those of a segment's head. */
  private passOn(tail: number, head: number, more: number, linkShare: number): void {
    let before = NO_PART;
    let into = this.firstPart[head];
    for (let part = this.firstPart[tail]; part !== NO_PART; part = this.nextPart[part]) {
      const sum = this.blocks[part] + more;
      for (; into !== NO_PART && this.blocks[into] < sum; into = this.nextPart[into]) before = into;
      if (into === NO_PART || this.blocks[into] > sum) {
        into = this.addPart(sum, into);
        if (before === NO_PART) this.firstPart[head] = into;
        else this.nextPart[before] = into;
      }
      this.share[into] += this.share[part] * linkShare;
    }
  }

  private addPart(blocks: number, next: number): number {
    const part = this.parts++;
    this.nextPart = withRoom(this.nextPart, this.parts);
    this.blocks = withRoom(this.blocks, this.parts);
    this.share = withRoom(this.share, this.parts);
    this.nextPart[part] = next;
    this.blocks[part] = blocks;
    this.share[part] = 0;
    return part;
  }
}
