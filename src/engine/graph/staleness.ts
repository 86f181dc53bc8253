import { bucketBy } from '../arrays';
import { packArcs } from './digraph';
import type { Topology } from './topology';

/** BOLT 7 lets a node forget a channel after two weeks without an update. */
const STALE_SECONDS = 14 * 24 * 3600;
/** Not the latest update, since a few nodes have clocks that run years ahead. */
const DUMP_DATE_QUANTILE = 0.99;

/** One direction of a channel. It is absent if its node has published no policy. */
export type Freshness = 'fresh' | 'stale' | 'absent';

/** Whether a client forgets a direction, given its state and that of the way back. */
export type Pruning = (own: Freshness, back: Freshness) => boolean;

/** Updates before this time are stale. It is NaN, which nothing is before, without timestamps. */
function staleBefore(updatedAtSeconds: Float64Array): number {
  // A typed array sorts NaN last.
  const times = updatedAtSeconds.toSorted();
  const known = times.findLastIndex(Number.isFinite) + 1;
  return times[Math.ceil(DUMP_DATE_QUANTILE * known) - 1] - STALE_SECONDS;
}

export function staleDirections({ fields: { updatedAtSeconds }, twoWay }: Topology): number {
  if (!updatedAtSeconds) return 0;
  const limit = staleBefore(updatedAtSeconds);
  return updatedAtSeconds.reduce(
    (all, time, edge) => all + (time < limit ? 1 + twoWay[edge] : 0),
    0,
  );
}

/** A 1 for each edge that a client forgets. An edge without a timestamp is always kept. */
export function prunedEdges(topology: Topology, prunes: Pruning): Uint8Array {
  const { updatedAtSeconds } = topology.fields;
  const pruned = new Uint8Array(topology.source.length);
  if (!updatedAtSeconds) return pruned;
  const limit = staleBefore(updatedAtSeconds);
  const stateOf = (edge: number): Freshness => {
    if (edge < 0) return 'absent';
    return updatedAtSeconds[edge] < limit ? 'stale' : 'fresh';
  };
  waysBack(topology, updatedAtSeconds).forEach((back, edge) => {
    if (Number.isFinite(updatedAtSeconds[edge]) && prunes(stateOf(edge), stateOf(back))) {
      pruned[edge] = 1;
    }
  });
  return pruned;
}

/**
 * For each edge, the other direction of its channel, or -1. A topology has no channel ids, so
 * opposite edges of one capacity pair off, newest with newest.
 */
function waysBack({ ids, source, target, twoWay, fields }: Topology, times: Float64Array) {
  const back = new Int32Array(source.length).fill(-1);
  const lower = new Int32Array(source.length);
  const higher = new Int32Array(source.length).fill(-1);
  for (let edge = 0; edge < source.length; edge++) {
    lower[edge] = Math.min(source[edge], target[edge]);
    if (twoWay[edge]) back[edge] = edge;
    else higher[edge] = Math.max(source[edge], target[edge]);
  }
  const pairs = packArcs(ids.length, lower, higher);
  const { offsets, order } = bucketBy(pairs.arcOf, pairs.digraph.heads.length);
  const capacity = (edge: number) => fields.capacitySat?.[edge] || 0;
  const time = (edge: number) => (Number.isNaN(times[edge]) ? Number.MAX_VALUE : times[edge]);

  const pairOff = (edges: Int32Array, others: Int32Array) => {
    for (let i = 0, rank = 0; i < edges.length; i++) {
      // Edges of one age share a rank, so that the order of a file cannot matter.
      if (time(edges[i]) !== time(edges[rank])) rank = i;
      back[edges[i]] = others[rank] ?? -1;
    }
  };
  const pairOffParallel = (edges: Int32Array) => {
    edges.sort((a, b) => capacity(a) - capacity(b) || source[a] - source[b] || time(b) - time(a));
    for (let start = 0, end = 0; start < edges.length; start = end) {
      let turn = start;
      for (; end < edges.length && capacity(edges[start]) === capacity(edges[end]); end++) {
        if (source[edges[end]] === lower[edges[end]]) turn++;
      }
      const [up, down] = [edges.subarray(start, turn), edges.subarray(turn, end)];
      pairOff(up, down);
      pairOff(down, up);
    }
  };
  for (let pair = 0; pair + 1 < offsets.length; pair++) {
    const count = offsets[pair + 1] - offsets[pair];
    const one = order[offsets[pair]];
    const other = order[offsets[pair + 1] - 1];
    if (count > 2) pairOffParallel(order.subarray(offsets[pair], offsets[pair + 1]));
    else if (source[one] !== source[other] && capacity(one) === capacity(other)) {
      back[one] = other;
      back[other] = one;
    }
  }
  return back;
}
