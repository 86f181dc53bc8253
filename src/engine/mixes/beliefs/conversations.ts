import type { Problem } from '../problem';
import type { FollowUp } from '../signs/followUps';
import type { Signs } from '../signs/signs';
import { Market } from './market';
import { Meetings } from './meetings';
import { type Ties, tiesFrom } from './ties';

/**
 * Meetings in which a message may follow up an earlier one of its sender's. With habit θ and a
 * chance f of that, a link's weight is ((1 − f) θ + f P) (1 − f′ + f′ P′ / θ′), where P is the chance
 * that the earlier message went to the receiver, and the primes are a later message's. With several
 * on either side, their terms are added.
 *
 * P and P′ come from two more markets, which heed only the past and only the future. Taken from the
 * main one, two rivals who meet in two rounds would confirm each other's guess without end.
 */
export class Conversations extends Meetings {
  private readonly past: Meetings;
  private readonly future: Meetings;
  private readonly repeatChance: number;
  private readonly backward: Ties;
  private readonly forward: Ties;
  /** By group: the chance that it follows up nothing, and that nothing follows it up. */
  private readonly fresh: Float64Array;
  private readonly unfollowed: Float64Array;
  /** Also by group. An entry holds only if that meeting points back to the group. */
  private readonly meetingOf: Int32Array;

  constructor(market: Market, problem: Problem, signs: Signs, followUps: FollowUp[]) {
    super(market, problem, signs);
    [this.past, this.future] = [0, 1].map(
      () => new Meetings(new Market(problem, signs, market), problem, signs),
    );
    this.repeatChance = signs.repeats?.chance ?? 0;
    const { groupOf, groupSize } = market.panels;
    this.meetingOf = new Int32Array(groupSize.length);
    this.backward = tiesFrom('later', followUps, market.panels);
    this.forward = tiesFrom('earlier', followUps, market.panels);
    [this.fresh, this.unfollowed] = [0, 1].map(() => new Float64Array(groupSize.length).fill(1));
    for (const { earlier, later, chance } of followUps) {
      this.fresh[groupOf[later]] -= chance;
      this.unfollowed[groupOf[earlier]] *= 1 - chance;
    }
  }

  /** Only for the start, when all three markets are alike. */
  override blend(shares: Float64Array): void {
    super.blend(shares);
    for (const side of [this.past, this.future]) side.market.weight.set(this.market.weight);
  }

  override open(receiver: number): Int32Array {
    this.past.open(receiver);
    this.future.open(receiver);
    const senders = super.open(receiver);
    for (let seat = this.seats - 1; seat >= 0; seat--) this.meetingOf[this.group[seat]] = seat;
    return senders;
  }

  /** The open receiver's meeting with a group, or -1. */
  private meetingWith(group: number): number {
    const meeting = this.meetingOf[group];
    return meeting < this.seats && this.group[meeting] === group ? meeting : -1;
  }

  /** θ need not be kept, as it follows from the three weights. */
  override habitOf(meeting: number): number {
    return (this.past.habitOf(meeting) * this.future.weight[meeting]) / this.weight[meeting];
  }

  override freshChanceOf(group: number): number {
    return this.fresh[group];
  }

  override freshPartOf(meeting: number): number {
    const byHabit = this.future.weight[meeting] / this.weight[meeting];
    return Math.min(1, this.freshChanceOf(this.group[meeting]) * byHabit);
  }

  override gainAsContactsOf(meeting: number): number {
    const group = this.group[meeting];
    const { start, other, chance } = this.backward;
    let gain = 0;
    for (let k = start[group]; k < start[group + 1]; k++) {
      const before = this.meetingWith(other[k]);
      if (before < 0) continue;
      const link = this.past.shareOfOffers(before);
      const asContacts = link * Math.max(1, this.repeatChance / this.habitOf(before));
      gain += chance[k] * (asContacts / (1 - link + asContacts) - link);
    }
    return gain / this.fresh[group];
  }

  override reweigh(meeting: number, habit: number): number {
    const { past, future } = this;
    const fromPast = this.weightFromPast(this.group[meeting], habit);
    const fromFuture = this.factorFromFuture(this.group[meeting]);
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

  private weightFromPast(group: number, habit: number): number {
    const { start, other, chance } = this.backward;
    let carried = 0;
    for (let k = start[group]; k < start[group + 1]; k++) {
      const meeting = this.meetingWith(other[k]);
      if (meeting >= 0) carried += chance[k] * this.past.shareOfOffers(meeting);
    }
    return this.againstBlue(this.fresh[group] * habit + carried, 1 - carried);
  }

  private factorFromFuture(group: number): number {
    const { start, other, chance } = this.forward;
    let awaited = 1;
    let elsewhere = 1;
    for (let k = start[group]; k < start[group + 1]; k++) {
      const meeting = this.meetingWith(other[k]);
      if (meeting < 0) continue;
      const link = chance[k] * this.future.shareOfOffers(meeting);
      awaited += link / (1 - chance[k]) / this.habitOf(meeting);
      elsewhere *= 1 - link;
    }
    return this.againstBlue(this.unfollowed[group] * awaited, elsewhere);
  }

  /** Red-Blue weighs Red against Blue, which a Red message next to it makes less likely. */
  private againstBlue(red: number, blue: number): number {
    return this.market.weighsByOdds ? red / blue : red;
  }
}
