import { withRoom } from '../arrays';
import { FixedPoint, mergeSums, sumAt } from '../fixedPoint';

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
  records: Float64Array;
  weightedSum: Float64Array;
}

export const MAX_BITS = 21;
const BINS_PER_BIT = 2048;
const BIN_COUNT = MAX_BITS * BINS_PER_BIT + 2;
const BAR_BITS = 0.25;
const ROUNDING = 1e-9;
/** What follows the first merge seldom opens more bins than this allows for. */
const ROOM_TO_GROW = 1.1;

/**
 * The slots of a bin's record. The first four are sums: the weight in two, the number of values,
 * and how many of those are not past the bin's middle, where a bar of the histogram may end.
 */
const WEIGHT = 0;
const VALUES = 2;
const UP_TO_MIDDLE = 3;
/** Each extreme is followed by the number of values that equal it. The highest is negated. */
const LOWEST = 4;
const HIGHEST = 6;
const RECORD = 8;

/** Zero has a bin to itself, and whole numbers sit mid-bin, clear of rounding. */
const binOf = (bits: number) => (bits * BINS_PER_BIT + 1.5) & -(bits > 0);
const middleOf = (bin: number) => (bin - 1) / BINS_PER_BIT;

/**
 * Weighted entropies in constant memory. A bin stands for the lowest value that fell in it, so
 * every quantile is a value that occurs, and within 0.0005 bit of the exact one.
 */
export class Distribution {
  /** How weights are added. `remove` needs a bound here. */
  arithmetic = new FixedPoint();

  /** By bin: the number of its record. Those that have none point to the first, which stays empty. */
  private readonly recordOf = new Uint16Array(BIN_COUNT);
  private records = new Float64Array(RECORD);
  /** The bins that have a record, and their number. */
  private opened = new Int32Array(0);
  private count = 0;
  private readonly weightedSum = new Float64Array(2);
  /** Until the next change. */
  private packed: PackedDistribution | null = null;

  add(bits: number, weight: number): void {
    if (weight <= 0) return;
    this.packed = null;
    this.arithmetic.add(this.weightedSum, 0, weight * bits);
    this.putInBin(bits, weight);
  }

  /** The same for the first `count` values, whose weights must be positive. */
  addAll(count: number, values: Float64Array, weights: Float64Array): void {
    this.packed = null;
    this.arithmetic.addAll(this.weightedSum, 0, count, weights, values);
    for (let i = 0; i < count; i++) this.putInBin(values[i], weights[i]);
  }

  /** The same where all values are 0. */
  addZeros(count: number, weights: Float64Array): void {
    if (count === 0) return;
    this.packed = null;
    const at = this.open(0);
    this.arithmetic.addAll(this.records, at + WEIGHT, count, weights);
    this.countIn(at, 0, count);
  }

  private putInBin(bits: number, weight: number): void {
    const at = this.open(binOf(bits));
    this.arithmetic.add(this.records, at + WEIGHT, weight);
    this.countIn(at, bits, 1);
  }

  private countIn(record: number, bits: number, times: number): void {
    const { records } = this;
    const isUpToMiddle = bits <= middleOf(binOf(bits)) + ROUNDING * BAR_BITS;
    records[record + VALUES] += times;
    records[record + UP_TO_MIDDLE] += times * +isUpToMiddle;
    this.offer(record + LOWEST, bits, times);
    this.offer(record + HIGHEST, -bits, times);
  }

  merge(more: PackedDistribution): void {
    this.combine(more, 1);
  }

  /**
   * Takes out values that were added before. A bin can lose its lowest or highest value that way,
   * and does not know the next. A statistic that needs it is then NaN.
   */
  remove(some: PackedDistribution): void {
    this.combine(some, -1);
  }

  private combine({ bins, records, weightedSum }: PackedDistribution, sign: number): void {
    this.packed = null;
    this.records = withRoom(this.records, RECORD * (1 + Math.ceil(ROOM_TO_GROW * bins.length)));
    for (let i = 0; i < bins.length; i++) {
      const at = this.open(bins[i]);
      const from = i * RECORD;
      for (let slot = 0; slot < LOWEST; slot++) {
        this.records[at + slot] += sign * records[from + slot];
      }
      for (let slot = LOWEST; slot < RECORD; slot += 2) {
        this.offer(at + slot, records[from + slot], sign * records[from + slot + 1]);
      }
    }
    mergeSums(this.weightedSum, weightedSum, sign);
  }

  /** Where the bin's record starts, ready to be added to. */
  private open(bin: number): number {
    let at = RECORD * this.recordOf[bin];
    if (this.records[at + VALUES] > 0) return at;
    if (at === 0) {
      this.opened = withRoom(this.opened, this.count + 1);
      this.opened[this.count] = bin;
      this.recordOf[bin] = ++this.count;
      at = RECORD * this.count;
      this.records = withRoom(this.records, at + RECORD);
    }
    this.records[at + LOWEST] = this.records[at + HIGHEST] = Infinity;
    return at;
  }

  /** Keeps the least value offered, and how often. One whose count has run out stays as a bound. */
  private offer(slot: number, value: number, times: number): void {
    const { records } = this;
    if (value < records[slot]) {
      records[slot] = value;
      records[slot + 1] = 0;
    }
    records[slot + 1] += times * +(value <= records[slot]);
  }

  pack(): PackedDistribution {
    if (this.packed) return this.packed;
    const { recordOf, records: all } = this;
    const bins = this.occupiedBins();
    const records = new Float64Array(bins.length * RECORD);
    for (let i = 0; i < bins.length; i++) {
      const at = RECORD * recordOf[bins[i]];
      for (let slot = 0; slot < RECORD; slot++) records[i * RECORD + slot] = all[at + slot];
    }
    this.packed = { bins, records, weightedSum: this.weightedSum.slice() };
    return this.packed;
  }

  /** In rising order. */
  private occupiedBins(): Int32Array {
    const { opened, records, count } = this;
    const bins = new Int32Array(count);
    let kept = 0;
    for (let i = 0; i < count; i++)
      if (records[RECORD * (i + 1) + VALUES] > 0) bins[kept++] = opened[i];
    return bins.subarray(0, kept).sort();
  }

  /** Both are null or empty when there is no weight at all. */
  describe(): { box: BoxStatistics | null; histogram: Histogram } {
    const packed = this.pack();
    const total = weightOfAll(packed);
    if (total <= 0) return { box: null, histogram: { barBits: BAR_BITS, shares: [] } };
    return { box: boxOf(packed, total), histogram: histogramOf(packed, total) };
  }
}

function weightOf({ records }: PackedDistribution, i: number): number {
  return sumAt(records, i * RECORD + WEIGHT);
}

function weightOfAll(packed: PackedDistribution): number {
  let total = 0;
  for (let i = 0; i < packed.bins.length; i++) total += weightOf(packed, i);
  return total;
}

function boxOf(packed: PackedDistribution, total: number): BoxStatistics {
  const { bins, records, weightedSum } = packed;
  const extreme = (slot: number) => (records[slot + 1] > 0 ? Math.abs(records[slot]) : Number.NaN);
  const lowest = (i: number) => extreme(i * RECORD + LOWEST);
  const max = extreme((bins.length - 1) * RECORD + HIGHEST);
  const quantile = (share: number) => {
    let i = 0;
    for (let reached = weightOf(packed, 0); reached < (share - ROUNDING) * total; ) {
      reached += weightOf(packed, ++i);
    }
    return lowest(i);
  };
  const [q1, median, q3] = [0.25, 0.5, 0.75].map(quantile);
  const reach = 1.5 * (q3 - q1) + ROUNDING;
  const [floor, ceiling] = [q1 - reach, q3 + reach];
  // The tests are negated so that a bin which may be the one, but has lost its value, is found.
  const low = bins.findIndex((bin, i) => bin >= binOf(floor) && !(lowest(i) < floor));
  const high = bins.findLastIndex((bin, i) => bin <= binOf(ceiling) && !(lowest(i) > ceiling));
  return {
    min: lowest(0),
    q1,
    median,
    q3,
    max,
    mean: sumAt(weightedSum, 0) / total,
    whiskerLow: lowest(low),
    whiskerHigh: max <= ceiling ? max : lowest(high),
  };
}

function histogramOf(packed: PackedDistribution, total: number): Histogram {
  const shares: number[] = [];
  for (let i = 0; i < packed.bins.length; i++) {
    const bin = packed.bins[i];
    const isPastMiddle = packed.records[i * RECORD + UP_TO_MIDDLE] === 0;
    const bits = middleOf(isPastMiddle ? bin + 0.5 : bin);
    const bar = bin === 0 ? 0 : Math.max(1, Math.ceil(bits / BAR_BITS));
    while (shares.length <= bar) shares.push(0);
    shares[bar] += weightOf(packed, i) / total;
  }
  return { barBits: BAR_BITS, shares };
}
