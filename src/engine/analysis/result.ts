import type { Intervals, PlacementFigures } from './intervals';
import type { Overall } from './overall';
import type { Summary } from './tally';

export interface GreedyPick {
  node: string;
  /** The intercepted share with this pick and all before it. */
  intercepted: number;
}

export interface Choice {
  adversaries: string[];
  /** Ids that were named but have no usable arc, or are not in the network at all. */
  absent: string[];
  /** For the worst case: the curve of gain against budget. */
  picks?: GreedyPick[];
}

export interface Analysis extends Summary, Choice {
  /** Nodes with a usable arc, and those arcs. */
  nodes: number;
  arcs: number;
  honest: number;
  /** log2 of the honest nodes: the entropy of an adversary who learns nothing. */
  ceilingBits: number;
  /** When several are pooled, `adversaries` is the first of them. */
  placements: number;
  /** For pooled placements: how closely they fix each figure, and the figures of each. */
  intervals?: Intervals;
  perPlacement?: PlacementFigures[];
  /** Present when each had a newly generated network. */
  redrawn?: true;
  /** Added by a job of its own, after the rest. Null when nobody sends anything. */
  overall?: Overall | null;
}
