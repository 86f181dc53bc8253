import { withRoom } from '../../arrays';
import { Block, type ObservationFilter, type ScaledObservation } from '../../model/block';
import type { Observation } from '../../model/observation';
import type { Entries } from './entries';
import { exitIndex, lastIn, packExit, successorIn } from './exitIndex';
import type { ExitList } from './exitList';
import { ExitFinder } from './exits';
import type { Focus } from './focus';
import type { RouteTree } from './routeTree';
import { TimedExitFinder } from './timedExits';
import { Windows } from './timelock/windows';
import type { Traffic } from './traffic';

type Index = ReturnType<typeof exitIndex>;

/**
 * Gathers the exits of all arrivals at one entry into a block. It has a column per exit or, where
 * the timelock is seen, per exit and stretch of timelocks.
 */
export class EntryTable {
  readonly block: Block;

  private entry = -1;
  /** The entry that `solve` has left in the block, if it is still there. */
  private solved = -1;
  private readonly finder: ExitFinder | TimedExitFinder;
  private readonly windows: Windows | null;
  /** By arrival: its stretch of `exits`. */
  private readonly firstExit: Int32Array;
  private readonly endExit: Int32Array;
  /** The entry's distinct exits, packed as in the list. */
  private pairs = new Int32Array(0);
  private exitCount = 0;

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
    this.windows = timelocks && new Windows(this.block, timelocks.padding);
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

  /** For an arrival that has no exit in focus. */
  skip(arrival: number): void {
    this.firstExit[arrival] = this.endExit[arrival] = 0;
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

  /** Fills the block from arrivals that have all been followed. */
  gather(entry: number): void {
    const { firstExit, endExit } = this;
    const arrivals = this.entries.arrivalsAt(entry);
    let listed = 0;
    for (let i = 0; i < arrivals.length; i++)
      listed += endExit[arrivals[i]] - firstExit[arrivals[i]];
    const { tails, nodeCount } = this.traffic.routes.arcs;
    const distinct = Math.min(listed, tails.length + nodeCount);
    this.entry = entry;
    this.solved = -1;
    this.pairs = withRoom(this.pairs, distinct);
    if (this.windows) {
      this.windows.reset(listed, distinct);
      this.gatherByTimelock(arrivals, this.windows, exitIndex(distinct));
    } else {
      this.block.reset(listed, distinct);
      this.gatherByExit(arrivals, exitIndex(distinct));
    }
  }

  private gatherByExit(arrivals: Int32Array, { addCells, finish }: Index): void {
    const { block, exits, firstExit, endExit } = this;
    const { group } = this.entries.arrivals;
    let row = -1;
    let rowStart = 0;
    for (let i = 0; i < arrivals.length; i++) {
      const arrival = arrivals[i];
      if (group[arrival] !== row) rowStart = block.cells;
      row = group[arrival];
      if (firstExit[arrival] === endExit[arrival]) continue;
      addCells(block, row, rowStart, exits, firstExit[arrival], endExit[arrival]);
    }
    block.columns = this.exitCount = finish(this.pairs);
    for (let exit = 0; exit < block.columns; exit++) block.scale[exit] = this.scaleOf(exit);
  }

  private gatherByTimelock(
    arrivals: Int32Array,
    windows: Windows,
    { numberOf, finish }: Index,
  ): void {
    const { firstExit, endExit } = this;
    const { pair, weight, blocks } = this.exits;
    const { group, blocks: blocksSoFar } = this.entries.arrivals;
    const { rows, routes } = this.traffic;
    const { offsets, order } = rows.ofGroup;
    for (let i = 0; i < arrivals.length; i++) {
      const arrival = arrivals[i];
      for (let listed = firstExit[arrival]; listed < endExit[arrival]; listed++) {
        if (weight[listed] === 0) continue;
        const remaining = routes.backwards ? blocksSoFar[arrival] : blocks[listed];
        windows.addPayment(numberOf(pair[listed]), remaining, weight[listed]);
      }
      const own = group[arrival];
      if (i + 1 < arrivals.length && group[arrivals[i + 1]] === own) continue;
      for (let at = offsets[own]; at < offsets[own + 1]; at++) {
        windows.addRow(order[at], rows.shift[order[at]]);
      }
      windows.clearPayments();
    }
    this.exitCount = finish(this.pairs);
    windows.finish(this.exitCount, (exit) => this.scaleOf(exit));
  }

  private scaleOf(exit: number): number {
    const last = lastIn(this.pairs[exit]);
    if (last !== successorIn(this.pairs[exit])) return 1;
    return this.traffic.leafWeight[this.traffic.routes.core.placeOf[last]];
  }

  /** The column that holds an observation of this entry, or -1, and the observation's scale. */
  locate({ last, successor, timelock }: Sighting): { column: number; scale: number } {
    const { routes, far, timelocks } = this.traffic;
    const isLeaf = routes.core.isLeaf[successor];
    const exit = this.pairs
      .subarray(0, this.exitCount)
      .indexOf(packExit(last, isLeaf ? last : successor));
    const scale = (isLeaf ? far[successor] : 1) / (1 + (timelocks?.padding ?? 0));
    if (exit < 0 || !this.windows) return { column: timelock === undefined ? exit : -1, scale };
    return { column: this.windows.columnOf(exit, timelock ?? -1), scale };
  }

  /** A column's observations, with their scales multiplied by `factor`. */
  spell(column: number, factor: number, filter?: ObservationFilter): ScaledObservation[] {
    const { windows, pairs } = this;
    const { routes, far, timelocks } = this.traffic;
    const predecessor = routes.arcs.tails[this.entry];
    const first = routes.arcs.heads[this.entry];
    const exit = windows ? windows.exitOf[column] : column;
    const last = lastIn(pairs[exit]);
    const next = successorIn(pairs[exit]);
    const { least = 0, naming = null } = filter ?? {};
    const isNamed = !naming || naming[predecessor] || naming[first] || naming[last];
    const spelt: ScaledObservation[] = [];
    const add = (successor: number, weight: number) => {
      const scale = (factor * weight) / (1 + (timelocks?.padding ?? 0));
      if (scale < least || scale === 0 || !(isNamed || naming[successor])) return;
      const hops = oriented(routes, { predecessor, first, last, successor });
      if (!windows) return void spelt.push({ observation: hops, scale });
      for (let i = 0; i < windows.timelocksIn(column); i++) {
        spelt.push({ observation: { ...hops, timelock: windows.lowest[column] + i }, scale });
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

/** An observation with all four of its nodes. */
type Sighting = Observation & { last: number; successor: number };

/** Converts between the direction of the payment and that of the routes, either way. */
export function oriented({ backwards }: { backwards: boolean }, given: Observation): Sighting {
  const { predecessor, first, last = first, successor = first } = given;
  return backwards
    ? { ...given, predecessor: successor, first: last, last: first, successor: predecessor }
    : { ...given, last, successor };
}
