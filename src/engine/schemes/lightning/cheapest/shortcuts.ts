import { indices } from '../../../arrays';
import { outDegree } from '../../../graph/digraph';
import type { CostedGraph } from '../core';
import { after, type RouteTree } from '../routeTree';
import type { Labels } from './labels';

/** Up to this many ways in, trying each is quicker than copying labels from the hubs' trees. */
export const MINOR_WAYS = 5;

/**
 * A hub's finished tree in preorder, without its root, its links and its childless minor places.
 * Each place has its distance, its parent, and the index after its subtree.
 */
export interface KnownTree {
  place: Int32Array;
  end: Int32Array;
  distance: Float64Array;
  parent: Int32Array;
}

/** The ways into `places[i]` run from `ends[i - 1]` up to `ends[i]`. */
export interface MinorPlaces {
  places: Int32Array;
  ends: Int32Array;
  tails: Int32Array;
  costs: Float64Array;
}

/** What spares a search most of its work. */
export class Shortcuts {
  /** By place. */
  readonly known: (KnownTree | null)[];
  readonly minor: MinorPlaces;
  private readonly isMinor: Uint8Array;

  constructor({ arcs, costs }: CostedGraph) {
    const { nodeCount, offsets, heads } = arcs;
    this.known = new Array(nodeCount).fill(null);
    this.isMinor = new Uint8Array(nodeCount).map((_, at) => +(outDegree(arcs, at) <= MINOR_WAYS));
    // Those with as many ways in stand together, which makes the loop over them predictable.
    const places = indices(nodeCount)
      .filter((place) => this.isMinor[place] && outDegree(arcs, place) > 0)
      .sort((a, b) => outDegree(arcs, a) - outDegree(arcs, b) || a - b);
    const ways: number[] = [];
    const ends = places.map((place) => {
      for (let arc = offsets[place]; arc < offsets[place + 1]; arc++) ways.push(arc);
      return ways.length;
    });
    this.minor = {
      places,
      ends,
      tails: new Int32Array(ways.map((arc) => heads[arc])),
      costs: new Float64Array(ways.map((arc) => costs[arc])),
    };
  }

  /** For the tree of the latest search. Returns how many of its places are kept. */
  learn(hub: number, tree: RouteTree, { distance, parent }: Labels): number {
    const { isMinor } = this;
    const { place, size } = tree;
    const places = isMinor.length;
    /** By vertex: how many before it are kept. */
    const rank = new Int32Array(place.length + 1);
    for (let vertex = 1; vertex < place.length; vertex++) {
      const at = place[vertex];
      rank[vertex + 1] = rank[vertex] + +(at < places && (size[vertex] > 1 || isMinor[at] === 0));
    }
    const kept = rank[place.length];
    const known = {
      place: new Int32Array(kept),
      end: new Int32Array(kept),
      distance: new Float64Array(kept),
      parent: new Int32Array(kept),
    };
    for (let vertex = 1; vertex < place.length; vertex++) {
      const i = rank[vertex];
      if (rank[vertex + 1] === i) continue;
      known.place[i] = place[vertex];
      known.end[i] = rank[after(tree, vertex, places)];
      known.distance[i] = distance[place[vertex]];
      known.parent[i] = parent[place[vertex]];
    }
    this.known[hub] = known;
    return kept;
  }
}
