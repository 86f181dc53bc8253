import { sum } from '../../arrays';
import { findArc, outDegree } from '../../graph/digraph';
import type { Block } from '../../model/block';
import type { Observation } from '../../model/observation';
import type { SchemeFigures, View } from '../../model/view';
import type { Random } from '../../random';
import { FirstSpy } from '../firstSpy';
import { nodesReaching, slowestDecay } from './longStems';
import { BATCH, reserve, type Solver, type Stem, TINY } from './stem';
import { drawStem, type Ends, likeliestPaths, weightPastLimit } from './transactions';

/** In the units of Solver.cost. */
const COST_PER_PART = 2e6;
const COST_PER_COLUMN = 300;
const BATCHES_SIZED = 6;

export interface Placement extends Ends {
  stem: Stem;
  prior: Float64Array;
  sent: Float64Array;
  /** Where the adversary takes stems to stop. */
  believedStops: Uint8Array;
  /** The honest nodes with an adversary among their successors. */
  predecessors: Int32Array;
  unplaced: Int32Array;
  truth: Solver;
  belief: Solver;
  block: Block;
  scratch: Block;
}

export class StemView implements View {
  readonly sent: Float64Array;
  readonly parts: number;
  readonly samples?: number;
  interceptedWith?: View['interceptedWith'];
  broadcasts?: View['broadcasts'];
  unseen?: View['unseen'];
  private readonly batches: number;
  /** Per column of the block, its predecessor and the adversaries that share its posterior. */
  private readonly entries: { predecessor: number; firsts: number[] }[] = [];
  /** Per part, gathered on the first pass over its blocks. */
  private readonly firstSpyMeasures: SchemeFigures[] = [];
  private leftOut?: number;
  private reaching?: Set<number>;
  /** Per node, 1 + its cell in the column being corrected. */
  private readonly cellOf: Int32Array;
  private readonly believedWeight: number;

  constructor(readonly placement: Placement) {
    const { sent, predecessors, truth, belief, block, prior, believedStops } = placement;
    this.sent = sent;
    this.batches = Math.ceil(predecessors.length / BATCH);
    this.parts = this.countParts();
    const samples = Math.max(truth.samples, belief.samples);
    if (samples > 0) this.samples = samples * predecessors.length;
    this.cellOf = new Int32Array(block.actual ? sent.length : 0);
    this.believedWeight = block.actual ? sum(prior.filter((_, node) => !believedStops[node])) : 0;
  }

  forEachBlock(part: number, visit: (block: Block) => void): void {
    const spy = this.firstSpyMeasures[part] ? undefined : new FirstSpy(this.sent);
    for (let batch = part; batch < this.batches; batch += this.parts) {
      visit(this.fill(this.batchAt(batch), spy));
    }
    if (spy) this.firstSpyMeasures[part] = spy.measures(this.parts);
  }

  jointWeights({ predecessor, first }: Observation): Float64Array {
    const { stem, isAdversary, prior } = this.placement;
    const weights = new Float64Array(prior.length);
    const isEntry = isAdversary[first] && !isAdversary[predecessor];
    if (!isEntry || findArc(stem.graph, predecessor, first) < 0) return weights;
    const { cells, group, column, likelihood } = this.fill(Int32Array.of(predecessor));
    const wanted = this.entries.findIndex(({ firsts }) => firsts.includes(first));
    const chance = this.chanceOfArc(predecessor);
    for (let cell = 0; cell < cells; cell++) {
      if (column[cell] !== wanted) continue;
      weights[group[cell]] = prior[group[cell]] * likelihood[cell] * chance;
    }
    return weights;
  }

  paths(observation: Observation, sought: number, limit: number) {
    return likeliestPaths(this.placement.stem, this.placement, observation, sought, limit);
  }

  draw(random: Random, sought: number) {
    const { stem, stops, predecessors } = this.placement;
    return drawStem(stem, this.placement, random, sought, (node) => {
      this.reaching ??= nodesReaching(stem, stops, predecessors);
      return this.reaching.has(node);
    });
  }

  measures(part: number): SchemeFigures {
    const { stem, stops } = this.placement;
    if (!this.firstSpyMeasures[part]) this.forEachBlock(part, () => {});
    const measures = this.firstSpyMeasures[part];
    if (stem.maxHops === Infinity) return measures;
    this.leftOut ??= weightPastLimit(stem, stops, this.sent) / (sum(this.sent) || 1);
    return { ...measures, leftOut: this.leftOut };
  }

  private batchAt(batch: number): Int32Array {
    return this.placement.predecessors.subarray(batch * BATCH, (batch + 1) * BATCH);
  }

  private countParts(): number {
    const { stem, predecessors, unplaced, belief, truth } = this.placement;
    // Costs are for pf up to 0.9. Longer stems take more sweeps.
    const sweeps = stem.maxHops === Infinity ? Math.max(1, Math.sqrt(0.1 / slowestDecay(stem))) : 1;
    const effort = sweeps * (belief === truth ? 1 : 2);
    const partsAt = (cost: number) => {
      const each = cost * effort + unplaced.length + COST_PER_COLUMN;
      const parts = Math.ceil((predecessors.length * each) / COST_PER_PART);
      return Math.max(1, Math.min(this.batches, parts));
    };
    const wholeGraph = stem.graph.nodeCount + stem.graph.heads.length;
    if (!stem.fluffsOnLoop && partsAt(wholeGraph) === 1) return 1;
    const sized = Math.min(this.batches, BATCHES_SIZED);
    let cost = 0;
    for (let i = 0; i < sized; i++) {
      cost += belief.cost(this.batchAt(Math.floor((i * this.batches) / sized))) / sized;
    }
    return partsAt(cost);
  }

  private chanceOfArc(predecessor: number): number {
    const { stem } = this.placement;
    return stem.routes ? 1 : 1 / outDegree(stem.graph, predecessor);
  }

  private fill(predecessors: Int32Array, spy?: FirstSpy): Block {
    const { stem, isAdversary, block, truth, belief } = this.placement;
    const { offsets, heads } = stem.graph;
    const { entries } = this;
    entries.length = 0;
    block.reset(0, 0);
    block.observationsOf = (column) => {
      const { predecessor, firsts } = entries[column];
      const scale = this.chanceOfArc(predecessor);
      return firsts.map((first) => ({ observation: { predecessor, first }, scale }));
    };
    belief.solve(predecessors);
    if (truth !== belief) truth.solve(predecessors);
    predecessors.forEach((predecessor, slot) => {
      const adversaries: number[] = [];
      for (let arc = offsets[predecessor]; arc < offsets[predecessor + 1]; arc++) {
        if (isAdversary[heads[arc]]) adversaries.push(heads[arc]);
      }
      for (const firsts of stem.routes ? adversaries.map((first) => [first]) : [adversaries]) {
        const start = block.cells;
        const scale = firsts.length * this.chanceOfArc(predecessor);
        reserve(block, 0);
        block.addColumn(scale);
        entries.push({ predecessor, firsts });
        belief.write(block, slot, firsts[0]);
        if (block.actual) this.addMistakes(start, slot, firsts[0]);
        const actual = block.actual ?? block.likelihood;
        spy?.add(predecessor, block.group, actual, [start, block.cells], scale);
      }
      spy?.finish(predecessor);
    });
    return block;
  }

  /** Sets the truth beside the last column, and gives unplaced nodes its mean likelihood. */
  private addMistakes(start: number, slot: number, first: number): void {
    const { block, scratch, prior, unplaced, truth, belief } = this.placement;
    const { cellOf } = this;
    reserve(block, unplaced.length);
    const { group, likelihood, actual } = block;
    if (!actual || block.cells === start) return;
    let weight = 0;
    for (let cell = start; cell < block.cells; cell++) {
      cellOf[group[cell]] = cell + 1;
      weight += prior[group[cell]] * likelihood[cell];
      actual[cell] = truth === belief ? likelihood[cell] : 0;
    }
    if (truth !== belief) {
      scratch.reset(0, 1);
      scratch.addColumn(1);
      truth.write(scratch, slot, first);
      for (let cell = 0; cell < scratch.cells; cell++) {
        actual[cellOf[scratch.group[cell]] - 1] = scratch.likelihood[cell];
      }
    }
    const mean = weight > 0 ? weight / this.believedWeight : TINY;
    for (const node of unplaced) {
      if (cellOf[node] > 0) likelihood[cellOf[node] - 1] = mean;
      else actual[block.addCell(node, block.columns - 1, mean)] = 0;
    }
    for (let cell = start; cell < block.cells; cell++) cellOf[group[cell]] = 0;
  }
}
