import { indices } from '../arrays';
import { addedAdversaries, originalOf } from '../graph/growth';
import type { Graph } from '../graph/usableGraph';
import { createRandom, shuffle } from '../random';
import { graphOf } from '../schemes/graphOf';
import type { Settings } from '../schemes/settings';
import { nodesTakingPart } from './study';

/** Scores this close count as a tie, so that rounding cannot break a symmetry. */
export const TIE = 1e-10;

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
  if (!graph.topology.added) return randomNodes(graph.nodeCount, count, settings.seed, placement);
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
