import { withRoom } from '../../arrays';
import { Block, type ObservationFilter, type ScaledObservation } from '../../model/block';
import type { Observation } from '../../model/observation';
import type { Entries } from './entries';
import { ExitFinder, type ExitList } from './exits';
import type { Traffic } from './traffic';

const NODE_MASK = 2 ** 16 - 1;

/** Gathers the exits of all arrivals at one entry into a block, with a column per exit. */
export class EntryTable {
  readonly block: Block;
  entry = -1;

  private readonly finder: ExitFinder;
  /** By arrival: its stretch of `exits`. */
  private readonly firstExit: Int32Array;
  private readonly endExit: Int32Array;
  /** By successor, its latest column; by column, the one before with the same successor. */
  private readonly latestColumn: Int32Array;
  private earlierColumn = new Int32Array(0);
  private pairOf = new Int32Array(0);
  private latestCell = new Int32Array(0);

  constructor(
    private readonly traffic: Traffic,
    private readonly entries: Entries,
    private readonly exits: ExitList,
  ) {
    this.block = new Block(traffic.groups);
    this.block.observationsOf = (column, filter) => this.spell(column, 1, filter);
    this.finder = new ExitFinder(traffic, exits);
    this.firstExit = new Int32Array(entries.arrivals.count);
    this.endExit = new Int32Array(entries.arrivals.count);
    this.latestColumn = new Int32Array(traffic.near.length).fill(-1);
  }

  forget(): void {
    this.exits.length = 0;
  }

  follow(
    arrival: number,
    tree = this.traffic.routes.treeOf(this.entries.arrivals.origin[arrival]),
  ): void {
    this.firstExit[arrival] = this.exits.length;
    this.finder.follow(
      tree,
      this.entries.arrivals.vertex[arrival],
      this.entries.arrivals.share[arrival],
    );
    this.endExit[arrival] = this.exits.length;
  }

  /** Fills the block for one entry on its own. */
  solve(entry: number): void {
    if (entry === this.entry) return;
    this.forget();
    for (const arrival of this.arrivalsAt(entry)) this.follow(arrival);
    this.gather(entry);
  }

  /** Fills the block from arrivals that have all been followed. */
  gather(entry: number): void {
    const { block, latestColumn, firstExit, endExit } = this;
    for (let column = 0; column < block.columns; column++)
      latestColumn[this.pairOf[column] & NODE_MASK] = -1;
    const arrivals = this.arrivalsAt(entry);
    let room = 0;
    for (let i = 0; i < arrivals.length; i++) room += endExit[arrivals[i]] - firstExit[arrivals[i]];
    const { tails, nodeCount } = this.traffic.routes.arcs;
    const columns = Math.min(room, tails.length + nodeCount);
    block.reset(room, columns);
    if (columns > this.pairOf.length) {
      this.earlierColumn = withRoom(this.earlierColumn, columns);
      this.pairOf = withRoom(this.pairOf, columns);
      this.latestCell = withRoom(this.latestCell, columns);
    }
    this.entry = entry;

    const { group } = this.entries.arrivals;
    let rowStart = 0;
    for (let i = 0; i < arrivals.length; i++) {
      const arrival = arrivals[i];
      if (i > 0 && group[arrival] !== group[arrivals[i - 1]]) rowStart = block.cells;
      this.addCells(group[arrival], rowStart, firstExit[arrival], endExit[arrival]);
    }
    this.scaleColumns();
  }

  private addCells(row: number, rowStart: number, firstExit: number, endExit: number): void {
    const { pair, weight } = this.exits;
    const { block, latestColumn, earlierColumn, pairOf, latestCell } = this;
    const { group, column: columnOf, likelihood } = block;
    let { cells, columns } = block;
    for (let exit = firstExit; exit < endExit; exit++) {
      const wanted = pair[exit];
      const value = weight[exit];
      if (value === 0) continue;
      const latest = latestColumn[wanted & NODE_MASK];
      let column = latest;
      while (column >= 0 && pairOf[column] !== wanted) column = earlierColumn[column];
      if (column < 0) {
        column = columns++;
        pairOf[column] = wanted;
        earlierColumn[column] = latest;
        latestColumn[wanted & NODE_MASK] = column;
      } else if (latestCell[column] >= rowStart) {
        likelihood[latestCell[column]] += value;
        continue;
      }
      latestCell[column] = cells;
      columnOf[cells] = column;
      likelihood[cells++] = value;
    }
    group.fill(row, block.cells, cells);
    block.cells = cells;
    block.columns = columns;
  }

  private scaleColumns(): void {
    const { pairOf } = this;
    const { columns, scale } = this.block;
    const { leafWeight, routes } = this.traffic;
    for (let column = 0; column < columns; column++) {
      const last = pairOf[column] >>> 16;
      scale[column] =
        last === (pairOf[column] & NODE_MASK) ? leafWeight[routes.core.placeOf[last]] : 1;
    }
  }

  /** The column that holds an exit, or -1. */
  columnOf(last: number, successor: number): number {
    const key = this.traffic.routes.core.isLeaf[successor] ? last : successor;
    let column = this.latestColumn[key];
    while (column >= 0 && this.pairOf[column] >>> 16 !== last) column = this.earlierColumn[column];
    return column;
  }

  /** A column's observations, with their scales multiplied by `factor`. */
  spell(column: number, factor: number, filter?: ObservationFilter): ScaledObservation[] {
    const { routes } = this.traffic;
    const predecessor = routes.arcs.tails[this.entry];
    const first = routes.arcs.heads[this.entry];
    const last = this.pairOf[column] >>> 16;
    const next = this.pairOf[column] & NODE_MASK;
    const { least = 0, naming = null } = filter ?? {};
    const isNamed = !naming || naming[predecessor] || naming[first] || naming[last];
    const spelt: ScaledObservation[] = [];
    const add = (successor: number, scale: number) => {
      if (scale < least || scale === 0 || !(isNamed || naming[successor])) return;
      spelt.push({ observation: oriented(routes, { predecessor, first, last, successor }), scale });
    };
    if (next !== last) add(next, factor);
    else {
      const { offsets, order } = routes.core.leaves;
      const hub = routes.core.placeOf[last];
      for (let i = offsets[hub]; i < offsets[hub + 1]; i++) {
        if (order[i] !== predecessor) add(order[i], factor * this.traffic.far[order[i]]);
      }
    }
    return spelt;
  }

  private arrivalsAt(entry: number): Int32Array {
    const { offsets, order } = this.entries.byEntry;
    return order.subarray(offsets[entry], offsets[entry + 1]);
  }
}

/** Converts between the direction of the payment and that of the routes, either way. */
export function oriented(
  { backwards }: { backwards: boolean },
  observation: Observation,
): Required<Observation> {
  const { predecessor, first, last = first, successor = first } = observation;
  return backwards
    ? { predecessor: successor, first: last, last: first, successor: predecessor }
    : { predecessor, first, last, successor };
}
