import { indices, sum } from '../../arrays';
import { type Digraph, outDegree, packArcs, reverse } from '../../graph/digraph';
import type { Block } from '../../model/block';
import { Accelerator } from './accelerator';
import { slowestDecay } from './longStems';
import { BATCH, reserve, type Solver, type Stem, TINY } from './stem';
import { sweepOrder } from './sweepOrder';

/** Regions up to this size are solved almost to rounding error, so that symmetries show exactly. */
const SMALL_REGION = 64;
const ROUNDING_ERROR = 1e-14;
/** Expected gains go into simulated figures, whose noise is far larger than this. */
const GAINS_TOLERANCE = 1e-3;
/** In place of a slot: the node has a gain in every slot. */
const EVERY_SLOT = BATCH;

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
  /** Where in x each node's first two successors are; a missing one points at zeros. */
  private readonly firstTwo: Int32Array;
  private readonly hasMore: boolean;
  private readonly isReadEarly: Uint8Array;
  private readonly stops: Uint8Array;
  /** The nodes that can reach the batch. Outside it, every working array is zero. */
  private readonly region: Int32Array;
  private size = 0;
  private readonly inRegion: Uint8Array;
  private readonly queue: Int32Array;
  private readonly slotOf: Int8Array;
  private x: Float64Array;
  /** Under a hop limit, the values of the sweep before. */
  private spare: Float64Array;
  private gains = new Float64Array(0);
  private readonly accelerator: Accelerator;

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
    this.firstTwo = new Int32Array(2 * nodeCount).fill(BATCH * nodeCount);
    this.isReadEarly = new Uint8Array(nodeCount);
    this.hasMore = tails.some((tail, arc) => tail === tails[arc + 2]);
    this.graph.tails.forEach((tail, arc) => {
      const head = this.graph.heads[arc];
      const place = arc - this.graph.offsets[tail];
      if (place < 2) this.firstTwo[2 * tail + place] = BATCH * head;
      if (head > tail) this.isReadEarly[head] = 1;
    });
    this.accelerator = new Accelerator(sum(this.isReadEarly));
    this.stops = new Uint8Array(nodeCount);
    this.region = new Int32Array(nodeCount + 1);
    this.inRegion = new Uint8Array(nodeCount);
    this.queue = new Int32Array(nodeCount);
    this.slotOf = new Int8Array(nodeCount).fill(-1);
    this.x = new Float64Array(BATCH * (nodeCount + 1));
    this.spare = new Float64Array(BATCH * (nodeCount + 1));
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
    if (this.stem.maxHops === Infinity) this.converge(this.size <= SMALL_REGION ? 1e-11 : 2e-7);
    else this.stepToLimit();
    for (const node of predecessors) slotOf[rankOf[node]] = -1;
  }

  /**
   * Solves x(s) = gain(s) + pf × (the mean of x over the successors of s) instead, for up to BATCH
   * arrays of gains by node. A walk that meets the hop limit gains `atLimit` of the node it reached.
   */
  expectedGains(gains: Float64Array[], atLimit: Float64Array[]): Float64Array[] {
    const { nodeAt, rankOf, stops } = this;
    const isLimited = this.stem.maxHops !== Infinity;
    this.findRegion(indices(nodeAt.length));
    this.sortRegion();
    this.gains = new Float64Array(this.x.length);
    gains.forEach((gain, slot) => {
      for (let rank = 0; rank < nodeAt.length; rank++) {
        this.gains[BATCH * rank + slot] = gain[nodeAt[rank]];
        if (isLimited && !stops[rank]) this.x[BATCH * rank + slot] = atLimit[slot][nodeAt[rank]];
      }
    });
    this.slotOf.fill(EVERY_SLOT);
    if (isLimited) this.stepToLimit();
    else this.converge(this.size <= SMALL_REGION ? 1e-9 : GAINS_TOLERANCE);
    this.slotOf.fill(-1);
    const { x } = this;
    return gains.map((gain, slot) =>
      gain.map((_, node) => Math.max(0, x[BATCH * rankOf[node] + slot])),
    );
  }

  write(block: Block, slot: number): void {
    const { region, size, x, nodeAt, queue } = this;
    reserve(block, size);
    const { group, likelihood } = block;
    let cell = block.cells;
    let zeros = 0;
    for (let i = 0; i < size; i++) {
      const value = x[(region[i] << 2) | slot];
      if (value === 0) {
        queue[zeros++] = region[i];
        continue;
      }
      group[cell] = nodeAt[region[i]];
      likelihood[cell++] = Math.max(value, TINY);
    }
    block.column.fill(block.columns - 1, block.cells, cell);
    block.cells = cell;
    if (this.stem.maxHops === Infinity && this.stem.pf > 0) this.addMissed(block, slot, zeros);
  }

  private findRegion(predecessors: Int32Array): void {
    const { region, inRegion, stops, x, spare } = this;
    const clearsAll = 8 * this.size > inRegion.length;
    if (clearsAll) for (const values of [x, spare, inRegion]) values.fill(0);
    for (let i = 0; !clearsAll && i < this.size; i++) {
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
      this.sweep(spare, 0, this.size);
      this.x = spare;
      this.spare = x;
    }
  }

  /**
   * Gauss-Seidel. Only nodes that are read before they are swept carry anything from one sweep to
   * the next, so those alone are watched, and nodes after the last of them are swept just once.
   */
  private converge(accuracy: number): void {
    const { region, size, isReadEarly, queue, x } = this;
    let count = 0;
    let end = 0;
    for (let i = 0; i < size; i++) {
      if (!isReadEarly[region[i]]) continue;
      queue[count++] = region[i];
      end = i + 1;
    }
    const wanted = Math.min(0.1, slowestDecay(this.stem)) * accuracy;
    const tolerance = Math.max(ROUNDING_ERROR, wanted);
    this.accelerator.start(queue, count, tolerance);
    do this.sweep(x, 0, end);
    while (!this.accelerator.settle(x));
    this.sweep(x, end, size);
  }

  /** Writes the next values of a stretch of the region to `into`. */
  private sweep(into: Float64Array, from: number, to: number): void {
    const { region, x, share, slotOf, firstTwo, hasMore } = this;
    const { offsets, heads } = this.graph;
    for (let i = from; i < to; i++) {
      const node = region[i];
      const one = firstTwo[node << 1];
      const two = firstTwo[(node << 1) | 1];
      let a = x[one] + x[two];
      let b = x[one | 1] + x[two | 1];
      let c = x[one | 2] + x[two | 2];
      let d = x[one | 3] + x[two | 3];
      if (hasMore) {
        for (let arc = offsets[node] + 2, end = offsets[node + 1]; arc < end; arc++) {
          const next = heads[arc] << 2;
          a += x[next];
          b += x[next | 1];
          c += x[next | 2];
          d += x[next | 3];
        }
      }
      const weight = share[node];
      const at = node << 2;
      into[at] = a * weight;
      into[at | 1] = b * weight;
      into[at | 2] = c * weight;
      into[at | 3] = d * weight;
      const slot = slotOf[node];
      if (slot < 0) continue;
      if (slot !== EVERY_SLOT) into[at | slot] += 1;
      else for (let i = at; i < at + BATCH; i++) into[i] += this.gains[i];
    }
  }

  /** Of the queued nodes, which the sweeps left at zero, adds those that can reach the predecessor. */
  private addMissed(block: Block, slot: number, zeros: number): void {
    const { x, queue, inRegion, graph, backward } = this;
    let queued = 0;
    const add = (node: number) => {
      x[BATCH * node + slot] = TINY;
      block.addCell(this.nodeAt[node], block.columns - 1, TINY);
      queue[queued++] = node;
    };
    for (let i = 0; i < zeros; i++) {
      const node = queue[i];
      let arc = graph.offsets[node];
      while (arc < graph.offsets[node + 1] && x[BATCH * graph.heads[arc] + slot] === 0) arc++;
      if (arc < graph.offsets[node + 1]) add(node);
    }
    while (queued > 0) {
      const node = queue[--queued];
      for (let arc = backward.offsets[node]; arc < backward.offsets[node + 1]; arc++) {
        const sender = backward.heads[arc];
        if (inRegion[sender] && x[BATCH * sender + slot] === 0) add(sender);
      }
    }
  }
}
