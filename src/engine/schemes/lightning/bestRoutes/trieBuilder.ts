import { withRoom } from '../../../arrays';

/**
 * Routes from one root that share their prefixes, in preorder and without a vertex for the root:
 * its children are at 0, size[0], and so on.
 */
export interface RouteTrie {
  /** The arc that enters each vertex. */
  arc: Int32Array;
  /** How many vertices its subtree has, itself included. */
  size: Int32Array;
  /** The chance that a payment to the vertex's node takes this route; 0 for a mere prefix. */
  stop: Float64Array;
  /** The same for a payment that goes on to a leaf of the node, where the search was told of one. */
  leafStop: Float64Array;
}

/** The route with no arcs. */
export const EMPTY_ROUTE = 0;

/** A trie while it grows. A route is the number of its last vertex, above that of its prefix. */
export class TrieBuilder {
  private count = 0;
  private prefix = new Int32Array(256);
  private arc = new Int32Array(256);
  /** One of 32 bits for each node on the route, which settles most calls of `visits`. */
  private signature = new Int32Array(256);
  /** The routes that end with one arc form a list, newest first. */
  private readonly newestByArc: Int32Array;
  private older = new Int32Array(256);
  /** The largest prefix in each arc's list, so that most new routes skip the search. */
  private readonly largestPrefix: Int32Array;
  private stop = new Float64Array(256);
  private leafStop = new Float64Array(256);
  private size = new Int32Array(0);
  private nextPlace = new Int32Array(0);
  private readonly packed: RouteTrie = {
    arc: new Int32Array(0),
    size: new Int32Array(0),
    stop: new Float64Array(0),
    leafStop: new Float64Array(0),
  };

  constructor(private readonly heads: Int32Array) {
    this.newestByArc = new Int32Array(heads.length);
    this.largestPrefix = new Int32Array(heads.length);
  }

  clear(): void {
    this.count = 1;
    this.newestByArc.fill(EMPTY_ROUTE);
    this.largestPrefix.fill(-1);
  }

  /** The route followed by the arc, added if it is new. */
  extend(route: number, arc: number): number {
    if (route > this.largestPrefix[arc]) this.largestPrefix[arc] = route;
    else {
      for (let other = this.newestByArc[arc]; other !== EMPTY_ROUTE; other = this.older[other]) {
        if (this.prefix[other] === route) return other;
      }
    }
    const added = this.count++;
    if (added === this.arc.length) this.grow();
    this.prefix[added] = route;
    this.arc[added] = arc;
    this.signature[added] = this.signature[route] | (1 << this.heads[arc]);
    this.stop[added] = this.leafStop[added] = 0;
    this.older[added] = this.newestByArc[arc];
    this.newestByArc[arc] = added;
    return added;
  }

  /** Whether one of the route's arcs enters the node. */
  visits(route: number, node: number): boolean {
    const { signature, prefix, arc, heads } = this;
    for (let vertex = route; signature[vertex] & (1 << node); vertex = prefix[vertex]) {
      if (heads[arc[vertex]] === node) return true;
    }
    return false;
  }

  addStops(route: number, atNode: number, atLeaf: number): void {
    this.stop[route] += atNode;
    this.leafStop[route] += atLeaf;
  }

  /** Leaves out the vertices that lead to no stop. The result is valid until the next call. */
  pack(): RouteTrie {
    const { count, prefix, arc, stop, leafStop, packed } = this;
    this.size = withRoom(this.size, count).fill(0, 0, count);
    this.nextPlace = withRoom(this.nextPlace, count);
    const { size, nextPlace } = this;
    for (let vertex = count - 1; vertex > EMPTY_ROUTE; vertex--) {
      if (size[vertex] > 0 || stop[vertex] + leafStop[vertex] > 0)
        size[prefix[vertex]] += ++size[vertex];
    }
    const total = size[EMPTY_ROUTE];
    packed.arc = withRoom(packed.arc, total);
    packed.size = withRoom(packed.size, total);
    packed.stop = withRoom(packed.stop, total);
    packed.leafStop = withRoom(packed.leafStop, total);
    nextPlace[EMPTY_ROUTE] = 0;
    for (let vertex = 1; vertex < count; vertex++) {
      if (size[vertex] === 0) continue;
      const place = nextPlace[prefix[vertex]];
      nextPlace[prefix[vertex]] += size[vertex];
      nextPlace[vertex] = place + 1;
      packed.arc[place] = arc[vertex];
      packed.size[place] = size[vertex];
      packed.stop[place] = stop[vertex];
      packed.leafStop[place] = leafStop[vertex];
    }
    return {
      arc: packed.arc.subarray(0, total),
      size: packed.size.subarray(0, total),
      stop: packed.stop.subarray(0, total),
      leafStop: packed.leafStop.subarray(0, total),
    };
  }

  private grow(): void {
    this.prefix = withRoom(this.prefix, this.count);
    this.arc = withRoom(this.arc, this.count);
    this.signature = withRoom(this.signature, this.count);
    this.older = withRoom(this.older, this.count);
    this.stop = withRoom(this.stop, this.count);
    this.leafStop = withRoom(this.leafStop, this.count);
  }
}
