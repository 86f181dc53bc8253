import type { Digraph } from '../graph/digraph';
import type { Random } from '../random';
import type { OnShare, Steps } from '../steps';
import type { Block } from './block';
import type { LoneWatch } from './loneWatch';
import type { Observation } from './observation';

export interface Transaction<Node = number> {
  /** The nodes that held it in turn, sender first, up to its recipient or broadcaster. */
  path: Node[];
  /** The node that the adversary is after: the sender, or the recipient when that is asked. */
  sought: Node;
  /** 'intercepted' where the model stops following it at the first adversary. */
  ending: 'delivered' | 'broadcast' | 'intercepted';
  observation: Observation<Node> | null;
  /** For flooding: every first arrival up to the observation, in order of time. */
  spread?: { from: Node; to: Node; seconds: number }[];
}

export interface WeightedPath<Node = number> {
  path: Node[];
  /** The chance that a transaction of the sought node takes this path. */
  probability: number;
}

/** The share of one node's transactions that take a hop. `from` is the end nearer to that node. */
export interface Load {
  from: number;
  to: number;
  share: number;
}

/** Figures that only some schemes give. Placements are averaged. */
export interface SchemeFigures {
  /** At most this share of all transactions is left out by the limit on hops. */
  leftOut?: number;
  firstSpyRecall?: number;
  firstSpyPrecision?: number;
}

/** A scheme on one graph, before adversaries are chosen. Workers keep it between clicks. */
export interface Model {
  /** Where transactions travel, when that is not the network itself. */
  privacyGraph?: Digraph;
  tables?: SharedTables;
  /** `isAdversary` has a 1 for each adversary. Only the latest view need stay valid. */
  against(isAdversary: Uint8Array): View;
  /** An estimate of the intercepted share that needs only a little of the tables. */
  roughlyIntercepted?(isAdversary: Uint8Array): number;
  /** For a node that has transactions. Without it, each lone adversary takes a view of its own. */
  watchAlone?(node: number): LoneWatch;
  /** The same model with only the payments between the sought node and one other. */
  between?(sought: number, other: number): Model;
}

/**
 * Costly preparation in pieces, which workers compute once and hand to each other.
 * A model that lacks a piece computes it when it is needed.
 */
export interface SharedTables<Piece = unknown> {
  count: number;
  /** An estimate of the memory that all pieces take, and of the time on one core. */
  bytes: number;
  seconds: number;
  /** The same for one pass over a view's parts. */
  passSeconds: number;
  /** False when the tables would outgrow memory, so that every pass computes some again. */
  complete: boolean;
  missing(): number[];
  piece(index: number, isForOthers: boolean): Piece;
  adopt(index: number, piece: Piece): void;
}

/** Without `interceptedWith`, each node that might join needs an analysis of its own. */
export const MAX_NODES_TRIED_IN_TURN = 400;

/** A model as one set of adversaries sees it. All weights include the prior. */
export interface View {
  /** The total weight of each node's transactions; 0 for adversaries. */
  sent: Float64Array;
  /**
   * The work comes in parts of at most some tens of milliseconds. Each is a fair sample of the
   * observations, so the first few give an estimate. The count must not depend on the workers.
   */
  parts: number;
  /** For estimates, where the parts are too uneven to suggest the intercepted share. */
  roughlyIntercepted?: number;
  /** Set when the weights come from this many simulated transactions. */
  samples?: number;
  /** Yields each observation of the part exactly once. The block is reused between calls. */
  forEachBlock(part: number, visit: (block: Block) => void): void;
  /**
   * What differs from an earlier view of the same model. Null where finding it would be no
   * quicker than a pass over all blocks. A view that has this stays valid beside later ones.
   */
  changeSince?(earlier: View): Change | null;
  /** Per node, the weight that the adversary gives to its having caused this observation. */
  jointWeights(observation: Observation): Float64Array;
  /** The likeliest ways, at most `limit`, in which that node causes the observation. */
  paths(observation: Observation, sought: number, limit: number): WeightedPath[];
  /** One transaction of a node whose `sent` is positive. */
  draw(random: Random, sought: number): Transaction;
  /** Every hop that a node's transactions take. Left out, they are estimated from draws. */
  loadsOf?(sought: number): Load[];
  /** As one part estimates them. Their mean over all parts is exact. */
  measures?(part: number): SchemeFigures;
  /** Per honest node, the intercepted share if it too were an adversary, all in one pass. */
  interceptedWith?(report?: OnShare): Float64Array;
  /** Per honest node, a quick score for what the adversary would learn with it. Higher is more. */
  learntWith?(): Float64Array;
  /** What is not intercepted. Left out, it takes a pass over the blocks. */
  unseen?(): Steps<Unseen>;
  /** Where what is not intercepted is broadcast. `effort` scales the simulation; 1 is usual. */
  broadcasts?(effort: number): Steps<Broadcasts>;
  /** Set when `broadcasts` covers the intercepted transactions too, more closely than the blocks. */
  isAllBroadcast?: boolean;
  /**
   * Where `jointWeights` are simulated, and too rough to multiply: closer ones, up to a factor
   * that depends on the observation alone.
   */
  closerWeights?(): Steps<(observation: Observation) => ArrayLike<number>>;
}

/**
 * The columns in which two views may differ. All others are equal in both to the last digit.
 * Pairs have the earlier view first.
 */
export interface Change {
  views: [View, View];
  /** Yields one of so many parts of those columns, to each visitor as its own view has them. */
  forEachBlock(part: number, parts: number, visitors: BlockVisitor[]): void;
}

export type BlockVisitor = (block: Block) => void;

/** Per node, the weight of its transactions of which the adversary sees nothing. */
export interface Unseen {
  actual: Float64Array;
  /** Where the adversary's picture is wrong. */
  believed?: Float64Array;
}

/** The means are over the broadcasts that are heard. */
export interface Broadcasts {
  bestGuess: number;
  entropyBits: number;
  /** At 95%, for the two means. */
  margins?: { bestGuess: number; entropyBits: number };
  /** 0 when none is heard. */
  runs: number;
  /** What is neither intercepted nor heard. */
  unheard: Unseen;
}
