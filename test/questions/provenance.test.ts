import { expect, test } from 'vitest';
import { growTopology } from '../../src/engine/scenario/additions';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { provenanceOf, provenanceOfPlacement } from '../../src/report/results/provenance';
import { analysisCsv, resultRecord } from '../../src/report/results/record';
import { analyze } from '../../src/workers/jobs/analyze';
import { createLocalPool } from '../support/localPool';
import { topologyOf } from '../support/topologies';

const topology = topologyOf(['ab', 'ba', 'bc', 'cb', 'cd', 'dc'].map((pair) => [...pair]));
const asked = { networkTitle: 'line', topology, settings: DEFAULT_SETTINGS };

test('an export names the chosen nodes, the scheme and the routing', () => {
  expect(provenanceOf({ ...asked, adversaries: ['b', 'c'] })).toMatch(
    /^line; Lightning; adversaries: b, c; .*amount 10000.*routes by fewest hops/,
  );
});

test('an export names more nodes than a screen does, and how its file was read', () => {
  const ids = [...'abcdefghijkl'];
  const many = topologyOf(ids.slice(1).map((id) => ['a', id]));
  const assumptions = ['Took "km" for the weight.'];
  const text = provenanceOf({ ...asked, topology: many, assumptions, adversaries: ids });
  expect(text).toContain(`adversaries: ${ids.join(', ')};`);
  expect(text).toContain(assumptions[0]);
});

test('a figure of one placement does not claim them all', () => {
  const settings = { ...DEFAULT_SETTINGS, placements: 100 };
  const pooled = { ...asked, settings, adversaries: { by: 'random', count: 1 } };
  expect(provenanceOf(pooled)).toContain('placements 100');
  expect(provenanceOfPlacement(pooled)).not.toContain('placements 100');
  expect(provenanceOfPlacement(pooled)).toContain('the first of 100 placements');
  expect(provenanceOfPlacement({ ...pooled, adversaries: ['b'] })).not.toContain('placement');
});

test('an added channel is in the record, the CSV and the figures', async () => {
  const settings = DEFAULT_SETTINGS;
  const grown = growTopology(topology, [{ kind: 'channel', between: ['a', 'd'] }], settings);
  const question = { ...asked, topology: grown, adversaries: ['b'] };
  const analysis = await analyze(createLocalPool(), question);
  const subject = { network: { title: 'line', synthetic: false, topology: grown }, settings };
  expect(resultRecord(analysis, subject).added).toEqual({ wallets: 0, nodes: 0, arcs: 2 });
  for (const text of [analysisCsv(analysis, subject), provenanceOf(question)]) {
    expect(text).toContain('The scenario adds 2 arcs to this network.');
  }
  expect(provenanceOf(question)).toContain('Added channel: a, d.');
});
