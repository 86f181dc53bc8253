import { Counter, type Counts } from '../links/roundCounts';
import type { Tallies } from './tallies';

/**
 * How much mail a receiver gets in the rounds just before and after a sender writes, beyond what
 * chance and the sender's own messages bring. That is a regression, over some of the rounds, on
 * being next to the sender's input, with the sender's share of the outputs held fixed.
 */
export class SideMail {
  /** By round from `first`: the senders who put nothing into it, but into one next to it. */
  private readonly beside: Int32Array[];
  /** By sender: the means of the two regressors, and the slope of the first on the second. */
  private readonly meanBeside: Float64Array;
  private readonly meanLeaving: Float64Array;
  private readonly slope: Float64Array;
  /** Their sums over the rounds in which the selected receiver gets mail. */
  readonly timesBeside: Counter;
  private readonly timesLeaving: Counter;
  private roundsWithMail = 0;

  constructor(
    private readonly tallies: Tallies,
    senders: number,
    private readonly first: number,
    private readonly end: number,
  ) {
    const rounds = Math.max(1, end - first);
    const [meanBeside, meanLeaving, squares, products] = [0, 1, 2, 3].map(
      () => new Float64Array(senders),
    );
    this.beside = [];
    for (let t = first; t < end; t++) {
      const beside = sendersBeside(tallies.inputs, t);
      for (const sender of beside) meanBeside[sender] += 1 / rounds;
      tallies.leaving[t].who.forEach((sender, k) => {
        const leaving = Math.min(1, tallies.leaving[t].count[k]);
        meanLeaving[sender] += leaving / rounds;
        squares[sender] += leaving ** 2 / rounds;
        if (beside.has(sender)) products[sender] += leaving / rounds;
      });
      this.beside.push(Int32Array.from(beside));
    }
    this.meanBeside = meanBeside;
    this.meanLeaving = meanLeaving;
    this.slope = meanLeaving.map(
      (mean, s) => (products[s] - mean * meanBeside[s]) / (squares[s] - mean ** 2 + 1e-9),
    );
    this.timesBeside = new Counter(senders);
    this.timesLeaving = new Counter(senders);
  }

  /** Turns to a receiver who gets mail in these rounds. */
  select(withMail: Int32Array): void {
    const { timesBeside, timesLeaving, first, end } = this;
    const rounds = withMail.filter((t) => t >= first && t < end);
    timesBeside.clear();
    timesLeaving.clear();
    for (const t of rounds) {
      const { who, count } = this.tallies.leaving[t];
      for (let k = 0; k < who.length; k++) timesLeaving.add(who[k], Math.min(1, count[k]));
      timesBeside.addEach(this.beside[t - first]);
    }
    this.roundsWithMail = rounds.length;
  }

  /** In standard errors. */
  excessFor(sender: number): number {
    const { roundsWithMail, meanBeside, meanLeaving } = this;
    const moreLeaving = this.timesLeaving.totals[sender] - roundsWithMail * meanLeaving[sender];
    const usual = roundsWithMail * meanBeside[sender] + this.slope[sender] * moreLeaving;
    const variance = Math.max(0, usual) * (1 - meanBeside[sender]);
    return (this.timesBeside.totals[sender] - usual) / Math.sqrt(variance + 1);
  }
}

function sendersBeside(inputs: Counts[], t: number): Set<number> {
  const beside = new Set([...(inputs[t - 1]?.who ?? []), ...(inputs[t + 1]?.who ?? [])]);
  for (const sender of inputs[t].who) beside.delete(sender);
  return beside;
}
