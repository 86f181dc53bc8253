import type { Problem } from '../problem';
import type { Signs } from '../signs/signs';
import type { Habits } from './habits';
import type { Market } from './market';
import { logOddsOfStandouts } from './standouts';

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
/** Hours alone have taught a repeat chance of up to the first of these. The second is proof. */
const BEYOND_HOURS = { doubt: 0.25, proof: 0.35 };

/** Whether people have contacts at all. It is weighed first, as beliefs go on to confirm themselves. */
export class Proof {
  private logOdds: number;

  /** Red-Blue sees one receiver, and takes over the proof of a `survey` that sees them all. */
  constructor(
    problem: Problem,
    private readonly signs: Signs,
    private readonly habits: Habits,
    market: Market,
    survey?: Proof,
  ) {
    // Assumed contacts are beyond doubt.
    const known = survey?.logOdds ?? signs.repeats?.logOdds ?? Infinity;
    // Repeats show many people with faint habits. A few people's show only in a look at each.
    this.logOdds =
      known > CERTAIN ? known : Math.max(known, logOddsOfStandouts(problem, signs, habits, market));
  }

  get isLacking(): boolean {
    return this.logOdds < PROOF;
  }

  /** How far the guesses lean on contacts. */
  get forGuesses(): number {
    const { repeats, followUps, rhythm } = this.signs;
    const isConversing = repeats && followUps && rhythm.kind === 'conversations';
    const conversing = isConversing ? repeats.logOdds + AT_FIRST.conversing : -Infinity;
    return chanceFrom(Math.max(this.logOdds + AT_FIRST.usual, conversing));
  }

  /** The factor on each contact's probability. None passes a half without proof. */
  get forContacts(): number {
    return chanceFrom(this.logOdds - PROOF);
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
