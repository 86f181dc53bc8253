import type { Graph } from '../graph/usableGraph';
import type { Observation } from './observation';
import type { Transaction, View, WeightedPath } from './view';

/** What a scheme is asked to explain: one view of one graph. */
export interface Scene<Settings = unknown> {
  graph: Graph;
  view: View;
  settings: Settings;
  isAdversary: Uint8Array;
  /** What travels, as the scheme declares it. */
  noun: string;
  nameOf(node: number): string;
}

/** A scheme's own words for a transaction and for a likelihood. Bayes' rule is common to all. */
export interface Explanation {
  /** The transaction step by step. */
  beats(transaction: Transaction): Beat[];
  /** One sentence on how a path gets its probability. */
  pathRule: string;
  /** Why an honest node with a positive prior cannot have caused the observation. */
  ruleOut(observation: Observation): (node: number) => Reason;

  /** Where the sender picks the route: what each node on it keeps, if the network has fees. */
  feesMsat?(transaction: Transaction): number[] | null;
  /** Where the sender picks the route: what the adversary at `path[at]` sees without the others. */
  seenAlone?(transaction: Transaction, at: number): Observation;
  /** Where every relay flips a coin: its chance of passing on, which is shown as a factor. */
  pf?: number;
  /** The prior as the adversary believes it, if that is not the view's `sent`. */
  prior?: Float64Array;
  /** Why a node has a prior of 0, if there is more to it than that it sends nothing. */
  whySilent?(node: number): Reason | undefined;
  /** The paths as the adversary believes them, if those are not the view's. */
  paths?(observation: Observation, node: number, limit: number): WeightedPath[];
  /** Where paths can only be simulated: for how many suspects that is affordable. */
  simulatedSuspects?: number;
  /** Why the node's likelihood is an estimate and not a sum over paths, if it is. */
  whyEstimated?(node: number): string | undefined;
  /** Whether the node has endlessly many ways to cause the observation. */
  isEndless?(observation: Observation, node: number): boolean;
}

export interface Reason {
  /** A short name, by which tests check that the text is true. */
  kind: string;
  text: string;
}

export interface Trail<Node = number> {
  nodes: Node[];
  /** 'linked' joins two adversaries, whatever lay between them. */
  kind: 'travelled' | 'spread' | 'observed' | 'linked';
}

export interface Tag<Node = number> {
  node: Node;
  kind: 'sought' | 'plain' | 'coin' | 'broadcast' | 'alarm';
  caption?: string;
}

/** One thing that happens. Its trails stay; its tags last only for the beat. */
export interface Beat {
  text: string;
  trails?: Trail[];
  tags?: Tag[];
  move?: [from: number, to: number];
  coin?: 'forward' | 'stop';
  /** The part of the observation that the adversary gains. */
  reveals?: 'entry' | 'link' | 'exit';
}
