import { kernel } from '../kernel';
import type { Posteriors } from './posteriors';

/**
 * A block's columns that have a weight, in two lists. Most name a single suspect, and then nothing
 * but their weight differs. The next call overwrites it.
 */
export function splitByCertainty(posteriors: Posteriors, columns: number) {
  return splitter(columns)(posteriors, columns);
}

const splitter = kernel((room) => {
  const [certainWeight, weight, entropyBits, bestGuess] = [0, 1, 2, 3].map(
    () => new Float64Array(room + 1),
  );
  const listed = new Int32Array(room + 1);
  const certain = { count: 0, weight: certainWeight };
  const doubtful = { count: 0, weight, entropyBits, bestGuess };
  const both = { certain, doubtful };

  /** Without a branch, since each test is a toss-up. */
  function sort({ weight: weights, suspects }: Posteriors, columns: number): void {
    let sure = 0;
    let unsure = 0;
    for (let column = 0; column < columns; column++) {
      const own = weights[column];
      const counts = +(own > 0);
      const isCertain = +(suspects[column] === 1);
      certainWeight[sure] = weight[unsure] = own;
      listed[unsure] = column;
      sure += counts & isCertain;
      unsure += counts & ~isCertain;
    }
    certain.count = sure;
    doubtful.count = unsure;
  }

  function pick({ entropyBits: bits, bestGuess: guesses }: Posteriors, count: number): void {
    for (let i = 0; i < count; i++) {
      entropyBits[i] = bits[listed[i]];
      bestGuess[i] = guesses[listed[i]];
    }
  }

  return (posteriors: Posteriors, columns: number) => {
    sort(posteriors, columns);
    pick(posteriors, doubtful.count);
    return both;
  };
});
