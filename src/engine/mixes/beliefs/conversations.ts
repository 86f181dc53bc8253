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

  override blend(shares: Float64Array, kept: number): void {
    this.past.blend(shares, kept);
    this.future.blend(shares, kept);
    super.blend(shares, kept);
  }

  override open(receiver: number): Int32Array {
    this.past.open(receiver);
    this.future.open(receiver);
    return super.open(receiver);
  }

  /** θ need not be kept, as it follows from the three weights. */
  override habitOf(meeting: number): number {
    return (this.past.habitOf(meeting) * this.future.weight[meeting]) / this.weight[meeting];
  }

  override freshChanceOf(group: number): number {
    return 1 - this.chance[group];
  }

  override freshPartOf(meeting: number): number {
    const byHabit = this.future.weight[meeting] / this.weight[meeting];
    return Math.min(1, this.freshChanceOf(this.group[meeting]) * byHabit);
  }

  override reweigh(meeting: number, habit: number): number {
    const { past, future, chance } = this;
    const group = this.group[meeting];
    const earlier = this.meetingWith(this.earlier[group]);
    const later = this.meetingWith(this.later[group]);
    const [own, next] = [chance[group], chance[this.later[group]] ?? 0];
    const carried = earlier < 0 ? 0 : past.shareOfOffers(earlier);
    const awaited = later < 0 ? 0 : future.shareOfOffers(later);
    const surprise = later < 0 ? 0 : awaited / this.habitOf(later);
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
}
