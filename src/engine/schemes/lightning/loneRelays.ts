import { withRoom } from '../../arrays';
import type { Cover, LoneFigures, LoneWatch } from '../../model/loneWatch';
import { BlocksSoFar, NO_PART } from './blocksSoFar';
import { after, type RouteTree, stopAt } from './routeTree';
import type { Traffic } from './traffic';
import { type UnseenWalk, walkUnseen } from './unseenWalk';

/** Origins times places, which is about the vertices that one part reads. */
const STEPS_PER_PART = 1.5e6;

/** A relay between two given neighbours, which is all that a lone adversary sees of a route. */
interface Passage {
  relay: number;
  /** The watched node's payments through it: their far weight, by timelock. */
  own: Map<number, number>;
  /** The timelocks that another's payment must lie between to be taken for one of these. */
  lowest: number;
  highest: number;
}

type Visit = (passage: number, blocks: number, weight: number) => void;

/** Numbers pairs as they are added. Each key has few partners, so a short list beats a map. */
class Pairs {
  /** By key: its latest pair, or -1. */
  readonly latest: Int32Array;
  private readonly partner: number[] = [];
  private readonly earlier: number[] = [];

  constructor(keys: number) {
    this.latest = new Int32Array(keys).fill(-1);
  }

  find(key: number, partner: number): number {
    let pair = this.latest[key];
    while (pair >= 0 && this.partner[pair] !== partner) pair = this.earlier[pair];
    return pair;
  }

  add(key: number, partner: number): number {
    this.earlier.push(this.latest[key]);
    this.latest[key] = this.partner.push(partner) - 1;
    return this.latest[key];
  }
}

/**
 * Lone adversaries never hide a hop from each other, so one pass over all trees serves them all:
 * it adds up who else uses each passage of the watched node. `traffic` has no adversaries.
 */
export class LoneRelays implements LoneWatch {
  readonly parts: number;
  readonly isExact: boolean;

  private readonly passages: Passage[] = [];
  /** Pairs of a relay's place and its predecessor's. */
  private readonly entries: Pairs;
  /** Pairs of a successor and an entry, numbered as the passages. A relay stands for its leaves. */
  private readonly exits: Pairs;
  private readonly isRelayAt: Uint8Array;
  private readonly soFar: BlocksSoFar | null;
  private readonly padding: number;
  private readonly ownRow: number;
  /** By vertex: the far weight of the routes that go on from it. */
  private below = new Float64Array(0);

  constructor(
    private readonly traffic: Traffic,
    private readonly watched: number,
  ) {
    const { routes, timelocks, rows, isAdversaryAt } = traffic;
    const places = isAdversaryAt.length;
    const origins = routes.origins.root.length;
    // A sender's timelock depends on the rest of the route, which the pass weighs only as a whole.
    const timed = routes.backwards ? timelocks : null;
    this.isExact = timed === timelocks;
    this.padding = timed?.padding ?? 0;
    this.parts = Math.min(origins, Math.ceil((origins * places) / STEPS_PER_PART));
    this.entries = new Pairs(places);
    this.exits = new Pairs(traffic.near.length);
    this.isRelayAt = new Uint8Array(places).fill(1);
    this.soFar = timed && new BlocksSoFar(timed, this.isRelayAt);

    const { order, offsets } = rows.groups.members;
    const position = order.indexOf(watched);
    this.ownRow = offsets.findLastIndex((start) => start <= position);
    this.follow(routes.origins.originOf[watched], true, (index, blocks, weight) => {
      const passage = this.passages[index];
      const timelock = blocks + rows.shift[this.ownRow];
      passage.own.set(timelock, (passage.own.get(timelock) ?? 0) + weight);
      passage.lowest = Math.min(passage.lowest, timelock - this.padding);
      passage.highest = Math.max(passage.highest, timelock + this.padding);
    });
    this.isRelayAt.set(this.entries.latest.map((entry) => (entry < 0 ? 0 : 1)));
  }

  coverIn(part: number): Cover {
    const { routes, groups, rows } = this.traffic;
    const { offsets, order } = rows.ofGroup;
    const { passages } = this;
    const cover: Cover = new Map();
    const keyOf = (index: number, timelock: number) => timelock * passages.length + index;
    // Most passages have one timelock that matters, and an array sums those faster than the map.
    const atLowest = new Float64Array(passages.length);
    const senders = rows.groups.total.with(this.ownRow, this.othersInOwnRow());
    let origin = part;
    const add: Visit = (index, blocks, farWeight) => {
      const { lowest, highest } = passages[index];
      for (let at = offsets[origin]; at < offsets[origin + 1]; at++) {
        const timelock = blocks + rows.shift[order[at]];
        const weight = farWeight * senders[order[at]];
        if (timelock === lowest) atLowest[index] += weight;
        else if (timelock > lowest && timelock <= highest && weight > 0) {
          const key = keyOf(index, timelock);
          cover.set(key, (cover.get(key) ?? 0) + weight);
        }
      }
    };
    for (; origin < routes.origins.root.length; origin += this.parts) {
      if (groups.count[origin] > 0) this.follow(origin, false, add);
    }
    atLowest.forEach((weight, index) => {
      if (weight > 0) cover.set(keyOf(index, passages[index].lowest), weight);
    });
    return cover;
  }

  figures(cover: Cover): LoneFigures[] {
    const { passages, watched } = this;
    const { near, far, reached, routes } = this.traffic;
    const others = passages.map(() => new Map<number, number>());
    for (const [key, weight] of cover) {
      others[key % passages.length].set(Math.floor(key / passages.length), weight / near[watched]);
    }
    const byRelay = new Map<number, LoneFigures>();
    for (const [index, { relay, own }] of passages.entries()) {
      const total = byRelay.get(relay) ?? { node: relay, intercepted: 0, named: 0, suspicion: 0 };
      // An adversary is nobody's far end.
      addWindows(total, own, others[index], this.padding, reached[watched] - far[relay]);
      byRelay.set(relay, total);
    }
    const hub = routes.core.nodeAt[routes.core.placeOf[watched]];
    if (hub !== watched && reached[watched] > far[hub] * (1 + 1e-12)) {
      byRelay.set(hub, { node: hub, intercepted: 1, named: 1, suspicion: 1 });
    }
    return [...byRelay.values()].filter(({ intercepted }) => intercepted > 0);
  }

  private othersInOwnRow(): number {
    const { count, total } = this.traffic.rows.groups;
    return count[this.ownRow] > 1 ? total[this.ownRow] - this.traffic.near[this.watched] : 0;
  }

  /** Visits the known passages that an origin's routes take. With `isOwn`, all become known. */
  private follow(origin: number, isOwn: boolean, visit: Visit): void {
    const { entries, exits, soFar } = this;
    const { routes, leafWeight } = this.traffic;
    const { nodeAt } = routes.core;
    const places = nodeAt.length;
    const tree = routes.treeOf(origin);
    const { place, size, target, shares } = tree;
    const walk = walkUnseen(tree, this.traffic);
    soFar?.measure(tree, walk);
    const below = this.weighSubtrees(tree, walk);
    const { hops, from, to, share, unseen } = walk;
    for (let hop = 0; hop < hops; hop++) {
      const vertex = to[hop];
      const at = place[vertex];
      if (!this.isRelayAt[at] || (size[vertex] === 1 && leafWeight[at] === 0)) continue;
      const before = place[from[hop]];
      let entry = entries.find(at, before);
      if (entry < 0 && isOwn) entry = entries.add(at, before);
      if (entry < 0) continue;
      const end = vertex + size[vertex];
      // The relay's own vertex comes first, for its leaves, and then each child.
      for (
        let child = vertex;
        child < end;
        child = child === vertex ? child + 1 : after(tree, child, places)
      ) {
        const link = place[child] - places;
        const next = link < 0 ? child : target[child];
        const successor = nodeAt[place[next]];
        let passage = exits.find(successor, entry);
        if (passage < 0 && !isOwn) continue;
        const onward =
          child === vertex
            ? leafWeight[at] * stopAt(tree, vertex)
            : (link < 0 ? 1 : shares[link]) * below[next];
        if (onward === 0) continue;
        if (passage < 0) passage = this.addPassage(entry, nodeAt[at], successor);
        const weight = share[hop] * onward;
        if (!soFar) visit(passage, 0, unseen[hop] * weight);
        else {
          for (
            let part = soFar.firstPart[from[hop]];
            part !== NO_PART;
            part = soFar.nextPart[part]
          ) {
            visit(passage, soFar.blocksAt(from[hop], part), soFar.share[part] * weight);
          }
        }
      }
    }
  }

  private weighSubtrees(tree: RouteTree, { hops, from, to, share }: UnseenWalk): Float64Array {
    const { place } = tree;
    const { endWeight } = this.traffic;
    this.below = withRoom(this.below, place.length);
    const { below } = this;
    for (let hop = 0; hop < hops; hop++) {
      below[to[hop]] = endWeight[place[to[hop]]] * stopAt(tree, to[hop]);
    }
    for (let hop = hops - 1; hop >= 0; hop--) below[from[hop]] += share[hop] * below[to[hop]];
    return below;
  }

  private addPassage(entry: number, relay: number, successor: number): number {
    this.passages.push({ relay, own: new Map(), lowest: Infinity, highest: -Infinity });
    return this.exits.add(successor, entry);
  }
}

/** A payment shows any timelock up to `padding` above its own. Posteriors change only at those edges. */
function addWindows(
  total: LoneFigures,
  own: Map<number, number>,
  others: Map<number, number>,
  padding: number,
  sent: number,
): void {
  const edges = [own, others].flatMap((payments, side) =>
    [...payments].flatMap(([timelock, weight]) => [
      { at: timelock, side, weight, step: 1 },
      { at: timelock + padding + 1, side, weight, step: -1 },
    ]),
  );
  // Closing first lets a sum return to exactly 0 between windows.
  edges.sort((a, b) => a.at - b.at || a.step - b.step);
  const open = [0, 0];
  const weights = [0, 0];
  edges.forEach(({ at, side, weight, step }, i) => {
    open[side] += step;
    weights[side] = open[side] === 0 ? 0 : weights[side] + step * weight;
    if (weights[0] <= 0) return;
    const share = (weights[0] * (edges[i + 1].at - at)) / (padding + 1) / sent;
    total.intercepted += share;
    if (open[1] === 0) total.named += share;
    total.suspicion += (share * weights[0]) / (weights[0] + weights[1]);
  });
}
