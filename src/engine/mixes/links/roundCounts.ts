import type { LinkGraph } from './linkGraph';

/** A sparse vector over senders or receivers. */
export interface Counts {
  who: Int32Array;
  count: Float64Array;
}

/**
 * For each round, the messages that leave it: how many each sender is expected to have written,
 * going by the weights alone, and how many each receiver gets.
 */
export function roundCounts({ trace, spans }: LinkGraph, rounds: number) {
  const senders = new Counter(trace.senderIds.length);
  const sent: Counts[] = [];
  for (let t = 0; t < rounds; t++) {
    // Keyed by a span's first input, doubled, plus 1 when it is a whole round.
    const shares = new Map<number, { span: number; share: number }>();
    for (let output = trace.outputStart[t]; output < trace.outputStart[t + 1]; output++) {
      const [first, end] = [spans.start[output], spans.start[output + 1]];
      let total = 0;
      for (let k = first; k < end; k++) total += spans.weight[k] * (spans.to[k] - spans.from[k]);
      for (let span = first; span < end; span++) {
        const key = 2 * spans.from[span] + Number(spans.to[span] - spans.from[span] > 1);
        const entry = shares.get(key) ?? { span, share: 0 };
        entry.share += spans.weight[span] / total;
        shares.set(key, entry);
      }
    }
    for (const { span, share } of shares.values()) {
      for (let i = spans.from[span]; i < spans.to[span]; i++) senders.add(trace.sender[i], share);
    }
    sent.push(senders.take());
  }
  const received = countsByRound(
    trace.receiver,
    trace.outputStart,
    rounds,
    trace.receiverIds.length,
  );
  return { sent, received };
}

/** Each round's messages by person, given `sender` and `inputStart` or the same for outputs. */
export function countsByRound(
  personOf: Int32Array,
  start: Int32Array,
  rounds: number,
  people: number,
): Counts[] {
  const counter = new Counter(people);
  return Array.from({ length: rounds }, (_, t) => {
    for (let message = start[t]; message < start[t + 1]; message++)
      counter.add(personOf[message], 1);
    return counter.take();
  });
}

/** By person: how many of the lists name them. */
export function timesIn(lists: Int32Array[], people: number): Float64Array {
  const times = new Counter(people);
  for (const who of lists) times.addEach(who);
  return times.totals;
}

/** Sums by person, in time that depends on those counted and not on how many exist. */
export class Counter {
  readonly totals: Float64Array;
  readonly who: Int32Array;
  size = 0;

  constructor(people: number) {
    this.totals = new Float64Array(people);
    this.who = new Int32Array(people);
  }

  add(person: number, amount: number): void {
    if (!(amount > 0)) return;
    if (this.totals[person] === 0) this.who[this.size++] = person;
    this.totals[person] += amount;
  }

  addEach(people: Int32Array): void {
    for (let k = 0; k < people.length; k++) this.add(people[k], 1);
  }

  /** Of equals, the first counted. */
  largest(): number {
    const { who, totals } = this;
    let best = who[0];
    for (let k = 1; k < this.size; k++) if (totals[who[k]] > totals[best]) best = who[k];
    return best;
  }

  clear(): void {
    for (let k = 0; k < this.size; k++) this.totals[this.who[k]] = 0;
    this.size = 0;
  }

  /** The sums by rising person; then starts afresh. */
  take(): Counts {
    const who = this.who.slice(0, this.size).sort();
    const count = new Float64Array(who.length);
    for (let k = 0; k < who.length; k++) count[k] = this.totals[who[k]];
    this.clear();
    return { who, count };
  }
}
