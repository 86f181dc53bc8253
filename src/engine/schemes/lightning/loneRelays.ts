import { withRoom } from '../../arrays';
import type { Cover, LoneFigures, LoneWatch } from '../../model/loneWatch';
import { after, type RouteTree } from './routeTree';
import { BlocksSoFar } from './timelock/blocksSoFar';
import type { Traffic } from './traffic';
import { UnseenWalk } from './unseenWalk';

/** Origins times places, which is about the vertices that one part reads. */
const STEPS_PER_PART = 1.5e6;

/** A relay between two given neighbours, which is all that a lone adversary sees of a route. */
interface Passage {
  index: number;
  relay: number;
  /** The watched node's payments through it: their far weight, by timelock. */
  own: Map<number, number>;
  lowest: number;
  highest: number;
}

/** A relay's passages from one neighbour, by successor. Its leaves share the relay's own key. */
type Exits = Map<number, Passage>;

type Visit = (passage: Passage, blocks: number, weight: number) => void;

/**
 * Lone adversaries never hide a hop from each other, so one pass over all trees serves them all:
 * it adds up who else uses each passage of the watched node. `traffic` has no adversaries.
 */
export class LoneRelays implements LoneWatch {
  readonly parts: number;
  readonly isExact: boolean;

  private readonly passages: Passage[] = [];
  /** By the relay's place, then by the predecessor's. */
  private readonly entries: (Map<number, Exits> | undefined)[];
  private readonly isRelayAt: Uint8Array;
  private readonly walk: UnseenWalk;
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
    this.entries = new Array(places).fill(undefined);
    this.isRelayAt = new Uint8Array(places).fill(1);
    this.walk = new UnseenWalk(isAdversaryAt);
    this.soFar = timed && new BlocksSoFar(timed, this.isRelayAt);

    const { order, offsets } = rows.groups.members;
    const position = order.indexOf(watched);
    this.ownRow = offsets.findLastIndex((start) => start <= position);
    this.follow(routes.origins.originOf[watched], true, (passage, blocks, weight) => {
      const timelock = blocks + rows.shift[this.ownRow];
      passage.own.set(timelock, (passage.own.get(timelock) ?? 0) + weight);
      passage.lowest = Math.min(passage.lowest, timelock - this.padding);
      passage.highest = Math.max(passage.highest, timelock + this.padding);
    });
    this.isRelayAt.set(this.entries.map((entries) => (entries ? 1 : 0)));
  }

  coverIn(part: number): Cover {
    const { routes, groups, rows } = this.traffic;
    const { offsets, order } = rows.ofGroup;
    const cover: Cover = new Map();
    const stride = this.passages.length;
    const senders = rows.groups.total.with(this.ownRow, this.othersInOwnRow());
    for (let origin = part; origin < routes.origins.root.length; origin += this.parts) {
      if (groups.count[origin] === 0) continue;
      this.follow(origin, false, ({ index, lowest, highest }, blocks, weight) => {
        for (let at = offsets[origin]; at < offsets[origin + 1]; at++) {
          const timelock = blocks + rows.shift[order[at]];
          if (timelock < lowest || timelock > highest || senders[order[at]] === 0) continue;
          const key = timelock * stride + index;
          cover.set(key, (cover.get(key) ?? 0) + weight * senders[order[at]]);
        }
      });
    }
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
    for (const { index, relay, own } of passages) {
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
    const { routes, leafWeight } = this.traffic;
    const { nodeAt } = routes.core;
    const places = nodeAt.length;
    const tree = routes.treeOf(origin);
    const { place, size, target, shares, stop } = tree;
    this.walk.run(tree);
    this.soFar?.measure(tree, this.walk);
    const below = this.weighSubtrees(tree);
    const { hops, from, to, share, unseen } = this.walk;
    for (let hop = 0; hop < hops; hop++) {
      const vertex = to[hop];
      const at = place[vertex];
      if (!this.isRelayAt[at] || (size[vertex] === 1 && leafWeight[at] === 0)) continue;
      const before = place[from[hop]];
      const exits = this.entries[at]?.get(before) ?? (isOwn && this.addEntry(at, before));
      if (!exits) continue;
      const relay = nodeAt[at];
      const arrivals = this.soFar?.at(from[hop]) ?? [[0, unseen[from[hop]]]];
      const leave = (successor: number, weight: number) => {
        if (weight === 0) return;
        const passage = exits.get(successor) ?? (isOwn && this.addExit(exits, relay, successor));
        if (!passage) return;
        for (const [blocks, part] of arrivals) visit(passage, blocks, part * share[hop] * weight);
      };
      leave(relay, leafWeight[at] * (stop?.[vertex] ?? 1));
      const end = vertex + size[vertex];
      for (let child = vertex + 1; child < end; child = after(tree, child, places)) {
        const link = place[child] - places;
        const next = link < 0 ? child : target[child];
        leave(nodeAt[place[next]], (link < 0 ? 1 : shares[link]) * below[next]);
      }
    }
  }

  private weighSubtrees({ place, stop }: RouteTree): Float64Array {
    const { endWeight } = this.traffic;
    const { hops, from, to, share } = this.walk;
    this.below = withRoom(this.below, place.length);
    const { below } = this;
    for (let hop = 0; hop < hops; hop++) {
      below[to[hop]] = endWeight[place[to[hop]]] * (stop === null ? 1 : stop[to[hop]]);
    }
    for (let hop = hops - 1; hop >= 0; hop--) below[from[hop]] += share[hop] * below[to[hop]];
    return below;
  }

  private addEntry(at: number, before: number): Exits {
    const exits: Exits = new Map();
    this.entries[at] = (this.entries[at] ?? new Map()).set(before, exits);
    return exits;
  }

  private addExit(exits: Exits, relay: number, successor: number): Passage {
    const index = this.passages.length;
    const passage = { index, relay, own: new Map(), lowest: Infinity, highest: -Infinity };
    exits.set(successor, passage);
    this.passages.push(passage);
    return passage;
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
