import { withRoom } from '../arrays';
import type { Observation } from './observation';
import type { SenderGroups } from './senderGroups';

export interface ScaledObservation {
  observation: Observation;
  scale: number;
}

/** What the asker will keep. A scheme may use it to avoid spelling out the rest. */
export interface ObservationFilter {
  /** The smallest scale of interest. */
  least: number;
  /** If given, only observations that name a node marked here. */
  naming: Uint8Array | null;
}

/**
 * A sparse table of likelihoods: a row per group of senders, and a column per set of
 * observations that share one posterior. A member with prior p causes the column with weight
 * p × likelihood × scale. A row and column meet in at most one cell, and no cell is zero.
 */
export class Block {
  cells = 0;
  group = new Int32Array(64);
  column = new Int32Array(64);
  likelihood = new Float64Array(64);
  /** Where the adversary's picture is wrong: the true likelihood of each cell, which may be 0. */
  actual: Float64Array | null = null;
  /** Where cells can hold for several columns in a row: how many, from their own on. */
  span: Int32Array | null = null;

  columns = 0;
  scale = new Float64Array(64);
  /** Spells out a column. The scales returned add up to the column's. */
  observationsOf: (column: number, filter?: ObservationFilter) => ScaledObservation[] = () => [];

  constructor(public groups: SenderGroups) {}

  /** Empties the block and makes room, so that kernels can write to the arrays directly. */
  reset(cells: number, columns: number): void {
    this.cells = 0;
    this.columns = 0;
    this.makeRoom(cells, columns);
  }

  makeRoom(cells: number, columns: number): void {
    this.group = withRoom(this.group, cells);
    this.column = withRoom(this.column, cells);
    this.likelihood = withRoom(this.likelihood, cells);
    this.actual &&= withRoom(this.actual, cells);
    this.span &&= withRoom(this.span, cells);
    this.scale = withRoom(this.scale, columns);
  }

  /** The column after the last that the cell holds for. */
  endOf(cell: number): number {
    return this.column[cell] + (this.span ? this.span[cell] : 1);
  }

  addColumn(scale: number): number {
    this.scale[this.columns] = scale;
    return this.columns++;
  }

  addCell(group: number, column: number, likelihood: number): number {
    this.group[this.cells] = group;
    this.column[this.cells] = column;
    this.likelihood[this.cells] = likelihood;
    return this.cells++;
  }
}
