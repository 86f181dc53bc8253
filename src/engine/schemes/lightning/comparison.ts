import { type Buckets, sum } from '../../arrays';
import { latestPer } from '../../memo';
import type { Entries } from './entries';
import type { EntryTable } from './entryTable';
import { successorIn } from './exitIndex';
import { Focus } from './focus';
import type { Routes } from './routes';
import type { SoloEntries } from './soloEntries';
import type { Traffic } from './traffic';
import { pairArrivals, type Twins } from './twins';

/** A set of adversaries, with where payments first meet them. Both sides' tables share a list. */
export interface Side {
  traffic: Traffic;
  entries: Entries;
  shared: EntryTable;
  solo: SoloEntries;
}

/** Past this share of all vertices, walked in full, a pass over everything is as quick. */
const MAX_SHARE_WALKED = 0.15;
/** So few vertices take no time either way. */
const FEW_VERTICES = 1e5;

/** A node that has been clicked is often clicked again soon. */
const latestSearches = latestPer<Routes, Buckets>(8);

/**
 * Finds the observations that differ between two sets of adversaries. An arrival that only one
 * side has touches all of its exits. One that both have, but that leads on to a changed node, is
 * followed towards that node on both sides, and touches the exits that come out differently.
 */
export class Comparison {
  /** The changed nodes, with its hub in place of each leaf. */
  private readonly hubs: number[];
  private readonly onChange: Focus;
  private readonly onTouched: Focus;
  private readonly twins: Twins;
  /** By side and arrival: 1 if it has no twin or, on the first side, if it leads to a change. */
  private readonly isAffected: Uint8Array[];
  private found: Buckets | undefined;
  /** Of the entry in hand: the successors, beside the changed nodes, whose exits may differ. */
  private readonly successors = new Set<number>();

  constructor(
    private readonly sides: [Side, Side],
    changed: number[],
  ) {
    const { core, origins } = sides[0].traffic.routes;
    this.hubs = [...new Set(changed.map((node) => core.nodeAt[core.placeOf[node]]))];
    const relays = changed.filter((node) => !core.isLeaf[node]);
    this.onChange = new Focus(core, relays).set(this.hubs);
    this.onTouched = new Focus(core, relays);
    const [old, now] = sides.map(({ entries }) => entries.arrivals);
    const changedOrigins = new Set(changed.map((node) => origins.originOf[node]));
    this.twins = pairArrivals(old, now, changedOrigins);
    this.isAffected = [old, now].map(({ count }) => new Uint8Array(count));
  }

  /** False where many arrivals are new or gone, or where ties leave a focus nothing to skip. */
  get isSmall(): boolean {
    const arrivals = this.sides.map(({ entries }) => entries.arrivals);
    const all = sum(arrivals.map(({ beyond, count }) => sum(beyond.subarray(0, count))));
    let walked = all * this.sides[0].traffic.routes.tiedShare ** 2;
    this.twins.unpaired.forEach((unpaired, side) => {
      for (const arrival of unpaired) walked += arrivals[side].beyond[arrival];
    });
    return walked <= Math.max(FEW_VERTICES, MAX_SHARE_WALKED * all);
  }

  /**
   * Of the entries whose number leaves the remainder `part`. One that several groups share on both
   * sides comes with both tables filled, for just the successors whose exits may differ.
   */
  forEachTouched(part: number, parts: number, visit: (entry: number, isFilled: boolean) => void) {
    const [old, now] = this.sides;
    const isTouched = this.findAffected();
    now.solo.inherit(old.solo, this.twins.twinOf, this.isAffected[0]);
    for (let entry = isTouched.indexOf(1); entry >= 0; entry = isTouched.indexOf(1, entry + 1)) {
      if (entry % parts !== part) continue;
      // An entry of a single group is one column, and so has no exits to tell apart.
      const wasShared = old.entries.isShared(entry);
      const isFilled = wasShared && now.entries.isShared(entry);
      if (isFilled) this.fill(entry);
      else if (!wasShared) this.correctSoloWeights(entry);
      visit(entry, isFilled);
    }
  }

  /** Fills `isAffected`, and returns a 1 for the entry of each such arrival. */
  private findAffected(): Uint8Array {
    const { routes } = this.sides[0].traffic;
    const isTouched = new Uint8Array(routes.arcs.heads.length);
    const affected = [this.findWaysToChange(), []];
    this.sides.forEach(({ entries }, side) => {
      for (const arrival of this.twins.unpaired[side].concat(affected[side])) {
        this.isAffected[side][arrival] = isTouched[entries.arrivals.entry[arrival]] = 1;
      }
    });
    return isTouched;
  }

  /** By origin: the changed places in its tree, and the links that lead to them. */
  private get changesIn(): Buckets {
    const { routes } = this.sides[0].traffic;
    this.found ??= latestSearches(routes, this.hubs, () => this.onChange.searchAll(routes));
    return this.found;
  }

  /** The arrivals of the first side beyond which a changed node lies. */
  private findWaysToChange(): number[] {
    const { first, vertex, size } = this.sides[0].entries.arrivals;
    const { offsets, order } = this.changesIn;
    const ways: number[] = [];
    for (let origin = 0; origin + 1 < first.length; origin++) {
      for (let at = offsets[origin]; at < offsets[origin + 1]; at++) {
        const change = order[at];
        for (let i = first[origin], end = first[origin + 1]; i < end; i++) {
          // One test for both ends of the subtree: read as unsigned, a negative distance is huge.
          if ((change - vertex[i]) >>> 0 < size[i]) ways.push(i);
        }
      }
    }
    return ways;
  }

  private correctSoloWeights(entry: number): void {
    const [old, now] = this.sides;
    const { byEntry } = old.entries;
    for (let i = byEntry.offsets[entry]; i < byEntry.offsets[entry + 1]; i++) {
      const arrival = byEntry.order[i];
      const twin = this.twins.twinOf[arrival];
      if (twin < 0 || !this.isAffected[0][arrival]) continue;
      now.solo.correct(twin, old.solo, arrival, this.changesIn);
    }
  }

  private fill(entry: number): void {
    const { successors, hubs, sides } = this;
    for (const { shared } of sides) shared.forget();
    successors.clear();
    this.followChanges(entry, 0);
    this.followChanges(entry, 1);
    const focus =
      successors.size > 0 ? this.onTouched.set([...successors, ...hubs]) : this.onChange;
    if (successors.size > 0) this.followTwins(entry, focus);
    sides[0].shared.exits.keep(focus);
    for (const { shared } of sides) shared.gather(entry);
  }

  /** Lists the exits that name a changed node, and notes the successors of others that differ. */
  private followChanges(entry: number, side: number): void {
    const { traffic, entries, shared } = this.sides[side];
    const { byEntry, arrivals } = entries;
    const isAffected = this.isAffected[side];
    for (let i = byEntry.offsets[entry]; i < byEntry.offsets[entry + 1]; i++) {
      const arrival = byEntry.order[i];
      if (!isAffected[arrival]) continue;
      const twin = side === 0 ? this.twins.twinOf[arrival] : -1;
      const origin = arrivals.origin[arrival];
      const tree = traffic.routes.treeOf(origin);
      const focus = twin < 0 ? undefined : this.onChange.aimAt(this.changesIn, origin);
      const first = shared.exits.length;
      shared.follow(arrival, tree, focus);
      const middle = shared.exits.length;
      if (twin >= 0) this.sides[1].shared.follow(twin, tree, focus);
      this.touchUnequal(first, middle);
    }
  }

  /** Twins share one search for the focus and, unless they lead to a change, their exits too. */
  private followTwins(entry: number, focus: Focus): void {
    const [old, now] = this.sides;
    const { byEntry, arrivals } = old.entries;
    for (let i = byEntry.offsets[entry]; i < byEntry.offsets[entry + 1]; i++) {
      const arrival = byEntry.order[i];
      const twin = this.twins.twinOf[arrival];
      if (twin < 0) continue;
      const tree = old.traffic.routes.treeOf(arrivals.origin[arrival]);
      if (!focus.aim(tree, arrivals.vertex[arrival])) continue;
      old.shared.follow(arrival, tree, focus);
      if (this.isAffected[0][arrival]) now.shared.follow(twin, tree, focus);
      else now.shared.copy(twin, old.shared, arrival);
    }
  }

  /**
   * Compares the exits from `first` to `middle` with those after them. The two lists are in step,
   * but for the exits that name a changed node, which are in focus anyway.
   */
  private touchUnequal(first: number, middle: number): void {
    const { pair, weight, length } = this.sides[0].shared.exits;
    const touch = (exit: number) => {
      if (!this.onChange.wants(pair[exit])) this.successors.add(successorIn(pair[exit]));
    };
    let i = first;
    let j = middle;
    while (i < middle && j < length) {
      if (this.onChange.wants(pair[j])) j++;
      else if (pair[i] !== pair[j]) touch(i++);
      else {
        if (weight[i] !== weight[j]) touch(i);
        i++;
        j++;
      }
    }
    while (i < middle) touch(i++);
    while (j < length) touch(j++);
  }
}
