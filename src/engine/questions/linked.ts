import type { BoxStatistics } from '../analysis/distribution';
import { Distribution } from '../analysis/distribution';
import { marginAround, shareInterval } from '../analysis/shareInterval';
import { sum } from '../arrays';
import { entropyTermBits } from '../explain/entropy';
import type { Observation } from '../model/observation';
import type { View } from '../model/view';
import { choiceParameter, numberParameter, type ValuesOf } from '../parameters';
import { type Random, weightedIndex } from '../random';
import type { Settings } from '../schemes/settings';

export const LINKED_PARAMETERS = {
  linked: numberParameter({
    label: 'Linked transactions',
    help: 'The most transactions that the adversary can tell share a sender.',
    default: 50,
    min: 1,
    max: 200,
    step: 1,
    whole: true,
  }),
  missed: choiceParameter({
    label: 'Number missed',
    help: 'Unknown: only intercepted transactions are counted. Known: all are, and missing one is evidence too.',
    default: 'unknown',
    choices: { unknown: 'Unknown', known: 'Known' },
  }),
  trials: numberParameter({
    label: 'Simulated senders',
    help: 'More senders narrow the margins.',
    default: 400,
    min: 10,
    max: 100_000,
    whole: true,
    advanced: true,
  }),
};
export type LinkedSettings = ValuesOf<typeof LINKED_PARAMETERS>;

/** A sender counts as named once its posterior reaches this. */
export const NAMED_AT = 0.95;
/** A sender that is almost never seen is given up after this many transactions in a row. */
const MAX_MISSES = 100_000;

/** After each transaction of one simulated sender: the entropy, and whether it is named. */
export interface Trial {
  bits: Float64Array;
  named: Uint8Array;
}

export interface Linking {
  view: View;
  /** Per node, the weight of its causing an observation, up to a common factor. */
  weightsOf: (observation: Observation) => ArrayLike<number>;
  /** Each node's chance that a transaction of its own is intercepted. */
  seenShare: Float64Array;
  /** The sender in every trial, which the adversary does not know. Left out, each trial draws one. */
  node?: number;
}

/**
 * Follows one sender through independently routed transactions, multiplying their likelihoods.
 */
export function linkedTrial(
  { view, weightsOf, seenShare, node }: Linking,
  { linked, missed, entropy }: LinkedSettings & Pick<Settings, 'entropy'>,
  random: Random,
): Trial {
  const countsMisses = missed === 'known';
  // What each node's observations are weighed against: all that it sends, or the part that is seen.
  const counted = view.sent.map((sent, node) => (countsMisses ? sent : sent * seenShare[node]));
  const sender = node ?? weightedIndex(random, counted);
  let belief = counted;
  let state = assess(belief, sender, entropy);
  const trial = { bits: new Float64Array(linked), named: new Uint8Array(linked) };
  for (let step = 0; step < linked; step++) {
    if (state.suspects > 1) {
      const observation = drawObservation(view, random, sender, countsMisses ? 1 : MAX_MISSES);
      const joint = observation && weightsOf(observation);
      const next = new Float64Array(belief.length);
      for (let suspect = 0; suspect < next.length; suspect++) {
        if (belief[suspect] === 0) continue;
        const likelihood = joint ? joint[suspect] / counted[suspect] : 1 - seenShare[suspect];
        next[suspect] = (belief[suspect] / state.total) * likelihood;
      }
      // Simulated likelihoods can miss a rare observation altogether, which then teaches nothing.
      if (sum(next) > 0) belief = next;
      state = assess(belief, sender, entropy);
    }
    trial.bits[step] = state.bits;
    trial.named[step] = Number(state.isNamed);
  }
  return trial;
}

function drawObservation(view: View, random: Random, sender: number, tries: number) {
  let observation: Observation | null = null;
  for (let i = 0; i < tries && !observation; i++)
    observation = view.draw(random, sender).observation;
  return observation;
}

function assess(belief: Float64Array, sender: number, measure: Settings['entropy']) {
  const total = sum(belief);
  let shannon = 0;
  let largest = 0;
  let suspects = 0;
  for (let node = 0; node < belief.length; node++) {
    const probability = belief[node] / total;
    if (probability === 0) continue;
    shannon += entropyTermBits(probability);
    largest = Math.max(largest, probability);
    suspects++;
  }
  const bits = Math.max(0, measure === 'min' ? -Math.log2(largest) : shannon);
  return { total, suspects, bits, isNamed: belief[sender] >= NAMED_AT * total };
}

export interface LinkedStep {
  transactions: number;
  entropy: BoxStatistics;
  /** The share of senders named, with its 95% interval. */
  named: number;
  namedLow: number;
  namedHigh: number;
  /** 95% margins on that share and on the mean entropy. */
  namedMargin: number;
  meanMargin: number;
}

export interface LinkedResult {
  trials: number;
  steps: LinkedStep[];
  /** The fewest transactions that name half of the senders, with its 95% range; null if more. */
  halfNamed: { estimate: number | null; low: number | null; high: number | null };
  /** The one sender that was followed, if one was asked for. */
  node?: string;
  /** Present when the likelihoods are simulated: exact ones would name at least as many. */
  lowerBound?: true;
}

export function summarizeTrials(all: Trial[]): LinkedResult {
  const trials = all.length;
  const steps = Array.from(all[0]?.bits ?? [], (_, step): LinkedStep => {
    const entropies = new Distribution();
    for (const { bits } of all) entropies.add(bits[step], 1);
    const entropy = entropies.describe().box as BoxStatistics;
    const squares = sum(all.map(({ bits }) => (bits[step] - entropy.mean) ** 2));
    const named = sum(all.map((trial) => trial.named[step])) / trials;
    const meanMargin = 1.96 * Math.sqrt(squares / (trials - 1) / trials);
    const [namedLow, namedHigh] = shareInterval(named, trials);
    return {
      transactions: step + 1,
      entropy,
      named,
      namedLow,
      namedHigh,
      namedMargin: marginAround(named, [namedLow, namedHigh]),
      meanMargin,
    };
  });
  const reachesHalf = (share: 'named' | 'namedLow' | 'namedHigh') =>
    steps.find((step) => step[share] >= 0.5)?.transactions ?? null;
  const halfNamed = {
    estimate: reachesHalf('named'),
    low: reachesHalf('namedHigh'),
    high: reachesHalf('namedLow'),
  };
  return { trials, steps, halfNamed };
}
