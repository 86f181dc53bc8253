type Indices = Uint16Array | Int32Array;

/**
 * All routes from one root, as vertices in preorder: the subtree of vertex v is v up to
 * v + size[v]. Vertex 0 is the root.
 *
 * Where cheapest routes meet again after a tie, the meeting place starts a segment of its own
 * after the root's, and each way into it is a link: a childless vertex whose `place` is the
 * number of places plus the link's number. Links always point forwards.
 *
 * A payment takes a route with the product of its links' shares, times `stop` at its end.
 */
export interface RouteTree {
  place: Indices;
  size: Indices;
  linkTarget: Indices;
  /** Where to find in `shares` what part of the routes to the link's target come this way. */
  linkShare: Indices;
  /** Few shares differ, and listing each once makes a tree with many ties a quarter smaller. */
  shares: number[];
  /** Null when it is 1 everywhere, as with cheapest routes. */
  stop: Float64Array | null;
}

/** Where workers can share memory, a tree is handed over without a copy. */
const Memory = globalThis.SharedArrayBuffer ?? ArrayBuffer;

/** One buffer, with the narrowest indices that fit. */
export function allocateTree(
  places: number,
  vertices: number,
  links: number,
  withStops: boolean,
): RouteTree {
  const Index = Math.max(places + links, vertices) < 2 ** 16 ? Uint16Array : Int32Array;
  const width = Index.BYTES_PER_ELEMENT;
  const start = withStops ? 8 * vertices : 0;
  const buffer = new Memory(start + 2 * width * (vertices + links)) as unknown as ArrayBuffer;
  return {
    place: new Index(buffer, start, vertices),
    size: new Index(buffer, start + width * vertices, vertices),
    linkTarget: new Index(buffer, start + 2 * width * vertices, links),
    linkShare: new Index(buffer, start + width * (2 * vertices + links), links),
    shares: [],
    stop: withStops ? new Float64Array(buffer, 0, vertices) : null,
  };
}

export function bytesOf(tree: RouteTree): number {
  return tree.place.buffer.byteLength + 8 * tree.shares.length;
}
