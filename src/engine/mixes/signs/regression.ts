import { sum } from '../../arrays';

/** The inverse of an estimate's variance, and the estimate times that. Both are 0 without one. */
export interface Estimate {
  precision: number;
  pull: number;
}

const SUMS = ['pairs', 'x', 'y', 'plain', 'xy', 'xPlain', 'xx', 'yy', 'xyxy'] as const;

/**
 * Sums over pairs of rounds, for the measure of repeats. The overlap of senders is x, that of
 * receivers is y, and `plain` is what y would be if everyone had one contact.
 */
export class Regression {
  private pairs = 0;
  private x = 0;
  private y = 0;
  private plain = 0;
  private xy = 0;
  private xPlain = 0;
  private xx = 0;
  private yy = 0;
  private xyxy = 0;

  static of(parts: Regression[]): Regression {
    const whole = new Regression();
    for (const key of SUMS) whole[key] = sum(parts.map((part) => part[key]));
    return whole;
  }

  add(x: number, y: number, xy: number, plain: number): void {
    this.pairs++;
    this.x += x;
    this.y += y;
    this.plain += plain;
    this.xy += xy;
    this.xPlain += x * plain;
    this.xx += x * x;
    this.yy += y * y;
    this.xyxy += xy ** 2;
  }

  /** `inflation` is the factor on its variance, as pairs of rounds are not independent. */
  estimate(isSteady: boolean, inflation: number): Estimate {
    const { pairs } = this;
    // Bursts put the mean of every overlap below 0, with or without contacts. A crowd puts the
    // senders' above 0, and there the receivers' follows only if there are contacts.
    const byBursts = Math.min(0, this.x / pairs);
    const seen = this.xy - byBursts * this.y;
    const ifLoyal = this.xPlain - byBursts * this.plain;
    // With changing hours, rounds of one shift are the noisier on both sides at once.
    const noise = inflation * (isSteady ? (this.xx * this.yy) / pairs : this.xyxy);
    const isMeasured = pairs > 2 && noise > 1e-9 && Number.isFinite(noise) && ifLoyal > 0;
    return isMeasured
      ? { precision: ifLoyal ** 2 / noise, pull: (seen * ifLoyal) / noise }
      : { precision: 0, pull: 0 };
  }
}
