import { randomLcg } from 'd3-random';
import { expect } from 'vitest';
import { generateMail } from '../../bench/mixes/mail';
import { generate, observe, observePool } from '../../bench/mixes/traffic';
import { sum } from '../../src/engine/arrays';
import { runAttack } from '../../src/engine/mixes/attack';
import { DEFAULT_MIX } from '../../src/engine/mixes/mixScenario';
import { problemOf } from '../../src/engine/mixes/problem';
import { traceFromJson } from '../../src/engine/mixes/traces/traceJson';

export const settingsWith = (changes) => ({ ...DEFAULT_MIX.settings, ...changes });

/** A kind of the benchmark's traffic, as the mix lets it out: at once, `late` or through a `pool`. */
export function roundsOf(kind, seed = 1) {
  const random = randomLcg(seed);
  const traffic = kind.habit ? generate(kind, random) : generateMail(kind, random);
  if (kind.pool) return observePool(traffic, kind.pool, random);
  return observe(traffic, kind.late ?? 0, random);
}

export const problemIn = (rounds, changes = {}) =>
  problemOf(traceFromJson({ rounds }), { settings: settingsWith(changes) });

/**
 * Over all the messages scored on seeds 1 to `seeds`, as a single trace can be a few points off.
 * `sure` is the share right among guesses stated at 95% or more; `named` counts traces with contacts.
 */
export function scoresOver(seeds, problemsFor) {
  const problems = Array.from({ length: seeds }, (_, k) => problemsFor(k + 1)).flat();
  const results = problems.map((problem) => runAttack(problem));
  const mean = (figure) =>
    sum(results.map((result) => result.scored * figure(result))) /
    sum(results.map(({ scored }) => scored));
  const sure = results.flatMap(({ outputs, guesses, posterior }, nth) => {
    const { sender, truth } = problems[nth].trace;
    const isRight = Array.from(outputs, (output, k) => guesses[k] === sender[truth[output]]);
    return isRight.filter((_, k) => posterior.probability[k] >= 0.95);
  });
  return {
    right: mean(({ actual }) => actual.share),
    predicted: mean(({ predicted }) => predicted),
    byActivity: mean(({ activityOnly }) => activityOnly.actual),
    sure: sure.filter(Boolean).length / sure.length,
    named: results.filter(({ nothingToFind }) => !nothingToFind).length,
  };
}

export function permutations(size) {
  if (size === 0) return [[]];
  return permutations(size - 1).flatMap((rest) =>
    Array.from({ length: size }, (_, at) => rest.toSpliced(at, 0, size - 1)),
  );
}

/** The same shape, with every number within the tolerance. */
export function expectNear(actual, expected, tolerance) {
  if (expected === null) expect(actual).toBeNull();
  else if (typeof expected === 'number') {
    expect(actual).toBeTypeOf('number');
    expect(Math.abs(actual - expected)).toBeLessThan(tolerance);
  } else {
    expect(Object.keys(actual).sort()).toEqual(Object.keys(expected).sort());
    for (const key of Object.keys(expected)) expectNear(actual[key], expected[key], tolerance);
  }
}
