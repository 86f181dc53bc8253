import { indices, sum } from '../../arrays';
import type { ProfilePrior } from '../disclosure';
import type { Row } from '../links/assignment';
import { isSmall, type Problem } from '../problem';
import type { Signs } from '../signs/signs';
import { Conversations } from './conversations';
import type { Findings } from './findings';
import { Habits } from './habits';
import { Market } from './market';
import { Meetings } from './meetings';
import { Pairs } from './pairs';
import { Proof } from './proof';
import { Trials } from './trials';
import { Visits } from './visits';

export const MAX_ITERATIONS = 40;
/**
 * One person's habits among many hardly move an average, and take this long to come out. Busy
 * senders share many rounds, and are slow to give back each other's contacts.
 */
const MIN_ITERATIONS = { usual: 7, withBusy: 18 };
/** With so many messages each in a round, on average, everyone is busy in that sense. */
const ALL_BUSY = 0.4;
/** Settled: an iteration changes weights by this share on average, and moves so much traffic. */
const SETTLED = { weights: 0.02, traffic: 0.01 };
/** Once 1 − sureness is below this the prior matters ever less, and more change is tolerated. */
const NEARLY_SOLVED = 0.4;
/** An iteration typically leaves this much of the last one's change. */
const DECAY = 0.8;
/** With follow-ups, so many more visits allow for any doubt beyond this that there are contacts. */
const CLOSING_VISITS = 8;
const ALL_BUT_PROVED = 0.98;
/** As many messages as the prior of a contact's share is worth, in a profile. */
const CONTACT_PRIOR_WEIGHT = 2;

/**
 * Belief propagation between the level of each sender-receiver pair and the matchings of the
 * rounds, under a prior that is learned on the way. Pairs are visited in turn, by receiver.
 */
export class Beliefs {
  readonly proof: Proof;
  /** The mean probability of a link, each weighed by that probability: 1 once all is solved. */
  private sureness = 0;
  private readonly pairs: Pairs;
  private readonly visits: Visits;
  private readonly habits: Habits;
  private readonly market: Market;
  private readonly meetings: Meetings;
  private readonly trials: Trials;
  /** Black-box on the same trace, run alongside a Red-Blue attack for its habits and its proof. */
  private readonly survey: Beliefs | null;
  private iterations = 0;

  constructor(
    private readonly problem: Problem,
    signs: Signs,
  ) {
    const market = new Market(problem, signs);
    const meetings = signs.followUps
      ? new Conversations(market, problem, signs, signs.followUps)
      : new Meetings(market, problem, signs);
    const trials = new Trials(meetings, problem, signs.bursts);
    const habits = new Habits(problem, signs, trials.sent.slice());
    this.survey = surveyFor(problem, signs);
    this.proof = new Proof(problem, signs, habits, market, this.survey?.proof);
    meetings.blend(habits.strangerShares);
    this.habits = habits;
    this.market = market;
    this.meetings = meetings;
    this.trials = trials;
    this.pairs = new Pairs(signs, habits, trials);
    this.visits = new Visits(problem, signs, habits, trials, this.pairs);
  }

  /** A visit to every pair that heeds only the rounds marked true, and learns no prior. */
  glance(rounds: boolean[]): void {
    this.trials.heed(rounds);
    this.visitPairs();
    this.trials.heed(null);
  }

  /** One visit to every pair. Returns how many more are likely to be needed: 0 once settled. */
  iterate(): number {
    const overdue = this.iterations - MAX_ITERATIONS / 2;
    if (overdue >= 0) this.meetings.dampSwings(overdue);
    const findings = this.visitPairs();
    this.habits.popularity.countVotes();
    this.learnCircles();
    const tolerance = Math.max(1, NEARLY_SOLVED / Math.abs(1 - this.sureness));
    const toLearn = this.learn(findings, tolerance * SETTLED.traffic);
    const toSettle = iterationsFor(findings.change, tolerance * SETTLED.weights);
    const { sent, observed, rounds } = this.problem;
    const hasBusy =
      this.habits.groups.parts.length > 1 || observed > ALL_BUSY * rounds * sent.length;
    const least = (hasBusy ? MIN_ITERATIONS.withBusy : MIN_ITERATIONS.usual) - ++this.iterations;
    return Math.min(MAX_ITERATIONS - this.iterations, Math.max(least, toLearn, toSettle));
  }

  /** Allows for there being no contacts, and lets the matchings catch up with the final weights. */
  settle(): void {
    this.proof.reconsider(this.sureness);
    const kept = this.proof.forGuesses;
    if (!(this.meetings instanceof Conversations)) {
      if (kept.some((part) => part < 1)) this.meetings.blend(this.habits.strangerShares, kept);
    } else if (kept.some((part) => part < ALL_BUT_PROVED)) {
      // Follow-ups hold with or without contacts, and must find their new balance. Elsewhere such
      // visits would only wear away what a short trace has shown.
      for (let visit = 0; visit < CLOSING_VISITS; visit++) this.visitPairs(kept);
    }
    this.market.balance();
  }

  get assumedContacts(): number | null {
    const { assumedContacts } = this.problem.settings;
    if (assumedContacts !== 'auto') return assumedContacts;
    return this.proof.isLacking ? null : Math.round(10 * this.habits.contacts) / 10;
  }

  get prior(): ProfilePrior {
    const { contacts, popularity, repeatChance, toContacts } = this.habits;
    // A Dirichlet prior of this weight has the same repeat chance.
    const total = 1 / repeatChance - 1;
    return {
      contact: { count: CONTACT_PRIOR_WEIGHT / contacts, total: CONTACT_PRIOR_WEIGHT },
      other: { counts: popularity.shares.map((share) => share * total), total },
      strayShare: 1 - this.proof.forAnyContacts * toContacts,
    };
  }

  linksOf(output: number): Row {
    return this.market.linksOf(output);
  }

  /** As in `Evidence`, with the number of messages that the pair is expected to have. */
  contactOf(receiver: number) {
    const { meetings, pairs } = this;
    const { ratio, count } = this.trials;
    const tallies = this.habits.levels.map(({ length }) => new Float64Array(length));
    meetings.open(receiver);
    const pairWith = pairs.of(receiver);
    return (sender: number) => {
      const pair = pairWith(sender);
      const byLevel = tallies[pair.group].fill(0);
      const end = meetings.end[sender];
      for (
        let meeting = pairs.judge(pair, sender);
        meeting < end;
        meeting = meetings.next(meeting)
      ) {
        pair.oddsWithout(ratio[meeting], count[meeting], byLevel);
      }
      const messages = sum(byLevel);
      const hasContacts = this.proof.forContactsOf(sender) * this.habits.writers.withHabits[sender];
      return {
        probability: hasContacts * Math.min(1, pair.asContact(pair.probability)),
        asContact: (hasContacts * pair.asContact(byLevel)) / messages || 0,
        messages,
      };
    };
  }

  /** See `Visits.make` for `kept`. */
  private visitPairs(kept?: Float64Array): Findings {
    const findings = this.visits.make(kept);
    this.sureness = findings.sureness;
    return findings;
  }

  private learnCircles(): void {
    const { problem, habits, pairs } = this;
    const { attack, assumedContacts } = problem.settings;
    if (attack !== 'black-box' || assumedContacts !== 'auto') return;
    if (!habits.circles.isDue(this.iterations + 1)) return;
    habits.circles.learn((receiver) => pairs.look(receiver));
    this.market.soften(habits.circles.recurrence);
  }

  /** Returns how many more iterations the habits are likely to need. */
  private learn(findings: Findings, settled: number): number {
    const { habits, survey } = this;
    if (!survey) return iterationsFor(habits.learn(findings), settled);
    const left = survey.iterate();
    habits.adopt(survey.habits);
    return left;
  }
}

function surveyFor(problem: Problem, signs: Signs): Beliefs | null {
  const { settings, observed } = problem;
  const isWanted = settings.attack === 'red-blue' && settings.assumedContacts === 'auto';
  if (!isWanted || !isSmall(problem)) return null;
  const whole = { ...settings, attack: 'black-box' } as const;
  return new Beliefs({ ...problem, settings: whole, traced: indices(observed) }, signs);
}

function iterationsFor(change: number, settled: number): number {
  return change > settled ? Math.ceil(Math.log(settled / change) / Math.log(DECAY)) : 0;
}
