import type { ProfilePrior } from './disclosure';
import type { Row } from './links/assignment';
import type { Allowance } from './signs/signs';

export interface Contact {
  probability: number;
  /** The part of the pair's expected messages that are a contact's, and not a stranger's. */
  asContact: number;
  /** Of the number of messages, given that they are contacts. */
  variance?: number;
}

/** What an attack has concluded, in a form that does not depend on the attack. */
export interface Evidence {
  readonly method: 'beliefs' | 'sampler';
  readonly prior: ProfilePrior;
  readonly assumedContacts: number | null;
  readonly nothingToFind: boolean;
  readonly allowances: Allowance[];
  /** The probability of each input for a traced output. The next call overwrites the row. */
  linksOf(output: number): Row;
  /** Whether a receiver is a contact of each sender. The next call ends the function's use. */
  contactOf(receiver: number): (sender: number) => Contact;
}
