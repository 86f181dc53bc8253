export interface BoxStatistics {
  min: number;
  q1: number;
  median: number;
  q3: number;
  max: number;
  mean: number;
  /** The furthest values within 1.5 box lengths of the box. */
  whiskerLow: number;
  whiskerHigh: number;
}

/** The share of the weight in each bar: exactly 0 bits first, then (0, w], (w, 2w] and so on. */
export interface Histogram {
  barBits: number;
  shares: number[];
}

/** The occupied bins of a distribution, small enough to send between workers. */
export interface PackedDistribution {
  bins: Int32Array;
  weights: Float64Array;
  lowest: Float64Array;
  weightedSum: number;
  max: number;
}

const BINS_PER_BIT = 2048;
const MAX_BITS = 21;
const BIN_COUNT = MAX_BITS * BINS_PER_BIT + 2;
const BAR_BITS = 0.25;
const ROUNDING = 1e-9;

/**
 * Weighted entropies in constant memory. A bin stands for the lowest value that fell in it, so
 * every quantile is a value that occurs, and within 0.0005 bit of the exact one.
 */
export class Distribution {
  private readonly weights = new Float64Array(BIN_COUNT);
  private readonly lowest = new Float64Array(BIN_COUNT).fill(Infinity);
  private weightedSum = 0;
  private max = 0;

  add(bits: number, weight: number): void {
    if (weight <= 0) return;
    // Zero has a bin to itself, and whole numbers sit mid-bin, clear of rounding.
    const bin = bits === 0 ? 0 : (bits * BINS_PER_BIT + 1.5) | 0;
    this.weights[bin] += weight;
    if (bits < this.lowest[bin]) this.lowest[bin] = bits;
    this.weightedSum += weight * bits;
    if (bits > this.max) this.max = bits;
  }

  merge({ bins, weights, lowest, weightedSum, max }: PackedDistribution): void {
    for (let i = 0; i < bins.length; i++) {
      this.weights[bins[i]] += weights[i];
      this.lowest[bins[i]] = Math.min(this.lowest[bins[i]], lowest[i]);
    }
    this.weightedSum += weightedSum;
    this.max = Math.max(this.max, max);
  }

  pack(): PackedDistribution {
    const occupied: number[] = [];
    const lastBin = Math.min(BIN_COUNT - 1, this.max * BINS_PER_BIT + 2);
    for (let bin = 0; bin <= lastBin; bin++) if (this.weights[bin] > 0) occupied.push(bin);
    const bins = new Int32Array(occupied);
    const weights = new Float64Array(bins.length);
    const lowest = new Float64Array(bins.length);
    for (let i = 0; i < bins.length; i++) {
      weights[i] = this.weights[bins[i]];
      lowest[i] = this.lowest[bins[i]];
    }
    return { bins, weights, lowest, weightedSum: this.weightedSum, max: this.max };
  }

  /** Both are null or empty when there is no weight at all. */
  describe(): { box: BoxStatistics | null; histogram: Histogram } {
    const packed = this.pack();
    const total = packed.weights.reduce((sum, weight) => sum + weight, 0);
    return { box: total > 0 ? boxOf(packed, total) : null, histogram: histogramOf(packed, total) };
  }
}

function boxOf(
  { weights, lowest, weightedSum, max }: PackedDistribution,
  total: number,
): BoxStatistics {
  const quantile = (share: number) => {
    let i = 0;
    for (let reached = weights[0]; reached < (share - ROUNDING) * total; ) reached += weights[++i];
    return lowest[i];
  };
  const [q1, median, q3] = [0.25, 0.5, 0.75].map(quantile);
  const reach = 1.5 * (q3 - q1) + ROUNDING;
  return {
    min: lowest[0],
    q1,
    median,
    q3,
    max,
    mean: weightedSum / total,
    whiskerLow: lowest.find((bits) => bits >= q1 - reach) ?? q1,
    whiskerHigh: max <= q3 + reach ? max : (lowest.findLast((bits) => bits <= q3 + reach) ?? q3),
  };
}

function histogramOf({ weights, lowest }: PackedDistribution, total: number): Histogram {
  const shares: number[] = [];
  lowest.forEach((bits, i) => {
    const bar = bits === 0 ? 0 : Math.max(1, Math.ceil(bits / BAR_BITS - ROUNDING));
    while (shares.length <= bar) shares.push(0);
    shares[bar] += weights[i] / total;
  });
  return { barBits: BAR_BITS, shares };
}
