import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { lackOfContacts } from '../../src/report/results/disclosure';
import cases from '../known-answers/vida.json';
import { anonscope, anonscopeJson, scratchFile } from '../support/cli';
import { expectNear, roundsOf } from './support';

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

test('chains that disagree cast doubt on single messages, not on the prediction', () => {
  const flags = ['disclose', '--prior', '1', '--samples', '2'];
  expect(anonscope(...flags).stdout).toContain(
    'single messages’ probabilities are too high. The prediction allows for that.',
  );
  const [{ predicted, guesses }] = anonscopeJson(...flags);
  const stated = guesses.reduce((total, { probability }) => total + probability, 0);
  expect(predicted).toBeLessThan(stated / guesses.length - 0.01);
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

test.each([
  [0.6, ['bursts'], 'no clear sign of lasting contacts, but bursts give messages away'],
  [0.6, ['hours', 'followUps'], 'lasting contacts, but follow-ups give messages away'],
  [0.6, ['followUps', 'bursts'], 'lasting contacts, but bursts and follow-ups give messages away'],
  [0.6, ['hours'], 'hints to guess from, but no proof of lasting contacts'],
  [0.22, ['bursts'], 'no clear sign of lasting contacts'],
])('with no contacts, %d predicted and %j, the answer ends "%s"', (predicted, allowances, end) => {
  const words = lackOfContacts({ predicted, allowances, activityOnly: { predicted: 0.2 } });
  expect(words.slice(-end.length)).toBe(end);
});

test('--compare sets the attacks side by side', () => {
  expect(anonscope('disclose', '--compare').stdout).toMatch(
    /Actual +On unseen rounds \(bits\)\nBlack-box .*\nSDA /,
  );
  const [{ comparison }] = anonscopeJson('disclose', '--compare', '--attack', 'red-blue');
  expect(comparison.heldOutRounds).toBe(12);
  expect(comparison.attacks).toHaveLength(6);
  expect(comparison.attacks[0]).toMatchObject({
    attack: 'red-blue',
    agreesWith: { 'red-blue': 1 },
  });
});

test('--compare has no Actual column without the truth', () => {
  const file = scratchFile('trace.csv', 'round,sender,receiver\n0,a,x\n1,b,y\n');
  expect(anonscope('disclose', file, '--compare').stdout).toMatch(/Predicted +On unseen rounds/);
});

test('a flag for simulations is refused beside a trace', () => {
  const { stderr } = anonscope('disclose', 'mine.json', '--strangers', '50%');
  expect(stderr).toContain('Leave out either that flag or mine.json.');
});

test('a sweep by rounds says that it counts twins, in its table alone', () => {
  const sweep = (flags) =>
    anonscope(
      ...`sweep --measure disclosure --attack sda --traces 1 --scored all ${flags}`.split(' '),
    ).stdout;
  for (const axis of ['rounds=4,8', 'observed-rounds=4,8'])
    expect(sweep(`--vary ${axis}`)).toMatch(/\n8 .*\nIn brackets.*\nThese count twins/);
  for (const flags of ['--vary rounds=4,8 --csv', '--vary contacts=2,3 --rounds 8'])
    expect(sweep(flags)).toMatch(/^(?!.*twins).*Traced correctly/s);
});

test('--compare says that one round is too few to hide any', () => {
  const file = scratchFile('trace.csv', 'round,sender,receiver\n0,a,x\n0,b,y\n');
  for (const flags of [[], ['--target', 'x']]) {
    const { stdout } = anonscope('disclose', file, '--compare', ...flags);
    expect(stdout).toContain('There are too few rounds to hide any and forecast them.');
    expect(stdout).not.toMatch(/hidden|On unseen rounds/);
  }
  expect(anonscopeJson('disclose', file, '--compare')[0].comparison.heldOutRounds).toBe(0);
});

test('a baseline without the truth points to the comparison', () => {
  const file = scratchFile('trace.csv', 'round,sender,receiver\n0,a,x\n0,b,y\n1,a,x\n1,c,z\n');
  expect(anonscope('disclose', file, '--attack', 'sda').stdout).toContain('use --compare.');
  for (const flags of [[file, '--attack', 'sda', '--compare'], [file], ['--attack', 'sda']])
    expect(anonscope('disclose', ...flags).stdout).not.toContain('--compare');
});

test('the number of contacts is labelled as learned, unless it was assumed', () => {
  for (const flags of [[], ['--assumed-contacts', 'auto']])
    expect(anonscope('disclose', ...flags).stdout).toMatch(
      /\nLearned contacts +[\d.]+ for a sender/,
    );
  expect(anonscope('disclose', '--assumed-contacts', '3').stdout).toMatch(/Assumed contacts +3\n/);
});

test('assumed contacts come with a caution, even without the truth', () => {
  const file = scratchFile('trace.csv', 'round,sender,receiver\n0,a,x\n0,b,y\n');
  const answer = (...flags) => anonscope('disclose', file, ...flags).stdout;
  expect(answer('--assumed-contacts', '2')).toMatch(/assume 2 contacts each.*default.*learns/);
  expect(answer()).not.toContain('figures assume');
  expect(answer('--assumed-contacts', '2', '--attack', 'sda')).not.toContain('figures assume');
});

describe('flags about the prior', () => {
  const run = (flags) =>
    anonscope('disclose', '--rounds', '8', '--samples', '20', '--json', ...flags.split(' '));

  test.each([
    ['--prior 1', '--assumed-contacts 3', '--assumed-contacts is ignored: --prior replaces it'],
    ['--attack sda', '--assumed-contacts 3', '--assumed-contacts is ignored: only red-blue'],
    ['--attack pmda', '--prior 1', '--prior is ignored: only red-blue'],
    ['--attack lsda', '--prior 1 --assumed-contacts 3', '--assumed-contacts and --prior are'],
    ['--attack sda --compare --prior 1', '--assumed-contacts 3', '--prior replaces it'],
  ])('beside %s, %s changes nothing and gets a note', (used, unused, note) => {
    const [plain, noted] = [run(used), run(`${used} ${unused}`)];
    expect(plain.stderr).toBe('');
    expect(noted).toMatchObject({ status: 0, stdout: plain.stdout });
    expect(noted.stderr.trimEnd().split('\n')).toEqual([expect.stringContaining(note)]);
  });

  test('auto gets no note', () => {
    expect(run('--prior auto --assumed-contacts 3').stderr).toBe('');
    expect(run('--attack sda --assumed-contacts auto').stderr).toBe('');
  });
});

test('the answer says what it allowed for, and nothing where it allowed for nothing', () => {
  const rounds = roundsOf({ rounds: 100, agents: 6, answers: { chance: 0.9, wait: 1 } });
  const file = scratchFile('desk.json', JSON.stringify({ rounds }));
  expect(anonscope('disclose', file).stdout).toMatch(/Allowed for +answers/);
  expect(anonscopeJson('disclose', file)[0].allowances).toEqual(['answers']);
  expect(anonscope('disclose').stdout).not.toContain('Allowed for');
});
