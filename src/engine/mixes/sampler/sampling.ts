import { createRandom } from '../../random';
import type { Agreement, ProfilePrior } from '../disclosure';
import type { Evidence } from '../evidence';
import { Row } from '../links/assignment';
import { Counter } from '../links/roundCounts';
import { outputsTo, type Problem } from '../problem';
import { DisplacementChain, type Prior } from './chains';

/** Fixed, so that a result does not depend on the number of workers. */
export const CHAINS = 4;

/** One chain's draws: for each in turn, the input of every traced output. */
export type Draws = Int32Array;

const ENTRIES_KEPT = 1_000_000;
const MIN_DRAWS_KEPT = 16;
const SWEEPS = { least: 40, most: 50_000 };
const AGREEING_GAP = 0.05;
/** A run warms up for half its sweeps, and for no more than this or a tenth if it is long. */
const WARM_UP_SWEEPS = 1000;

function priorOf({ settings, trace }: Problem): Prior {
  const classes = settings.attack === 'red-blue' ? 2 : trace.receiverIds.length;
  return { alpha: Number(settings.prior), classes };
}

/** Sweeps of each chain. Left to choose, it spends about the same work on any trace. */
function sweepsOf({ settings, links, trace }: Problem): number {
  if (settings.samples !== 'auto') return settings.samples;
  const affordable = 1e8 / (links + 100 * trace.sender.length) / CHAINS;
  return Math.round(Math.max(SWEEPS.least, Math.min(SWEEPS.most, affordable)));
}

/** `onSweep` can ask for the draws so far, or for the present state while there are none. */
export function runChain(
  problem: Problem,
  index: number,
  onSweep?: (done: number, drawsSoFar: () => Draws) => void,
): Draws {
  const { traced, settings } = problem;
  const random = createRandom(settings.seed, 'chain', index);
  const chain = new DisplacementChain(problem, priorOf(problem), random);
  const sweeps = sweepsOf(problem);
  const warmUp = Math.max(sweeps / 10, WARM_UP_SWEEPS);
  const recorded = Math.ceil(sweeps - Math.min(sweeps / 2, warmUp));
  const every = Math.ceil(recorded / Math.max(MIN_DRAWS_KEPT, ENTRIES_KEPT / (traced.length + 1)));
  const draws = new Int32Array(Math.ceil(recorded / every) * traced.length);
  let filled = 0;
  const drawsSoFar = () =>
    filled > 0 ? draws.subarray(0, filled) : traced.map((output) => chain.inputOf[output]);
  for (let left = sweeps - 1; left >= 0; left--) {
    chain.sweep();
    if (left < recorded && left % every === 0) {
      for (let k = 0; k < traced.length; k++) draws[filled++] = chain.inputOf[traced[k]];
    }
    onSweep?.(1 - left / sweeps, drawsSoFar);
  }
  return draws;
}

/** The chains' draws, pooled. */
export class Samples implements Evidence {
  readonly method = 'sampler';
  readonly assumedContacts = null;
  readonly nothingToFind = false;
  readonly allowances = [];
  private readonly position: Int32Array;
  private readonly drawCount: number;
  private readonly inputs: Counter;
  private readonly senders: Counter;
  private readonly row: Row;

  constructor(
    private readonly problem: Problem,
    private readonly chains: Draws[],
  ) {
    const { traced, trace } = problem;
    this.position = new Int32Array(trace.sender.length);
    for (let k = 0; k < traced.length; k++) this.position[traced[k]] = k;
    this.drawCount = (chains.length * chains[0].length) / Math.max(1, traced.length);
    this.inputs = new Counter(trace.sender.length);
    this.senders = new Counter(trace.senderIds.length);
    this.row = new Row(trace.sender.length);
  }

  get prior(): ProfilePrior {
    const { alpha, classes } = priorOf(this.problem);
    const total = alpha * classes;
    const counts = new Float64Array(this.problem.trace.receiverIds.length).fill(alpha);
    return { contact: { count: alpha, total }, other: { counts, total }, strayShare: 0 };
  }

  linksOf(output: number): Row {
    const { inputs, row } = this;
    const stride = this.problem.traced.length;
    for (const draws of this.chains) {
      for (let at = this.position[output]; at < draws.length; at += stride)
        inputs.add(draws[at], 1);
    }
    row.count = inputs.size;
    for (let k = 0; k < inputs.size; k++) {
      row.input[k] = inputs.who[k];
      row.value[k] = inputs.totals[inputs.who[k]] / this.drawCount;
    }
    inputs.clear();
    return row;
  }

  contactOf(receiver: number) {
    const { senders, position, drawCount } = this;
    const { trace, inbox, traced } = this.problem;
    const outputs = outputsTo(inbox, receiver);
    const [times, sums, squares] = [0, 1, 2].map(() => new Float64Array(trace.senderIds.length));
    for (const draws of this.chains) {
      for (let at = 0; at < draws.length; at += traced.length) {
        for (const output of outputs) senders.add(trace.sender[draws[at + position[output]]], 1);
        for (let k = 0; k < senders.size; k++) {
          const sender = senders.who[k];
          times[sender]++;
          sums[sender] += senders.totals[sender];
          squares[sender] += senders.totals[sender] ** 2;
        }
        senders.clear();
      }
    }
    return (sender: number) => ({
      probability: times[sender] / drawCount,
      asContact: 1,
      variance: squares[sender] / times[sender] - (sums[sender] / times[sender]) ** 2,
    });
  }
}

export function agreementOf(problem: Problem, chains: Draws[], outputs: Int32Array): Agreement {
  const { sender, senderIds } = problem.trace;
  const halves = [chains.slice(0, CHAINS / 2), chains.slice(CHAINS / 2)].map((half) => ({
    samples: new Samples(problem, half),
    shares: new Counter(senderIds.length),
  }));
  let [own, other] = [0, 0];
  for (const output of outputs) {
    for (const { samples, shares } of halves) {
      const { input, value, count } = samples.linksOf(output);
      shares.clear();
      for (let k = 0; k < count; k++) shares.add(sender[input[k]], value[k]);
    }
    halves.forEach(({ shares }, half) => {
      const guess = shares.largest();
      own += shares.totals[guess];
      other += halves[1 - half].shares.totals[guess];
    });
  }
  const scale = 2 * Math.max(1, outputs.length);
  const gap = (own - other) / scale;
  return { chains: CHAINS, gap, agree: gap <= AGREEING_GAP, crossChecked: other / scale };
}
