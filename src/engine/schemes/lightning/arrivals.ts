import { indices, withRoom } from '../../arrays';
import { findArc } from '../../graph/digraph';
import { hasBit, setBit } from './bits';
import type { Routes } from './routes';
import { type RouteTree, stopAt } from './routeTree';
import { BlocksSoFar, NO_PART } from './timelock/blocksSoFar';
import type { Traffic } from './traffic';
import { type UnseenWalk, walkUnseen } from './unseenWalk';

/** Places beyond this share bits, which only costs some needless walks. */
const MAX_MARK_BITS = 2 ** 14;
/** With more changes than this, few origins are left untouched. */
export const MAX_CHANGES = 8;

const COLUMNS = [
  'entry',
  'group',
  'origin',
  'vertex',
  'size',
  'beyond',
  'share',
  'blocks',
] as const;

const latest = new WeakMap<Routes, Arrivals>();

/**
 * Where payments first meet an adversary. An entry is an arc from an honest node to an adversary,
 * and an arrival is one group's use of an entry, at one vertex of its tree. Arrivals are in the
 * order of their origins, followed by those of adversaries' leaves.
 */
export class Arrivals {
  count = 0;
  entry: Int32Array;
  group: Int32Array;
  origin: Int32Array;
  vertex: Int32Array;
  /** The number of vertices in the vertex's subtree. */
  size: Int32Array;
  /** About how many vertices lie beyond it, if links are followed too. */
  beyond: Int32Array;
  /** The share of the routes through the vertex that take this entry, unseen until then. */
  share: Float64Array;
  /** Where a recipient's timelock is seen: that of the route so far. Ties can give it several. */
  blocks: Float64Array;

  /** By origin: the weight that it pays unseen beyond its root. Not counted without adversaries. */
  readonly unseen: Float64Array;
  /** By origin: its first arrival. */
  readonly first: Int32Array;

  private readonly isAdversaryAt: Uint8Array;
  private readonly endWeight: Float64Array;
  private readonly soFar: BlocksSoFar | null;
  /** By origin: a bit for each place that it reaches unseen. */
  private readonly marks: (Int32Array | undefined)[];

  /** A click leaves most origins' first adversaries as they were, so those are copied over. */
  constructor(traffic: Traffic, known = latest.get(traffic.routes)) {
    const { routes, isAdversaryAt, groups, timelocks } = traffic;
    this.soFar = timelocks && routes.backwards ? new BlocksSoFar(timelocks, isAdversaryAt) : null;
    const before = !known?.soFar === !this.soFar ? known : undefined;
    const room = (before?.count ?? 0) + 1024;
    [this.entry, this.group, this.origin, this.vertex, this.size, this.beyond] = Array.from(
      { length: 6 },
      () => new Int32Array(room),
    );
    [this.share, this.blocks] = [new Float64Array(room), new Float64Array(room)];
    this.isAdversaryAt = isAdversaryAt;
    this.endWeight = traffic.endWeight;
    this.marks = new Array(routes.origins.root.length);
    this.unseen = new Float64Array(routes.origins.root.length);
    this.first = new Int32Array(routes.origins.root.length + 1);
    if (!isAdversaryAt.includes(1)) return;

    const changed = before ? this.placesUnlike(before) : [];
    const reusable = changed.length <= MAX_CHANGES ? before : undefined;
    let firstToCopy = 0;
    const origins = routes.origins.root.length;
    for (let origin = 0; origin < origins; origin++) {
      const isActive = groups.count[origin] > 0;
      if (isActive && reusable?.staysClearOf(changed, origin)) continue;
      if (reusable) this.copy(reusable, firstToCopy, origin);
      if (isActive) this.find(traffic, origin);
      this.first[origin + 1] = this.count;
      firstToCopy = origin + 1;
    }
    if (reusable) this.copy(reusable, firstToCopy, origins);
    this.addLeaves(traffic);
    latest.set(routes, this);
  }

  /** Those at which a payment that is still unseen would fare differently. */
  private placesUnlike(before: Arrivals): number[] {
    const { isAdversaryAt, endWeight } = this;
    const isUnlike = (at: number) =>
      isAdversaryAt[at] !== before.isAdversaryAt[at] ||
      (!isAdversaryAt[at] && endWeight[at] !== before.endWeight[at]);
    return [...indices(endWeight.length).filter(isUnlike)];
  }

  private staysClearOf(places: number[], origin: number): boolean {
    const marks = this.marks[origin];
    return marks !== undefined && !places.some((at) => hasBit(marks, at % MAX_MARK_BITS));
  }

  /** The arrivals of a run of origins. */
  private copy(before: Arrivals, from: number, to: number): void {
    if (from === to) return;
    const [start, end] = [before.first[from], before.first[to]];
    this.makeRoom(this.count + end - start);
    for (const name of COLUMNS) this[name].set(before[name].subarray(start, end), this.count);
    for (let origin = from; origin < to; origin++) {
      this.count += before.first[origin + 1] - before.first[origin];
      this.first[origin + 1] = this.count;
      this.marks[origin] = before.marks[origin];
      this.unseen[origin] = before.unseen[origin];
    }
  }

  private find({ routes, endWeight }: Traffic, origin: number): void {
    const { isAdversaryAt, soFar } = this;
    const tree = routes.treeOf(origin);
    const { place } = tree;
    const walk = walkUnseen(tree, isAdversaryAt);
    soFar?.measure(tree, walk);
    const { from, to, share, unseen, hops } = walk;
    const marks = new Int32Array(Math.ceil(Math.min(endWeight.length, MAX_MARK_BITS) / 32));
    let paid = 0;
    for (let hop = 0; hop < hops; hop++) {
      const at = place[to[hop]];
      setBit(marks, at % MAX_MARK_BITS);
      const arriving = unseen[from[hop]] * share[hop];
      if (!isAdversaryAt[at]) paid += arriving * endWeight[at] * stopAt(tree, to[hop]);
      // With very many ties a share can fall below the smallest number.
      else if (arriving > 0) this.addHop(routes, origin, tree, walk, hop);
    }
    this.marks[origin] = marks;
    this.unseen[origin] = paid;
  }

  private addHop(routes: Routes, origin: number, tree: RouteTree, walk: UnseenWalk, hop: number) {
    const { soFar } = this;
    const { nodeAt } = routes.core;
    const [from, to, share] = [walk.from[hop], walk.to[hop], walk.share[hop]];
    const entry = findArc(routes.arcs, nodeAt[tree.place[from]], nodeAt[tree.place[to]]);
    if (!soFar) return this.add(entry, origin, tree, to, walk.unseen[from] * share);
    for (let part = soFar.firstPart[from]; part !== NO_PART; part = soFar.nextPart[part]) {
      this.add(entry, origin, tree, to, soFar.share[part] * share, soFar.blocksAt(from, part));
    }
  }

  private addLeaves(traffic: Traffic): void {
    const { routes, near } = traffic;
    routes.origins.originOf.forEach((origin, leaf) => {
      if (origin < 0 || near[leaf] === 0 || !this.isAdversaryAt[routes.core.placeOf[leaf]]) return;
      this.add(routes.arcs.offsets[leaf], origin, null, 0, 1);
      this.group[this.count - 1] = traffic.ownGroup(leaf);
    });
  }

  private makeRoom(count: number): void {
    if (count <= this.entry.length) return;
    for (const name of COLUMNS) Object.assign(this, { [name]: withRoom(this[name], count) });
  }

  private add(
    entry: number,
    origin: number,
    tree: RouteTree | null,
    vertex: number,
    share: number,
    blocks = 0,
  ): void {
    const arrival = this.count++;
    if (arrival === this.entry.length) this.makeRoom(this.count);
    this.entry[arrival] = entry;
    this.group[arrival] = this.origin[arrival] = origin;
    this.vertex[arrival] = vertex;
    this.share[arrival] = share;
    this.blocks[arrival] = blocks;
    if (!tree) return;
    const { place, size } = tree;
    this.size[arrival] = size[vertex];
    // What lies behind links is taken to be spread like the root's own segment.
    this.beyond[arrival] = place.length * Math.min(1, size[vertex] / size[0]);
  }
}
