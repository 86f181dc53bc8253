import { indices } from '../arrays';
import { InputError } from '../errors';
import type { Graph } from '../graph/usableGraph';
import { MAX_NODES_TRIED_IN_TURN } from '../model/view';
import type { Settings } from '../schemes/settings';
import type { OnShare } from '../steps';
import { TIE, topNodes } from './placement';
import { viewOf } from './study';
import { summarize, Tally } from './tally';

/** To break one tie, the analyses may have this many parts between them. */
const PARTS_PER_TIE = 16;

/**
 * The node whose joining raises the intercepted share most, and that share. Of several that raise
 * it equally, the one with which the adversary learns most.
 */
export function greedyPick(graph: Graph, settings: Settings, chosen: number[], report?: OnShare) {
  const withOneMore = (node: number) => summarize(viewOf(graph, settings, [...chosen, node]));
  const shares = sharesWithEach(graph, settings, chosen, report);
  const view = viewOf(graph, settings, chosen);
  const taken = new Set(chosen);
  const candidates = Array.from(indices(graph.nodeCount)).filter((node) => !taken.has(node));
  let best = highest(candidates, (node) => shares[node]);
  if (best.length > 1 && view.learntWith) {
    const learnt = view.learntWith();
    best = highest(best, (node) => learnt[node]);
  } else if (best.length > 1) {
    const affordable = PARTS_PER_TIE / viewOf(graph, settings, [...chosen, best[0]]).parts;
    const tried = best.sort((a, b) => graph.degree[b] - graph.degree[a]).slice(0, affordable);
    if (tried.length > 1) best = highest(tried, (node) => -(withOneMore(node).entropy?.mean ?? 0));
  }
  return { node: best[0], intercepted: shares[best[0]] };
}

/**
 * A scheme's quick score for what is learnt is only a guide. So where there is one, the finished
 * choice is analysed beside the most connected nodes, and those are returned if it falls short.
 */
export function betterByDegree(
  graph: Graph,
  settings: Settings,
  chosen: number[],
  report?: OnShare,
) {
  if (!viewOf(graph, settings, chosen).learntWith) return null;
  const connected = topNodes(graph.degree, chosen.length);
  if (connected.every((node) => chosen.includes(node))) return null;
  const [own, rival] = [chosen, connected].map((nodes, side) => {
    const view = viewOf(graph, settings, nodes);
    const tally = new Tally(settings.entropy);
    const parts = Math.min(view.parts, PARTS_PER_TIE);
    for (let part = 0; part < parts; part++) {
      report?.((side + part / parts) / 2);
      tally.addPart(view, part);
    }
    const { bestGuess, entropy } = tally.summary();
    return [bestGuess ?? 0, -(entropy?.mean ?? 0), -(entropy?.median ?? 0)];
  });
  if (own.every((figure, i) => figure >= rival[i])) return null;
  const pickAt = (nodes: number[], at: number) => {
    const shares = sharesWithEach(graph, settings, nodes.slice(0, at));
    return { node: nodes[at], intercepted: shares[nodes[at]] };
  };
  // This is seldom needed, so it is a stage of its own.
  const picks = connected.map((_, at) => {
    report?.(at / connected.length);
    return pickAt(connected, at);
  });
  const last = chosen.length - 1;
  return picks[last].intercepted >= pickAt(chosen, last).intercepted - TIE ? picks : null;
}

function highest(nodes: number[], scoreOf: (node: number) => number): number[] {
  const scores = nodes.map(scoreOf);
  const most = scores.reduce((a, b) => Math.max(a, b));
  return nodes.filter((_, i) => scores[i] >= most - TIE);
}

function sharesWithEach(
  graph: Graph,
  settings: Settings,
  chosen: number[],
  report?: OnShare,
): Float64Array {
  const shares =
    viewOf(graph, settings, chosen).interceptedWith?.(report) ??
    tryEach(graph, settings, chosen, report);
  return shares.map((share) => Math.min(1, Math.max(0, share)));
}

function tryEach(
  graph: Graph,
  settings: Settings,
  chosen: number[],
  report?: OnShare,
): Float64Array {
  if (graph.nodeCount > MAX_NODES_TRIED_IN_TURN) {
    throw new InputError(
      `With these settings the worst case is found by trying every node, which is limited to ${MAX_NODES_TRIED_IN_TURN} nodes. Choose adversaries by betweenness instead.`,
    );
  }
  return new Float64Array(graph.nodeCount).map((_, node) => {
    report?.(node / graph.nodeCount);
    return summarize(viewOf(graph, settings, [...chosen, node])).intercepted;
  });
}
