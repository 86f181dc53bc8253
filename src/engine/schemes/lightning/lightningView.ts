import { differences, inBucket, sum } from '../../arrays';
import { findArc } from '../../graph/digraph';
import type { ObservationFilter, ScaledObservation } from '../../model/block';
import type { Observation } from '../../model/observation';
import type { BlockVisitor, Change, Transaction, View, WeightedPath } from '../../model/view';
import type { Random } from '../../random';
import type { OnShare } from '../../steps';
import { MAX_CHANGES } from './arrivals';
import { Comparison, type Side } from './comparison';
import { Entries } from './entries';
import { EntryTable, oriented } from './entryTable';
import { ExitList } from './exitList';
import { ExitFinder } from './exits';
import { divideIntoParts, type Parts } from './parts';
import { Payments } from './payments';
import { routeLoads } from './routeLoads';
import type { RouteTree } from './routeTree';
import { SoloEntries } from './soloEntries';
import type { Traffic } from './traffic';
import { interceptedWithEach, sentUnseen } from './unseenLoad';

/** Filled afresh by each part, and large, so all views take turns with one. */
const PART_EXITS = new ExitList();

/**
 * Lightning as one set of adversaries sees it, entry by entry. Routes and observations are never
 * listed. An entry that one group of senders has to itself gives the same posterior whatever the
 * exit, so only its weight is needed; the others get a block each.
 */
export class LightningView implements View {
  readonly sent: Float64Array;
  private blind: ExitFinder | undefined;
  private found: Side | undefined;
  private dealt: Parts | undefined;
  private spare: EntryTable | undefined;

  constructor(private readonly traffic: Traffic) {
    this.sent = traffic.near.map((weight, node) => weight * traffic.reached[node]);
  }

  /** Made on first use, since drawing a payment or making a greedy pick needs none of it. */
  private get tables() {
    return this.tablesAfter();
  }

  /** They are quickest to make from the entries of a like view. */
  private tablesAfter(earlier?: Entries) {
    if (!this.found) {
      const { traffic } = this;
      const entries = new Entries(traffic, earlier);
      this.found = {
        traffic,
        entries,
        shared: new EntryTable(traffic, entries, PART_EXITS),
        solo: new SoloEntries(traffic, entries),
      };
    }
    return this.found;
  }

  /** This and `single` are made on first use, since a click needs neither. */
  private get byPart(): Parts {
    this.dealt ??= divideIntoParts(this.traffic, this.tables.entries);
    return this.dealt;
  }

  /** For one entry at a time, while a part may be under way. */
  private get single(): EntryTable {
    this.spare ??= new EntryTable(this.traffic, this.tables.entries, new ExitList());
    return this.spare;
  }

  /** Null where the adversary does not see them. */
  get timelocks() {
    return this.traffic.timelocks;
  }

  get parts(): number {
    return this.byPart.count;
  }

  get roughlyIntercepted(): number {
    return Math.max(0, 1 - sum(this.sentUnseen) / sum(this.sent)) || 0;
  }

  private get sentUnseen(): Float64Array {
    const { traffic } = this;
    if (!traffic.isAdversaryAt.includes(1)) return this.sent;
    return sentUnseen(traffic, this.tables.entries.arrivals.unseen);
  }

  forEachBlock(part: number, visitor: BlockVisitor): void {
    const { entries, shared } = this.tables;
    const { arrivals } = this.byPart;
    const isByOrigin = arrivals !== null;
    if (isByOrigin) this.followByOrigin(inBucket(arrivals, part));
    const { visit, finish } = this.visitingEntries(visitor);
    for (const entry of inBucket(this.byPart.entries, part)) {
      if (isByOrigin && entries.isShared(entry)) shared.gather(entry);
      visit(entry, isByOrigin);
    }
    finish();
  }

  /** All of an origin's arrivals are followed while its tree is at hand. */
  private followByOrigin(arrivals: Int32Array): void {
    const { entries, shared, solo } = this.tables;
    const { entry, origin } = entries.arrivals;
    let held: { origin: number; tree: RouteTree } | undefined;
    const treeOf = (wanted: number) => {
      if (held?.origin !== wanted)
        held = { origin: wanted, tree: this.traffic.routes.treeOf(wanted) };
      return held.tree;
    };
    shared.forget();
    for (const arrival of arrivals) {
      if (entries.isShared(entry[arrival])) shared.follow(arrival, treeOf(origin[arrival]));
      else solo.weigh(arrival, treeOf);
    }
  }

  changeSince(earlier: View): Change | null {
    const { routes, isAdversary, timelocks } = this.traffic;
    // Timelocks that depend on the far end have a finder of their own, which takes no focus.
    const isTimed = timelocks && !routes.backwards;
    if (!(earlier instanceof LightningView) || !routes.complete || isTimed) return null;
    const changed = differences(isAdversary, earlier.traffic.isAdversary);
    if (changed.length > MAX_CHANGES) return null;
    const before = earlier.tables;
    const comparison = new Comparison([before, this.tablesAfter(before.entries)], changed);
    if (!comparison.isSmall) return null;
    return {
      views: [earlier, this],
      forEachBlock: (part, parts, visitors) => {
        const sides = [earlier, this].map((view, i) => view.visitingEntries(visitors[i]));
        comparison.forEachTouched(part, parts, (entry, isFilled) => {
          for (const side of sides) side.visit(entry, isFilled);
        });
        for (const side of sides) side.finish();
      },
    };
  }

  /** Visits the blocks of entries as they are named, and those of the solo ones at the end. */
  private visitingEntries(visitor: BlockVisitor) {
    const { entries, shared, solo } = this.tables;
    const soloEntries: number[] = [];
    const visit = (entry: number, isFilled: boolean) => {
      if (!entries.isShared(entry)) return void soloEntries.push(entry);
      if (!isFilled) shared.solve(entry);
      visitor(shared.block);
    };
    const finish = () => {
      const { block, entryOf } = solo.blockOf(soloEntries);
      block.observationsOf = (column, filter) => this.spellSolo(entryOf[column], filter);
      visitor(block);
    };
    return { visit, finish };
  }

  private spellSolo(entry: number, filter?: ObservationFilter): ScaledObservation[] {
    const { single } = this;
    single.solve(entry);
    const { block } = single;
    const { cells, column, likelihood, scale } = block;
    const spelt: ScaledObservation[] = [];
    for (let cell = 0; cell < cells; cell++) {
      for (let at = column[cell]; at < block.endOf(cell); at++) {
        if (likelihood[cell] * scale[at] < (filter?.least ?? 0)) continue;
        for (const one of single.spell(at, likelihood[cell], filter)) spelt.push(one);
      }
    }
    return spelt;
  }

  jointWeights(observation: Observation): Float64Array {
    const { routes, near } = this.traffic;
    const seen = oriented(routes, observation);
    const { predecessor, first, last, successor } = seen;
    const weights = new Float64Array(near.length);
    const entry = findArc(routes.arcs, predecessor, first);
    if (entry < 0 || successor === predecessor || findArc(routes.arcs, last, successor) < 0) {
      return weights;
    }
    const { single } = this;
    single.solve(entry);
    const { column: wanted, scale } = single.locate(seen);
    const { block } = single;
    const { cells, group, column, likelihood } = block;
    const { offsets, order } = block.groups.members;
    for (let cell = 0; cell < cells; cell++) {
      if (wanted < column[cell] || wanted >= block.endOf(cell)) continue;
      for (const node of order.subarray(offsets[group[cell]], offsets[group[cell] + 1])) {
        weights[node] = near[node] * likelihood[cell] * scale;
      }
    }
    return weights;
  }

  paths(observation: Observation, sought: number, limit: number): WeightedPath[] {
    if (this.sent[sought] === 0) return [];
    return new Payments(this.traffic, sought).causing(observation, limit);
  }

  draw(random: Random, sought: number): Transaction {
    this.blind ??= new ExitFinder(this.traffic, new ExitList(), true);
    return new Payments(this.traffic, sought).draw(random, this.blind);
  }

  loadsOf(sought: number) {
    return routeLoads(this.traffic, sought);
  }

  *unseen() {
    yield 0;
    return { actual: this.sentUnseen };
  }

  interceptedWith(report?: OnShare): Float64Array {
    return interceptedWithEach(this.traffic, report);
  }
}
