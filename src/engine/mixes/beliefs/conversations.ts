import type { Problem } from '../problem';
import type { FollowUps } from '../signs/followUps';
import type { Signs } from '../signs/signs';
import type { Market } from './market';
import { Meetings } from './meetings';

/**
 * Meetings in which a message may follow up the sender's last one. With habit θ and a chance f of
 * that, a link's weight is ((1 − f) θ + f P) (1 − f′ + f′ P′ / θ′), where P is the chance that the
 * last message went to the receiver, and the primes are the next message's.
 *
 * P and P′ come from two more markets, which heed only the past and only the future. Taken from the
 * main one, two rivals who meet in two rounds would confirm each other's guess without end.
 */
export class Conversations extends Meetings {
  private readonly past: Meetings;
  private readonly future: Meetings;
  /** By group: its f, and the sender's groups on either side of it, or -1. */
  private readonly chance: Float32Array;
  private readonly earlier: Int32Array;
  private readonly later: Int32Array;

  constructor(market: Market, problem: Problem, signs: Signs, followUps: FollowUps) {
    super(market, problem, signs);
    [this.past, this.future] = [0, 1].map(() => new Meetings(market.copy(), problem, signs));
    const { groupOf, groupSize } = market.panels;
    this.chance = new Float32Array(groupSize.length);
    [this.earlier, this.later] = [0, 1].map(() => new Int32Array(groupSize.length).fill(-1));
    followUps.chance.forEach((chance, input) => {
      if (chance === 0) return;
      const [group, earlier] = [groupOf[input], groupOf[followUps.earlier[input]]];
      this.chance[group] = chance;
      this.earlier[group] = earlier;
      this.later[earlier] = group;
    });
  }

  override start(shares: Float64Array): void {
    this.past.start(shares);
    this.future.start(shares);
    super.start(shares);
  }

  override open(receiver: number): Int32Array {
    this.past.open(receiver);
    this.future.open(receiver);
    return super.open(receiver);
  }

  /** Only the links that are no follow-ups say anything about a habit. */
  override assess(meeting: number): void {
    const fresh = this.future.weight[meeting] / this.weight[meeting];
    const chance = this.chance[this.group[meeting]];
    super.assess(meeting, Math.min(1, (1 - chance) * fresh), this.habitOf(meeting));
  }

  override reweigh(meeting: number, habit: number): number {
    const { past, future, chance } = this;
    const group = this.group[meeting];
    const earlier = this.meetingWith(this.earlier[group]);
    const later = this.meetingWith(this.later[group]);
    const [own, next] = [chance[group], chance[this.later[group]] ?? 0];
    const carried = earlier < 0 ? 0 : past.shareOfOffers(earlier);
    const awaited = later < 0 ? 0 : future.shareOfOffers(later);
    const surprise = later < 0 ? 0 : (awaited * this.boostOf(later)) / this.habitOf(later);
    // Red is weighed against Blue, which a Red message next to it makes less likely.
    const isRedBlue = Number(this.market.weighsByOdds);
    const fromPast = ((1 - own) * habit + own * carried) / (1 - isRedBlue * own * carried);
    const fromFuture = (1 - next + next * surprise) / (1 - isRedBlue * next * awaited);
    past.reweigh(meeting, fromPast);
    future.reweigh(meeting, habit * fromFuture);
    return super.reweigh(meeting, fromPast * fromFuture);
  }

  override close(receiver: number): void {
    this.past.close(receiver);
    this.future.close(receiver);
    super.close(receiver);
  }

  override closeUntraced(): void {
    this.past.closeUntraced();
    this.future.closeUntraced();
    super.closeUntraced();
  }

  protected override worthOf(group: number): number {
    return super.worthOf(group) * (1 - this.chance[group]);
  }

  /** θ need not be kept, as it follows from the three weights. */
  private habitOf(meeting: number): number {
    return (this.past.weight[meeting] * this.future.weight[meeting]) / this.weight[meeting];
  }
}
