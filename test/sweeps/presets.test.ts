import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { withValues } from '../../src/engine/sweeps/inputs';
import { PRESETS } from '../../src/engine/sweeps/presets';
import { cellsOf, checkSweep } from '../../src/engine/sweeps/sweep';
import { sweepFromJson, sweepToJson } from '../../src/engine/sweeps/sweepJson';
import { EXPORT_CANVAS } from '../../src/report/figures/Figure';
import { sweepPanels } from '../../src/report/figures/sweepPanels';
import { compareClaims } from '../../src/report/sweeps/claims';
import { findingsOf } from '../../src/report/sweeps/findings';
import { open, run } from './support';

const named = (name) => PRESETS.find((preset) => preset.name === name);

/** A small network of the same kind; a generated one stands in for a snapshot. */
const openSmall = ({ spec = 'balanced:60:5' }, seed) =>
  open({ kind: 'generated', spec: spec.replace(/:\d+/, ':60') }, seed);

const READINGS = {
  intercepted: ({ analysis }) => 100 * analysis.intercepted,
  q1: ({ analysis }) => analysis.entropy.q1,
  median: ({ analysis }) => analysis.entropy.median,
  mean: ({ analysis }) => analysis.entropy.mean,
  firstSpyRecall: ({ analysis }) => 100 * analysis.firstSpyRecall,
  firstSpyPrecision: ({ analysis }) => 100 * analysis.firstSpyPrecision,
  degreeOfAnonymity: ({ analysis }) => analysis.entropy.mean / Math.log2(analysis.honest),
  accuracy: ({ learning }) => 100 * learning.accuracy,
  actual: ({ success }) => 100 * success.actual,
};

test.each(PRESETS)('$name is valid, runs at reduced size and is drawn', async (given) => {
  expect(checkSweep(given.sweep)).toEqual(given.sweep);
  expect(await sweepFromJson(JSON.parse(JSON.stringify(sweepToJson(given.sweep))))).toEqual(
    given.sweep,
  );
  expect(given.sweep.scenario.settings).toMatchObject({ cost: 'paper-or-weight', amount: 1 });

  const isMix = given.sweep.measure === 'disclosure';
  const smaller = isMix ? { users: 8, contacts: 2, roundSize: 3, traces: 1 } : { placements: 2 };
  // Simulated broadcasts take as long on a small network as on a large one.
  const quick =
    given.sweep.scenario.settings.redraw === 'yes'
      ? { placements: 1, broadcast: 'unseen', lead: 'intercepted' }
      : {};
  const preset = { ...given, sweep: withValues(given.sweep, { ...smaller, ...quick }) };
  const outcomes = await run(preset.sweep, { open: openSmall });
  const findings = findingsOf(preset, preset.sweep, outcomes);
  const { cells, comparisons } = findings;
  expect(outcomes.map(({ status, error }) => error ?? status)).toEqual(cells.map(() => 'done'));

  // Each claim stands beside the statistic that it names, in the cell that it names.
  expect([...new Set(comparisons.map(({ claim }) => claim))]).toEqual(preset.claims);
  for (const { claim, index, ours } of comparisons) {
    const { at, outcome } = cells[index];
    expect({ ...at, network: at.network?.name }).toMatchObject(claim.at);
    expect(Math.abs(Number.parseFloat(ours) - READINGS[claim.statistic](outcome))).toBeLessThan(
      0.051,
    );
  }
  const [main, ...others] = sweepPanels(findings).map(({ draw }) =>
    renderToStaticMarkup(draw(EXPORT_CANVAS)),
  );
  expect(main.match(/<title>[^<]*(\d%|: 0\.\d{3})/g)).toHaveLength(cells.length);
  expect([main, ...others].join()).not.toMatch(/NaN|undefined/);
});

test('a claim is compared only while the settings are still those of the paper', () => {
  const preset = named('7a');
  const places = (values) =>
    compareClaims(preset, withValues(preset.sweep, values), []).map(({ index }) => index);
  expect(places({ placements: 5, seed: 9 })).toEqual([2, 3, 3]);
  expect(places({ pf: 0.5 })).toEqual([-1, -1, -1]);
  expect(places({ nodes: 50 })).toEqual([-1, -1, -1]);
});

const along = (name, values) => ({ axis: { name, values } });

test.each([
  ['6b', { seed: 2, placements: 5 }, {}, 'Dandelion++ by network size'],
  ['8', { network: 'ln-2019' }, {}, 'Lightning by share of top nodes'],
  ['6b', { scheme: 'monero' }, {}, 'Entropy by nodes'],
  [
    '8',
    {},
    { series: { name: 'strategy', values: ['random'] } },
    'Entropy by share of adversaries',
  ],
  ['9', {}, along('routes', [1, 2]), 'Entropy by routes to draw from'],
  ['10', {}, along('network', [{ kind: 'teaching', name: 'towns' }]), 'Entropy by network'],
  ['12', { strategy: 'random' }, {}, expect.stringMatching(/^Entropy by .*degree/)],
  ['vida-3', {}, { series: null }, 'Messages traced by rounds'],
])('the title of %s with %j and %j is true of it', (name, values, axes, title) => {
  const preset = named(name);
  const sweep = { ...withValues(preset.sweep, values), ...axes };
  const findings = findingsOf(preset, sweep, []);
  expect(findings.title).toEqual(title);
  expect(findings.source).toBe(title === preset.title ? preset.source : null);
});

test('a caption stays true of a changed preset', () => {
  const { sweep } = named('6b');
  const { caption } = findingsOf(null, withValues(sweep, { seed: 12345, unplaced: 0.1 }), []);
  for (const part of ['k-out', 'Seed: 12345', 'place: 10%', 'Hop limit: 11', 'Placements: 1,000']) {
    expect(caption).toContain(part);
  }
  expect(caption).not.toContain('Nodes: ');
  const listed = checkSweep({ ...sweep, ...along('network', ['towns', 'ring:9']) });
  expect(findingsOf(null, listed, []).caption).not.toMatch(/Network|Nodes: /);
});

const atFifth = async (name, placements) => {
  const sweep = { ...withValues(named(name).sweep, { placements }), ...along('share', [0.2]) };
  expect(cellsOf(sweep).at(-1).scenario.settings.pf).toBe(0.9);
  return (await run(sweep)).map(({ analysis }) => analysis);
};

test("figure 7a intercepts the paper's 71.5% at 20% of adversaries", async () => {
  // On a ring a stem is seen if it survives the run of honest nodes that lies ahead of its sender.
  let [expected, stillHonest] = [0, 1];
  for (let relays = 0; relays < 800; relays++) {
    const isAdversary = 200 / (999 - relays);
    expected += stillHonest * isAdversary * 0.9 ** relays;
    stillHonest *= 1 - isAdversary;
  }
  expect(expected).toBeCloseTo(0.715, 3);
  // One placement strays by about 1.7 points, so 1,000 stray by 0.055; this allows three times that.
  const [{ intercepted, entropy }] = await atFifth('7a', 1000);
  expect(Math.abs(intercepted - expected)).toBeLessThan(0.0017);
  expect(entropy.median).toBeLessThan(3);
});

test('figure 7b agrees with a separate simulation, exact and cut at 11 edges', async () => {
  // Those figures rest on few placements, and are good to 0.2 bits and 1.5 points.
  const [exact, cut] = await atFifth('7b', 10);
  expect(Math.abs(exact.entropy.median - 5.25)).toBeLessThan(0.2);
  expect(Math.abs(cut.entropy.median - 5.1)).toBeLessThan(0.2);
  expect(Math.abs(exact.intercepted - 0.72)).toBeLessThan(0.015);
  expect(Math.abs(cut.intercepted - 0.695)).toBeLessThan(0.015);
  expect(cut.entropy.median).toBeLessThan(exact.entropy.median);
});
