import { type Buckets, differences, sum } from '../../arrays';
import { findArc } from '../../graph/digraph';
import { Block, type ObservationFilter, type ScaledObservation } from '../../model/block';
import type { Observation } from '../../model/observation';
import type { BlockVisitor, Change, Transaction, View, WeightedPath } from '../../model/view';
import type { Random } from '../../random';
import { MAX_CHANGES } from './arrivals';
import { Comparison } from './comparison';
import { Entries } from './entries';
import { EntryTable, oriented } from './entryTable';
import { ExitFinder, ExitList } from './exits';
import type { Focus } from './focus';
import { Payments } from './payments';
import { routeLoads } from './routeLoads';
import type { RouteTree } from './routeTree';
import type { Traffic } from './traffic';
import { interceptedWithEach, unseenLoad } from './unseenLoad';

/** Filled afresh by each part, and large, so all views take turns with one. */
const PART_EXITS = new ExitList();

/**
 * Lightning as one set of adversaries sees it, entry by entry. Routes and observations are never
 * listed. An entry that one group of senders has to itself gives the same posterior whatever the
 * exit, so only its weight is needed; the others get a block each.
 */
export class LightningView implements View {
  readonly sent: Float64Array;
  private readonly allBeyond: ExitFinder;
  private found: { entries: Entries; shared: EntryTable; single: EntryTable } | undefined;

  constructor(private readonly traffic: Traffic) {
    this.sent = traffic.near.map((weight, node) => weight * traffic.reached[node]);
    this.allBeyond = new ExitFinder(traffic, new ExitList(), true);
  }

  /** Made on first use, since drawing a payment or making a greedy pick needs none of it. */
  private get tables() {
    if (!this.found) {
      const entries = new Entries(this.traffic);
      const shared = new EntryTable(this.traffic, entries, PART_EXITS);
      const single = new EntryTable(this.traffic, entries, new ExitList());
      this.found = { entries, shared, single };
    }
    return this.found;
  }

  /** Null where the adversary does not see them. */
  get timelocks() {
    return this.traffic.timelocks;
  }

  get parts(): number {
    return this.tables.entries.parts;
  }

  get roughlyIntercepted(): number {
    const { total } = this.traffic.groups;
    const unseen = this.tables.entries.arrivals.unseen.map((paid, origin) => paid * total[origin]);
    return Math.max(0, 1 - sum(unseen) / sum(this.sent)) || 0;
  }

  forEachBlock(part: number, visit: (block: Block) => void): void {
    const { entries, shared } = this.tables;
    const { routes } = this.traffic;
    const inPart = ({ offsets, order }: Buckets) =>
      order.subarray(offsets[part], offsets[part + 1]);
    const soloWeight = new Map<number, number>();
    let tree: RouteTree | undefined;
    let treeOrigin = -1;
    shared.forget();
    // Where trees have to be computed again, all arrivals are followed while their tree is at hand.
    for (const arrival of inPart(entries.byPart.arrivals)) {
      const isSolo = entries.groupCount[entries.arrivals.entry[arrival]] === 1;
      if (!isSolo && routes.complete) continue;
      if (entries.arrivals.origin[arrival] !== treeOrigin) tree = undefined;
      treeOrigin = entries.arrivals.origin[arrival];
      const treeOf = () => (tree ??= routes.treeOf(treeOrigin));
      if (isSolo) this.weighSolo(arrival, treeOf, soloWeight);
      else shared.follow(arrival, treeOf());
    }
    for (const entry of inPart(entries.byPart.entries)) {
      if (soloWeight.has(entry)) continue;
      if (routes.complete) shared.solve(entry);
      else shared.gather(entry);
      visit(shared.block);
    }
    visit(this.soloBlock(soloWeight));
  }

  changeSince(earlier: View): Change | null {
    const { routes, isAdversary, timelocks } = this.traffic;
    // Timelocks that depend on the far end have a finder of their own, which takes no focus.
    const isTimed = timelocks && !routes.backwards;
    if (!(earlier instanceof LightningView) || !routes.complete || isTimed) return null;
    const changed = differences(isAdversary, earlier.traffic.isAdversary);
    if (changed.length > MAX_CHANGES) return null;
    const side = ({ traffic, tables }: LightningView) => ({ traffic, entries: tables.entries });
    const comparison = new Comparison([side(earlier), side(this)], changed);
    if (!comparison.isSmall) return null;
    return {
      views: [earlier, this],
      forEachBlock: (part, parts, visitors) => {
        const sides = [earlier, this].map((view, i) => view.visitingEntries(visitors[i]));
        comparison.forEachTouched(part, parts, (entry, focus) => {
          for (const side of sides) side.visit(entry, focus);
        });
        for (const side of sides) side.finish();
      },
    };
  }

  /** Visits the blocks of entries as they are named, and those of the solo ones at the end. */
  private visitingEntries(visitor: BlockVisitor) {
    const { entries, shared } = this.tables;
    const { routes } = this.traffic;
    const soloWeight = new Map<number, number>();
    const visit = (entry: number, focus?: Focus) => {
      if (entries.groupCount[entry] > 1) {
        shared.solve(entry, focus);
        visitor(shared.block);
        return;
      }
      for (const arrival of entries.arrivalsAt(entry)) {
        this.weighSolo(arrival, () => routes.treeOf(entries.arrivals.origin[arrival]), soloWeight);
      }
    };
    return { visit, finish: () => visitor(this.soloBlock(soloWeight)) };
  }

  /** Adds what an arrival pays to the weight of its entry. */
  private weighSolo(arrival: number, treeOf: () => RouteTree, weights: Map<number, number>): void {
    const { routes, reached } = this.traffic;
    const { arrivals } = this.tables.entries;
    const entry = arrivals.entry[arrival];
    const vertex = arrivals.vertex[arrival];
    // At the root, the sender is a leaf of an adversary, who sees all that it sends.
    const beyond =
      vertex === 0 ? reached[routes.arcs.tails[entry]] : this.allBeyond.follow(treeOf(), vertex, 1);
    weights.set(entry, (weights.get(entry) ?? 0) + arrivals.share[arrival] * beyond);
  }

  /** A column for each entry that has a weight. */
  private soloBlock(weights: Map<number, number>): Block {
    const { arrivals, byEntry } = this.tables.entries;
    const block = new Block(this.traffic.groups);
    const entryOf: number[] = [];
    block.reset(weights.size, weights.size);
    block.observationsOf = (column, filter) => this.spellSolo(entryOf[column], filter);
    for (const [entry, weight] of weights) {
      if (weight === 0) continue;
      const arrival = byEntry.order[byEntry.offsets[entry]];
      block.addCell(arrivals.group[arrival], block.addColumn(weight), 1);
      entryOf.push(entry);
    }
    return block;
  }

  private spellSolo(entry: number, filter?: ObservationFilter): ScaledObservation[] {
    const { single } = this.tables;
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
    const { single } = this.tables;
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
    return new Payments(this.traffic, sought).draw(random, this.allBeyond);
  }

  loadsOf(sought: number) {
    return routeLoads(this.traffic, sought);
  }

  *unseen() {
    yield 0;
    return { actual: unseenLoad(this.traffic).own };
  }

  interceptedWith(): Float64Array {
    return interceptedWithEach(this.traffic);
  }
}
