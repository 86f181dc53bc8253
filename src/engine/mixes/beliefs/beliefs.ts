import { indices, sum } from '../../arrays';
import type { ProfilePrior } from '../disclosure';
import type { Contact, Evidence } from '../evidence';
import type { Row } from '../links/assignment';
import type { Problem } from '../problem';
import { Habits, lifted } from './habits';
import { Hours } from './hours';
import { Lookalikes } from './lookalikes';
import { Market } from './market';
import { Meetings } from './meetings';
import { PairBelief } from './pairBelief';
import { answeredSelves } from './replies';

const MAX_ITERATIONS = 40;
/** One person's habits among many hardly move an average, and take this long to come out. */
const MIN_ITERATIONS = 7;
/** Settled: an iteration changes weights by this share on average, and moves so much traffic. */
const SETTLED = { weights: 0.02, traffic: 0.01 };
/** Once links are this sure on average, the prior hardly matters, and more change is tolerated. */
const SOLVED = { sureness: 0.85, tolerance: 3 };
/** An iteration typically leaves this much of the last one's change. */
const DECAY = 0.8;
/** Contacts are named only once the log odds that there are any reach this: about 20 to 1. */
const PROOF = 3;
/** Past these log odds, more evidence would change no probability. */
const CERTAIN = 15;
/** As many messages as the prior of a contact's share is worth, in a profile. */
const CONTACT_PRIOR_WEIGHT = 2;
/** A lift is blurred by the rounds around it, so a strong habit must clear it by a whole level. */
const LIFT_MARGIN = 2;
/** Twice the highest repeat chance that shared hours alone have been seen to teach. */
const BEYOND_HOURS = 0.35;
const SETTLING_PASSES = 2;
/** Up to so many links and pairs, Red-Blue can afford to learn its prior from every receiver. */
const SURVEYED = { links: 300_000, pairs: 1_000_000 };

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
  private readonly lookalikes: Lookalikes;
  private readonly selves: Map<number, number>;
  /** Black-box on the same trace, run alongside a Red-Blue attack for its habits alone. */
  private readonly survey: Beliefs | null;
  /** By lift. */
  private readonly pairs = new Map<number, PairBelief>();
  /** The log odds that there are contacts at all. */
  private forContacts: number;
  private iterations = 0;

  constructor(private readonly problem: Problem) {
    this.hours = new Hours(problem);
    this.lookalikes = new Lookalikes(problem);
    this.selves = answeredSelves(problem);
    this.habits = new Habits(problem, this.hours.reach);
    this.survey = surveyFor(problem);
    this.market = new Market(
      problem,
      this.strangerShares(),
      this.habits.bursts,
      this.hours.recurrence,
    );
    this.meetings = new Meetings(this.market, problem);
    // Repeats show many people with faint habits. Strong ones show sooner in a look at each pair.
    const byRepeats = this.habits.logOddsOfRepeats;
    this.forContacts =
      byRepeats > CERTAIN ? byRepeats : Math.max(byRepeats, this.logOddsOfStrongPairs());
  }

  /** One visit to every pair. Returns how many more are likely to be needed: 0 once settled. */
  iterate(): number {
    const { market, meetings, habits } = this;
    const { next, ratio, trials, links } = meetings;
    const byLevel = new Float64Array(habits.levels.length);
    const strays = new Float64Array(habits.straying.length);
    let change = 0;
    let sureness = 0;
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
          );
          sureness += links[meeting] * Math.min(1, links[meeting]);
          votes += links[meeting] * habits.voteOf[senders[k]];
        }
        strays[senders[k]] += pair.strays;
      }
      habits.votes[receiver] = votes;
      meetings.close(receiver);
    }
    market.balanceUntraced();
    market.resharpen();
    habits.countVotes();
    const messages = this.problem.traced.length;
    const tolerance = sureness > SOLVED.sureness * messages ? SOLVED.tolerance : 1;
    const toLearn = this.learn(byLevel, strays, tolerance * SETTLED.traffic);
    const toSettle = iterationsFor(change / messages, tolerance * SETTLED.weights);
    const least = MIN_ITERATIONS - ++this.iterations;
    return Math.min(MAX_ITERATIONS - this.iterations, Math.max(least, toLearn, toSettle));
  }

  /** Allows for there being no contacts, and lets the matchings catch up with the final weights. */
  settle(): void {
    if (this.hours.reach > 0 && this.forContacts < CERTAIN) this.reconsider();
    // What is left of shared hours can only imitate contacts, so there the doubt goes against them.
    const logOdds = this.forContacts - (this.hours.reach > 0 ? PROOF : 0);
    this.market.blend(this.strangerShares(), chanceFrom(logOdds));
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
    const self = this.selves.get(this.problem.trace.receiver[output]);
    return this.lookalikes.even(this.market.linksOf(output), self);
  }

  contactOf(receiver: number) {
    const { meetings, lookalikes } = this;
    const hasContacts = chanceFrom(this.forContacts - PROOF);
    const byLevel = new Float64Array(this.habits.levels.length);
    meetings.open(receiver);
    const pairWith = this.pairsOf(receiver);
    const averageOver = (senders: Int32Array): Contact => {
      let strangers = 0;
      byLevel.fill(0);
      for (const sender of senders) {
        const pair = pairWith(sender);
        for (
          let meeting = this.judge(pair, sender);
          meeting >= 0;
          meeting = meetings.next[meeting]
        ) {
          pair.oddsWithout(meetings.ratio[meeting], meetings.trials[meeting], byLevel);
        }
        strangers += pair.probability[0];
      }
      const probability = hasContacts * Math.max(0, 1 - strangers / senders.length);
      const asContact = hasContacts * (1 - byLevel[0] / sum(byLevel)) || 0;
      return { probability, asContact };
    };
    const self = this.selves.get(receiver);
    const byKind = new Map<number, Contact>();
    return (sender: number): Contact => {
      if (sender === self) return { probability: 0, asContact: 0 };
      const kind = lookalikes.kindOf[sender];
      const contact =
        byKind.get(kind) ?? averageOver(lookalikes.of(sender).filter((other) => other !== self));
      byKind.set(kind, contact);
      return contact;
    };
  }

  /**
   * The log Bayes factor for strong habits, from each pair's own. For there being some such pair,
   * those are averaged by their priors, which without any gives 1 however many are looked at. For
   * there being many, they are multiplied. It is taken before anything is learned, as beliefs go on
   * to confirm themselves.
   */
  private logOddsOfStrongPairs(): number {
    const { meetings, habits } = this;
    this.balance();
    const margin = this.hours.reach > 0 ? LIFT_MARGIN : 1;
    let [before, after, logProduct] = [0, 0, 0];
    for (let receiver = 0; receiver < habits.popularity.length; receiver++) {
      if (meetings.open(receiver).length === 0) continue;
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
        const prior = oddsOf(pair);
        this.judge(pair, sender);
        const posterior = oddsOf(pair);
        before += prior;
        after += posterior;
        logProduct += Math.log((1 + posterior) / (1 + prior));
      }
    }
    // Pairs draw on the same rounds, so the product counts half. It would also add up whatever
    // bursts leave unexplained.
    const ofMany = habits.bursts.areSeen ? -Infinity : logProduct / 2;
    return before > 0 ? Math.max(Math.log(after / before), ofMany) : 0;
  }

  /**
   * Under shared hours the first prior can be far off, and hide the contacts. So the pairs are
   * looked at again under the learned one, with all that was learned about each of them set aside.
   */
  private reconsider(): void {
    if (this.habits.repeatChance > BEYOND_HOURS) {
      this.forContacts = CERTAIN;
      return;
    }
    const { weight } = this.market;
    const { straying } = this.habits;
    const learned = { weight: weight.slice(), straying: straying.slice() };
    this.market.blend(this.strangerShares(), 0);
    straying.fill(1);
    this.balance();
    this.forContacts = Math.max(this.forContacts, this.logOddsOfStrongPairs());
    weight.set(learned.weight);
    straying.set(learned.straying);
    this.balance();
  }

  /** Returns how many more iterations the habits are likely to need. */
  private learn(byLevel: Float64Array, strays: Float64Array, settled: number): number {
    const { habits, survey } = this;
    if (!survey) return iterationsFor(habits.learn(byLevel, strays), settled);
    const left = survey.iterate();
    habits.adopt(survey.habits);
    return left;
  }

  /** Each receiver's share of the messages, in the hours that it keeps. */
  private strangerShares(): Float64Array {
    return this.habits.popularity.map((usual) => lifted(usual, this.hours.typicalLift));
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
        const pair = new PairBelief(this.habits, lift, this.hours.typicalLift);
        pair.selectReceiver(receiver);
        pair.ruleOutContact();
        return pair;
      }
      if (latest?.lift === lift) return latest;
      latest = this.pairs.get(lift) ?? new PairBelief(this.habits, lift, this.hours.typicalLift);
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
    pair.start(this.habits.bursts.sent[sender], this.habits.straying[sender]);
    for (let meeting = first; meeting >= 0; meeting = meetings.next[meeting]) {
      meetings.assess(meeting);
      pair.observe(meetings.ratio[meeting], meetings.trials[meeting]);
    }
    pair.finish();
    return first;
  }
}

function surveyFor(problem: Problem): Beliefs | null {
  const { trace, settings, links, observed } = problem;
  const pairs = trace.senderIds.length * trace.receiverIds.length;
  if (settings.attack !== 'red-blue' || settings.assumedContacts !== 'auto') return null;
  if (links > SURVEYED.links || pairs > SURVEYED.pairs) return null;
  const traced = indices(observed);
  return new Beliefs({ ...problem, settings: { ...settings, attack: 'black-box' }, traced });
}

function iterationsFor(change: number, settled: number): number {
  return change > settled ? Math.ceil(Math.log(settled / change) / Math.log(DECAY)) : 0;
}

function chanceFrom(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}
