import { indices } from '../../arrays';
import { findArc } from '../../graph/digraph';
import type { Chain, Pass, Situation } from './chain';
import { isAmong, STRANGER } from './links';

const NO_WAY = -1;
const MANY_WAYS = -2;

export interface Holding {
  node: number;
  situation: Situation;
}

/**
 * Which states can lead to a goal at all. The solver cannot say, since it cannot tell a tiny chance
 * from rounding error, and one suspect more or less decides whether a sender is named outright.
 *
 * The previous node matters only when it is the holder's one way on and may not be gone back to. So
 * each holder keeps that one way, or that it has many, and is looked at twice at most.
 */
export class Reach {
  /** At situation × nodes + holder. */
  private readonly way: Int32Array;
  /** Per phase, the passes that lead into it. */
  private readonly passesInto: { from: Situation; pass: Pass }[][];
  private readonly queue: Holding[] = [];
  /** Per situation among strangers: the givers that may yet gain a way, and the first way of each. */
  private waiting: { givers: Int32Array; count: number; firstWay: Int32Array }[] = [];

  constructor(
    private readonly chain: Chain,
    private readonly isAdversary: Uint8Array,
  ) {
    this.way = new Int32Array(chain.situations.length * chain.links.nodeCount);
    this.passesInto = chain.phases.map(() => []);
    for (const from of chain.situations) {
      for (const pass of from.passes) this.passesInto[pass.phase].push({ from, pass });
    }
  }

  /** The goals are holders that can hand a transaction straight to an adversary. */
  towards(goals: Holding[]): this {
    this.way.fill(NO_WAY);
    this.waiting = [];
    for (const { node, situation } of goals) this.open(node, situation, MANY_WAYS);
    for (let held = this.queue.pop(); held; held = this.queue.pop()) {
      if (held.situation.relation === STRANGER && this.chain.links.omitsStrangers) {
        this.tellStrangers(held);
      } else this.tellPeers(held);
    }
    return this;
  }

  /** `previous` is the sender itself for a transaction that is not yet sent. */
  leadsOn(node: number, situation: Situation, previous: number): boolean {
    const way = this.way[situation.index * this.isAdversary.length + node];
    return way !== NO_WAY && way !== previous;
  }

  private tellPeers({ node, situation }: Holding): void {
    const { offsets, heads, relation, mirrorOf } = this.chain.links;
    for (let arc = offsets[node]; arc < offsets[node + 1]; arc++) {
      const giver = heads[arc];
      if (relation[arc] !== situation.relation || this.isAdversary[giver]) continue;
      if (this.leadsOn(node, situation, giver)) {
        this.tell(giver, node, relation[mirrorOf[arc]], situation.phase);
      }
    }
  }

  /** A giver that has heard from two strangers has many ways, so few are ever looked at again. */
  private tellStrangers({ node, situation }: Holding): void {
    this.waiting[situation.index] ??= this.allGivers();
    const waiting = this.waiting[situation.index];
    const { givers, firstWay } = waiting;
    for (let i = waiting.count - 1; i >= 0; i--) {
      const giver = givers[i];
      if (giver === node || firstWay[giver] === node || !this.leadsOn(node, situation, giver))
        continue;
      if (findArc(this.chain.links, node, giver) >= 0) continue;
      this.tell(giver, node, STRANGER, situation.phase);
      if (firstWay[giver] === NO_WAY) firstWay[giver] = node;
      else givers[i] = givers[--waiting.count];
    }
  }

  private allGivers() {
    const { isAdversary } = this;
    const givers = indices(isAdversary.length).filter((node) => !isAdversary[node]);
    return {
      givers,
      count: givers.length,
      firstWay: new Int32Array(isAdversary.length).fill(NO_WAY),
    };
  }

  private tell(giver: number, receiver: number, relation: number, phase: number): void {
    for (const { from, pass } of this.passesInto[phase]) {
      if (!isAmong(pass.among, relation)) continue;
      const mayBeBarred = pass.skipsPrevious && from.relation === relation;
      this.open(giver, from, mayBeBarred ? receiver : MANY_WAYS);
    }
  }

  private open(node: number, situation: Situation, way: number): void {
    const at = situation.index * this.isAdversary.length + node;
    const known = this.way[at];
    if (known === way || known === MANY_WAYS) return;
    this.way[at] = known === NO_WAY ? way : MANY_WAYS;
    this.queue.push({ node, situation });
  }
}
