import { type Buckets, bucketBy } from '../../arrays';
import { type Digraph, outDegree, type PackedArcs, packArcs, reverse } from '../../graph/digraph';

export interface CostedGraph {
  arcs: Digraph;
  costs: Float64Array;
}

/**
 * The graph that routes are computed on. A node with one neighbour never relays, so it is folded
 * into that neighbour, its hub, as a leaf. What remains are the "places".
 */
export interface Core extends CostedGraph {
  nodeAt: Int32Array;
  /** A node's own place, or its hub's. */
  placeOf: Int32Array;
  isLeaf: Uint8Array;
  /** By place, the leaves that it can pay. */
  leaves: Buckets;
  /**
   * Where a node is paid by other routes than its leaves, as when a route's last hop is free, each
   * place p has a twin at p + twinOffset that is reached for nothing and leads nowhere. Routes to
   * the node then end at its twin. Otherwise 0.
   */
  twinOffset: number;
}

export function foldLeaves({ arcs, costs }: CostedGraph, isLeaf: Uint8Array, twins: boolean): Core {
  const { nodeCount, tails, heads } = arcs;
  const placeOf = new Int32Array(nodeCount);
  const nodes: number[] = [];
  for (let node = 0; node < nodeCount; node++) {
    if (!isLeaf[node]) placeOf[node] = nodes.push(node) - 1;
  }

  const twinOffset = twins ? nodes.length : 0;
  const payingHub = new Int32Array(nodeCount).fill(-1);
  // Each arc gives one pair and, with twins, a second. Those that touch a leaf are left out.
  const pairs = heads.length * (twins ? 2 : 1);
  const from = new Int32Array(pairs);
  const to = new Int32Array(pairs).fill(-1);
  const pairCosts = new Float64Array(pairs).fill(1);
  pairCosts.set(costs);
  for (let arc = 0; arc < heads.length; arc++) {
    const tail = tails[arc];
    const head = heads[arc];
    if (isLeaf[tail]) placeOf[tail] = placeOf[head];
    else if (isLeaf[head]) placeOf[head] = payingHub[head] = placeOf[tail];
    else {
      for (let pair = arc, shift = 0; pair < pairs; pair += heads.length, shift = twinOffset) {
        from[pair] = placeOf[tail];
        to[pair] = placeOf[head] + shift;
      }
    }
  }

  const nodeAt = new Int32Array(twins ? nodes.concat(nodes) : nodes);
  const packed = packArcs(nodeAt.length, from, to);
  return {
    arcs: packed.digraph,
    costs: reordered(pairCosts, packed),
    nodeAt,
    placeOf,
    isLeaf,
    leaves: bucketBy(payingHub, nodeAt.length),
    twinOffset,
  };
}

/** Nodes with one neighbour. Of two that have only each other, neither is the other's leaf. */
export function findLeaves({ nodeCount, tails, heads }: Digraph, degree: Int32Array): Uint8Array {
  const isLeaf = new Uint8Array(nodeCount);
  for (let arc = 0; arc < heads.length; arc++) {
    const tail = tails[arc];
    const head = heads[arc];
    if (degree[tail] === 1 && degree[head] > 1) isLeaf[tail] = 1;
    if (degree[head] === 1 && degree[tail] > 1) isLeaf[head] = 1;
  }
  return isLeaf;
}

/** Every arc turned round, at its old cost. */
export function turned({ arcs, costs }: CostedGraph): CostedGraph {
  const packed = reverse(arcs);
  return { arcs: packed.digraph, costs: reordered(costs, packed) };
}

/** From a value for each pair that was packed, one for each arc. */
function reordered(values: Float64Array, { digraph, arcOf }: PackedArcs): Float64Array {
  const moved = new Float64Array(digraph.heads.length);
  for (let i = 0; i < values.length; i++) if (arcOf[i] >= 0) moved[arcOf[i]] = values[i];
  return moved;
}

/** Senders that share one tree of routes. */
export interface Origins {
  root: Int32Array;
  /** Origins below this number are the places themselves. The rest are for leaves alone. */
  placeCount: number;
  /** -1 for a node that cannot send. */
  originOf: Int32Array;
}

/** A hub shares its tree with its leaves, unless it `routesApart` from them. */
export function findOrigins(
  arcs: Digraph,
  core: Core,
  routesApart: (place: number) => boolean,
): Origins {
  const placeCount = core.twinOffset || core.nodeAt.length;
  const root = Array.from({ length: placeCount }, (_, place) => place);
  const leafOrigin = new Map<number, number>();
  const originOf = core.placeOf.map((place, node) => {
    if (outDegree(arcs, node) === 0) return -1;
    if (!core.isLeaf[node]) return place;
    const origin = leafOrigin.get(place) ?? (routesApart(place) ? root.push(place) - 1 : place);
    leafOrigin.set(place, origin);
    return origin;
  });
  return { root: new Int32Array(root), placeCount, originOf };
}

/** If not, waiving the first hop takes the same off every route, and changes none. */
export function pricesDiffer({ arcs: { offsets }, costs }: CostedGraph, place: number): boolean {
  const own = costs.subarray(offsets[place], offsets[place + 1]);
  return own.some((cost) => cost !== own[0]);
}
