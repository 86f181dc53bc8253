import type { Block } from '../../analysis/block';
import { type Digraph, outDegree, packArcs, reverse } from '../../graph/digraph';
import { BATCH, reserve, type Solver, type Stem, TINY } from './stem';
import { sweepOrder } from './sweepOrder';

/** Regions up to this size are solved almost to rounding error, so that symmetries show exactly. */
const SMALL_REGION = 64;

/**
 * Stems that may revisit nodes. For a predecessor p it solves
 * x(s) = [s = p] + pf × (the mean of x over the successors of s), with x = 0 where stems stop.
 * Nodes are renumbered in sweep order, and each holds BATCH values side by side.
 */
export class WalkSolver implements Solver {
  readonly samples = 0;
  private readonly nodeAt: Int32Array;
  private readonly rankOf: Int32Array;
  private readonly graph: Digraph;
  private readonly backward: Digraph;
  private readonly share: Float64Array;
  private readonly stops: Uint8Array;
  /** The nodes that can reach the batch. Outside it, every working array is zero. */
  private readonly region: Int32Array;
  private size = 0;
  private readonly inRegion: Uint8Array;
  private readonly queue: Int32Array;
  private readonly slotOf: Int8Array;
  private x: Float64Array;
  /** The latest step of each value, or under a hop limit the values of the sweep before. */
  private spare: Float64Array;
  private readonly drift = new Float64Array(BATCH);

  constructor(private readonly stem: Stem) {
    const { nodeCount, tails, heads } = stem.graph;
    this.nodeAt = sweepOrder(stem.graph, stem.backward);
    this.rankOf = new Int32Array(nodeCount);
    for (let rank = 0; rank < nodeCount; rank++) this.rankOf[this.nodeAt[rank]] = rank;
    const ranked = (nodes: Int32Array) => nodes.map((node) => this.rankOf[node]);
    this.graph = packArcs(nodeCount, ranked(tails), ranked(heads)).digraph;
    this.backward = reverse(this.graph).digraph;
    this.share = Float64Array.from(
      this.nodeAt,
      (node) => stem.pf / Math.max(1, outDegree(stem.graph, node)),
    );
    this.stops = new Uint8Array(nodeCount);
    this.region = new Int32Array(nodeCount + 1);
    this.inRegion = new Uint8Array(nodeCount);
    this.queue = new Int32Array(nodeCount);
    this.slotOf = new Int8Array(nodeCount).fill(-1);
    this.x = new Float64Array(BATCH * nodeCount);
    this.spare = new Float64Array(BATCH * nodeCount);
  }

  stopAt(stops: Uint8Array): this {
    for (let node = 0; node < stops.length; node++) this.stops[this.rankOf[node]] = stops[node];
    return this;
  }

  cost(predecessors: Int32Array): number {
    this.findRegion(predecessors);
    let cost = this.size;
    for (let i = 0; i < this.size; i++) cost += outDegree(this.graph, this.region[i]);
    return cost;
  }

  solve(predecessors: Int32Array): void {
    this.findRegion(predecessors);
    this.sortRegion();
    const { slotOf, rankOf } = this;
    for (let slot = 0; slot < predecessors.length; slot++)
      slotOf[rankOf[predecessors[slot]]] = slot;
    if (this.stem.maxHops === Infinity) this.converge();
    else this.stepToLimit();
    for (const node of predecessors) slotOf[rankOf[node]] = -1;
  }

  write(block: Block, slot: number): void {
    if (this.stem.maxHops === Infinity && this.stem.pf > 0) this.completeSupport(slot);
    const { region, size, x, nodeAt } = this;
    reserve(block, size);
    const { group, likelihood } = block;
    let cell = block.cells;
    for (let i = 0; i < size; i++) {
      const value = x[BATCH * region[i] + slot];
      if (value === 0) continue;
      group[cell] = nodeAt[region[i]];
      likelihood[cell++] = Math.max(value, TINY);
    }
    block.column.fill(block.columns - 1, block.cells, cell);
    block.cells = cell;
  }

  private findRegion(predecessors: Int32Array): void {
    const { region, inRegion, stops, x, spare } = this;
    for (let i = 0; i < this.size; i++) {
      const at = BATCH * region[i];
      inRegion[region[i]] = 0;
      x[at] = x[at + 1] = x[at + 2] = x[at + 3] = 0;
      spare[at] = spare[at + 1] = spare[at + 2] = spare[at + 3] = 0;
    }
    let size = 0;
    for (const node of predecessors) {
      if (stops[this.rankOf[node]]) continue;
      region[size++] = this.rankOf[node];
      inRegion[this.rankOf[node]] = 1;
    }
    const { offsets, heads } = this.backward;
    const maxHops = this.stem.pf === 0 ? 1 : this.stem.maxHops;
    for (let i = 0, hops = 1; i < size && hops < maxHops; hops++) {
      for (const levelEnd = size; i < levelEnd; i++) {
        for (let arc = offsets[region[i]], end = offsets[region[i] + 1]; arc < end; arc++) {
          // Without a branch, since whether a node is new cannot be predicted.
          const node = heads[arc];
          const isNew = (inRegion[node] | stops[node]) ^ 1;
          inRegion[node] |= isNew;
          region[size] = node;
          size += isNew;
        }
      }
    }
    this.size = size;
  }

  private sortRegion(): void {
    const { region, inRegion, size } = this;
    if (32 * size < inRegion.length) {
      region.subarray(0, size).sort();
      return;
    }
    for (let node = 0, i = 0; i < size; node++) {
      region[i] = node;
      i += inRegion[node];
    }
  }

  private stepToLimit(): void {
    for (let hops = 0; hops < this.stem.maxHops; hops++) {
      const { x, spare } = this;
      this.sweep(spare, false);
      this.x = spare;
      this.spare = x;
    }
  }

  /**
   * Gauss-Seidel. Once a column's steps shrink by a steady ratio, the rest of that geometric series
   * is added at once. A column for which that stops paying is left to the plain iteration.
   */
  private converge(): void {
    const { drift } = this;
    const tolerance = (1 - this.stem.pf) * (this.size <= SMALL_REGION ? 1e-11 : 1e-7);
    const columns = Array.from({ length: BATCH }, () => ({
      total: 0,
      drift: Number.NaN,
      ratio: Number.NaN,
      driftAtLeap: Infinity,
    }));
    for (;;) {
      const change = this.sweep(this.x, true);
      let total = 0;
      for (let slot = 0; slot < BATCH; slot++) total += columns[slot].total += drift[slot];
      if (change <= (tolerance * total) / BATCH) return;
      for (let slot = 0; slot < BATCH; slot++) {
        const column = columns[slot];
        const ratio = drift[slot] / column.drift;
        const isSteady =
          ratio > 0.02 && Math.abs(ratio - column.ratio) < 0.03 * ratio * (1 - ratio);
        column.drift = drift[slot];
        column.ratio = ratio;
        if (!isSteady) continue;
        if (Math.abs(drift[slot]) >= 0.9 * column.driftAtLeap) {
          column.driftAtLeap = 0;
          continue;
        }
        this.leap(slot, ratio / (1 - ratio));
        column.total += (drift[slot] * ratio) / (1 - ratio);
        column.driftAtLeap = Math.abs(drift[slot]);
        column.drift = Number.NaN;
      }
    }
  }

  /** Writes the next values to `into`. In place it also records the steps, and returns their size. */
  private sweep(into: Float64Array, inPlace: boolean): number {
    const { region, size, x, spare, share, slotOf, drift } = this;
    const { offsets, heads } = this.graph;
    let change = 0;
    let driftA = 0;
    let driftB = 0;
    let driftC = 0;
    let driftD = 0;
    for (let i = 0; i < size; i++) {
      const node = region[i];
      let a = 0;
      let b = 0;
      let c = 0;
      let d = 0;
      for (let arc = offsets[node], end = offsets[node + 1]; arc < end; arc++) {
        const from = heads[arc] << 2;
        a += x[from];
        b += x[from + 1];
        c += x[from + 2];
        d += x[from + 3];
      }
      const weight = share[node];
      a *= weight;
      b *= weight;
      c *= weight;
      d *= weight;
      const slot = slotOf[node];
      if (slot >= 0) {
        a += slot === 0 ? 1 : 0;
        b += slot === 1 ? 1 : 0;
        c += slot === 2 ? 1 : 0;
        d += slot === 3 ? 1 : 0;
      }
      const at = node << 2;
      if (inPlace) {
        const stepA = a - x[at];
        const stepB = b - x[at + 1];
        const stepC = c - x[at + 2];
        const stepD = d - x[at + 3];
        driftA += spare[at] = stepA;
        driftB += spare[at + 1] = stepB;
        driftC += spare[at + 2] = stepC;
        driftD += spare[at + 3] = stepD;
        change += Math.abs(stepA) + Math.abs(stepB) + Math.abs(stepC) + Math.abs(stepD);
      }
      into[at] = a;
      into[at + 1] = b;
      into[at + 2] = c;
      into[at + 3] = d;
    }
    drift[0] = driftA;
    drift[1] = driftB;
    drift[2] = driftC;
    drift[3] = driftD;
    return change;
  }

  private leap(slot: number, steps: number): void {
    const { region, size, x, spare } = this;
    for (let i = 0; i < size; i++) {
      const at = BATCH * region[i] + slot;
      x[at] += steps * spare[at];
    }
  }

  /** Gives TINY to senders that can reach the predecessor, but that the sweeps left at zero. */
  private completeSupport(slot: number): void {
    const { region, size, x, queue, inRegion, graph, backward } = this;
    let queued = 0;
    for (let i = 0; i < size; i++) {
      const node = region[i];
      if (x[BATCH * node + slot] !== 0) continue;
      for (let arc = graph.offsets[node]; arc < graph.offsets[node + 1]; arc++) {
        if (x[BATCH * graph.heads[arc] + slot] === 0) continue;
        x[BATCH * node + slot] = TINY;
        queue[queued++] = node;
        break;
      }
    }
    while (queued > 0) {
      const node = queue[--queued];
      for (let arc = backward.offsets[node]; arc < backward.offsets[node + 1]; arc++) {
        const sender = backward.heads[arc];
        if (!inRegion[sender] || x[BATCH * sender + slot] !== 0) continue;
        x[BATCH * sender + slot] = TINY;
        queue[queued++] = sender;
      }
    }
  }
}
