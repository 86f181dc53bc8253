import { bucketBy, sum } from '../../arrays';
import type { Random } from '../../random';
import type { HeldOutRuns } from '../heldOut';
import type { Flood } from './flood';

/** Where each node's transaction first meets an adversary. An outcome is a predecessor. */
export interface Sightings extends HeldOutRuns {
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
    byOutcome: bucketBy(exits, nodes),
    recall,
    independentSamples: Math.round(runs * Math.max(1, Math.min(nodes, perRun))),
  };
}
