import { InputError } from '../errors';
import { quoted } from '../files/text';
import { parseTyped } from '../typedNumbers';
import { type Measure, parseMeasure } from './measures';

/** Values this close are equal, so that rounding cannot decide a challenge. */
const TOLERANCE = 1e-6;

const RELATIONS = {
  '=': (gap: number) => Math.abs(gap) <= TOLERANCE,
  '<=': (gap: number) => gap <= TOLERANCE,
  '>=': (gap: number) => gap >= -TOLERANCE,
  '<': (gap: number) => gap < -TOLERANCE,
  '>': (gap: number) => gap > TOLERANCE,
};

interface Comparison {
  measure: Measure;
  relation: keyof typeof RELATIONS;
  bound: Measure | number;
}

/** Comparisons that must all hold. */
export type Claim = Comparison[];

/** Values by the text of their measure. NaN where there is none, which no comparison accepts. */
export type Readings = Map<string, number>;

/** Reads text such as "entropy >= 2 and bestGuess < bestGuess@before". */
export function parseClaim(text: string, caseNames: readonly string[]): Claim {
  return text.split(' and ').map((part) => {
    const [left, relation, right, ...rest] = part.split(/(<=|>=|<|>|=)/);
    if (right === undefined || rest.length > 0) {
      throw new InputError(`${quoted(part)} must be one comparison, such as "intercepted >= 50%".`);
    }
    const number = parseTyped(right, true);
    return {
      measure: parseMeasure(left, caseNames),
      relation: relation as Comparison['relation'],
      bound: Number.isNaN(number) ? parseMeasure(right, caseNames) : number,
    };
  });
}

export function measuresIn(claim: Claim): Measure[] {
  return claim.flatMap(({ measure, bound }) =>
    typeof bound === 'number' ? [measure] : [measure, bound],
  );
}

export function readingOf(side: Measure | number, readings: Readings): number {
  return typeof side === 'number' ? side : (readings.get(side.text) ?? Number.NaN);
}

export function holds(claim: Claim, readings: Readings): boolean {
  return claim.every(({ measure, relation, bound }) =>
    RELATIONS[relation](readingOf(measure, readings) - readingOf(bound, readings)),
  );
}
