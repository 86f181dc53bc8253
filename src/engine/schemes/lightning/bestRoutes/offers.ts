import { withRoom } from '../../../arrays';

export const NONE = -1;

/** For each goal, the tiers that its predecessors have offered it, as a list with the cheapest first. */
export class Offers {
  readonly first: Int32Array;
  /** No route dearer than this is among the goal's best. */
  readonly limit: Float64Array;
  next = new Int32Array(256);
  cost = new Float64Array(256);
  tier = new Int32Array(256);
  arc = new Int32Array(256);
  /** How many of the tier's routes stay simple when the arc is added. */
  usable = new Int32Array(256);
  private count = 0;

  constructor(goalCount: number) {
    this.first = new Int32Array(goalCount);
    this.limit = new Float64Array(goalCount);
  }

  clear(): void {
    this.count = 0;
    this.first.fill(NONE);
    this.limit.fill(Infinity);
  }

  /** The cost must be within the limit, so that few cheaper offers come before it. */
  add(goal: number, cost: number, tier: number, arc: number, usable: number): void {
    const added = this.count++;
    if (added === this.next.length) this.grow();
    let before = NONE;
    let after = this.first[goal];
    while (after !== NONE && this.cost[after] < cost) {
      before = after;
      after = this.next[after];
    }
    if (before === NONE) this.first[goal] = added;
    else this.next[before] = added;
    this.next[added] = after;
    this.cost[added] = cost;
    this.tier[added] = tier;
    this.arc[added] = arc;
    this.usable[added] = usable;
  }

  /** Lowers the limit to the cost at which the offers hold as many routes as are wanted. */
  tighten(goal: number, wanted: number): void {
    let missing = wanted;
    for (let offer = this.first[goal]; offer !== NONE; offer = this.next[offer]) {
      missing -= this.usable[offer];
      if (missing <= 0) {
        this.limit[goal] = this.cost[offer];
        return;
      }
    }
  }

  private grow(): void {
    this.next = withRoom(this.next, this.count);
    this.cost = withRoom(this.cost, this.count);
    this.tier = withRoom(this.tier, this.count);
    this.arc = withRoom(this.arc, this.count);
    this.usable = withRoom(this.usable, this.count);
  }
}
