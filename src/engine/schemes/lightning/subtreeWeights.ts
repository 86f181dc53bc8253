import { withRoom } from '../../arrays';
import { after, type RouteTree } from './routeTree';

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
    const { place, size, stop, target, shares } = this.tree;
    const places = weightAt.length;
    const end = after(this.tree, start, places);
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
      const head = target[vertex];
      let weight = weightAt[place[head]];
      if (size[head] > 1 || weight < 0) {
        weight = this.ofSegment(head);
        this.met[this.metCount++] = vertex;
      }
      total += shares[at - places] * weight;
    }
    return total;
  }

  private ofSegment(head: number): number {
    if (this.computedFor[head] === this.treeNumber) return this.segmentWeight[head];
    if (this.depth > MAX_DEPTH) {
      // Links point forwards, so working back from the last segment needs no recursion.
      const { size } = this.tree;
      const later: number[] = [];
      for (let next = head + size[head]; next < size.length; next += size[next]) later.push(next);
      for (const next of later.reverse()) {
        if (this.computedFor[next] !== this.treeNumber) this.compute(next);
      }
    }
    this.compute(head);
    return this.segmentWeight[head];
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
