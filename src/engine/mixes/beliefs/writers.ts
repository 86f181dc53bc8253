import { sum } from '../../arrays';
import type { Problem } from '../problem';
import type { Signs } from '../signs/signs';
import type { Findings } from './findings';
import type { Groups } from './groups';

/** A sender counts as having sent so many more messages to strangers, at the average rate. */
const PSEUDO_STRAYS = 2;
/** The share of senders without habits. Learning starts from the least. */
const WITHOUT_HABITS = { least: 0.001, neutral: 0.05, most: 0.99 };
/** The log odds by which a sender's habits are understated if everyone is in the mix at once. Fitted. */
const IN_A_CROWD = 1.5;

/** How each sender departs from the prior of its group. */
export class Writers {
  /** The chance that it has habits at all. One without writes by popularity alone. */
  readonly withHabits: Float64Array;
  /** How many times its group's share of its messages goes to strangers. */
  readonly straying: Float64Array;
  private shareWithout = WITHOUT_HABITS.least;
  /** Senders who are in the mix together take turns to explain a receiver, so each seems needless. */
  private readonly understated: number;

  constructor(
    { observed, rounds, sent }: Problem,
    { tallies, nearness }: Signs,
    private readonly groups: Groups,
    /** By sender: how many independent messages theirs are worth. */
    private readonly independent: Float64Array,
  ) {
    this.withHabits = new Float64Array(independent.length).fill(1);
    this.straying = this.withHabits.slice();
    const inside = observed / rounds / tallies.promptShare;
    this.understated = nearness.isSeen ? Infinity : (IN_A_CROWD * inside) / sent.length;
  }

  adopt({ withHabits, straying }: Writers): void {
    this.withHabits.set(withHabits);
    this.straying.set(straying);
  }

  learnStraying({ byLevel, strays }: Findings): void {
    const { groups, independent, withHabits } = this;
    const averages = byLevel.map(
      (counts, group) => sum(strays.filter((_, s) => groups.of[s] === group)) / sum(counts) || 0,
    );
    this.straying.set(
      strays.map((own, s) => {
        const usual = averages[groups.of[s]] * independent[s] * withHabits[s];
        return (own + PSEUDO_STRAYS) / (usual + PSEUDO_STRAYS);
      }),
    );
  }

  /** Takes each sender's log Bayes factor for having habits. */
  learnWhoHasHabits(logFactors: Float64Array): void {
    const { withHabits, shareWithout, independent } = this;
    const oddsAgainst = shareWithout / (1 - shareWithout);
    // A sender who writes much of the traffic shapes popularity and the prior, so either belief
    // about it confirms itself. Each of its messages leans, by that share, the way of the others.
    const leaning = (shareWithout - WITHOUT_HABITS.neutral) / Math.max(1, sum(independent));
    const chances = logFactors
      .map((log, s) => log + this.understated - leaning * independent[s] ** 2)
      .map((log) => 1 / (1 + oddsAgainst * Math.exp(-log)));
    // Half a step, as a sender without habits has more say in who is popular.
    withHabits.set(chances.map((chance, s) => (chance + withHabits[s]) / 2));
    const { least, most } = WITHOUT_HABITS;
    this.shareWithout = Math.min(most, Math.max(least, 1 - sum(chances) / chances.length));
  }
}
