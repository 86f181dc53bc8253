import { withRoom } from '../../arrays';
import type { RouteTree } from './routeTree';

/** Links are followed by recursion only this deep, to spare the stack. */
const MAX_DEPTH = 500;

/** The weight of the payments that pass a vertex and then meet no barrier. */
export class SubtreeWeights {
  /** The barriers that `below` has met, and the links that may lead to more. The caller clears it. */
  met = new Int32Array(0);
  metCount = 0;

  private tree!: RouteTree;
  /** By segment head: its weight, valid where `computedFor` holds the current tree's number. */
  private segmentWeight = new Float64Array(0);
  private computedFor = new Int32Array(0);
  private treeNumber = 0;
  private depth = 0;
  /** By place: its weight, or -1 at a barrier, so that the inner loop reads one table. */
  private readonly weightAt: Float64Array;

  constructor(endWeight: Float64Array, isBarrier?: Uint8Array) {
    this.weightAt = isBarrier ? endWeight.map((w, at) => (isBarrier[at] ? -1 : w)) : endWeight;
  }

  use(tree: RouteTree): void {
    this.metCount = 0;
    if (tree === this.tree) return;
    this.tree = tree;
    this.treeNumber++;
    if (tree.place.length <= this.met.length) return;
    this.met = withRoom(this.met, tree.place.length);
    this.segmentWeight = withRoom(this.segmentWeight, this.met.length);
    this.computedFor = withRoom(this.computedFor, this.met.length);
  }

  below(start: number): number {
    const { weightAt } = this;
    const { place, size, stop, linkTarget, linkShare, shares } = this.tree;
    const places = weightAt.length;
    const end = start + size[start];
    let total = 0;
    for (let vertex = start; vertex < end; vertex++) {
      const at = place[vertex];
      if (at < places) {
        const weight = weightAt[at];
        if (weight >= 0) total += stop === null ? weight : weight * stop[vertex];
        else {
          this.met[this.metCount++] = vertex;
          vertex += size[vertex] - 1;
        }
        continue;
      }
      const head = linkTarget[at - places];
      let weight = weightAt[place[head]];
      if (size[head] > 1 || weight < 0) {
        weight = this.beyondLink(at - places);
        this.met[this.metCount++] = vertex;
      }
      total += shares[linkShare[at - places]] * weight;
    }
    return total;
  }

  private beyondLink(link: number): number {
    const { linkTarget } = this.tree;
    if (!this.isComputed(link)) {
      // Links are in the order of their targets and point forwards, so the last needs no other.
      const isDeep = this.depth > MAX_DEPTH;
      let later = link;
      while (isDeep && later + 1 < linkTarget.length && !this.isComputed(later + 1)) later++;
      for (; later >= link; later--) if (!this.isComputed(later)) this.compute(linkTarget[later]);
    }
    return this.segmentWeight[linkTarget[link]];
  }

  private isComputed(link: number): boolean {
    return this.computedFor[this.tree.linkTarget[link]] === this.treeNumber;
  }

  private compute(head: number): void {
    const { metCount } = this;
    this.depth++;
    this.segmentWeight[head] = this.below(head);
    this.depth--;
    this.computedFor[head] = this.treeNumber;
    this.metCount = metCount;
  }
}
