import { BATCH } from './stem';

/** A ratio counts as steady when the leap that it gives is uncertain by less than this share. */
const STEADY = 0.02;
/** Values that have all but underflowed cannot be expected to settle any further. */
const NEGLIGIBLE = 1e-9;

/**
 * Speeds up an iteration on BATCH interleaved columns, and tells when it is done. Once a column's
 * steps shrink by a steady ratio, the rest of that geometric series is added at once. A column for
 * which that stops paying is left to the plain iteration, which always converges.
 */
export class Accelerator {
  private nodes: Int32Array = new Int32Array(0);
  private count = 0;
  private tolerance = 0;
  private readonly before: Float64Array;
  private readonly steps: Float64Array;
  /** Per column: the sum of its latest steps, that over the sum before, and that at its last leap. */
  private readonly drift = new Float64Array(BATCH);
  private readonly ratio = new Float64Array(BATCH);
  private readonly driftAtLeap = new Float64Array(BATCH);

  constructor(maxNodes: number) {
    this.before = new Float64Array(BATCH * maxNodes);
    this.steps = new Float64Array(maxNodes);
  }

  /** Watches the first `count` of these nodes, whose values start at zero. */
  start(nodes: Int32Array, count: number, tolerance: number): void {
    this.nodes = nodes;
    this.count = count;
    this.tolerance = tolerance;
    this.before.fill(0, 0, BATCH * count);
    this.drift.fill(Number.NaN);
    this.ratio.fill(Number.NaN);
    this.driftAtLeap.fill(Infinity);
  }

  /** Call after each sweep. True when every column has settled. */
  settle(x: Float64Array): boolean {
    let settled = true;
    for (let slot = 0; slot < BATCH; slot++) if (!this.settleColumn(x, slot)) settled = false;
    return settled;
  }

  private settleColumn(x: Float64Array, slot: number): boolean {
    const { nodes, count, before, steps, driftAtLeap } = this;
    const start = slot * count;
    let total = 0;
    let drift = 0;
    let change = 0;
    for (let i = 0; i < count; i++) {
      const value = x[(nodes[i] << 2) | slot];
      const step = value - before[start + i];
      before[start + i] = value;
      steps[i] = step;
      total += value;
      drift += step;
      change += Math.abs(step);
    }
    if (change <= this.tolerance * (Math.abs(total) + NEGLIGIBLE)) return true;

    const ratio = drift / this.drift[slot];
    const isSteady = Math.abs(ratio - this.ratio[slot]) < STEADY * ratio * (1 - ratio);
    this.drift[slot] = isSteady ? Number.NaN : drift;
    this.ratio[slot] = ratio;
    if (!isSteady) return false;
    driftAtLeap[slot] = Math.abs(drift) < 0.9 * driftAtLeap[slot] ? Math.abs(drift) : 0;
    if (driftAtLeap[slot] === 0) return false;
    const stepsAhead = ratio / (1 - ratio);
    for (let i = 0; i < count; i++) {
      before[start + i] += stepsAhead * steps[i];
      x[(nodes[i] << 2) | slot] = before[start + i];
    }
    return false;
  }
}
