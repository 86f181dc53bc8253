import { sum } from '../../arrays';
import type { ProfilePrior } from '../disclosure';
import type { Contact, Evidence } from '../evidence';
import type { Row } from '../links/assignment';
import type { Problem } from '../problem';
import { Habits } from './habits';
import { Hours } from './hours';
import { Market } from './market';
import { Meetings } from './meetings';
import { PairBelief } from './pairBelief';
import { answeredSelves } from './replies';

export const MAX_ITERATIONS = 40;
/** One person's habits among many hardly move an average, and take this long to come out. */
const MIN_ITERATIONS = 7;
/** Settled: an iteration changes weights by this share on average, and moves so much traffic. */
const SETTLED = { weights: 0.02, traffic: 0.01 };
/** Contacts are named only once the log odds that there are any reach this: about 20 to 1. */
const PROOF = 3;
/** Past these log odds, more evidence would change no probability. */
const CERTAIN = 15;
/** As many messages as the prior of a contact's share is worth, in a profile. */
const CONTACT_PRIOR_WEIGHT = 2;
/** A lift is blurred by the rounds around it, so a strong habit must clear it by a whole level. */
const LIFT_MARGIN = 2;
const SETTLING_PASSES = 2;

/**
 * Belief propagation between the level of each sender-receiver pair and the matchings of the
 * rounds, under a prior that is learned on the way. Pairs are visited in turn, by receiver.
 */
export class Beliefs implements Evidence {
  readonly method = 'beliefs';
  readonly habits: Habits;
  private readonly market: Market;
  private readonly meetings: Meetings;
  private readonly hours: Hours;
  private readonly selves: Map<number, number>;
  /** By lift. */
  private readonly pairs = new Map<number, PairBelief>();
  /** The log odds that there are contacts at all. */
  private readonly forContacts: number;
  private iterations = 0;

  constructor(private readonly problem: Problem) {
    this.hours = new Hours(problem);
    this.selves = answeredSelves(problem);
    this.habits = new Habits(problem, this.hours.reach);
    this.market = new Market(problem, this.habits.popularity);
    this.meetings = new Meetings(this.market, problem);
    // Repeats show many people with faint habits. A few with strong ones need a look at each pair.
    const byRepeats = this.habits.logOddsOfRepeats;
    this.forContacts =
      byRepeats > CERTAIN ? byRepeats : Math.max(byRepeats, this.logOddsOfStrongPair());
  }

  /** One visit to every pair. True once the beliefs have stopped changing. */
  iterate(): boolean {
    const { market, meetings, habits } = this;
    const { next, ratio, trials, links } = meetings;
    const byLevel = new Float64Array(habits.levels.length);
    const strays = new Float64Array(habits.straying.length);
    let change = 0;
    for (let receiver = 0; receiver < habits.popularity.length; receiver++) {
      const senders = meetings.open(receiver);
      if (senders.length === 0) continue;
      const pairWith = this.pairsOf(receiver);
      let votes = 0;
      for (let k = 0; k < senders.length; k++) {
        const pair = pairWith(senders[k]);
        for (let meeting = this.judge(pair, senders[k]); meeting >= 0; meeting = next[meeting]) {
          change += meetings.reweigh(
            meeting,
            pair.oddsWithout(ratio[meeting], trials[meeting], byLevel),
            pair.lift,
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
    // What is left of shared hours can only imitate contacts, so there the doubt goes against them.
    const logOdds = this.forContacts - (this.hours.reach > 0 ? PROOF : 0);
    this.market.blend(this.habits.popularity, chanceFrom(logOdds));
    this.balance();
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
    const { meetings } = this;
    const hasContacts = chanceFrom(this.forContacts - PROOF);
    const byLevel = new Float64Array(this.habits.levels.length);
    meetings.open(receiver);
    const pairWith = this.pairsOf(receiver);
    return (sender: number): Contact => {
      const pair = pairWith(sender);
      byLevel.fill(0);
      for (let meeting = this.judge(pair, sender); meeting >= 0; meeting = meetings.next[meeting]) {
        pair.oddsWithout(meetings.ratio[meeting], meetings.trials[meeting], byLevel);
      }
      const probability = hasContacts * Math.max(0, 1 - pair.probability[0]);
      const asContact = hasContacts * (1 - byLevel[0] / sum(byLevel)) || 0;
      return { probability, asContact };
    };
  }

  /**
   * The Bayes factor for there being some pair with a strong habit: each pair's own, averaged by
   * their priors. Without any such pair its mean is 1, however many pairs are looked at. It is
   * taken before anything is learned, as beliefs go on to confirm themselves.
   */
  private logOddsOfStrongPair(): number {
    const { meetings, habits } = this;
    this.balance();
    const margin = this.hours.reach > 0 ? LIFT_MARGIN : 1;
    let [before, after] = [0, 0];
    for (let receiver = 0; receiver < habits.popularity.length; receiver++) {
      const senders = meetings.open(receiver);
      if (senders.length === 0) continue;
      const pairWith = this.pairsOf(receiver);
      const oddsOf = ({ probability, lift }: PairBelief) => {
        const strong = habits.popularity[receiver] * lift * margin;
        let [yes, no] = [0, probability[0]];
        for (let l = 1; l < habits.levels.length; l++) {
          if (habits.levels[l] > strong) yes += probability[l];
          else no += probability[l];
        }
        return yes / no;
      };
      for (let sender = 0; sender < habits.straying.length; sender++) {
        const pair = pairWith(sender);
        pair.start(0, 1);
        before += oddsOf(pair);
      }
      for (const sender of senders) {
        const pair = pairWith(sender);
        this.judge(pair, sender);
        after += oddsOf(pair);
      }
    }
    return before > 0 ? Math.log(after / before) : 0;
  }

  private balance(): void {
    for (let pass = 0; pass < SETTLING_PASSES; pass++) this.market.balanceAll();
  }

  /** Gives each sender's belief about the receiver, under the prior for their hours. */
  private pairsOf(receiver: number): (sender: number) => PairBelief {
    const liftOf = this.hours.liftsOf(receiver);
    const selected = new Set<PairBelief>();
    const self = this.selves.get(receiver);
    let latest: PairBelief | undefined;
    return (sender) => {
      const lift = liftOf(sender);
      if (sender === self) {
        const pair = new PairBelief(this.habits, lift);
        pair.selectReceiver(receiver);
        pair.ruleOutContact();
        return pair;
      }
      if (latest?.lift === lift) return latest;
      latest = this.pairs.get(lift) ?? new PairBelief(this.habits, lift);
      if (!selected.has(latest)) {
        this.pairs.set(lift, latest);
        selected.add(latest);
        latest.selectReceiver(receiver);
      }
      return latest;
    };
  }

  /** Works out a sender's pair with the open receiver. Returns their first meeting. */
  private judge(pair: PairBelief, sender: number): number {
    const { meetings } = this;
    const first = meetings.first[sender];
    pair.start(this.problem.sent[sender], this.habits.straying[sender]);
    for (let meeting = first; meeting >= 0; meeting = meetings.next[meeting]) {
      meetings.assess(meeting, pair.lift);
      pair.observe(meetings.ratio[meeting], meetings.trials[meeting]);
    }
    pair.finish();
    return first;
  }
}

function chanceFrom(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}
