import { bucketBy, picked } from '../arrays';

/** Arcs sorted by tail, then head: those leaving node v are numbered offsets[v] up to offsets[v + 1]. */
export interface Digraph {
  nodeCount: number;
  offsets: Int32Array;
  tails: Int32Array;
  heads: Int32Array;
}

export interface PackedArcs {
  digraph: Digraph;
  /** For each pair given, its arc. Repeated pairs share one; a pair left out has -1. */
  arcOf: Int32Array;
}

/** Packs (tail, head) pairs into a digraph. A pair with a negative head is left out. */
export function packArcs(
  nodeCount: number,
  pairTails: ArrayLike<number>,
  pairHeads: ArrayLike<number>,
): PackedArcs {
  const byHead = bucketBy(pairHeads, nodeCount).order;
  const byTail = bucketBy(picked(new Int32Array(pairTails), byHead), nodeCount);
  const offsets = new Int32Array(nodeCount + 1);
  const tails = new Int32Array(byHead.length);
  const heads = new Int32Array(byHead.length);
  const arcOf = new Int32Array(pairHeads.length).fill(-1);
  let arcs = 0;
  for (let tail = 0; tail < nodeCount; tail++) {
    for (let i = byTail.offsets[tail]; i < byTail.offsets[tail + 1]; i++) {
      const pair = byHead[byTail.order[i]];
      if (arcs === offsets[tail] || heads[arcs - 1] !== pairHeads[pair]) {
        tails[arcs] = tail;
        heads[arcs++] = pairHeads[pair];
      }
      arcOf[pair] = arcs - 1;
    }
    offsets[tail + 1] = arcs;
  }
  return {
    digraph: { nodeCount, offsets, tails: tails.slice(0, arcs), heads: heads.slice(0, arcs) },
    arcOf,
  };
}

/** Every arc turned round; `arcOf` maps each original arc to its mirror. */
export function reverse({ nodeCount, tails, heads }: Digraph): PackedArcs {
  return packArcs(nodeCount, heads, tails);
}

/** Each arc in both directions, so that a node's arcs lead to its distinct neighbours. */
export function undirected({ nodeCount, tails, heads }: Digraph): Digraph {
  return packArcs(nodeCount, joined(tails, heads), joined(heads, tails)).digraph;
}

function joined(first: Int32Array, second: Int32Array): Int32Array {
  const both = new Int32Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

export function outDegree({ offsets }: Digraph, node: number): number {
  return offsets[node + 1] - offsets[node];
}

export function successorsOf({ offsets, heads }: Digraph, node: number): Int32Array {
  return heads.subarray(offsets[node], offsets[node + 1]);
}

/** The arc from tail to head, or -1. */
export function findArc({ offsets, heads }: Digraph, tail: number, head: number): number {
  let arc = offsets[tail];
  let length = offsets[tail + 1] - arc;
  if (length === 0) return -1;
  // Which half holds it is a toss-up, so a product stands in for the branch.
  for (let half = length >> 1; half > 0; half = length >> 1) {
    arc += half * +(heads[arc + half] <= head);
    length -= half;
  }
  return heads[arc] === head ? arc : -1;
}
