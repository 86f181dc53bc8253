import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { anonscope, anonscopeJson, scratchFile } from '../support/cli';

/** A line a–b–c–d–e, and a table that describes its nodes. */
const files = () => [
  scratchFile('line.csv', 'source,target\na,b\nb,c\nc,d\nd,e\n'),
  scratchFile(
    'nodes.csv',
    'id,alias,country\na,=cmd(),DE\nb,Bob,DE\nc,Cleo,FR\nd,Dev,DE\ne,Eve,NL\n',
  ),
];

test('nodes lists every node, with the figures that node gives', () => {
  const flags = [...files(), '--adversaries', 'where:country=FR'];
  const [{ nodes, adversaries }] = anonscopeJson('nodes', ...flags);
  const [{ intercepted, named, suspicion }] = anonscopeJson('node', ...flags, '--node', 'a');
  expect(adversaries).toEqual(['c']);
  expect(nodes.map(({ id }) => id)).toEqual(['b', 'c', 'd', 'a', 'e']);
  expect(nodes[3]).toMatchObject({
    alias: '=cmd()',
    adversary: false,
    degree: 1,
    intercepted,
    named,
    suspicion,
  });
  expect(nodes[1]).toEqual({
    ...{ id: 'c', alias: 'Cleo', adversary: true, degree: 2 },
    ...{ relays: expect.closeTo(8 / 12), attributes: { country: 'FR' } },
  });
});

test('the CSV is filtered, sorted and cut, and its text is no formula', () => {
  const asked = ['--where', 'country=DE', '--sort', 'alias', '--limit', '2', '--csv'];
  const { stdout } = anonscope('nodes', ...files(), '--adversaries', 'none', ...asked);
  const { data } = Papa.parse(stdout.trim(), { header: true });
  expect(data).toMatchObject([
    { id: 'a', alias: "'=cmd()", adversary: '0', intercepted: '0', relays: '0' },
    { id: 'b', alias: 'Bob', relays: '0.5' },
  ]);
});

test('groups are ranked by what each sees alone', () => {
  const [{ groups }] = anonscopeJson('nodes', ...files(), '--group-by', 'country');
  expect(groups).toEqual([
    { name: 'DE', filter: 'country=DE', nodes: 3, intercepted: 1 },
    { name: 'FR', filter: 'country=FR', nodes: 1, intercepted: expect.closeTo(8 / 12) },
    { name: 'NL', filter: 'country=NL', nodes: 1, intercepted: 0 },
  ]);
});

test('adversaries come from a file, in an analysis and in a sweep', () => {
  const flags = [
    ...files(),
    '--adversaries',
    `@${scratchFile('my list.txt', '\ufeffBob\r\nd\r\n')}`,
  ];
  expect(anonscopeJson('analyze', ...flags)[0].adversaries).toEqual(['b', 'd']);
  expect(anonscopeJson('sweep', ...flags, '--vary', 'routes=1')[0].intercepted).toBe(1);
});

test('a stored filter picks anew on each network of a sweep', () => {
  const scenario = {
    ...{ anonscope: 'scenario', version: 2 },
    network: { kind: 'generated', spec: 'star:5' },
    adversaries: { by: 'where', filter: 'degree>2' },
  };
  const file = scratchFile('rule.anonscope.json', JSON.stringify(scenario));
  const cells = anonscopeJson('sweep', file, '--vary', 'nodes=6,3');
  expect(cells.map(({ intercepted }) => intercepted)).toEqual([1, 0]);
  const byFilter = anonscopeJson(
    'sweep',
    file,
    '--vary',
    'adversaries=where:degree>2,where:degree>9',
  );
  expect(byFilter.map(({ intercepted }) => intercepted)).toEqual([1, 0]);
});

test.each([
  [['--where', 'degre>1'], /at "degre": there is no column/],
  [['--sort', 'height'], /no column "height"/],
  [['--adversaries', 'where:address=tor'], /no addresses/],
  [['--adversaries', 'capacity:1'], /no capacities/],
  [['--adversaries', 'degree>1'], /where:degree>1/],
])('%j is refused with its cause', (flags, message) => {
  const { status, stderr } = anonscope('nodes', '--generate', 'ring:5', ...flags);
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
});

test('a listed adversary that the network lacks is reported', () => {
  const key = `02${'ab'.repeat(32)}`;
  const flags = [...files(), '--adversaries', `@${scratchFile('list.txt', `c\n${key}\n`)}`];
  expect(anonscopeJson('nodes', ...flags)).toMatchObject([{ adversaries: ['c'], absent: [key] }]);
  expect(anonscope('nodes', ...flags).stdout).toContain('taking no part: 02abababab…');
});
