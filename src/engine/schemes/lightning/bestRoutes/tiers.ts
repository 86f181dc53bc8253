import { withRoom } from '../../../arrays';
import type { Random } from '../../../random';

/** Past this many routes of one cost to one node, a seeded choice stands for them all. */
export const MAX_TIED = 64;
/** Keeps sums of weights finite, however many routes tie. */
const MAX_WEIGHT = 1e290;

/** Lists of routes that reach one goal at one cost. Routes are added, then sealed into a tier. */
export class Tiers {
  count = 0;
  /** Tier t holds routes[start[t]] up to routes[start[t + 1] - 1]. */
  start = new Int32Array(256);
  routes = new Int32Array(256);
  goal = new Int32Array(256);
  /** How many cheaper routes the goal has. */
  cheaper = new Int32Array(256);
  /** How many tied routes each one stands for: 1, unless they are a choice. */
  weight = new Float64Array(256);
  private routeCount = 0;

  clear(): void {
    this.count = this.routeCount = 0;
  }

  add(route: number): void {
    if (this.routeCount === this.routes.length) {
      this.routes = withRoom(this.routes, this.routeCount + 1);
    }
    this.routes[this.routeCount++] = route;
  }

  seal(goal: number, cheaper: number, weight: number): number {
    const tier = this.count++;
    if (this.count === this.start.length) {
      this.start = withRoom(this.start, this.count + 1);
      this.goal = withRoom(this.goal, this.count + 1);
      this.cheaper = withRoom(this.cheaper, this.count + 1);
      this.weight = withRoom(this.weight, this.count + 1);
    }
    this.start[tier + 1] = this.routeCount;
    this.goal[tier] = goal;
    this.cheaper[tier] = cheaper;
    this.weight[tier] = Math.min(weight, MAX_WEIGHT);
    return tier;
  }

  size(tier: number): number {
    return this.start[tier + 1] - this.start[tier];
  }
}

/** Routes of one cost to one node, each as a prefix and a last arc, before they join the trie. */
export class TiedRoutes {
  count = 0;
  totalWeight = 0;
  prefix = new Int32Array(256);
  arc = new Int32Array(256);
  private weightThrough = new Float64Array(256);

  clear(): void {
    this.count = this.totalWeight = 0;
  }

  add(prefix: number, arc: number, weight: number): void {
    const index = this.count++;
    if (index === this.arc.length) {
      this.prefix = withRoom(this.prefix, this.count);
      this.arc = withRoom(this.arc, this.count);
      this.weightThrough = withRoom(this.weightThrough, this.count);
    }
    this.totalWeight += weight;
    this.prefix[index] = prefix;
    this.arc[index] = arc;
    this.weightThrough[index] = this.totalWeight;
  }

  /**
   * Keeps MAX_TIED distinct routes by systematic sampling. Each is kept in proportion to the routes
   * that it stands for, so choosing among earlier choices favours no direction.
   */
  thin(random: Random): void {
    const { count, prefix, arc, weightThrough } = this;
    const stride = this.totalWeight / MAX_TIED;
    const offset = random();
    for (let kept = 0, index = 0; kept < MAX_TIED; kept++, index++) {
      const latest = count - MAX_TIED + kept;
      while (index < latest && weightThrough[index] <= (kept + offset) * stride) index++;
      prefix[kept] = prefix[index];
      arc[kept] = arc[index];
    }
    this.count = MAX_TIED;
  }
}
