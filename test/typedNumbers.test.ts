import { expect, test } from 'vitest';
import { MIX_PARAMETERS } from '../src/engine/mixes/mixScenario';
import { parseValue } from '../src/engine/parameters';
import { parseAdversaries } from '../src/engine/scenario/adversaries';
import { PARAMETERS } from '../src/engine/schemes/settings';
import { isAmbiguous, parseTyped } from '../src/engine/typedNumbers';

const setting = (name, given) => parseValue(PARAMETERS[name] ?? MIX_PARAMETERS[name], given);

test.each([
  ['1,5', 1.5],
  ['1.500', 1.5],
  ['1 500', 1500],
  ['1,500,000', 1_500_000],
  ['1.500,25', 1500.25],
  ['1.1 %', 0.011],
  ['2,5%', 0.025],
  ['1,500', Number.NaN],
  ['0x10', Number.NaN],
  ['', Number.NaN],
])('a weight typed as %j is %d', (text, value) => {
  expect(parseTyped(text)).toBe(value);
  expect(isAmbiguous(text)).toBe(text === '1,500');
});

test.each([
  ['pf', '0,9', 0.9],
  ['pf', '1.000', 1],
  ['amount', '2,500', 2500],
  ['amount', '2,5', 2.5],
  ['amount', '25 000', 25_000],
  ['amount', 2.125, 2.125],
  ['placements', '1,000', 1000],
  ['unplaced', '1%', 0.01],
  ['unplaced', '0.5', 0.5],
  ['unplaced', 1, 1],
])('%s given as %j is %d', (name, given, value) => {
  expect(setting(name, given)).toBe(value);
});

test.each([
  ['placements', '1.000', /could be 1000 or 1\.000\. Write 1000 or/],
  ['amount', '10.000', /could be 10000 or 10\.000/],
  ['assumedContacts', '1,000', /could be 1000 or 1\.000/],
  ['unplaced', '1', /could be 1% or 100%/],
  ['routes', '1,5', /must be a whole number/],
])('%s typed as %j is asked about', (name, text, message) => {
  expect(() => setting(name, text)).toThrow(message);
});

test('the size of a rule is read like any other number', () => {
  expect(parseAdversaries('degree:1,000')).toEqual({ by: 'degree', count: 1000 });
  expect(parseAdversaries('degree:2,5%')).toEqual({ by: 'degree', share: 0.025 });
  expect(() => parseAdversaries('degree:1.000')).toThrow(/whole number/);
});
