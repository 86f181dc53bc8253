import { indices } from '../../arrays';
import { packArcs, reverse } from '../../graph/digraph';
import { chancesIn } from '../../rules/chances';
import { phasesOf, type RuleFile, type RuleSettings, ruleFor } from '../../rules/ruleFile';
import { sweepOrder } from '../stem/sweepOrder';
import {
  AMONG,
  countAmong,
  isAmong,
  type Links,
  RELATIONS,
  SELF,
  STRANGER,
  sourceOf,
} from './links';

/** A move that can happen, and is no broadcast. */
export interface Pass {
  /** Its place among its rule's moves. */
  move: number;
  chance: number;
  /** The relations that it chooses among. */
  among: number;
  /** Whether the previous node is one of those, and is left out. */
  skipsPrevious: boolean;
  phase: number;
}

/** All that decides which rule a holder applies: what the previous node is to it, and the phase. */
export interface Situation {
  index: number;
  relation: number;
  phase: number;
  /** -1 where none matches. */
  rule: number;
  passes: Pass[];
}

/** A rule file on one network: a Markov chain on (holder, previous node, phase). */
export class Chain {
  readonly phases: string[];
  /** Those that can arise, each after those that it leads to where no cycle forbids it. */
  readonly situations: Situation[] = [];
  readonly start: Situation;
  /** The nodes, most of them after those that they pass to. */
  readonly nodeOrder: Int32Array;
  private readonly byPhase: Situation[] = [];

  constructor(
    readonly file: RuleFile,
    readonly links: Links,
    private readonly settings: RuleSettings,
  ) {
    this.phases = phasesOf(file);
    this.start = this.explore(SELF, 0, relationsBack(links));
    const passes = this.situations.flatMap((situation) => situation.passes);
    const used = passes.reduce((all, { among }) => all | among, 0);
    const heads = links.heads.map((head, arc) => (isAmong(used, links.relation[arc]) ? head : -1));
    const { digraph } = packArcs(links.nodeCount, links.tails, heads);
    const isOneWay = digraph.heads.length < heads.length;
    this.nodeOrder = isOneWay
      ? sweepOrder(digraph, reverse(digraph).digraph)
      : indices(links.nodeCount);
  }

  /** Only one that can arise is there. */
  situation(relation: number, phase: number): Situation {
    return this.byPhase[phase * RELATIONS + relation];
  }

  /** How many nodes a holder's pass chooses among. With none, the holder broadcasts. */
  choices(node: number, { among, skipsPrevious }: Pass): number {
    return countAmong(this.links, node, among) - Number(skipsPrevious);
  }

  /** The chance that the holder makes this pass, to any one of its choices. */
  chanceOfEach(node: number, pass: Pass): number {
    const choices = this.choices(node, pass);
    return choices > 0 ? pass.chance / choices : 0;
  }

  /** Whether the node can be a holder in this situation. */
  canHold(node: number, { relation }: Situation): boolean {
    return this.links.counts[node * RELATIONS + relation] > 0;
  }

  private explore(relation: number, phase: number, backOf: number[]): Situation {
    const { file, phases } = this;
    const rule = ruleFor(file, sourceOf(relation), phases[phase]);
    const { moves } = file.rules[rule] ?? { moves: [] };
    const { chances } = chancesIn(file, { moves }, this.settings);
    const passes = moves
      .map(({ to, back = true, phase: next }, move) => ({
        move,
        chance: chances[move],
        among: AMONG[to],
        skipsPrevious: !back && isAmong(AMONG[to], relation),
        phase: next === undefined ? phase : phases.indexOf(next),
      }))
      .filter(({ chance, among }) => chance > 0 && among !== 0);
    const situation = { index: -1, relation, phase, rule, passes };
    this.byPhase[phase * RELATIONS + relation] = situation;
    for (const pass of passes) {
      const arrivals = backOf.reduce(
        (all, back, own) => (isAmong(pass.among, own) ? all | back : all),
        0,
      );
      for (let next = 0; next < RELATIONS; next++) {
        if (isAmong(arrivals, next) && !this.situation(next, pass.phase)) {
          this.explore(next, pass.phase, backOf);
        }
      }
    }
    situation.index = this.situations.push(situation) - 1;
    return situation;
  }
}

/** Per relation of a receiver to the giver: a bit for each that the giver has to some receiver. */
function relationsBack({ relation, mirrorOf }: Links): number[] {
  const backOf = new Array<number>(RELATIONS).fill(0);
  backOf[STRANGER] = 1 << STRANGER;
  relation.forEach((own, arc) => {
    backOf[own] |= 1 << relation[mirrorOf[arc]];
  });
  return backOf;
}
