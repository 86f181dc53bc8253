import { bucketBy, indices, sum } from '../../arrays';
import { ROUNDING } from '../../rules/chances';
import type { OnShare } from '../../steps';
import { BATCH, TINY } from '../stem/stem';
import type { Chain } from './chain';
import { Equations } from './equations';
import { type Exit, Exits } from './exits';
import { isAmong } from './links';
import { Reach } from './reach';
import { Solver } from './solver';

/** A solution below this may be rounding error, or be missing a chance too small to show. */
const DOUBTFUL = 1e-9;

/** What becomes of each honest node's transaction, against one set of adversaries. */
export class Outcomes {
  readonly exits: Exits;
  readonly equations: Equations;
  readonly solver: Solver;
  private readonly honest: Int32Array;
  private readonly senderRow: Int32Array;
  private readonly reach: Reach;

  constructor(
    readonly chain: Chain,
    readonly isAdversary: Uint8Array,
  ) {
    this.exits = new Exits(chain, isAdversary);
    this.equations = new Equations(chain, isAdversary);
    this.honest = indices(isAdversary.length).filter((node) => !isAdversary[node]);
    this.senderRow = this.equations.holderRow[chain.start.index];
    this.reach = new Reach(chain, isAdversary);
    const leastChance = chain.situations
      .flatMap(({ passes }) => passes)
      .reduce((least, { chance }) => Math.min(least, chance), 0.1);
    const share = Math.max(1, this.exits.adversaries.length) / isAdversary.length;
    this.solver = new Solver(this.equations, Math.min(leastChance, share));
  }

  /** For at most BATCH exits: per sender, the chance of any one observation of that exit. */
  likelihoods(exits: Exit[]): Float64Array[] {
    const { solver, equations, honest, chain } = this;
    // Each is solved at a scale near 1, which gives DOUBTFUL its meaning.
    const scales = exits.map(({ chances }) => Math.max(...chances.map(({ chance }) => chance)));
    exits.forEach(({ chances }, slot) => {
      for (const { node, situation, chance } of chances) {
        solver.earn(equations.holderRow[situation.index][node], slot, chance / scales[slot]);
      }
    });
    solver.solve();
    return exits.map(({ chances }, slot) => {
      const values = this.bySender(slot);
      let reach: Reach | undefined;
      for (let i = 0; i < honest.length; i++) {
        const node = honest[i];
        if (values[node] < DOUBTFUL) {
          reach ??= this.reach.towards(chances);
          if (!reach.leadsOn(node, chain.start, node)) {
            values[node] = 0;
            continue;
          }
        }
        values[node] = Math.max(TINY, values[node] * scales[slot]);
      }
      return values;
    });
  }

  /** For each array of values by node: per sender, the expected value at its last holder. */
  atLastHolder(arrays: Float64Array[]): Float64Array[] {
    const found: Float64Array[] = [];
    for (let from = 0; from < arrays.length; from += BATCH) {
      const batch = arrays.slice(from, from + BATCH);
      for (const [slot, values] of batch.entries()) this.earnAtEnds(values, slot);
      this.solver.solve();
      found.push(...batch.map((_, slot) => this.bySender(slot)));
    }
    return found;
  }

  /** Per honest node, the intercepted share if it too were an adversary. Needs no giver parts. */
  interceptedWithEach(sent: Float64Array, report?: OnShare): Float64Array {
    const { solver, honest, senderRow } = this;
    const { offsets, order } = bucketBy(this.equations.holderOf, sent.length);
    const exits = this.everyExit();
    const total = sum(sent);
    const shares = new Float64Array(sent.length);
    for (let from = 0; from < honest.length; from += BATCH) {
      report?.(from / honest.length);
      const batch = honest.subarray(from, from + BATCH);
      batch.forEach((joiner, slot) => {
        for (const { chances, adversaries } of exits) {
          for (const { node, situation, chance } of chances) {
            solver.earn(
              this.equations.holderRow[situation.index][node],
              slot,
              chance * adversaries,
            );
          }
        }
        for (const row of order.subarray(offsets[joiner], offsets[joiner + 1]))
          solver.hold(row, slot, 1);
      });
      solver.solve();
      batch.forEach((joiner, slot) => {
        let seen = 0;
        for (const node of honest) {
          if (node !== joiner) seen += sent[node] * solver.values[senderRow[node] * BATCH + slot];
        }
        shares[joiner] = seen && seen / (total - sent[joiner]);
      });
    }
    return shares;
  }

  /** The states from which some adversary can still be met. */
  towardsAnyAdversary(): Reach {
    const goals = this.everyExit().flatMap(({ chances }) => chances);
    return new Reach(this.chain, this.isAdversary).towards(goals);
  }

  private everyExit(): Exit[] {
    return Array.from(this.exits.predecessors).flatMap((node) => this.exits.from(node));
  }

  private earnAtEnds(values: Float64Array, slot: number): void {
    const { chain, exits } = this;
    const total = exits.adversaries.reduce((all, node) => all + values[node], 0);
    for (const node of this.honest) {
      const atAdversaries = exits.sumByRelation(node, (adversary) => values[adversary], total);
      for (const { index, passes } of chain.situations) {
        const row = this.equations.holderRow[index][node];
        if (row < 0) continue;
        let [broadcast, earned] = [1, 0];
        for (const pass of passes) {
          const chance = chain.chanceOfEach(node, pass);
          if (chance > 0) broadcast -= pass.chance;
          for (let relation = 0; relation < atAdversaries.length; relation++) {
            if (isAmong(pass.among, relation)) earned += chance * atAdversaries[relation];
          }
        }
        // Rounding left over here would add up without end where a transaction circles for ever.
        if (broadcast > ROUNDING) earned += broadcast * values[node];
        if (earned !== 0) this.solver.earn(row, slot, earned);
      }
    }
  }

  private bySender(slot: number): Float64Array {
    const { honest, senderRow } = this;
    const { values } = this.solver;
    const found = new Float64Array(senderRow.length);
    for (let i = 0; i < honest.length; i++) {
      found[honest[i]] = Math.max(0, values[senderRow[honest[i]] * BATCH + slot]);
    }
    return found;
  }
}
