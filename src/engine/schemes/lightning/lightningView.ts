import { sum } from '../../arrays';
import { findArc } from '../../graph/digraph';
import { Block, type ObservationFilter, type ScaledObservation } from '../../model/block';
import type { Observation } from '../../model/observation';
import type { Transaction, View, WeightedPath } from '../../model/view';
import type { Random } from '../../random';
import { Entries } from './entries';
import { EntryTable, oriented } from './entryTable';
import { ExitFinder, ExitList } from './exits';
import { Payments } from './payments';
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
    const { complete } = this.traffic.routes;
    const soloWeight = this.goThroughTrees(part);
    const { offsets, order } = entries.entriesByPart;
    const solo = new Block(this.traffic.groups);
    const soloEntries: number[] = [];
    solo.reset(soloWeight.size, soloWeight.size);
    solo.observationsOf = (column, filter) => this.spellSolo(soloEntries[column], filter);
    for (const entry of order.subarray(offsets[part], offsets[part + 1])) {
      const weight = soloWeight.get(entry);
      if (weight === undefined) {
        if (complete) shared.solve(entry);
        else shared.gather(entry);
        visit(shared.block);
      } else if (weight > 0) {
        const arrival = entries.byEntry.order[entries.byEntry.offsets[entry]];
        solo.addCell(entries.arrivals.group[arrival], solo.addColumn(weight), 1);
        soloEntries.push(entry);
      }
    }
    visit(solo);
  }

  /**
   * Returns the weight of each solo entry of the part. Where trees have to be computed again, it
   * also follows the other arrivals while their tree is at hand.
   */
  private goThroughTrees(part: number): Map<number, number> {
    const { entries, shared } = this.tables;
    const { routes, reached } = this.traffic;
    const { offsets, order } = entries.arrivalsByPart;
    const soloWeight = new Map<number, number>();
    let tree: RouteTree | undefined;
    let treeOrigin = -1;
    shared.forget();
    for (let i = offsets[part]; i < offsets[part + 1]; i++) {
      const arrival = order[i];
      const entry = entries.arrivals.entry[arrival];
      const isSolo = entries.groupCount[entry] === 1;
      if (!isSolo && routes.complete) continue;
      if (entries.arrivals.vertex[arrival] === 0) {
        // The sender is a leaf of an adversary, who sees all that it sends.
        soloWeight.set(entry, reached[routes.arcs.tails[entry]]);
        continue;
      }
      if (!tree || entries.arrivals.origin[arrival] !== treeOrigin) {
        treeOrigin = entries.arrivals.origin[arrival];
        tree = routes.treeOf(treeOrigin);
      }
      if (isSolo) {
        const beyond = this.allBeyond.follow(tree, entries.arrivals.vertex[arrival], 1);
        soloWeight.set(
          entry,
          (soloWeight.get(entry) ?? 0) + entries.arrivals.share[arrival] * beyond,
        );
      } else shared.follow(arrival, tree);
    }
    return soloWeight;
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

  *unseen() {
    yield 0;
    return { actual: unseenLoad(this.traffic).own };
  }

  interceptedWith(): Float64Array {
    return interceptedWithEach(this.traffic);
  }
}
