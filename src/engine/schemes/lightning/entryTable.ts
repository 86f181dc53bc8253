import { withRoom } from '../../arrays';
import { Block, type ObservationFilter, type ScaledObservation } from '../../model/block';
import type { Observation } from '../../model/observation';
import type { Entries } from './entries';
import { ExitIndex, packExit } from './exitIndex';
import { ExitFinder, type ExitList } from './exits';
import type { Focus } from './focus';
import type { RouteTree } from './routeTree';
import { TimedExitFinder } from './timedExits';
import { Windows } from './timelock/windows';
import type { Traffic } from './traffic';

/**
 * Gathers the exits of all arrivals at one entry into a block. It has a column per exit or, where
 * the timelock is seen, per exit and stretch of timelocks.
 */
export class EntryTable {
  readonly block: Block;
  entry = -1;

  private isPartial = false;
  private readonly finder: ExitFinder | TimedExitFinder;
  private readonly index: ExitIndex;
  private readonly windows: Windows | null;
  /** By arrival: its stretch of `exits`. */
  private readonly firstExit: Int32Array;
  private readonly endExit: Int32Array;
  /** By column. */
  private latestCell = new Int32Array(0);

  constructor(
    private readonly traffic: Traffic,
    private readonly entries: Entries,
    private readonly exits: ExitList,
  ) {
    const { timelocks, routes, rows, near } = traffic;
    this.block = new Block(rows.groups);
    this.block.observationsOf = (column, filter) => this.spell(column, 1, filter);
    this.finder =
      timelocks && !routes.backwards
        ? new TimedExitFinder(traffic, timelocks, exits)
        : new ExitFinder(traffic, exits);
    this.index = new ExitIndex(near.length);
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
    if (focus) this.exits.keep(focus, this.firstExit[arrival]);
    this.endExit[arrival] = this.exits.length;
  }

  /** Fills the block for one entry on its own: all of it, or the exits in focus. */
  solve(entry: number, focus?: Focus): void {
    if (entry === this.entry && !focus && !this.isPartial) return;
    this.isPartial = focus !== undefined;
    this.forget();
    const { origin } = this.entries.arrivals;
    for (const arrival of this.entries.arrivalsAt(entry)) {
      this.follow(arrival, this.traffic.routes.treeOf(origin[arrival]), focus);
    }
    this.gather(entry);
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
    this.index.reset(distinct);
    this.entry = entry;
    if (this.windows) {
      this.windows.reset(listed, distinct);
      this.gatherByTimelock(arrivals, this.windows);
    } else {
      this.block.reset(listed, distinct);
      this.latestCell = withRoom(this.latestCell, distinct);
      this.gatherByExit(arrivals);
    }
  }

  private gatherByExit(arrivals: Int32Array): void {
    const { block, firstExit, endExit } = this;
    const { group } = this.entries.arrivals;
    let rowStart = 0;
    for (let i = 0; i < arrivals.length; i++) {
      const arrival = arrivals[i];
      if (i > 0 && group[arrival] !== group[arrivals[i - 1]]) rowStart = block.cells;
      this.addCells(group[arrival], rowStart, firstExit[arrival], endExit[arrival]);
    }
    block.columns = this.index.count;
    for (let exit = 0; exit < block.columns; exit++) block.scale[exit] = this.scaleOf(exit);
  }

  private addCells(row: number, rowStart: number, firstExit: number, endExit: number): void {
    const { pair, weight } = this.exits;
    const { block, index, latestCell } = this;
    const { group, column: columnOf, likelihood } = block;
    let { cells } = block;
    for (let exit = firstExit; exit < endExit; exit++) {
      const value = weight[exit];
      if (value === 0) continue;
      let column = index.find(pair[exit]);
      if (column < 0) column = index.add(pair[exit]);
      else if (latestCell[column] >= rowStart) {
        likelihood[latestCell[column]] += value;
        continue;
      }
      latestCell[column] = cells;
      columnOf[cells] = column;
      likelihood[cells++] = value;
    }
    group.fill(row, block.cells, cells);
    block.cells = cells;
  }

  private gatherByTimelock(arrivals: Int32Array, windows: Windows): void {
    const { index, firstExit, endExit } = this;
    const { pair, weight, blocks } = this.exits;
    const { group, blocks: blocksSoFar } = this.entries.arrivals;
    const { rows, routes } = this.traffic;
    const { offsets, order } = rows.ofGroup;
    for (let i = 0; i < arrivals.length; i++) {
      const arrival = arrivals[i];
      for (let listed = firstExit[arrival]; listed < endExit[arrival]; listed++) {
        if (weight[listed] === 0) continue;
        const known = index.find(pair[listed]);
        const remaining = routes.backwards ? blocksSoFar[arrival] : blocks[listed];
        windows.addPayment(known < 0 ? index.add(pair[listed]) : known, remaining, weight[listed]);
      }
      const own = group[arrival];
      if (i + 1 < arrivals.length && group[arrivals[i + 1]] === own) continue;
      for (let at = offsets[own]; at < offsets[own + 1]; at++) {
        windows.addRow(order[at], rows.shift[order[at]]);
      }
      windows.clearPayments();
    }
    windows.finish(index.count, (exit) => this.scaleOf(exit));
  }

  private scaleOf(exit: number): number {
    const { leafWeight, routes } = this.traffic;
    const last = this.index.lastOf(exit);
    return last === this.index.successorOf(exit) ? leafWeight[routes.core.placeOf[last]] : 1;
  }

  /** The column that holds an observation of this entry, or -1, and the observation's scale. */
  locate({ last, successor, timelock }: Sighting): { column: number; scale: number } {
    const { routes, far, timelocks } = this.traffic;
    const isLeaf = routes.core.isLeaf[successor];
    const exit = this.index.find(packExit(last, isLeaf ? last : successor));
    const scale = (isLeaf ? far[successor] : 1) / (1 + (timelocks?.padding ?? 0));
    if (exit < 0 || !this.windows) return { column: timelock === undefined ? exit : -1, scale };
    return { column: this.windows.columnOf(exit, timelock ?? -1), scale };
  }

  /** A column's observations, with their scales multiplied by `factor`. */
  spell(column: number, factor: number, filter?: ObservationFilter): ScaledObservation[] {
    const { windows, index } = this;
    const { routes, far, timelocks } = this.traffic;
    const predecessor = routes.arcs.tails[this.entry];
    const first = routes.arcs.heads[this.entry];
    const exit = windows ? windows.exitOf[column] : column;
    const last = index.lastOf(exit);
    const next = index.successorOf(exit);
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
