import { indices } from '../../arrays';
import { InputError } from '../../errors';
import { Accelerator } from '../stem/accelerator';
import { BATCH } from '../stem/stem';
import type { Equations } from './equations';
import { solveByKrylov } from './krylov';

/** Systems up to this size are solved almost to rounding error, so that symmetries show exactly. */
const SMALL_ROWS = 2000;
const ROUNDING_ERROR = 1e-13;
const WANTED_ERROR = 3e-7;
/** A solution that takes more sweeps than this is converging slowly, and its steps understate its error. */
const USUAL_SWEEPS = 40;
const MOST_TERMS_SWEPT = 1e9;
/** After this many, the sweeps get help. */
const PATIENCE = 300;

/** Gauss-Seidel on the equations, for BATCH sets of earnings side by side. */
export class Solver {
  /** At row × BATCH + slot. */
  readonly values: Float64Array;
  /** Roughly the terms visited by one solution. */
  readonly cost: number;
  private readonly earnings: Float64Array;
  /** 0 where a value is held at its earning, and otherwise 1. */
  private readonly isFree: Uint8Array;
  private readonly isTouched: Uint8Array;
  private readonly isBranch: Uint8Array;
  private isEarning = true;
  private touched: number[] = [];
  /** Only rows that are read before they are swept carry anything from one sweep to the next. */
  private readonly readEarly: Int32Array;
  private readonly accelerator: Accelerator;
  private readonly tolerance: number;

  /** `decay` is a low guess at the share of transactions that end at each hop. */
  constructor(
    private readonly equations: Equations,
    decay: number,
  ) {
    const { rows, offsets, others } = equations;
    this.values = new Float64Array(rows * BATCH);
    this.earnings = new Float64Array(rows * BATCH);
    this.isFree = new Uint8Array(rows * BATCH).fill(1);
    this.isTouched = new Uint8Array(rows);
    this.isBranch = markBranches(equations);
    const isReadEarly = new Uint8Array(rows);
    for (let row = 0; row < rows; row++) {
      for (let term = offsets[row]; term < offsets[row + 1]; term++) {
        if (others[term] >= row) isReadEarly[others[term]] = 1;
      }
    }
    this.readEarly = indices(rows).filter((row) => isReadEarly[row]);
    this.accelerator = new Accelerator(this.readEarly.length);
    this.tolerance = Math.max(ROUNDING_ERROR, rows <= SMALL_ROWS ? 0 : WANTED_ERROR * decay);
    this.cost = (offsets[rows] + rows) * (this.readEarly.length > 0 ? USUAL_SWEEPS / 2 : 1);
  }

  earn(row: number, slot: number, amount: number): void {
    this.earnings[row * BATCH + slot] += amount;
    if (!this.isTouched[row]) this.touched.push(row);
    this.isTouched[row] = 1;
  }

  hold(row: number, slot: number, value: number): void {
    this.earn(row, slot, value - this.earnings[row * BATCH + slot]);
    this.isFree[row * BATCH + slot] = 0;
  }

  /** Solves for what was earned and held since the last call. What circles for ever earns nothing. */
  solve(): void {
    const { values, readEarly } = this;
    const cyclicRows = (readEarly.at(-1) ?? -1) + 1;
    try {
      if (cyclicRows > 0) {
        values.fill(0);
        this.converge(cyclicRows);
      }
      this.sweep(cyclicRows, this.equations.rows);
    } finally {
      for (const row of this.touched) {
        this.isTouched[row] = 0;
        this.earnings.fill(0, row * BATCH, (row + 1) * BATCH);
        this.isFree.fill(1, row * BATCH, (row + 1) * BATCH);
      }
      this.touched = [];
    }
  }

  private converge(rows: number): void {
    const sweeps = this.iterate(rows, this.tolerance, PATIENCE);
    if (sweeps <= USUAL_SWEEPS) return;
    const tighter = Math.max(ROUNDING_ERROR, this.tolerance * (USUAL_SWEEPS / sweeps) ** 2);
    if (sweeps <= PATIENCE && this.iterate(rows, tighter, PATIENCE) <= PATIENCE) return;
    const most = Math.max(
      PATIENCE,
      MOST_TERMS_SWEPT / (this.equations.offsets[rows] + 8 * rows + 100),
    );
    for (let steps = PATIENCE; steps <= most; steps *= 2) {
      this.leap(rows, steps);
      if (this.iterate(rows, tighter, USUAL_SWEEPS) <= USUAL_SWEEPS) return;
    }
    throw new InputError(
      'Under these rules a transaction can wander on this network for too long to be worked out. Give relays a larger chance to broadcast.',
    );
  }

  /** The sweeps that it took to settle, or Infinity if `most` were too few. */
  private iterate(rows: number, tolerance: number, most: number): number {
    const { accelerator, readEarly, values } = this;
    accelerator.start(readEarly, readEarly.length, tolerance);
    for (let sweeps = 1; sweeps <= most; sweeps++) {
      this.sweep(0, rows);
      if (accelerator.settle(values)) return sweeps;
    }
    return Infinity;
  }

  /** Solves for the error that the sweeps have left, which obeys the same equations less the earnings. */
  private leap(rows: number, steps: number): void {
    const { readEarly, values } = this;
    const read = (slot: number) => {
      const found = new Float64Array(readEarly.length);
      for (let i = 0; i < found.length; i++) found[i] = values[readEarly[i] * BATCH + slot];
      return found;
    };
    const write = (slot: number, given: Float64Array) => {
      for (let i = 0; i < given.length; i++) values[readEarly[i] * BATCH + slot] = given[i];
    };
    const before = Array.from(indices(BATCH), read);
    this.sweep(0, rows);
    const residuals = before.map((start, slot) => less(read(slot), start));
    this.isEarning = false;
    const apply = (slot: number, error: Float64Array) => {
      values.fill(0);
      write(slot, error);
      this.sweep(0, rows);
      return less(error, read(slot));
    };
    const errors = residuals.map((residual, slot) =>
      solveByKrylov((error) => apply(slot, error), residual, steps),
    );
    this.isEarning = true;
    for (const [slot, start] of before.entries())
      write(
        slot,
        start.map((value, i) => value + errors[slot][i]),
      );
  }

  private sweep(from: number, to: number): void {
    const { values, isTouched, isBranch } = this;
    const { offsets, others, weights } = this.equations;
    for (let row = from; row < to; ) {
      let a = 0;
      let b = 0;
      let c = 0;
      let d = 0;
      let term = offsets[row];
      for (const end = offsets[row + 1]; term < end; term++) {
        const other = others[term] << 2;
        const weight = weights[term];
        a += weight * values[other];
        b += weight * values[other | 1];
        c += weight * values[other | 2];
        d += weight * values[other | 3];
      }
      const own = row << 2;
      values[own] = a;
      values[own | 1] = b;
      values[own | 2] = c;
      values[own | 3] = d;
      if (isTouched[row]) {
        this.addEarnings(row);
        a = values[own];
        b = values[own | 1];
        c = values[own | 2];
        d = values[own | 3];
      }
      for (row++; row < to && isBranch[row]; row++, term += 2) {
        const other = others[term + 1] << 2;
        const weight = weights[term + 1];
        const at = row << 2;
        values[at] = a + weight * values[other];
        values[at | 1] = b + weight * values[other | 1];
        values[at | 2] = c + weight * values[other | 2];
        values[at | 3] = d + weight * values[other | 3];
        if (isTouched[row]) this.addEarnings(row);
      }
    }
  }

  private addEarnings(row: number): void {
    const { values, isFree, earnings } = this;
    for (let at = row * BATCH; at < (row + 1) * BATCH; at++) {
      values[at] = values[at] * isFree[at] + (this.isEarning ? earnings[at] : 0);
    }
  }
}

/** Most rows are the last full row before them plus one term, and are quicker swept as that. */
function markBranches({ rows, offsets, others, weights }: Equations): Uint8Array {
  const isBranch = new Uint8Array(rows);
  for (let row = 1, trunk = 0; row < rows; row++) {
    const term = offsets[row];
    if (offsets[row + 1] === term + 2 && others[term] === trunk && weights[term] === 1)
      isBranch[row] = 1;
    else trunk = row;
  }
  return isBranch;
}

function less(a: Float64Array, b: Float64Array): Float64Array {
  const difference = new Float64Array(a.length);
  for (let i = 0; i < a.length; i++) difference[i] = a[i] - b[i];
  return difference;
}
