import type { RouteTree } from '../routeTree';
import type { Labels } from './labels';

/** The most items, for all hubs together. */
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
  /** By place, while a tree is learned: its vertex if it has followers, and otherwise -1. */
  private readonly branchAt: Int32Array;

  constructor(
    private readonly isMinor: Uint8Array,
    hubs: number,
  ) {
    const room = Math.min(MAX_KNOWN, hubs * (isMinor.length + 1));
    this.rootOf = new Int32Array(isMinor.length).fill(-1);
    this.branchAt = new Int32Array(isMinor.length);
    this.place = new Int32Array(room);
    this.distance = new Float64Array(room);
    this.parent = new Int32Array(room);
    this.firstFollower = new Int32Array(room);
  }

  get isFull(): boolean {
    return this.length + this.isMinor.length >= this.place.length;
  }

  /** For the tree of the latest search. */
  learn(tree: RouteTree, labels: Labels): void {
    const { place, distance, parent, firstFollower, branchAt, length: root } = this;
    const isListed = new Uint8Array(tree.place.length);
    let end = root + 1;
    this.rootOf[tree.place[0]] = root;
    place[root] = tree.place[0];
    branchAt[place[root]] = 0;
    for (let item = root; item < end; item++) {
      const at = place[item];
      distance[item] = labels.distance[at];
      parent[item] = labels.parent[at];
      firstFollower[item] = end;
      if (branchAt[at] >= 0) end = this.addFollowers(tree, branchAt[at], isListed, end);
    }
    // A blank item ends the last run.
    firstFollower[end] = end;
    this.length = end + 1;
  }

  /** Lists them from the item `first` on, and returns where they end. */
  private addFollowers(tree: RouteTree, branch: number, isListed: Uint8Array, first: number) {
    const { place, size, target } = tree;
    const { isMinor, branchAt } = this;
    let item = first;
    for (let next = branch + 1, end = branch + size[branch]; next < end; ) {
      const isLink = place[next] >= isMinor.length;
      const vertex = isLink ? target[next] : next;
      const at = place[vertex];
      const span = size[vertex];
      const isBranch = span >= (isLink ? 2 : LEAST_BRANCH);
      next += isBranch && !isLink ? span : 1;
      if (isListed[vertex] || (span === 1 && isMinor[at])) continue;
      isListed[vertex] = 1;
      this.place[item++] = at;
      branchAt[at] = isBranch ? vertex : -1;
    }
    return item;
  }
}
