import type { Entries } from './entries';
import { lastIn, successorIn } from './exitIndex';
import { ExitFinder, ExitList } from './exits';
import { Focus } from './focus';
import type { Traffic } from './traffic';

/** A set of adversaries, with where payments first meet them. */
export interface Side {
  traffic: Traffic;
  entries: Entries;
}

/** Past this share of all vertices, walked in full, a pass over everything is as quick. */
const MAX_SHARE_WALKED = 0.15;
/** So few vertices take no time either way. */
const FEW_VERTICES = 1e5;

/**
 * Finds the observations that differ between two sets of adversaries. An arrival that only one
 * side has touches all of its exits. One that both have, but that leads on to a changed node, is
 * followed towards that node on both sides, and touches the exits that come out differently.
 */
export class Comparison {
  /** The changed nodes, with its hub in place of each leaf. */
  private readonly hubs: number[];
  private readonly focus: Focus;
  private readonly walks: { finder: ExitFinder; exits: ExitList }[];
  /** By side and arrival: its twin on the other side, or -1. */
  private readonly twins: Int32Array[];
  private readonly successors = new Set<number>();

  constructor(
    private readonly sides: [Side, Side],
    changed: number[],
  ) {
    const { core, origins } = sides[0].traffic.routes;
    this.hubs = changed.map((node) => core.nodeAt[core.placeOf[node]]);
    this.focus = new Focus(core, true).set(this.hubs);
    this.walks = sides.map(({ traffic }) => {
      const exits = new ExitList();
      return { exits, finder: new ExitFinder(traffic, exits) };
    });
    this.twins = sides.map(({ entries }) => new Int32Array(entries.arrivals.count).fill(-1));
    const isChangedGroup = new Uint8Array(sides[0].traffic.groups.count.length);
    for (const node of changed) isChangedGroup[origins.originOf[node]] = 1;
    this.pairArrivals(isChangedGroup);
  }

  /** Both sides list an entry's arrivals by group, so one sweep pairs those that are alike. */
  private pairArrivals(isChanged: Uint8Array): void {
    const { arrivals: old, byEntry: oldAt } = this.sides[0].entries;
    const { arrivals: now, byEntry: nowAt } = this.sides[1].entries;
    const [twinOfOld, twinOfNow] = this.twins;
    for (let entry = 0; entry + 1 < oldAt.offsets.length; entry++) {
      let i = oldAt.offsets[entry];
      let j = nowAt.offsets[entry];
      while (i < oldAt.offsets[entry + 1] && j < nowAt.offsets[entry + 1]) {
        const a = oldAt.order[i];
        const b = nowAt.order[j];
        if (old.group[a] <= now.group[b]) i++;
        if (old.group[a] >= now.group[b]) j++;
        const isAlike =
          old.group[a] === now.group[b] &&
          old.vertex[a] === now.vertex[b] &&
          old.share[a] === now.share[b] &&
          old.blocks[a] === now.blocks[b];
        if (!isAlike || isChanged[old.group[a]]) continue;
        twinOfOld[a] = b;
        twinOfNow[b] = a;
      }
    }
  }

  /** False where many arrivals are new or gone, or where ties leave a focus nothing to skip. */
  get isSmall(): boolean {
    let all = 0;
    let walked = 0;
    this.sides.forEach(({ entries }, side) => {
      const { count, beyond } = entries.arrivals;
      for (let arrival = 0; arrival < count; arrival++) {
        all += beyond[arrival];
        if (this.twins[side][arrival] < 0) walked += beyond[arrival];
      }
    });
    walked += all * this.sides[0].traffic.routes.tiedShare ** 2;
    return walked <= Math.max(FEW_VERTICES, MAX_SHARE_WALKED * all);
  }

  /**
   * Of the entries whose number leaves the remainder `part`. The focus has the successors whose
   * exits may differ. Without one, all may.
   */
  forEachTouched(part: number, parts: number, visit: (entry: number, focus?: Focus) => void): void {
    const [old, now] = this.sides.map(({ entries }) => entries.groupCount);
    const focus = new Focus(this.sides[0].traffic.routes.core);
    const leadsToChange = this.findWaysToChange();
    for (let entry = part; entry < old.length; entry += parts) {
      if (old[entry] + now[entry] === 0) continue;
      // An entry of a single group is one column, and so has no exits to tell apart.
      const isWhole = old[entry] < 2 || now[entry] < 2;
      if (!this.compare(entry, isWhole, leadsToChange)) continue;
      visit(entry, isWhole ? undefined : focus.set([...this.successors, ...this.hubs]));
      this.successors.clear();
    }
  }

  /** Whether the entry is touched. Unless `isWhole`, this also gathers the successors. */
  private compare(entry: number, isWhole: boolean, leadsToChange: Uint8Array): boolean {
    let isTouched = false;
    for (let side = 0; side < 2; side++) {
      const { offsets, order } = this.sides[side].entries.byEntry;
      for (let i = offsets[entry]; i < offsets[entry + 1]; i++) {
        const arrival = order[i];
        const twin = this.twins[side][arrival];
        if (twin >= 0 && (side === 1 || !leadsToChange[arrival])) continue;
        if (isWhole) return true;
        isTouched = true;
        if (twin < 0) this.touchFrom(this.exitsOf(side, arrival), 0);
        else {
          this.touchUnequal(
            this.exitsOf(0, arrival, this.focus),
            this.exitsOf(1, twin, this.focus),
          );
        }
      }
    }
    return isTouched;
  }

  /** By arrival of the first side: 1 if a changed node lies beyond it. */
  private findWaysToChange(): Uint8Array {
    const { traffic, entries } = this.sides[0];
    const { placeOf, twinOffset } = traffic.routes.core;
    const { count, origin, vertex: startOf } = entries.arrivals;
    const places = new Set(this.hubs.flatMap((hub) => [placeOf[hub], placeOf[hub] + twinOffset]));
    const leads = new Uint8Array(count);
    for (let first = 0, end = 0; first < count; first = end) {
      // An adversary's own leaf arrives at the root, and pays everyone.
      if (startOf[end++] === 0) {
        leads[first] = 1;
        continue;
      }
      while (end < count && origin[end] === origin[first] && startOf[end] > 0) end++;
      const tree = traffic.routes.treeOf(origin[first]);
      const { place, size, stop } = tree;
      for (const at of places) {
        // A tree of cheapest routes has each place once.
        for (let v = place.indexOf(at); v >= 0; v = stop ? place.indexOf(at, v + 1) : -1) {
          for (let arrival = first; arrival < end; arrival++) {
            const start = startOf[arrival];
            if (v < start) continue;
            const isBehindLinks = v >= size[0];
            if (isBehindLinks ? this.focus.isBeyond(tree, start) : v < start + size[start]) {
              leads[arrival] = 1;
            }
          }
        }
      }
    }
    return leads;
  }

  private exitsOf(side: number, arrival: number, focus?: Focus): ExitList {
    const { traffic, entries } = this.sides[side];
    const { origin, vertex, share } = entries.arrivals;
    const { finder, exits } = this.walks[side];
    exits.length = 0;
    finder.follow(traffic.routes.treeOf(origin[arrival]), vertex[arrival], share[arrival], focus);
    return exits;
  }

  private touchFrom({ pair, length }: ExitList, first: number): void {
    for (let exit = first; exit < length; exit++) this.successors.add(successorIn(pair[exit]));
  }

  /** The lists are in step, but for the exits that name a changed node. */
  private touchUnequal(old: ExitList, now: ExitList): void {
    const { has } = this.focus;
    const namesChange = (pair: number) => has[lastIn(pair)] + has[successorIn(pair)] > 0;
    let i = 0;
    let j = 0;
    while (i < old.length && j < now.length) {
      const isSameExit = old.pair[i] === now.pair[j];
      if (isSameExit && old.weight[i] === now.weight[j]) {
        i++;
        j++;
      } else if (isSameExit) {
        this.successors.add(successorIn(old.pair[i++]));
        j++;
      } else {
        const pair = namesChange(now.pair[j]) ? now.pair[j++] : old.pair[i++];
        this.successors.add(successorIn(pair));
      }
    }
    this.touchFrom(old, i);
    this.touchFrom(now, j);
  }
}
