import { expect } from 'vitest';
import { DEFAULT_MIX } from '../../src/engine/mixes/mixScenario';

export const settingsWith = (changes) => ({ ...DEFAULT_MIX.settings, ...changes });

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
