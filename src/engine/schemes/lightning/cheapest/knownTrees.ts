import { kernel } from '../../../kernel';
import type { RouteTree } from '../routeTree';
import { type Labels, PLACE_SLOTS } from './labels';

/** The most items, for all hubs together. */
export const MAX_KNOWN = 2 ** 21;
/** A smaller subtree is quicker to look through than to skip. */
const LEAST_BRANCH = 4;

/** Those of the `KnownTrees` in use. */
export const knownItems = kernel(() => ({
  /** By place: the first item of its own tree, or -1. */
  rootOf: new Int32Array(PLACE_SLOTS),
  /** By item. Its followers run up to the first of the next item's. */
  place: new Int32Array(MAX_KNOWN),
  distance: new Float64Array(MAX_KNOWN),
  parent: new Int32Array(MAX_KNOWN),
  firstFollower: new Int32Array(MAX_KNOWN),
}));

export type KnownItems = ReturnType<typeof knownItems>;

let inUse: KnownTrees | undefined;

/**
 * The finished trees of hubs, from which later searches copy labels. An item is one place in one
 * tree. An item at which the tree branches has a run of followers: the places below it, as far as
 * the next branches. A tied place follows just one of its parents, since a search that finds any of
 * them cheaper elsewhere will find it cheaper too. Childless minor places are left out.
 */
export class KnownTrees {
  private length = 0;
  /** While another is in use: the filled part of each array of `knownItems`. */
  private putAway: (Int32Array | Float64Array)[];

  constructor(private readonly isMinor: Uint8Array) {
    this.putAway = [new Int32Array(isMinor.length).fill(-1)];
  }

  get isFull(): boolean {
    return this.length + this.isMinor.length >= MAX_KNOWN;
  }

  /** Puts these trees in `knownItems`. */
  use(): void {
    if (inUse === this) return;
    const arrays = Object.values(knownItems(0));
    if (inUse) {
      const { length, isMinor } = inUse;
      inUse.putAway = arrays.map((array, i) => array.slice(0, i === 0 ? isMinor.length : length));
    }
    for (const [i, items] of this.putAway.splice(0).entries()) arrays[i].set(items);
    inUse = this;
  }

  /** For the tree of the latest search. */
  learn(tree: RouteTree, labels: Labels): void {
    this.length = learner(0)(tree, labels, this.isMinor, this.length);
  }
}

const learner = kernel(() => {
  const { rootOf, place, distance, parent, firstFollower } = knownItems(0);
  /** By place: its vertex if it has followers, and otherwise -1. */
  const branchAt = new Int32Array(PLACE_SLOTS);
  const isListed = new Uint8Array(PLACE_SLOTS);

  /** Lists the tree from the item `root` on, and returns where it ends. */
  function learn(tree: RouteTree, labels: Labels, isMinor: Uint8Array, root: number): number {
    let end = root + 1;
    isListed.fill(0, 0, isMinor.length);
    rootOf[tree.place[0]] = root;
    place[root] = tree.place[0];
    branchAt[place[root]] = 0;
    for (let item = root; item < end; item++) {
      const at = place[item];
      distance[item] = labels.distance[at];
      parent[item] = labels.parent[at];
      firstFollower[item] = end;
      if (branchAt[at] >= 0) end = addFollowers(tree, branchAt[at], isMinor, end);
    }
    // A blank item ends the last run.
    firstFollower[end] = end;
    return end + 1;
  }

  /** Lists them from the item `first` on, and returns where they end. */
  function addFollowers(tree: RouteTree, branch: number, isMinor: Uint8Array, first: number) {
    const { place: placeAt, size, target } = tree;
    const places = isMinor.length;
    let item = first;
    for (let next = branch + 1, end = branch + size[branch]; next < end; ) {
      const isLink = placeAt[next] >= places;
      const vertex = isLink ? target[next] : next;
      const at = placeAt[vertex];
      const span = size[vertex];
      const isBranch = span >= (isLink ? 2 : LEAST_BRANCH);
      next += isBranch && !isLink ? span : 1;
      if (isListed[at] || (span === 1 && isMinor[at])) continue;
      isListed[at] = 1;
      place[item++] = at;
      branchAt[at] = isBranch ? vertex : -1;
    }
    return item;
  }

  return learn;
});
