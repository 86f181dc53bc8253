import { indices } from '../arrays';
import { InputError } from '../errors';
import { addedAdversaries, originalOf } from '../graph/growth';
import type { Graph } from '../graph/usableGraph';
import { createRandom, shuffle } from '../random';
import { graphOf } from '../schemes/graphOf';
import type { Settings } from '../schemes/settings';
import { nodesTakingPart, viewOf } from './study';
import { summarize } from './tally';

/** Scores this close count as a tie, so that rounding cannot break a symmetry. */
const TIE = 1e-10;
/** Without a one-pass formula each candidate needs an analysis of its own. */
const MAX_NODES_TRIED_IN_TURN = 400;

export function randomNodes(nodeCount: number, count: number, seed: number, placement = 0) {
  const random = createRandom(seed, 'placement', placement);
  return Array.from(shuffle(indices(nodeCount), random, count).subarray(0, count));
}

/** `count` adversaries: those that were added as such, and the rest drawn from the original nodes. */
export function randomPlacement(
  graph: Graph,
  settings: Settings,
  count: number,
  placement: number,
) {
  const added = nodesTakingPart(graph, addedAdversaries(graph.topology));
  const { ids } = graphOf(originalOf(graph.topology), settings);
  const drawn = randomNodes(ids.length, count - added.length, settings.seed, placement);
  return nodesTakingPart(
    graph,
    drawn.map((node) => ids[node]),
  ).concat(added);
}

/** The highest scores; ties go to the smaller id, which is the smaller index. */
export function topNodes(scores: ArrayLike<number>, count: number): number[] {
  const byScore = (a: number, b: number) =>
    Math.abs(scores[a] - scores[b]) > TIE * Math.abs(scores[a]) ? scores[b] - scores[a] : a - b;
  return Array.from(indices(scores.length)).sort(byScore).slice(0, count);
}

/** The node whose joining raises the intercepted share most, and that share. */
export function greedyPick(graph: Graph, settings: Settings, chosen: number[]) {
  const shares =
    viewOf(graph, settings, chosen).interceptedWith?.() ?? tryEach(graph, settings, chosen);
  for (const node of chosen) shares[node] = -1;
  const best = shares.reduce((most, share) => Math.max(most, share), 0);
  const node = shares.findIndex((share) => share >= best - TIE);
  return { node, intercepted: Math.min(1, best) };
}

function tryEach(graph: Graph, settings: Settings, chosen: number[]): Float64Array {
  if (graph.nodeCount > MAX_NODES_TRIED_IN_TURN) {
    throw new InputError(
      `With these settings the worst case is found by trying every node, which is limited to ${MAX_NODES_TRIED_IN_TURN} nodes. Choose adversaries by betweenness instead.`,
    );
  }
  return new Float64Array(graph.nodeCount).map(
    (_, node) => summarize(viewOf(graph, settings, [...chosen, node])).intercepted,
  );
}
