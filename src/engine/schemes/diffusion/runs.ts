import { type Buckets, bucketBy } from '../../arrays';
import type { Random } from '../../random';
import type { Steps } from '../../steps';
import { Flood } from './flood';
import type { Watch } from './watch';

/** Past this many runs, counts are as good as exact. */
const MAX_RUNS = 20_000;
/** A large network is allowed this many times the steps, to reach a fair number of runs. */
const MAX_OVERSPEND = 4;
const FAIR_RUNS = 200;
const MIN_RUNS = 32;

/** How many runs visit about so many nodes and arcs. */
export function affordableRuns({ peers }: Watch, steps: number): number {
  const runs = steps / (peers.nodeCount + peers.heads.length);
  const raised = Math.max(MIN_RUNS, runs, Math.min(FAIR_RUNS, MAX_OVERSPEND * runs));
  return Math.round(Math.min(MAX_RUNS, raised));
}

/** By which predecessor each node's flood was first heard, in each of many runs. */
export class Runs {
  /** Per predecessor, the senders: once for each run in which it gave them away. */
  private readonly senders: Buckets;

  private constructor(
    readonly count: number,
    exits: Int32Array,
    nodeCount: number,
  ) {
    const { offsets, order } = bucketBy(exits, nodeCount);
    for (let i = 0; i < order.length; i++) order[i] %= nodeCount;
    this.senders = { offsets, order };
  }

  static *simulate(
    { peers, adversaries }: Watch,
    count: number,
    random: Random,
    onRun?: (flood: Flood, exits: Int32Array) => void,
  ): Steps<Runs> {
    const { nodeCount } = peers;
    const flood = new Flood(peers);
    const exits = new Int32Array(count * nodeCount).fill(-1);
    for (let run = 0; run < count; run++) {
      const row = exits.subarray(run * nodeCount, (run + 1) * nodeCount);
      flood.converge(random, adversaries);
      flood.writeExits(row);
      onRun?.(flood, row);
      yield run / count;
    }
    return new Runs(count, exits, nodeCount);
  }

  sendersVia(predecessor: number): Int32Array {
    const { offsets, order } = this.senders;
    return order.subarray(offsets[predecessor], offsets[predecessor + 1]);
  }

  /** Per node, the number of runs in which this predecessor gave it away. */
  countsVia(predecessor: number): Float64Array {
    const counts = new Float64Array(this.senders.offsets.length - 1);
    const senders = this.sendersVia(predecessor);
    for (let i = 0; i < senders.length; i++) counts[senders[i]]++;
    return counts;
  }
}
