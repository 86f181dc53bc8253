import { sum } from '../../arrays';
import { CLEAR } from '../signs/tallies';

/** With a million pairs the looks made a run four times as slow, and no better. */
const MOST_PAIRS = 1e5;
/** Until circles are seen, they are looked for once in so many iterations. */
const INTERVAL = 6;
/** Pairs are ranked by closeness, in up to so many doublings on either side of the usual. */
const DOUBLINGS = 4;
const RANKS = 2 * DOUBLINGS + 1;
/** Each rank is credited with so many contacts and strangers, so that a thin one stays near 1. */
const PSEUDO_PAIRS = 5;
/** Circles are seen once close pairs are contacts this many times as often as the prior expects. */
const SEEN = 1.5;
/** A pair less likely than this to be contacts is left out of the walks. */
const LEAST_CONTACT = 0.5;
/** `Circles.recurrence` where all close pairs are contacts. Fitted on teams of 10 and 20. */
const RECURRENCE = 0.4;

/** The chance that a pair are contacts, before and after its meetings are seen. */
export type Look = (receiver: number) => (sender: number) => [before: number, after: number];

/**
 * Friends share their friends. A prior that ignores this explains a team's traffic with too few
 * contacts, and is sure of which ones. So a pair's odds of being contacts are scaled by how often
 * they are, among pairs that are as close: those joined by as many walks over three other contacts.
 */
export class Circles {
  /** How much of a belief comes back to itself, because rivals for one receiver share the rest. */
  recurrence = 0;
  /** By receiver and then sender. */
  private rankOf: Uint8Array | null = null;
  private factors = new Float64Array(RANKS).fill(1);

  constructor(
    private readonly senders: number,
    private readonly receivers: number,
  ) {}

  isDue(iteration: number): boolean {
    if (this.senders * this.receivers > MOST_PAIRS) return false;
    return this.rankOf !== null || iteration % INTERVAL === 0;
  }

  oddsFactor(receiver: number, sender: number): number {
    return this.rankOf ? this.factors[this.rankOf[receiver * this.senders + sender]] : 1;
  }

  /** `look` must allow for the factors so far. */
  learn(look: Look): void {
    const { senders, receivers } = this;
    const [before, after] = [0, 1].map(() => new Float32Array(senders * receivers));
    for (let receiver = 0; receiver < receivers; receiver++) {
      const pairWith = look(receiver);
      for (let sender = 0; sender < senders; sender++) {
        const pair = receiver * senders + sender;
        const [prior, posterior] = pairWith(sender);
        before[pair] = prior / (prior + (1 - prior) * this.oddsFactor(receiver, sender));
        after[pair] = posterior;
      }
    }
    const rankOf = ranksBy(after, senders, receivers);
    const [pairs, expected, found] = [0, 1, 2].map(() => new Float64Array(RANKS));
    rankOf.forEach((rank, pair) => {
      pairs[rank]++;
      expected[rank] += before[pair];
      found[rank] += after[pair];
    });
    const [usual, close] = [expected, found].map((counts) => sum(counts.subarray(DOUBLINGS + 1)));
    if (!this.rankOf && close <= Math.max(SEEN * usual, usual + CLEAR * Math.sqrt(usual))) return;
    const odds = (count: number, rank: number) =>
      (count + PSEUDO_PAIRS) / (pairs[rank] - count + PSEUDO_PAIRS);
    this.factors = found.map((count, rank) => odds(count, rank) / odds(expected[rank], rank));
    this.rankOf = rankOf;
    const density = sum(found.map((count, rank) => count ** 2 / (pairs[rank] || 1))) / sum(found);
    this.recurrence = RECURRENCE * density ** 2;
  }
}

/**
 * A pair's closeness is the chance that a walk over three other contacts leads from the sender to the
 * receiver, over that of a walk from anywhere.
 */
function ranksBy(chances: Float32Array, senders: number, receivers: number): Uint8Array {
  const contactsOf = Array.from({ length: senders }, () => [] as number[]);
  const writersTo = Array.from({ length: receivers }, () => [] as number[]);
  chances.forEach((chance, pair) => {
    if (chance < LEAST_CONTACT) return;
    contactsOf[pair % senders].push(Math.floor(pair / senders));
    writersTo[Math.floor(pair / senders)].push(pair % senders);
  });
  const contacts = sum(writersTo.map(({ length }) => length));
  const rankOf = new Uint8Array(chances.length);
  writersTo.forEach((writers, receiver) => {
    // By receiver: the sum over its writers of their chance to go on to this one.
    const onward = new Float64Array(receivers);
    for (const writer of writers) {
      for (const other of contactsOf[writer])
        onward[other] += 1 / (contactsOf[writer].length - 1 || 1);
    }
    contactsOf.forEach((own, sender) => {
      // The pair itself is left out, or a belief in it would vouch for itself.
      const isContact = chances[receiver * senders + sender] >= LEAST_CONTACT;
      const itself = isContact ? 1 / (own.length - 1 || 1) : 0;
      let [reached, ways] = [0, 0];
      for (const other of own) {
        if (other === receiver || writersTo[other].length < 2) continue;
        reached += (onward[other] - itself) / (writersTo[other].length - 1);
        ways++;
      }
      const usual = (writers.length - Number(isContact)) / contacts;
      // One more way of the usual kind keeps it near 1 where there is little to go by.
      const closeness = (Math.max(0, reached) / usual + 1) / (ways + 1) || 1;
      const doublings = Math.min(DOUBLINGS, Math.max(-DOUBLINGS, Math.round(Math.log2(closeness))));
      rankOf[receiver * senders + sender] = DOUBLINGS + doublings;
    });
  });
  return rankOf;
}
