import { expect, test } from 'vitest';
import { anonscope, anonscopeJson, scratchFile } from '../support/cli';

const file = () => scratchFile('me.csv', 'me,spy\nspy,a\nspy,b\na,b\nb,c\nc,d\nd,a\n');

test('--alone, --peers and --pays answer for one node', () => {
  const [report] = anonscopeJson(
    'node',
    file(),
    '--node',
    'me',
    '--peers',
    '--alone',
    '--pays',
    'c, spy',
  );
  const everything = { intercepted: 1, named: 1, suspicion: 1 };
  expect(report.adversaries).toEqual(['spy']);
  expect(report.alone.ranked[0]).toEqual({ node: 'spy', ...everything });
  expect(report.pays).toEqual([
    { node: 'c', figures: everything },
    { node: 'spy', figures: { intercepted: 0, named: 0, suspicion: 0 }, takenAsHonest: true },
  ]);
});

test("a saved scenario's wallet and payees are used, unless another node is named", () => {
  const saved = scratchFile(
    'mine.anonscope.json',
    JSON.stringify({
      ...{ anonscope: 'scenario', version: 2, network: { kind: 'teaching', name: 'towns' } },
      additions: [{ kind: 'wallet', host: 'Ada' }],
      focus: { view: 'node', myNode: { id: 'wallet:Ada', name: 'A wallet at Ada' }, pays: ['Ada'] },
    }),
  );
  const unseen = { intercepted: 0, named: 0, suspicion: 0 };
  expect(anonscopeJson('node', saved)[0]).toMatchObject({
    node: 'wallet:Ada',
    pays: [{ node: 'Ada', figures: unseen }],
  });
  expect(anonscope('node', saved).stdout).toMatch(/^The wallet's provider, Ada,/);
  expect(anonscopeJson('node', saved, '--node', 'Ada')[0].pays).toBeUndefined();
  expect(anonscope('node', saved, '--scheme', 'dandelion').stderr).toMatch(
    /wallet at Ada is left out: wallets belong to Lightning.*Go back to it/s,
  );
});

test('a wallet whose provider is an adversary is told what the others learn', () => {
  const flags = ['node', file(), '--wallet-of', 'me', '--adversaries'];
  const [report] = anonscopeJson(...flags, 'me,spy');
  expect(report.suspicion).toBeCloseTo(1);
  // It pays me, a, b, c and d. All but the first pass the spy, and could as well be from me.
  expect(report.withoutProvider.intercepted).toBeCloseTo(0.8);
  expect(report.withoutProvider.suspicion).toBeCloseTo(0.4);
  expect(anonscope(...flags, 'me,spy').stdout).toContain('Without it, the others see 80%');
  expect(anonscopeJson(...flags, 'spy')[0].withoutProvider).toBeUndefined();
});

test("a node's simulated figures say so, and its exact ones do not", () => {
  const flags = ['node', file(), '--node', 'c', '--adversaries', 'spy'];
  expect(anonscopeJson(...flags, '--scheme', 'diffusion')[0].simulated).toBe(true);
  expect(anonscope(...flags, '--scheme', 'diffusion').stdout).toContain('figures are estimates');
  expect(anonscopeJson(...flags, '--scheme', 'dandelion++')[0].simulated).toBeUndefined();
});

test.each([
  [['--node', 'phoenix'], /No node has.*--wallet-of/],
  [['--node', 'me', '--pays', 'nobody'], /No node has the id or alias "nobody"/],
  [['--node', 'me', '--pays', ','], /--pays takes 1 to 50/],
  [['--node', 'me', '--pays', 'a', '--scheme', 'dandelion'], /belong to Lightning/],
  [['--node', 'me', '--clients'], /needs a network with fee policies/],
  [['--node', 'me', '--peers', '--adversaries', 'a'], /not both/],
])('node %j is refused', (flags, message) => {
  expect(anonscope('node', file(), ...flags).stderr).toMatch(message);
});
