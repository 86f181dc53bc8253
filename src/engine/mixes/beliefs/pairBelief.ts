import type { Habits } from './habits';
import { lifted } from './popularity';

/** Logarithms are slow, so plain products serve for few messages and within these bounds. */
const FEW_MESSAGES = 60;
const OVERFLOW = 1e100;
const LOG_UNDERFLOW = -250;
/** Among people who answer each other, a message to oneself is this rare beside one to a stranger. */
const TO_ONESELF = 0.02;

/**
 * The posterior over levels for one sender and one receiver at a time. At share θ, each of the
 * sender's messages gives a factor of 1 − θ + θΛ, where Λ is the likelihood ratio that it went to
 * the receiver. Λ is 0 for most, so `start` counts every message as a miss and `observe` amends it.
 */
export class PairBelief {
  readonly levels: Float64Array;
  /** Of each level, after `finish`. */
  readonly probability: Float64Array;
  /** The messages, since `start`, that are put down to popularity and not to a habit. */
  strays = 0;
  /** The receiver's share of the messages of a sender without habits. */
  popularity = 0;
  /** θ / (1 − θ) and log(1 − θ) at that share, and the product for it, in two parts as below. */
  private readonly plain = { odds: 0.5, logMiss: 0.5, product: 0.5, log: 0.5 };
  /** The product over all levels, in the same two parts. */
  private total = 1;
  private logTotal = 0;
  /** θ / (1 − θ) at each level. */
  private readonly odds: Float64Array;
  private readonly logChance: Float64Array;
  private readonly logMiss: Float64Array;
  /** The part of the product that would overflow, or is raised to a power. */
  private readonly logs: Float64Array;
  private strangerShare = 0;
  /** The part of each level's messages that popularity alone would have brought. */
  private readonly strayPart: Float64Array;
  /** Within a round the hour is the same for every sender, so all odds are brought to one lift. */
  private readonly toTypical: number;
  private receiver = 0;
  private sender = 0;
  private hasLogs = false;
  /** The contacts' part of `start` for each small number of messages, filled in when first needed. */
  private readonly starts: Float64Array;
  private readonly hasStart = new Uint8Array(FEW_MESSAGES + 1);

  /** For a group's pairs with this lift. See `Hours`. */
  constructor(
    private readonly habits: Habits,
    readonly group: number,
    readonly lift: number,
    typicalLift: number,
  ) {
    this.toTypical = typicalLift / lift;
    this.levels = habits.levels[group];
    const perLevel = () => new Float64Array(this.levels.length);
    this.probability = perLevel();
    this.odds = perLevel();
    this.logChance = perLevel();
    this.logMiss = perLevel();
    this.logs = perLevel();
    this.strayPart = perLevel();
    this.starts = new Float64Array((FEW_MESSAGES + 1) * this.levels.length);
  }

  selectReceiver(receiver: number): void {
    const { logChance, logMiss, odds } = this;
    this.receiver = receiver;
    this.setPopularity(this.habits.describePair(this.group, receiver, this.lift, logChance, odds));
    this.strangerShare = odds[0];
    for (let l = 0; l < odds.length; l++) {
      const share = odds[l];
      this.strayPart[l] = 1 - this.levels[l] / share;
      logChance[l] = Math.log(logChance[l]);
      logMiss[l] = Math.log1p(-share);
      odds[l] = share / (1 - share);
    }
    this.hasStart.fill(0);
  }

  /** Until the next receiver is selected. */
  selectOneself(): void {
    this.logChance.fill(-Infinity, 1);
    this.strangerShare *= TO_ONESELF;
    this.setPopularity(this.popularity * TO_ONESELF);
  }

  private setPopularity(share: number): void {
    this.popularity = share;
    this.plain.odds = share / (1 - share);
    this.plain.logMiss = Math.log1p(-share);
  }

  /** In place of `oddsWithout`, for a sender without habits. */
  get plainOdds(): number {
    return this.plain.odds * this.toTypical;
  }

  /** After `finish`: the log Bayes factor for the sender's having habits, from this pair. */
  get logFactor(): number {
    return Math.log(this.total / this.plain.product) + this.logTotal - this.plain.log;
  }

  /** Begins on a sender, so many of whose messages are heeded. */
  start(sender: number, sent: number): void {
    this.sender = sender;
    this.missAll(sent, this.habits.writers.straying[sender]);
    this.plain.product = 1;
    this.plain.log = sent * this.plain.logMiss;
    const factor = this.habits.circles.oddsFactor(this.receiver, sender);
    if (factor === 1) return;
    for (let l = this.lastContactLevel(); l > 0; l--) this.probability[l] *= factor;
  }

  /** The sum of a value over the levels that make the pair contacts. */
  asContact(byLevel: Float64Array): number {
    let total = 0;
    for (let l = this.lastContactLevel(); l > 0; l--) total += byLevel[l];
    return total;
  }

  private lastContactLevel(): number {
    const faintest = this.habits.faintestLevel(this.sender, this.receiver);
    let l = this.levels.length - 1;
    while (l > 0 && this.levels[l] <= faintest) l--;
    return l;
  }

  /** `straying` is how much more than the rest of its group the sender writes to strangers. */
  private missAll(sent: number, straying: number): void {
    const { probability, starts, odds, logs, logChance, logMiss } = this;
    const levels = probability.length;
    const asStranger = lifted(this.strangerShare, straying);
    odds[0] = asStranger / (1 - asStranger);
    this.strays = 0;
    const isFew = sent <= FEW_MESSAGES;
    this.hasLogs = !isFew || sent * logMiss[1] < LOG_UNDERFLOW;
    if (this.hasLogs) {
      logMiss[0] = Math.log1p(-asStranger);
      for (let l = 0; l < levels; l++) {
        logs[l] = logChance[l] + sent * logMiss[l];
        probability[l] = 1;
      }
      return;
    }
    // As an integer, which is much the faster index.
    const count = sent | 0;
    const first = count * levels;
    if (this.hasStart[count] === 0) {
      starts[first] = Math.exp(logChance[0]);
      for (let l = 1; l < levels; l++)
        starts[first + l] = Math.exp(logChance[l] + count * logMiss[l]);
      this.hasStart[count] = 1;
    }
    for (let l = 0; l < levels; l++) probability[l] = starts[first + l];
    // Bursts and follow-ups leave a part of a message. This is Padé's approximation of that power.
    const part = sent - count;
    for (let l = 1; part > 0 && l < levels; l++)
      probability[l] *= (2 + (1 - part) * odds[l]) / (2 + (1 + part) * odds[l]);
    // A power is slow, and mostly so near to 1 that the first term of its series will do.
    const expected = sent * asStranger;
    probability[0] *= expected < 0.02 ? 1 - expected : (1 - asStranger) ** sent;
  }

  /** So many messages, each with this likelihood ratio. */
  observe(ratio: number, trials: number): void {
    const { probability, odds, logs, plain } = this;
    if (trials === 1 && probability[0] + probability[1] < OVERFLOW) {
      plain.product *= 1 + plain.odds * ratio;
      for (let l = 0; l < odds.length; l++) probability[l] *= 1 + odds[l] * ratio;
      return;
    }
    for (let l = 0; l < odds.length; l++) {
      const sofar = (this.hasLogs ? logs[l] : 0) + Math.log(probability[l]);
      logs[l] = sofar + trials * Math.log1p(odds[l] * ratio);
      probability[l] = 1;
    }
    plain.log += Math.log(plain.product) + trials * Math.log1p(plain.odds * ratio);
    plain.product = 1;
    this.hasLogs = true;
  }

  finish(): void {
    const { probability, logs } = this;
    const levels = probability.length;
    let largest = 0;
    if (this.hasLogs) {
      largest = -Infinity;
      for (let l = 0; l < levels; l++) {
        logs[l] += Math.log(probability[l]);
        largest = Math.max(largest, logs[l]);
      }
      for (let l = 0; l < levels; l++) probability[l] = Math.exp(logs[l] - largest);
    }
    let total = 0;
    for (let l = 0; l < levels; l++) total += probability[l];
    this.total = total;
    this.logTotal = largest;
    const scale = 1 / total;
    for (let l = 0; l < levels; l++) probability[l] *= scale;
  }

  /**
   * The odds that one observed message goes to the receiver, going by all the others. Also adds
   * the messages that the observation is believed to hold to `byLevel` and `strays`.
   */
  oddsWithout(ratio: number, trials: number, byLevel: Float64Array): number {
    const { probability, odds, strayPart } = this;
    const scale = ratio * trials;
    let hit = 0;
    let miss = 0;
    let strays = 0;
    for (let l = 0; l < odds.length; l++) {
      const without = probability[l] / (1 + odds[l] * ratio);
      const hitHere = without * odds[l];
      miss += without;
      hit += hitHere;
      strays += hitHere * strayPart[l];
      byLevel[l] += hitHere * scale;
    }
    this.strays += strays * scale;
    return (hit / miss) * this.toTypical;
  }
}
