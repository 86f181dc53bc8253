import type { Problem } from '../problem';
import { followedShare } from '../signs/followUps';
import type { Signs } from '../signs/signs';
import type { Habits } from './habits';
import type { Market } from './market';
import { Meetings } from './meetings';
import type { PairBelief } from './pairBelief';
import { Pairs } from './pairs';
import { Trials } from './trials';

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

  constructor(
    private readonly problem: Problem,
    private readonly signs: Signs,
    private readonly habits: Habits,
    private readonly market: Market,
  ) {
    // Assumed contacts are beyond doubt.
    const byRepeats = signs.repeats?.logOdds ?? Infinity;
    // Repeats show many people with faint habits. Strong ones show sooner in a look at each pair.
    this.logOdds = byRepeats;
    if (byRepeats > CERTAIN) return;
    // Popularity as learning starts from it is drawn towards the mean. Against that, a busy sender
    // would seem to favour the popular receivers.
    const { shares, withoutContacts } = habits.popularity;
    const drawnIn = shares.slice();
    shares.set(withoutContacts);
    this.logOdds = Math.max(byRepeats, this.logOddsOfStrongPairs());
    shares.set(drawnIn);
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

  /**
   * The log Bayes factor for there being some pair with a strong habit: each pair's own, averaged by
   * their priors. Without any, that gives 1 however many are looked at. A product over the pairs
   * would show many habits sooner, but it adds up the slightest bias in each, as in a pool.
   */
  private logOddsOfStrongPairs(): number {
    const { problem, signs, habits, market } = this;
    const { shares } = habits.popularity;
    const meetings = new Meetings(market, problem, signs);
    const pairs = new Pairs(signs, habits, new Trials(meetings, problem, signs.bursts));
    meetings.blend(habits.strangerShares, 0);
    market.balance();
    const fresh = 1 - followedShare(problem, signs.followUps);
    let [before, after] = [0, 0];
    for (let receiver = 0; receiver < shares.length; receiver++) {
      if (meetings.open(receiver).length === 0) continue;
      const pairWith = pairs.of(receiver);
      const oddsOf = ({ levels, probability, lift }: PairBelief) => {
        const strong = shares[receiver] * lift;
        let [yes, no] = [0, probability[0]];
        for (let l = 1; l < levels.length; l++) {
          if (levels[l] > strong) yes += probability[l];
          else no += probability[l];
        }
        return yes / no;
      };
      for (let sender = 0; sender < habits.straying.length; sender++) {
        // One message shows no habit.
        if (problem.sent[sender] < 2) continue;
        const pair = pairWith(sender);
        pair.start(sender, 0);
        before += oddsOf(pair);
        // Two who keep the same hours would meet anyway. A conversation between them is evidence
        // for the guesses, but no proof that anyone has lasting contacts.
        pairs.judge(pair, sender, fresh * Math.min(1, signs.hours.typicalLift / pair.lift));
        after += oddsOf(pair);
      }
    }
    return before > 0 ? Math.log(after / before) : 0;
  }
}

function chanceFrom(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}
