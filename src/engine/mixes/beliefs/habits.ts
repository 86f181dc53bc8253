import { max } from 'd3-array';
import { sum } from '../../arrays';
import { isSmall, type Problem } from '../problem';
import { areIndependent, type Signs } from '../signs/signs';
import { Circles } from './circles';
import { busyAndQuiet, type Groups, oneGroup } from './groups';
import { levelsFor, MIN_SHARE, meanLevel, TOP_LEVEL, withMeanLevel } from './levels';
import { lifted, Popularity } from './popularity';

/** Each level is credited with this much of a contact, so that a short trace rules none out. */
const PSEUDO_CONTACTS = 0.25;
/** Learning creeps, so each step carries on with this part of the one before. */
const MOMENTUM = 0.7;
/** With assumed contacts, the share of messages that may still go to anyone. */
const ASSUMED_STRAYS = 0.001;
/** A sender counts as having sent so many more messages to strangers, at the average rate. */
const PSEUDO_STRAYS = 2;
/**
 * The measure of repeats is low by up to this factor when people's habits differ widely, as it
 * heeds quiet senders and popular receivers least. Red-Blue sees too few messages to tell.
 */
const HEADROOM = 1.5;

/**
 * The prior: how people write, in general. A contact has a level, which is the share of the
 * sender's messages that it gets on top of what its popularity brings. Level 0 is a stranger.
 */
export class Habits {
  readonly groups: Groups;
  /** By group: 0, and then from the highest down. See `levelsFor`. */
  readonly levels: Float64Array[];
  circles: Circles;
  /** How many times its group's share of each sender's messages goes to strangers. */
  readonly straying: Float64Array;
  readonly popularity: Popularity;
  /**
   * Bounds on the repeat chance, or null when the user has assumed a number of contacts. Where the
   * evidence is weak, beliefs left to themselves drift away from the measure.
   */
  private readonly bounds: { least: number; most: number } | null = null;
  /** By group: the share of its messages that goes to each level. */
  private traffic: Float64Array[];
  private earlierTraffic: Float64Array[];

  constructor(
    private readonly problem: Problem,
    private readonly signs: Signs,
    /** By sender: how many independent messages theirs are worth. */
    private readonly independent: Float64Array,
  ) {
    const { sent, trace, settings } = problem;
    const { repeats } = signs;
    const receivers = trace.receiverIds.length;
    const messages = Math.max(1, sum(sent));
    // One receiver's messages are too few to learn two priors from.
    const seesAll = settings.attack === 'black-box' || isSmall(problem);
    this.groups = repeats && seesAll ? busyAndQuiet(sent) : oneGroup(sent);
    const { parts, typicalSent } = this.groups;
    if (repeats) {
      const measured = repeats.chance;
      const headroom = settings.attack === 'black-box' ? HEADROOM : 1;
      // Where a few people answer everyone, as at a help desk, the measure is far too low. But
      // without a bound, long conversations would be learned as habits.
      const isUnbounded = signs.selves.size > 0 && !signs.followUps;
      const most = isUnbounded ? 1 : headroom * (measured + 2 * repeats.standardError);
      // A few conversations or posts to lists can put the measure far too high.
      const least = areIndependent(signs) ? measured - repeats.standardError / 4 : 0;
      this.bounds = { least, most };
      const worth = sum(independent) / messages;
      // Busy senders who have no group of their own still need levels that are fine enough.
      const counts = seesAll ? typicalSent : [max(sent) ?? 0];
      this.levels = counts.map((own) => levelsFor(own * worth, receivers));
      const even = this.levels.map((own) => own.map(() => 1));
      this.traffic = withMeanLevel(even, parts, this.levels, measured);
    } else {
      const level = (receivers / Number(settings.assumedContacts) - 1) / Math.max(1, receivers - 1);
      this.levels = [Float64Array.of(0, Math.min(TOP_LEVEL, Math.max(MIN_SHARE, level)))];
      this.traffic = [Float64Array.of(ASSUMED_STRAYS, 1 - ASSUMED_STRAYS)];
    }
    this.circles = new Circles(sent.length, receivers);
    this.earlierTraffic = this.traffic;
    this.straying = new Float64Array(sent.length).fill(1);
    this.popularity = new Popularity(problem, this.repeatChance);
  }

  /** That a sender's second message follows the first out of habit: the mean level of a message. */
  get repeatChance(): number {
    return meanLevel(this.traffic, this.groups.parts, this.levels);
  }

  /** The share of all messages that goes to contacts. */
  get toContacts(): number {
    return 1 - sum(this.groups.parts.map((part, group) => part * this.traffic[group][0]));
  }

  /** Each receiver's share of the messages, in the hours that it keeps. */
  get strangerShares(): Float64Array {
    return this.popularity.shares.map((usual) => lifted(usual, this.signs.hours.typicalLift));
  }

  /** The number of equally used contacts that would be written to as often as these are. */
  get contacts(): number {
    const level = this.repeatChance / this.toContacts;
    return 1 / (level + (1 - level) / this.popularity.shares.length);
  }

  /**
   * For any sender of the group and this receiver: the chance of each level, and the share of its
   * messages that the receiver then gets. The mean share is the receiver's popularity, lifted.
   */
  describePair(
    group: number,
    receiver: number,
    lift: number,
    chance: Float64Array,
    share: Float64Array,
  ): void {
    const [levels, traffic] = [this.levels[group], this.traffic[group]];
    const { shares, liftFromBusy } = this.popularity;
    const popularity = lifted(shares[receiver], group > 0 ? lift * liftFromBusy[receiver] : lift);
    chance[0] = 1;
    for (let l = 1; l < levels.length; l++) {
      share[l] = levels[l] + popularity * (1 - levels[l]);
      chance[l] = (popularity * traffic[l]) / share[l];
      chance[0] -= chance[l];
    }
    share[0] = (popularity * traffic[0]) / chance[0];
  }

  /**
   * A habit up to this level adds fewer messages than popularity brings by chance, so that even the
   * true links would not show it. Learning may put strangers there, and they are not to be named.
   */
  faintestLevel(sender: number, receiver: number): number {
    if (!this.bounds) return 0;
    return Math.sqrt(this.popularity.shares[receiver] / Math.max(1, this.problem.sent[sender]));
  }

  /** The measure of repeats heeds a busy sender little, so it sets no limit if only a few have habits. */
  liftUpperBound(): void {
    if (this.bounds) this.bounds.most = 1;
  }

  /** For each group, a zero for each of its levels. */
  emptyTallies(): Float64Array[] {
    return this.levels.map(({ length }) => new Float64Array(length));
  }

  /** Takes over what has been learned about the same senders, from all their receivers. */
  adopt({ circles, traffic, straying, popularity }: Habits): void {
    this.circles = circles;
    this.traffic = traffic;
    this.straying.set(straying);
    this.popularity.liftFromBusy.set(popularity.liftFromBusy);
  }

  /**
   * A step of expectation-maximisation, from each group's messages now believed to be at each level
   * and each sender's strays. Returns the share of the traffic that changed level.
   */
  learn(messages: Float64Array[], strays: Float64Array): number {
    const { levels, bounds, traffic: before, earlierTraffic } = this;
    if (!bounds) return 0;
    const { parts, people, typicalSent } = this.groups;
    // Red-Blue sees too few of a sender's messages to tell.
    if (this.problem.settings.attack === 'black-box') this.learnStraying(messages, strays);
    const weights = messages.map((counts, g) =>
      counts.map((count, l) => {
        const onward = Math.min(2, Math.max(0.5, before[g][l] / earlierTraffic[g][l])) ** MOMENTUM;
        return (count + PSEUDO_CONTACTS * people[g] * (1 + typicalSent[g] * levels[g][l])) * onward;
      }),
    );
    const free = meanLevel(weights, parts, levels);
    const mean = Math.min(bounds.most, Math.max(bounds.least, free));
    this.earlierTraffic = before;
    this.traffic = withMeanLevel(weights, parts, levels, mean);
    const moved = this.traffic.map((own, g) => sum(own.map((x, l) => Math.abs(x - before[g][l]))));
    return sum(moved.map((share, g) => share * parts[g])) / 2;
  }

  private learnStraying(messages: Float64Array[], strays: Float64Array): void {
    const { of } = this.groups;
    const averages = messages.map(
      (counts, group) => sum(strays.filter((_, s) => of[s] === group)) / sum(counts) || 0,
    );
    this.straying.set(
      strays.map(
        (own, s) => (own + PSEUDO_STRAYS) / (averages[of[s]] * this.independent[s] + PSEUDO_STRAYS),
      ),
    );
  }
}
