import { sum } from '../arrays';
import type { Row } from './assignment';
import type { ProfilePrior } from './disclosure';
import type { Contact, Evidence } from './evidence';
import { Habits } from './habits';
import { Market } from './market';
import { Meetings } from './meetings';
import { PairBelief } from './pairBelief';
import type { Problem } from './problem';

export const MAX_ITERATIONS = 40;
/** One person's habits among many hardly move an average, and take this long to come out. */
const MIN_ITERATIONS = 7;
/** Settled: an iteration changes weights by this share on average, and moves so much traffic. */
const SETTLED = { weights: 0.02, traffic: 0.01 };
/** Contacts are named only once the log odds that there are any reach this: about 150 to 1. */
const PROOF = 5;
/** As many messages as the prior of a contact's share is worth, in a profile. */
const CONTACT_PRIOR_WEIGHT = 2;
const SETTLING_PASSES = 2;

/**
 * Belief propagation between the level of each sender-receiver pair and the matchings of the
 * rounds, under a prior that is learned on the way. Pairs are visited in turn, by receiver.
 */
export class Beliefs implements Evidence {
  readonly method = 'beliefs';
  readonly habits: Habits;
  private readonly firstPopularity: Float64Array;
  private readonly market: Market;
  private readonly meetings: Meetings;
  private readonly pair: PairBelief;
  /** The log odds that there are contacts at all. Until `settle`, they are taken for granted. */
  private forContacts = Infinity;
  private iterations = 0;

  constructor(private readonly problem: Problem) {
    this.habits = new Habits(problem);
    this.firstPopularity = this.habits.popularity.slice();
    this.market = new Market(problem, this.habits.popularity);
    this.meetings = new Meetings(this.market, problem);
    this.pair = new PairBelief(this.habits);
  }

  /** One visit to every pair. True once the beliefs have stopped changing. */
  iterate(): boolean {
    const { market, meetings, pair, habits } = this;
    const { next, ratio, trials, links } = meetings;
    const byLevel = new Float64Array(habits.levels.length);
    const strays = new Float64Array(habits.straying.length);
    let change = 0;
    for (let receiver = 0; receiver < habits.popularity.length; receiver++) {
      const senders = meetings.open(receiver);
      if (senders.length === 0) continue;
      pair.selectReceiver(receiver);
      let votes = 0;
      for (let k = 0; k < senders.length; k++) {
        for (let meeting = this.judge(senders[k]); meeting >= 0; meeting = next[meeting]) {
          change += meetings.reweigh(
            meeting,
            pair.oddsWithout(ratio[meeting], trials[meeting], byLevel),
          );
          votes += links[meeting] * habits.voteOf[senders[k]];
        }
        strays[senders[k]] += pair.strays;
      }
      habits.votes[receiver] = votes;
      meetings.close(receiver);
    }
    market.balanceUntraced();
    market.resharpen();
    const relearned = habits.learn(byLevel, strays);
    if (++this.iterations < MIN_ITERATIONS) return false;
    return relearned <= SETTLED.traffic && change <= SETTLED.weights * this.problem.traced.length;
  }

  /** Allows for there being no contacts, and lets the matchings catch up with the final weights. */
  settle(): void {
    const { market, habits } = this;
    if (habits.isLearned) {
      const { traced, observed, settings } = this.problem;
      const isRedBlue = settings.attack === 'red-blue';
      const popularity = this.firstPopularity;
      if (isRedBlue) popularity.fill(traced.length / observed);
      // The gain notices a few people with strong habits, and the repeats many with faint ones.
      // It is halved, as any two rounds each predict the other from the same coincidence.
      this.forContacts = Math.max(market.logGainOver(popularity) / 2, habits.logOddsOfRepeats);
      market.blend(popularity, chanceFrom(this.forContacts));
    }
    for (let pass = 0; pass < SETTLING_PASSES; pass++) market.balanceAll();
  }

  get nothingToFind(): boolean {
    return this.forContacts < PROOF;
  }

  get assumedContacts(): number | null {
    const { assumedContacts } = this.problem.settings;
    if (assumedContacts !== 'auto') return assumedContacts;
    return this.nothingToFind ? null : Math.round(10 * this.habits.contacts) / 10;
  }

  get prior(): ProfilePrior {
    const { contacts, popularity, repeatChance, traffic } = this.habits;
    // A Dirichlet prior of this weight has the same repeat chance.
    const total = 1 / repeatChance - 1;
    return {
      contact: { count: CONTACT_PRIOR_WEIGHT / contacts, total: CONTACT_PRIOR_WEIGHT },
      other: { counts: popularity.map((share) => share * total), total },
      strayShare: 1 - chanceFrom(this.forContacts - PROOF) * (1 - traffic[0]),
    };
  }

  linksOf(output: number): Row {
    return this.market.linksOf(output);
  }

  contactOf(receiver: number) {
    const { meetings, pair } = this;
    const hasContacts = chanceFrom(this.forContacts - PROOF);
    const byLevel = new Float64Array(this.habits.levels.length);
    meetings.open(receiver);
    pair.selectReceiver(receiver);
    return (sender: number): Contact => {
      byLevel.fill(0);
      for (let meeting = this.judge(sender); meeting >= 0; meeting = meetings.next[meeting]) {
        pair.oddsWithout(meetings.ratio[meeting], meetings.trials[meeting], byLevel);
      }
      const probability = hasContacts * Math.max(0, 1 - pair.probability[0]);
      const asContact = hasContacts * (1 - byLevel[0] / sum(byLevel)) || 0;
      return { probability, asContact };
    };
  }

  /** Works out a sender's pair with the open receiver. Returns their first meeting. */
  private judge(sender: number): number {
    const { meetings, pair } = this;
    const first = meetings.first[sender];
    pair.start(this.problem.sent[sender], this.habits.straying[sender]);
    for (let meeting = first; meeting >= 0; meeting = meetings.next[meeting]) {
      meetings.assess(meeting);
      pair.observe(meetings.ratio[meeting], meetings.trials[meeting]);
    }
    pair.finish();
    return first;
  }
}

function chanceFrom(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}
