import { bucketBy } from '../arrays';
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
  const times = updatedAtSeconds.filter(Number.isFinite).sort();
  return times[Math.ceil(DUMP_DATE_QUANTILE * times.length) - 1] - STALE_SECONDS;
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
  const back = source.map((_, edge) => (twoWay[edge] ? edge : -1));
  const lowerEnds = source.map((from, edge) => (twoWay[edge] ? -1 : Math.min(from, target[edge])));
  const { offsets, order } = bucketBy(lowerEnds, ids.length);
  const capacity = (edge: number) => fields.capacitySat?.[edge] || 0;
  const time = (edge: number) => (Number.isNaN(times[edge]) ? Number.MAX_VALUE : times[edge]);
  const byChannel = (a: number, b: number) =>
    source[a] + target[a] - source[b] - target[b] || capacity(a) - capacity(b);

  const pairOff = (edges: Int32Array, others: Int32Array) => {
    for (let i = 0, rank = 0; i < edges.length; i++) {
      // Edges of one age share a rank, so that the order of a file cannot matter.
      if (time(edges[i]) !== time(edges[rank])) rank = i;
      back[edges[i]] = others[rank] ?? -1;
    }
  };
  for (let lower = 0; lower < ids.length; lower++) {
    const edges = order.subarray(offsets[lower], offsets[lower + 1]);
    edges.sort((a, b) => byChannel(a, b) || source[a] - source[b] || time(b) - time(a));
    for (let start = 0, end = 0; start < edges.length; start = end) {
      let turn = start;
      for (; end < edges.length && byChannel(edges[start], edges[end]) === 0; end++) {
        if (source[edges[end]] === lower) turn++;
      }
      const [up, down] = [edges.subarray(start, turn), edges.subarray(turn, end)];
      pairOff(up, down);
      pairOff(down, up);
    }
  }
  return back;
}
