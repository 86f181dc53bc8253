import type { RouteTree } from '../routeTree';
import type { Labels } from './labels';

/** For all hubs together. */
export const MAX_KNOWN = 2 ** 21;
/** A smaller subtree is quicker to look through than to skip. */
const LEAST_BRANCH = 4;

/**
 * The finished trees of hubs, from which later searches copy labels. An item is one place in one
 * tree. An item at which the tree branches has a run of followers: the places below it, as far as
 * the next branches. A tied place follows just one of its parents, since a search that finds any of
 * them cheaper elsewhere will find it cheaper too. Childless minor places are left out.
 */
export class KnownTrees {
  /** By place: the first item of its own tree, or -1. */
  readonly rootOf: Int32Array;
  /** By item. Its followers run up to the first of the next item's. */
  readonly place: Int32Array;
  readonly distance: Float64Array;
  readonly parent: Int32Array;
  readonly firstFollower: Int32Array;
  private length = 0;

  constructor(
    private readonly isMinor: Uint8Array,
    hubs: number,
  ) {
    const room = Math.min(MAX_KNOWN, hubs * (isMinor.length + 1));
    this.rootOf = new Int32Array(isMinor.length).fill(-1);
    this.place = new Int32Array(room);
    this.distance = new Float64Array(room);
    this.parent = new Int32Array(room);
    this.firstFollower = new Int32Array(room);
  }

  get isFull(): boolean {
    return this.length + this.isMinor.length >= this.place.length;
  }

  /** For the tree of the latest search. */
  learn(tree: RouteTree, { distance, parent }: Labels): void {
    const isListed = new Uint8Array(tree.place.length);
    /** By item of this tree: its vertex if it has followers, and otherwise -1. */
    const branches = [0];
    const root = this.length;
    this.rootOf[tree.place[0]] = root;
    this.place[this.length++] = tree.place[0];
    for (let item = root; item < this.length; item++) {
      this.distance[item] = distance[this.place[item]];
      this.parent[item] = parent[this.place[item]];
      this.firstFollower[item] = this.length;
      if (branches[item - root] >= 0)
        this.addFollowers(tree, branches[item - root], isListed, branches);
    }
    // A blank item ends the last run.
    this.firstFollower[this.length] = this.length++;
  }

  private addFollowers(tree: RouteTree, branch: number, isListed: Uint8Array, branches: number[]) {
    const { place, size, target } = tree;
    const { isMinor } = this;
    for (let next = branch + 1; next < branch + size[branch]; ) {
      const isLink = place[next] >= isMinor.length;
      const vertex = isLink ? target[next] : next;
      const isBranch = size[vertex] >= (isLink ? 2 : LEAST_BRANCH);
      next += isBranch && !isLink ? size[vertex] : 1;
      if (isListed[vertex] || (size[vertex] === 1 && isMinor[place[vertex]])) continue;
      isListed[vertex] = 1;
      this.place[this.length++] = place[vertex];
      branches.push(isBranch ? vertex : -1);
    }
  }
}
