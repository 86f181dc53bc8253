import { maxIndex } from 'd3-array';
import { indices, sum } from '../../arrays';
import type { Problem } from '../problem';
import { repeatsWithout, type Signs } from '../signs/signs';
import type { Habits } from './habits';
import type { Market } from './market';
import { oddsOfStandouts } from './standouts';

/** Contacts are named only once the log odds that there are any reach this: about 20 to 1. */
const PROOF = 3;
/**
 * The log odds from which the guesses start. Being too sure is the worse fault, but conversations
 * that overlap repeat their pairs beyond any follow-up, which helps even if no contact lasts.
 * Among people in shifts, such repeats may be chance.
 */
const AT_FIRST = { usual: -1, conversing: 1 };
/** Past these log odds, more evidence would change no probability. */
const CERTAIN = 15;
/** A repeat chance up to this may be due to a few senders alone. */
const BY_A_FEW = 0.05;
/** Hours alone have taught a repeat chance of up to the first of these. The second is proof. */
const BEYOND_HOURS = { doubt: 0.25, proof: 0.35 };

/** Whether people have contacts at all. It is weighed first, as beliefs go on to confirm themselves. */
export class Proof {
  /** For people in general, other than those who stand out. */
  private logOdds: number;
  /** By sender. See `oddsOfStandouts`. */
  private readonly standouts: Float64Array;

  /** Red-Blue sees one receiver, and takes over the proof of a `survey` that sees them all. */
  constructor(
    problem: Problem,
    private readonly signs: Signs,
    private readonly habits: Habits,
    market: Market,
    survey?: Proof,
  ) {
    const { repeats } = signs;
    // Assumed contacts are beyond doubt.
    this.logOdds = survey?.logOdds ?? repeats?.logOdds ?? Infinity;
    this.standouts = new Float64Array(problem.sent.length);
    if (!repeats || (this.logOdds > CERTAIN && repeats.chance > BY_A_FEW)) return;
    // Repeats show many people with faint habits. A few people's show only in a look at each.
    const odds = oddsOfStandouts(problem, signs, habits, market);
    this.standouts = odds.map((own, sender) => Math.max(own, survey?.standouts[sender] ?? 0));
    if (survey) return;
    const proven = indices(odds.length).filter((sender) => Math.log(odds[sender]) > PROOF);
    if (proven.length > 0) this.logOdds = repeatsWithout(proven, problem, signs).logOdds;
    // Without habits the odds add up to 1, so a look that finds none leaves it open.
    this.logOdds = Math.max(this.logOdds, Math.min(0, Math.log(sum(odds))));
  }

  get isLacking(): boolean {
    return this.strongest < PROOF;
  }

  /** By sender: how far the guesses lean on contacts. */
  get forGuesses(): Float64Array {
    const { repeats, followUps, rhythm } = this.signs;
    const isConversing = repeats && followUps && rhythm.kind === 'conversations';
    const conversing = isConversing ? repeats.logOdds + AT_FIRST.conversing : -Infinity;
    return this.standouts.map((_, sender) =>
      chanceFrom(Math.max(this.logOddsOf(sender) + AT_FIRST.usual, conversing)),
    );
  }

  /** The factor on the probability of a sender's contacts. None passes a half without proof. */
  forContactsOf(sender: number): number {
    return chanceFrom(this.logOddsOf(sender) - PROOF);
  }

  /** The same for the sender who is likeliest to have any. */
  get forAnyContacts(): number {
    return chanceFrom(this.strongest - PROOF);
  }

  private logOddsOf(sender: number): number {
    return Math.max(this.logOdds, Math.log(this.standouts[sender]));
  }

  private get strongest(): number {
    return this.logOddsOf(maxIndex(this.standouts));
  }

  /** Under shared hours the first look can miss contacts, which learning then brings out. */
  reconsider(sureness: number): void {
    const { rhythm, followUps } = this.signs;
    if (rhythm.kind === 'steady') return;
    // Long conversations teach a higher chance, but leave many links in doubt.
    const learned = this.habits.repeatChance * (followUps ? sureness : 1);
    const { doubt, proof } = BEYOND_HOURS;
    this.logOdds += (PROOF * Math.max(0, learned - doubt)) / (proof - doubt);
  }
}

function chanceFrom(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}
