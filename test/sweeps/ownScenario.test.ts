import { expect, test } from 'vitest';
import { DEFAULT_MIX } from '../../src/engine/mixes/mixScenario';
import { simulateTrace } from '../../src/engine/mixes/traces/simulate';
import { FIRST_SCENARIO } from '../../src/engine/scenario/scenario';
import { factorsOf, keyOf, withValues } from '../../src/engine/sweeps/inputs';
import { sweepOf } from '../../src/engine/sweeps/presets/preset';
import { cellsOf, checkSweep, measurementOf, suggestAxis } from '../../src/engine/sweeps/sweep';
import { sweepFromJson, sweepToJson } from '../../src/engine/sweeps/sweepJson';
import { disclose } from '../../src/workers/jobs/disclose';
import { createLocalPool } from '../support/localPool';
import { exported, line, run } from './support';

const own = (change, name, values, measure = 'entropy') =>
  checkSweep({
    ...measurementOf({ ...FIRST_SCENARIO, ...change }),
    measure,
    axis: { name, values },
    series: null,
  });

const mixWith = (settings, trace = null) => ({
  mix: { settings: { ...DEFAULT_MIX.settings, attack: 'sda', ...settings }, trace },
});
const IMPORTED = {
  name: 'mine.csv',
  trace: simulateTrace({ ...DEFAULT_MIX.settings, users: 9, roundSize: 3, rounds: 40, seed: 77 }),
};

test('a sweep by rounds does not stop at the round that Mixes was showing', async () => {
  const sweep = own(mixWith({ observedRounds: 3 }), 'rounds', [30, 60, 120], 'disclosure');
  const { rows } = await exported(withValues(sweep, { scored: 'all', traces: 2 }));
  expect(rows.map((row) => row.Messages)).toEqual([2 * 4 * 30, 2 * 4 * 60, 2 * 4 * 120]);
});

test('a limit on the rounds observed is in the caption, the table and the key', async () => {
  const whole = own(mixWith({}), 'rounds', [30], 'disclosure');
  const limited = withValues(whole, { observedRounds: 3 });
  const { caption, rows } = await exported(limited);
  expect(caption).toContain('Rounds observed: 3.');
  expect(rows[0]['observed-rounds']).toBe(3);
  expect(keyOf(limited)).not.toBe(keyOf(whole));
});

test('a Red-Blue sweep says that it scores the Red messages', async () => {
  const sweep = own(mixWith({ attack: 'red-blue' }, IMPORTED), 'observedRounds', [5], 'disclosure');
  const { caption, rows } = await exported(withValues(sweep, { scored: 'all' }));
  expect(caption).toContain('Messages scored: To the Red receiver.');
  expect(rows[0].scored).toBe('red');
});

test('an imported trace is the one that is attacked', async () => {
  const base = {
    ...measurementOf({ ...FIRST_SCENARIO, ...mixWith({}, IMPORTED) }),
    measure: 'disclosure',
  };
  const axis = suggestAxis(base);
  expect(axis).toEqual({ name: 'observedRounds', values: [3, 5, 10, 20, 40] });
  const { caption, rows } = await exported({ ...base, axis, series: null });
  expect(rows.map((row) => [row.trace, row.Messages])).toEqual(
    [9, 15, 30, 60, 120].map((n) => ['mine.csv', n]),
  );
  const alone = await disclose(createLocalPool(), IMPORTED.trace, base.scenario.mix.settings);
  expect(rows[4]['Traced correctly']).toBe(alone.actual.share);
  expect(caption).toContain('Trace: mine.csv.');
  expect(caption).not.toContain('Users');
  expect(() => own(mixWith({}, IMPORTED), 'rounds', [5], 'disclosure')).toThrow(
    /imported trace.*observed-rounds/,
  );
});

test('a sweep of a trace gives the figure by activity, and says where the trace ends', async () => {
  const { caption, rows } = await exported(
    own(mixWith({}, IMPORTED), 'observedRounds', [10, 500], 'disclosure'),
  );
  expect(caption).toMatch(/500: The trace has only 40 rounds/);
  expect(caption).not.toMatch(/10: The trace/);
  // Each round has three messages, so a guess from its senders is right at least a third of the time.
  for (const row of rows) expect(row['By activity']).toBeGreaterThan(0.33);
  for (const row of rows) expect(row['By activity']).toBeLessThan(row['Traced correctly']);
});

test('a sweep says why a baseline has no figure on a trace without the truth', async () => {
  const blind = { ...IMPORTED, trace: { ...IMPORTED.trace, truth: null } };
  const captionOn = async (trace) =>
    (await exported(own(mixWith({}, trace), 'attack', ['sda', 'black-box'], 'disclosure'))).caption;
  expect(await captionOn(blind)).toContain(' SDA: A baseline predicts nothing');
  expect(await captionOn(IMPORTED)).not.toContain('baseline');
});

test('a trace without the truth has a prediction and no score', async () => {
  const blind = { ...IMPORTED, trace: { ...IMPORTED.trace, truth: null } };
  const [{ success }] = await run(own(mixWith({}, blind), 'attack', ['black-box'], 'disclosure'));
  expect(success).toMatchObject({ actual: null, margin: null, messages: 120 });
  expect(success.predicted).toBeGreaterThan(1 / 3);
});

test.each(['red', 'all'])(
  'the trace that a point opens is the nearest to it, scoring %s',
  async (scored) => {
    const sweep = withValues(own(mixWith({}), 'rounds', [12], 'disclosure'), { scored, traces: 8 });
    const [{ success, typicalTrace }] = await run(sweep);
    const shareAt = async (seed, target) => {
      const settings = { ...cellsOf(sweep)[0].scenario.mix.settings, seed };
      const trace = simulateTrace(settings);
      target ??= scored === 'red' ? trace.suggestedTarget : '';
      if (target && !trace.receiverIds.includes(target)) return [];
      return (await disclose(createLocalPool(), trace, { ...settings, target })).actual.share;
    };
    const all = (await Promise.all([1, 2, 3, 4, 5, 6, 7, 8].map((seed) => shareAt(seed)))).flat();
    const opened = await shareAt(typicalTrace.seed, typicalTrace.target);
    const gap = (share) => Math.abs(share - success.actual);
    expect(gap(opened)).toBe(Math.min(...all.map(gap)));
    expect(typicalTrace).toMatchObject({
      actual: opened,
      lowest: Math.min(...all),
      highest: Math.max(...all),
    });
  },
);

test('a trace without truth has no actual success to be typical of', async () => {
  const blind = { ...IMPORTED, trace: { ...IMPORTED.trace, truth: null } };
  const [{ typicalTrace }] = await run(
    own(mixWith({}, blind), 'observedRounds', [9], 'disclosure'),
  );
  expect(typicalTrace).toEqual({ seed: 1, target: '', actual: null, lowest: null, highest: null });
});

test('the suggested rounds show the default attack learning', async () => {
  const base = { ...measurementOf({ ...FIRST_SCENARIO, mix: DEFAULT_MIX }), measure: 'disclosure' };
  const outcomes = await run({ ...base, axis: suggestAxis(base), series: null });
  expect(outcomes.at(-1).success.actual - outcomes[0].success.actual).toBeGreaterThan(0.2);
});

test('chosen adversaries are named, and a network that lacks them says so', async () => {
  const networks = [line('abcd'), line('abxy'), line('wxyz')];
  const { rows, caption, cells } = await exported(
    own({ adversaries: ['b', 'c'] }, 'network', networks),
  );
  expect(rows.map((row) => [row.adversaries, row.Intercepted])).toEqual([
    ['b,c', 1],
    ['b', 4 / 6],
    ['', null],
  ]);
  expect(rows[1].Status).toBe('done, Adversaries that take no part: c');
  expect(rows[2].Status).toMatch(/has none of the chosen adversaries \(b, c\)/);
  expect(caption).toMatch(
    /Adversaries: b, c\..* edges\.csv \(2\): Adversaries that take no part: c\.$/,
  );
  expect(new Set(cells.map(({ key }) => key)).size).toBe(3);
});

test('what Automatic chose is said for each network', async () => {
  const { remarks, rows } = await exported(own({}, 'network', ['towns', 'balanced:20:4']));
  expect(rows.map((row) => row['automatic-cost'])).toEqual(['weight', 'lnd']);
  expect(remarks).toEqual([
    expect.stringMatching(/^Four towns: .*Edge weights/),
    expect.stringMatching(/^balanced:20:4: .*LND/),
  ]);
});

test('an added channel is in the result, the caption, the table and the key', async () => {
  const plain = { network: line('abcd'), adversaries: ['b'] };
  const additions = [{ kind: 'channel', between: ['a', 'c'] }];
  const known = new Map();
  const before = await exported(own(plain, 'seed', [1]), { known });
  const after = await exported(own({ ...plain, additions }, 'cost', ['hops']), { known });
  expect([before.rows[0].Intercepted, after.rows[0].Intercepted]).toEqual([4 / 6, 0]);
  expect(after.caption).toContain('Added: channel a c.');
  expect(after.rows[0].additions).toBe('channel a c');
  expect(keyOf(own({ ...plain, additions }, 'seed', [1]))).not.toBe(before.cells[0].key);
  const elsewhere = await exported(own({ ...plain, additions }, 'network', [line('abde')]));
  expect(elsewhere.rows[0].Status).toMatch(/Left out.*1 addition/);
});

test.each([
  sweepOf({ network: 'k-out:30:4', scheme: 'dandelion++', count: 3 }, { seed: [1] }),
  sweepOf({ network: 'k-out:30:4', count: 3 }, { probes: [5] }, 'probing'),
  sweepOf(
    { users: 8, contacts: 2, roundSize: 3, traces: 1, attack: 'sda' },
    { rounds: [20] },
    'disclosure',
  ),
])('no setting that the key leaves out changes a result of $measure', async (sweep) => {
  const odd = {
    settings: {
      prior: 'degree',
      entropy: 'min',
      offline: 0.5,
      loops: 'cut',
      maxHops: 2,
      amount: 9e9,
      cost: 'hops',
      routes: 3,
      about: 'recipient',
      placements: 4,
    },
    mix: { poolSize: 9, longestStay: 7, observedRounds: 2, message: 2, truth: 'revealed' },
  };
  const shown = factorsOf(sweep).map(({ name }) => name);
  const hidden = (values) =>
    Object.fromEntries(Object.entries(values).filter(([name]) => !shown.includes(name)));
  const { settings, mix } = sweep.scenario;
  const scenario = {
    ...sweep.scenario,
    settings: { ...settings, ...hidden(odd.settings) },
    mix: { ...mix, settings: { ...mix.settings, ...hidden(odd.mix) } },
  };
  expect(keyOf({ ...sweep, scenario })).toBe(keyOf(sweep));
  expect(await run({ ...sweep, scenario })).toEqual(await run(sweep));
});

test("a stored sweep carries the user's files whole, or by their keys", async () => {
  const [network, other] = [line('abcd'), line('abcde')];
  const additions = [{ kind: 'channel', between: ['a', 'c'] }];
  const sweep = own({ network, additions, ...mixWith({}, IMPORTED) }, 'network', [other, 'ring:5']);
  const stored = (keyOf) => JSON.parse(JSON.stringify(sweepToJson(sweep, keyOf)));
  expect(await sweepFromJson(stored())).toEqual(sweep);

  const files = [network, other, IMPORTED];
  const byKeys = stored((file) => String(files.indexOf(file)));
  expect(JSON.stringify(byKeys)).not.toMatch(/topology|senders/);
  expect(await sweepFromJson(byKeys, async (key) => files[key])).toEqual(sweep);
  const elsewhere = await run(await sweepFromJson(byKeys));
  expect(elsewhere.map(({ status, error }) => error ?? status)).toEqual([
    'edges.csv is not on this device. Open the file again.',
    'done',
  ]);
});

test('a sweep over costs says under which of them the timelock is seen', async () => {
  const settings = { ...FIRST_SCENARIO.settings, about: 'recipient' };
  const network = { kind: 'generated', spec: 'balanced:20:4' };
  const sweep = own({ network, settings }, 'cost', ['paper', 'eclair']);
  const adversaries = { by: 'degree', count: 2 };
  const { remarks, rows } = await exported({
    ...sweep,
    scenario: { ...sweep.scenario, adversaries },
  });
  expect(rows.map((row) => row['automatic-timelock'])).toEqual(['hidden', 'seen']);
  expect(remarks).toEqual([
    expect.stringMatching(/paper.*: The adversary ignores the timelock\.$/),
    expect.stringMatching(/Eclair.*: The adversary sees the timelock, padded by up to 200 blocks/),
  ]);
});

test('a sweep over schemes says where it is the sender after all who is sought', async () => {
  const settings = { ...FIRST_SCENARIO.settings, about: 'recipient', broadcast: 'unseen' };
  const { remarks } = await exported(own({ settings }, 'scheme', ['lightning', 'dandelion']));
  expect(remarks.join(' ')).toMatch(
    /Lightning: The recipient is sought\..*Dandelion: The sender is sought\./,
  );
});

test('an axis of schemes starts with the one under study', () => {
  const settings = { ...FIRST_SCENARIO.settings, scheme: 'clover' };
  const base = measurementOf({ ...FIRST_SCENARIO, settings });
  expect(suggestAxis(base, 'scheme').values).toEqual(['clover', 'dandelion++']);
});
