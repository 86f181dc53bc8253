import { indices } from '../../arrays';
import { Block } from '../../model/block';
import type { Observation } from '../../model/observation';
import type { SenderGroups } from '../../model/senderGroups';
import type { SchemeFigures, Unseen, View } from '../../model/view';
import type { Random } from '../../random';
import type { Steps } from '../../steps';
import { FirstSpy } from '../firstSpy';
import { BATCH } from '../stem/stem';
import type { Exit } from './exits';
import { isAmong, relationOf } from './links';
import type { Outcomes } from './outcomes';
import { likeliestPaths } from './paths';
import type { Reach } from './reach';
import { drawRelayed } from './transactions';

/** In terms visited by the solver, which serves BATCH exits at once. */
const COST_PER_PART = 1e7;
const COST_PER_CELL = 10;
const MOST_LIKELIHOODS_KEPT = 1e7;

export class RelayView implements View {
  readonly sent: Float64Array;
  readonly parts: number;
  broadcasts?: View['broadcasts'];
  interceptedWith?: View['interceptedWith'];
  private readonly block: Block;
  /** Per part, gathered on the first pass over its blocks. */
  private readonly firstSpyFigures: SchemeFigures[] = [];
  /** Linked transactions ask for the same few again and again. */
  private readonly kept = new Map<Exit, Float64Array>();
  private canBeSeen?: Reach;

  constructor(
    readonly outcomes: Outcomes,
    groups: SenderGroups,
  ) {
    const { exits, solver, isAdversary } = outcomes;
    this.sent = groups.prior.map((weight, node) => (isAdversary[node] ? 0 : weight));
    this.block = new Block(groups);
    const columns = exits.predecessors.reduce((count, node) => count + exits.from(node).length, 0);
    const cost = columns * (solver.cost / BATCH + COST_PER_CELL * isAdversary.length);
    const most = Math.min(exits.predecessors.length, Math.ceil(columns / BATCH));
    this.parts = Math.max(1, Math.min(most, Math.ceil(cost / COST_PER_PART)));
  }

  forEachBlock(part: number, visit: (block: Block) => void): void {
    const { outcomes, sent } = this;
    const predecessors = outcomes.exits.predecessors.filter((_, i) => i % this.parts === part);
    const exits = Array.from(predecessors).flatMap((node) => outcomes.exits.from(node));
    const spy = this.firstSpyFigures[part] ? null : new FirstSpy(sent);
    const senders = indices(sent.length);
    const viaPredecessor = new Float64Array(sent.length);
    for (let from = 0; from < exits.length; from += BATCH) {
      const batch = exits.slice(from, from + BATCH);
      const likelihoods = outcomes.likelihoods(batch);
      visit(this.fill(batch, likelihoods));
      if (!spy) continue;
      batch.forEach(({ predecessor, adversaries }, slot) => {
        const own = likelihoods[slot];
        for (let node = 0; node < own.length; node++)
          viaPredecessor[node] += adversaries * own[node];
        if (exits[from + slot + 1]?.predecessor === predecessor) return;
        spy.add(predecessor, senders, viaPredecessor, [0, sent.length], 1);
        spy.finish(predecessor);
        viaPredecessor.fill(0);
      });
    }
    if (spy) this.firstSpyFigures[part] = spy.measures(this.parts);
  }

  measures(part: number): SchemeFigures {
    if (!this.firstSpyFigures[part]) this.forEachBlock(part, () => {});
    return this.firstSpyFigures[part];
  }

  jointWeights(observation: Observation): Float64Array {
    const { kept, sent } = this;
    const exit = this.exitOf(observation);
    if (!exit) return new Float64Array(sent.length);
    const likelihoods = kept.get(exit) ?? this.outcomes.likelihoods([exit])[0];
    if (kept.size * sent.length < MOST_LIKELIHOODS_KEPT) kept.set(exit, likelihoods);
    const weights = new Float64Array(sent.length);
    for (let node = 0; node < sent.length; node++) weights[node] = sent[node] * likelihoods[node];
    return weights;
  }

  paths(observation: Observation, sought: number, limit: number) {
    const exit = this.exitOf(observation);
    return exit ? likeliestPaths(this.outcomes, exit, observation.first, sought, limit) : [];
  }

  draw(random: Random, sought: number) {
    return drawRelayed(this.outcomes, random, sought, () => {
      this.canBeSeen ??= this.outcomes.towardsAnyAdversary();
      return this.canBeSeen;
    });
  }

  *unseen(): Steps<Unseen> {
    yield 0;
    const [seen] = this.outcomes.atLastHolder([Float64Array.from(this.outcomes.isAdversary)]);
    return { actual: this.sent.map((weight, node) => weight * Math.max(0, 1 - seen[node])) };
  }

  private exitOf({ predecessor, first, phase }: Observation): Exit | undefined {
    const { isAdversary, exits, chain } = this.outcomes;
    if (isAdversary[predecessor] || !isAdversary[first]) return undefined;
    const relation = relationOf(chain.links, predecessor, first);
    return exits
      .from(predecessor)
      .find((exit) => exit.phase === phase && isAmong(exit.among, relation));
  }

  private fill(exits: Exit[], likelihoods: Float64Array[]): Block {
    const { block, sent } = this;
    block.reset(exits.length * sent.length, exits.length);
    for (const { adversaries } of exits) block.addColumn(adversaries);
    for (let node = 0; node < sent.length; node++) {
      for (let column = 0; column < exits.length; column++) {
        const likelihood = likelihoods[column][node];
        if (likelihood > 0) block.addCell(node, column, likelihood);
      }
    }
    block.observationsOf = (column, filter) => {
      if (filter && filter.least > 1) return [];
      const { predecessor, phase } = exits[column];
      return Array.from(this.outcomes.exits.firstsOf(exits[column]), (first) => ({
        observation: { predecessor, first, ...(phase !== undefined && { phase }) },
        scale: 1,
      }));
    };
    return block;
  }
}
