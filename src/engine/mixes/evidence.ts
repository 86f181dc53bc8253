import type { Row } from './assignment';

/** What an attack has concluded, in a form that does not depend on the attack. */
export interface Evidence {
  /** The probability of each input for a traced output. The next call overwrites the row. */
  linksOf(output: number): Row;
  /** Whether a sender writes to a receiver at all, and if so, the variance of how many times. */
  contactOf(receiver: number): (sender: number) => { probability: number; variance?: number };
}
