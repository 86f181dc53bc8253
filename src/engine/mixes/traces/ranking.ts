import { firstAbove, indices } from '../../arrays';
import { type Random, shuffle } from '../../random';

/** Zipf's law: person i, counted from 0, is drawn in proportion to 1/(i + 1) to the power `skew`. */
export class Ranking {
  /** The weight of everyone before each person, and then of all. */
  private readonly before: Float64Array;
  private readonly everyone: Int32Array;

  constructor(
    people: number,
    private readonly skew: number,
  ) {
    this.everyone = indices(people);
    this.before = new Float64Array(people + 1);
    for (let i = 0; i < people; i++) this.before[i + 1] = this.before[i] + (i + 1) ** -skew;
  }

  draw(random: Random): number {
    return this.personAt(random() * this.before[this.everyone.length]);
  }

  /** In the order drawn, each from those who are left. */
  drawDistinct(random: Random, count: number): number[] {
    const { before, everyone } = this;
    if (this.skew === 0) return [...shuffle(everyone, random, count).subarray(0, count)];
    const weightOf = (person: number) => before[person + 1] - before[person];
    const drawn: number[] = [];
    const rising: number[] = [];
    for (let left = before[everyone.length]; drawn.length < count; ) {
      let place = random() * left;
      for (const person of rising) if (place >= before[person]) place += weightOf(person);
      const person = this.personAt(place);
      // Only rounding can land on someone who is taken.
      if (drawn.includes(person)) continue;
      drawn.push(person);
      rising.splice(rising.findLastIndex((other) => other < person) + 1, 0, person);
      left -= weightOf(person);
    }
    return drawn;
  }

  private personAt(place: number): number {
    return firstAbove(this.before, place, 1, this.everyone.length) - 1;
  }
}
