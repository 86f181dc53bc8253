import type { Entries } from './entries';
import type { EntryTable } from './entryTable';
import { successorIn } from './exitIndex';
import { Focus } from './focus';
import type { SoloEntries } from './soloEntries';
import type { Traffic } from './traffic';
import { pairArrivals } from './twins';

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
  /** By side and arrival: its twin on the other side, or -1. */
  private readonly twins: Int32Array[];
  /** By origin: the changed places in its tree, and the links that lead to them. */
  private readonly changesIn: number[][] = [];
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
  }

  /** False where many arrivals are new or gone, or where ties leave a focus nothing to skip. */
  get isSmall(): boolean {
    let all = 0;
    let walked = 0;
    for (let side = 0; side < 2; side++) {
      const { count, beyond } = this.sides[side].entries.arrivals;
      const twins = this.twins[side];
      for (let arrival = 0; arrival < count; arrival++) {
        all += beyond[arrival];
        if (twins[arrival] < 0) walked += beyond[arrival];
      }
    }
    walked += all * this.sides[0].traffic.routes.tiedShare ** 2;
    return walked <= Math.max(FEW_VERTICES, MAX_SHARE_WALKED * all);
  }

  /**
   * Of the entries whose number leaves the remainder `part`. One that several groups share on both
   * sides comes with both tables filled, for just the successors whose exits may differ.
   */
  forEachTouched(part: number, parts: number, visit: (entry: number, isFilled: boolean) => void) {
    const [old, now] = this.sides.map(({ entries }) => entries.groupCount);
    const isTouched = new Uint8Array(old.length);
    const leadsToChange = this.findWaysToChange();
    const [oldEntry, newEntry] = this.sides.map(({ entries }) => entries.arrivals.entry);
    touchWhere(isTouched, oldEntry, leadsToChange, 1);
    touchWhere(isTouched, oldEntry, this.twins[0], -1);
    touchWhere(isTouched, newEntry, this.twins[1], -1);
    for (let entry = part; entry < old.length; entry += parts) {
      if (old[entry] === 1) this.carrySoloWeights(entry, leadsToChange);
      if (!isTouched[entry]) continue;
      // An entry of a single group is one column, and so has no exits to tell apart.
      const isShared = old[entry] > 1 && now[entry] > 1;
      if (isShared) this.fill(entry, leadsToChange);
      visit(entry, isShared);
    }
  }

  /** By arrival of the first side: 1 if a changed node lies beyond it. */
  private findWaysToChange(): Uint8Array {
    const [{ traffic, entries }] = this.sides;
    const { count, first, vertex, size } = entries.arrivals;
    const leads = new Uint8Array(count);
    for (let origin = 0; origin + 1 < first.length; origin++) {
      const [start, end] = [first[origin], first[origin + 1]];
      if (start === end) continue;
      const changes = this.onChange.verticesIn(traffic.routes.treeOf(origin));
      this.changesIn[origin] = changes;
      for (const change of changes) {
        // One test for both ends of the subtree: read as unsigned, a negative distance is huge.
        for (let i = start; i < end; i++) leads[i] |= +((change - vertex[i]) >>> 0 < size[i]);
      }
    }
    return leads;
  }

  /** Twins with an entry to themselves take over their weight, corrected if they lead to a change. */
  private carrySoloWeights(entry: number, leadsToChange: Uint8Array): void {
    const [old, now] = this.sides;
    const { byEntry, arrivals } = old.entries;
    for (let i = byEntry.offsets[entry]; i < byEntry.offsets[entry + 1]; i++) {
      const arrival = byEntry.order[i];
      const twin = this.twins[0][arrival];
      if (twin < 0) continue;
      if (!leadsToChange[arrival]) now.solo.inherit(twin, old.solo, arrival);
      else now.solo.correct(twin, old.solo, arrival, this.changesIn[arrivals.origin[arrival]]);
    }
  }

  private fill(entry: number, leadsToChange: Uint8Array): void {
    const { successors, hubs, sides } = this;
    const { exits } = sides[0].shared;
    exits.length = 0;
    successors.clear();
    this.followChanges(entry, leadsToChange);
    const focus =
      successors.size > 0 ? this.onTouched.set([...successors, ...hubs]) : this.onChange;
    if (successors.size > 0) this.followTwins(entry, leadsToChange, focus);
    exits.keep(focus);
    for (const { shared } of sides) shared.gather(entry);
  }

  /** Lists the exits that name a changed node, and notes the successors of others that differ. */
  private followChanges(entry: number, leadsToChange: Uint8Array): void {
    const [old, now] = this.sides;
    for (let side = 0; side < 2; side++) {
      const { traffic, entries, shared } = this.sides[side];
      const { byEntry, arrivals } = entries;
      const twins = this.twins[side];
      for (let i = byEntry.offsets[entry]; i < byEntry.offsets[entry + 1]; i++) {
        const arrival = byEntry.order[i];
        const twin = twins[arrival];
        if (twin >= 0 && side === 1) continue;
        if (twin >= 0 && !leadsToChange[arrival]) {
          old.shared.skip(arrival);
          now.shared.skip(twin);
          continue;
        }
        const origin = arrivals.origin[arrival];
        const tree = traffic.routes.treeOf(origin);
        const focus = twin < 0 ? undefined : this.onChange.aimAt(this.changesIn[origin]);
        const first = shared.exits.length;
        shared.follow(arrival, tree, focus);
        const middle = shared.exits.length;
        if (twin >= 0) now.shared.follow(twin, tree, focus);
        this.touchUnequal(first, middle);
      }
    }
  }

  /** Twins share one search for the focus and, unless they lead to a change, their exits too. */
  private followTwins(entry: number, leadsToChange: Uint8Array, focus: Focus): void {
    const [old, now] = this.sides;
    const { byEntry, arrivals } = old.entries;
    for (let i = byEntry.offsets[entry]; i < byEntry.offsets[entry + 1]; i++) {
      const arrival = byEntry.order[i];
      const twin = this.twins[0][arrival];
      if (twin < 0) continue;
      const tree = old.traffic.routes.treeOf(arrivals.origin[arrival]);
      if (!focus.aim(tree, arrivals.vertex[arrival])) continue;
      old.shared.follow(arrival, tree, focus);
      if (leadsToChange[arrival]) now.shared.follow(twin, tree, focus);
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

/** Marks the entry of each arrival that has this value. */
function touchWhere(
  isTouched: Uint8Array,
  entry: Int32Array,
  values: Uint8Array | Int32Array,
  value: number,
): void {
  for (let i = values.indexOf(value); i >= 0; i = values.indexOf(value, i + 1)) {
    isTouched[entry[i]] = 1;
  }
}
