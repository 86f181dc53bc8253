import { type Buckets, bucketBy, indices } from '../../arrays';
import { type Digraph, successorsOf } from '../../graph/digraph';
import type { Peers } from './flood';

/** The connections, and where on them the adversaries listen. */
export class Watch {
  readonly adversaries: Int32Array;
  /** The honest nodes with an adversary among their peers. */
  readonly predecessors: Int32Array;
  /** Honest nodes that can reach each other without passing an adversary share a region. */
  readonly regionOf: Int32Array;
  private readonly regions: Buckets;

  constructor(
    readonly peers: Peers,
    readonly isAdversary: Uint8Array,
  ) {
    const nodes = indices(peers.nodeCount);
    this.adversaries = nodes.filter((node) => isAdversary[node]);
    this.predecessors = nodes.filter(
      (node) => !isAdversary[node] && successorsOf(peers, node).some((peer) => isAdversary[peer]),
    );
    this.regionOf = components(peers, isAdversary);
    this.regions = bucketBy(this.regionOf, peers.nodeCount);
  }

  /** The nodes whose floods can first be heard from this predecessor. */
  sendersVia(predecessor: number): Int32Array {
    const { offsets, order } = this.regions;
    const region = this.regionOf[predecessor];
    return order.subarray(offsets[region], offsets[region + 1]);
  }

  /** 1 for each node whose floods are heard, the adversaries included. */
  heard(): Float64Array {
    const watched = new Set(this.predecessors.map((node) => this.regionOf[node]));
    return Float64Array.from(this.regionOf, (region) => Number(region < 0 || watched.has(region)));
  }
}

/** Per node, the first node of its component once the barred nodes are gone; -1 for those. */
export function components(links: Digraph, isBarred: Uint8Array): Int32Array {
  const rootOf = new Int32Array(links.nodeCount).fill(-1);
  for (let root = 0; root < links.nodeCount; root++) {
    if (isBarred[root] || rootOf[root] >= 0) continue;
    rootOf[root] = root;
    const found = [root];
    for (const node of found) {
      for (const peer of successorsOf(links, node)) {
        if (isBarred[peer] || rootOf[peer] >= 0) continue;
        rootOf[peer] = root;
        found.push(peer);
      }
    }
  }
  return rootOf;
}
