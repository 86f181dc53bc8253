import type { BoxStatistics } from '../analysis/distribution';
import type { MixSettings } from './mixScenario';
import type { Agreement } from './sampling';

/** An attack's result. Outputs, inputs, senders and receivers are the trace's own numbers. */
export interface Disclosure {
  attack: MixSettings['attack'];
  method: 'baseline' | 'beliefs' | 'sampler' | 'beliefs-then-sampler';
  observedRounds: number;
  /** The Red receiver, or -1. */
  target: number;
  /** Null where it plays no part: in a baseline, or under a given prior. */
  assumedContacts: number | null;
  /** The outputs traced, rising: the Red ones for Red-Blue, otherwise all that were observed. */
  outputs: Int32Array;
  /** The likeliest sender of each of `outputs`. */
  guesses: Int32Array;
  /** These three are over the target's messages, or all of them when there is no target. */
  scored: number;
  predicted: number | null;
  actual: Success | null;
  /** Null when no chains were compared. */
  agreement: Agreement | null;
  /** Null for a baseline. */
  posterior: Posterior | null;
}

export interface Success {
  right: number;
  share: number;
  /** Wilson's 95% interval, which takes the messages to be independent. */
  low: number;
  high: number;
}

export interface Posterior {
  /** For each of `outputs`: the probability of its guess, and the entropy of its sender. */
  probability: Float64Array;
  entropyBits: Float64Array;
  /** Of the scored messages. */
  entropy: BoxStatistics | null;
  /** Each of `outputs` has `width` places, likeliest sender first, then -1. See suspectsOf. */
  suspects: { width: number; sender: Int32Array; probability: Float32Array };
  contacts: Contacts;
  /** Observed messages by sender, and the prior for the target or any one receiver, and for all. */
  sent: Int32Array;
  prior: { one: number; all: number };
  /** The input of each of `outputs` in the best whole matching. Null in a preview. */
  matching: Int32Array | null;
}

/** The inferred contact graph: the strongest sender-receiver pairs, most messages first. */
export interface Contacts {
  sender: Int32Array;
  receiver: Int32Array;
  /** That the sender writes to the receiver at all. */
  probability: Float64Array;
  /** The expected number of messages, and its variance given that there are any. */
  messages: Float64Array;
  variance: Float64Array;
}

export interface Suspect {
  sender: number;
  probability: number;
}

/** Where an output is in `outputs`, or -1 when it was not traced. */
export function positionOf({ outputs }: Disclosure, output: number): number {
  return outputs[output] === output ? output : outputs.indexOf(output);
}

/** The likeliest senders of an output. On a large trace the tail is cut, so they sum to under 1. */
export function suspectsOf(result: Disclosure, output: number): Suspect[] {
  const { posterior } = result;
  const position = positionOf(result, output);
  if (!posterior || position < 0) return [];
  const { width, sender, probability } = posterior.suspects;
  return Array.from({ length: width }, (_, k) => ({
    sender: sender[position * width + k],
    probability: probability[position * width + k],
  })).filter((suspect) => suspect.sender >= 0);
}

export function successOf(right: number, total: number): Success {
  const z = 1.96;
  const centre = (right + z ** 2 / 2) / (total + z ** 2);
  const reach = (z * Math.sqrt((right * (total - right)) / total + z ** 2 / 4)) / (total + z ** 2);
  return {
    right,
    share: right / total,
    low: Math.max(0, centre - reach),
    high: Math.min(1, centre + reach),
  };
}
