import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import cases from '../known-answers/vida.json';
import { anonscope, anonscopeJson, scratchFile } from '../support/cli';
import { expectNear } from './support';

describe('exact answers', () => {
  test.each(cases)('$name', ({ model, prior, target, rounds, expected }) => {
    const file = scratchFile('trace.json', JSON.stringify({ rounds }));
    const flags = ['--attack', model, '--prior', `${prior}`, '--samples', '200000', '--marginals'];
    const [{ links, profiles }] = anonscopeJson(
      'disclose',
      file,
      ...flags,
      ...(target ? ['--target', target] : []),
    );
    expectNear({ links, profiles }, expected, 0.02);
  });

  test('a given prior is sampled closely without --samples', () => {
    const [{ model, prior, target, rounds, expected }] = cases;
    const file = scratchFile('trace.json', JSON.stringify({ rounds }));
    const flags = ['--attack', model, '--prior', `${prior}`, '--target', target, '--marginals'];
    const [{ links, profiles }] = anonscopeJson('disclose', file, ...flags);
    expectNear({ links, profiles }, expected, 0.006);
  });
});

test('a baseline guesses each message to the target, with no probability', () => {
  const csv = 'round,sender,receiver\n0,a,x\n0,b,y\n1,a,z\n1,c,x\n2,b,y\n2,c,z\n';
  const file = scratchFile('trace.csv', csv);
  const [{ guesses }] = anonscopeJson('disclose', file, '--attack', 'sda', '--target', 'x');
  expect(guesses).toMatchObject([
    { round: 0, output: 0, sender: 'a', probability: null },
    { round: 1, output: 1, sender: 'a', probability: null },
  ]);
});

test('a saved simulation gives the same result, and is never overwritten', () => {
  const file = `${scratchFile('trace')}.json`;
  const mix = ['--mix', 'pool', '--rounds', '12', '--samples', '200'];
  const simulated = anonscopeJson('disclose', ...mix, '--save-trace', file);
  expect(anonscopeJson('disclose', file, '--samples', '200', '--workers', '1')).toEqual(simulated);
  const saved = readFileSync(file, 'utf8');
  expect(anonscope('disclose', '--save-trace', file).stderr).toContain('already exists');
  expect(readFileSync(file, 'utf8')).toBe(saved);
});

test('people get predicted and actual success', () => {
  expect(anonscope('disclose', '--attack', 'red-blue').stdout).toMatch(
    /Predicted success +[\d.]+%\nActual success +[\d.]+% \(95% interval/,
  );
});

test('an unequal round is named as in the file', () => {
  const file = scratchFile('trace.csv', 'round,sender,receiver\n7,a,x\n9,a,y\n9,b,\n');
  const { status, stderr } = anonscope('disclose', file);
  expect(status).toBe(1);
  expect(stderr).toMatch(/^anonscope: Round 9 has 2 senders and 1 receiver\.[^\n]*\n$/);
});

test('a trace without contacts lists none, and says so', () => {
  const flags = ['disclose', '--strangers', '100%', '--sender-skew', '1.5', '--rounds', '200'];
  const { stdout } = anonscope(...flags);
  expect(stdout).toContain('there is no clear sign of lasting contacts');
  expect(stdout).toMatch(/By activity alone +[\d.]+%/);
  expect(stdout).not.toContain('Expected messages');
  expect(anonscopeJson(...flags)).toMatchObject([{ nothingToFind: true, contacts: [] }]);
});

test('--compare sets the attacks side by side', () => {
  expect(anonscope('disclose', '--compare').stdout).toMatch(/On unseen rounds\nBlack-box .*\nSDA /);
  const [{ comparison }] = anonscopeJson('disclose', '--compare', '--attack', 'red-blue');
  expect(comparison.heldOutRounds).toBe(12);
  expect(comparison.attacks).toHaveLength(6);
  expect(comparison.attacks[0]).toMatchObject({
    attack: 'red-blue',
    agreesWith: { 'red-blue': 1 },
  });
});
