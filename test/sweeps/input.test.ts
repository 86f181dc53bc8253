import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../src/engine/errors';
import { PRESETS } from '../../src/engine/sweeps/presets';
import { sweepOf } from '../../src/engine/sweeps/presets/preset';
import { DEFAULT_SETUP } from '../../src/engine/sweeps/setup';
import { checkSweep, suggestAxis, variablesOf, withBase } from '../../src/engine/sweeps/sweep';
import { sweepFromJson, sweepToJson } from '../../src/engine/sweeps/sweepJson';
import { parseValueList, writeValue } from '../../src/engine/sweeps/values';
import { variableNamed, withValues } from '../../src/engine/sweeps/variables';

const read = (name, text) => parseValueList(variableNamed(DEFAULT_SETUP, name), text);

test.each([
  ['pf', '0.1..0.9:0.2', [0.1, 0.3, 0.5, 0.7, 0.9]],
  ['share', '1%, 2.5%,5%..15%:5%, 0.01', [0.01, 0.025, 0.05, 0.1, 0.15]],
  ['max-hops', '3..5', [3, 4, 5]],
  ['successors', '1,ALL', [1, 'all']],
  ['network', 'ring:10, towns', ['ring:10', 'towns']],
])('%s=%s is read', (name, text, values) => {
  expect(read(name, text)).toEqual(values);
});

test.each([
  ['pf', '0.5,2', /pf must be a number from 0 to 1, not/],
  ['pf', '0.9..0.1:0.1', /from\.\.to:step/],
  ['pf', ' , ', /at least one value/],
  ['seed', '1..1e9', /at most 50 values/],
  ['amount', '25,000', /Write 25,000 as 25000/],
  ['adversaries', 'degree:x', /whole number of nodes/],
  ['__proto__', '1', /There is no "__proto__" to vary/],
])('%s=%s is refused', (name, text, message) => {
  expect(() => read(name, text)).toThrow(message);
});

test.each([
  [{ pf: [0.5] }, /pf has no effect/],
  [{ share: [0.1], count: [2] }, /set the same thing/],
  [{ share: [0.1], seed: [1, 2, 3, 4, 5, 6, 7, 8, 9] }, /at most 8 series/],
  [{ network: ['ring:9', 'towns'], nodes: [5] }, /no "nodes" to vary/],
])('a senseless sweep is refused: %j', (axes, message) => {
  expect(() => checkSweep(sweepOf({}, axes))).toThrow(message);
});

test('whatever the form offers as an axis gives a sweep, with values that read back', () => {
  for (const { sweep } of PRESETS) {
    for (const variable of variablesOf({ ...sweep, series: null })) {
      if (variable.name === 'target') continue;
      const axis = suggestAxis(sweep.base, variable.name);
      const text = axis.values.map((value) => writeValue(variable, value)).join(', ');
      expect(parseValueList(variable, text)).toEqual(axis.values);
    }
  }
});

test('an axis that a new scheme lacks gives way', () => {
  const { sweep } = PRESETS.find(({ name }) => name === '5b');
  const on = (values) => withBase(sweep, withValues(sweep.base, values));
  expect(on({ scheme: 'dandelion' })).toMatchObject({ axis: sweep.axis, series: sweep.series });
  expect(on({ scheme: 'lightning' })).toMatchObject({ axis: { name: 'share' }, series: null });
});

test('a stored sweep is read whole or refused with a reason', () => {
  const stored = sweepToJson(PRESETS[1].sweep);
  expect(() => sweepFromJson({ ...stored, version: 3 })).toThrow(/newer anonscope/);
  const places = Object.entries(stored).flatMap(([part, value]) =>
    typeof value === 'object' ? Object.keys(value).map((key) => [part, key]) : [],
  );
  fc.assert(
    fc.property(fc.constantFrom(...places), fc.jsonValue(), ([part, key], value) => {
      try {
        sweepFromJson({ ...stored, [part]: { ...stored[part], [key]: value } });
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
