import { type Digraph, reverse } from '../../graph/digraph';
import type { Block } from '../../model/block';
import type { StemSettings } from './parameters';
import { dealRoutes, type Routes } from './routes';

/** How many predecessors are solved at once. */
export const BATCH = 4;
/** Stands in for a likelihood that is positive but too small to compute. */
export const TINY = 1e-200;

type Rules = Pick<StemSettings, 'pf' | 'loops' | 'maxHops' | 'mappings' | 'seed'>;

/** The process that carries transactions, whoever the adversaries are. */
export interface Stem {
  graph: Digraph;
  /** The privacy graph turned round: a node's arcs lead to its predecessors. */
  backward: Digraph;
  pf: number;
  fluffsOnLoop: boolean;
  /** Infinity without a limit. */
  maxHops: number;
  /** Set when no relay has a choice, or its choices are fixed and known. */
  routes: Routes | null;
  seed: number;
}

export function stemOf(graph: Digraph, { pf, loops, maxHops, mappings, seed }: Rules): Stem {
  const { digraph: backward, arcOf } = reverse(graph);
  const isLine = graph.tails.every((tail, arc) => tail !== graph.tails[arc + 1]);
  return {
    graph,
    backward,
    pf,
    fluffsOnLoop: loops === 'fluff',
    maxHops: loops === 'forward' ? Infinity : maxHops,
    routes: isLine || mappings === 'known' ? dealRoutes(graph, backward, arcOf, seed) : null,
    seed,
  };
}

/**
 * Finds, for each sender, how often a given predecessor is expected to pass its transaction on.
 * `stops` has a 1 wherever a stem ends: at adversaries and offline nodes.
 */
export interface Solver {
  /** The number of paths drawn per predecessor, or 0 when the answer is exact. */
  samples: number;
  /** Roughly the work for each of these predecessors, in nodes and arcs solved for. */
  cost(predecessors: Int32Array): number;
  /** Takes at most BATCH predecessors. */
  solve(predecessors: Int32Array): void;
  /** Adds the cells of one of them to the block's last column. Only fixed routes need `first`. */
  write(block: Block, slot: number, first: number): void;
}

/** Makes room for more cells without losing those already written. */
export function reserve(block: Block, moreCells: number): void {
  const { cells, columns } = block;
  block.reset(cells + moreCells, columns + 1);
  block.cells = cells;
  block.columns = columns;
}
