import { withRoom } from '../../../arrays';
import type { Block } from '../../../model/block';

const NONE = -1;

/**
 * Splits the exits of one entry by the padded timelock that the adversary sees.
 *
 * A payment with t blocks remaining shows one of t … t + padding: its window. An exit's posterior
 * changes only where a window starts or ends, so the values between two such edges share a column.
 * A cell spans all the columns of its window, which keeps padding from multiplying the cells.
 */
export class Windows {
  /** By column: its exit, and the lowest timelock in it. */
  exitOf = new Int32Array(0);
  lowest = new Float64Array(0);
  /** By exit: its first column. */
  private firstColumn = new Int32Array(1);

  /** The row being gathered: for each of its exits, a list of payments by rising timelock. */
  private readonly rowExits: number[] = [];
  private firstPayment = new Int32Array(0);
  private payments = 0;
  private nextPayment = new Int32Array(0);
  private remaining = new Float64Array(0);
  private weight = new Float64Array(0);

  /** Until `finish`, the block's cells hold their exit in place of a column. */
  private readonly starts = new CellsByEdge();
  private readonly ends = new CellsByEdge();
  /** By exit: its columns so far, and the edge at which the latest began. */
  private columnCount = new Int32Array(0);
  private latestEdge = new Float64Array(0);

  constructor(
    private readonly block: Block,
    private readonly padding: number,
  ) {
    block.span = new Int32Array(0);
  }

  reset(payments: number, exits: number): void {
    if (exits > this.firstPayment.length) {
      this.firstPayment = withRoom(this.firstPayment, exits).fill(NONE);
    }
    this.nextPayment = withRoom(this.nextPayment, payments);
    this.remaining = withRoom(this.remaining, payments);
    this.weight = withRoom(this.weight, payments);
    this.block.reset(0, 0);
    this.starts.clear();
    this.ends.clear();
  }

  addPayment(exit: number, blocks: number, value: number): void {
    const { firstPayment, nextPayment, remaining, weight } = this;
    let before = NONE;
    let after = firstPayment[exit];
    if (after === NONE) this.rowExits.push(exit);
    while (after !== NONE && remaining[after] < blocks) {
      before = after;
      after = nextPayment[after];
    }
    if (after !== NONE && remaining[after] === blocks) {
      weight[after] += value;
      return;
    }
    const payment = this.payments++;
    remaining[payment] = blocks;
    weight[payment] = value;
    nextPayment[payment] = after;
    if (before === NONE) firstPayment[exit] = payment;
    else nextPayment[before] = payment;
  }

  /** Makes a row of the payments gathered, with `shift` more blocks on each. */
  addRow(row: number, shift: number): void {
    const { block, firstPayment, nextPayment, remaining, weight } = this;
    const width = this.padding + 1;
    const room = block.cells + 2 * this.payments;
    block.makeRoom(room, 0);
    this.starts.makeRoom(room);
    this.ends.makeRoom(room);
    for (const exit of this.rowExits) {
      // Where a suspect's windows overlap its likelihoods add up, so each stretch gets a cell.
      let oldest = firstPayment[exit];
      let coming = nextPayment[oldest];
      for (let from = remaining[oldest]; oldest !== NONE; ) {
        const closes = remaining[oldest] + width;
        const opens = coming === NONE ? Infinity : remaining[coming];
        const to = Math.min(opens, closes);
        let likelihood = 0;
        for (let i = oldest; i !== coming; i = nextPayment[i]) likelihood += weight[i];
        if (likelihood > 0) {
          const cell = block.addCell(row, exit, likelihood);
          this.starts.add(cell, from + shift);
          this.ends.add(cell, to + shift);
        }
        if (to === closes) oldest = nextPayment[oldest];
        from = oldest === coming ? opens : to;
        if (from === opens && coming !== NONE) coming = nextPayment[coming];
      }
    }
  }

  clearPayments(): void {
    for (const exit of this.rowExits) this.firstPayment[exit] = NONE;
    this.rowExits.length = this.payments = 0;
  }

  /** Gives the cells their columns. `scaleOf` an exit is shared among the timelocks of a window. */
  finish(exits: number, scaleOf: (exit: number) => number): void {
    const { block, starts, ends } = this;
    this.numberEdges(exits);
    const firstColumn = withRoom(this.firstColumn, exits + 1);
    for (let exit = 0; exit < exits; exit++) {
      firstColumn[exit + 1] = firstColumn[exit] + this.columnCount[exit];
    }
    block.columns = firstColumn[exits];
    block.makeRoom(0, block.columns);
    this.firstColumn = firstColumn;
    this.exitOf = withRoom(this.exitOf, block.columns);
    this.lowest = withRoom(this.lowest, block.columns);

    const { cells, column, scale } = block;
    const span = block.span as Int32Array;
    const { exitOf, lowest } = this;
    for (let cell = 0; cell < cells; cell++) {
      column[cell] = firstColumn[column[cell]] + starts.rank[cell];
      lowest[column[cell]] = starts.edge[cell];
      span[cell] = ends.rank[cell] - starts.rank[cell];
      lowest[column[cell] + span[cell]] = ends.edge[cell];
    }
    for (let exit = 0; exit < exits; exit++) {
      const perTimelock = scaleOf(exit) / (this.padding + 1);
      for (let at = firstColumn[exit]; at < firstColumn[exit + 1]; at++) {
        exitOf[at] = exit;
        scale[at] = perTimelock * this.timelocksIn(at);
      }
    }
  }

  /** How many timelocks share the column. The one after an exit's last window has none. */
  timelocksIn(column: number): number {
    const isLast = column + 1 === this.firstColumn[this.exitOf[column] + 1];
    return isLast ? 0 : this.lowest[column + 1] - this.lowest[column];
  }

  /** The column that holds this exit and timelock, or -1. */
  columnOf(exit: number, timelock: number): number {
    for (let at = this.firstColumn[exit]; at < this.firstColumn[exit + 1]; at++) {
      if (timelock >= this.lowest[at] && timelock < this.lowest[at] + this.timelocksIn(at))
        return at;
    }
    return NONE;
  }

  /** Goes through all edges in rising order, and ranks each among the edges of its own exit. */
  private numberEdges(exits: number): void {
    const columnCount = withRoom(this.columnCount, exits).fill(0, 0, exits);
    const latestEdge = withRoom(this.latestEdge, exits).fill(NONE, 0, exits);
    const exitOfCell = this.block.column;
    const lists = [this.starts, this.ends];
    const edges = Float64Array.from(new Set(lists.flatMap((list) => list.edges()))).sort();
    for (const edge of edges) {
      for (const list of lists) {
        const { next, rank } = list;
        for (let cell = list.firstAt(edge); cell !== NONE; cell = next[cell]) {
          const exit = exitOfCell[cell];
          if (latestEdge[exit] !== edge) columnCount[exit]++;
          latestEdge[exit] = edge;
          rank[cell] = columnCount[exit] - 1;
        }
      }
    }
    this.columnCount = columnCount;
    this.latestEdge = latestEdge;
  }
}

/** A linked list of cells for each timelock at which some start, or end. */
class CellsByEdge {
  edge = new Float64Array(0);
  next = new Int32Array(0);
  rank = new Int32Array(0);
  private readonly first = new Map<number, number>();
  /** Most cells have the edge of the one before, so its list is kept out of the map meanwhile. */
  private openEdge = NONE;
  private openFirst = NONE;

  clear(): void {
    this.first.clear();
    this.openEdge = NONE;
  }

  makeRoom(cells: number): void {
    if (cells <= this.next.length) return;
    this.edge = withRoom(this.edge, cells);
    this.next = withRoom(this.next, cells);
    this.rank = withRoom(this.rank, cells);
  }

  add(cell: number, edge: number): void {
    if (edge !== this.openEdge) this.open(edge);
    this.edge[cell] = edge;
    this.next[cell] = this.openFirst;
    this.openFirst = cell;
  }

  /** To be called after the last `add`. */
  edges(): number[] {
    this.open(NONE);
    return [...this.first.keys()];
  }

  firstAt(edge: number): number {
    return this.first.get(edge) ?? NONE;
  }

  private open(edge: number): void {
    if (this.openEdge !== NONE) this.first.set(this.openEdge, this.openFirst);
    this.openEdge = edge;
    this.openFirst = this.firstAt(edge);
  }
}
