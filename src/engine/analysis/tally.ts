import { sum } from '../arrays';
import { FixedPoint, mergeSums, sumAt } from '../fixedPoint';
import type { BlockVisitor, Change, SchemeFigures, View } from '../model/view';
import type { Settings } from '../schemes/settings';
import { splitByCertainty } from './certainty';
import type { BoxStatistics } from './distribution';
import { Distribution, type Histogram, MAX_BITS, type PackedDistribution } from './distribution';
import { type Posteriors, posteriorsOf } from './posteriors';
import { marginAround, shareInterval } from './shareInterval';

/** The headline figures. Those about intercepted transactions are null when there are none. */
export interface Summary extends SchemeFigures {
  /** The total weight of honest transactions in one placement: their number, by default. */
  transactions: number;
  intercepted: number;
  identified: number | null;
  bestGuess: number | null;
  entropy: BoxStatistics | null;
  histogram: Histogram;
  /** Present when simulated: the number of runs, and a 95% margin on each share. */
  sampled?: { samples: number; interceptedMargin: number; bestGuessMargin: number };
}

const emptySums = () => ({
  /** Placements counted so far. A part counts for its fraction of one. */
  placements: 0,
  transactions: 0,
  interceptedShares: 0,
  roughShares: 0,
  samples: 0,
});

/** Slots for the weight intercepted with several suspects; with one; and of the first, rightly guessed. */
const DOUBTFUL = 0;
const IDENTIFIED = 2;
const GUESSED = 4;

export interface PackedTally {
  sums: ReturnType<typeof emptySums>;
  measures: Record<string, { total: number; count: number }>;
  weights: Float64Array;
  entropies: PackedDistribution;
  /** The weight of all transactions in the latest placement. */
  sent: number;
}

/** What a change of adversaries takes out of a tally, and what it puts in. */
export interface Revision {
  gone: PackedTally;
  come: PackedTally;
}

/** Sums over parts and placements. Stopped early, it gives an estimate. */
export class Tally {
  private readonly sums = emptySums();
  private readonly measures: PackedTally['measures'] = {};
  private readonly weights = new Float64Array(6);
  private sent = 0;
  private readonly entropies = new Distribution();

  constructor(private readonly measure: Settings['entropy']) {}

  addPart(view: View, part: number): void {
    const { sums } = this;
    const before = this.seen;
    view.forEachBlock(part, this.visitorFor(view));
    const intercepted = this.seen - before;
    const transactions = this.sent;
    sums.placements += 1 / view.parts;
    sums.transactions += transactions / view.parts;
    if (view.parts > 1) sums.roughShares += (view.roughlyIntercepted ?? 0) / view.parts;
    sums.samples += (view.samples ?? 0) / view.parts;
    if (transactions > 0) sums.interceptedShares += intercepted / transactions;
    for (const [name, value] of Object.entries(view.measures?.(part) ?? {})) {
      this.addMeasure(name, value / view.parts, 1 / view.parts);
    }
  }

  /** One part of a change. Null where its two views are too unlike in weight to share a unit. */
  static revision(
    change: Change,
    { part, parts }: { part: number; parts: number },
    measure: Settings['entropy'],
  ): Revision | null {
    const [gone, come] = [new Tally(measure), new Tally(measure)];
    const visitors = [gone.visitorFor(change.views[0]), come.visitorFor(change.views[1])];
    if (gone.entropies.arithmetic.high !== come.entropies.arithmetic.high) return null;
    change.forEachBlock(part, parts, visitors);
    return { gone: gone.pack(), come: come.pack() };
  }

  private visitorFor(view: View): BlockVisitor {
    this.sent = sum(view.sent);
    // Only views that can be compared need sums that can be undone.
    this.entropies.arithmetic = new FixedPoint(view.changeSince ? MAX_BITS * this.sent : 0);
    return (block) => this.addColumns(posteriorsOf(block, this.measure), block.columns);
  }

  private addColumns(posteriors: Posteriors, columns: number): void {
    const { weights, entropies } = this;
    const { arithmetic } = entropies;
    const { certain, doubtful } = splitByCertainty(posteriors, columns);
    arithmetic.addAll(weights, IDENTIFIED, certain.count, certain.weight);
    arithmetic.addAll(weights, DOUBTFUL, doubtful.count, doubtful.weight);
    arithmetic.addAll(weights, GUESSED, doubtful.count, doubtful.weight, doubtful.bestGuess);
    entropies.addZeros(certain.count, certain.weight);
    entropies.addAll(doubtful.count, doubtful.entropyBits, doubtful.weight);
  }

  private get seen(): number {
    return sumAt(this.weights, IDENTIFIED) + sumAt(this.weights, DOUBTFUL);
  }

  private addMeasure(name: string, total: number, count: number): void {
    const known = this.measures[name] ?? { total: 0, count: 0 };
    this.measures[name] = { total: known.total + total, count: known.count + count };
  }

  pack(): PackedTally {
    const { sums, measures, weights, sent } = this;
    return { sums, measures, weights, sent, entropies: this.entropies.pack() };
  }

  merge({ sums, measures, weights, entropies, sent }: PackedTally): void {
    for (const name of Object.keys(sums) as (keyof typeof sums)[]) this.sums[name] += sums[name];
    for (const [name, { total, count }] of Object.entries(measures)) {
      this.addMeasure(name, total, count);
    }
    mergeSums(this.weights, weights);
    this.entropies.merge(entropies);
    this.sent = sent;
  }

  /**
   * Turns the tally of one whole placement into that of the next, digit for digit. Null in the rare
   * case that the box plot needs a value which went unrecorded: see `Distribution.remove`.
   */
  revise(revisions: Revision[]): Summary | null {
    for (const { gone } of revisions) {
      mergeSums(this.weights, gone.weights, -1);
      this.entropies.remove(gone.entropies);
    }
    for (const { come } of revisions) this.merge(come);
    const summary = this.summary();
    return Object.values(summary.entropy ?? {}).some(Number.isNaN) ? null : summary;
  }

  summary(): Summary {
    const { sums } = this;
    // Fractions of a placement add up to a whole one only to within rounding.
    const placements = Number(sums.placements.toPrecision(10));
    const { box, histogram } = this.entropies.describe();
    const { seen, weights } = this;
    // One placement is described without the sums over parts, whose rounding depends on their order.
    const isPooled = placements > 1;
    const transactions = isPooled ? sums.transactions / placements : this.sent;
    const counted = isPooled ? sums.interceptedShares : seen / transactions || 0;
    const shares = (placements < 1 && sums.roughShares) || counted;
    const intercepted = Math.min(1, shares / placements);
    const ofIntercepted = (weight: number) => (box ? Math.min(1, weight / seen) : null);
    const identified = sumAt(weights, IDENTIFIED);
    const bestGuess = ofIntercepted(identified + sumAt(weights, GUESSED));
    const samples = Math.round(sums.samples);
    const means = Object.entries(this.measures).map(([name, m]) => [name, m.total / m.count]);
    return {
      transactions: Number(transactions.toPrecision(12)),
      intercepted,
      identified: ofIntercepted(identified),
      bestGuess,
      entropy: box,
      histogram,
      ...Object.fromEntries(means),
      ...(samples > 0 && {
        sampled: {
          samples,
          interceptedMargin: margin95(intercepted, samples),
          bestGuessMargin: margin95(bestGuess ?? 0, samples * intercepted),
        },
      }),
    };
  }
}

function margin95(share: number, samples: number): number {
  return marginAround(share, shareInterval(share, samples));
}

/** The whole analysis of one view, on this thread. */
export function summarize(view: View, measure: Settings['entropy'] = 'shannon'): Summary {
  const tally = new Tally(measure);
  for (let part = 0; part < view.parts; part++) tally.addPart(view, part);
  return tally.summary();
}
