import { sum } from '../arrays';
import type { SchemeFigures, View } from '../model/view';
import type { Settings } from '../schemes/settings';
import type { BoxStatistics } from './distribution';
import { Distribution, type Histogram, type PackedDistribution } from './distribution';
import { Posteriors } from './posteriors';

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
  intercepted: 0,
  identified: 0,
  guessed: 0,
  samples: 0,
});

export interface PackedTally {
  sums: ReturnType<typeof emptySums>;
  measures: Record<string, { total: number; count: number }>;
  entropies: PackedDistribution;
}

/** Sums over parts and placements. Stopped early, it gives an estimate. */
export class Tally {
  private readonly sums = emptySums();
  private readonly measures: PackedTally['measures'] = {};
  private readonly entropies = new Distribution();
  private readonly posteriors: Posteriors;

  constructor(measure: Settings['entropy']) {
    this.posteriors = new Posteriors(measure);
  }

  addPart(view: View, part: number): void {
    const { sums } = this;
    const before = sums.intercepted;
    view.forEachBlock(part, (block) => {
      this.posteriors.compute(block);
      this.addColumns(block.columns);
    });
    const transactions = sum(view.sent);
    sums.placements += 1 / view.parts;
    sums.transactions += transactions / view.parts;
    if (view.parts > 1) sums.roughShares += (view.roughlyIntercepted ?? 0) / view.parts;
    sums.samples += (view.samples ?? 0) / view.parts;
    if (transactions > 0) sums.interceptedShares += (sums.intercepted - before) / transactions;
    for (const [name, value] of Object.entries(view.measures?.(part) ?? {})) {
      this.addMeasure(name, value / view.parts, 1 / view.parts);
    }
  }

  private addColumns(columns: number): void {
    const { weight, entropyBits, bestGuess, suspects } = this.posteriors;
    let intercepted = 0;
    let identified = 0;
    let guessed = 0;
    for (let column = 0; column < columns; column++) {
      intercepted += weight[column];
      guessed += weight[column] * bestGuess[column];
      if (suspects[column] === 1) identified += weight[column];
      this.entropies.add(entropyBits[column], weight[column]);
    }
    this.sums.intercepted += intercepted;
    this.sums.identified += identified;
    this.sums.guessed += guessed;
  }

  private addMeasure(name: string, total: number, count: number): void {
    const known = this.measures[name] ?? { total: 0, count: 0 };
    this.measures[name] = { total: known.total + total, count: known.count + count };
  }

  pack(): PackedTally {
    return { sums: this.sums, measures: this.measures, entropies: this.entropies.pack() };
  }

  merge({ sums, measures, entropies }: PackedTally): void {
    for (const name of Object.keys(sums) as (keyof typeof sums)[]) this.sums[name] += sums[name];
    for (const [name, { total, count }] of Object.entries(measures)) {
      this.addMeasure(name, total, count);
    }
    this.entropies.merge(entropies);
  }

  summary(): Summary {
    const { sums } = this;
    // Fractions of a placement add up to a whole one only to within rounding.
    const placements = Number(sums.placements.toPrecision(10));
    const { box, histogram } = this.entropies.describe();
    const shares = (placements < 1 && sums.roughShares) || sums.interceptedShares;
    const intercepted = Math.min(1, shares / placements);
    const ofIntercepted = (weight: number) => (box ? Math.min(1, weight / sums.intercepted) : null);
    const bestGuess = ofIntercepted(sums.guessed);
    const samples = Math.round(sums.samples);
    const means = Object.entries(this.measures).map(([name, m]) => [name, m.total / m.count]);
    return {
      transactions: Number((sums.transactions / placements).toPrecision(12)),
      intercepted,
      identified: ofIntercepted(sums.identified),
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

/** Half the width of the Agresti–Coull interval, which stays sensible near 0 and 1. */
export function margin95(share: number, samples: number): number {
  const padded = (share * samples + 2) / (samples + 4);
  return 1.96 * Math.sqrt((padded * (1 - padded)) / (samples + 4));
}

/** The whole analysis of one view, on this thread. */
export function summarize(view: View, measure: Settings['entropy'] = 'shannon'): Summary {
  const tally = new Tally(measure);
  for (let part = 0; part < view.parts; part++) tally.addPart(view, part);
  return tally.summary();
}
