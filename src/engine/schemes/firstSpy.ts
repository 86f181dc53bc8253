import { sum } from '../arrays';
import type { SchemeFigures } from '../model/view';

/** Chances below this enter the product through three terms of its logarithm. */
const SMALL_CHANCE = 0.02;
/** e^−20 is where the integrand stops mattering. */
const DECAY = 20;
const QUADRATURE = gaussLegendre(16);

/**
 * Scores the adversary who always names the predecessor. If each node sends one transaction and
 * that of s leaves by v with chance q(s), then v has recall q(v), and expected precision
 * q(v) × ∫₀¹ Π (1 − q(s)·t) dt over the other senders.
 */
export class FirstSpy {
  private recall = 0;
  private precision = 0;
  private readonly large: number[] = [];
  private own = 0;
  private others = 0;
  private small = 0;
  private squares = 0;
  private cubes = 0;

  constructor(private readonly sent: Float64Array) {}

  /** Adds cells `from` up to `to`, in which `senders` leave by the predecessor. */
  add(
    predecessor: number,
    senders: Int32Array,
    likelihood: Float64Array,
    [from, to]: [number, number],
    scale: number,
  ): void {
    const { sent, large } = this;
    let { own, others } = this;
    let small = 0;
    let squares = 0;
    let cubes = 0;
    for (let cell = from; cell < to; cell++) {
      const sender = senders[cell];
      const chance = likelihood[cell] * scale;
      if (sent[sender] === 0) continue;
      if (sender === predecessor) own += chance;
      else if (chance >= SMALL_CHANCE) {
        large.push(chance);
        others += chance;
      } else {
        small += chance;
        squares += chance * chance;
        cubes += chance * chance * chance;
      }
    }
    this.own = own;
    this.others = others;
    this.small += small;
    this.squares += squares;
    this.cubes += cubes;
  }

  /** Call once all the cells of a predecessor are added. */
  finish(predecessor: number): void {
    const { large, small, squares, cubes } = this;
    const end = Math.min(1, DECAY / (small + this.others));
    let integral = 0;
    for (const { at, weight } of QUADRATURE) {
      const t = at * end;
      let product = small === 0 ? 1 : Math.exp(-t * (small + t * (squares / 2 + (t * cubes) / 3)));
      for (let i = 0; i < large.length; i++) product *= 1 - large[i] * t;
      integral += weight * end * product;
    }
    this.recall += this.sent[predecessor] * this.own;
    this.precision += this.sent[predecessor] * this.own * integral;
    large.length = this.own = this.others = this.small = this.squares = this.cubes = 0;
  }

  /** Scaled up from the predecessors added, which are one of so many parts. */
  measures(parts: number): SchemeFigures {
    const total = (sum(this.sent) || 1) / parts;
    return { firstSpyRecall: this.recall / total, firstSpyPrecision: this.precision / total };
  }
}

/** Points and weights for integrating over 0 to 1: the roots of a Legendre polynomial. */
function gaussLegendre(points: number) {
  return Array.from({ length: points }, (_, i) => {
    let root = Math.cos((Math.PI * (i + 0.75)) / (points + 0.5));
    let slope = 1;
    for (let step = 0; step < 6; step++) {
      let [lower, value] = [1, root];
      for (let n = 2; n <= points; n++) {
        [lower, value] = [value, ((2 * n - 1) * root * value - (n - 1) * lower) / n];
      }
      slope = (points * (root * value - lower)) / (root * root - 1);
      root -= value / slope;
    }
    return { at: (1 + root) / 2, weight: 1 / ((1 - root * root) * slope * slope) };
  });
}
