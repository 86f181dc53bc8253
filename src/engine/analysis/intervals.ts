import { sum } from '../arrays';
import type { OverallSums } from './overall';
import type { Summary } from './tally';

/** At 95%. */
export type Interval = [low: number, high: number];

/** One placement's own figures. */
export interface PlacementFigures
  extends Pick<
    Summary,
    | 'transactions'
    | 'intercepted'
    | 'identified'
    | 'bestGuess'
    | 'firstSpyRecall'
    | 'firstSpyPrecision'
  > {
  meanEntropy: number | null;
  medianEntropy: number | null;
  /** Where it has one of its own, with which a single run repeats it. */
  seed?: number;
}

export type Intervals = Partial<
  Record<Exclude<keyof PlacementFigures, 'transactions' | 'medianEntropy' | 'seed'>, Interval>
>;

export function placementFigures(summary: Summary): PlacementFigures {
  const { transactions, intercepted, identified, bestGuess, entropy } = summary;
  const { firstSpyRecall, firstSpyPrecision } = summary;
  return {
    transactions,
    intercepted,
    identified,
    bestGuess,
    meanEntropy: entropy?.mean ?? null,
    medianEntropy: entropy?.median ?? null,
    firstSpyRecall,
    firstSpyPrecision,
  };
}

/** Each placement weighs in a figure's interval as it does in the pooled figure. */
export function intervalsOf(rows: PlacementFigures[], ceilingBits: number): Intervals {
  const seen = rows.map((row) => row.transactions * row.intercepted);
  const of = (name: keyof Intervals, weights = rows.map(() => 1)) => {
    const values = rows.map((row) => row[name]);
    const most = name === 'meanEntropy' ? ceilingBits : 1;
    const interval =
      !values.includes(undefined) &&
      intervalOf(
        values.map((value) => value ?? 0),
        weights,
        most,
      );
    return interval ? { [name]: interval } : {};
  };
  return {
    ...of('intercepted'),
    ...of('identified', seen),
    ...of('bestGuess', seen),
    ...of('meanEntropy', seen),
    ...of('firstSpyRecall'),
    ...of('firstSpyPrecision'),
  };
}

export function overallIntervals(placements: OverallSums[], ceilingBits: number) {
  const weights = placements.map(({ weight }) => weight);
  const means = (part: 'guessed' | 'bits') => placements.map((one) => one[part] / one.weight || 0);
  return {
    bestGuess: intervalOf(means('guessed'), weights, 1),
    entropyBits: intervalOf(means('bits'), weights, ceilingBits),
  };
}

/** Student's interval for a weighted mean, whose variance is that of a ratio of two sums. */
export function intervalOf(
  values: number[],
  weights: number[],
  most: number,
): Interval | undefined {
  const counted = weights.filter((weight) => weight > 0).length;
  if (counted < 2) return undefined;
  const total = sum(weights);
  const mean = sum(values.map((value, i) => value * weights[i])) / total;
  const squares = sum(values.map((value, i) => (weights[i] * (value - mean)) ** 2));
  const margin = (student975(counted - 1) * Math.sqrt((squares * counted) / (counted - 1))) / total;
  // `most` is that of the first placement, and a redrawn network can have more honest nodes.
  const highest = Math.max(most, ...values);
  return [Math.max(0, mean - margin), Math.min(highest, mean + margin)];
}

const FIRST_QUANTILES = [12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.306];

/** The 97.5% point of Student's t. Past the table, its series in 1 / freedom is good to 0.001. */
function student975(freedom: number): number {
  return (
    FIRST_QUANTILES[freedom - 1] ??
    1.959964 + 2.372272 / freedom + 2.822499 / freedom ** 2 + 2.555849 / freedom ** 3
  );
}
