import { sum } from '../../arrays';
import { outputsTo, type Problem } from '../problem';
import { MIN_SHARE, meanLevel, withMeanLevel } from './levels';

/** Busy senders are credited with so many votes that go as everyone's do. */
const PSEUDO_VOTES = 3;

/** The share of a sender's messages that each receiver can expect, contact or not. */
export class Popularity {
  readonly shares: Float64Array;
  /** By receiver: how many times that share it gets from a busy sender. */
  readonly liftFromBusy: Float64Array;
  /**
   * What one message of each sender says about popularity. A busy sender's messages mostly repeat
   * each other, and do not make a contact popular with the rest.
   */
  readonly voteOf: Float64Array;
  /** By receiver: everyone's votes, and the busy senders' part of them. */
  readonly votes: Float64Array;
  readonly busyVotes: Float64Array;
  private readonly received: Float64Array;

  constructor({ trace, inbox, sent }: Problem, repeatChance: number) {
    this.received = Float64Array.from(trace.receiverIds, (_, to) => outputsTo(inbox, to).length);
    this.voteOf = Float64Array.from(sent, (n) => 1 / (1 + Math.max(0, n - 1) * repeatChance));
    const meanVote = sum(this.voteOf.map((vote, s) => vote * sent[s])) / Math.max(1, sum(sent));
    this.votes = this.received.map((count) => count * meanVote);
    this.busyVotes = new Float64Array(this.votes.length);
    this.shares = sharesFrom(this.votes);
    this.liftFromBusy = new Float64Array(this.votes.length).fill(1);
  }

  /** What `shares` are if there are no contacts, so that every message has a whole vote. */
  get withoutContacts(): Float64Array {
    return sharesFrom(this.received);
  }

  /** Half a step towards the votes, as popularity and the votes feed on each other. */
  countVotes(): void {
    const { shares } = this;
    shares.set(sharesFrom(this.votes).map((share, to) => (share + shares[to]) / 2));
    if (sum(this.busyVotes) > 0) this.fitBusy();
  }

  /**
   * Clients write to servers, who are popular, but servers write back to clients. Busy senders cast
   * too few votes for shares of their own, so theirs are everyone's, to a power of 1 or less.
   */
  private fitBusy(): void {
    const { shares, busyVotes } = this;
    const obscurity = [shares.map((share) => Math.log(share) / Math.log(MIN_SHARE))];
    const votes = busyVotes.map((own, to) => own + PSEUDO_VOTES * shares[to]);
    const mean = Math.max(...[shares, votes].map((each) => meanLevel([each], [1], obscurity)));
    const [own] = withMeanLevel([shares], [1], obscurity, mean);
    this.liftFromBusy.set(own.map((share, to) => share / shares[to]));
  }
}

/** A share times a lift, kept well short of 1. */
export function lifted(share: number, lift: number): number {
  return Math.min(share * lift, (1 + share) / 2);
}

/**
 * Counts differ by chance too, so they are drawn to their mean by the part of their variance that
 * chance explains. Each then gains one, as in Laplace's rule.
 */
function sharesFrom(counts: Float64Array): Float64Array {
  const mean = sum(counts) / counts.length;
  const variance = sum(counts.map((count) => (count - mean) ** 2)) / counts.length;
  const trust = variance > mean ? 1 - mean / variance : 0;
  const total = (sum(counts) + counts.length) * (1 + MIN_SHARE);
  return counts.map((count) => (mean + trust * (count - mean) + 1) / total);
}
