import { randomLcg } from 'd3-random';
import { expect } from 'vitest';
import { generateMail } from '../../bench/mixes/mail';
import { generate, observe, observePool } from '../../bench/mixes/traffic';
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
