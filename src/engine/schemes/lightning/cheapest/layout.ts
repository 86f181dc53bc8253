import type { RouteTree } from '../routeTree';
import { type Found, type Labels, PLACE_SLOTS, TIED } from './labels';
import type { Ties } from './ties';

/** Writes the latest search and its ties into a tree that has room for them. */
export function createLayout({ parent, order, tips }: Labels, { tied, tail, head, share }: Ties) {
  /** The tree, until it is copied into arrays of its own width. A link's size is its target. */
  const placeAt = new Int32Array(PLACE_SLOTS + head.length);
  const sizeAt = new Int32Array(PLACE_SLOTS + head.length);
  /** By place: its subtree's size, its vertex, and where its next child goes. */
  const size = new Int32Array(PLACE_SLOTS);
  const vertex = new Int32Array(PLACE_SLOTS);
  const nextChild = new Int32Array(PLACE_SLOTS);
  /** By place: where its childless children begin. They are laid from the end backwards. */
  const firstChildless = new Int32Array(PLACE_SLOTS);

  function measureSubtrees(places: number, { listed, tipCount, links }: Found): void {
    size.fill(1, 0, places);
    size[TIED] = 0;
    for (let link = 0; link < links; link++) size[tail[link]]++;
    for (let i = 0; i < tipCount; i++) size[parent[tips[i]]]++;
    for (let i = listed - 1; i > 0; i--) size[parent[order[i]]] += size[order[i]];
  }

  /** The root's segment comes first, and those of a single place last. */
  function placeSegments(tree: RouteTree, tiedCount: number): void {
    let start = size[order[0]];
    vertex[order[0]] = 0;
    for (let i = 0; i < tiedCount; i++) {
      vertex[tied[i]] = start;
      if (size[tied[i]] > 1) start += size[tied[i]];
    }
    tree.firstEnding = start;
    firstChildless[TIED] = tree.place.length;
  }

  /** With the sizes known, preorder numbers follow from the root down: no traversal is needed. */
  function layOutListed(listed: number): void {
    for (let i = 0; i < listed; i++) {
      const place = order[i];
      const above = parent[place];
      const span = size[place];
      // Like children side by side make the branches of every later pass predictable.
      if (span === 1 && i > 0) {
        const at = --firstChildless[above];
        placeAt[at] = place;
        vertex[place] = at;
        continue;
      }
      if (above !== TIED && i > 0) {
        vertex[place] = nextChild[above];
        nextChild[above] += span;
      }
      const at = vertex[place];
      nextChild[place] = at + 1;
      firstChildless[place] = at + span;
      placeAt[at] = place;
      sizeAt[at] = span;
    }
  }

  function layOutTips(tipCount: number): void {
    for (let i = 0; i < tipCount; i++) {
      const place = tips[i];
      const at = --firstChildless[parent[place]];
      placeAt[at] = place;
      vertex[place] = at;
    }
  }

  function layOutLinks(places: number, links: number): void {
    for (let link = 0; link < links; link++) {
      const at = nextChild[tail[link]]++;
      placeAt[at] = places + share[link];
      sizeAt[at] = vertex[head[link]];
    }
  }

  return (tree: RouteTree, places: number, found: Found) => {
    measureSubtrees(places, found);
    placeSegments(tree, found.tiedCount);
    const { length } = tree.place;
    sizeAt.fill(1, 0, length);
    layOutListed(found.listed);
    layOutTips(found.tipCount);
    layOutLinks(places, found.links);
    tree.place.set(placeAt.subarray(0, length));
    tree.size.set(sizeAt.subarray(0, length));
  };
}
