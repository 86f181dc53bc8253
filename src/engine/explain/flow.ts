import type { Load } from '../model/view';
import type { Random } from '../random';
import { affordableTries } from './drawTransaction';
import type { Subject } from './subject';

const MOST_DRAWS = 4000;

/** Where one node's transactions go, hop by hop away from it. */
export interface Flow {
  /** Heaviest first. */
  loads: Load[];
  /** Set when the shares are estimated from this many drawn transactions. */
  draws?: number;
}

export function flowOf(subject: Subject, node: number, random: Random): Flow {
  const exact = subject.view.loadsOf?.(node);
  const flow = exact ? { loads: exact } : drawnFlow(subject, node, random);
  flow.loads.sort((a, b) => b.share - a.share || a.from - b.from || a.to - b.to);
  return flow;
}

/**
 * A walk counts until it comes back to its sender, and its other loops are cut out. It then leaves
 * each node once, and the sender by its real first hop.
 */
function drawnFlow(subject: Subject, node: number, random: Random): Flow {
  const { view, graph } = subject;
  if (view.sent[node] === 0) return { loads: [] };
  const draws = Math.min(MOST_DRAWS, affordableTries(subject));
  const counts = new Map<number, number>();
  for (let drawn = 0; drawn < draws; drawn++) {
    const walk = view.draw(random, node).path;
    const back = walk.indexOf(node, 1);
    const path = back < 0 ? walk : walk.slice(0, back);
    const lastVisit = new Map(path.map((visited, at) => [visited, at]));
    for (let at = 0; at < path.length - 1; ) {
      const hop = path[at] * graph.nodeCount + path[at + 1];
      counts.set(hop, (counts.get(hop) ?? 0) + 1);
      at = lastVisit.get(path[at + 1]) as number;
    }
  }
  const loads = [...counts].map(([hop, count]) => ({
    from: Math.floor(hop / graph.nodeCount),
    to: hop % graph.nodeCount,
    share: count / draws,
  }));
  return { loads, draws };
}
