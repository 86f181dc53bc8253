import { expect, test } from 'vitest';
import { anonscope, anonscopeJson } from '../support/cli';

const words = (text) => text.split(' ');
const POOLED = words('--generate k-out:20:3 --adversaries random:10% --placements 2');
const STEMS = [...POOLED, '--scheme', 'dandelion++'];

test('pooled placements and sweeps get the overall figures only when asked, and the same ones', () => {
  const sweep = (...more) => anonscopeJson('sweep', ...STEMS, '--vary', 'pf=0.5,0.9', ...more);
  expect(anonscopeJson('analyze', ...STEMS)[0]).not.toHaveProperty('overall');
  expect(sweep()[1]).not.toHaveProperty('overall');
  const [{ overall }] = anonscopeJson('analyze', ...STEMS, '--overall');
  expect(overall.simulated).toBe(true);
  expect(sweep('--overall')[1].overall).toEqual(overall);
});

test('a sweep leads with them when the intercepted shares differ', () => {
  const table = (...flags) => anonscope('sweep', ...flags).stdout;
  expect(table(...POOLED, '--vary', 'scheme=diffusion,dandelion++')).toMatch(
    /^Scheme +Overall entropy +Overall best guess +Intercepted/m,
  );
  expect(table(...STEMS, '--vary', 'broadcast=diffusion,unseen')).toMatch(
    /stem +Intercepted .* Overall entropy\n.*overall figures simulated\n.*bits\)\n/,
  );
  expect(table(...STEMS, '--vary', 'pf=0.5,0.9')).toContain('Add --overall to compare them.');
});
