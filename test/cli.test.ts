import { describe, expect, test } from 'vitest';
import { anonscope, anonscopeCutShort, anonscopeJson, scratchFile } from './support/cli';
import { lacksSnapshots, snapshotPath } from './support/snapshots';

const square = () => scratchFile('square.csv', 'a,b\nb,d\na,c\nc,d\n');

test('several sets of adversaries give one result each', () => {
  const results = anonscopeJson('analyze', square(), '--adversaries', 'b', '--adversaries', 'b,c');
  expect(results).toMatchObject([
    { nodes: 4, adversaries: ['b'], intercepted: 1 / 6, identified: 1, bestGuess: 1 },
    { nodes: 4, adversaries: ['b', 'c'], intercepted: 1 },
  ]);
});

test('the report starts with the sentence', () => {
  expect(anonscope('analyze', square(), '--adversaries', 'b').stdout).toMatch(
    /^This node sees 16\.7% of payments, and names the sender of 100% of those\./,
  );
});

test('the worst case lists its picks', () => {
  const line = scratchFile('line.csv', 'a,b\nb,c\n');
  expect(anonscope('analyze', line, '--adversaries', 'greedy:1').stdout).toMatch(
    /^Pick +Intercepted +Gain +Node\n1 +100% +100% +b$/m,
  );
});

test('with nothing intercepted there is no entropy', () => {
  const everyone = ['analyze', square(), '--adversaries', 'degree:100%'];
  expect(anonscopeJson(...everyone)).toMatchObject([
    { intercepted: 0, entropy: null, bestGuess: null },
  ]);
  expect(anonscope(...everyone).stdout).not.toMatch(/bits/);
});

test('placements give the same result on any number of workers', () => {
  const flags =
    '--generate k-out:200:4 --scheme dandelion++ --adversaries random:5% --placements 50';
  const on = (workers) => anonscopeJson('analyze', ...flags.split(' '), '--workers', workers);
  expect(on('3')).toEqual(on('1'));
});

test('a saved scenario runs, and flags override it', () => {
  const scenario = {
    anonscope: 'scenario',
    version: 1,
    network: { kind: 'generated', spec: 'ring:10' },
    settings: { scheme: 'dandelion', pf: 0 },
    adversaries: { by: 'degree', count: 1 },
  };
  const file = scratchFile('ring.json', JSON.stringify(scenario));
  expect(anonscopeJson('analyze', file)[0].intercepted).toBeCloseTo(1 / 9, 12);
  expect(anonscopeJson('analyze', file, '--pf', '0.5')[0].intercepted).toBeCloseTo(
    (2 - 0.5 ** 8) / 9,
    12,
  );
});

test('ids stay text in a terminal and in JSON', () => {
  const escaped = 'x\u001b[2J\u009b';
  const file = scratchFile('ids.csv', `source,target\n__proto__,007\n007,"${escaped}"\n`);
  const args = ['analyze', file, '--adversaries', '007', '--observations'];
  expect(anonscope(...args).stdout).toContain('x\\u001b[2J\\u009b');
  const suspects = anonscopeJson(...args)[0].observations.flatMap((seen) =>
    Object.keys(seen.posterior),
  );
  expect(suspects.sort()).toEqual(['__proto__', escaped]);
});

test.each([
  [['--adversaries', 'zz'], /No node has the id or alias "zz"/],
  [['--adversaries', 'degree:150%'], /up to 100%/],
  [['--adversaries', 'B'], /Did you mean "b"\?/],
  [['--adversaries', 'degre:1%'], /The rules are degree, /],
  [['--adversaries', '--json'], /needs a value before --json/],
  [['--adversaries', 'b', 'c'], /c is not a file.*with commas/],
  [['--adversaries', '1%'], /as in degree:1%/],
  [['--pf', '2'], /--pf must be a number from 0 to/],
  [['--scheme', 'tor'], /--scheme must be one of lightning/],
  [['--prior', 'wealth'], /no "wealth" to use as a prior/],
  [['--generate', 'ring:5'], /Name one network/],
  [['--per-placement', '--observations'], /with --observations it needs --json/],
])('%j is refused in one line', (flags, message) => {
  const { status, stderr } = anonscope('analyze', square(), ...flags);
  expect(status).toBe(1);
  expect(stderr).toMatch(message);
  expect(stderr.trimEnd().split('\n')).toHaveLength(1);
});

test.each([
  ['analyze --pf 0.5', '--pf had no effect with --scheme lightning'],
  ['analyze --scheme dandelion --about recipient --cost lnd', '--about, --cost had no effect'],
  ['sweep --vary count=1,2 --vary amount=1,5', 'Give the second as --series'],
  ['analyze --amount 5 --amount 6', 'Only the last --amount counts'],
  ['analyze --adversaries a --adversaries b', null],
  ['linked --adversaries random:1 --placements 5', 'Only the first placement'],
  ['analyze --placements 5', '--placements had no effect'],
  ['sweep --vary count=1,2 --pf 0.5', '--pf had no effect'],
  ['compare --versus pf=0.5', '--pf had no effect'],
  ['compare --amount 5 --versus scheme=dandelion pf=0.5', null],
  ['sweep --vary scheme=lightning,dandelion --pf 0.5', null],
  ['analyze --scheme dandelion --pf 0.5 --adversaries random:1 --placements 2', null],
])('%s remarks: %s', (line, remark) => {
  const [command, ...flags] = line.split(' ');
  const { status, stderr } = anonscope(command, square(), ...flags);
  expect(status).toBe(0);
  expect(stderr).toEqual(remark ? expect.stringContaining(remark) : '');
});

test('a long list of observations arrives whole, or ends with its reader', async () => {
  const list = (spec) => ['analyze', '--generate', spec, '--observations'];
  const [{ observations, intercepted }] = anonscopeJson(...list('scale-free:300:2'));
  expect(observations.reduce((sum, seen) => sum + seen.probability, 0)).toBeCloseTo(intercepted, 9);
  expect(await anonscopeCutShort(100_000, ...list('scale-free:2000:3'))).toBe(0);
});

test('a wrong command is named, whatever follows it', () => {
  expect(anonscope('swep', '--figure', '7').stderr).toMatch(/no command "swep".*sweep/);
  expect(anonscope(square()).stderr).toMatch(/try: anonscope analyze .*square\.csv/);
});

test('a node that a rule picks is taken as honest, and is found by its short key', () => {
  const key = `02${'ab'.repeat(32)}`;
  const file = scratchFile('hub.csv', `${key},a\n${key},b\n${key},c\nc,d\n`);
  const flags = ['node', file, '--adversaries', 'degree:2', '--node'];
  expect(anonscopeJson(...flags, key.slice(0, 10))).toMatchObject([
    { node: key, adversaries: ['c'], intercepted: 1 / 3 },
  ]);
});

test('node, linked and compare work from a file', () => {
  const scenario = [square(), '--adversaries', 'b'];
  const [report] = anonscopeJson('node', ...scenario, '--node', 'a', '--suggest');
  expect(report).toMatchObject({
    intercepted: 0.25,
    suggestions: [{ peer: 'd', report: { intercepted: 0 } }],
  });
  expect(anonscope('node', ...scenario, '--node', 'a', '--suggest').stdout).toContain(
    'The best of these channels is to d.',
  );
  expect(anonscope('compare', ...scenario, '--versus', 'amount=25000').stdout).toContain(
    'Amount: 10,000 sat → 25,000 sat',
  );
  expect(anonscopeJson('linked', ...scenario)[0].halfNamed.estimate).toBe(1);
  const { stdout } = anonscope('compare', ...scenario, '--versus', 'adversaries=b,c');
  expect(stdout).toContain('The share intercepted rises from 16.7% to 100%.');
});

describe.skipIf(lacksSnapshots)('on real snapshots', () => {
  test.each([
    ['lnd_describegraph_2018-05-10.json'],
    ['cln_listchannels_2019-01-18.json.xz'],
    ['cln_listchannels_2021-04-16.json.gz'],
  ])('the worst hundredth of %s beats degree and betweenness', (file) => {
    const rules = ['greedy', 'degree', 'betweenness'].flatMap((by) => [
      '--adversaries',
      `${by}:1%`,
    ]);
    const [greedy, degree, central] = anonscopeJson('analyze', snapshotPath(file), ...rules);
    expect(greedy.intercepted).toBeGreaterThan(degree.intercepted);
    expect(greedy.intercepted).toBeGreaterThanOrEqual(central.intercepted);
    expect(greedy.picks.at(-1).intercepted).toBeCloseTo(greedy.intercepted, 9);
  });
});
