import type { Problem } from '../problem';
import type { Signs } from '../signs/signs';
import type { Habits } from './habits';
import type { Market } from './market';
import type { Meetings } from './meetings';
import type { PairBelief } from './pairBelief';
import type { Pairs } from './pairs';

/** Contacts are named only once the log odds that there are any reach this: about 20 to 1. */
const PROOF = 3;
/**
 * The log odds from which the guesses start. Being too sure is the worse fault, but conversations
 * repeat their pairs, which helps the guesses even if no contact lasts. A pool blurs them.
 */
const AT_FIRST = { usual: -1, conversing: 1, conversingInPool: 0 };
/** Past these log odds, more evidence would change no probability. */
const CERTAIN = 15;
/** Well above any repeat chance that shared hours alone have been seen to teach. */
const BEYOND_HOURS = 0.3;

interface Parts {
  habits: Habits;
  market: Market;
  meetings: Meetings;
  pairs: Pairs;
}

/** Whether people have contacts at all. It is weighed first, as beliefs go on to confirm themselves. */
export class Proof {
  private logOdds: number;

  constructor(
    private readonly problem: Problem,
    private readonly signs: Signs,
    private readonly parts: Parts,
  ) {
    // Assumed contacts are beyond doubt.
    const byRepeats = signs.repeats?.logOdds ?? Infinity;
    // Repeats show many people with faint habits. Strong ones show sooner in a look at each pair.
    this.logOdds = byRepeats;
    if (byRepeats > CERTAIN) return;
    // Popularity as learning starts from it is drawn towards the mean. Against that, a busy sender
    // would seem to favour the popular receivers.
    const drawnIn = parts.habits.popularity.slice();
    this.supposePopularity(parts.habits.plainPopularity);
    this.logOdds = Math.max(byRepeats, this.logOddsOfStrongPairs());
    this.supposePopularity(drawnIn);
  }

  get isLacking(): boolean {
    return this.logOdds < PROOF;
  }

  /** How far the guesses lean on contacts. */
  get forGuesses(): number {
    const conversing = this.problem.trace.spans ? AT_FIRST.conversingInPool : AT_FIRST.conversing;
    const atFirst = this.signs.hours.areConversations ? conversing : AT_FIRST.usual;
    return chanceFrom(this.logOdds + atFirst);
  }

  /** The factor on each contact's probability. None passes a half without proof. */
  get forContacts(): number {
    return chanceFrom(this.logOdds - PROOF);
  }

  /** Under shared hours the first look can miss contacts, which learning then brings out. */
  reconsider(): void {
    if (this.signs.hours.reach > 0 && this.parts.habits.repeatChance > BEYOND_HOURS) {
      this.logOdds = Math.max(this.logOdds, CERTAIN);
    }
  }

  private supposePopularity(popularity: Float64Array): void {
    const { habits, market } = this.parts;
    habits.popularity.set(popularity);
    market.blend(habits.strangerShares, 0);
  }

  /**
   * The log Bayes factor for there being some pair with a strong habit: each pair's own, averaged by
   * their priors. Without any, that gives 1 however many are looked at. A product over the pairs
   * would show many habits sooner, but it adds up the slightest bias in each, as in a pool.
   */
  private logOddsOfStrongPairs(): number {
    const { habits, market, meetings, pairs } = this.parts;
    market.balance();
    let [before, after] = [0, 0];
    for (let receiver = 0; receiver < habits.popularity.length; receiver++) {
      if (meetings.open(receiver).length === 0) continue;
      const pairWith = pairs.of(receiver);
      const oddsOf = ({ levels, probability, lift }: PairBelief) => {
        const strong = habits.popularity[receiver] * lift;
        let [yes, no] = [0, probability[0]];
        for (let l = 1; l < levels.length; l++) {
          if (levels[l] > strong) yes += probability[l];
          else no += probability[l];
        }
        return yes / no;
      };
      for (let sender = 0; sender < habits.straying.length; sender++) {
        // One message shows no habit.
        if (this.problem.sent[sender] < 2) continue;
        const pair = pairWith(sender);
        pair.start(sender, 0);
        before += oddsOf(pair);
        // Two who keep the same hours would meet anyway. A conversation between them is evidence
        // for the guesses, but no proof that anyone has lasting contacts.
        pairs.judge(pair, sender, Math.min(1, this.signs.hours.typicalLift / pair.lift));
        after += oddsOf(pair);
      }
    }
    return before > 0 ? Math.log(after / before) : 0;
  }
}

function chanceFrom(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}
