import { indices, sum } from '../../arrays';
import { outputsTo, type Problem } from '../problem';
import { followedShare } from '../signs/followUps';
import { areIndependent, type Signs } from '../signs/signs';
import type { Habits } from './habits';
import type { Market } from './market';
import { Meetings } from './meetings';
import { lifted } from './popularity';
import { Trials } from './trials';

/** The share of a sender's messages that would go to its contacts, if it had any. */
const TO_CONTACTS = 0.7;
/** However strong a habit, its receiver keeps this part of its popularity with the rest. */
const LEAST_REST = 0.1;

/**
 * By sender: the odds that they stand out, even if nobody else has contacts. These are the mean of
 * two Bayes factors, for one habit and for several of one level, each shared among all who are looked
 * at. A product over all pairs would show many habits sooner, but it adds up the slightest bias in each.
 */
export function oddsOfStandouts(
  problem: Problem,
  signs: Signs,
  { popularity, levels, groups }: Habits,
  market: Market,
): Float64Array {
  const { hours, selves } = signs;
  const { sent, rounds } = problem;
  // Against popularity that is drawn towards the mean, a busy sender would seem to favour the popular.
  const shares = popularity.withoutContacts;
  const meetings = new Meetings(market, problem, signs);
  const trials = new Trials(meetings, problem, signs.bursts);
  meetings.blend(shares.map((share) => lifted(share, hours.typicalLift)));
  market.balance();
  const fresh = 1 - followedShare(problem, signs.followUps);
  // In a pool, one output counts in several of a sender's meetings, and the deeper it is the more.
  const power = Math.sqrt(signs.tallies.promptShare);
  // One message shows no habit.
  const senders = indices(sent.length).filter((sender) => sent[sender] > 1);
  const suspects = Array.from(
    senders,
    (sender) => new Suspect(sender, levels[groups.of[sender]], trials, power),
  );
  // A sender who is in most rounds makes her contacts popular. Allowing for that is safe only where
  // messages meet singly: elsewhere the approximations add up to false proof.
  const isPlain =
    areIndependent(signs) && !problem.trace.spans && sent.every((own) => own <= rounds);
  for (let receiver = 0; receiver < shares.length; receiver++) {
    if (meetings.open(receiver).length === 0) continue;
    const liftOf = hours.liftsOf(receiver);
    const self = selves.get(receiver);
    const mail = outputsTo(problem.inbox, receiver).length;
    const singleMail = isPlain && mail <= rounds / 2 ? mail : null;
    for (const suspect of suspects) {
      if (suspect.sender === self) continue;
      const lift = liftOf(suspect.sender);
      // Two who keep the same hours would meet anyway. A conversation between them is evidence
      // for the guesses, but no proof that anyone has lasting contacts.
      const worth = fresh * Math.min(1, hours.typicalLift / lift);
      suspect.weigh(lifted(shares[receiver], lift), worth, singleMail);
    }
  }
  const before = sum(suspects.map((each) => each.before));
  const odds = new Float64Array(sent.length);
  for (const { sender, after, ofSeveral } of suspects) {
    const ofOne = after / before || 0;
    // Faint bursts or messages sent again add a little to every pair, so the product counts for half.
    const tempered = Math.min(ofSeveral, Math.sqrt(ofSeveral * suspects.length)) / suspects.length;
    // Whoever has many conversations would seem to have several habits.
    odds[sender] = signs.rhythm.kind === 'conversations' ? ofOne : (ofOne + tempered) / 2;
  }
  return odds;
}

/** The evidence that one sender has habits, gathered receiver by receiver. */
class Suspect {
  /** Over receivers and levels: the chances of a habit, and the same times their Bayes factors. */
  before = 0;
  after = 0;
  private readonly levels: Float64Array;
  /** By level: the log Bayes factor of a pair that never meets. */
  private readonly logUnmet: Float64Array;
  /** By level: the Bayes factor for the sender's having contacts at it. */
  private readonly factors: Float64Array;

  constructor(
    readonly sender: number,
    levels: Float64Array,
    private readonly trials: Trials,
    /** Of each pair's Bayes factor. */
    private readonly power: number,
  ) {
    this.levels = levels.subarray(1);
    this.logUnmet = this.levels.map((level) => trials.sent[sender] * Math.log1p(-level));
    this.factors = this.levels.map(() => 1);
  }

  get ofSeveral(): number {
    return sum(this.factors) / this.factors.length;
  }

  /**
   * For the open receiver, who gets the `usual` share. Meetings count at this `worth`. Given its
   * `mail`, a habit is taken to make up a part of that, so that everyone else writes to it less.
   */
  weigh(usual: number, worth: number, mail: number | null): void {
    const { levels, trials } = this;
    const { ratio, count, meetings } = trials;
    const end = meetings.end[this.sender];
    const first = meetings.first[this.sender];
    const sent = trials.sent[this.sender];
    for (let meeting = first; meeting < end; meeting = meetings.next(meeting))
      trials.assess(meeting);
    const usualOdds = (worth * usual) / (1 - usual);
    for (let l = 0; l < levels.length && levels[l] > usual; l++) {
      const share = levels[l] + usual * (1 - levels[l]);
      let odds = (worth * share) / (1 - share);
      let log = this.logUnmet[l];
      if (mail !== null) {
        const others = Math.max(1, mail / usual - sent);
        const rest = Math.max(LEAST_REST * usual, usual - (sent * (share - usual)) / others);
        const ofMiss = (1 - rest) / (1 - usual);
        const ofHit = rest / usual / ofMiss;
        log += others * Math.log(ofMiss) + mail * Math.log(ofHit);
        odds /= ofHit;
      }
      for (let meeting = first; meeting < end; meeting = meetings.next(meeting)) {
        log +=
          count[meeting] * Math.log((1 + odds * ratio[meeting]) / (1 + usualOdds * ratio[meeting]));
      }
      const factor = Math.exp(this.power * log);
      const chance = (TO_CONTACTS * usual) / share;
      this.before += chance;
      this.after += chance * factor;
      this.factors[l] *= 1 - chance + chance * factor;
    }
  }
}
