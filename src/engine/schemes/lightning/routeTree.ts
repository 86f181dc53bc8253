type Indices = Uint16Array | Int32Array;

/**
 * All routes from one root, as vertices in preorder: the subtree of vertex v is v up to
 * v + size[v]. Vertex 0 is the root.
 *
 * Where cheapest routes meet again after a tie, the meeting place starts a segment of its own
 * after the root's, and each way into it is a link. A link is a childless vertex that points
 * forwards to that segment. Its `place` is the number of places plus an index into `shares`.
 *
 * In a tree of cheapest routes, a vertex's childless places come after its other children.
 *
 * A payment takes a route with the product of its links' shares, times `stopAt` its end.
 */
export interface RouteTree {
  place: Indices;
  size: Indices;
  /** The segment that a link leads to. A link needs no size, so this is the same array. */
  target: Indices;
  /** The segments from this vertex on are one childless place each. */
  firstEnding: number;
  /** Of the routes to a link's target, the share that come by the link; and stops. Few differ. */
  shares: Float64Array;
  /** An index into `shares`. Null when it is 1 everywhere, as with cheapest routes. */
  stop: Uint8Array | Int32Array | null;
}

interface TreeShape {
  places: number;
  vertices: number;
  shares: ArrayLike<number>;
  withStops: boolean;
  /** For other workers too. The collector is slow to free shared memory, so only then. */
  isShared: boolean;
}

/** One buffer, with the narrowest indices that fit. */
export function allocateTree({ places, vertices, shares, withStops, isShared }: TreeShape) {
  const Memory = (isShared && globalThis.SharedArrayBuffer) || ArrayBuffer;
  const Index = Math.max(places + shares.length, vertices) < 2 ** 16 ? Uint16Array : Int32Array;
  const width = Index.BYTES_PER_ELEMENT;
  const Stop = shares.length <= 2 ** 8 ? Uint8Array : Int32Array;
  const start = 8 * shares.length;
  const end = start + 2 * width * vertices;
  const buffer = new Memory(
    end + (withStops ? Stop.BYTES_PER_ELEMENT * vertices : 0),
  ) as unknown as ArrayBuffer;
  const size = new Index(buffer, start + width * vertices, vertices);
  const tree: RouteTree = {
    place: new Index(buffer, start, vertices),
    size,
    target: size,
    firstEnding: vertices,
    shares: new Float64Array(buffer, 0, shares.length),
    stop: withStops ? new Stop(buffer, end, vertices) : null,
  };
  tree.shares.set(shares);
  return tree;
}

/** The chance that a payment to the vertex's place takes the route that ends there. */
export function stopAt({ stop, shares }: RouteTree, vertex: number): number {
  return stop === null ? 1 : shares[stop[vertex]];
}

/** The vertex after this one's subtree, whether it is a link or not. */
export function after({ place, size }: RouteTree, vertex: number, places: number): number {
  return vertex + (place[vertex] < places ? size[vertex] : 1);
}

export function bytesOf(tree: RouteTree): number {
  return tree.place.buffer.byteLength;
}
