// Posteriors for schemes that can only be simulated.
import type { Buckets } from '../arrays';
import type { Block } from '../model/block';
import { isSameObservation, type Observation } from '../model/observation';
import type { Transaction, WeightedPath } from '../model/view';

/** Senders seen fewer times than this with an outcome share one estimate with their like. */
const RARE = 6;

/**
 * What became of each node's transaction, in two independent sets of runs. The adversary learns
 * from the first set and is scored on the second, so luck earns it nothing.
 */
export interface HeldOutRuns {
  runs: number;
  /** Per outcome, items numbered run × nodes + sender. The scoring runs come second. */
  byOutcome: Buckets;
}

/**
 * Writes the block's only column, with a cell for each possible sender. Raw counts would rule out
 * every sender that happened not to be seen, and understate the entropy; so senders with the same
 * small count get their mean count in the scoring runs (held-out estimation).
 */
export function writeHeldOutColumn(
  block: Block,
  { runs, byOutcome }: HeldOutRuns,
  outcome: number,
  senders: Int32Array,
  counts: Int32Array,
): void {
  const nodes = counts.length / 2;
  const { offsets, order } = byOutcome;
  for (let i = offsets[outcome]; i < offsets[outcome + 1]; i++) {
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

export function commonestPaths(draw: () => Transaction, wanted: Observation, draws: number) {
  const found = new Map<string, WeightedPath>();
  for (let i = 0; i < draws; i++) {
    const { path, observation } = draw();
    if (!observation || !isSameObservation(observation, wanted)) continue;
    const probability = (found.get(path.join())?.probability ?? 0) + 1 / draws;
    found.set(path.join(), { path, probability });
  }
  return [...found.values()].sort((a, b) => b.probability - a.probability);
}
