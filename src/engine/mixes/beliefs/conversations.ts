import { type Buckets, bucketBy } from '../../arrays';
import type { Problem } from '../problem';
import type { FollowUp } from '../signs/followUps';
import type { Signs } from '../signs/signs';
import type { Market } from './market';
import { Meetings } from './meetings';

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
  /** The follow-ups between groups; and for each group, those that end and that start there. */
  private readonly ties: FollowUp[];
  private readonly ending: Buckets;
  private readonly starting: Buckets;
  /** By group: the chance that it follows up nothing, and that nothing follows it up. */
  private readonly fresh: Float64Array;
  private readonly unfollowed: Float64Array;

  constructor(market: Market, problem: Problem, signs: Signs, followUps: FollowUp[]) {
    super(market, problem, signs);
    [this.past, this.future] = [0, 1].map(() => new Meetings(market.copy(), problem, signs));
    this.repeatChance = signs.repeats?.chance ?? 0;
    const { groupOf, groupSize } = market.panels;
    const groups = groupSize.length;
    this.ties = followUps.map(({ earlier, later, chance }) => ({
      earlier: groupOf[earlier],
      later: groupOf[later],
      chance,
    }));
    this.ending = bucketBy(
      this.ties.map(({ later }) => later),
      groups,
    );
    this.starting = bucketBy(
      this.ties.map(({ earlier }) => earlier),
      groups,
    );
    [this.fresh, this.unfollowed] = [0, 1].map(() => new Float64Array(groups).fill(1));
    for (const { earlier, later, chance } of this.ties) {
      this.fresh[later] -= chance;
      this.unfollowed[earlier] *= 1 - chance;
    }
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
    return this.fresh[group];
  }

  override freshPartOf(meeting: number): number {
    const byHabit = this.future.weight[meeting] / this.weight[meeting];
    return Math.min(1, this.freshChanceOf(this.group[meeting]) * byHabit);
  }

  override gainAsContactsOf(meeting: number): number {
    const group = this.group[meeting];
    const { offsets, order } = this.ending;
    let gain = 0;
    for (let k = offsets[group]; k < offsets[group + 1]; k++) {
      const { earlier, chance } = this.ties[order[k]];
      const before = this.meetingWith(earlier);
      if (before < 0) continue;
      const link = this.past.shareOfOffers(before);
      const asContacts = link * Math.max(1, this.repeatChance / this.habitOf(before));
      gain += chance * (asContacts / (1 - link + asContacts) - link);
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
    const { offsets, order } = this.ending;
    let carried = 0;
    for (let k = offsets[group]; k < offsets[group + 1]; k++) {
      const { earlier, chance } = this.ties[order[k]];
      const meeting = this.meetingWith(earlier);
      if (meeting >= 0) carried += chance * this.past.shareOfOffers(meeting);
    }
    return this.againstBlue(this.fresh[group] * habit + carried, 1 - carried);
  }

  private factorFromFuture(group: number): number {
    const { offsets, order } = this.starting;
    let [awaited, elsewhere] = [1, 1];
    for (let k = offsets[group]; k < offsets[group + 1]; k++) {
      const { later, chance } = this.ties[order[k]];
      const meeting = this.meetingWith(later);
      if (meeting < 0) continue;
      const link = chance * this.future.shareOfOffers(meeting);
      awaited += link / (1 - chance) / this.habitOf(meeting);
      elsewhere *= 1 - link;
    }
    return this.againstBlue(this.unfollowed[group] * awaited, elsewhere);
  }

  /** Red-Blue weighs Red against Blue, which a Red message next to it makes less likely. */
  private againstBlue(red: number, blue: number): number {
    return this.market.weighsByOdds ? red / blue : red;
  }
}
