import { max } from 'd3-array';
import { dot, sum } from '../../arrays';
import { isSmall, type Problem } from '../problem';
import { areIndependent, type Signs } from '../signs/signs';
import { Circles } from './circles';
import type { Findings } from './findings';
import { busyAndQuiet, type Groups, oneGroup } from './groups';
import { levelsFor, MIN_SHARE, meanLevel, TOP_LEVEL, withMeanLevel } from './levels';
import { lifted, Popularity } from './popularity';
import { Writers } from './writers';

/** Each level is credited with this much of a contact, so that a short trace rules none out. */
const PSEUDO_CONTACTS = 0.25;
/** Learning creeps, so each step carries on with this part of the one before. */
const MOMENTUM = 0.7;
/** With assumed contacts, the share of messages that may still go to anyone. */
const ASSUMED_STRAYS = 0.001;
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
  readonly writers: Writers;
  readonly popularity: Popularity;
  /**
   * Bounds on the repeat chance, or null when the user has assumed a number of contacts. Where the
   * evidence is weak, beliefs left to themselves drift away from the measure.
   */
  private readonly bounds: { least: number; most: number } | null = null;
  /** By group: the share of all messages that its senders with habits write. */
  private parts: number[];
  /** By group: the share of those that goes to each level. */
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
    this.parts = parts;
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
    this.writers = new Writers(problem, signs, this.groups, independent);
    this.popularity = new Popularity(problem, this.repeatChance);
  }

  /** That a sender's second message follows the first out of habit: the mean level of a message. */
  get repeatChance(): number {
    return meanLevel(this.traffic, this.parts, this.levels);
  }

  /** The share of all messages that goes to contacts. */
  get toContacts(): number {
    return sum(this.parts.map((part, group) => part * (1 - this.traffic[group][0])));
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
   * messages that the receiver then gets. Returns the mean share: its popularity, lifted.
   */
  describePair(
    group: number,
    receiver: number,
    lift: number,
    chance: Float64Array,
    share: Float64Array,
  ): number {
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
    return popularity;
  }

  /**
   * A habit up to this level adds fewer messages than popularity brings by chance, so that even the
   * true links would not show it. Learning may put strangers there, and they are not to be named.
   */
  faintestLevel(sender: number, receiver: number): number {
    if (!this.bounds) return 0;
    return Math.sqrt(this.popularity.shares[receiver] / Math.max(1, this.problem.sent[sender]));
  }

  /** Takes over what has been learned about the same senders, from all their receivers. */
  adopt({ circles, traffic, parts, writers, popularity }: Habits): void {
    this.circles = circles;
    this.traffic = traffic;
    this.parts = parts;
    this.writers.adopt(writers);
    this.popularity.shares.set(popularity.shares);
    this.popularity.liftFromBusy.set(popularity.liftFromBusy);
  }

  /** A step of expectation-maximisation. Returns the share of the traffic that changed level. */
  learn(findings: Findings): number {
    const { levels, bounds, traffic: before, earlierTraffic } = this;
    if (!bounds) return 0;
    // Red-Blue sees too few of a sender's messages to tell.
    if (this.problem.settings.attack === 'black-box') this.learnWriters(findings);
    const { parts } = this;
    const { people, typicalSent } = this.groups;
    const weights = findings.byLevel.map((counts, g) =>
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

  private learnWriters(findings: Findings): void {
    const { writers, groups, problem } = this;
    const logFactors = this.logFactorsUnmet().map((log, s) => log + findings.evidence[s]);
    writers.learnStraying(findings);
    writers.learnWhoHasHabits(logFactors);
    const written = Float64Array.from(problem.sent, (count, s) => count * writers.withHabits[s]);
    const messages = Math.max(1, sum(problem.sent));
    this.parts = this.parts.map(
      (_, g) => sum(written.filter((_, s) => groups.of[s] === g)) / messages,
    );
  }

  /**
   * By sender: the log Bayes factor for habits, for each unit of popularity that it never meets.
   * Habits gather messages on a few receivers, and so leave more of the rest without any.
   */
  logFactorsUnmet(): Float64Array {
    return this.independent.map((sent, sender) => {
      const group = this.groups.of[sender];
      const reached = this.levels[group].map((level, l) =>
        l === 0 ? sent * this.writers.straying[sender] : (1 - (1 - level) ** sent) / level,
      );
      return sent - dot(this.traffic[group], reached);
    });
  }
}
