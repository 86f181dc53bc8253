import { expect, test } from 'vitest';
import { refuseStaleBuild } from '../../scripts/staleBuild.js';
import { DEFAULT_MEASUREMENT } from '../../src/engine/sweeps/measurement';
import { panelsNamed } from '../../src/engine/sweeps/presets';
import { cellsOf } from '../../src/engine/sweeps/sweep';
import { sweepFromJson, sweepToJson } from '../../src/engine/sweeps/sweepJson';
import { anonscope, anonscopeJson } from '../support/cli';

refuseStaleBuild();
const { generate, sweep: runSweep } = await import(
  new URL('../../dist/library/node.js', import.meta.url).href
);

const words = (text) => text.split(' ');
const POOLED = words('--generate k-out:20:3 --adversaries random:10% --placements 2');
const STEMS = [...POOLED, '--scheme', 'dandelion++'];

test('pooled placements get the overall figures when asked, and a sweep gets the same ones unless told not to', () => {
  const sweep = (...more) => anonscopeJson('sweep', ...STEMS, '--vary', 'pf=0.5,0.9', ...more);
  expect(anonscopeJson('analyze', ...STEMS)[0]).not.toHaveProperty('overall');
  expect(sweep('--lead', 'intercepted')[1]).not.toHaveProperty('overall');
  const [{ overall }] = anonscopeJson('analyze', ...STEMS, '--overall');
  expect(overall.simulated).toBe(true);
  const [quick, whole] = [sweep('--lead', 'intercepted')[1], sweep()[1]];
  expect(whole).toEqual({ ...quick, overall, settings: { ...quick.settings, lead: 'overall' } });
});

test('a sweep leads with them when the intercepted shares differ', () => {
  const table = (...flags) => anonscope('sweep', ...flags).stdout;
  expect(table(...POOLED, '--vary', 'scheme=diffusion,dandelion++')).toMatch(
    /^Scheme +Overall entropy +Overall best guess +Intercepted/m,
  );
  expect(table(...STEMS, '--vary', 'broadcast=diffusion,unseen')).toMatch(
    /stem +Intercepted .* Overall entropy\n.*overall figures simulated\n.*bits\)\n/,
  );
  const byPf = [...STEMS, '--vary', 'pf=0.5,0.9', '--broadcast', 'unseen'];
  expect(table(...byPf)).toMatch(/^Forwarding probability +Overall entropy/m);
  expect(table(...byPf, '--lead', 'auto')).toContain('Add --overall to compare them.');
});

test('every box is final before any broadcast is simulated', async () => {
  const events = [];
  const cells = await runSweep(await generate('k-out:20:3'), {
    scheme: 'dandelion++',
    vary: 'count=1,2,4',
    workers: 2,
    onProgress: ({ doing }) => doing.includes('counting all') && events.push('counting'),
    onExact: (early) => events.push(early),
  });
  const [early, ...later] = events;
  expect(early).toEqual(cells.map(({ overall: _, ...exact }) => exact));
  const alone = words('analyze --generate k-out:20:3 --scheme dandelion++ --adversaries degree:2');
  expect(cells[1].overall).toEqual(anonscopeJson(...alone)[0].overall);
  expect(new Set(later)).toEqual(new Set(['counting']));
  expect(cells.every(({ overall }) => overall.margins.entropyBits > 0)).toBe(true);
});

test('presets and stored sweeps keep the figure that they led with', async () => {
  const leadsOf = (sweep) => [...new Set(cellsOf(sweep).map(({ options }) => options.lead))];
  expect(panelsNamed('7').flatMap(({ sweep }) => leadsOf(sweep))).toEqual(['auto', 'auto']);
  const own = { ...DEFAULT_MEASUREMENT, axis: { name: 'count', values: [1, 2] }, series: null };
  const stored = sweepToJson(own);
  expect(leadsOf(await sweepFromJson(stored))).toEqual(['overall']);
  const { scenario, axis } = stored;
  const base = { measure: 'entropy', network: 'ring:9', adversaries: scenario.adversaries };
  for (const older of [
    { anonscope: 'sweep', version: 1, base, axis },
    { ...stored, options: { lead: 'auto' } },
  ])
    expect(leadsOf(await sweepFromJson(older))).toEqual(['auto']);
});

test('a simulated figure has its margin in every report', () => {
  const flags = words('--generate k-out:20:3 --scheme dandelion++');
  const margins = /±0\.\d%.*±0\.0\d bit|±0\.0\d bit.*±0\.\d%/s;
  expect(anonscope('analyze', ...flags).stdout).toMatch(margins);
  expect(anonscope('sweep', ...flags, '--vary', 'pf=0.5').stdout).toMatch(margins);
  expect(anonscope('sweep', ...flags, '--vary', 'pf=0.5', '--csv').stdout).toContain(
    '"Overall entropy, 95% low"',
  );
  expect(anonscope('compare', ...flags, '--versus', 'pf=0.5').stdout).toMatch(margins);
  expect(anonscope('analyze', ...flags, '--broadcast', 'unseen').stdout).not.toContain('±');
});
