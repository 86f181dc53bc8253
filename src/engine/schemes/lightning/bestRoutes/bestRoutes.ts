import FlatQueue from 'flatqueue';
import { bucketBy } from '../../../arrays';
import { type Digraph, findArc } from '../../../graph/digraph';
import { createRandom } from '../../../random';
import { Detours, type Suffix } from './detours';
import { Dominators } from './dominators';
import { NONE, Offers } from './offers';
import { searchPair } from './pairSearch';
import { MAX_TIED, TiedRoutes, Tiers } from './tiers';
import { EMPTY_ROUTE, type RouteTrie, TrieBuilder } from './trieBuilder';

/** A limit or a time that no cost matches. */
const CLOSED = -1;

/** The arc of every route that costs 1, if any does. */
export type FreeArc = 'first' | 'last' | null;

/**
 * The k cheapest simple routes from one root to every node.
 *
 * One sweep in order of cost, like Dijkstra's, lets each node keep its k cheapest routes and offer
 * them to its successors. That alone can miss a route to v: one whose prefix was too dear for the
 * predecessor u to keep, while u's kept routes pass through v and are useless to it. Such a route
 * costs at least u's last kept cost plus the arc, which is v's *doubt*. Nearly every node has its k
 * routes before the sweep reaches its doubt. The rest are repaired by a search of their own.
 *
 * A *goal* is what routes are ranked for. Goal v is node v at the arcs' own costs. When the last arc
 * is free, goal nodeCount + v ranks the payments that end at v, and goal v those that go on.
 */
export class BestRoutes {
  private readonly k: number;
  private readonly seed: number;
  private readonly hasLeaves: (node: number) => boolean;
  /** The given costs, but for a free first arc. */
  private readonly costs: Float64Array;
  private readonly dominators: Dominators;
  private readonly detours: Detours;
  private readonly trie: TrieBuilder;
  private readonly offers: Offers;
  private readonly tiers = new Tiers();
  private readonly tied = new TiedRoutes();
  private readonly queue = new FlatQueue<number>();
  /** Per goal: the routes kept, its doubt, and the cost under which it waits in the queue. */
  private readonly kept: Int32Array;
  private readonly doubt: Float64Array;
  private readonly due: Float64Array;
  private root = 0;
  private freeLastArc = false;

  constructor(
    private readonly graph: Digraph,
    private readonly givenCosts: Float64Array,
    options: { k: number; seed: number; hasLeaves?: (node: number) => boolean },
  ) {
    const arcsInto = bucketBy(graph.heads, graph.nodeCount);
    const goalCount = 2 * graph.nodeCount;
    this.k = options.k;
    this.seed = options.seed;
    this.hasLeaves = options.hasLeaves ?? (() => false);
    this.costs = givenCosts.slice();
    this.dominators = new Dominators(graph, arcsInto);
    this.detours = new Detours(graph, arcsInto, this.costs, this.dominators);
    this.trie = new TrieBuilder(graph.heads);
    this.offers = new Offers(goalCount);
    this.kept = new Int32Array(goalCount);
    this.doubt = new Float64Array(goalCount);
    this.due = new Float64Array(goalCount);
  }

  /**
   * With `direct`, which needs a free arc, a payment to one of the root's successors takes the arc
   * between them and no other route. The result is valid until the next call.
   */
  from(root: number, free: FreeArc, direct = false): RouteTrie {
    const { queue, due, tiers } = this;
    this.reset(root, free);
    tiers.add(EMPTY_ROUTE);
    this.keepTier(root, 0, 1);
    while (queue.length > 0) {
      const cost = queue.values[0];
      const goal = queue.ids[0];
      queue.pop();
      if (cost === due[goal]) this.settle(goal, cost);
    }
    this.shareStops(direct);
    return this.trie.pack();
  }

  private reset(root: number, free: FreeArc): void {
    const { offsets, nodeCount } = this.graph;
    this.root = root;
    this.freeLastArc = free === 'last';
    this.costs.set(this.givenCosts);
    if (free === 'first') this.costs.fill(1, offsets[root], offsets[root + 1]);
    this.dominators.from(root);
    this.detours.forget();
    this.trie.clear();
    this.tiers.clear();
    this.offers.clear();
    this.kept.fill(0);
    this.doubt.fill(Infinity);
    this.due.fill(Infinity);
    this.close(root);
    this.close(nodeCount + root);
  }

  private close(goal: number): void {
    this.offers.limit[goal] = this.due[goal] = CLOSED;
  }

  private wake(goal: number, cost: number): void {
    if (cost >= this.due[goal]) return;
    this.due[goal] = cost;
    this.queue.push(goal, cost);
  }

  /** Keeps the goal's routes of this cost. It already has all cheaper ones, and fewer than k. */
  private settle(goal: number, cost: number): void {
    const { offers, tied, tiers, trie } = this;
    const node = goal % this.graph.nodeCount;
    this.takeOffers(goal, node, cost);
    // A full choice of ties needs no repair, even if it may have missed some.
    const inDoubt = this.doubt[goal] <= cost;
    if (inDoubt && tied.count < MAX_TIED) {
      this.repair(goal, node);
      return;
    }
    const isChoice = inDoubt || tied.count > MAX_TIED;
    if (tied.count > MAX_TIED) tied.thin(createRandom(this.seed, this.root, node));
    for (let i = 0; i < tied.count; i++) tiers.add(trie.extend(tied.prefix[i], tied.arc[i]));
    this.keepTier(goal, cost, tied.totalWeight / tied.count, isChoice);
    if (this.kept[goal] >= this.k) {
      this.close(goal);
      return;
    }
    const next = offers.first[goal];
    this.due[goal] = Infinity;
    this.wake(goal, Math.min(this.doubt[goal], next === NONE ? Infinity : offers.cost[next]));
  }

  /** Moves the simple routes that are offered at this cost into `tied`. */
  private takeOffers(goal: number, node: number, cost: number): void {
    const { offers, tied, trie, tiers } = this;
    const { start, routes, weight } = tiers;
    tied.clear();
    let offer = offers.first[goal];
    for (; offer !== NONE && offers.cost[offer] === cost; offer = offers.next[offer]) {
      const tier = offers.tier[offer];
      const allUsable = offers.usable[offer] === tiers.size(tier);
      for (let i = start[tier]; i < start[tier + 1]; i++) {
        if (allUsable || !trie.visits(routes[i], node)) {
          tied.add(routes[i], offers.arc[offer], weight[tier]);
        }
      }
    }
    offers.first[goal] = offer;
  }

  /** Finds all of the goal's remaining routes at once. */
  private repair(goal: number, node: number): void {
    const { detours, root, k, kept, tiers } = this;
    const limit = this.offers.limit[goal];
    detours.prepare(root);
    const routes = searchPair(detours, {
      target: node,
      k,
      freeLastArc: goal !== node,
      // The search adds costs in another order, which matters once sums are rounded.
      limit: Number.isSafeInteger(limit) ? limit : Infinity,
      random: createRandom(this.seed, root, node),
    });
    this.close(goal);
    for (let i = kept[goal], tied = 1; i < routes.length && kept[goal] < k; i++, tied++) {
      tiers.add(this.graft(routes[i]));
      if (routes[i].cost === routes[i + 1]?.cost) continue;
      this.keepTier(goal, routes[i].cost, 1, tied === MAX_TIED);
      tied = 0;
    }
  }

  private graft(whole: Suffix): number {
    let route = EMPTY_ROUTE;
    for (let part = whole; part.rest; part = part.rest) route = this.trie.extend(route, part.arc);
    return route;
  }

  /** Seals the routes just added, and offers them to the node's successors. */
  private keepTier(goal: number, cost: number, weight: number, isChoice = false): void {
    const { nodeCount, offsets, heads } = this.graph;
    const { tiers, kept, costs, freeLastArc } = this;
    const { limit } = this.offers;
    const tier = tiers.seal(goal, kept[goal], weight);
    kept[goal] += tiers.size(tier);
    if (goal >= nodeCount) return;
    // A route that the node does not keep costs at least this much more than the tier.
    const gap = kept[goal] < this.k ? Infinity : isChoice ? 0 : 1;
    for (let arc = offsets[goal]; arc < offsets[goal + 1]; arc++) {
      const head = heads[arc];
      const through = cost + costs[arc];
      if (through <= limit[head]) this.offer(head, through, tier, arc, gap);
      if (freeLastArc && cost + 1 <= limit[nodeCount + head]) {
        this.offer(nodeCount + head, cost + 1, tier, arc, gap);
      }
    }
  }

  private offer(goal: number, cost: number, tier: number, arc: number, gap: number): void {
    const { offers, trie, doubt } = this;
    const { start, routes } = this.tiers;
    const node = this.graph.heads[arc];
    // Every route to the tail has passed the node, so the arc gives neither routes nor doubt.
    if (this.dominators.dominates(node, this.graph.tails[arc])) return;
    let usable = 0;
    for (let i = start[tier]; i < start[tier + 1]; i++) if (!trie.visits(routes[i], node)) usable++;
    if (usable > 0) {
      offers.add(goal, cost, tier, arc, usable);
      offers.tighten(goal, this.k - this.kept[goal]);
    }
    doubt[goal] = Math.min(doubt[goal], cost + gap);
    this.wake(goal, usable > 0 ? cost : doubt[goal]);
  }

  /** Each of a goal's places is equally likely, and the routes of a tier share the places it fills. */
  private shareStops(direct: boolean): void {
    const { tiers, trie, kept, k, graph, root } = this;
    const firstPaidGoal = this.freeLastArc ? graph.nodeCount : 0;
    for (let tier = 1; tier < tiers.count; tier++) {
      const goal = tiers.goal[tier];
      const size = tiers.size(tier);
      const places = Math.min(size, k - tiers.cheaper[tier]);
      const probability = places / (size * Math.min(k, kept[goal]));
      // A free arc is cheaper than any other route, so it has the first tier to itself.
      const isDirect = direct && findArc(graph, root, goal % graph.nodeCount) >= 0;
      const own = isDirect ? Number(tiers.cheaper[tier] === 0) : probability;
      const goesToLeaves = goal < graph.nodeCount && this.hasLeaves(goal);
      for (let i = tiers.start[tier]; i < tiers.start[tier + 1]; i++) {
        trie.addStops(
          tiers.routes[i],
          goal >= firstPaidGoal ? own : 0,
          goesToLeaves ? probability : 0,
        );
      }
    }
  }
}
