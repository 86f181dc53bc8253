import { type Buckets, bucketBy, sum } from '../../arrays';
import type { Block } from '../../model/block';
import type { Random } from '../../random';
import type { Flood } from './flood';

/** Senders seen fewer times than this at a predecessor share one estimate with their like. */
const RARE = 6;

/**
 * Where each node's transaction first meets an adversary, in two independent sets of runs. The
 * adversary learns from the first set and is scored on the second, so luck earns it nothing.
 */
export interface Sightings {
  runs: number;
  /** Per predecessor, items numbered run × nodes + sender. The scoring runs come second. */
  byPredecessor: Buckets;
  /** The share of the sent weight whose sender is the predecessor. */
  recall: number;
  /** Transactions of one run share timers, so they are worth only this many independent ones. */
  independentSamples: number;
}

export function simulate(
  flood: Flood,
  random: Random,
  adversaries: Int32Array,
  sent: Float64Array,
  runs: number,
): Sightings {
  const nodes = sent.length;
  const total = sum(sent) || 1;
  const exits = new Int32Array(2 * runs * nodes).fill(-1);
  const recalls = new Float64Array(2 * runs);
  for (let run = 0; run < 2 * runs; run++) {
    flood.converge(random, adversaries);
    const row = exits.subarray(run * nodes, (run + 1) * nodes);
    flood.writeExits(row);
    for (const node of flood.order.subarray(0, flood.reached)) {
      if (row[node] === node) recalls[run] += sent[node] / total;
    }
  }
  const recall = sum(recalls) / recalls.length;
  const variance = sum(recalls.map((share) => (share - recall) ** 2)) / (recalls.length - 1);
  const perRun = variance > 1e-20 ? (recall * (1 - recall)) / variance : 1;
  return {
    runs,
    byPredecessor: bucketBy(exits, nodes),
    recall,
    independentSamples: Math.round(runs * Math.max(1, Math.min(nodes, perRun))),
  };
}

/**
 * Writes the block's only column, with a cell for each possible sender. Raw counts would rule out
 * every sender that happened not to be seen, and understate the entropy; so senders with the same
 * small count get their mean count in the scoring runs (held-out estimation).
 */
export function writeColumn(
  block: Block,
  { runs, byPredecessor }: Sightings,
  predecessor: number,
  senders: Int32Array,
  counts: Int32Array,
): void {
  const nodes = counts.length / 2;
  const { offsets, order } = byPredecessor;
  for (let i = offsets[predecessor]; i < offsets[predecessor + 1]; i++) {
    counts[2 * (order[i] % nodes) + (order[i] < runs * nodes ? 0 : 1)]++;
  }
  // Each class starts with one imagined member, which keeps its estimate above zero.
  const members = new Float64Array(RARE).fill(1);
  const estimate = new Float64Array(RARE + 1).map((_, count) => count || 0.1);
  for (const node of senders) {
    if (counts[2 * node] >= RARE) continue;
    members[counts[2 * node]]++;
    estimate[counts[2 * node]] += counts[2 * node + 1];
  }
  // The order of suspects must come from the learning runs alone.
  for (let count = RARE - 1; count >= 0; count--) {
    estimate[count] = Math.min(estimate[count] / members[count], 0.99 * estimate[count + 1]);
  }
  block.reset(senders.length, 1);
  block.addColumn(1);
  for (const node of senders) {
    const count = counts[2 * node];
    const cell = block.addCell(node, 0, (count < RARE ? estimate[count] : count) / runs);
    if (block.actual) block.actual[cell] = counts[2 * node + 1] / runs;
    counts[2 * node] = counts[2 * node + 1] = 0;
  }
}
