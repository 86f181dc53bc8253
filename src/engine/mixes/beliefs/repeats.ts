import { sum } from '../../arrays';
import type { LinkGraph } from '../links/linkGraph';
import { type Counts, roundCounts } from '../links/roundCounts';
import { roundOf } from '../trace';

const MAX_STEPS = 2e7;
/** What is believed of the repeat chance before any round is seen. It is easily overruled. */
const AT_FIRST = { mean: 0.25, variance: 0.25 ** 2 };

/** The chance that a sender's second message goes to the first one's receiver out of habit. */
export interface Repeats {
  chance: number;
  standardError: number;
  /** That it is not 0, from even odds. */
  logOdds: number;
}

/**
 * Two rounds that share a sender share a receiver more often, by the repeat chance: 1/K for K
 * equally used contacts, and 0 for none. So the overlap of receivers is regressed on the overlap
 * of senders, across pairs of rounds. No link has to be guessed for that.
 */
export function measureRepeats(graph: LinkGraph, rounds: number): Repeats {
  const { senderIds, receiverIds, outputStart } = graph.trace;
  const { sent, received } = roundCounts(graph, rounds);
  const senders = new Overlaps(sent, senderIds.length);
  const receivers = new Overlaps(received, receiverIds.length);
  const lags = Math.ceil(MAX_STEPS / outputStart[rounds]);
  let [pairs, sumXY, sumXPlain, sumXX, sumYY] = [0, 0, 0, 0, 0];
  for (let t = 0; t < rounds; t++) {
    senders.select(t);
    receivers.select(t);
    // Rounds that draw on the same inputs share messages, which says nothing about contacts.
    const end = earliestSource(graph, t);
    for (let u = Math.max(0, end - lags); u < end; u++) {
      const x = senders.levelled.with(u);
      const y = receivers.levelled.with(u) / receivers.perRepeat;
      pairs++;
      sumXY += x * y;
      sumXPlain += x * senders.plain.with(u);
      sumXX += x * x;
      sumYY += y * y;
    }
  }
  const noise = (sumXX * sumYY) / pairs;
  const isMeasured = pairs > 2 && noise > 1e-9 && Number.isFinite(noise) && sumXPlain > 0;
  const [precision, pull] = isMeasured
    ? [sumXPlain ** 2 / noise, (sumXY * sumXPlain) / noise]
    : [0, 0];
  const variance = 1 / (precision + 1 / AT_FIRST.variance);
  const chance = (pull + AT_FIRST.mean / AT_FIRST.variance) * variance;
  // The Savage-Dickey ratio: how much less believable 0 has become.
  const surprise = (mean: number, spread: number) =>
    (Math.max(0, mean) ** 2 / spread + Math.log(spread)) / 2;
  const logOdds = surprise(chance, variance) - surprise(AT_FIRST.mean, AT_FIRST.variance);
  return { chance, standardError: Math.sqrt(variance), logOdds };
}

function earliestSource({ trace, spans }: LinkGraph, t: number): number {
  let first = trace.inputStart[t];
  for (let output = trace.outputStart[t]; output < trace.outputStart[t + 1]; output++) {
    first = Math.min(first, spans.from[spans.start[output]]);
  }
  return Math.min(t, roundOf(trace.inputStart, first));
}

/** How far two rounds have the same people, beyond what everyone's overall share would give. */
class Overlaps {
  readonly plain: Products;
  /** Busy people count for less, or a few of them would drown out the rest. */
  readonly levelled: Products;
  /** The levelled overlap that one repeat adds, on average. */
  readonly perRepeat: number;

  constructor(rounds: Counts[], people: number) {
    const messages = sum(rounds.map(({ count }) => sum(count)));
    const shares = new Float64Array(people);
    for (const { who, count } of rounds) {
      for (let k = 0; k < who.length; k++) shares[who[k]] += count[k] / messages;
    }
    const weights = shares.map((share) => 1 / (1 + share * people));
    this.plain = new Products(rounds, shares, new Float64Array(people).fill(1));
    this.levelled = new Products(rounds, shares, weights);
    this.perRepeat = sum(shares.map((share, person) => weights[person] * share * (1 - share)));
  }

  select(t: number): void {
    this.plain.select(t);
    this.levelled.select(t);
  }
}

/** Weighted dot products of the selected round with others, each less its expected counts. */
class Products {
  private readonly sizes: number[];
  private readonly withShares: number[];
  private readonly ofShares: number;
  private readonly dense: Float64Array;
  private selected = 0;

  constructor(
    private readonly rounds: Counts[],
    shares: Float64Array,
    private readonly weights: Float64Array,
  ) {
    const weighted = shares.map((share, person) => share * weights[person]);
    this.sizes = rounds.map(({ count }) => sum(count));
    this.withShares = rounds.map((round) => dot(round, weighted));
    // The shares come from these same rounds, which would make any two seem to avoid each other.
    const messages = sum(this.sizes);
    this.ofShares = sum(
      weighted.map((value, k) => value * (shares[k] + (1 - shares[k]) / messages)),
    );
    this.dense = new Float64Array(shares.length);
  }

  select(t: number): void {
    for (const person of this.rounds[this.selected].who) this.dense[person] = 0;
    const { who, count } = this.rounds[t];
    for (let k = 0; k < who.length; k++) this.dense[who[k]] = count[k] * this.weights[who[k]];
    this.selected = t;
  }

  with(u: number): number {
    const { sizes, withShares, selected: t } = this;
    const byChance = sizes[u] * withShares[t] + sizes[t] * withShares[u];
    return dot(this.rounds[u], this.dense) - byChance + sizes[t] * sizes[u] * this.ofShares;
  }
}

function dot({ who, count }: Counts, dense: Float64Array): number {
  let total = 0;
  for (let k = 0; k < who.length; k++) total += count[k] * dense[who[k]];
  return total;
}
