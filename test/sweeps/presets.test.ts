import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { compareClaims } from '../../src/engine/sweeps/claims';
import { PRESETS } from '../../src/engine/sweeps/presets';
import { describeSweep, titleOf } from '../../src/engine/sweeps/report';
import { cellsOf, checkSweep } from '../../src/engine/sweeps/sweep';
import { sweepFromJson, sweepToJson } from '../../src/engine/sweeps/sweepJson';
import { withValues } from '../../src/engine/sweeps/variables';
import { LIGHT } from '../../src/report/figures/palette';
import { sweepPanels } from '../../src/report/figures/sweepPanels';
import { open, run } from './support';

const named = (name) => PRESETS.find((preset) => preset.name === name);
const changed = (sweep, values) => ({ ...sweep, base: withValues(sweep.base, values) });

/** A small network of the same kind; a generated one stands in for a snapshot. */
const openSmall = (name, seed) =>
  open(name.includes(':') ? name.replace(/:\d+/, ':60') : 'balanced:60:5', seed);

test.each(PRESETS)('$name is valid, runs at reduced size and is drawn', async (preset) => {
  expect(checkSweep(preset.sweep)).toEqual(preset.sweep);
  expect(sweepFromJson(JSON.parse(JSON.stringify(sweepToJson(preset.sweep))))).toEqual(
    preset.sweep,
  );
  const claimed = new Set(compareClaims(preset, preset.sweep, []).map(({ claim }) => claim));
  expect([...claimed]).toEqual(preset.claims);

  const isMix = preset.sweep.base.measure === 'disclosure';
  const smaller = isMix ? { users: 8, contacts: 2, roundSize: 3, traces: 1 } : { placements: 2 };
  const sweep = changed(preset.sweep, smaller);
  const outcomes = await run(sweep, { open: openSmall });
  expect(outcomes.map(({ status, error }) => error ?? status)).toEqual(
    cellsOf(sweep).map(() => 'done'),
  );
  const comparisons = compareClaims(preset, sweep, outcomes);
  if (!isMix) for (const { ours } of comparisons) expect(ours).toMatch(/\d/);
  for (const { draw } of sweepPanels({ preset, sweep, outcomes, comparisons })) {
    const svg = renderToStaticMarkup(
      draw({ width: 800, height: 500, fontSize: 14, palette: LIGHT }),
    );
    expect(svg).toMatch(/<title>[^<]*\d%/);
    expect(svg).not.toMatch(/NaN|undefined/);
  }
});

test('a claim is compared only while the settings are still those of the paper', () => {
  const preset = named('7a');
  const places = (values) =>
    compareClaims(preset, changed(preset.sweep, values), []).map(({ index }) => index);
  expect(places({ placements: 5, seed: 9 })).toEqual([2, 3, 3]);
  expect(places({ pf: 0.5 })).toEqual([-1, -1, -1]);
  expect(places({ nodes: 50 })).toEqual([-1, -1, -1]);
});

test('a title and a caption stay true of a changed preset', () => {
  const preset = named('6b');
  expect(titleOf(preset, changed(preset.sweep, { scheme: 'monero' }))).toBe('Entropy by nodes');
  const caption = describeSweep(changed(preset.sweep, { seed: 12345, unplaced: 0.1 }));
  for (const part of ['k-out', 'Seed: 12345', 'place: 10%', 'Hop limit: 11', 'Placements: 1,000']) {
    expect(caption).toContain(part);
  }
  expect(caption).not.toContain('Nodes: ');
  const axis = { name: 'network', values: ['towns', 'ring:9'] };
  expect(describeSweep({ ...preset.sweep, axis })).not.toMatch(/Network|Nodes: /);
});

test("the paper's 71.5% and 5 bits at 20% of adversaries are found", async () => {
  const atFifth = async (name) => {
    const axis = { name: 'share', values: [0.2] };
    return (await run({ ...changed(named(name).sweep, { placements: 20 }), axis })).at(-1).analysis;
  };
  expect((await atFifth('7a')).intercepted).toBeCloseTo(0.715, 1);
  expect(Math.abs((await atFifth('7b')).entropy.median - 5.1)).toBeLessThan(0.2);
});
