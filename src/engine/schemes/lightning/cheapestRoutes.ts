import { indices } from '../../arrays';
import { InputError } from '../../errors';
import { outDegree } from '../../graph/digraph';
import { CheapestSearch, TIED } from './cheapestSearch';
import type { Core } from './core';
import { allocateTree, type RouteTree } from './routeTree';
import { Ties } from './ties';

const PLACES_PER_HUB = 16;
const KNOWN_VERTICES = 2.5e6;

/** Builds the tree of all cheapest routes from any root. */
export class CheapestRoutes {
  private readonly search: CheapestSearch;
  private readonly ties: Ties;
  /** By place: its subtree's size, its vertex, and where its next child goes. */
  private readonly size: Int32Array;
  private readonly vertex: Int32Array;
  private readonly nextChild: Int32Array;
  /** By place: where its childless children begin. They are laid from the end backwards. */
  private readonly firstChildless: Int32Array;
  private readonly mayBeInexact: boolean;

  constructor(private readonly core: Core) {
    const places = core.arcs.nodeCount;
    this.search = new CheapestSearch(core);
    this.ties = new Ties(core, this.search);
    this.size = new Int32Array(places);
    this.vertex = new Int32Array(places);
    this.nextChild = new Int32Array(places);
    this.firstChildless = new Int32Array(places);
    this.mayBeInexact = core.costs.some((cost) => cost * places > Number.MAX_SAFE_INTEGER);
    this.learnHubs();
  }

  from(root: number, freeFirstHop: boolean, isShared = false): RouteTree {
    const known = this.search.known[root];
    if (known && !freeFirstHop) return known.tree;
    this.search.run(root, freeFirstHop);
    if (this.mayBeInexact) this.refuseInexactSums();
    this.ties.find(root, freeFirstHop);
    const { links, shares, shareCount } = this.ties;
    const tree = allocateTree({
      places: this.size.length,
      vertices: this.search.reached + links,
      shares: shares.subarray(0, shareCount),
      withStops: false,
      isShared,
    });
    this.measureSubtrees();
    this.layOutPlaces(tree, root);
    this.layOutLinks(tree);
    return tree;
  }

  private learnHubs(): void {
    const { arcs } = this.core;
    const places = arcs.nodeCount;
    const hubs = indices(places).sort((a, b) => outDegree(arcs, b) - outDegree(arcs, a) || a - b);
    let room = KNOWN_VERTICES;
    for (const hub of hubs.subarray(0, Math.ceil(places / PLACES_PER_HUB))) {
      const tree = this.from(hub, false, true);
      const { order, reached, distance, parent } = this.search;
      const { length } = tree.place;
      room -= length;
      // Segments cannot be skipped as subtrees can, so a tree that is mostly ties saves nothing.
      if (room < 0 || this.ties.links > 1.5 * reached) return;
      const known = { tree, distance: new Float64Array(length), parent: new Int32Array(length) };
      for (let i = 0; i < reached; i++) {
        known.distance[this.vertex[order[i]]] = distance[order[i]];
        known.parent[this.vertex[order[i]]] = parent[order[i]];
      }
      this.search.known[hub] = known;
    }
  }

  private refuseInexactSums(): void {
    const { order, reached, distance } = this.search;
    for (let i = 0; i < reached; i++) {
      if (distance[order[i]] <= Number.MAX_SAFE_INTEGER) continue;
      throw new InputError(
        'A route costs more than 2^53 millionths, so ties could not be told exactly. Scale the weights down, or use the cost "hops".',
      );
    }
  }

  private measureSubtrees(): void {
    const { order, reached, parent } = this.search;
    const { tail, links } = this.ties;
    const size = this.size.fill(1);
    for (let link = 0; link < links; link++) size[tail[link]]++;
    for (let i = reached - 1; i > 0; i--) {
      const place = order[i];
      if (parent[place] !== TIED) size[parent[place]] += size[place];
    }
  }

  /** With the sizes known, preorder numbers follow from the root down: no traversal is needed. */
  private layOutPlaces({ place: placeAt, size: sizeAt }: RouteTree, root: number): void {
    const { order, reached, parent } = this.search;
    const { size, vertex, nextChild, firstChildless } = this;
    let start = size[root];
    vertex[root] = 0;
    for (const head of this.ties.places) {
      vertex[head] = start;
      start += size[head];
    }
    for (let i = 0; i < reached; i++) {
      const place = order[i];
      const above = parent[place];
      const span = size[place];
      let at = vertex[place];
      if (above !== TIED && i > 0) {
        // Like children side by side make the branches of every later pass predictable.
        at = span === 1 ? --firstChildless[above] : nextChild[above];
        if (span > 1) nextChild[above] = at + span;
        vertex[place] = at;
      }
      nextChild[place] = at + 1;
      firstChildless[place] = at + span;
      placeAt[at] = place;
      sizeAt[at] = span;
    }
  }

  private layOutLinks({ place, target }: RouteTree): void {
    const { tail, head, share, links } = this.ties;
    const { vertex, nextChild } = this;
    for (let link = 0; link < links; link++) {
      const at = nextChild[tail[link]]++;
      place[at] = vertex.length + share[link];
      target[at] = vertex[head[link]];
    }
  }
}
