import { isSmall, type Problem } from '../problem';
import type { Signs } from '../signs/signs';
import type { Seating } from './seating';

/** A pair with fewer expected messages than this rests. Each halving doubles its rest. */
const FAINT = 0.05;
const LONGEST_PERIOD = 4;

/**
 * Which pairs a visit attends to. In large rounds most pairs only meet by chance, and are soon seen
 * to matter little. Those take turns, and each then stands for the ones that rest.
 */
export class Rota {
  /** By receiver and pair: it is due once in so many visits. */
  private readonly periods: Uint8Array[];
  private readonly longest: number;
  private visits = 0;

  constructor(problem: Problem, signs: Signs, seatings: Seating[]) {
    this.periods = seatings.map(({ senders }) => new Uint8Array(senders.length).fill(1));
    // Resting is an approximation, and is made only where the pairs take most of the time.
    const isWorthIt = problem.settings.attack === 'black-box' && !isSmall(problem);
    // In a pool and among near-alike senders, weights move by short steps and have none to spare.
    const isSlow = problem.trace.spans !== null || signs.nearness.isSeen;
    this.longest = isWorthIt && !isSlow ? LONGEST_PERIOD : 1;
  }

  beginVisit(): void {
    this.visits++;
  }

  /** How many pairs the receiver's k-th one stands for on this visit: 0 while it rests. */
  standing(receiver: number, k: number): number {
    const period = this.periods[receiver][k];
    return ((receiver + k + this.visits) & (period - 1)) === 0 ? period : 0;
  }

  /** For a pair that has just been attended to, and is expected to have so many messages. */
  reschedule(receiver: number, k: number, messages: number): void {
    let period = 1;
    while (period < this.longest && period * messages < FAINT) period *= 2;
    this.periods[receiver][k] = period;
  }
}
