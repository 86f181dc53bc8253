import { expect, test } from 'vitest';
import { InputError } from '../../src/engine/errors';
import { variableNamed, withValues } from '../../src/engine/sweeps/inputs';
import { DEFAULT_MEASUREMENT } from '../../src/engine/sweeps/measurement';
import { PRESETS } from '../../src/engine/sweeps/presets';
import { sweepOf } from '../../src/engine/sweeps/presets/preset';
import {
  cellsOf,
  checkSweep,
  suggestAxis,
  variablesOf,
  withSoundAxes,
} from '../../src/engine/sweeps/sweep';
import { sweepFromJson, sweepToJson } from '../../src/engine/sweeps/sweepJson';
import { parseValueList, writeValue } from '../../src/engine/sweeps/values';
import { sampleJson } from '../storage/frozen';

const read = (name, text) =>
  parseValueList(
    variableNamed(
      { ...DEFAULT_MEASUREMENT, measure: name === 'rounds' ? 'disclosure' : 'entropy' },
      name,
    ),
    text,
  );

test.each([
  ['pf', '0.1..0.9:0.2', [0.1, 0.3, 0.5, 0.7, 0.9]],
  ['share', '1%, 2.5%,5%..15%:5%, 0.01', [0.01, 0.025, 0.05, 0.1, 0.15]],
  ['max-hops', '3..5', [3, 4, 5]],
  ['successors', '1,ALL', [1, 'all']],
  [
    'network',
    'ring:10, towns',
    [
      { kind: 'generated', spec: 'ring:10' },
      { kind: 'teaching', name: 'towns' },
    ],
  ],
  ['routes', '1,5', [1, 5]],
  ['routes', '1,2, 5', [1, 2, 5]],
  ['amount', '1,5', [1, 5]],
  ['amount', '1,100,10000', [1, 100, 10_000]],
  ['amount', '2, 500', [2, 500]],
  ['amount', '1,000, 2,500, 1 000 000', [1000, 2500, 1e6]],
  ['amount', '1,000..3,000:1,000; 5', [1000, 2000, 3000, 5]],
  ['rounds', '50,100', [50, 100]],
  ['rounds', '16,32,64,128', [16, 32, 64, 128]],
  ['nodes', '100,200,300', [100, 200, 300]],
  ['pf', '0,5; 0,9', [0.5, 0.9]],
  ['pf', '0,5, 0,9', [0.5, 0.9]],
  ['pf', '0,1', [0, 1]],
  ['unplaced', '0,0.5,1', [0, 0.5, 1]],
  ['unplaced', '0..1:0.5', [0, 0.5, 1]],
])('%s=%s is read', (name, text, values) => {
  expect(read(name, text)).toEqual(values);
});

test.each([
  ['pf', '0.5,2', /pf must be a number from 0 to 1, not/],
  ['pf', '0.9..0.1:0.1', /from\.\.to:step/],
  ['pf', ' , ', /at least one value/],
  ['seed', '1..1e9', /at most 50 values/],
  ['amount', '25,000', /one value or several\. Write 25000 for one/],
  ['amount', '2,500', /Write 2500 for one, or "2, 500" for 2/],
  ['amount', '1,000,2,000', /Write 25,000 as 25000/],
  ['amount', '1,5, 2,5', /Write 1\.5 for one, or "1, 5" for 2/],
  ['nodes', '5,500', /Write 5500 for one/],
  ['pf', '0,5', /Write 0\.5 for one/],
  ['share', '1', /could be 1% or 100%/],
  ['share', '1, 2, 5', /could be 1% or 100%/],
  ['share', '1,5%', /Write 1\.5% for one/],
  ['share', '1..5%', /Write % after each/],
  ['unplaced', '0%..50%:10', /Write % after each/],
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
      if (['target', 'network'].includes(variable.name)) continue;
      const axis = suggestAxis(sweep, variable.name);
      const text = axis.values.map((value) => writeValue(variable, value)).join(', ');
      expect(parseValueList(variable, text)).toEqual(axis.values);
    }
  }
});

test("a generator's sizes are typed numbers too", () => {
  const [{ scenario }] = cellsOf(sweepOf({ network: 'k-out:1,000:8' }, { degree: [4] }));
  expect(scenario.network.spec).toBe('k-out:1000:4');
});

test('an axis that a new scheme lacks gives way', () => {
  const { sweep } = PRESETS.find(({ name }) => name === '5b');
  const on = (values) => withSoundAxes(withValues(sweep, values));
  expect(on({ scheme: 'dandelion' })).toMatchObject({ axis: sweep.axis, series: sweep.series });
  expect(on({ scheme: 'lightning' })).toMatchObject({ axis: { name: 'share' }, series: null });
});

test('a stored sweep of either version is read whole or refused with a reason', async () => {
  const latest = sweepToJson(PRESETS.find(({ name }) => name === '10').sweep);
  await expect(sweepFromJson({ ...latest, version: 3 })).rejects.toThrow(/newer anonscope/);
  const placesIn = (value) =>
    typeof value === 'object' && value
      ? Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])])
      : [];
  for (const stored of [JSON.parse(JSON.stringify(latest)), sampleJson('sweep-v1.json')]) {
    for (const [parent, key] of placesIn(stored)) {
      const sound = parent[key];
      for (parent[key] of [null, undefined, -1, '', 'constructor', true, [], {}, [[]], [null]]) {
        await sweepFromJson(stored).catch((error) => expect(error).toBeInstanceOf(InputError));
      }
      parent[key] = sound;
    }
  }
});
