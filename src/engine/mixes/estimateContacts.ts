import { sum } from '../arrays';
import type { LinkGraph } from './linkGraph';
import { type Counts, roundCounts } from './roundCounts';
import { roundOf } from './trace';

const MAX_STEPS = 2e7;
/** A weak belief about the chance that two messages of a sender go to one receiver. */
const REPEAT_PRIOR = { mean: 0.25, variance: 0.2 ** 2 };
const MAX_ESTIMATE = 50;
const USUAL_CONTACTS = 6;

/**
 * Two rounds that share a sender share a receiver more often, by the chance that the sender
 * repeats a contact: 1/K for K equally used ones. So regress the overlap of receivers on the
 * overlap of senders, across pairs of rounds. The answer errs high, by half a standard error and
 * a margin, since too few contacts make an attack overconfident.
 */
export function estimateContacts(graph: LinkGraph, rounds: number): number {
  const { senderIds, receiverIds, outputStart } = graph.trace;
  if (outputStart[rounds] === 0) return 1;
  const { sent, received } = roundCounts(graph, rounds);
  const senders = new Overlaps(sent, senderIds.length);
  const receivers = new Overlaps(received, receiverIds.length);
  const lags = Math.ceil(MAX_STEPS / outputStart[rounds]);
  let [n, sumX, sumY, sumXX, sumXY, sumYY] = [0, 0, 0, 0, 0, 0];
  for (let t = 0; t < rounds; t++) {
    senders.select(t);
    receivers.select(t);
    // Rounds that draw on the same inputs share messages, which says nothing about contacts.
    const end = earliestSource(graph, t);
    for (let u = Math.max(0, end - lags); u < end; u++) {
      const x = senders.with(u);
      const y = receivers.with(u);
      n++;
      sumX += x;
      sumY += y;
      sumXX += x * x;
      sumXY += x * y;
      sumYY += y * y;
    }
  }
  const noise = n > 2 ? Math.max(1e-9, (sumYY - sumY ** 2 / n) / n) : Infinity;
  const spread = sumXX - sumX ** 2 / Math.max(1, n);
  const rise = sumXY - (sumX * sumY) / Math.max(1, n) + receivers.chanceOverlap * spread;
  const precision = spread / noise + 1 / REPEAT_PRIOR.variance;
  const repeat = (rise / noise + REPEAT_PRIOR.mean / REPEAT_PRIOR.variance) / precision;
  const error = 1 / Math.sqrt(precision);
  // Noise alone should not suggest that everyone writes to everyone.
  const least = Math.max(1 / MAX_ESTIMATE, Math.min(3 / receiverIds.length, 2 * error));
  const even = 1 / Math.min(1, Math.max(least, repeat - error / 2));
  // A low figure may be a few favourites among more contacts, where there is room for those.
  const contacts = Math.max(
    1.2 * even,
    Math.min(2.25 * even, USUAL_CONTACTS, receiverIds.length / 16),
  );
  return Math.min(receiverIds.length, Math.round(10 * contacts) / 10);
}

function earliestSource({ trace, spans }: LinkGraph, t: number): number {
  let first = trace.inputStart[t];
  for (let output = trace.outputStart[t]; output < trace.outputStart[t + 1]; output++) {
    first = Math.min(first, spans.from[spans.start[output]]);
  }
  return Math.min(t, roundOf(trace.inputStart, first));
}

/** Dot products of rounds' counts, less what each would have by the overall shares. */
class Overlaps {
  /** The chance that two messages drawn at random are of one person. */
  readonly chanceOverlap: number;
  private readonly sizes: number[];
  private readonly withShares: number[];
  private readonly dense: Float64Array;
  private selected = 0;

  constructor(
    private readonly rounds: Counts[],
    people: number,
  ) {
    this.sizes = rounds.map(({ count }) => sum(count));
    const messages = sum(this.sizes);
    const shares = new Float64Array(people);
    for (const { who, count } of rounds) {
      for (let k = 0; k < who.length; k++) shares[who[k]] += count[k] / messages;
    }
    this.chanceOverlap = sum(shares.map((share) => share * share));
    this.withShares = rounds.map((round) => dot(round, shares));
    this.dense = new Float64Array(people);
  }

  select(t: number): void {
    for (const person of this.rounds[this.selected].who) this.dense[person] = 0;
    const { who, count } = this.rounds[t];
    for (let k = 0; k < who.length; k++) this.dense[who[k]] = count[k];
    this.selected = t;
  }

  with(u: number): number {
    const { sizes, withShares, selected: t } = this;
    const byChance = sizes[u] * withShares[t] + sizes[t] * withShares[u];
    return dot(this.rounds[u], this.dense) - byChance + sizes[t] * sizes[u] * this.chanceOverlap;
  }
}

function dot({ who, count }: Counts, dense: Float64Array): number {
  let total = 0;
  for (let k = 0; k < who.length; k++) total += count[k] * dense[who[k]];
  return total;
}
