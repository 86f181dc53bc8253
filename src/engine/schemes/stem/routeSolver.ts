import { findArc } from '../../graph/digraph';
import type { Block } from '../../model/block';
import type { Routes } from './routes';
import { reserve, type Solver, type Stem, TINY } from './stem';

/** Fixed routes into an adversary form a tree of arcs, and a sender h hops up it has pf^(h − 1). */
export function routeSolver(stem: Stem, { own, feeders }: Routes) {
  const { graph, pf, fluffsOnLoop, maxHops } = stem;
  const { tails, nodeCount } = graph;
  const path = new Int32Array(tails.length);
  const cursor = new Int32Array(tails.length);
  const onPath = new Uint8Array(nodeCount);
  const depthLimit = Math.min(pf === 0 ? 1 : maxHops, tails.length);
  const survival = Float64Array.from({ length: depthLimit }, (_, relays) =>
    Math.max(TINY, pf ** relays),
  );

  /** Adds the senders whose routes lead into `root`, depth first. */
  function addTree(block: Block, root: number, stops: Uint8Array): void {
    const { offsets, order } = feeders;
    const column = block.columns - 1;
    for (let arc = root, depth = -1; ; arc = order[cursor[depth]++]) {
      const node = tails[arc];
      if (!stops[node] && !(fluffsOnLoop && onPath[node])) {
        path[++depth] = arc;
        cursor[depth] = offsets[arc];
        onPath[node] = 1;
        if (own[node] === arc) block.addCell(node, column, survival[depth]);
      }
      while (depth >= 0 && (depth + 1 >= depthLimit || cursor[depth] === offsets[path[depth] + 1]))
        onPath[tails[path[depth--]]] = 0;
      if (depth < 0) return;
    }
  }

  return (stops: Uint8Array): Solver => {
    let batch: Int32Array;
    return {
      samples: 0,
      // The trees do not overlap, so all of them together cost one pass over the graph.
      cost: () => 1,
      solve(predecessors) {
        batch = predecessors;
      },
      write(block, slot, first) {
        reserve(block, nodeCount);
        addTree(block, findArc(graph, batch[slot], first), stops);
      },
    };
  };
}
