import { sum } from '../../arrays';
import type { LinkGraph } from '../links/linkGraph';
import type { Counts } from '../links/roundCounts';
import type { Problem } from '../problem';
import { roundOf } from '../trace';
import { Overlaps, type Products } from './overlaps';
import { type Estimate, Regression } from './regression';
import type { Spacing } from './rhythm';
import { CLEAR, type Tallies } from './tallies';

const MAX_STEPS = 2e7;
/** At least so many rounds on each side may resemble a round, as they do through a pool. */
const NEIGHBOURS = 3;
/** Repeats in so many of the longest bands of lags, a quarter to a half of the trace up, always count. */
const LONGEST_BANDS = 2;
/** Short of the prior's highest level, so that a blend of the levels can have it as its mean. */
const MOST_CHANCE = 0.94;
/** What is believed of the repeat chance before any round is seen. It is easily overruled. */
const AT_FIRST = { mean: 0.25, variance: 0.25 ** 2 };

/** The chance that a sender's second message goes to the first one's receiver out of habit. */
export interface Repeats {
  /** Kept a little above 0 and below 1, so that learning can start from it. */
  chance: number;
  standardError: number;
  /** That it is not 0, from even odds. */
  logOdds: number;
}

/**
 * Two rounds that share a sender share a receiver more often, by the repeat chance: 1/K for K
 * equally used contacts, and 0 for none. So the overlap of receivers is regressed on the overlap
 * of senders, across pairs of rounds. No link has to be guessed for that.
 *
 * People who merely keep the same hours overlap too. Given `lags`, a round's inputs are set against
 * the rounds so much later, and its outputs against those as much earlier. A change of
 * shift shows on one side only, even through a pool, and so drops out of the product. Answers would
 * pass for a contact with oneself, so the terms that pair the `selves` are taken out.
 */
export function measureRepeats(
  { trace, graph, rounds }: Problem,
  tallies: Tallies,
  { lags, gap }: Spacing,
  selves: Map<number, number>,
  leftOut: Iterable<number> = [],
): Repeats {
  const { senderIds, receiverIds, outputStart } = trace;
  const { inputs, outputs } = tallies;
  const leaving = new Overlaps(tallies.leaving, senderIds.length);
  const entering = new Overlaps(inputs, senderIds.length);
  const [isSteady, back] = [lags.length === 0, lags.map((lag) => -lag)];
  const senders = isSteady ? leaving : entering;
  const receivers = new Overlaps(outputs, receiverIds.length);
  const burstiness = entering.burstiness();
  // That gives them no weight.
  for (const sender of leftOut) burstiness[sender] = Infinity;
  const ofSenders = senders.levelled(lags, burstiness);
  const ofReceivers = receivers.levelled(back);
  // What the receivers' overlap would be if everyone had one contact.
  const ifLoyal = leaving.plain(back);
  const ofSelves = selves.size > 0 ? ofSenders.times(ofReceivers, selves) : null;
  const compared = Math.ceil(MAX_STEPS / outputStart[rounds] / (1 + lags.length));
  // By doubling of the lag between the two rounds.
  const bands = Array.from({ length: 32 - Math.clz32(rounds) }, () => new Regression());
  for (let t = 0; t < rounds; t++) {
    for (const products of [ofSenders, ofReceivers, ifLoyal, ofSelves]) products?.select(t);
    // Rounds that draw on the same inputs share messages, which says nothing about contacts.
    const end = earliestSource(graph, Math.max(0, t - gap));
    for (let u = Math.max(0, end - compared); u < end; u++) {
      const x = ofSenders.with(u);
      const y = ofReceivers.with(u) / receivers.perRepeat;
      const xy = x * y - (ofSelves?.with(u) ?? 0) / receivers.perRepeat;
      bands[31 - Math.clz32(t - u)].add(x, y, xy, ifLoyal.with(u));
    }
  }
  const nearby = Math.max(NEIGHBOURS, ...lags.map((lag) => 2 * lag));
  const inflation = inflationOf([ofSenders, ofReceivers], nearby) ** 2;
  const isMeasured = anyoneReturnsIn(inputs) && anyoneReturnsIn(outputs);
  const estimateFrom = (start: number, end?: number) =>
    Regression.of(isMeasured ? bands.slice(start, end) : []).estimate(isSteady, inflation);

  // Repeats that peak at some lag are messages sent again, and only those beyond it count. Contacts
  // who drift apart repeat less and less, but have no such peak.
  let first = 0;
  for (let band = 0; band < bands.length - LONGEST_BANDS; band++) {
    const [shorter, own] = [estimateFrom(first, band), estimateFrom(band, band + 1)];
    // With nothing shorter to go by, it may be the tail of a peak or of conversations.
    const hasRisen = shorter.precision === 0 ? first > 0 || !isSteady : exceeds(own, shorter);
    if (hasRisen && exceeds(own, estimateFrom(band + 1))) first = band + 1;
  }
  const lasting = estimateFrom(first);
  const { mean, variance } = believedAfter(lasting);
  const standardError = Math.sqrt(variance);
  const chance = Math.min(MOST_CHANCE, Math.max(mean, standardError / 2));
  return { chance, standardError, logOdds: logOddsOfRepeats(lasting) };
}

function believedAfter({ precision, pull }: Estimate) {
  const variance = 1 / (precision + 1 / AT_FIRST.variance);
  return { mean: (pull + AT_FIRST.mean / AT_FIRST.variance) * variance, variance };
}

/** The Savage-Dickey ratio: how much less believable 0 has become. */
function logOddsOfRepeats(estimate: Estimate): number {
  const surprise = ({ mean, variance }: typeof AT_FIRST) =>
    (Math.max(0, mean) ** 2 / variance + Math.log(variance)) / 2;
  return surprise(believedAfter(estimate)) - surprise(AT_FIRST);
}

function exceeds(one: Estimate, other: Estimate): boolean {
  const lead = one.pull / one.precision - other.pull / other.precision;
  return lead > CLEAR * Math.sqrt(1 / one.precision + 1 / other.precision);
}

/** If nobody is in two rounds, all overlaps are equal but for rounding. */
function anyoneReturnsIn(rounds: Counts[]): boolean {
  const seen = new Set<number>();
  return rounds.some(({ who }) => who.some((person) => seen.size === seen.add(person).size));
}

/** Rounds that resemble their neighbours on both sides multiply the variance of a sum over rounds. */
function inflationOf(sides: Products[], lags: number): number {
  const [first, second] = sides.map((products) => {
    const [own, ...nearby] = products.byLag(lags);
    return nearby.map(({ mean }) => mean / own.mean);
  });
  return Math.max(1, 1 + 2 * sum(first.map((likeness, k) => likeness * second[k])));
}

function earliestSource({ trace, spans }: LinkGraph, t: number): number {
  let first = trace.inputStart[t];
  for (let output = trace.outputStart[t]; output < trace.outputStart[t + 1]; output++) {
    first = Math.min(first, spans.from[spans.start[output]]);
  }
  return Math.min(t, roundOf(trace.inputStart, first));
}
