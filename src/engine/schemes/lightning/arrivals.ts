import { differences, withRoom } from '../../arrays';
import { findArc } from '../../graph/digraph';
import { hasBit } from './bits';
import { BlocksSoFar, NO_PART } from './blocksSoFar';
import type { Routes } from './routes';
import type { RouteTree } from './routeTree';
import type { Traffic } from './traffic';
import { MARK_MASK, type UnseenWalk, walkUnseen } from './unseenWalk';

/** With more changes than this, few origins are left untouched. */
export const MAX_CHANGES = 8;

/** A click seldom adds more arrivals than this allows for. */
const ROOM_TO_GROW = 1.05;

const COLUMNS = [
  'entry',
  'group',
  'origin',
  'vertex',
  'via',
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
  /** The link by which it comes to the vertex, or else the vertex again. It rises within an origin. */
  via: Int32Array;
  /** The number of vertices in the vertex's subtree. */
  size: Int32Array;
  /** About how many vertices lie beyond it, if links are followed too. */
  beyond: Int32Array;
  /** The share of the routes through the vertex that take this entry, unseen until then. */
  share: Float64Array;

  /** By origin: the weight that it pays unseen beyond its root. Not counted without adversaries. */
  readonly unseen: Float64Array;
  /** By origin: its first arrival. */
  readonly first: Int32Array;

  /** Only where a recipient's timelock is seen: see `blocksOf`. */
  private blocks: Float64Array;
  private readonly weightAt: Float64Array;
  private readonly soFar: BlocksSoFar | null;
  /** By origin: the marks of its walk. */
  private readonly marks: (Int32Array | undefined)[];

  /** A click leaves most origins' first adversaries as they were, so those are copied over. */
  constructor(traffic: Traffic, known = latest.get(traffic.routes)) {
    const { routes, isAdversaryAt, groups, timelocks } = traffic;
    this.soFar = timelocks && routes.backwards ? new BlocksSoFar(timelocks, isAdversaryAt) : null;
    const before = !known?.soFar === !this.soFar ? known : undefined;
    const origins = routes.origins.root.length;
    const room = Math.ceil(ROOM_TO_GROW * (before?.count ?? origins));
    [this.entry, this.group, this.origin, this.vertex, this.via, this.size, this.beyond] =
      Array.from({ length: 7 }, () => new Int32Array(room));
    this.share = new Float64Array(room);
    this.blocks = new Float64Array(this.soFar ? room : 0);
    this.weightAt = traffic.weightAt;
    this.marks = new Array(origins);
    this.unseen = new Float64Array(origins);
    this.first = new Int32Array(origins + 1);
    if (!isAdversaryAt.includes(1)) return;

    const changed = before ? differences(this.weightAt, before.weightAt) : [];
    const reusable = changed.length <= MAX_CHANGES ? before : undefined;
    let firstToCopy = 0;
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

  /** The timelock of the route so far, or 0 unless a recipient's is seen. Ties can give it several. */
  blocksOf(arrival: number): number {
    return this.soFar ? this.blocks[arrival] : 0;
  }

  /** Whether the origin's arrivals were copied from one to the other. */
  sharesWalk(other: Arrivals, origin: number): boolean {
    return this.marks[origin] === other.marks[origin];
  }

  private staysClearOf(places: number[], origin: number): boolean {
    const marks = this.marks[origin];
    return marks !== undefined && !places.some((at) => hasBit(marks, at & MARK_MASK));
  }

  /** The arrivals of a run of origins. */
  private copy(before: Arrivals, from: number, to: number): void {
    if (from === to) return;
    const [start, end] = [before.first[from], before.first[to]];
    this.makeRoom(this.count + end - start);
    for (const name of this.columns) this[name].set(before[name].subarray(start, end), this.count);
    for (let origin = from; origin < to; origin++) {
      this.count += before.first[origin + 1] - before.first[origin];
      this.first[origin + 1] = this.count;
      this.marks[origin] = before.marks[origin];
      this.unseen[origin] = before.unseen[origin];
    }
  }

  private find(traffic: Traffic, origin: number): void {
    const { soFar } = this;
    const { routes, isAdversaryAt } = traffic;
    const tree = routes.treeOf(origin);
    const walk = walkUnseen(tree, traffic, soFar ? 'all hops' : 'into adversaries');
    soFar?.measure(tree, walk);
    const { place } = tree;
    const { nodeAt } = routes.core;
    const { hops, from, to, share, unseen } = walk;
    for (let hop = 0; hop < hops; hop++) {
      // With very many ties a share can fall below the smallest number.
      if (!isAdversaryAt[place[to[hop]]] || unseen[hop] * share[hop] === 0) continue;
      const entry = findArc(routes.arcs, nodeAt[place[from[hop]]], nodeAt[place[to[hop]]]);
      if (soFar) this.addParts(entry, origin, tree, walk, hop, soFar);
      else this.addHop(entry, origin, tree, walk, hop);
    }
    this.marks[origin] = walk.marks.slice();
    this.unseen[origin] = walk.paid;
  }

  private addHop(entry: number, origin: number, tree: RouteTree, walk: UnseenWalk, hop: number) {
    const arrival = this.add(entry, origin);
    const vertex = walk.to[hop];
    this.vertex[arrival] = vertex;
    this.via[arrival] = walk.via[hop];
    this.share[arrival] = walk.unseen[hop] * walk.share[hop];
    this.size[arrival] = tree.size[vertex];
    // What lies behind links is taken to be spread like the root's own segment.
    this.beyond[arrival] = tree.place.length * Math.min(1, tree.size[vertex] / tree.size[0]);
    return arrival;
  }

  /** An arrival for each timelock that the routes so far can have. */
  private addParts(
    entry: number,
    origin: number,
    tree: RouteTree,
    walk: UnseenWalk,
    hop: number,
    soFar: BlocksSoFar,
  ): void {
    const from = walk.from[hop];
    for (let part = soFar.firstPart[from]; part !== NO_PART; part = soFar.nextPart[part]) {
      const arrival = this.addHop(entry, origin, tree, walk, hop);
      this.share[arrival] = soFar.share[part] * walk.share[hop];
      this.blocks[arrival] = soFar.blocksAt(from, part);
    }
  }

  private addLeaves(traffic: Traffic): void {
    const { routes, near, isAdversaryAt } = traffic;
    routes.origins.originOf.forEach((origin, leaf) => {
      if (origin < 0 || near[leaf] === 0 || !isAdversaryAt[routes.core.placeOf[leaf]]) return;
      const arrival = this.add(routes.arcs.offsets[leaf], origin);
      this.share[arrival] = 1;
      this.group[arrival] = traffic.ownGroup(leaf);
    });
  }

  private get columns() {
    return this.soFar ? COLUMNS : COLUMNS.slice(0, -1);
  }

  private makeRoom(count: number): void {
    if (count <= this.entry.length) return;
    for (const name of this.columns) Object.assign(this, { [name]: withRoom(this[name], count) });
  }

  private add(entry: number, origin: number): number {
    const arrival = this.count++;
    if (arrival === this.entry.length) this.makeRoom(this.count);
    this.entry[arrival] = entry;
    this.group[arrival] = this.origin[arrival] = origin;
    return arrival;
  }
}
