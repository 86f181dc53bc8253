import { expect, test } from 'vitest';
import { RULE_EXAMPLES } from '../../src/engine/rules/examples';
import { anonscope, anonscopeJson, scratchFile } from '../support/cli';
import { fileOf } from './support';

const ON = [
  '--generate',
  'k-out:40:3',
  '--adversaries',
  'random:4',
  '--broadcast',
  'unseen',
  '--workers',
  '1',
];
const saved = (file) => scratchFile('mine.json', JSON.stringify(file));

test('--scheme clover is the example, and --set changes both alike', () => {
  const path = scratchFile('clover.json', anonscope('rules', 'clover', '--json').stdout);
  const [builtIn] = anonscopeJson('analyze', ...ON, '--scheme', 'clover', '--set', 'p=0.5');
  const [fromFile] = anonscopeJson('analyze', ...ON, '--scheme-file', path, '--set', 'p=50%');
  expect(fromFile.entropy).toEqual(builtIn.entropy);
  expect(fromFile.settings).toMatchObject({ set: { p: 0.5 }, schemeFile: RULE_EXAMPLES.clover });
  const cells = anonscopeJson('sweep', ...ON, '--scheme-file', path, '--vary', 'p=0.2,0.5');
  expect(cells[1].intercepted).toBe(builtIn.intercepted);
  expect(cells[0].intercepted).toBeGreaterThan(builtIn.intercepted);
  expect(cells[0].settings.rules).toContain('broadcast with chance p');
});

test('a rule file is compared and swept beside a built-in scheme', () => {
  const path = saved(RULE_EXAMPLES['dandelion++']);
  const cells = anonscopeJson(
    'sweep',
    ...ON,
    '--scheme-file',
    path,
    '--set',
    'pf=0.5',
    '--pf',
    '0.5',
    '--vary',
    'scheme=rules,dandelion++',
  );
  expect(cells[0].intercepted).toBeCloseTo(cells[1].intercepted, 8);
  const { stdout } = anonscope(
    'compare',
    ...ON,
    '--scheme',
    'dandelion++',
    '--versus',
    `scheme-file=${path}`,
  );
  expect(stdout).toContain('Scheme: Dandelion++ → Dandelion++ as rules');
  expect(stdout).toContain('The share intercepted stays at');
});

test('an axis of pf moves the rules and the built-in scheme beside them', () => {
  const rules = ['--scheme-file', saved(RULE_EXAMPLES['dandelion++'])];
  const axes = ['--vary', 'pf=0.2,0.7', '--series', 'scheme=rules,dandelion++'];
  const shares = anonscopeJson('sweep', ...ON, ...rules, ...axes).map((cell) => cell.intercepted);
  expect(shares[0]).toBeCloseTo(shares[1], 8);
  expect(shares[2]).toBeCloseTo(shares[3], 8);
  expect(shares[2]).toBeGreaterThan(shares[0]);
  expect(anonscope('sweep', ...ON, ...rules, ...axes, '--pf', '0.5').stderr).toContain('is varied');
});

test('--versus changes a parameter, and a flag of its name points to --set', () => {
  const rules = ['--scheme-file', saved(RULE_EXAMPLES['dandelion++']), '--pf', '0.3'];
  const { stdout, stderr } = anonscope('compare', ...ON, ...rules, '--versus', 'set.pf=0.5');
  expect(stdout).toContain('0.9 → 0.5');
  expect(stderr).toContain('use --set pf=VALUE');
});

test('a list in place of the rule file is called a list', () => {
  expect(anonscope('rules', saved([])).stderr).toContain('must be an object, not a list.');
});

test('node and linked take a rule file', () => {
  const rules = ['--scheme-file', saved(RULE_EXAMPLES['visible-counter'])];
  expect(anonscope('linked', ...ON, ...rules, '--trials', '10').stdout).toContain(
    'Visible hop counter',
  );
  const [{ observations }] = anonscopeJson('analyze', ...ON, ...rules, '--observations');
  const { predecessor } = observations.find(({ phase }) => phase === '1');
  const [{ named }] = anonscopeJson('node', ...ON, ...rules, '--node', predecessor);
  expect(named).toBeGreaterThan(0);
});

test.each([
  [['--scheme', 'clover', '--set', 'q=0.1'], 'Clover has no parameter called "q", only p.'],
  [['--scheme', 'clover', '--set', 'p=2'], '--set p must be a number from 0 to 1'],
  [['--scheme', 'clover', '--set', 'p'], '--set takes NAME=VALUE'],
  [['--scheme', 'dandelion', '--set', 'pf=0.1'], '--set is for the parameters of a rule file'],
  [['--scheme', 'rules'], 'needs a rule file'],
  [['--scheme-file', 'nowhere.json'], 'nowhere.json does not exist'],
])('%j is refused', (flags, message) => {
  expect(anonscope('analyze', ...ON, ...flags)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test('a fatal mistake stops the run, and a rule that can never match is pointed out', () => {
  const run = (rules) => anonscope('analyze', ...ON, '--scheme-file', saved(fileOf(rules)));
  expect(run([{ moves: [{ chance: 1.2, to: 'peer' }] }])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Rule 1, move 1'),
  });
  expect(run([{ phase: 'typo', moves: [] }])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('Nothing sets the phase "typo"'),
  });
});

test("an example's name will do for a rule file", () => {
  const [named, copied] = ['onion', saved(RULE_EXAMPLES.onion)].map(
    (file) => anonscopeJson('analyze', ...ON, '--scheme-file', file)[0],
  );
  expect(named).toEqual(copied);
  expect(anonscope('analyze', ...ON, '--scheme-file', 'onoin').stderr).toContain(
    'or name an example: clover,',
  );
});

test('a repeated key and an unused parameter are warned of, and the rules still run', () => {
  const text = `{"anonscope": "scheme", "version": 1, "description": "{\\"to\\": 1, \\"to\\": 2",
    "parameters": {"p": {"default": 0.5}, "q": {"default": 0.5}},
    "rules": [{"moves": [{"chance": "p", "to": "peer",
      "to": "outbound"}, {"to": "broadcast"}]}]}`;
  const path = scratchFile('twice.json', text);
  for (const command of [['rules'], ['analyze', ...ON, '--scheme-file']]) {
    const { stderr, status } = anonscope(...command, path);
    expect(status).toBe(0);
    expect(stderr.trim().split('\n')).toEqual([
      expect.stringContaining('line 4: "to" is given twice'),
      expect.stringContaining('No move has the parameter "q"'),
    ]);
  }
});
