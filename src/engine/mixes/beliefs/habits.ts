import { sum } from '../../arrays';
import { outputsTo, type Problem } from '../problem';
import { areIndependent, type Signs } from '../signs/signs';

/** Stands for a sender's only contact. It is short of 1, so that one stray message is possible. */
const TOP_LEVEL = 0.95;
/** Each level is credited with this much of a contact, so that a short trace rules none out. */
const PSEUDO_CONTACTS = 0.25;
/** Learning creeps, so each step carries on with this part of the one before. */
const MOMENTUM = 0.7;
/** With assumed contacts, the share of messages that may still go to anyone. */
const ASSUMED_STRAYS = 0.001;
/** A sender counts as having sent so many more messages to strangers, at the average rate. */
const PSEUDO_STRAYS = 2;
/**
 * The measure of repeats is low by up to this factor when people's habits differ widely. Red-Blue
 * sees too few messages to tell.
 */
const HEADROOM = 1.5;
/** So many messages to a contact pin its share down more closely than to within a half. */
const MANY_MESSAGES = 30;
const MIN_SHARE = 1e-6;
const FIRST_TILT_STEP = 256;

/**
 * The prior: how people write, in general. A contact has a level, which is the share of the
 * sender's messages that it gets on top of what its popularity brings. Level 0 is a stranger.
 */
export class Habits {
  /** 0, and then from the highest down. See `levelsFor`. */
  readonly levels: Float64Array;
  /** The share of all messages that goes to each level. */
  traffic: Float64Array;
  /** How many times the average share of each sender's messages goes to strangers. */
  readonly straying: Float64Array;
  /** The share of a sender's messages that each receiver can expect. */
  readonly popularity: Float64Array;
  /**
   * What one message of each sender says about popularity, and the sum for each receiver. A busy
   * sender's messages mostly repeat each other, and do not make a contact popular with the rest.
   */
  readonly voteOf: Float64Array;
  readonly votes: Float64Array;
  /**
   * Bounds on the repeat chance, or null when the user has assumed a number of contacts. Where the
   * evidence is weak, beliefs left to themselves drift away from the measure.
   */
  private readonly bounds: { least: number; most: number } | null = null;
  /** How many messages the sender of a typical message has sent. */
  private readonly typicalSent: number;
  private earlierTraffic: Float64Array;

  constructor(
    private readonly problem: Problem,
    private readonly signs: Signs,
  ) {
    const { sent, trace, settings } = problem;
    const { repeats } = signs;
    const receivers = trace.receiverIds.length;
    const messages = Math.max(1, sum(sent));
    this.typicalSent = sum(Float64Array.from(sent, (n) => n * n)) / messages;
    if (repeats) {
      const measured = repeats.chance;
      const headroom = settings.attack === 'black-box' ? HEADROOM : 1;
      const most = headroom * (measured + 2 * repeats.standardError);
      // A few conversations or posts to lists can put the measure far too high.
      const least = areIndependent(signs) ? measured - repeats.standardError / 4 : 0;
      this.bounds = { least, most };
      this.levels = levelsFor(this.typicalSent, receivers);
      this.traffic = withMeanLevel(
        this.levels.map(() => 1),
        this.levels,
        measured,
      );
    } else {
      const level = (receivers / Number(settings.assumedContacts) - 1) / Math.max(1, receivers - 1);
      this.levels = Float64Array.of(0, Math.min(TOP_LEVEL, Math.max(MIN_SHARE, level)));
      this.traffic = Float64Array.of(ASSUMED_STRAYS, 1 - ASSUMED_STRAYS);
    }
    this.earlierTraffic = this.traffic;
    this.straying = new Float64Array(sent.length).fill(1);
    const { repeatChance } = this;
    this.voteOf = Float64Array.from(sent, (n) => 1 / (1 + Math.max(0, n - 1) * repeatChance));
    const meanVote = sum(this.voteOf.map((vote, s) => vote * sent[s])) / messages;
    this.votes = receivedCounts(problem).map((count) => count * meanVote);
    this.popularity = sharesFrom(this.votes);
  }

  /** That a sender's second message follows the first out of habit: the mean level of a message. */
  get repeatChance(): number {
    return meanLevel(this.traffic, this.levels);
  }

  /** Each receiver's share of the messages, in the hours that it keeps. */
  get strangerShares(): Float64Array {
    return this.popularity.map((usual) => lifted(usual, this.signs.hours.typicalLift));
  }

  /** The number of equally used contacts that would be written to as often as these are. */
  get contacts(): number {
    const level = this.repeatChance / (1 - this.traffic[0]);
    return 1 / (level + (1 - level) / this.popularity.length);
  }

  /**
   * For any one sender and this receiver: the chance of each level, and the share of the sender's
   * messages that the receiver then gets. The mean share is the receiver's popularity, lifted.
   */
  describePair(receiver: number, lift: number, chance: Float64Array, share: Float64Array): void {
    const { levels, traffic } = this;
    const popularity = lifted(this.popularity[receiver], lift);
    chance[0] = 1;
    for (let l = 1; l < levels.length; l++) {
      share[l] = levels[l] + popularity * (1 - levels[l]);
      chance[l] = (popularity * traffic[l]) / share[l];
      chance[0] -= chance[l];
    }
    share[0] = (popularity * traffic[0]) / chance[0];
  }

  /** Half a step towards the votes, as popularity and the votes feed on each other. */
  countVotes(): void {
    const { popularity } = this;
    popularity.set(sharesFrom(this.votes).map((share, r) => (share + popularity[r]) / 2));
  }

  /** Takes over what has been learned about the same senders, from all their receivers. */
  adopt({ traffic, straying }: Habits): void {
    this.traffic = traffic;
    this.straying.set(straying);
  }

  /**
   * A step of expectation-maximisation, from the messages now believed to be at each level and each
   * sender's strays. Returns the share of the traffic that changed level.
   */
  learn(messages: Float64Array, strays: Float64Array): number {
    const { levels, bounds, traffic: before, earlierTraffic } = this;
    if (!bounds) return 0;
    const { sent } = this.signs.bursts;
    // Red-Blue sees too few of a sender's messages to tell.
    if (this.problem.settings.attack === 'black-box' && sum(messages) > 0) {
      const average = sum(strays) / sum(messages);
      this.straying.set(
        strays.map((own, s) => (own + PSEUDO_STRAYS) / (average * sent[s] + PSEUDO_STRAYS)),
      );
    }
    const weights = messages.map((count, l) => {
      const onward = Math.min(2, Math.max(0.5, before[l] / earlierTraffic[l])) ** MOMENTUM;
      return (count + PSEUDO_CONTACTS * (1 + this.typicalSent * levels[l])) * onward;
    });
    const mean = Math.min(bounds.most, Math.max(bounds.least, meanLevel(weights, levels)));
    this.earlierTraffic = before;
    this.traffic = withMeanLevel(weights, levels, mean);
    return sum(this.traffic.map((share, l) => Math.abs(share - before[l]))) / 2;
  }
}

/** A share times a lift, kept well short of 1. */
export function lifted(share: number, lift: number): number {
  return Math.min(share * lift, (1 + share) / 2);
}

function receivedCounts({ trace, inbox }: Problem): Float64Array {
  return Float64Array.from(trace.receiverIds, (_, receiver) => outputsTo(inbox, receiver).length);
}

/**
 * Counts differ by chance too, so they are drawn to their mean by the part of their variance that
 * chance explains. Each then gains one, as in Laplace's rule.
 */
function sharesFrom(counts: Float64Array): Float64Array {
  const mean = sum(counts) / counts.length;
  const variance = sum(counts.map((count) => (count - mean) ** 2)) / counts.length;
  const trust = variance > mean ? 1 - mean / variance : 0;
  const total = (sum(counts) + counts.length) * (1 + MIN_SHARE);
  return counts.map((count) => (mean + trust * (count - mean) + 1) / total);
}

/**
 * By halves, with a level in between wherever a contact gets many messages. Otherwise a busy
 * sender's contacts would stick at the level below their true share.
 */
function levelsFor(sent: number, receivers: number): Float64Array {
  // A contact that is used less than once, or less than a stranger, cannot be told from one.
  const lowest = Math.min(0.1, Math.max(1 / sent, 0.5 / receivers));
  const levels = [0, TOP_LEVEL];
  for (let level = 0.5; level > lowest; level /= 2) {
    if (level * sent > MANY_MESSAGES) levels.push(Math.SQRT2 * level);
    levels.push(level);
  }
  return new Float64Array(levels);
}

function meanLevel(weights: Float64Array, levels: Float64Array): number {
  return sum(weights.map((weight, l) => weight * levels[l])) / sum(weights);
}

/** The shares nearest to the weights that have this mean: an exponential tilt, by bisection. */
function withMeanLevel(weights: Float64Array, levels: Float64Array, mean: number): Float64Array {
  const tilted = (tilt: number) => weights.map((weight, l) => weight * Math.exp(tilt * levels[l]));
  const normalised = (values: Float64Array) => values.map((value) => value / sum(values));
  let tilt = 0;
  for (let step = FIRST_TILT_STEP; step > 1e-6; step /= 2) {
    tilt += meanLevel(tilted(tilt), levels) > mean ? -step : step;
  }
  return normalised(normalised(tilted(tilt)).map((share) => Math.max(MIN_SHARE, share)));
}
