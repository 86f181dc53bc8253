import { withRoom } from '../../arrays';
import { Block, type ObservationFilter, type ScaledObservation } from '../../model/block';
import type { Observation } from '../../model/observation';
import type { Entries } from './entries';
import { type DistinctExits, exitIndex, lastIn, packExit, successorIn } from './exitIndex';
import type { ExitList } from './exitList';
import { ExitFinder } from './exits';
import type { Focus } from './focus';
import type { Routes } from './routes';
import type { RouteTree } from './routeTree';
import { TimedExitFinder } from './timedExits';
import { Windows } from './timelock/windows';
import type { Traffic } from './traffic';

/**
 * Gathers the exits of all arrivals at one entry into a block. It has a column per exit and, where
 * it is seen, timelock. With padding, that is a stretch of timelocks.
 */
export class EntryTable {
  readonly block: Block;

  private entry = -1;
  /** The entry that `solve` has left in the block, if it is still there. */
  private solved = -1;
  private readonly finder: ExitFinder | TimedExitFinder;
  private readonly windows: Windows | null;
  /** By arrival: its stretch of `exits`. It is empty again once it has been gathered. */
  private readonly firstExit: Int32Array;
  private readonly endExit: Int32Array;
  /** The arrivals of the entry in hand that have exits. After a click, most have none. */
  private arrivals = new Int32Array(0);
  private readonly distinct: DistinctExits = {
    count: 0,
    pair: new Int32Array(0),
    blocks: new Float64Array(0),
  };

  constructor(
    private readonly traffic: Traffic,
    private readonly entries: Entries,
    readonly exits: ExitList,
  ) {
    const { timelocks, routes, rows } = traffic;
    this.block = new Block(rows.groups);
    this.block.observationsOf = (column, filter) => this.spell(column, 1, filter);
    this.finder =
      timelocks && !routes.backwards
        ? new TimedExitFinder(traffic, timelocks, exits)
        : new ExitFinder(traffic, exits);
    this.windows = timelocks?.padding ? new Windows(this.block, timelocks.padding) : null;
    this.firstExit = new Int32Array(entries.arrivals.count);
    this.endExit = new Int32Array(entries.arrivals.count);
  }

  forget(): void {
    this.exits.length = 0;
  }

  follow(arrival: number, tree: RouteTree, focus?: Focus): void {
    const { vertex, share } = this.entries.arrivals;
    this.firstExit[arrival] = this.exits.length;
    this.finder.follow(tree, vertex[arrival], share[arrival], focus);
    this.endExit[arrival] = this.exits.length;
  }

  /** For an arrival that has the same exits as one that another table followed into this list. */
  copy(arrival: number, other: EntryTable, twin: number): void {
    this.firstExit[arrival] = other.firstExit[twin];
    this.endExit[arrival] = other.endExit[twin];
  }

  /** Fills the block for one entry on its own. */
  solve(entry: number): void {
    if (entry === this.solved) return;
    this.forget();
    const { origin } = this.entries.arrivals;
    for (const arrival of this.entries.arrivalsAt(entry)) {
      this.follow(arrival, this.traffic.routes.treeOf(origin[arrival]));
    }
    this.gather(entry);
    this.solved = entry;
  }

  /** Fills the block from those of the entry's arrivals that have been followed. */
  gather(entry: number): void {
    const count = this.listFollowed(entry);
    this.entry = entry;
    this.solved = -1;
    if (this.windows) this.gatherPadded(count, this.windows);
    else this.gatherExact(count);
    for (let i = 0; i < count; i++) this.endExit[this.arrivals[i]] = 0;
  }

  /** Fills `arrivals`, and returns their number. */
  private listFollowed(entry: number): number {
    const { firstExit, endExit } = this;
    const { offsets, order } = this.entries.byEntry;
    this.arrivals = withRoom(this.arrivals, offsets[entry + 1] - offsets[entry]);
    let count = 0;
    for (let i = offsets[entry], end = offsets[entry + 1]; i < end; i++) {
      if (firstExit[order[i]] < endExit[order[i]]) this.arrivals[count++] = order[i];
    }
    return count;
  }

  /** How many exits the arrivals have, counted once for each row of their group. */
  private countListed(count: number): number {
    const { arrivals, firstExit, endExit, entries } = this;
    const { group } = entries.arrivals;
    let listed = 0;
    for (let i = 0; i < count; i++) {
      const arrival = arrivals[i];
      listed += entries.rowsOf(group[arrival]) * (endExit[arrival] - firstExit[arrival]);
    }
    return listed;
  }

  private gatherExact(count: number): void {
    const { arrivals, block, exits, firstExit, endExit, distinct } = this;
    const all = this.entries.arrivals;
    const { group } = all;
    const { rows, routes, timelocks } = this.traffic;
    const { offsets, order } = rows.ofGroup;
    const listed = this.countListed(count);
    const { addCells, finish } = exitIndex(timelocks ? listed : mostExits(routes, listed));
    const hasOwnBlocks = this.finder instanceof TimedExitFinder;
    block.reset(listed, 0);
    for (let first = 0, end = 0; first < count; first = end) {
      const own = group[arrivals[first]];
      while (end < count && group[arrivals[end]] === own) end++;
      for (let at = offsets[own]; at < offsets[own + 1]; at++) {
        const rowStart = block.cells;
        for (let i = first; i < end; i++) {
          const arrival = arrivals[i];
          const blocks = hasOwnBlocks ? null : all.blocksOf(arrival) + rows.shift[order[at]];
          addCells(block, order[at], rowStart, exits, firstExit[arrival], endExit[arrival], blocks);
        }
      }
    }
    finish(distinct);
    block.makeRoom(0, distinct.count);
    block.columns = distinct.count;
    this.scaleColumns();
  }

  private gatherPadded(count: number, windows: Windows): void {
    const { arrivals, firstExit, endExit } = this;
    const { pair, weight, blocks } = this.exits;
    const all = this.entries.arrivals;
    const { group } = all;
    const { rows, routes } = this.traffic;
    const { offsets, order } = rows.ofGroup;
    const listed = this.countListed(count);
    const { numberOf, finish } = exitIndex(mostExits(routes, listed));
    windows.reset(listed, mostExits(routes, listed));
    for (let i = 0; i < count; i++) {
      const arrival = arrivals[i];
      for (let exit = firstExit[arrival]; exit < endExit[arrival]; exit++) {
        if (weight[exit] === 0) continue;
        const remaining = routes.backwards ? all.blocksOf(arrival) : blocks[exit];
        windows.addPayment(numberOf(pair[exit], 0), remaining, weight[exit]);
      }
      const own = group[arrival];
      if (i + 1 < count && group[arrivals[i + 1]] === own) continue;
      for (let at = offsets[own]; at < offsets[own + 1]; at++) {
        windows.addRow(order[at], rows.shift[order[at]]);
      }
      windows.clearPayments();
    }
    finish(this.distinct);
    windows.finish(this.distinct.count, (exit) => this.scaleOf(this.distinct.pair[exit]));
  }

  private scaleColumns(): void {
    const { count, pair } = this.distinct;
    const { scale } = this.block;
    for (let exit = 0; exit < count; exit++) scale[exit] = this.scaleOf(pair[exit]);
  }

  private scaleOf(pair: number): number {
    if (lastIn(pair) !== successorIn(pair)) return 1;
    return this.traffic.leafWeight[this.traffic.routes.core.placeOf[lastIn(pair)]];
  }

  /** The column that holds an observation of this entry, or -1, and the observation's scale. */
  locate({ last, successor, timelock }: Sighting): { column: number; scale: number } {
    const { routes, far, timelocks } = this.traffic;
    const { count, pair, blocks } = this.distinct;
    const isLeaf = routes.core.isLeaf[successor];
    const scale = (isLeaf ? far[successor] : 1) / (1 + (timelocks?.padding ?? 0));
    if ((timelock === undefined) !== (timelocks === null)) return { column: -1, scale };
    const wanted = packExit(last, isLeaf ? last : successor);
    const exit = pair
      .subarray(0, count)
      .findIndex(
        (own, i) => own === wanted && (this.windows !== null || blocks[i] === (timelock ?? 0)),
      );
    const column = exit >= 0 && this.windows ? this.windows.columnOf(exit, timelock ?? 0) : exit;
    return { column, scale };
  }

  /** A column's observations, with their scales multiplied by `factor`. */
  spell(column: number, factor: number, filter?: ObservationFilter): ScaledObservation[] {
    const { windows, distinct } = this;
    const { routes, far, timelocks } = this.traffic;
    const predecessor = routes.arcs.tails[this.entry];
    const first = routes.arcs.heads[this.entry];
    const exit = windows ? windows.exitOf[column] : column;
    const last = lastIn(distinct.pair[exit]);
    const next = successorIn(distinct.pair[exit]);
    const { least = 0, naming = null } = filter ?? {};
    const isNamed = !naming || naming[predecessor] || naming[first] || naming[last];
    const spelt: ScaledObservation[] = [];
    const add = (successor: number, weight: number) => {
      const scale = (factor * weight) / (1 + (timelocks?.padding ?? 0));
      if (scale < least || scale === 0 || !(isNamed || naming[successor])) return;
      const hops = oriented(routes, { predecessor, first, last, successor });
      if (!timelocks) return void spelt.push({ observation: hops, scale });
      const lowest = windows ? windows.lowest[column] : distinct.blocks[exit];
      for (let i = 0; i < (windows?.timelocksIn(column) ?? 1); i++) {
        spelt.push({ observation: { ...hops, timelock: lowest + i }, scale });
      }
    };
    if (next !== last) add(next, 1);
    else {
      const { offsets, order } = routes.core.leaves;
      const hub = routes.core.placeOf[last];
      for (let i = offsets[hub]; i < offsets[hub + 1]; i++) {
        if (order[i] !== predecessor) add(order[i], far[order[i]]);
      }
    }
    return spelt;
  }
}

/** Apart from timelocks, an exit is an arc, or an adversary's leaves. */
function mostExits({ arcs }: Routes, listed: number): number {
  return Math.min(listed, arcs.tails.length + arcs.nodeCount);
}

/** An observation with all four of its nodes. */
type Sighting = Observation & { last: number; successor: number };

/** Converts between the direction of the payment and that of the routes, either way. */
export function oriented({ backwards }: { backwards: boolean }, given: Observation): Sighting {
  const { predecessor, first, last = first, successor = first } = given;
  return backwards
    ? { ...given, predecessor: successor, first: last, last: first, successor: predecessor }
    : { ...given, last, successor };
}
