import { findArc } from '../../graph/digraph';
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
        let depth = -1;
        const enter = (arc: number) => {
          const node = tails[arc];
          if (stops[node] || (fluffsOnLoop && onPath[node])) return;
          path[++depth] = arc;
          cursor[depth] = feeders.offsets[arc];
          onPath[node] = 1;
          if (own[node] === arc) block.addCell(node, block.columns - 1, survival[depth]);
        };
        enter(findArc(graph, batch[slot], first));
        while (depth >= 0) {
          if (depth + 1 < depthLimit && cursor[depth] < feeders.offsets[path[depth] + 1]) {
            enter(feeders.order[cursor[depth]++]);
          } else {
            onPath[tails[path[depth--]]] = 0;
          }
        }
      },
    };
  };
}
