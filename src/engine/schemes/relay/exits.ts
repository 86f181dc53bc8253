import { indices } from '../../arrays';
import { successorsOf } from '../../graph/digraph';
import type { Chain, Situation } from './chain';
import { isAmong, RELATIONS, relationOf, STRANGER } from './links';
import type { Holding } from './reach';

/** Observations with one predecessor that are alike but for the adversary, and so share a posterior. */
export interface Exit {
  predecessor: number;
  /** Where the phase is visible. */
  phase?: string;
  /** What those adversaries are to the predecessor, a bit for each relation, and their number. */
  among: number;
  adversaries: number;
  /** For each way in which the predecessor can hold a transaction: its chance of going to one of them. */
  chances: (Holding & { chance: number })[];
}

/** The ways out of the honest nodes, to one set of adversaries. */
export class Exits {
  readonly adversaries: Int32Array;
  /** The nodes that have any. */
  readonly predecessors: Int32Array;
  private readonly known: Exit[][] = [];

  constructor(
    private readonly chain: Chain,
    private readonly isAdversary: Uint8Array,
  ) {
    const nodes = indices(isAdversary.length);
    this.adversaries = nodes.filter((node) => isAdversary[node]);
    this.predecessors = nodes.filter((node) => !isAdversary[node] && this.from(node).length > 0);
  }

  from(predecessor: number): Exit[] {
    this.known[predecessor] ??= this.find(predecessor);
    return this.known[predecessor];
  }

  firstsOf({ predecessor, among }: Exit): Int32Array {
    const { links } = this.chain;
    const nearby = isAmong(among, STRANGER) ? this.adversaries : successorsOf(links, predecessor);
    return nearby.filter(
      (node) => this.isAdversary[node] && isAmong(among, relationOf(links, predecessor, node)),
    );
  }

  /** Per relation, the sum of the values of the adversaries that are that to the node. */
  sumByRelation(node: number, worthOf: (adversary: number) => number, total: number): number[] {
    const { offsets, heads, relation } = this.chain.links;
    const sums = new Array<number>(RELATIONS).fill(0);
    sums[STRANGER] = total;
    for (let arc = offsets[node]; arc < offsets[node + 1]; arc++) {
      if (!this.isAdversary[heads[arc]]) continue;
      sums[relation[arc]] += worthOf(heads[arc]);
      sums[STRANGER] -= worthOf(heads[arc]);
    }
    return sums;
  }

  private find(predecessor: number): Exit[] {
    const { chain } = this;
    const alike = new Map<string, Exit>();
    this.sumByRelation(predecessor, () => 1, this.adversaries.length).forEach((count, relation) => {
      if (count === 0) return;
      for (const [seen, bySituation] of this.chancesTo(predecessor, relation)) {
        const chances = [...bySituation].map(([situation, chance]) => ({
          node: predecessor,
          situation,
          chance,
        }));
        const key = `${seen} ${chances.map(({ situation, chance }) => [situation.index, chance])}`;
        const exit = alike.get(key) ?? {
          predecessor,
          phase: chain.phases[seen],
          among: 0,
          adversaries: 0,
          chances,
        };
        exit.among |= 1 << relation;
        exit.adversaries += count;
        alike.set(key, exit);
      }
    });
    return [...alike.values()];
  }

  /** By the phase that the adversary sees, or -1, and then by the holder's situation. */
  private chancesTo(node: number, relation: number) {
    const { chain } = this;
    const found = new Map<number, Map<Situation, number>>();
    for (const situation of chain.situations) {
      if (!chain.canHold(node, situation)) continue;
      for (const pass of situation.passes) {
        const chance = isAmong(pass.among, relation) ? chain.chanceOfEach(node, pass) : 0;
        if (chance === 0) continue;
        const seen = chain.file.visible ? pass.phase : -1;
        const chances = found.get(seen) ?? new Map<Situation, number>();
        found.set(seen, chances.set(situation, (chances.get(situation) ?? 0) + chance));
      }
    }
    return found;
  }
}
