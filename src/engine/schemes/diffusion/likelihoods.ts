import type { Random } from '../../random';
import { between, type Steps } from '../../steps';
import { HopChain, HopCounts } from './hopChain';
import { Runs } from './runs';
import type { Watch } from './watch';

/** The degrees of trust in the chain that are tried, and the predecessors that they are tried on. */
const TRUSTS = Array.from({ length: 15 }, (_, i) => 2 ** (i - 8));
const PREDECESSORS_TRIED = 24;

/**
 * The chance that a sender's flood is first heard from a predecessor. Counting runs is right in
 * the end, but most pairs are never met in the runs that one can afford. So each count is weighed
 * against what a chain of hops expects: a Poisson count with a Gamma prior, whose shape (the trust)
 * is the one that explains the counts best. Frequent pairs follow their counts, rare ones the chain.
 */
export class FloodLikelihoods {
  private readonly trust: number;

  private constructor(
    private readonly watch: Watch,
    readonly runs: Runs,
    private readonly chain: HopChain,
  ) {
    this.trust = this.likeliestTrust();
  }

  static *learn(watch: Watch, runs: number, random: Random): Steps<FloodLikelihoods> {
    const hops = new HopCounts(watch);
    const simulation = Runs.simulate(watch, runs, random, (flood, exits) => hops.add(flood, exits));
    const simulated = yield* between(0, 0.95, simulation);
    const chain = new HopChain(watch, hops);
    yield 0.98;
    return new FloodLikelihoods(watch, simulated, chain);
  }

  /** Per node. Positive for every sender that can reach the predecessor, and for no other. */
  via(predecessor: number): Float64Array {
    const { trust, runs } = this;
    const chances = this.chain.chancesVia(predecessor);
    const counts = runs.countsVia(predecessor);
    const senders = this.watch.sendersVia(predecessor);
    for (let i = 0; i < senders.length; i++) {
      const node = senders[i];
      chances[node] = (trust + counts[node]) / (trust / chances[node] + runs.count);
    }
    return chances;
  }

  /** By the negative binomial likelihood of the counts, less the terms that trust does not enter. */
  private likeliestTrust(): number {
    const { predecessors } = this.watch;
    const scores = new Float64Array(TRUSTS.length);
    const stride = Math.ceil(predecessors.length / PREDECESSORS_TRIED);
    for (let i = 0; i < predecessors.length; i += stride) {
      const chances = this.chain.chancesVia(predecessors[i]);
      const counts = this.runs.countsVia(predecessors[i]);
      for (const node of this.watch.sendersVia(predecessors[i])) {
        const [count, expected] = [counts[node], chances[node] * this.runs.count];
        TRUSTS.forEach((trust, at) => {
          scores[at] -= (trust + count) * Math.log1p(expected / trust);
          for (let seen = 1; seen < count; seen++) scores[at] += Math.log1p(seen / trust);
        });
      }
    }
    return TRUSTS[scores.indexOf(Math.max(...scores))];
  }
}
