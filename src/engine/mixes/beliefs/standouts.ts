import { indices, sum } from '../../arrays';
import type { Problem } from '../problem';
import { followedShare } from '../signs/followUps';
import type { Signs } from '../signs/signs';
import type { Habits } from './habits';
import type { Market } from './market';
import { Meetings } from './meetings';
import { lifted } from './popularity';
import { Trials } from './trials';

/** The share of a sender's messages that would go to its contacts, if it had any. */
const TO_CONTACTS = 0.7;

/**
 * The log Bayes factor for someone standing out, even if nobody else has contacts. It is the mean of
 * two: for some one pair with a habit, and for some one sender with several habits of one level.
 * Without any, each gives 1 however many are looked at. A product over all pairs would show many
 * habits sooner, but it adds up the slightest bias in each, as in a pool.
 */
export function logOddsOfStandouts(
  problem: Problem,
  signs: Signs,
  { popularity, levels, groups }: Habits,
  market: Market,
): number {
  const { hours, selves } = signs;
  // Against popularity that is drawn towards the mean, a busy sender would seem to favour the popular.
  const shares = popularity.withoutContacts;
  const meetings = new Meetings(market, problem, signs);
  const trials = new Trials(meetings, problem, signs.bursts);
  meetings.blend(
    shares.map((share) => lifted(share, hours.typicalLift)),
    0,
  );
  market.balance();
  const fresh = 1 - followedShare(problem, signs.followUps);
  // One message shows no habit.
  const senders = indices(problem.sent.length).filter((sender) => problem.sent[sender] > 1);
  const suspects = Array.from(
    senders,
    (sender) => new Suspect(sender, levels[groups.of[sender]], trials),
  );
  for (let receiver = 0; receiver < shares.length; receiver++) {
    if (meetings.open(receiver).length === 0) continue;
    const liftOf = hours.liftsOf(receiver);
    const self = selves.get(receiver);
    for (const suspect of suspects) {
      if (suspect.sender === self) continue;
      const lift = liftOf(suspect.sender);
      // Two who keep the same hours would meet anyway. A conversation between them is evidence
      // for the guesses, but no proof that anyone has lasting contacts.
      suspect.weigh(lifted(shares[receiver], lift), fresh * Math.min(1, hours.typicalLift / lift));
    }
  }
  const total = (part: 'before' | 'after' | 'ofSeveral') => sum(suspects.map((each) => each[part]));
  if (total('before') === 0) return 0;
  const ofOne = total('after') / total('before');
  // Whoever has many conversations would seem to have several habits.
  if (signs.rhythm.kind === 'conversations') return Math.log(ofOne);
  // Faint bursts or messages sent again add a little to every pair, so the product counts for half.
  return Math.log((ofOne + Math.sqrt(total('ofSeveral') / suspects.length)) / 2);
}

/** The evidence that one sender has habits, gathered receiver by receiver. */
class Suspect {
  /** Over receivers and levels: the chances of a habit, and the same times their Bayes factors. */
  before = 0;
  after = 0;
  private readonly levels: Float64Array;
  /** By level: the log Bayes factor of a pair that never meets. */
  private readonly logUnmet: Float64Array;
  private readonly unmet: Float64Array;
  /** By level: the Bayes factor for the sender's having contacts at it. */
  private readonly factors: Float64Array;

  constructor(
    readonly sender: number,
    levels: Float64Array,
    private readonly trials: Trials,
  ) {
    this.levels = levels.subarray(1);
    this.logUnmet = this.levels.map((level) => trials.sent[sender] * Math.log1p(-level));
    this.unmet = this.logUnmet.map(Math.exp);
    this.factors = this.levels.map(() => 1);
  }

  get ofSeveral(): number {
    return sum(this.factors) / this.factors.length;
  }

  /** For the open receiver, who gets the `usual` share as a stranger. Meetings count at this `worth`. */
  weigh(usual: number, worth: number): void {
    const { levels, trials } = this;
    const {
      ratio,
      count,
      meetings: { next },
    } = trials;
    const first = trials.meetings.first[this.sender];
    for (let meeting = first; meeting >= 0; meeting = next[meeting]) trials.assess(meeting);
    const usualOdds = (worth * usual) / (1 - usual);
    for (let l = 0; l < levels.length && levels[l] > usual; l++) {
      const share = levels[l] + usual * (1 - levels[l]);
      const odds = (worth * share) / (1 - share);
      let log = this.logUnmet[l];
      for (let meeting = first; meeting >= 0; meeting = next[meeting]) {
        log +=
          count[meeting] * Math.log((1 + odds * ratio[meeting]) / (1 + usualOdds * ratio[meeting]));
      }
      const factor = first < 0 ? this.unmet[l] : Math.exp(log);
      const chance = (TO_CONTACTS * usual) / share;
      this.before += chance;
      this.after += chance * factor;
      this.factors[l] *= 1 - chance + chance * factor;
    }
  }
}
