import { expect, test } from 'vitest';
import { anonscope, anonscopeJson, scratchFile } from '../support/cli';

const WITH_FEES = ['compare', '--generate', 'balanced:20:4', '--versus'];

test.each([
  ['wallets=5', 'Wallets: 0 → 5'],
  ['sybils=1', 'Sybils: 0 → 1'],
])('%s is not taken for another network', (change, line) => {
  const [{ changed }] = anonscopeJson(...WITH_FEES, change);
  expect(changed).toContain(line);
  expect(changed.join()).not.toContain('Network');
});

test('scenarios that differ in an added channel say which', () => {
  const adding = (between) =>
    scratchFile(
      'ring.anonscope.json',
      JSON.stringify({
        ...{ anonscope: 'scenario', version: 2, network: { kind: 'generated', spec: 'ring:6' } },
        additions: [{ kind: 'channel', between }],
      }),
    );
  const [{ changed }] = anonscopeJson(
    'compare',
    adding(['0', '2']),
    '--versus',
    adding(['0', '3']),
  );
  expect(changed).toEqual(['Added: a channel between 0 and 2 → a channel between 0 and 3']);
});

test('a comparison says what each side assumes, and what Automatic chose', () => {
  expect(anonscope(...WITH_FEES, 'about=recipient').stdout).toMatch(
    /\nBefore: .*10,000 sat and routes as LND does.*fees\.\nAfter: .*sees the timelock, unpadded\.\n/,
  );
  const [{ before, after }] = anonscopeJson(...WITH_FEES, 'about=recipient', 'cost=eclair');
  expect(before.automaticCost).toBe('lnd');
  expect(after.automaticCost).toBeUndefined();
  expect(after).toMatchObject({ automaticTimelock: 'seen', automaticPadding: 200 });
  const [{ assumes }] = anonscopeJson(...WITH_FEES, 'adversaries=degree:2');
  expect(assumes).toEqual([expect.stringMatching(/^Assumes that everyone pays/)]);
});

test('a comparison of a recipient with a sender says so', () => {
  const flags = ['--generate', 'ring:6', '--about', 'recipient', '--versus', 'scheme=crowds'];
  expect(anonscopeJson('compare', ...flags)[0].differences).toContain(
    'The first side seeks the recipient, and the second the sender.',
  );
});

test('a comparison with diffusion says which of its two mean entropies to trust', () => {
  const asked = [
    '--generate',
    'k-out:30:3',
    '--scheme',
    'dandelion++',
    '--adversaries',
    'degree:3',
  ];
  const remarksAgainst = (scheme) =>
    anonscopeJson('compare', ...asked, '--versus', `scheme=${scheme}`)[0].differences.join(' ');
  expect(remarksAgainst('diffusion')).toContain('Diffusion: The overall entropy is the closer');
  expect(remarksAgainst('dandelion')).not.toContain('closer');
});
