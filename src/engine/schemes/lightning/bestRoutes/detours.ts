import FlatQueue from 'flatqueue';
import type { Buckets } from '../../../arrays';
import type { Digraph } from '../../../graph/digraph';
import type { Random } from '../../../random';
import type { Dominators } from './dominators';

/** The end of a route, from `node` on. It is a whole route when `node` is the root. */
export interface Suffix {
  node: number;
  /** The arc that leaves `node`, and what follows it; -1 and null at the target. */
  arc: number;
  rest: Suffix | null;
  cost: number;
  /** Whether an arc into `node` costs 1. */
  freeEntry: boolean;
  /** The arcs into `node` that routes with this suffix have already used. */
  taken: number[];
  /** The cheapest route that ends with this suffix and enters it otherwise, once it is known. */
  cheapest: Suffix | null;
}

/**
 * Completes suffixes to simple routes. The tree of cheapest routes from the root does so for a node
 * whose branch is clear of the suffix. From other nodes, A* searches backwards for the nearest clear
 * one, with the tree's distances as its estimate.
 */
export class Detours {
  private root = -1;
  private readonly queue = new FlatQueue<number>();
  private readonly distance: Float64Array;
  private readonly treeArc: Int32Array;
  /** A node's entry in `clear` or `costToTarget` counts while its stamp is that of this search. */
  private stamp = 0;
  private readonly clearStamp: Int32Array;
  private readonly clear: Uint8Array;
  private readonly costStamp: Int32Array;
  private readonly costToTarget: Float64Array;
  private readonly arcToTarget: Int32Array;
  private readonly takenStamp: Int32Array;

  constructor(
    private readonly graph: Digraph,
    private readonly arcsInto: Buckets,
    private readonly costs: Float64Array,
    private readonly dominators: Dominators,
  ) {
    const { nodeCount } = graph;
    this.distance = new Float64Array(nodeCount);
    this.treeArc = new Int32Array(nodeCount);
    this.clearStamp = new Int32Array(nodeCount);
    this.clear = new Uint8Array(nodeCount);
    this.costStamp = new Int32Array(nodeCount);
    this.costToTarget = new Float64Array(nodeCount);
    this.arcToTarget = new Int32Array(nodeCount);
    this.takenStamp = new Int32Array(graph.heads.length);
  }

  /** To be called when the root or the costs change. */
  forget(): void {
    this.root = -1;
  }

  prepare(root: number): void {
    if (root === this.root) return;
    this.root = root;
    const { offsets, heads } = this.graph;
    const { queue, distance, treeArc, costs } = this;
    this.stamp = 0;
    for (const stamps of [this.clearStamp, this.costStamp, this.takenStamp]) stamps.fill(0);
    distance.fill(Infinity);
    distance[root] = 0;
    queue.clear();
    queue.push(root, 0);
    while (queue.length > 0) {
      const reached = queue.values[0];
      const node = queue.ids[0];
      queue.pop();
      if (reached > distance[node]) continue;
      for (let arc = offsets[node]; arc < offsets[node + 1]; arc++) {
        const cost = reached + costs[arc];
        if (cost >= distance[heads[arc]]) continue;
        distance[heads[arc]] = cost;
        treeArc[heads[arc]] = arc;
        queue.push(heads[arc], cost);
      }
    }
  }

  emptySuffix(node: number, freeEntry: boolean): Suffix {
    return { node, arc: -1, rest: null, cost: 0, freeEntry, taken: [], cheapest: null };
  }

  /** What `cheapestRoute` costs at least, from one look at the arcs into the suffix. */
  lowerBound({ node, rest, cost, freeEntry, taken }: Suffix): number {
    const { offsets, order } = this.arcsInto;
    const { tails } = this.graph;
    const { distance, costs } = this;
    let least = Infinity;
    for (let i = offsets[node]; i < offsets[node + 1]; i++) {
      const arc = order[i];
      const tail = tails[arc];
      const through = distance[tail] + (freeEntry ? 1 : costs[arc]);
      if (through >= least || tail === rest?.node || taken.includes(arc)) continue;
      if (!this.dominators.dominates(node, tail)) least = through;
    }
    return cost + least;
  }

  /** The cheapest simple route within the limit that enters the suffix by an arc not yet taken. */
  cheapestRoute(suffix: Suffix, limit: number, random: Random): Suffix | null {
    const { offsets, order } = this.arcsInto;
    const { tails } = this.graph;
    const { queue, distance, costs, costStamp, costToTarget, arcToTarget, takenStamp } = this;
    const stamp = this.block(suffix);
    let best = Math.min(limit, Number.MAX_VALUE);
    let bestArc = -1;
    let ties = 0;
    queue.clear();
    costToTarget[suffix.node] = suffix.cost;
    queue.push(suffix.node, suffix.cost + distance[suffix.node]);
    do {
      const estimate = queue.values[0];
      const node = queue.ids[0];
      queue.pop();
      const behind = costToTarget[node];
      if (estimate > behind + distance[node]) continue;
      const freeEntry = node === suffix.node && suffix.freeEntry;
      for (let i = offsets[node]; i < offsets[node + 1]; i++) {
        const arc = order[i];
        const tail = tails[arc];
        const cost = behind + (freeEntry ? 1 : costs[arc]);
        const total = cost + distance[tail];
        if (total > best || takenStamp[arc] === stamp) continue;
        if (costStamp[tail] === stamp && (tail === suffix.node || cost >= costToTarget[tail]))
          continue;
        if (this.isClear(tail)) {
          ties = total < best ? 1 : ties + 1;
          if (ties === 1 || random() * ties < 1) bestArc = arc;
          best = total;
        } else if (!this.dominators.dominates(node, tail)) {
          costStamp[tail] = stamp;
          costToTarget[tail] = cost;
          arcToTarget[tail] = arc;
          queue.push(tail, total);
        }
      }
    } while (queue.length > 0 && (bestArc < 0 || queue.values[0] < best));
    return bestArc < 0 ? null : this.join(bestArc, suffix);
  }

  /** Starts a search that may use neither the suffix's nodes nor its taken arcs. */
  private block(suffix: Suffix): number {
    const stamp = ++this.stamp;
    for (let part: Suffix | null = suffix; part; part = part.rest) {
      this.clearStamp[part.node] = this.costStamp[part.node] = stamp;
      this.clear[part.node] = 0;
      // No detour can improve on this, so none enters the node.
      this.costToTarget[part.node] = 0;
    }
    for (const arc of suffix.taken) this.takenStamp[arc] = stamp;
    this.clearStamp[this.root] = stamp;
    this.clear[this.root] = 1;
    return stamp;
  }

  /** Whether the tree's route to the node avoids the suffix. */
  private isClear(node: number): boolean {
    const { tails } = this.graph;
    const { stamp, clearStamp, clear, treeArc } = this;
    let known = node;
    while (clearStamp[known] !== stamp) known = tails[treeArc[known]];
    for (let below = node; below !== known; below = tails[treeArc[below]]) {
      clearStamp[below] = stamp;
      clear[below] = clear[known];
    }
    return clear[node] === 1;
  }

  /** The tree's route, then the detour, then the suffix. Only the first is clear, so none cross. */
  private join(firstArc: number, suffix: Suffix): Suffix {
    const { heads } = this.graph;
    const detour = [firstArc];
    for (let node = heads[firstArc]; node !== suffix.node; node = heads[this.arcToTarget[node]]) {
      detour.push(this.arcToTarget[node]);
    }
    let route = detour.reduceRight((rest, arc) => this.prepend(arc, rest), suffix);
    while (route.node !== this.root) route = this.prepend(this.treeArc[route.node], route);
    return route;
  }

  private prepend(arc: number, rest: Suffix): Suffix {
    const node = this.graph.tails[arc];
    const cost = rest.cost + (rest.freeEntry ? 1 : this.costs[arc]);
    return { node, arc, rest, cost, freeEntry: false, taken: [], cheapest: null };
  }
}
