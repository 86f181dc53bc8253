import type { BoxStatistics } from '../analysis/distribution';
import type { MixSettings } from './mixScenario';
import type { Allowance } from './signs/signs';

/** An attack's result. Outputs, inputs, senders and receivers are the trace's own numbers. */
export interface Disclosure extends Scores {
  attack: MixSettings['attack'];
  method: 'baseline' | 'beliefs' | 'sampler';
  observedRounds: number;
  /** As set or as learned. Null in a baseline, under a given prior, or with nothing to find. */
  assumedContacts: number | null;
  /** The rounds observed show no sign of lasting contacts. Only a learned prior can tell. */
  nothingToFind: boolean;
  /** What the figures allow for. None in a baseline or under a given prior. */
  allowances: Allowance[];
  /** The outputs traced, rising: the Red ones for Red-Blue, otherwise all that were observed. */
  outputs: Int32Array;
  /** The likeliest sender of each of `outputs`. */
  guesses: Int32Array;
  byActivity: ActivityGuesses;
  /** Null when no chains were compared. */
  agreement: Agreement | null;
  /** Null for a baseline. */
  posterior: Posterior | null;
}

export interface Score {
  /** How many messages. */
  scored: number;
  predicted: number | null;
  actual: Success | null;
}

/** Over the target's messages, or all of them when there is no target. */
export interface Scores extends Score {
  /** The Red receiver, or -1. */
  target: number;
  /** What guessing from activity and popularity alone expects, and gets. Null with no messages. */
  activityOnly: { predicted: number; actual: number | null } | null;
  /** Leaves out messages that share a round and a receiver, which no attack can tell apart. */
  withoutTwins: Score;
}

/** For each of `outputs`: the probability of the busiest candidate, and the credit that it earns. */
export interface ActivityGuesses {
  probability: Float32Array;
  /** 1/n when the true sender is one of n who are equally busy. */
  credit: Float32Array;
}

export interface Agreement {
  chains: number;
  /** How much more half the chains believe their own guesses than the other half does. */
  gap: number;
  agree: boolean;
  /** The success that each half predicts for the other's guesses. */
  crossChecked: number;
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
  /** Observed messages by sender. */
  sent: Int32Array;
  prior: ProfilePrior;
  /** The input of each of `outputs` in the best whole matching. Null in a preview. */
  matching: Int32Array | null;
}

/** Beta priors on a sender's share for a receiver, as imagined messages out of a total. */
export interface ProfilePrior {
  contact: { count: number; total: number };
  /** By receiver. */
  other: { counts: Float64Array; total: number };
  /** The share of messages that go to strangers, spread as the counts of `other` are. */
  strayShare: number;
}

/** The inferred contact graph: the strongest sender-receiver pairs, most messages first. */
export interface Contacts {
  sender: Int32Array;
  receiver: Int32Array;
  /** That they are contacts. Under a given prior, that the sender has written to the receiver. */
  probability: Float64Array;
  /** The expected number of messages to a contact, and its variance given that they are contacts. */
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
