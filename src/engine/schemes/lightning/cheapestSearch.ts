import FlatQueue from 'flatqueue';
import { withRoom } from '../../arrays';
import type { Core } from './core';
import type { RouteTree } from './routeTree';

/** A hub's finished tree, with each vertex's distance and parent. A segment's head has TIED. */
export interface KnownTree {
  tree: RouteTree;
  distance: Float64Array;
  parent: Int32Array;
}

/** The parent of a place that may have several, each as cheap as the others. */
export const TIED = -1;

/**
 * Dijkstra's search with a shortcut: on settling a hub whose tree is known, it copies labels from
 * that tree and leaves out each subtree that is already cheaper. Nearly all Lightning routes soon
 * pass a hub, so the heap stays almost empty and a search costs little more than its output.
 */
export class CheapestSearch {
  readonly distance: Float64Array;
  readonly parent: Int32Array;
  /** The places reached, root first, each after its parent unless it is tied. */
  order = new Int32Array(0);
  reached = 0;
  readonly known: (KnownTree | null)[];

  /** Where in `order` each place was last improved. */
  private readonly turn: Int32Array;
  private readonly queue = new FlatQueue<number>();

  constructor(private readonly core: Core) {
    const places = core.arcs.nodeCount;
    this.distance = new Float64Array(places);
    this.parent = new Int32Array(places);
    this.turn = new Int32Array(places);
    this.known = new Array(places).fill(null);
  }

  run(root: number, freeFirstHop: boolean): void {
    const { distance, queue, known } = this;
    distance.fill(Infinity);
    // A route never ends at its own start, so the root's twin must look settled.
    distance[root] = distance[root + this.core.twinOffset] = 0;
    this.order = withRoom(this.order, 1);
    this.order[0] = this.parent[root] = root;
    this.turn[root] = 0;
    this.reached = 1;

    this.relaxArcs(root, freeFirstHop);
    while (queue.length > 0) {
      const queuedAt = queue.peekValue();
      const place = queue.pop() as number;
      if (queuedAt !== distance[place]) continue;
      const tree = known[place];
      if (tree) this.relaxTree(tree, distance[place]);
      else this.relaxArcs(place, false);
    }
    this.dropOvertaken();
  }

  private relaxArcs(tail: number, free: boolean): void {
    const { distance, parent, turn, queue } = this;
    const { arcs, costs } = this.core;
    const { offsets, heads } = arcs;
    const end = offsets[tail + 1];
    const order = withRoom(this.order, this.reached + end - offsets[tail]);
    const base = distance[tail];
    let { reached } = this;
    for (let arc = offsets[tail]; arc < end; arc++) {
      const head = heads[arc];
      const offer = base + (free ? 1 : costs[arc]);
      if (offer > distance[head]) continue;
      if (offer < distance[head]) {
        distance[head] = offer;
        parent[head] = tail;
        turn[head] = reached;
        order[reached++] = head;
        queue.push(head, offer);
      } else if (parent[head] !== tail) parent[head] = TIED;
    }
    this.order = order;
    this.reached = reached;
  }

  private relaxTree(known: KnownTree, base: number): void {
    const { distance, parent, turn } = this;
    const { place, size } = known.tree;
    const { distance: further, parent: parentThere } = known;
    const order = withRoom(this.order, this.reached + place.length);
    let { reached } = this;
    for (let vertex = 1; vertex < place.length; ) {
      const head = place[vertex];
      const offer = base + further[vertex];
      const isLink = head >= distance.length;
      if (isLink || offer > distance[head]) {
        vertex += isLink ? 1 : size[vertex];
        continue;
      }
      if (offer < distance[head]) {
        distance[head] = offer;
        parent[head] = parentThere[vertex];
        turn[head] = reached;
        order[reached++] = head;
      } else if (parent[head] !== parentThere[vertex]) parent[head] = TIED;
      vertex++;
    }
    this.order = order;
    this.reached = reached;
  }

  /** A place was listed each time that it improved; only the last listing stands. */
  private dropOvertaken(): void {
    const { order, turn, reached } = this;
    let kept = 0;
    for (let i = 0; i < reached; i++) {
      const place = order[i];
      order[kept] = place;
      kept += +(turn[place] === i);
    }
    this.reached = kept;
  }
}
