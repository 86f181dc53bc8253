import { withRoom } from '../../arrays';
import { InputError } from '../../errors';
import { formatCount } from '../../format';
import type { Chain, Pass, Situation } from './chain';
import { isAmong, STRANGER } from './links';

const MOST_TERMS = 3e7;

/**
 * The chain among the honest nodes as linear equations, x(row) = Σ weight × x(other row), where x is
 * what a transaction in some state goes on to earn. An adversary ends the chain, and has no rows.
 *
 * Each holder has a row per situation: the sum over all its choices. Where a pass skips the previous
 * node, each arc has a row too, which takes that node's term out again. So a node of degree d costs
 * d terms, and not d².
 *
 * A transaction from a stranger has nodes² states, but each one's value is a part that depends on
 * the holder plus a part that depends on the giver. A pass to anyone then needs only the sum of all
 * holders' parts, less those of its own peers.
 */
export class Equations {
  rows = 0;
  /** The terms of a row are numbered offsets[row] up to offsets[row + 1]. */
  readonly offsets: Int32Array;
  others = new Int32Array(1024);
  weights = new Float64Array(1024);
  /** Per situation and holder, its row or -1. What the holder earns at once is added there. */
  readonly holderRow: Int32Array[];
  /** Per row, the holder whose value it is, or -1. */
  readonly holderOf: Int32Array;
  /** Whether any state's value depends on which stranger it came from. */
  readonly hasGiverParts: boolean;
  /** Per phase and arc, the row of its tail holding a transaction from its head. */
  private readonly arcRow: Int32Array[];
  /** Per phase: each node's rows as holder and as giver among strangers, and the row of the sum. */
  private readonly strangers: { held: Int32Array; given: Int32Array | null; total: number }[] = [];
  private readonly honest: Int32Array;
  private terms = 0;
  private written = 0;

  constructor(
    private readonly chain: Chain,
    private readonly isAdversary: Uint8Array,
  ) {
    const { links, situations, phases } = chain;
    this.honest = chain.nodeOrder.filter((node) => !isAdversary[node]);
    this.holderRow = situations.map(() => new Int32Array(links.nodeCount).fill(-1));
    this.arcRow = phases.map(() => new Int32Array(links.heads.length));
    for (const situation of situations) {
      if (this.isAmongStrangers(situation)) this.numberStrangers(situation);
      else this.numberPeers(situation);
    }
    this.hasGiverParts = this.strangers.some(({ given }) => given);
    this.offsets = new Int32Array(this.rows + 1);
    this.holderOf = new Int32Array(this.rows);
    for (const situation of situations) {
      if (this.isAmongStrangers(situation)) this.writeStrangers(situation);
      else this.writePeers(situation);
    }
  }

  private isAmongStrangers({ relation }: Situation): boolean {
    return relation === STRANGER && this.chain.links.omitsStrangers;
  }

  private numberPeers(situation: Situation): void {
    const { offsets, heads, relation } = this.chain.links;
    const skips = situation.passes.some((pass) => pass.skipsPrevious);
    const arcRow = this.arcRow[situation.phase];
    for (const node of this.honest) {
      if (!this.chain.canHold(node, situation)) continue;
      const own = this.rows++;
      this.holderRow[situation.index][node] = own;
      for (let arc = offsets[node]; arc < offsets[node + 1]; arc++) {
        if (relation[arc] !== situation.relation || this.isAdversary[heads[arc]]) continue;
        arcRow[arc] = skips ? this.rows++ : own;
      }
    }
  }

  private writePeers(situation: Situation): void {
    const { chain, isAdversary } = this;
    const { offsets, heads, relation, mirrorOf } = chain.links;
    const skipping = situation.passes.filter((pass) => pass.skipsPrevious);
    for (const node of this.honest) {
      const own = this.holderRow[situation.index][node];
      if (own < 0) continue;
      for (const pass of situation.passes) this.addChoices(node, pass);
      this.endRow(node);
      if (skipping.length === 0) continue;
      const chances = skipping.map((pass) => chain.chanceOfEach(node, pass));
      for (let arc = offsets[node]; arc < offsets[node + 1]; arc++) {
        if (relation[arc] !== situation.relation || isAdversary[heads[arc]]) continue;
        this.add(own, 1);
        for (let i = 0; i < skipping.length; i++) {
          this.add(this.arcRow[skipping[i].phase][mirrorOf[arc]], -chances[i]);
        }
        this.endRow(node);
      }
    }
  }

  /** Holders' parts are published together, after all are worked out, so that they fit their sum. */
  private numberStrangers({ index, phase, passes }: Situation): void {
    const held = new Int32Array(this.isAdversary.length);
    const given = passes.some((pass) => pass.skipsPrevious) ? held.slice() : null;
    for (const node of this.honest) {
      this.holderRow[index][node] = this.rows++;
      if (given) given[node] = this.rows++;
    }
    for (const node of this.honest) held[node] = this.rows++;
    this.strangers[phase] = { held, given, total: this.rows++ };
  }

  private writeStrangers({ index, phase, passes }: Situation): void {
    const { chain, strangers, honest } = this;
    const skipping = passes.filter((pass) => pass.skipsPrevious);
    for (const node of honest) {
      for (const pass of passes) this.addChoices(node, pass);
      // The term to take out has the two nodes' roles swapped: this holder is its giver.
      for (const pass of skipping) {
        const { given } = strangers[pass.phase];
        if (given) this.add(given[node], -chain.chanceOfEach(node, pass));
      }
      this.endRow(node);
      if (skipping.length === 0) continue;
      for (const pass of skipping) {
        this.add(strangers[pass.phase].held[node], -chain.chanceOfEach(node, pass));
      }
      this.endRow(-1);
    }
    for (const node of honest) {
      this.add(this.holderRow[index][node], 1);
      this.endRow(-1);
    }
    for (const node of honest) this.add(strangers[phase].held[node], 1);
    this.endRow(-1);
  }

  private addChoices(node: number, pass: Pass): void {
    const { links } = this.chain;
    const { offsets, heads, relation, mirrorOf } = links;
    const chance = this.chain.chanceOfEach(node, pass);
    if (chance === 0) return;
    const arcRow = this.arcRow[pass.phase];
    const toStrangers = links.omitsStrangers && isAmong(pass.among, STRANGER);
    const parts = toStrangers ? this.strangers[pass.phase] : null;
    let honestStrangers = this.honest.length - 1;
    for (let arc = offsets[node]; arc < offsets[node + 1]; arc++) {
      if (this.isAdversary[heads[arc]] || !isAmong(pass.among, relation[arc])) continue;
      this.add(arcRow[mirrorOf[arc]], chance);
      if (parts) this.add(parts.held[heads[arc]], -chance);
      honestStrangers--;
    }
    if (!parts) return;
    this.add(parts.total, chance);
    this.add(parts.held[node], -chance);
    if (parts.given) this.add(parts.given[node], chance * honestStrangers);
  }

  private add(other: number, weight: number): void {
    if (weight === 0) return;
    if (this.terms === MOST_TERMS) {
      throw new InputError(
        `On this network these rules make over ${formatCount(MOST_TERMS)} kinds of step, too many to solve. Use fewer phases or moves, or a smaller network.`,
      );
    }
    if (this.terms === this.others.length) {
      this.others = withRoom(this.others, this.terms + 1);
      this.weights = withRoom(this.weights, this.terms + 1);
    }
    this.others[this.terms] = other;
    this.weights[this.terms++] = weight;
  }

  private endRow(holder: number): void {
    this.holderOf[this.written++] = holder;
    this.offsets[this.written] = this.terms;
  }
}
