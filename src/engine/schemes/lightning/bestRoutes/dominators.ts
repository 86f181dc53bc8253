import type { Buckets } from '../../../arrays';
import type { Digraph } from '../../../graph/digraph';

/**
 * Which nodes lie on every route from a root to another node, by the semi-NCA algorithm.
 * Apart from `rank`, the arrays are indexed by depth-first rank and hold ranks.
 */
export class Dominators {
  private readonly rank: Int32Array;
  private readonly nodeAt: Int32Array;
  private readonly nextArc: Int32Array;
  /** The depth-first parent at first, and in the end the nearest dominator. */
  private readonly parent: Int32Array;
  private readonly semi: Int32Array;
  /** A compressed link towards the root, and the least semidominator that it skips. */
  private readonly link: Int32Array;
  private readonly least: Int32Array;
  private readonly stack: Int32Array;
  /** A node dominates those whose `start` lies in its range from `start` up to `end`. */
  private readonly start: Int32Array;
  private readonly end: Int32Array;

  constructor(
    private readonly graph: Digraph,
    private readonly arcsInto: Buckets,
  ) {
    const perNode = () => new Int32Array(graph.nodeCount);
    this.rank = perNode();
    this.nodeAt = perNode();
    this.nextArc = perNode();
    this.parent = perNode();
    this.semi = perNode();
    this.link = perNode();
    this.least = perNode();
    this.stack = perNode();
    this.start = perNode();
    this.end = perNode();
  }

  from(root: number): void {
    const { parent, semi, start, end } = this;
    const reached = this.rankDepthFirst(root);
    this.findSemidominators(reached);
    for (let i = 1; i < reached; i++) while (parent[i] > semi[i]) parent[i] = parent[parent[i]];

    const size = this.stack.fill(1);
    for (let i = reached - 1; i > 0; i--) size[parent[i]] += size[i];
    end[0] = 1;
    for (let i = 1; i < reached; i++) {
      start[i] = end[parent[i]];
      end[i] = start[i] + 1;
      end[parent[i]] += size[i];
    }
  }

  /** Both nodes must be reachable from the root. */
  dominates(gate: number, node: number): boolean {
    const { rank, start, end } = this;
    const place = start[rank[node]];
    return start[rank[gate]] <= place && place < end[rank[gate]];
  }

  private rankDepthFirst(root: number): number {
    const { offsets, heads } = this.graph;
    const { rank, nodeAt, nextArc, parent } = this;
    rank.fill(-1);
    rank[root] = 0;
    nodeAt[0] = root;
    nextArc[0] = offsets[root];
    parent[0] = -1;
    let reached = 1;
    for (let current = 0; current >= 0; ) {
      const last = offsets[nodeAt[current] + 1];
      let arc = nextArc[current];
      while (arc < last && rank[heads[arc]] >= 0) arc++;
      if (arc === last) {
        current = parent[current];
        continue;
      }
      nextArc[current] = arc + 1;
      rank[heads[arc]] = reached;
      nodeAt[reached] = heads[arc];
      nextArc[reached] = offsets[heads[arc]];
      parent[reached] = current;
      current = reached++;
    }
    return reached;
  }

  private findSemidominators(reached: number): void {
    const { tails } = this.graph;
    const { offsets, order } = this.arcsInto;
    const { rank, nodeAt, parent, semi, link, least, stack } = this;
    for (let i = reached - 1; i > 0; i--) {
      let lowest = parent[i];
      for (let j = offsets[nodeAt[i]]; j < offsets[nodeAt[i] + 1]; j++) {
        let other = rank[tails[order[j]]];
        if (other > i) {
          let depth = 0;
          for (let above = other; link[above] > i; above = link[above]) stack[depth++] = above;
          while (depth > 0) {
            const below = stack[--depth];
            least[below] = Math.min(least[below], least[link[below]]);
            link[below] = link[link[below]];
          }
          other = least[other];
        }
        if (other >= 0 && other < lowest) lowest = other;
      }
      semi[i] = least[i] = lowest;
      link[i] = parent[i];
    }
  }
}
