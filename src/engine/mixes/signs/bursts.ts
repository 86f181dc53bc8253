import { sum } from '../../arrays';
import type { Counts } from '../links/roundCounts';
import type { Problem } from '../problem';
import type { Repeats } from './repeats';
import { CLEAR, type Tallies } from './tallies';

const MOST_FOLLOWING = 0.95;
/**
 * A burst's links are made together or not at all, but the market makes them one at a time and so
 * is too hesitant. This factor makes up for that. It is fitted: from 8 to 30 serve about as well.
 */
const TOGETHER = 12;
/**
 * Even a burst to several people, such as a post to a list, goes to one circle, so each message
 * repeats this part of the others' evidence. It is fitted: 0.1 serves nearly as well.
 */
const SAME_CIRCLE = 0.2;
/** Someone's own bursts outweigh everyone's from about so many messages. */
const PSEUDO_MESSAGES = 40;

/**
 * People send several messages in a row to one person. Such a burst is one sign of a contact, and
 * not one for each message. It also gives itself away: three from one sender, three to one receiver.
 */
export class Bursts {
  /** That two messages of a burst have one receiver, other than out of habit; 0 without bursts. */
  private readonly following: number = 0;
  /** How much likelier a burst makes it that they do. */
  private readonly pull: number = 1;
  /** By person: of the times that two of their messages share a round, the part due to bursts. */
  readonly ofSender: Float64Array;
  private readonly ofReceiver: Float64Array;
  /** Red-Blue does not see the bursts to other receivers, and must be more wary of those to Red. */
  private readonly seesRivals: boolean;

  constructor(
    problem: Problem,
    { inputs, outputs, promptShare }: Tallies,
    repeats: Repeats | null,
  ) {
    const { senderIds, receiverIds } = problem.trace;
    this.seesRivals = problem.settings.attack === 'black-box';
    this.ofSender = burstShares(inputs, senderIds.length);
    this.ofReceiver = burstShares(outputs, receiverIds.length);
    const fit = regress(repeatsIn(inputs, this.ofSender), repeatsIn(outputs, this.ofReceiver));
    // The mean of `ofReceiver` over all messages.
    const heeded =
      sum(outputs.map((round) => heededIn(round, this.ofReceiver, (n) => n))) / problem.observed;
    // Only two messages that both leave at once show in the regression.
    const showing = heeded * promptShare ** 2;
    const [slope, standardError] = [fit.slope / showing, fit.standardError / showing];
    if (repeats && slope - repeats.chance > CLEAR * standardError) {
      const beyondHabit = (slope - standardError - repeats.chance) / (1 - repeats.chance);
      this.following = Math.min(MOST_FOLLOWING, beyondHabit);
      const byHabit = repeats.chance + 1 / receiverIds.length;
      // The more that chance fills the rounds, the more a strong pull would skew the habits.
      const chance = heeded * this.following;
      const together = this.seesRivals ? TOGETHER * heeded ** 2 : 1;
      this.pull += (together * chance) / (1 - chance) / byHabit;
    }
  }

  /** Whether people send in bursts at all, to one receiver or to several. */
  get areSeen(): boolean {
    return this.ofSender.some((share) => share > 0);
  }

  /** As evidence, of each of so many messages that the sender put into a round. */
  worthOf(sender: number, inputs: number): number {
    const overlap = Math.max(this.following, SAME_CIRCLE) * this.ofSender[sender];
    return 1 / (1 + (inputs - 1) * overlap);
  }

  /** How far the receiver's messages of one round belong to one burst. */
  cohesionOf(receiver: number): number {
    return this.seesRivals && this.following > 0 ? this.ofReceiver[receiver] : 0;
  }

  /** The factor on a link between several of the sender's inputs and several of the receiver's outputs. */
  boostOf(sender: number, inputs: number, receiver: number, outputs: number): number {
    if (this.following === 0) return 1;
    const fit = (Math.min(inputs, outputs) - 1) / (Math.max(inputs, outputs) - 1);
    const [sending, receiving] = [this.ofSender[sender], this.ofReceiver[receiver]];
    // A burst can also hide among a busy person's other messages. Two that hide are as likely as
    // one that is matched, so each gets half of the pull.
    const hidden =
      sending * (1 - receiving) * (outputs >= inputs ? 1 : fit) +
      receiving * (1 - sending) * (inputs >= outputs ? 1 : fit);
    return this.pull ** (fit * sending * receiving + (this.seesRivals ? hidden / 2 : 0));
  }
}

/** Busy people have several messages in a round anyway. All 0 unless there are clearly more. */
function burstShares(rounds: Counts[], people: number): Float64Array {
  const [messages, pairs] = [new Float64Array(people), new Float64Array(people)];
  for (const { who, count } of rounds) {
    who.forEach((person, k) => {
      messages[person] += count[k];
      pairs[person] += count[k] * (count[k] - 1);
    });
  }
  const sizes = rounds.map(({ count }) => sum(count));
  const sameRound = sum(sizes.map((size) => size * (size - 1))) / sum(sizes) ** 2;
  // How many of a person's other messages share a message's round by chance.
  const company = messages.map((count) => Math.max(0, count - 1) * sameRound);
  let [excess, variance, total] = [0, 0, 0];
  messages.forEach((count, person) => {
    const weight = 1 / (1 + company[person]) ** 2;
    excess += weight * (pairs[person] - count * company[person]);
    variance += weight ** 2 * 2 * count * company[person];
    total += weight * count;
  });
  if (excess <= CLEAR * Math.sqrt(variance)) return company.fill(0);
  return company.map((byChance, person) => {
    const atFirst = PSEUDO_MESSAGES * (1 + byChance);
    const own = pairs[person] - messages[person] * byChance;
    const byBursts = Math.max(0, own + (atFirst * excess) / total) / (messages[person] + atFirst);
    return byBursts / (byBursts + byChance) || 0;
  });
}

/** A round's ordered pairs of messages, and the share of them that belong to one person. */
interface RoundRepeats {
  pairs: number;
  share: number;
}

/** Each person is heeded as far as theirs are due to bursts, or the busy would drown out the rest. */
function repeatsIn(rounds: Counts[], heed: Float64Array): RoundRepeats[] {
  return rounds.map((round) => {
    const size = sum(round.count);
    const pairs = size * (size - 1);
    return { pairs, share: heededIn(round, heed, (n) => n * (n - 1)) / pairs || 0 };
  });
}

function heededIn({ who, count }: Counts, heed: Float64Array, term: (count: number) => number) {
  return sum(Float64Array.from(who, (person, k) => heed[person] * term(count[k])));
}

/** How much likelier two messages of a round are to share a receiver if they share a sender. */
function regress(inputs: RoundRepeats[], outputs: RoundRepeats[]) {
  const weights = inputs.map(({ pairs }, t) => Math.min(pairs, outputs[t].pairs));
  const total = (term: (t: number) => number) => sum(weights.map((weight, t) => weight * term(t)));
  const [x, y] = [inputs, outputs].map((side) => {
    const mean = total((t) => side[t].share) / sum(weights);
    return side.map(({ share }) => share - mean);
  });
  const spread = total((t) => x[t] ** 2);
  const slope = total((t) => x[t] * y[t]) / spread;
  const variance = total((t) => (y[t] - slope * x[t]) ** 2) / (weights.length - 2);
  return { slope, standardError: Math.sqrt(variance / spread) };
}
