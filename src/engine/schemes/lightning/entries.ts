import { type Buckets, bucketBy, withRoom } from '../../arrays';
import { findArc, outDegree } from '../../graph/digraph';
import type { Traffic } from './traffic';
import { UnseenWalk } from './unseenWalk';

/** Vertices that one part visits, when trees are at hand. */
const STEPS_PER_PART = 1e6;
/** Cells that one part holds, when each part has to compute trees again. */
const CELLS_PER_BATCH = 12e6;
/** An entry with one group of senders needs only a sum, which is this much cheaper than its exits. */
const SOLO_DISCOUNT = 0.15;

/**
 * Where payments first meet an adversary. An entry is an arc from an honest node to an adversary.
 * An arrival is one group's use of an entry, at one vertex of its tree. Arrivals are in the order
 * of their origins.
 */
export class Entries {
  group = new Int32Array(256);
  origin = new Int32Array(256);
  vertex = new Int32Array(256);
  /** The share of the routes through the vertex that take this entry, unseen until then. */
  share = new Float64Array(256);
  entry = new Int32Array(256);
  arrivals = 0;

  /** By arc: how many groups use it as an entry. */
  readonly groupCount: Int32Array;
  readonly byEntry: Buckets;
  readonly parts: number;
  readonly entriesByPart: Buckets;
  readonly arrivalsByPart: Buckets;

  private readonly lastGroup: Int32Array;
  /** By arc: about how many vertices lie beyond it, over all its arrivals. */
  private readonly beyond: Float64Array;

  constructor(private readonly traffic: Traffic) {
    const arcCount = traffic.routes.arcs.heads.length;
    this.groupCount = new Int32Array(arcCount);
    this.lastGroup = new Int32Array(arcCount).fill(-1);
    this.beyond = new Float64Array(arcCount);
    if (traffic.isAdversaryAt.includes(1)) this.findArrivals();

    const entryOf = this.entry.subarray(0, this.arrivals);
    this.byEntry = bucketBy(entryOf, arcCount);
    this.parts = this.countParts();
    const partOf = this.dealOut();
    this.entriesByPart = bucketBy(partOf, this.parts);
    this.arrivalsByPart = bucketBy(
      entryOf.map((entry) => partOf[entry]),
      this.parts,
    );
  }

  private findArrivals(): void {
    const { routes, isAdversaryAt, groups, near } = this.traffic;
    const { nodeAt, placeOf } = routes.core;
    const { root, originOf } = routes.origins;
    const walk = new UnseenWalk(isAdversaryAt);
    for (let origin = 0; origin < root.length; origin++) {
      if (groups.count[origin] === 0) continue;
      const tree = routes.treeOf(origin);
      const { place, size } = tree;
      walk.run(tree);
      const { from, to, share, unseen, hops } = walk;
      // What lies behind links is taken to be spread like the root's own segment.
      const stretch = place.length / size[0];
      for (let hop = 0; hop < hops; hop++) {
        if (!isAdversaryAt[place[to[hop]]]) continue;
        const entry = findArc(routes.arcs, nodeAt[place[from[hop]]], nodeAt[place[to[hop]]]);
        this.add(entry, origin, origin, to[hop], unseen[from[hop]] * share[hop]);
        this.beyond[entry] += Math.min(place.length, size[to[hop]] * stretch);
      }
    }
    originOf.forEach((origin, leaf) => {
      if (origin < 0 || near[leaf] === 0 || !isAdversaryAt[placeOf[leaf]]) return;
      this.add(routes.arcs.offsets[leaf], this.traffic.ownGroup(leaf), origin, 0, 1);
    });
  }

  private add(entry: number, group: number, origin: number, vertex: number, share: number): void {
    // With very many ties a share can fall below the smallest number.
    if (share === 0) return;
    const arrival = this.arrivals++;
    if (arrival === this.entry.length) {
      this.entry = withRoom(this.entry, this.arrivals);
      this.group = withRoom(this.group, this.arrivals);
      this.origin = withRoom(this.origin, this.arrivals);
      this.vertex = withRoom(this.vertex, this.arrivals);
      this.share = withRoom(this.share, this.arrivals);
    }
    this.entry[arrival] = entry;
    this.group[arrival] = group;
    this.origin[arrival] = origin;
    this.vertex[arrival] = vertex;
    this.share[arrival] = share;
    if (this.lastGroup[entry] !== group) this.groupCount[entry]++;
    this.lastGroup[entry] = group;
  }

  private countParts(): number {
    const { groupCount, beyond, traffic } = this;
    const { arcs } = traffic.routes;
    const exits = traffic.isAdversary.reduce(
      (all, is, node) => all + is * outDegree(arcs, node),
      0,
    );
    let steps = 0;
    let cells = 0;
    let entries = 0;
    for (let entry = 0; entry < beyond.length; entry++) {
      if (groupCount[entry] === 0) continue;
      entries++;
      steps += beyond[entry] * (groupCount[entry] === 1 ? SOLO_DISCOUNT : 1);
      if (groupCount[entry] > 1) cells += Math.min(beyond[entry], exits * groupCount[entry]);
    }
    const wanted = traffic.routes.complete ? steps / STEPS_PER_PART : cells / CELLS_PER_BATCH;
    return Math.max(1, Math.min(entries, Math.ceil(wanted)));
  }

  /**
   * Deals shared entries out like cards, largest first, so that parts are alike in cost and
   * content. An origin's solo entries stay together, so that its tree is read once for them.
   */
  private dealOut(): Int32Array {
    const { groupCount, beyond, lastGroup, parts } = this;
    const partOf = new Int32Array(groupCount.length).fill(-1);
    const shared: number[] = [];
    for (let entry = 0; entry < groupCount.length; entry++) {
      if (groupCount[entry] === 1) partOf[entry] = lastGroup[entry] % parts;
      else if (groupCount[entry] > 1) shared.push(entry);
    }
    shared.sort((a, b) => beyond[b] - beyond[a]);
    shared.forEach((entry, rank) => {
      // Turning round at each end keeps the first part from getting the largest of every round.
      const seat = rank % (2 * parts);
      partOf[entry] = seat < parts ? seat : 2 * parts - 1 - seat;
    });
    return partOf;
  }
}
