import { sum } from '../../arrays';
import { Counter, type Counts } from '../links/roundCounts';

/** How far two rounds have the same people, beyond what everyone's overall share would give. */
export class Overlaps {
  /** The levelled overlap that one repeat adds, on average. */
  readonly perRepeat: number;
  private readonly messages: number;
  private readonly shares: Float64Array;
  private readonly weights: Float64Array;

  constructor(
    private readonly rounds: Counts[],
    people: number,
  ) {
    const messages = sum(rounds.map(({ count }) => sum(count)));
    const shares = new Float64Array(people);
    for (const { who, count } of rounds) {
      for (let k = 0; k < who.length; k++) shares[who[k]] += count[k] / messages;
    }
    const weights = shares.map((share) => 1 / (1 + share * people));
    this.messages = messages;
    this.shares = shares;
    this.weights = weights;
    this.perRepeat = sum(shares.map((share, person) => weights[person] * share * (1 - share)));
  }

  /** Given `lags`, each round is set against those so much later, or earlier if negative. */
  plain(lags: number[] = []): Products {
    return new Products(
      this.against(lags),
      this.shares,
      this.messages,
      this.weights.slice().fill(1),
    );
  }

  /** Busy and bursty people count for less, or a few of them would drown out the rest. */
  levelled(lags: number[] = [], burstiness?: Float64Array): Products {
    // A product of two rounds grows with the size of the bursts in each.
    const weights = this.weights.map((weight, person) => weight / (burstiness?.[person] ?? 1) ** 2);
    return new Products(this.against(lags), this.shares, this.messages, weights);
  }

  /** How many times more each person's counts vary than if every message came by itself. */
  burstiness(): Float64Array {
    const { rounds, shares, messages } = this;
    const squares = new Float64Array(shares.length);
    const withSizes = new Float64Array(shares.length);
    let ofSizes = 0;
    for (const { who, count } of rounds) {
      const size = sum(count);
      ofSizes += size * size;
      who.forEach((person, k) => {
        squares[person] += count[k] ** 2;
        withSizes[person] += count[k] * size;
      });
    }
    return shares.map((share, person) => {
      const variation = squares[person] - share * (2 * withSizes[person] - share * ofSizes);
      return share > 0 ? Math.max(1, variation / (share * messages)) : 1;
    });
  }

  private against(lags: number[]): Counts[] {
    const { rounds } = this;
    if (lags.length === 0) return rounds;
    const present = new Counter(this.shares.length);
    const own = new Float64Array(this.shares.length);
    return rounds.map((round, t) => {
      const nearby = lags.flatMap((lag) => rounds[t + lag] ?? []);
      const scale = sum(round.count) / sum(nearby.map(({ count }) => sum(count)));
      if (!Number.isFinite(scale)) return present.take();
      for (const each of [round, ...nearby]) {
        each.who.forEach((person, k) => {
          present.add(person, 1);
          own[person] += each === round ? each.count[k] : -scale * each.count[k];
        });
      }
      const { who } = present.take();
      const count = Float64Array.from(who, (person) => own[person]);
      for (const person of who) own[person] = 0;
      return { who, count };
    });
  }
}

/** Weighted dot products of the selected round with others, each less its expected counts. */
export class Products {
  private readonly withShares: number[];
  private readonly ofShares: number;
  private readonly dense: Float64Array;
  private selected = 0;

  constructor(
    private readonly rounds: Counts[],
    private readonly shares: Float64Array,
    messages: number,
    private readonly weights: Float64Array,
    private readonly sizes = rounds.map(({ count }) => sum(count)),
  ) {
    const weighted = shares.map((share, person) => share * weights[person]);
    this.withShares = rounds.map((round) => dot(round, weighted));
    // The shares come from these same rounds, which would make any two seem to avoid each other.
    this.ofShares = sum(
      weighted.map((value, k) => value * (shares[k] + (1 - shares[k]) / messages)),
    );
    this.dense = new Float64Array(shares.length);
  }

  /**
   * The terms of `this.with(u) * other.with(u)` that name one person twice. `same` takes people of
   * the other to their index here.
   */
  times(other: Products, same: Map<number, number>): Products {
    const perPerson = () => new Float64Array(this.shares.length);
    const [otherShares, weights, own, theirs] = [0, 1, 2, 3].map(perPerson);
    for (const [person, self] of same) {
      otherShares[self] = other.shares[person];
      // A round is only so large, so what one person has more, all the others have less.
      weights[self] = this.weights[self] * (other.weights[person] + other.ofShares);
    }
    const present = new Counter(this.shares.length);
    const rounds = this.rounds.map((round, t) => {
      round.who.forEach((self, k) => {
        present.add(self, 1);
        own[self] = round.count[k];
      });
      other.rounds[t].who.forEach((person, k) => {
        const self = same.get(person);
        if (self === undefined) return;
        present.add(self, 1);
        theirs[self] = other.rounds[t].count[k];
      });
      const { who } = present.take();
      // The product of the two excesses, less that of someone who is on neither side.
      const count = Float64Array.from(
        who,
        (self) =>
          own[self] * theirs[self] -
          own[self] * other.sizes[t] * otherShares[self] -
          theirs[self] * this.sizes[t] * this.shares[self],
      );
      for (const self of who) own[self] = theirs[self] = 0;
      return { who, count };
    });
    const shares = this.shares.map((share, self) => share * otherShares[self]);
    const sizes = this.sizes.map((size, t) => -size * other.sizes[t]);
    return new Products(rounds, shares, Infinity, weights, sizes);
  }

  /**
   * For each lag from 0, the products of the rounds that are so far apart. Each is taken less the
   * mean over all pairs of rounds, if that is above 0, as it is in a crowd.
   */
  byLag(longest: number): { total: number; squares: number; mean: number }[] {
    const { rounds, sizes, withShares } = this;
    const band = this.band(longest);
    const at = (lag: number, usual: number) => {
      const products = band[lag]
        .slice(0, Math.max(0, rounds.length - lag))
        .map((own) => own - usual);
      const total = sum(products);
      const squares = sum(products.map((product) => product ** 2));
      return { total, squares, mean: total / Math.max(1, products.length) };
    };
    // With the shares taken from these rounds, that is what all products add up to.
    const all = sum(sizes) * (sum(sizes) * this.ofShares - sum(withShares));
    const usual = Math.max(0, (all / rounds.length - at(0, 0).mean) / (rounds.length - 1));
    return Array.from({ length: longest + 1 }, (_, lag) => at(lag, usual));
  }

  /** By lag from 0 and then by round: its product with the one so much later, or 0 past the end. */
  band(longest: number): Float64Array[] {
    const { length } = this.rounds;
    const products = Array.from({ length: longest + 1 }, () => new Float64Array(length));
    for (let t = 0; t < length; t++) {
      this.select(t);
      for (let lag = 0; lag <= longest && t + lag < length; lag++)
        products[lag][t] = this.with(t + lag);
    }
    return products;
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
