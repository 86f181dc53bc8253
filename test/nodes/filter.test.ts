import fc from 'fast-check';
import { expect, test } from 'vitest';
import { indices } from '../../src/engine/arrays';
import { applyChange } from '../../src/engine/lessons/changes';
import { columnNamed, compileFilter } from '../../src/engine/nodes/filter';
import { FilterError, narrowFilter, termFor } from '../../src/engine/nodes/filterSyntax';
import { groupRows } from '../../src/engine/nodes/groups';
import { readNodeList } from '../../src/engine/nodes/nodeList';
import { sortRows } from '../../src/engine/nodes/rows';
import { formatAdversaries, parseAdversaries } from '../../src/engine/scenario/adversaries';
import { FIRST_SCENARIO } from '../../src/engine/scenario/scenario';
import { scenarioFromJson } from '../../src/engine/storage/scenarioFile';
import { scenarioToJson } from '../../src/engine/storage/toJson';
import { columnsOf, smallSnapshot } from './support';

const topology = smallSnapshot();
const named = Float64Array.of(Number.NaN, 0.9999999999999999, 0.04, 0, 0.5, Number.NaN);
const columns = columnsOf(topology, { named });
const rows = indices(5);
const idsOf = (nodes) => Array.from(nodes, (row) => topology.ids[row]).join('');
const passing = (filter) => idsOf(rows.filter(compileFilter(filter, columns).test));

test('a channel counts once, and only if one of its directions is usable', () => {
  const valuesOf = (name) => [...columnNamed(columns, name).values];
  expect(valuesOf('degree')).toEqual([3, 1, 1, 2, 1, 0]);
  expect(valuesOf('channels')).toEqual([4, 2, 1, 2, 1, 0]);
  expect(valuesOf('capacity')).toEqual([2.6e6, 2e6, 5e5, 2.001e8, 2e8, 0]);
  expect(valuesOf('address')).toEqual(['IPv4 + Tor', 'IPv4', 'Tor', 'IPv4 + IPv6', '', 'IPv4']);
});

test.each([
  ['alias=LNBiG*', 'ab'],
  ['alias=*[hub-2]', 'b'],
  ['alias=LNBiG', ''],
  ['alias=*', 'abcd'],
  ['alias=""', 'e'],
  ['alias="Rock and Roll"', 'c'],
  ['alias=“rock*”', 'c'],
  ['alias="=1+1"', 'd'],
  ['address=35.0.0.0/8', 'ab'],
  ['address=35.1.9.9/16', 'a'],
  ['address=35.200.0.1:9735', 'b'],
  ['address=2001:db8::/32', 'd'],
  ['address=2001:DB8:0::1', 'd'],
  ['address=0.0.0.0/0', 'abd'],
  ['address=35.*', 'ab'],
  ['address=xyz.onion', 'c'],
  ['address=tor', 'ac'],
  ['address=tor and address!=clearnet', 'c'],
  ['address=none', 'e'],
  ['  Country = de  AND  Peers > 1 ', 'a'],
  ['country=FR or country=DE and degree<2', 'bc'],
  ['score>=2', 'bc'],
  ['score<2,5', 'abe'],
  ['score=""', 'd'],
  ['capacity>2,000,000', 'ade'],
  ['capacity>=2 BTC', 'de'],
  ['capacity=500k', 'c'],
  ['named>5%', 'be'],
  ['named=100%', 'b'],
  ['adversary=yes', 'a'],
  ['imported.degree=7 and key=c', 'c'],
])('%s picks "%s"', (filter, ids) => {
  expect(passing(filter)).toBe(ids);
});

test.each([
  ['degre>3', 'degre', /no column "degre".*degree/],
  ['score>1 and (degree>2 or alias=a)', '(degree', /no brackets/],
  ['not address=tor', 'not address', /Use !=/],
  ['constructor=1', 'constructor', /no column/],
  ['degree>3 and tor', 'tor', /no =, < or >/],
  ['degree>3 and ', '', /term is missing/],
  ['', '', /term is missing/],
  ['>3', '>', /column is missing/],
  ['degree>', 'degree>', /value is missing/],
  ['degree>many', 'many', /needs a number/],
  ['degree=>3', '>3', /join terms/],
  ['alias=a* degree>3', 'a* degree>3', /join terms/],
  ['alias=a*,degree>3', 'a*,degree>3', /join terms/],
  ['alias="open', '"open', /not closed/],
  ['alias>3', 'alias', /holds text/],
  ['named>50', '50', /share/],
  ['capacity>1.500', '1.500', /thousands/],
  ['address=35.0.0/8', '35.0.0/8', /subnet/],
  ['address=35.0.0.0/33', '35.0.0.0/33', /subnet/],
  ['address=onion', 'onion', /tor/],
])('the mistake in "%s" is pointed at', (filter, piece, message) => {
  expect.assertions(2);
  try {
    passing(filter);
  } catch (error) {
    expect(error.message).toMatch(message);
    expect(filter.slice(error.span.from, error.span.to)).toBe(piece);
  }
});

test('any text is a filter or a pointed mistake', () => {
  const bits = [
    'alias',
    'address',
    'score',
    '=',
    '>',
    '!',
    ' and ',
    ' or ',
    ' ',
    '"',
    '\\',
    '*',
    '1',
    '/',
    ':',
    '[',
  ];
  const filters = fc.array(fc.constantFrom(...bits)).map((parts) => parts.join(''));
  const isHandled = (filter) => {
    try {
      return typeof passing(filter) === 'string';
    } catch (error) {
      return error instanceof FilterError && error.span.to <= filter.length;
    }
  };
  fc.assert(fc.property(filters, isHandled), { seed: 1, numRuns: 2000 });
});

test('the term for any value picks that value, and no longer one', () => {
  const picks = (name, value) => {
    const column = {
      name,
      label: name,
      format: 'text',
      values: [value, `${value}x`],
      isImported: true,
    };
    const { test } = compileFilter(termFor(name, value), [column]);
    return test(0) && !test(1);
  };
  fc.assert(fc.property(fc.string({ minLength: 1 }), fc.string(), picks), {
    seed: 1,
    numRuns: 500,
  });
});

test.each([
  ['address/8', { '35.0.0.0/8': 'ab', '135.0.0.0/8': 'd', '2001::/16': 'd' }],
  [
    'address/12',
    { '35.0.0.0/12': 'a', '35.192.0.0/12': 'b', '135.0.0.0/12': 'd', '2001:d00::/24': 'd' },
  ],
  ['address', { ipv4: 'abd', tor: 'ac', ipv6: 'd' }],
  ['country', { DE: 'ab', FR: 'c', 'a "*" \\ b': 'd' }],
  ['score', { 0: 'e', 1: 'a', 2: 'b', 2.5: 'c' }],
])('groups by %s come with filters that pick them', (by, expected) => {
  const groups = groupRows(rows, by, columns);
  expect(Object.fromEntries(groups.map(({ name, members }) => [name, idsOf(members)]))).toEqual(
    expected,
  );
  for (const { name, filter } of groups) expect(passing(filter)).toBe(expected[name]);
});

test('narrowing a filter narrows each of its alternatives', () => {
  expect(passing(narrowFilter('country=DE or country=FR', 'address=tor'))).toBe('ac');
});

test('absent values sort last in both directions', () => {
  const sorted = (name, isDescending) =>
    idsOf(sortRows(rows, columnNamed(columns, name), isDescending));
  expect([sorted('score', true), sorted('score', false)]).toEqual(['cbaed', 'eabcd']);
  expect([sorted('alias', false), sorted('alias', true)]).toEqual(['dabce', 'cbade']);
});

test('a list takes names as people save them, and keeps keys that have left the network', () => {
  const gone = `02${'ab'.repeat(32)}`;
  const text = `# mine\r\n a \r\n\r\n"Rock and Roll",\r\na\r\n${gone.toUpperCase()}@1.2.3.4:9735`;
  expect(readNodeList(topology, text, 'list.txt')).toEqual(['a', 'c', gone]);
  expect(() => readNodeList(topology, 'a\nnobody', 'list.txt')).toThrow(/list.txt, line 2.*nobody/);
  expect(() => readNodeList(topology, '\n', 'list.txt')).toThrow(/names no node/);
});

test('a filter rule survives a file, and a lesson can set one', () => {
  const adversaries = { by: 'where', filter: 'alias="a, b" and degree>1' };
  const staged = applyChange(FIRST_SCENARIO, { adversaries });
  expect(scenarioFromJson(scenarioToJson(staged)).adversaries).toEqual(adversaries);
  expect(parseAdversaries(formatAdversaries(adversaries))).toEqual(adversaries);
  const broken = { adversaries: { by: 'where', filter: 'tor' } };
  expect(() => applyChange(FIRST_SCENARIO, broken)).toThrow(/adversaries: In the filter, at "tor"/);
});
