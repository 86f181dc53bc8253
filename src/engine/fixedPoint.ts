/**
 * Adds numbers as whole multiples of a tiny unit. Such sums are never rounded, so they have the
 * same digits in any order, and a term can be taken out again without trace.
 *
 * A sum takes two neighbouring slots of an array, for its high and its low digits. Together they
 * resolve 2^-75 of the bound, for up to 2^31 terms. Sums are merged slot by slot.
 */
export class FixedPoint {
  /** Adding one of these and taking it off again rounds a number to that slot's unit. */
  readonly high: number;
  private readonly low: number;

  /** No sum may pass `bound`. With 0, this is ordinary addition. */
  constructor(bound = 0) {
    this.high = 2 ** Math.ceil(Math.log2(bound));
    this.low = 1.5 * 2 ** -23 * this.high;
  }

  /** To a whole number of the high slot's units, which is 2^-52 of the bound. */
  round(term: number): number {
    return term + this.high - this.high;
  }

  add(sums: Float64Array, slot: number, term: number): void {
    const leading = this.round(term);
    sums[slot] += leading;
    sums[slot + 1] += term - leading + this.low - this.low;
  }

  /** The same as adding the first `count` terms in turn, each times its factor if there are any. */
  addAll(
    sums: Float64Array,
    slot: number,
    count: number,
    terms: Float64Array,
    factors?: Float64Array,
  ) {
    const { high, low } = this;
    let upper = sums[slot];
    let lower = sums[slot + 1];
    for (let i = 0; i < count; i++) {
      const term = factors ? terms[i] * factors[i] : terms[i];
      const leading = term + high - high;
      upper += leading;
      lower += term - leading + low - low;
    }
    sums[slot] = upper;
    sums[slot + 1] = lower;
  }
}

export function sumAt(sums: Float64Array, slot: number): number {
  return sums[slot] + sums[slot + 1];
}

/** Adds `more` slot by slot or, with the sign -1, takes it out. */
export function mergeSums(sums: Float64Array, more: Float64Array, sign = 1): void {
  for (let slot = 0; slot < more.length; slot++) sums[slot] += sign * more[slot];
}
